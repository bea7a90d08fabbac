"""Runs of seconds through the real pipeline."""

import subprocess
import sys
from dataclasses import replace

import msgspec
import numpy as np
import pytest
import torch

from cardtable.engine.errors import ModelError, SetupError
from cardtable.games import make_game
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.players.network import Network
from cardtable.training import recipes, run
from cardtable.training.device import Device
from cardtable.training.export import restore
from cardtable.training.loveletter.network import PolicyWithBeliefs, PublishedNfsp
from cardtable.training.plans import trainer_of
from cardtable.training.schieber.deals import match_threats
from cardtable.training.schieber.network import JassFormer, PublishedJassFormer
from tests.players.test_players import positions
from tests.support import bundled_path, rng

JASS, LOVE_LETTER = make_game("jass"), make_game("loveletter")
KINDS = [JassFormer, PublishedJassFormer, PolicyWithBeliefs, PublishedNfsp]


def overrides(**stages):
    return {
        f"{s}.{key}": str(value) for s, values in stages.items() for key, value in values.items()
    }


TINY_PPO = {"hands": 16, "batch": 8, "minibatches": 2, "warm_up": 8}
TINY_JASS = overrides(
    imitation={"hands": 4, "batch": 4, "teacher": 1, "minibatch": 64, "memory": 2000},
    anchor={"hands": 2, "batch": 2, "random_hands": 50, "minibatches": 2},
    ppo=TINY_PPO,
    league=TINY_PPO | {"warm_up": 0},
)
TINY_DRILLS = overrides(drills={"hands": 4, "batch": 2, "random_hands": 200, "minibatches": 2})
TINY_NFSP = overrides(
    nfsp={"rounds": 128, "batch": 64, "minibatch": 64, "replay": 2000, "reservoir": 2000}
)


def quiet(*progress):
    pass


def weights(folder):
    return torch.load(folder / "checkpoint.pt")["learners"]["policy"]["network"]


def same(a, b):
    return all(torch.equal(a[name], b[name]) for name in a)


def assert_onnx_equals_torch(path, game, network):
    loaded, view = Network(path, game), positions(game, 2)
    with torch.no_grad():
        expected = network.eval()(torch.from_numpy(loaded.encode(view)))
    for got, wanted in zip(loaded.run(view), expected, strict=True):
        np.testing.assert_allclose(got, wanted, atol=2e-3, rtol=1e-3)


@pytest.fixture
def no_export(monkeypatch):
    monkeypatch.setattr(recipes, "save_network", quiet)


@pytest.mark.parametrize("game", [JASS, LOVE_LETTER], ids=lambda game: game.name)
def test_the_bundled_networks_equal_their_torch_selves(game):
    assert_onnx_equals_torch(bundled_path(game), game, restore(bundled_path(game), KINDS))


@pytest.mark.curves
def test_a_killed_jass_run_resumes_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "CHECKPOINT_SECONDS", 0)
    config = recipes.RunConfig(JASS, tmp_path / "whole", overrides=TINY_JASS | TINY_DRILLS)
    path, metrics = recipes.train(config, Device(), quiet)
    assert 0 <= metrics["imitation"]["held-out card accuracy"] <= 1
    assert {each.name for each in config.out.glob("*.png")} == {f"{stage}.png" for stage in metrics}
    (network := JassFormer()).load_state_dict(weights(config.out))
    assert_onnx_equals_torch(path, JASS, network)

    def kill(stage, done, *rest):
        if stage.startswith("league") and done == 8:
            raise KeyboardInterrupt

    monkeypatch.setattr(recipes, "save_network", quiet)
    monkeypatch.setattr(run.Run, "_draw_curves", quiet)
    broken = replace(config, out=tmp_path / "broken")
    with pytest.raises(KeyboardInterrupt):
        recipes.train(broken, Device(), kill)
    assert not same(weights(broken.out), weights(config.out))
    recipes.train(broken, Device(), quiet)
    assert same(weights(broken.out), weights(config.out))
    with pytest.raises(SetupError, match="differs in seed"):
        recipes.train(replace(broken, seed=1), Device(), quiet)


