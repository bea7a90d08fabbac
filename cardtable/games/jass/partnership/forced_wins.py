"""Finds the Jass moves that win the match for certain, wherever the unseen cards lie.

A match ends the moment that a team reaches the target, so the order in which points are added
matters. The networks choose only among these moves when there are any. It finds Stöck (the king and
queen of trumps), melds that can't be beaten, a trick that can't be lost, and a run of winners from
the lead. A longer line of play is left to the network and the search. The glossary in
docs/architecture.md explains the Jass terms.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import calls, cards, tricks
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.moves import CALLS, FIRST_CALL, TURNED
from cardtable.games.jass.partnership.position_facts import CountedFacts
from cardtable.games.jass.partnership.state import View

_IN_REACH = 400
"""A hand all but never has more unmultiplied points than these for certain."""
_MOST_IN_MELDS = 1200
_PUURS = cards.TRUMPS & cards.BIT[cards.JACK :: 9].sum()
_PUUR_POINTS = int(cards.POINTS[0, cards.JACK])


def _missing(view: View, step: int) -> Array:
    """Return the unmultiplied points still needed by the team of the seat `step` places on."""
    rows, team = np.arange(len(view)), (view.seat + step) & 1
    return (view.target - view.totals[rows, team] - view.score[rows, team]) / view.multiplier


def _sure_points(view: View) -> tuple[Array, Array]:
    """Return what this trick must bring and what winners led after it add, as [row, card]."""
    f, rows = CountedFacts(view), np.arange(len(view))
    after = tricks.add_card(view.situation[:, None], np.arange(36))[0]
    ours = f.beats | f.partner_taking
    for step in (1, 3):
        still_to_play = f.place + step <= 3
        threat = tricks.BEATING[after] & view.possible[rows, (view.seat + step) & 3, None]
        ours &= ~still_to_play | (threat == 0)
    keeps_the_lead = f.winner & (f.trump | (f.trumps_out == 0)) & f.leading & ~f.turn_ahead
    run = (keeps_the_lead * f.points).sum(1, keepdims=True) - f.points
    return ours * (f.pot + f.points), keeps_the_lead * run


def _before_the_trick(view: View) -> tuple[Array, Array, Array, Array]:
    """Return the least that the viewer's team gets in Stöck and melds, then the other's most."""
    rows, pair = np.arange(len(view)), cards.STOECK[view.contract] * view.stoeck_on
    dealt = view.possible | view.played
    has_pair = (dealt & pair[:, None] == pair[:, None]) & (pair > 0)[:, None]
    has_pair &= (view.stoeck_seat == NOBODY)[:, None]
    rivals = (view.seat[:, None] + [1, 3]) & 3
    mine = dealt[rows, view.seat]
    own, best_left = melds.best_meld(
        np.column_stack([mine, cards.DECK & ~mine]), view.schieber_melds, view.contract
    ).T
    to_come = view.melds_on & (view.played_count < 4)
    beaten = (own <= best_left) & view.announced[rows[:, None], rivals].any(1)
    own_melds = melds.meld_points(mine[:, None], view.schieber_melds)[:, 0]
    return (
        cards.STOECK_POINTS * has_pair[rows, view.seat],
        own_melds * (to_come & ~beaten),
        cards.STOECK_POINTS * has_pair[rows[:, None], rivals].any(1),
        _MOST_IN_MELDS * (to_come & beaten),
    )


def _wins(view: View, trick: Array, later: Array) -> Array:
    """Return whether these sure points reach the target first, in the order of the scoring."""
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
    """Return which legal moves win the match for certain, as [row, move]."""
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
    """Return the forced wins if there are any, and otherwise all legal moves, as [row, move]."""
    wins = forced_wins(view)
    return np.where(wins.any(1, keepdims=True), wins, view.legal)
