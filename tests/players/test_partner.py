"""Checks that the level `hard` keeps the conventions that a human Jass partner counts on.

Each convention is a function of a view and its `PositionFacts`. It returns the rows in which it
applies, and the cards that keep it as [row, card].
"""

from functools import cache

import numpy as np
import pytest

from cardtable.games import make_game, make_player
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import UNDENUFE, unpack
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.position_facts import PositionFacts
from tests.support import random_states, rng

GAME = make_game("jass", "schieber")


@cache
def positions():
    """Return the views and facts of every choice of card in hands played by the conventions."""
    book, state, views = make_player("conventional", GAME), GAME.deal(2500, rng()), []
    while len(state := state.take(~state.finished)):
        view = GAME.view(state, state.turn)
        views.append(view.take((view.legal.sum(1) > 1) & (view.contract >= 0)))
        state = GAME.step(state, book.choose(view, rng()))
    view = type(view).joined(views)
    return view, PositionFacts(view)


@cache
def match_threats():
    """Return positions where a team has no trick yet. They are rare, so play is random."""
    views = []
    for state in random_states(GAME, 16000)[17:33]:
        state = state.take(~state.finished & (state.tricks.min(1) == 0))
        views.append(GAME.view(state, state.turn))
    view = type(views[0]).joined(views)
    return view, PositionFacts(view)


def any_of(cards):
    return cards.any(1, keepdims=True)


def draws_trump(view, f):
    strong = any_of(f.boss & f.trump) & ((f.mine & f.trump).sum(1, keepdims=True) >= 3)
    return f.leading & f.caller & f.rivals_have_trump & strong & (f.tricks_left >= 7), f.trump


def stops_when_only_its_partner_has_trumps(view, f):
    unseen = unpack(view.possible[np.arange(len(view)), view.seat - 2]) & f.trump
    return f.leading & ~f.rivals_have_trump & any_of(unseen) & (f.tricks_left >= 4), ~f.trump


def gives_points_to_a_safe_trick(view, f):
    legal = view.legal[:, :36]
    spare_ten = legal & (f.points == 10) & ~f.trump & ~f.boss & f.follows & ~f.beats
    return f.partner_taking & f.last & any_of(spare_ten), f.points >= 10


def spends_its_last_trump_to_save_a_match(view, f):
    trumps = f.mine & f.trump
    doomed = (trumps.sum(1, keepdims=True) == 1) & ~any_of(trumps & f.boss)
    side_suit_led = (tricks.LED[view.situation] != view.contract)[:, None]
    now = f.last & ~f.partner_taking & any_of(trumps & f.beats) & side_suit_led
    return f.match_against_us & (f.tricks_left <= 5) & doomed & now, f.beats


def cashes_undenufe_winners_from_the_bottom(view, f):
    winners = f.boss.reshape(-1, 4, 9).sum(2).max(1, keepdims=True)
    undenufe = (view.contract == UNDENUFE)[:, None]
    return f.leading & undenufe & (winners > 1), ~f.boss | f.highest


def avoids_the_suit_that_its_partner_discarded(view, f):
    others = f.mine & ~f.trump & ~f.partner_discarded
    choice = any_of(others) & any_of(f.mine & f.partner_discarded & ~f.boss)
    return f.leading & choice & (f.tricks_left >= 4), ~f.partner_discarded | f.boss


@pytest.mark.parametrize(
    "convention",
    [
        draws_trump,
        stops_when_only_its_partner_has_trumps,
        gives_points_to_a_safe_trick,
        spends_its_last_trump_to_save_a_match,
        cashes_undenufe_winners_from_the_bottom,
        avoids_the_suit_that_its_partner_discarded,
    ],
)
def test_hard_keeps_the_convention(convention):
    view, facts = match_threats() if "match" in convention.__name__ else positions()
    arises, right = convention(view, facts)
    legal = view.legal[:, :36]
    rows = np.flatnonzero(arises & any_of(legal & right) & any_of(legal & ~right))
    kept = right[rows, make_player("hard", GAME).choose(view.take(rows), rng())]
    print(f"{convention.__name__}: {kept.mean():.1%} of {len(rows)}")
    assert len(rows) >= 20
    assert kept.mean() >= 0.9


def test_the_human_prior_leaves_calls_alone_and_has_a_favourite_card():
    view = positions()[0].take(np.arange(0, 20_000, 7))
    odds = human_prior(view)
    assert (np.where(view.legal, odds, -9).max(1) == 0).all()
    assert (odds < -3).any(1).mean() > 0.4
    dealt = GAME.deal(5, rng())
    assert not human_prior(GAME.view(dealt, dealt.turn)).any()
