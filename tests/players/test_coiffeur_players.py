"""How Coiffeur's computers choose a row of the score sheet, or pass, with clear-cut hands."""

import pytest

from tests.games.test_more_jass import coiffeur, column
from tests.players.test_players import move_of

WEAK = "H7 H8 S8 S9 S10 C9 CQ D10 DQ"
STRONG = "HJ H9 HA HK H10 H7 SA CA DK"


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "master"])
def test_a_weak_hand_passes_and_a_strong_one_takes_the_dearest_row(level):
    assert (
        move_of(level, coiffeur(hands=[WEAK], sheet=[column("joker 8", "obenabe"), {}])) == "pass"
    )
    assert move_of(level, coiffeur(hands=[STRONG])) == "joker 8 hearts"


def test_the_greedy_yardstick_never_passes():
    assert move_of("greedy", coiffeur(hands=[WEAK])).startswith("joker 8")


def test_a_forced_weak_hand_spends_a_cheap_row():
    assert move_of("hard", coiffeur("pass pass pass pass", [WEAK])) in (
        "diamonds",
        "hearts",
        "spades",
    )
