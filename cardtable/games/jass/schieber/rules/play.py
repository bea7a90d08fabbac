"""The rules of a Schieber hand: which moves are legal, and what a move does.

The forehand calls a contract or pushes, and nine tricks follow. After each trick the points are
added in a fixed order (Stöck, melds, cards, bonuses), and the hand ends the moment that a team
reaches the target. The glossary in docs/architecture.md explains the Jass terms.

All runs on batches, with a row for each hand. `s` is a writable copy of the state, `having` narrows
the rows to those where a condition holds, and engine/rows.py explains why. A mask is a set of cards
as 36 bits.
"""

from functools import reduce
from operator import or_

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.engine.rows import Rows, all_rows, anywhere, either, having, span
from cardtable.games.jass import cards, tricks
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import STOECK, STOECK_POINTS, unpack
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.moves import (
    CALLED,
    CALLS,
    FIRST_CALL,
    MOVE_NAMES,
    PUSH,
    TURNED,
)
from cardtable.games.jass.partnership.state import Public, Sum
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.state import CHANGED_BY_A_CARD, clear_trick, lay_card

_CHANGED_BY_A_CARD = (*CHANGED_BY_A_CARD, "announced")
_CHANGED_BY_A_TRICK = (
    *_CHANGED_BY_A_CARD,
    *("shown", "stoeck_seat", "tricks", "card_points", "sums", "score"),
)


