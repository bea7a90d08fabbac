"""The examples of docs/bots.md, and its tables."""

import doctest
import json
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from cardtable import api
from cardtable.games import GAMES, make_game
from tests.support import random_match, run

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "bots.md").read_text("utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1])
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_its_python(folder):
    failed, tried = doctest.testfile(str(DOCS / "bots.md"), False, encoding="utf-8")
    assert (failed, tried > 12) == (0, True)


def test_its_commands(folder):
    lines = re.search(r"```sh\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()
    duel, league, check = (run(*shlex.split(line)[1:]) for line in lines)
    assert float(re.search(r"95%: (\S+)", duel.stdout)[1]) > 0
    assert re.findall(r"\n [123]  (\S+)", league.stdout) == ["easy", "mybot.py:play", "random"]
    assert "300 records, 0 refused" in check.stdout


@pytest.mark.parametrize("name", GAMES)
def test_its_tables_name_every_key_and_column(name):
    match, tables = random_match(game := make_game(name), 6), api.batch(name, size=1)
    assert all(f"`{key}`" in PAGE for key in api.Hand(match).view(0))
    rows = re.findall(rf"\n\| (?:every Jass \| |`{name}` \| \d+ )\|(.*)", PAGE)
    rows = rows[1:2] if name == "loveletter" else rows[:2]
    parts = [(key, int(width)) for key, width in re.findall(r"`(\w+)` (\d+)", " ".join(rows))]
    assert parts == [(key, part.size) for key, part in game.observation(match.view(0)).items()]
    assert f"| `{name}` | {tables.observation_size} |" in PAGE
    assert f"| `{name}` | {tables.action_count} |" in PAGE


def test_the_training_example_is_short_and_learns(folder, needs_torch, monkeypatch):
    script = DOCS / "train_love_letter.py"
    assert len(script.read_text().splitlines()) < 150
    monkeypatch.setattr(sys, "argv", [str(script), "mine.onnx", "25"])
    runpy.run_path(str(script), run_name="__main__")  # a new Python would import torch again
    result = run("arena", "loveletter", "mine.onnx", "random", "--seed", 1, "--jobs", 1, "--json")
    assert json.loads(result.stdout)["low"] > 0.27