@pytest.mark.parametrize(
    ("game", "tiny"),
    [
        (
            JASS,
            TINY_JASS
            | overrides(
                ppo={"warm_up": 16},
                league={"hands": 0},
                imitation={"hands": 0},
                anchor={"hands": 0},
                drills={"hands": 0},
            ),
        ),
        (
            LOVE_LETTER,
            TINY_NFSP | overrides(nfsp={"warm_up": 128}, beliefs={"rounds": 1, "batch": 32}),
        ),
    ],
    ids=["jass", "loveletter"],
)
def test_going_on_from_a_file_starts_with_its_policy_frozen(tmp_path, no_export, game, tiny):
    recipes.train(
        recipes.RunConfig(game, tmp_path, start=bundled_path(game), overrides=tiny), Device(), quiet
    )
    bundled = restore(bundled_path(game), KINDS)
    assert same(getattr(bundled, "policy", bundled).state_dict(), weights(tmp_path))


def test_retraining_moves_the_network_towards_the_human_prior(tmp_path, no_export):
    def agreement(network):
        view = positions(JASS, 10)
        logits = network(torch.from_numpy(JASS.features(view)))[0].detach().numpy()
        chosen = np.where(view.legal, logits, -np.inf).argmax(1)
        return (human_prior(view)[np.arange(len(view)), chosen] == 0).mean()

    anchor = {"hands": 64, "batch": 16, "random_hands": 50, "own": 0, "script": 3}
    tiny = overrides(anchor=anchor, ppo={"hands": 0}, drills={"hands": 0})
    recipes.train(recipes.RunConfig(JASS, tmp_path, "retrain", overrides=tiny), Device(), quiet)
    (trained := JassFormer()).load_state_dict(weights(tmp_path))
    assert agreement(trained) > agreement(JassFormer()) + 0.1


def test_imitation_can_keep_to_the_calls(tmp_path, no_export):
    nothing = {"hands": 0}
    calls = overrides(imitation={"cards": 0}, ppo=nothing, league=nothing, drills=nothing)
    config = recipes.RunConfig(JASS, tmp_path, overrides=TINY_JASS | calls)
    _, metrics = recipes.train(config, Device(), quiet)
    assert set(metrics["imitation"]) == {"loss", "held-out trump accuracy"}


def test_a_drill_offers_a_card_that_saves_the_match_and_one_that_does_not():
    drills = match_threats(3000, rng())
    assert len(drills) >= 20
    rows, cards = seat_view(drills, drills.turn).legal.nonzero()
    team = drills.turn[rows] & 1
    saved = play.step(drills.take(rows), cards).tricks[np.arange(len(rows)), team]
    assert set(saved) == {0, 1}
    assert set(rows[saved == 1]) == set(rows[saved == 0]) == set(range(len(drills)))


def test_the_published_nfsp_trains_and_plays(tmp_path):
    config = recipes.RunConfig(LOVE_LETTER, tmp_path, "published", overrides=TINY_NFSP)
    path, _ = recipes.train(config, Device(), quiet)
    (network := PublishedNfsp()).load_state_dict(weights(tmp_path))
    assert_onnx_equals_torch(path, LOVE_LETTER, network)


def test_the_published_jassformer_trains_and_plays(tmp_path):
    tiny = overrides(
        imitation={"hands": 0},
        ppo={"hands": 1, "batch": 1, "epochs": 1, "minibatches": 1, "warm_up": 0},
        league={"hands": 0},
    )
    path, _ = recipes.train(
        recipes.RunConfig(JASS, tmp_path, "published", overrides=tiny), Device(), quiet
    )
    (network := PublishedJassFormer()).load_state_dict(weights(tmp_path))
    assert round(sum(p.numel() for p in network.parameters()) / 1e6, 1) == 4.8
    assert_onnx_equals_torch(path, JASS, network)


