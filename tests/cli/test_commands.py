import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardtable.cli.app import app
from cardtable.games import make_game
from cardtable.games.jass.cards import SUITS
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from tests.support import (
    COMMAND,
    bundled_path,
    legal,
    random_match,
    replies,
    run,
    run_in_new_python,
    score,
)

FINISHED = random_match(make_game("jass"))
OPEN = [random_match(make_game(name), 2) for name in ("jass", "loveletter")]
SHORT_ARENA = ["--deals", 20, "--seed", 1, "--json"]


def lines(*matches):
    return "".join(match.record.to_json() + "\n" for match in matches)


def test_version_and_help():
    assert run_in_new_python("--version").stdout.startswith("cardtable 0.")
    text = run("--help").stdout
    assert all(
        name in text for name in ("play", "replay", "check", "advise", "arena", "export", "train")
    )


def test_help_gives_no_flag_a_value():
    for command in ([], *([each.callback.__name__] for each in app.registered_commands)):
        text = CliRunner().invoke(app, [*command, "--help"]).output
        assert "--help" in text
        assert "bool" not in text.lower()


def test_replay_gets_the_games_own_name(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr("cardtable.ui.launch.replay_file", lambda *given: shown.extend(given[2]))
    (file := tmp_path / "round.json").write_text(
        lines(OPEN[1]).replace("loveletter", "Love Letter")
    )
    CliRunner().invoke(app, ["replay", str(file)])
    assert [hand.record for hand in shown] == [OPEN[1].record]


def test_check_answers_every_line_in_order(tmp_path):
    path = tmp_path / "Zürich [1].jsonl"
    path.write_text(lines(FINISHED) + "oops\n" + lines(OPEN[1]))
    result = run("check", path, "--json")
    first, second, third = replies(result)
    assert (result.returncode, result.stderr) == (1, "")
    assert (first["ok"], first["finished"], first["score"]) == (True, True, score(FINISHED))
    assert not second["ok"]
    assert "Zürich [1].jsonl, line 2: not JSON" in second["error"]
    assert (third["finished"], third["winners"], len(third["legal"])) == (False, [], 2)


@pytest.mark.parametrize(
    ("arguments", "text", "status", "words"),
    [
        (["check", "-"], lines(FINISHED), 0, "line 1: finished"),
        (["check", "-"], "\n", 1, "holds no record"),
        (["check", "no-such-file"], "", 2, "can't open no-such-file"),
        (["advise", "-"], lines(FINISHED), 1, "the hand is over"),
        (["advise", "-", "--player", "oracle"], "", 2, "choose from"),
        (["advise", "-", "--player", "gone.onnx"], lines(OPEN[0]), 1, "is missing"),
        (["arena", "jass", "random", "counter"], "", 2, "montecarlo-N"),
        (["play", "loveletter", "--players", "5"], "", 2, "from 2 to 4"),
        (["play", "jass", "--options", "{length: 4}"], "", 2, "--options"),
        (["arena", "jass", "easy", "easy", "--options", '{"length": 0}'], "", 2, "from 1 to 48"),
        (["replay"], "", 1, "no finished hand"),
    ],
)
def test_exit_statuses(arguments, text, status, words):
    result = run(*arguments, text=text)
    assert result.returncode == status
    assert words in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


def test_advise_holds_a_conversation_and_forgets_earlier_records():
    command = [*COMMAND, "advise", "-", "--json", "--seed", "5", "--player", "random"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(text):
            child.stdin.write(text)
            child.stdin.flush()
            return json.loads(child.stdout.readline())

        assert not ask('{"game": "jass"\n')["ok"]
        moves = [ask(lines(match))["move"] for match in OPEN * 2]
        assert not ask('{"game": "jass",\n')["ok"]
    assert moves[:2] == moves[2:]
    assert all(move in legal(match) for move, match in zip(moves, OPEN, strict=False))


def test_arena_prints_one_line():
    (result,) = replies(
        run("arena", "loveletter", "nfsp", "random", "--players", 3, "--deals", 20, "--json")
    )
    assert (result["ok"], result["hands"]) == (True, 60)
    assert result["low"] < result["mean"] < result["high"]


def test_arena_takes_house_rules():
    fourfold = json.dumps({"multipliers": dict.fromkeys(SUITS, 4)})
    once, four_times = (
        replies(run("arena", "jass", "easy", "random", "--rules", "chibre-simple", *more))[0]
        for more in (SHORT_ARENA, [*SHORT_ARENA, "--options", fourfold])
    )
    assert four_times["mean"] == pytest.approx(4 * once["mean"], rel=0.2)


def test_a_deal_of_coiffeur_is_a_match_and_differenzler_counts_down():
    coiffeur, differenzler = (
        replies(run("arena", game, "hard", "random", *SHORT_ARENA))[0]
        for game in ("coiffeur", "differenzler")
    )
    assert (coiffeur["hands"] > 20 * 2 * 8, coiffeur["won"] > 0.9) == (True, True)
    assert (differenzler["hands"], 0 < differenzler["mean"] < 15) == (20 * 4, True)


@pytest.mark.parametrize("game", ["jass", "loveletter"])
def test_arena_gives_an_interval_for_deals_that_differ(game):
    one, more = (
        run("arena", game, "easy", "random", *SHORT_ARENA[:4], "--deals", n) for n in (1, 20)
    )
    assert "easy against random" in one.stdout
    assert "(95%: " not in one.stdout
    assert "(95%: " in more.stdout


def test_arena_shows_no_interval_without_a_width():
    text = run(
        "arena", "jass", "hard", "jassformer", bundled_path(OPEN[0].game), "--deals", 5
    ).stdout
    assert ("+0.0 points a hand" in text, "Ratings" in text, "95%" in text) == (True, True, False)


def test_export_prints_what_check_reads(store):
    tables = [LocalTable.new(Setup(game), store) for game in ("jass", "loveletter")]
    exported = run("export").stdout
    assert exported == lines(*(table.match for table in tables))
    assert run("check", "-", text=exported).returncode == 0


def test_letters_that_the_console_lacks_are_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = run_in_new_python(
        "check", "-", text=json.dumps({"game": "\u2660", "rules": "", "first": 0})
    )
    assert (result.returncode, result.stderr) == (1, "")
    assert r"unknown game '\u2660'" in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize("arguments", [["export"], ["check", "-", "--json"]])
def test_output_to_a_full_disk_is_explained(store, monkeypatch, arguments):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    record = lines(LocalTable.new(Setup("jass"), store).match)
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*COMMAND, *arguments], input=record, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 1
    assert result.stderr == "cardtable: the disk is full, so the output is incomplete\n"


def test_playing_never_imports_torch():
    code = "import sys, cardtable.cli.app, cardtable.ui.launch; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [("new.gz", None), ("packed", gzip.compress(b"{}")), ("wide", "{}".encode("utf-16"))],
    ids=["named", "packed", "wide"],
)
def test_arena_adds_no_text_to_a_file_of_another_kind(tmp_path, name, content):
    if content:
        (tmp_path / name).write_bytes(content)
    result = CliRunner().invoke(
        app, ["arena", "jass", "easy", "easy", "--records", str(tmp_path / name)]
    )
    assert "plain UTF-8" in str(result.exception)
    assert [each.read_bytes() for each in tmp_path.glob(name)] == [content] * bool(content)
