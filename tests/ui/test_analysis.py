"""The analysis board in the window."""

import json
import re
import time
from types import SimpleNamespace

import pygame
import pytest

from cardtable.coach.hand import PastHand
from cardtable.engine.record import parse_record
from cardtable.games import GAMES, make_game
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.online import seats
from cardtable.online.invitation import Invitation
from cardtable.storage.settings import SavedSeat, Setup
from cardtable.ui.screens.online.lobby import LobbyScene
from cardtable.ui.screens.study.analysis import scene
from cardtable.ui.screens.study.file import FileHand
from cardtable.ui.screens.study.replay import ReplayScene
from tests.boards import NINE, THREE_TRICKS, queue, typed
from tests.games.test_partial_records import seen_by
from tests.support import random_match


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    tasks = queue()  # all tests share its rankings
    monkeypatch.setattr(scene, "TaskQueue", lambda *_: tasks)


def enter(sitter, *texts):
    sitter.post(pygame.KEYDOWN, key=pygame.K_t, mod=0, unicode="t")
    sitter.post(pygame.KEYUP, key=pygame.K_t, mod=0)
    sitter.type("t")
    for text in texts:
        sitter.type(text)
        sitter.press("return")
    sitter.press("escape")


def wait_for_values(sitter):
    sitter.until(lambda: not sitter.scene.presenter.is_waiting)
    sitter.wait()


def test_a_hand_is_analysed_saved_and_found_in_history(sitter):
    sitter.app.change("game", "loveletter")
    sitter.app.change("setups", {"jass": Setup("jass", "schieber")})
    sitter.click("analyse")
    assert ("Pick 9 more cards" in sitter.texts, sitter.store.analyses.count()) == (True, 0)
    sitter.press("return", "right", "right", "right", "return")
    sitter.click(("tile", CARD_NAMES.index("SJ")))
    enter(sitter, NINE)
    wait_for_values(sitter)
    chosen = []
    for key in ("down", "up"):
        sitter.press(key)
        chosen += re.findall(r"Play on: (\w+)", sitter.texts)
    assert sorted(chosen) == ["Push", "Spades"]  # they are too close for a fixed order
    if chosen[-1] == "Push":
        sitter.press("down")
    button = sitter.click("confirm", across=0.8)
    sitter.click_at(button)
    enter(sitter, THREE_TRICKS)
    sitter.click(("lines", 0, 9))
    sitter.click(("held", CARD_NAMES.index("DA")))
    assert "Side line" in sitter.texts
    sitter.press("delete", "end", "page up", "page down", "u")
    sitter.click(("tile", CARD_NAMES.index("SA")))
    assert "In trick 2 this player didn’t follow suit" in sitter.texts
    sitter.press("c")
    code = pygame.scrap.get_text()
    sitter.click("new")
    sitter.click("restore")
    sitter.click("new")
    sitter.press("escape")
    sitter.click("history")
    sitter.click("analyses")
    assert "Spades ×2 · Trick 3" in sitter.texts
    sitter.click(("analysis", 0))
    assert (sitter.scene.presenter.code, sitter.store.match_count()) == (code, 0)
    sitter.press("escape")
    sitter.click(("delete", 0))
    sitter.click(("answer", 1))
    assert sitter.store.analyses.count() == 0


def test_a_hand_that_a_click_has_cleared_comes_back_and_is_saved_once(sitter):
    whole = typed(NINE, "Shields", "SJ").analysis.at(0, 0)
    scene.open_received(sitter.app, whole)
    sitter.wait()
    sitter.click(("caller", 1))
    assert sitter.store.analyses.count() == 2
    sitter.click("restore")
    assert (sitter.scene.presenter.analysis, sitter.store.analyses.count()) == (whole, 1)


def test_a_code_opens_where_deal_codes_do_and_is_saved_once(sitter):
    code = typed(NINE, "Shields", "SJ").code
    for _ in range(2):
        sitter.click("code")
        sitter.type(code)
        sitter.press("return")
        assert "Which card did Right play?" in sitter.texts
        sitter.press("escape")
    assert sitter.store.analyses.count() == 1


def test_the_board_stays_closed_while_a_seat_with_friends_is_in_play(sitter):
    seats.remember(sitter.store, SavedSeat("ws://localhost/CODE", "token", False, time.time()))
    sitter.click("analyse")
    assert ("once the hand with your friends" in sitter.texts, len(sitter.app.scenes)) == (True, 1)
    lobby = LobbyScene(sitter.app, Invitation("localhost"), False, print)
    link = SimpleNamespace(invitation="ws://localhost/CODE", unknown=False)
    playing = {"updates": [None], "match_over": False, "stored": {}, "close": lambda: None}
    lobby.table = SimpleNamespace(link=link, welcome=SimpleNamespace(token="token"), **playing)
    lobby._remember(lobby.table)
    lobby.closed()
    sitter.click("analyse")
    assert ("Pick 9 more cards" in sitter.texts, len(seats.live_seats(sitter.store))) == (True, 1)


@pytest.mark.parametrize(("name", "language"), [*zip(GAMES, ("it", "fr", "en", "de"), strict=True)])
def test_a_replay_opens_the_board_where_a_level_plays_on(sitter, name, language):
    sitter.app.change("language", language)
    match = random_match(make_game(name), seed=1)
    sitter.app.open(
        replay := ReplayScene(sitter.app, PastHand(match.record, 0, "ABCD", Setup(name)))
    )
    replay.go(replay.stop_of[ply := match.choices(1)[-1]])
    sitter.press("e")
    wait_for_values(sitter)
    presenter = sitter.scene.presenter
    assert (presenter.analysis.ply, sitter.store.analyses.count()) == (ply, 0)
    other = [row for row in presenter.panel.rows[:3] if not row.is_played][-1]
    x, y = sitter.controls["moves", other.move].box.center
    sitter.post(pygame.MOUSEMOTION, pos=(x * sitter.app.frame.scale, y * sitter.app.frame.scale))
    sitter.wait()
    assert presenter.selected == other.move
    sitter.click(("moves", other.move))
    if presenter.can_play_on:
        sitter.click("play on")
        sitter.click(("level", "easy"))
    wait_for_values(sitter)
    assert (presenter.situation.position.turn, sitter.store.analyses.count()) == (-1, 1)


def test_a_file_with_unknown_cards_opens_on_the_board(sitter):
    fields = seen_by(match := random_match(make_game("jass"), seed=1), 2, ply=11)
    FileHand(1, json.dumps(fields), []).open(sitter.app)
    assert sitter.scene.presenter.situation.position.record.moves == match.record.moves[:11]
    FileHand(1, parse_record(seen_by(match, 2)).to_json(), []).open(sitter.app)
    sitter.press("end", "e")
    assert (sitter.app.scenes[-2].all_hands, sitter.scene.presenter.analysis.ply) == (
        True,
        match.ply,
    )
