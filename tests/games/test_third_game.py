"""Kuhn poker, once registered, works wherever a game can be named."""

import json

import pytest
from typer.testing import CliRunner

from cardtable import api
from cardtable.cli.app import app
from cardtable.engine.errors import SetupError
from cardtable.online.connection import ServerConnection
from cardtable.online.invitation import read_invitation
from cardtable.online.limits import Limits
from cardtable.online.remote import RemoteTable
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from tests.online.wire import Client, serving, until
from tests.support import advance

pytestmark = pytest.mark.usefixtures("third_game")
LAST_HAND = {"game": "kuhn", "rules": "plain", "first": 1, "hands": [["king"], ["jack"]]}
LAST_HAND |= {"played": 3, "totals": [3, 2]}


def command(*words):
    result = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.fixture
def file(tmp_path):
    def written(**changes):
        (path := tmp_path / "hand.json").write_text(json.dumps(LAST_HAND | changes))
        return path

    return written


@pytest.mark.parametrize(
    ("moves", "played", "score", "winners"),
    [
        ("bet bet", 3, [0, 2], [0]),
        ("pass pass", 3, [0, 1], [0, 1]),
        ("bet pass", 3, [1, 0], [1]),
        ("bet bet", 2, [0, 2], []),
    ],
)
def test_check_follows_its_match_rule(file, moves, played, score, winners):
    verdict = command("check", file(moves=moves.split(), played=played))
    assert (verdict["score"], verdict["match_winners"]) == (score, winners)


def test_check_refuses_a_hand_after_the_last(file):
    assert "'played' must be from 0 to 3" in command("check", file(played=4))["error"]


def test_advise_asks_its_players(file):
    moves = [command("advise", file(), "--player", name)["move"] for name in ("easy", "hard")]
    assert moves == ["bet", "pass"]
    assert api.from_record(LAST_HAND).play("bet").advise() == "bet"
    with pytest.raises(SetupError, match="choose from easy, medium, hard, master, random"):
        api.deal("kuhn").advise("montecarlo-3")


def test_review_says_that_it_has_none(file):
    assert "has no review" in command("review", file(moves=["bet"]), "--seat", 1)["error"]


def test_the_arena_finds_its_known_value():
    result = command("arena", "kuhn", "hard", "easy", "--deals", 4000, "--seed", 1, "--jobs", 1)
    # Easy always bets: the king wins two chips, and the other cards fold and lose one each.
    assert result["low"] < (2 - 1 - 1) / 3 < result["high"] < 0.1


def test_a_match_is_saved_continued_and_won_by_the_lowest_total(store):
    table = advance(LocalTable.new(Setup("kuhn", level="easy", seed=1), store), 9)
    table.go_on()
    store.db.close()
    table = LocalTable.resume((again := Store()).hand_to_continue("kuhn"), again)
    assert table.match.number == 2
    while not advance(table, 9).match.winners:
        table.go_on()
    (match,) = again.matches(0, 9)
    # Whoever only passes loses every ante.
    assert (match.totals, match.won, len(again.hands_of(match.id))) == ([4, 0], False, 4)


def test_an_online_table_plays_it_with_a_bot_and_a_window(store):
    with serving(Limits()) as address:
        bot = Client(address)
        link = ServerConnection(
            read_invitation(f"{address}/{bot.next('welcome')['table']}"), "Bo", None
        )
        table = RemoteTable(link, store)
        until(lambda: table.receive() and table.seating)
        bot.send("configure", rules={"game": "kuhn", "options": {"length": 1}})
        bot.send("start")
        step = bot.my_turn()
        bot.send("move", state=step["state"], move="bet")
        until(lambda: any(update.view.legal.any() for update in table.poll()))
        table.submit(0)
        end = bot.next("step", lambda step: step["record"])
        until(lambda: table.receive() and table.stored)
        table.close()
    assert ("cards" in step["view"], step["legal"]) == (False, ["pass", "bet"])
    assert (end["match_winners"], store.last_hand().score) == ([0], [0, 1])
