"""Coiffeur's rows, Differenzler's dial and Schieber's slate, by mouse and by keyboard."""

import pygame
import pytest

from cardtable.storage.settings import Setup
from tests.support import jass
from tests.ui.tour import SHEET, TURNING, after_hands

HEARTS = ["H6 H7 H8 H9 H10 HJ HQ HK HA"]


def first_move(scene):
    return scene.table.match.record.moves[0]


@pytest.fixture
def coiffeur(sitter):
    return sitter.sit_at(jass(HEARTS, rules="ten", game="coiffeur", sheet=SHEET))


@pytest.fixture
def differenzler(sitter):
    return sitter.sit_at(jass(HEARTS, rules="secret", game="differenzler", trump="hearts"))


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("return", "hearts"),
        ("down return", "clubs"),
        ("down down down right return", "guschti undenufe"),
        ("up return", "joker 10 hearts"),
        ("p", "pass"),
    ],
)
def test_a_row_is_chosen_by_keyboard_among_the_free_ones(sitter, coiffeur, keys, move):
    sitter.look()
    sitter.press(*keys.split())
    assert first_move(coiffeur) == move


def test_a_click_on_a_row_describes_it_and_calls_nothing(sitter, coiffeur):
    assert ("row", 0) not in sitter.controls
    sitter.click(("row", 3))
    assert "The other side took 121 here." in sitter.texts
    assert not coiffeur.table.match.ply
    sitter.click(("row", 8))
    sitter.click(("way", coiffeur.table.game.read_move("joker 9 undenufe", 0)))
    sitter.click("call")
    assert first_move(coiffeur) == "joker 9 undenufe"


def test_the_dial_starts_at_nothing_and_takes_digits_and_arrows(sitter, differenzler):
    assert "Predict 0 points" in sitter.texts
    sitter.type("168")
    assert "Predict 8 points" in sitter.texts
    sitter.press("right", "up", "left")
    sitter.press("up", mod=pygame.KMOD_SHIFT)
    sitter.press("return")
    assert first_move(differenzler) == "predict 14"


def test_the_dial_is_dragged_scrolled_and_stepped(sitter, differenzler):
    sitter.click("dial")
    assert "Predict 78 points" in sitter.texts
    assert not differenzler.table.match.ply
    sitter.post(pygame.MOUSEWHEEL, x=0, y=1)
    sitter.click(("step", 5))
    sitter.click("predict")
    assert first_move(differenzler) == "predict 84"


def test_the_slate_opens_into_the_hands_so_far(sitter):
    after_hands(sitter, Setup("jass", "schieber", options=TURNING, level="random", seed=1), 2)
    ours, theirs = sitter.store.last_hand().score
    assert "The hands so far" not in sitter.texts
    sitter.press("l")
    assert "2 | Slalom Obenabe ×3" in sitter.texts
    assert f"{ours} | {theirs}" in sitter.texts
    sitter.press("escape")
    assert "The hands so far" not in sitter.texts
    assert sitter.scene.turn
