"""Commands and run folders that use the settings' older names."""

import lzma
from dataclasses import asdict
from pathlib import Path

import pytest
import torch

from cardtable.engine.errors import SetupError
from cardtable.training import recipes
from cardtable.training.machine import Machine
from cardtable.training.plans import trainer_of
from tests.training.test_recipes import JASS, LOVE_LETTER, changes, quiet

PPO = """hands warm_up batch epochs minibatches rate:lr critic_rate:critic_lr
    final_rate:final_lr_share entropy:entropy_coef final_entropy:final_entropy_coef
    trace:gae_lambda routine:min_sample_chance clip:clip_coef max_divergence:target_kl
    belief:belief_coef scripted careless usual:script_shaping expected:convention_shaping league"""
NAMES = {
    "imitation": "hands teacher cards batch held_out epochs minibatch rate:lr memory",
    "ppo": PPO,
    "league": PPO,
    "drills": "hands batch random_hands bonus habit minibatches rate:lr",
    "nfsp": """rounds warm_up batch minibatch q_reuse:q_replay_ratio
        policy_reuse:policy_replay_ratio q_rate:q_lr policy_rate:policy_lr
        final_rate:final_lr_share best_response:anticipatory explore:epsilon
        final_explore:final_epsilon explore_rounds:epsilon_rounds trace:td_lambda
        replay reservoir recency target_period""",
    "beliefs": "rounds batch minibatch steps rate:lr",
}
"""Every name that `--set` has offered, and after a colon what it is called now."""


def settings(stage, change):
    game = JASS if stage in trainer_of(JASS).PRESETS["default"].stages else LOVE_LETTER
    order = recipes.Order(game, Path(), changes=changes(**{stage: change}))
    return asdict(recipes._settings(order, trainer_of(game).PRESETS["default"])[stage])


@pytest.mark.parametrize("stage", NAMES)
def test_every_name_sets_its_own_setting_and_no_other(stage):
    usual = settings(stage, {})
    for names in NAMES[stage].split():
        now = names.split(":")[-1]
        value = 77 if isinstance(usual[now], int) else 0.123
        for name in names.split(":"):
            for typed in (name, name.upper().replace("_", "-")):
                assert settings(stage, {typed: value}) == usual | {now: value}


def test_an_older_name_belongs_to_its_own_stages():
    with pytest.raises(SetupError, match=r"unknown setting of ppo 'explore'.*gae_lambda"):
        settings("ppo", {"explore": 0.5})


SHORT_PPO = {"hands": 24, "batch": 8, "minibatches": 2, "warm_up": 8, "trace": 0.7}
SHORT_JASS = changes(
    imitation={"hands": 8, "batch": 4, "teacher": 1, "minibatch": 64, "memory": 2000},
    ppo=SHORT_PPO,
    league=SHORT_PPO | {"warm_up": 0},
    drills={"hands": 4, "batch": 2, "random_hands": 200, "minibatches": 2},
)
SHORT_LOVE_LETTER = changes(
    nfsp={"rounds": 512, "warm_up": 64, "batch": 64, "minibatch": 64}
    | {"replay": 2000, "reservoir": 300, "trace": 0.7},
    beliefs={"rounds": 64, "batch": 32},
)


@pytest.mark.parametrize(
    ("game", "short", "next_batch"),
    [
        (JASS, SHORT_JASS, ("league (hands)", 16)),
        (LOVE_LETTER, SHORT_LOVE_LETTER, ("nfsp (rounds)", 256)),
    ],
    ids=["jass", "loveletter"],
)
def test_a_run_killed_under_the_older_names_resumes(tmp_path, monkeypatch, game, short, next_batch):
    """The release wrote these checkpoints. Their weights were then set to 1/128, to pack small."""
    packed = Path(__file__).with_name("checkpoints") / f"{game.name}.pt.xz"
    (checkpoint := tmp_path / "checkpoint.pt").write_bytes(lzma.decompress(packed.read_bytes()))
    monkeypatch.setattr(recipes, "save_network", quiet)
    reports = []
    order = recipes.Order(game, tmp_path, changes=short)
    _, figures = recipes.train(order, Machine(), lambda *report: reports.append(report[:2]))
    assert reports[0] == next_batch
    assert list(figures) == list(trainer_of(game).PRESETS["default"].stages)
    for learner in ("policy", "judge"):
        weights = torch.load(checkpoint)["learners"][learner]["network"]
        assert max(weights.values(), key=torch.numel).mean() == pytest.approx(1 / 128, rel=0.5)
