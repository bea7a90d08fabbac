"""Presses, typing and the window itself."""

import ctypes
from unicodedata import category
from unittest.mock import Mock

import pygame
import pytest

from cardtable.storage.settings import Setup, WindowGeometry
from cardtable.storage.store import Store
from cardtable.ui.screens.common.question import Question
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.window import desktop_sizes, first_size
from tests.support import full_disk, jass, love_letter
from tests.ui.sitter import Sitter

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


def until(sitter, condition):
    """Stops in the very frame."""
    while not condition():
        sitter.wait(0.1)


@pytest.mark.parametrize("late", [0.02, 0.3])
def test_enter_just_after_a_pause_plays_no_card_and_keeps_the_result(sitter, late):
    match = jass(["S6 S7 S8 S9 S10"], "spades", options={"target": 20})
    scene = sitter.sit(Setup.of(match.game).changed(level="easy"), match.record)
    sitter.my_turn()
    sitter.press("return")
    until(sitter, lambda: sitter.at_result)
    sitter.wait(late)
    sitter.press("return", blindly=True)
    assert sitter.at_result
    sitter.press("return")
    until(sitter, lambda: scene.turn)
    sitter.wait(late)
    sitter.press("return", blindly=True)
    assert scene.turn
    sitter.press("return")
    assert not scene.turn


def test_drumming_on_enter_skips_pauses_and_plays_nothing(sitter):
    scene = sitter.sit(Setup("jass", level="easy", seed=1), jass([], first=1).record)
    until(sitter, lambda: not sitter.app.guard.wary)
    for presses in range(30):
        sitter.press("return", blindly=True)
        sitter.wait(0.14)
        assert scene.turn or presses < 12
    assert not scene.table.choices


def test_a_double_enter_answers_one_question(sitter):
    match = love_letter("chancellor guard guard", "priest baron king", "chancellor", rules="2019")
    scene = sitter.sit_at(match)
    sitter.press("return")
    sitter.wait(0.15)
    sitter.press("return", blindly=True)
    assert scene.table.match.ply == 1
    assert "very bottom" in sitter.texts


def test_a_double_click_answers_one_question(sitter):
    match = love_letter("chancellor guard guard", "priest baron king", "chancellor", rules="2019")
    scene = sitter.sit_at(match)
    first, *_ = (key for key in sitter.controls if key[0] == "pick")
    sitter.click_at(sitter.click(first, across=0.9))
    assert scene.table.match.ply == 1


def test_a_guard_names_no_card_on_a_double_enter_but_heeds_a_quick_choice(sitter):
    scene = sitter.sit_at(love_letter("guard baron", "prince"))
    sitter.press("return")
    sitter.press("return", blindly=True)
    assert scene.table.match.ply == 0
    sitter.press("right", "return", blindly=True)
    assert scene.table.match.record.moves[0].startswith("guard 1")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ([("left", 0), ("left", 0)], "one t*wo"),
        ([("home", 0), ("delete", 0)], "*ne two"),
        ([("home", 0), ("end", 0), ("backspace", 0)], "one tw*"),
        ([("left", CTRL)], "one *two"),
        ([("backspace", CTRL)], "one *"),
        ([("left", SHIFT), ("left", SHIFT)], "one t*"),
        ([("home", SHIFT), ("right", 0)], "one two*"),
        ([("a", CTRL)], "*"),
        ([("a", CTRL | pygame.KMOD_RALT)], "one two*"),
        ([("left", CTRL | SHIFT), ("x", CTRL), ("home", 0), ("v", CTRL)], "two*one "),
    ],
)
def test_a_field_is_edited_as_anywhere_else(sitter, keys, text):
    sitter.click("code")
    sitter.type("one two")
    for key, mod in keys:
        sitter.press(key, mod=mod)
    sitter.type("*")
    assert sitter.scene.code == text


def test_every_kind_of_pasted_space_becomes_a_space_and_a_broken_line_is_joined(sitter):
    spaces = ["\t", *(each for each in map(chr, range(0x10000)) if category(each) == "Zs")]
    assert {"\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}"} < set(spaces)
    sitter.click("code")
    pygame.scrap.put_text("".join(f"a{space}" for space in spaces) + "b\r\nc")
    sitter.press("v", mod=CTRL)
    assert sitter.scene.code == "a " * len(spaces) + "bc"


