"""Moves that win the match for certain, wherever the unseen cards lie and however they are played.

It finds Stöck, melds that can't be beaten, a trick that can't be lost, and a run of winners from
the lead. A longer line of play is left to the network and the search.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import calls, tricks
from cardtable.games.jass.cards import (
    BIT,
    DECK,
    JACK,
    POINTS,
    STOECK,
    STOECK_POINTS,
    TRUMPS,
    unpack,
)
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.moves import CALLS, FIRST_CALL, TURNED
from cardtable.games.jass.partnership.position_facts import CountedFacts
from cardtable.games.jass.partnership.state import View

_IN_REACH = 400
"""Unmultiplied points. A hand all but never has more for certain."""
_MOST_IN_MELDS = 1200
_PUURS = TRUMPS & BIT[JACK::9].sum()
_PUUR_POINTS = int(POINTS[0, JACK])


def _missing(view: View, step: int) -> Array:
    """The unmultiplied points that the team of the seat so many places on still needs."""
    rows, team = np.arange(len(view)), (view.seat + step) & 1
    return (view.target - view.totals[rows, team] - view.score[rows, team]) / view.multiplier


def _sure_points(view: View) -> tuple[Array, Array]:
    """Rows by cards: what this trick must bring, and what the winners led after it add."""
    r, rows = CountedFacts(view), np.arange(len(view))
    after = tricks.add_card(view.situation[:, None], np.arange(36))[0]
    ours = r.beats | r.partner_taking
    for step in (1, 3):
        still_to_play = r.place + step <= 3
        threat = tricks.BEATING[after] & view.possible[rows, (view.seat + step) & 3, None]
        ours &= ~still_to_play | (threat == 0)
    keeps_the_lead = r.winner & (r.trump | (r.trumps_out == 0)) & r.leading & ~r.turn_ahead
    run = (keeps_the_lead * r.points).sum(1, keepdims=True) - r.points
    return ours * (r.pot + r.points), keeps_the_lead * run


def _before_the_trick(view: View) -> tuple[Array, Array, Array, Array]:
    """The least that the viewer's team gets in Stöck and melds, and the most that the other may."""
    rows, pair = np.arange(len(view)), STOECK[view.contract] * view.stoeck_on
    dealt = view.possible | view.played
    has_pair = (dealt & pair[:, None] == pair[:, None]) & (pair > 0)[:, None]
    has_pair &= (view.stoeck_seat == NOBODY)[:, None]
    rivals = (view.seat[:, None] + [1, 3]) & 3
    mine = dealt[rows, view.seat]
    own, best_left = melds.best_meld(
        np.column_stack([mine, DECK & ~mine]), view.schieber_melds, view.contract
    ).T
    to_come = view.melds_on & (view.played_count < 4)
    beaten = (own <= best_left) & view.announced[rows[:, None], rivals].any(1)
    own_melds = melds.meld_points(mine[:, None], view.schieber_melds)[:, 0]
    return (
        STOECK_POINTS * has_pair[rows, view.seat],
        own_melds * (to_come & ~beaten),
        STOECK_POINTS * has_pair[rows[:, None], rivals].any(1),
        _MOST_IN_MELDS * (to_come & beaten),
    )


def _wins(view: View, trick: Array, later: Array) -> Array:
    """Whether these sure points get there first, in the order in which the sums are added."""
    stoeck, own_melds, their_stoeck, their_melds = (a[:, None] for a in _before_the_trick(view))
    ours, theirs = _missing(view, 0)[:, None], _missing(view, 1)[:, None]
    trick_first = view.trick_first[:, None]
    by_melds = (stoeck + own_melds >= ours) & ~(trick_first & (trick == 0))
    by_trick = (stoeck + trick >= ours) & trick_first
    in_time = (stoeck + own_melds + trick + later >= ours) & (their_stoeck + their_melds < theirs)
    in_time &= (trick > 0) | ~trick_first
    return (stoeck >= ours) | ((their_stoeck < theirs) & (by_melds | by_trick)) | in_time


def _winning_cards(view: View) -> Array:
    return _wins(view, *_sure_points(view))


def _winning_calls(view: View) -> Array:
    rows, call = (view.offers > 0).nonzero()
    contract, turned = calls.OPENING[call], TURNED[call].astype(view.turned.dtype)
    called = replace(
        view.take(rows),
        contract=contract,
        turned=turned,
        multiplier=view.offers[rows, call],
        situation=tricks.empty_trick(contract),
    )
    # The Puur takes the first trick whoever leads.
    puur = _PUUR_POINTS * (called.hand & _PUURS[contract] != 0)[:, None]
    as_leader = (_winning_cards(called) & unpack(called.hand)).any(1)
    as_leader &= ~called.pushed | (turned != 0)
    wins = np.zeros(view.offers.shape, bool)
    wins[rows, call] = as_leader | _wins(called, puur, 0 * puur)[:, 0]
    return wins


def forced_wins(view: View) -> Array:
    """Rows by moves."""
    wins, rows = np.zeros(view.legal.shape, bool), np.arange(len(view))
    missing = view.target - (view.totals + view.score)[rows, view.seat & 1]
    calling = view.contract < 0
    near = missing <= _IN_REACH * np.where(calling, view.offers.max(1), view.multiplier).astype(int)
    if len(rows := np.flatnonzero(near & calling)):
        wins[rows[:, None], CALLS] = _winning_calls(view.take(rows))
    if len(rows := np.flatnonzero(near & ~calling)):
        wins[rows, :FIRST_CALL] = _winning_cards(view.take(rows))
    return wins & view.legal


def undominated(view: View) -> Array:
    """Rows by moves: the sure wins if there are any, and otherwise all that are legal."""
    wins = forced_wins(view)
    return np.where(wins.any(1, keepdims=True), wins, view.legal)
