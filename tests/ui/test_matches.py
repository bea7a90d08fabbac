"""Whole matches, driven through the real window by posted events."""

import msgspec
import pygame
import pytest

from cardtable.engine.errors import BotError
from cardtable.games import GAMES, make_game
from cardtable.games.codes import deal_code
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.screens.start.code import CodeDialog
from cardtable.ui.screens.start.menu import MenuScene
from tests.engine.test_hidden_cards import indistinguishable_matches
from tests.support import jass, random_match, some_tables
from tests.ui.sitter import Sitter


@pytest.mark.parametrize(
    "setup",
    [
        Setup("jass", "chibre", options={"target": 300}),
        Setup("jass", "tournament", options={"length": 2, "multipliers": {"slalom": 4}}),
        Setup("differenzler", "open", options={"length": 2}),
        Setup("loveletter", "classic", 2, {"target": 2}),
        Setup("loveletter", "2019", 6, {"target": 2}),
    ],
    ids=lambda setup: f"{setup.rules}-{setup.players}",
)
def test_enter_alone_plays_a_match(sitter, setup):
    table = sitter.sit(setup.changed(seed=2)).table
    while True:
        sitter.play_hand()
        assert deal_code(table.game, table.match.record) in sitter.texts
        if table.match.winners:
            break
        sitter.press("return")
    assert "the match" in sitter.texts.lower()
    assert sitter.store.matches(0, 1)[0].won == (0 in table.match.winners)
    sitter.press("return")
    assert (table.match.number, sitter.store.match_count()) == (1, 2)


def test_the_mouse_alone_plays_a_hand_and_the_sheet_adds_up(sitter):
    table = sitter.sit(Setup("jass", "schieber", seed=5)).table
    while sitter.my_turn():
        sitter.click(
            [key for key, each in sitter.controls.items() if each.row and each.focusable][-1]
        )
    us, them = sitter.store.last_hand().score
    assert table.match.hand_over
    assert f"Total, of 2500 | {us} | {them}" in sitter.texts


@pytest.mark.parametrize(("tile", "game"), list(enumerate(GAMES)))
def test_a_newcomer_is_guided_once(sitter, tile, game):
    sitter.press(*["right"] * tile, "return")
    sitter.until(lambda: "tip" in sitter.controls)
    assert "Welcome" in sitter.texts
    sitter.play_hand()
    assert sitter.store.settings().guided == [game]


def test_a_first_hand_from_a_deal_code_is_guided(sitter):
    match = random_match(make_game("loveletter"))
    sitter.app.open(dialog := CodeDialog(sitter.app))
    dialog.type(deal_code(match.game, match.record, 0))
    dialog.play()
    sitter.until(lambda: "tip" in sitter.controls)
    assert "Welcome to Love Letter" in sitter.texts


def test_the_guide_can_be_skipped(sitter):
    sitter.press("return")
    sitter.until(lambda: "tip" in sitter.controls)
    sitter.press("escape")
    assert sitter.my_turn()
    assert sitter.store.settings().guided == ["jass"]


def test_each_game_continues_after_a_restart(sitter, store):
    records = {}
    for game in ("jass", "loveletter"):
        table = sitter.sit(Setup(game, seed=1)).table
        sitter.my_turn()
        records[game] = table.match.record
        sitter.press("escape")
    again = Sitter(store, guided=["jass", "loveletter"])
    for game, record in records.items():
        again.app.change("game", game)
        again.wait()
        again.click(("continue", game))
        assert again.my_turn()
        assert again.scene.table.match.record == record
        again.press("escape")
    assert isinstance(again.scene, MenuScene)
    again.close()


def test_a_held_enter_plays_one_card(sitter):
    table = sitter.sit(Setup("jass", seed=1)).table
    sitter.my_turn()
    sitter.hold("return", 12)
    assert len(table.choices) == 1


@pytest.mark.parametrize(("key", "setting"), [("f11", "full_screen"), ("m", "sound")])
def test_a_held_key_flicks_its_switch_once(sitter, key, setting):
    sitter.sit(Setup("jass", seed=1))
    before = getattr(sitter.app.settings, setting)
    sitter.hold(key, 4)
    assert getattr(sitter.app.settings, setting) != before


def test_a_held_backspace_goes_on_deleting(sitter):
    sitter.click("code")
    sitter.type("ABCDE")
    sitter.hold("backspace", 3)
    assert "AB" in sitter.texts


@some_tables
def test_the_frame_shows_no_hidden_card(sitter, game):
    match, other, seat = next(indistinguishable_matches(game, 1))
    frames = [sitter.watch(each, seat).get_view().raw for each in (match, other)]
    assert frames[0] == frames[1]
    assert frames[0] != sitter.watch(match, (seat + 1) % game.players).get_view().raw


def test_continue_asks_before_it_runs_a_stored_bot_and_a_failure_stops_the_table(
    sitter, tmp_path, caplog
):
    (file := tmp_path / "bot.py").write_text("def play(view):\n    return view['nothing']\n")
    table = LocalTable.new(Setup("differenzler", seed=2), sitter.store)
    setup = msgspec.json.encode(table.setup.changed(level=f"{file}:play")).decode()
    sitter.store.db.rows("UPDATE matches SET setup = ?", setup)
    sitter.app.change("guided", ["differenzler"])
    sitter.scene.uncovered()
    sitter.picture()
    sitter.click(("continue", "differenzler"))
    assert "bot.py:play" in sitter.texts
    sitter.press("return")
    assert len(sitter.app.scenes) == 1
    sitter.click(("continue", "differenzler"))
    sitter.click(("answer", 1))
    while sitter.my_turn(0.01):
        sitter.press("return")
    assert ("A bot has failed" in sitter.texts, "KeyError" in sitter.texts) == (True, True)
    assert '"game":"differenzler"' in caplog.text


def test_copying_the_position_after_a_bots_failure_marks_the_hand_as_assisted(sitter, store):
    table = sitter.sit_at(jass(["S6"], "hearts")).table
    table.failure = BotError("the bot gave no move")
    sitter.wait()
    assert "Copy the position" in sitter.texts
    assert not store.hand(table.hand_id).assisted
    sitter.click(("answer", 1))
    assert pygame.scrap.get_text() == table.match.record.to_json()
    assert store.hand(table.hand_id).assisted