def test_a_click_places_the_caret_and_a_double_click_selects(sitter):
    sitter.click("code")
    sitter.type("bc")
    place = sitter.click("code", across=0.02)
    sitter.type("a")
    assert sitter.scene.code == "abc"
    sitter.click_at(place)
    sitter.type("z")
    assert sitter.scene.code == "z"


def test_a_full_field_loses_nothing_to_a_letter_typed_within(sitter):
    sitter.click("settings")
    sitter.click("name")
    sitter.type("0123456789abcdefg")
    sitter.press("home")
    sitter.type("x")
    assert sitter.app.settings.name == "0123456789abcdef"


@pytest.mark.parametrize(
    ("letter", "place", "opens"),
    [("\u043a", pygame.KSCAN_R, True), ("r", pygame.KSCAN_O, True), ("p", pygame.KSCAN_R, False)],
    ids=["russian", "dvorak", "dvorak-other"],
)
def test_shortcuts_work_on_any_layout(sitter, letter, place, opens):
    sitter.sit(Setup("jass", seed=1))
    sitter.post(pygame.KEYDOWN, key=ord(letter), scancode=place, mod=0, unicode=letter)
    sitter.wait(0)
    assert isinstance(sitter.scene, RulesDialog) == opens


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((3840, 2160), (2560, 1600)),
        ((1920, 1080), (1280, 800)),
        ((1366, 768), (1101, 688)),
        ((1024, 600), (832, 520)),
    ],
)
def test_the_first_size_suits_the_screen(desktop, size):
    assert first_size(desktop) == size


@pytest.mark.parametrize("scale", [1, 1.25, 1.75, 2])
def test_the_first_window_fits_1080p_under_the_scaling_of_windows(scale, monkeypatch):
    with monkeypatch.context() as patch:
        system = Mock(**{"user32.GetDpiForSystem.return_value": 96 * scale})
        patch.setattr(ctypes, "windll", system, raising=False)
        patch.setattr("sys.platform", "win32")
        patch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
        (desktop,) = desktop_sizes()
    assert 800 <= first_size(desktop)[1] * scale <= 1000


def test_the_window_comes_back_where_it_was(store):
    first = Sitter(store, None)
    first.app.window.sdl.size, first.app.window.sdl.position = (700, 500), (31, 47)
    first.post(pygame.WINDOWMOVED, x=31, y=47)
    first.wait(0)
    first.close()
    again = Sitter(store, None)
    assert (again.app.window.sdl.size, again.app.window.sdl.position) == ((700, 500), (31, 47))
    again.close()


@pytest.mark.parametrize("change", [{"desktops": [(9, 9)]}, {"position": (5000, 0)}])
def test_a_place_that_is_gone_is_forgotten(store, change):
    pygame.display.init()
    desktops = pygame.display.get_desktop_sizes()
    fields = {"position": (0, 0), "size": (700, 500), "maximised": False, "desktops": desktops}
    settings = store.settings()
    settings.window = WindowGeometry(**fields | change)
    store.save_settings(settings, "window")
    sitter = Sitter(store, None)
    assert sitter.app.window.sdl.size == first_size(desktops[0])
    sitter.close()


@pytest.mark.parametrize("size", [(1, 1), (1, 800), (1000, 2), (330, 210)])
def test_any_size_can_be_drawn(sitter, size):
    sitter.app.window.sdl.minimum_size, sitter.app.window.sdl.size = (1, 1), size
    for game in ("jass", "loveletter"):
        sitter.sit(Setup(game, seed=1))
        assert sitter.my_turn()
        sitter.press("r", "escape", "escape")
    assert sitter.app.window.sdl.size == size
    sitter.overflows.clear()


def test_a_mark_stays_until_all_is_saved_and_quitting_asks_first(sitter, monkeypatch):
    monkeypatch.setattr("cardtable.storage.buffered._SECONDS_BETWEEN_TRIES", 0)
    with full_disk():
        table = sitter.sit(Setup("jass", seed=1)).table
        assert "full" in sitter.texts
        sitter.wait(60)
        assert "Not saved" in sitter.texts
        sitter.post(pygame.WINDOWCLOSE)
        sitter.post(pygame.QUIT)
        sitter.wait(0)
        assert isinstance(sitter.scene, Question)
        sitter.press("escape")
    sitter.wait(0)
    assert "Not saved" not in sitter.texts
    assert Store().hand_to_continue("jass").record == table.match.record