def _kit_undertrumps(table: Public) -> Array:
    """Return for each row the mask of the undertrumps that only the rule of that name allows."""
    trump, count = table.contract.clip(0)[:, None], table.played_count[:, None]
    last_two = np.take_along_axis(table.plays, (count - [2, 1]).clip(0), 1)
    last_to_play = table.played_count & 3 == 3
    applies = table.kit_undertrumps & last_to_play & (last_two // 9 == trump).all(1)
    beats_one = np.bitwise_or.reduce(cards.ABOVE[trump, last_two], axis=1)
    return beats_one & tricks.UNDERTRUMPS[table.situation] * applies


def legal_moves(table: Public, hand: Array) -> Array:
    """Return the legal moves as [row, move], if the seat on turn holds `hand` (by `all_rows`)."""
    at = span(table, all_rows(table))
    calling = table.contract[at] < 0
    playable = tricks.legal_cards(hand, table.situation[at], table.must_overtrump[at])
    if anywhere(table.kit_undertrumps[at]):
        playable = playable | hand & _kit_undertrumps(table)[at]
    legal = unpack(either(calling | (table.turn[at] < 0), 0, playable), len(MOVE_NAMES))
    if anywhere(calling):
        legal[:, CALLS] = calling[..., None] & (table.offers > 0)
        legal[:, PUSH] = calling & ~table.pushed
    return legal


def step(state: State, moves: Array) -> State:
    """Return the state after one move in each row.

    It trusts them, and leaves finished rows alone.
    """
    at = span(state, rows := all_rows(state))
    moves, live = moves[at], state.turn[at] >= 0
    calls = moves >= FIRST_CALL
    # Most steps only add a card to an open trick, which leaves most arrays alone.
    ends_trick = anywhere(state.played_count[at] & 3 == 3)
    by_cards = _CHANGED_BY_A_TRICK if ends_trick else _CHANGED_BY_A_CARD
    changing = None if anywhere(calls) else by_cards
    s = state.draft(changing)
    if changing is None:
        if pushing := having(live & (moves == PUSH), rows):
            s.pushed[pushing] = True
            s.turn[pushing] = s.caller[pushing]
        if calling := having(live & (CALLED[moves] >= 0), rows, CALLED[moves]):
            _call(s, *calling)
    if playing := having(live & ~calls, rows, moves):
        _play_card(s, *playing)
    return s.freeze(changing)


def _call(s: State, rows: Rows, call: Array) -> None:
    s.contract[rows], s.turned[rows] = OPENING[call], TURNED[call]
    s.multiplier[rows] = s.offers[rows, call]
    s.situation[rows] = tricks.empty_trick(OPENING[call])
    # Whoever calls Slalom or Guschti leads, after a push too.
    s.turn[rows] = either(TURNED[call] != 0, s.turn[rows], s.first[rows])


def _play_card(s: State, rows: Rows, card: Array) -> None:
    at = span(s, rows)
    if opening := having(s.played_count[at] < 4, rows):
        _announce(s, np.atleast_1d(*opening))
    ruled_out = tricks.ruled_out(s.situation[at], card, s.must_overtrump[at])
    if anywhere(s.kit_undertrumps[at]):
        ruled_out = ruled_out * (_kit_undertrumps(s)[at] >> card & 1 == 0)
    if complete := having(lay_card(s, s.hands, rows, card, ruled_out), rows):
        _finish_trick(s, *complete)


def _announce(s: State, rows: Array) -> None:
    """Record the points of the best meld of the seat on turn, as it plays its first card."""
    at = span(s, rows)
    holder = 4 * rows + s.turn[at]
    hand = s.declarable.take(holder)[:, None]
    best = melds.best_meld(hand, s.schieber_melds[at], s.contract[at])
    s.announced.ravel()[holder] = melds.announcement(best[:, 0]) * s.melds_on[at]


def _finish_trick(s: State, rows: Rows) -> None:
    """Give a complete trick to its winner, and score all that is due with it."""
    at = span(s, rows)
    team, pot, last = s.taker[at] & 1, s.pot[at] + 0, s.played_count[at] == 36
    side = 2 * rows + team
    s.tricks.ravel()[side] = taken = s.tricks.ravel()[side] + 1
    last_bonus, match_bonus = cards.LAST_TRICK_BONUS * last, cards.MATCH_BONUS * (taken == 9)
    s.card_points.ravel()[side] += pot + last_bonus
    clear_trick(s, rows)

    _score_stoeck(s, rows)
    opening, trick_first = s.played_count[at] == 4, s.trick_first[at]
    _score_melds(s, rows, opening & ~trick_first & (s.turn[at] >= 0))
    counts = s.turn[at] >= 0
    _add(s, rows, team, Sum.CARDS, pot * counts)
    _score_melds(s, rows, opening & trick_first & (s.turn[at] >= 0))
    if ended := having(last, rows):
        _add(s, rows, team, Sum.LAST_TRICK, last_bonus * counts)
        _add(s, rows, team, Sum.MATCH, match_bonus * (counts & ~s.no_match_bonus[at]))
        s.turn[ended] = NOBODY


def _add(s: State, rows: Rows, team: Array, source: Sum, points: Array) -> None:
    """Score points for a team. If it reaches the target, the hand ends."""
    at, side = span(s, rows), 2 * rows + team
    s.sums.ravel()[len(Sum) * side + source.value] += points
    s.score.ravel()[side] = score = s.score.ravel()[side] + points * s.multiplier[at]
    if won := having(s.totals.ravel()[side] + score >= s.target[at], rows):
        s.turn[won] = NOBODY


def stoeck_holder(s: State, rows: Array) -> Array:
    """Return for these rows who was dealt the king and queen of trumps, or NOBODY."""
    pair = STOECK[s.contract[rows]] * s.stoeck_on[rows]
    dealt = s.declarable.take(rows, 0) | s.played.take(rows, 0)
    holder = sum((seat + 1) * (dealt[:, seat] & pair == pair) for seat in range(4))
    return np.where(pair > 0, holder - 1, NOBODY)


def stoeck_overdue(s: State) -> Array:
    """Return which sampled states hold a Stöck that would already have won the match."""
    rows = np.arange(len(s))
    seat = stoeck_holder(s, rows)
    team = seat & 1
    # Stöck is looked at first, so the last trick's own sums came too late for it.
    last_trick = s.plays[rows[:, None], (s.played_count[:, None] & ~3) - np.arange(1, 5)]
    took_it = s.players[rows, s.played_count & ~3]
    took_it = np.where(took_it == NOBODY, s.turn, took_it) & 1 == team
    late = cards.POINTS[s.contract[:, None], last_trick].sum(1) * took_it
    late += s.sums[rows, team, Sum.MELDS] * (s.played_count < 8)
    reached = s.totals[rows, team] + s.score[rows, team] + (STOECK_POINTS - late) * s.multiplier
    return (seat >= 0) & (s.stoeck_seat == NOBODY) & (reached >= s.target)


def _score_stoeck(s: State, rows: Rows) -> None:
    """Score Stöck once both of its cards have been played, or sooner if it wins the match."""
    at = span(s, rows)
    pair, (ours, theirs) = STOECK[s.contract[at]], (s.totals[at] + s.score[at]).T
    near = either(ours > theirs, ours, theirs) + STOECK_POINTS * s.multiplier[at] >= s.target[at]
    in_one_pile = reduce(or_, (pile & pair == pair for pile in s.played[at].T))
    unscored = (s.stoeck_seat[at] == NOBODY) & (pair != 0)
    if not (open_ := having(unscored & (near | in_one_pile), rows)):
        return
    rows = np.atleast_1d(*open_)
    seat = stoeck_holder(s, rows)
    rows, seat = rows[seat >= 0], seat[seat >= 0]
    team = seat & 1
    fallen = s.hands[rows, seat] & STOECK[s.contract[rows]] == 0
    missing = s.target[rows] - s.totals[rows, team] - s.score[rows, team]
    due = fallen | (STOECK_POINTS * s.multiplier[rows] >= missing)
    s.stoeck_seat[rows[due]] = seat[due]
    _add(s, rows[due], team[due], Sum.STOECK, np.array(STOECK_POINTS))


def meld_scorers(s: State, rows: Array) -> Array:
    """Return who is in the team with the best single meld, if there is one, as [row, seat]."""
    best = melds.best_meld(s.declarable.take(rows, 0), s.schieber_melds[rows], s.contract[rows])
    seats = np.arange(4)[:, None]
    # Of equal melds, that of the seat that played earlier wins.
    claims = 4 * best.T + ((s.players[rows, 0] - 1 - seats) & 3)
    ours, theirs = np.maximum(claims[:2], claims[2:])
    anyone = (np.maximum(ours, theirs) > 3) & s.melds_on[rows]
    return ((seats & 1 == (theirs > ours)) & anyone).T


def _score_melds(s: State, rows: Rows, due: Array) -> None:
    if not (some := having(due, rows)):
        return
    scorers = meld_scorers(s, rows := np.atleast_1d(*some))
    rows, team = rows[anyone := scorers[:, 0] | scorers[:, 1]], scorers[anyone, 1].astype(np.intp)
    partners = (4 * rows + team + [[0], [2]]).T
    dealt, schieber = s.declarable.take(partners), s.schieber_melds[rows]
    s.shown.ravel()[partners], ruled_out = melds.show(dealt, schieber)
    s.lacks.ravel()[partners] |= ruled_out
    _add(s, rows, team, Sum.MELDS, np.add(*melds.meld_points(dealt, schieber).T))
