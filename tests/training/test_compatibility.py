"""Checkpoints that earlier versions wrote still resume.

`jass` and `loveletter` are from 58947ca, a folder names its commit, and `jass-distil` is from the
last code without a format number. Their weights were then set to 1/128, to pack small.
"""

import lzma
from pathlib import Path

import pytest
import torch

from cardtable.engine.errors import ModelError, SetupError
from cardtable.games import make_game
from cardtable.training import recipes, run
from cardtable.training.device import Device
from tests.training.test_recipes import overrides, quiet

SHORT_PPO = {"hands": 24, "batch": 8, "minibatches": 2, "warm_up": 8, "gae_lambda": 0.7}
SHORT_JASS = overrides(
    imitation={"hands": 8, "batch": 4, "teacher": 1, "minibatch": 64, "memory": 2000},
    ppo=SHORT_PPO,
    league=SHORT_PPO | {"warm_up": 0},
    drills={"hands": 4, "batch": 2, "random_hands": 200, "minibatches": 2},
)
SHORT_LOVE_LETTER = overrides(
    nfsp={"rounds": 512, "warm_up": 64, "batch": 64, "minibatch": 64}
    | {"replay": 2000, "reservoir": 300, "td_lambda": 0.7},
    beliefs={"rounds": 64, "batch": 32},
)
TINY = {"hands": 16, "batch": 8, "minibatches": 2}
DRILLS = {"hands": 4, "batch": 2, "random_hands": 200, "minibatches": 2}
NFSP = {"rounds": 192, "warm_up": 64, "batch": 64, "minibatch": 64, "replay": 999, "reservoir": 99}
STUDENT = {"hands": 4, "batch": 2, "width": 32, "layers": 2}

# For each file: its settings, the report of its next batch, and its learners under today's names.
RUNS = {
    "jass": (SHORT_JASS, ("league (hands)", 16), "policy critic"),
    "loveletter": (SHORT_LOVE_LETTER, ("nfsp (rounds)", 256), "policy q"),
    "9cb314a/jass-retrain": (
        overrides(anchor=DRILLS, ppo=TINY | {"warm_up": 8}, drills=DRILLS),
        ("ppo (hands)", 16),
        "policy critic",
    ),
    "9cb314a/jass-refine": (
        overrides(playouts=TINY, values=TINY, lookahead=TINY, drills=DRILLS),
        ("lookahead (hands)", 16),
        "policy critic jass-playouts jass-values",
    ),
    "9cb314a/loveletter-refine": (
        overrides(lookahead=NFSP, beliefs={"rounds": 64, "batch": 32}),
        ("lookahead (rounds)", 128),
        "policy q loveletter-values",
    ),
    "9cb314a/coiffeur-default": (
        overrides(
            points={"hands": 8, "batch": 4, "steps": 2}, outlook={"sheets": 512, "batch": 256}
        ),
        ("outlook (sheets)", 512),
        "points outlook",
    ),
    "9cb314a/differenzler-default": (
        overrides(qlearning=TINY),
        ("qlearning (hands)", 16),
        "policy",
    ),
    # This run was started without `medium`.
    "jass-distil": (
        overrides(small=STUDENT, medium=STUDENT | {"layers": 3}, full={"hands": 0}),
        ("small (hands)", 4),
        "small",
    ),
}


@pytest.fixture
def resume(tmp_path, monkeypatch):
    """Return a function that resumes a stored run, and returns its reports and last metrics."""
    monkeypatch.setattr(recipes, "save_network", quiet)

    def resume(name, **changed):
        if not (checkpoint := tmp_path / "checkpoint.pt").exists():
            packed = Path(__file__).with_name("checkpoints") / f"{name}.pt.xz"
            checkpoint.write_bytes(lzma.decompress(packed.read_bytes()))
        game, _, preset = Path(name).name.partition("-")
        settings, reports = RUNS[name][0] | overrides(**changed), []
        config = recipes.RunConfig(
            make_game(game), tmp_path, preset or "default", overrides=settings
        )
        _, metrics = recipes.train(config, Device(), lambda *report: reports.append(report[:2]))
        return reports, metrics

    return resume


@pytest.mark.parametrize("name", RUNS)
def test_an_old_run_resumes_and_is_saved_under_todays_names(resume, tmp_path, name):
    settings, next_batch, learners = RUNS[name]
    reports, metrics = resume(name)
    assert reports[0] == next_batch
    stages = [key.partition(".")[0] for key in settings if key != "full.hands"]
    assert list(metrics) == list(dict.fromkeys(stages))
    saved = torch.load(tmp_path / "checkpoint.pt")
    assert saved["format"] == run.CHECKPOINT_FORMAT
    assert resume(name) == ([], metrics)
    assert all("rate" not in saved["recipe"][stage] for stage in metrics)
    for learner in learners.split():
        weights = saved["learners"][learner]["network"]
        assert max(weights.values(), key=torch.numel).mean() == pytest.approx(1 / 128, rel=0.5)


@pytest.mark.parametrize(
    ("name", "stage", "setting"),
    [
        ("jass", "ppo", "gae_lambda"),
        ("loveletter", "nfsp", "td_lambda"),
        ("9cb314a/jass-refine", "lookahead", "convention_cost"),
    ],
)
def test_an_old_run_refuses_another_value_of_a_renamed_setting(resume, name, stage, setting):
    with pytest.raises(SetupError, match=f"differs in {stage};"):
        resume(name, **{stage: {setting: 0.123}})


def test_a_checkpoint_of_a_newer_format_is_refused(resume, tmp_path):
    torch.save({"format": run.CHECKPOINT_FORMAT + 1}, tmp_path / "checkpoint.pt")
    with pytest.raises(ModelError, match="from a newer cardtable"):
        resume("loveletter")