def test_a_best_response_leaves_the_policy_alone(tmp_path, no_export):
    config = recipes.RunConfig(LOVE_LETTER, tmp_path, against="counter", overrides=TINY_NFSP)
    _, metrics = recipes.train(config, Device(), quiet)
    assert set(metrics["nfsp"]) == {"best response's reward", "Q loss"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pop.hands": "1"}, "imitation, anchor, ppo"),
        ({"ppo.speed": "1"}, "hands, warm_up"),
        ({"ppo.hands": "x"}, "hands"),
        ({"ppo.batch": "0"}, ">= 1.*batch"),
        ({"ppo.lr": "nan"}, r"\.lr"),
        ({"ppo.rate": "0.1"}, "unknown setting of ppo 'rate'; choose from .* lr, "),
        ({"ppo.careless": "40"}, "<= 1.*careless"),
        ({"imitation.teacher": "0"}, ">= 1.*teacher"),
    ],
)
def test_a_wrong_setting_is_explained(tmp_path, change, message):
    with pytest.raises(SetupError, match=message):
        recipes.train(recipes.RunConfig(JASS, tmp_path, overrides=change), Device(), quiet)


def least(field):
    return field.type.ge if field.type.ge is not None else field.type.gt + 1e-9


@pytest.mark.parametrize("game", [JASS, LOVE_LETTER], ids=lambda game: game.name)
def test_the_least_of_every_setting_trains(tmp_path, no_export, game):
    stages = {}
    for name, settings in trainer_of(game).PRESETS["default"].stages.items():
        work, *others = msgspec.inspect.type_info(type(settings)).fields
        stages[name] = {work.name: 2} | {field.name: least(field) for field in others}
    config = recipes.RunConfig(game, tmp_path, overrides=overrides(**stages))
    assert set(recipes.train(config, Device(), quiet)[1]) == set(stages)
    assert all(tensor.isfinite().all() for tensor in weights(tmp_path).values())


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", b"some text"])
def test_a_damaged_checkpoint_is_named_and_left_alone(tmp_path, content):
    (path := tmp_path / "checkpoint.pt").write_bytes(content)
    with pytest.raises(ModelError, match=r"checkpoint\.pt is damaged"):
        recipes.train(recipes.RunConfig(LOVE_LETTER, tmp_path), Device(), quiet)
    assert path.read_bytes() == content


RANKS = """
import sys, torch
from pathlib import Path
from cardtable.games import make_game
from cardtable.training import recipes, run
from cardtable.training.schieber import plan as jass
from cardtable.training.device import Device

def keep(network, *rest):
    torch.save(network.state_dict(), Path(sys.argv[1]) / f"rank{device.rank}.pt")

device, plan = Device(), jass.plan
plans = []
jass.plan = lambda context: plans.append(plan(context)) or plans[0]
recipes.save_network = run.Run._draw_curves = lambda *arguments: None
recipes.train(recipes.RunConfig(make_game("jass"), Path(sys.argv[1]), overrides=%r), device, print)
keep(plans[0].exported)
device.close()
"""
TORCHRUN = """
import torch._dynamo, torch.distributed.run, cardtable.training.recipes
torch.distributed.run.main()
"""


def test_two_ranks_under_torchrun_learn_one_network(tmp_path, monkeypatch):
    (script := tmp_path / "ranks.py").write_text(RANKS % (TINY_JASS | TINY_DRILLS))
    loopback = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = [sys.executable, "-c", TORCHRUN, "--nproc-per-node=2", *loopback]
    if sys.platform == "linux":
        monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
        command += ["--run-path", "--start-method=fork"]  # the ranks inherit TORCHRUN's imports
    subprocess.run([*command, script, tmp_path], check=True, timeout=200)
    first, second = (torch.load(tmp_path / f"rank{rank}.pt") for rank in (0, 1))
    torch.manual_seed(0)
    assert same(first, second)
    assert not same(first, JassFormer().state_dict())
