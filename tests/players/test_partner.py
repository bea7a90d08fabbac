"""What players complain of in a computer partner, over many positions of each kind."""

from functools import cache

import numpy as np
import pytest

from cardtable.games import make_game, make_player
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import UNDENUFE
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.position_facts import PositionFacts
from tests.support import random_states, rng

GAME = make_game("jass", "schieber")


@cache
def positions():
    """Every choice of card in hands played by the book, as `hard` answers it."""
    book, state, views = make_player("conventional", GAME), GAME.deal(2500, rng()), []
    while len(state := state.take(~state.finished)):
        view = GAME.view(state, state.turn)
        views.append(view.take((view.legal.sum(1) > 1) & (view.contract >= 0)))
        state = GAME.step(state, book.choose(view, rng()))
    view = type(view).joined(views)
    return view, PositionFacts(view)


@cache
def match_threats():
    """They are too rare in sound play, so these come from random play."""
    views = []
    for state in random_states(GAME, 16000)[17:33]:
        state = state.take(~state.finished & (state.tricks.min(1) == 0))
        views.append(GAME.view(state, state.turn))
    view = type(views[0]).joined(views)
    return view, PositionFacts(view)


def any_of(cards):
    return cards.any(1, keepdims=True)


def draws_trump(view, r):
    strong = any_of(r.boss & r.trump) & ((r.mine & r.trump).sum(1, keepdims=True) >= 3)
    return r.leading & r.caller & r.rivals_have_trump & strong & (r.tricks_left >= 7), r.trump


def stops_when_only_its_partner_has_trumps(view, r):
    unseen = conventions.unpack(view.possible[np.arange(len(view)), view.seat - 2]) & r.trump
    return r.leading & ~r.rivals_have_trump & any_of(unseen) & (r.tricks_left >= 4), ~r.trump


def gives_points_to_a_safe_trick(view, r):
    legal = view.legal[:, :36]
    spare_ten = legal & (r.points == 10) & ~r.trump & ~r.boss & r.follows & ~r.beats
    return r.partner_taking & r.last & any_of(spare_ten), r.points >= 10


def spends_its_last_trump_to_save_a_match(view, r):
    trumps = r.mine & r.trump
    doomed = (trumps.sum(1, keepdims=True) == 1) & ~any_of(trumps & r.boss)
    side_suit_led = (tricks.LED[view.situation] != view.contract)[:, None]
    now = r.last & ~r.partner_taking & any_of(trumps & r.beats) & side_suit_led
    return r.match_against_us & (r.tricks_left <= 5) & doomed & now, r.beats


def cashes_undenufe_winners_from_the_bottom(view, r):
    winners = r.boss.reshape(-1, 4, 9).sum(2).max(1, keepdims=True)
    undenufe = (view.contract == UNDENUFE)[:, None]
    return r.leading & undenufe & (winners > 1), ~r.boss | r.highest


def avoids_the_suit_that_its_partner_discarded(view, r):
    others = r.mine & ~r.trump & ~r.partner_discarded
    choice = any_of(others) & any_of(r.mine & r.partner_discarded & ~r.boss)
    return r.leading & choice & (r.tricks_left >= 4), ~r.partner_discarded | r.boss


@pytest.mark.parametrize(
    "habit",
    [
        draws_trump,
        stops_when_only_its_partner_has_trumps,
        gives_points_to_a_safe_trick,
        spends_its_last_trump_to_save_a_match,
        cashes_undenufe_winners_from_the_bottom,
        avoids_the_suit_that_its_partner_discarded,
    ],
)
def test_hard(habit):
    view, reading = match_threats() if "match" in habit.__name__ else positions()
    arises, right = habit(view, reading)
    legal = view.legal[:, :36]
    rows = np.flatnonzero(arises & any_of(legal & right) & any_of(legal & ~right))
    kept = right[rows, make_player("hard", GAME).choose(view.take(rows), rng())]
    print(f"{habit.__name__}: {kept.mean():.1%} of {len(rows)}")
    assert len(rows) >= 20
    assert kept.mean() >= 0.9


def test_the_habits_leave_calls_alone_and_have_a_favourite_card():
    view = positions()[0].take(np.arange(0, 20_000, 7))
    odds = human_prior(view)
    assert (np.where(view.legal, odds, -9).max(1) == 0).all()
    assert (odds < -3).any(1).mean() > 0.4
    dealt = GAME.deal(5, rng())
    assert not human_prior(GAME.view(dealt, dealt.turn)).any()
