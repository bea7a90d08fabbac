"""The rules of a hand: legal moves, and what a move does."""

from functools import reduce

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import (
    LAST_TRICK_BONUS,
    MATCH_BONUS,
    POINTS,
    STOECK,
    STOECK_POINTS,
    unpack,
)
from cardtable.games.jass.schieber.rules import melds
from cardtable.games.jass.schieber.rules.moves import (
    CALLED,
    CALLS,
    FIRST_CALL,
    MOVE_NAMES,
    PUSH,
    TURNED,
)
from cardtable.games.jass.schieber.rules.state import Public, State, Sum
from cardtable.games.jass.table import CHANGED_BY_A_CARD, clear_trick, lay_card, span

_CHANGED_BY_A_CARD = (*CHANGED_BY_A_CARD, "announced")


def legal_moves(table: Public, hand: Array) -> Array:
    """Rows by moves, for the seat on turn if it holds `hand`."""
    calling = table.contract < 0
    cards = tricks.legal_cards(hand, table.situation, table.must_overtrump)
    legal = unpack(np.where(calling | table.finished, 0, cards), len(MOVE_NAMES))
    if calling.any():
        legal[:, CALLS] = calling[:, None] & (table.offers > 0)
        legal[:, PUSH] = calling & ~table.pushed
    return legal


def step(state: State, moves: Array) -> State:
    """One move in each row. It trusts them, and leaves finished rows alone."""
    # Most steps only add a card to an open trick, which leaves most arrays alone.
    mid_trick = moves.max(initial=0) < FIRST_CALL and not (state.played_count & 3 == 3).any()
    s = state.draft(_CHANGED_BY_A_CARD if mid_trick else None)
    live, cards = ~state.finished, moves < FIRST_CALL
    if not cards.all():
        rows = np.flatnonzero(live & (moves == PUSH))
        s.pushed[rows] = True
        s.turn[rows] = s.caller[rows]
        rows = np.flatnonzero(live & (CALLED[moves] >= 0))
        _call(s, rows, CALLED[moves[rows]])
    if len(rows := np.flatnonzero(live & cards)):
        _play_card(s, rows, moves)
    return s.freeze()


def _call(s: State, rows: Array, call: Array) -> None:
    s.contract[rows], s.turned[rows] = OPENING[call], TURNED[call]
    s.multiplier[rows] = s.offers[rows, call]
    s.situation[rows] = tricks.empty_trick(OPENING[call])
    # Whoever calls Slalom or Guschti leads, after a push too.
    s.turn[rows] = np.where(TURNED[call], s.turn[rows], s.first[rows])


def _play_card(s: State, rows: Array, moves: Array) -> None:
    at = span(s, rows)
    if len(opening := rows[s.played_count[at] < 4]):
        _announce(s, opening)
    betrayed = tricks.betrayed(s.situation[at], moves[at], s.must_overtrump[at])
    if len(complete := lay_card(s, s.hands, rows, moves[at], betrayed)):
        _gather(s, complete)


def _announce(s: State, rows: Array) -> None:
    at = span(s, rows)
    holder = 4 * rows + s.turn[at]
    best = melds.best_meld(s.hands.take(holder)[:, None], s.schieber_melds[at], s.contract[at])
    s.announced.ravel()[holder] = melds.announcement(best[:, 0]) * s.melds_on[at]


def trick_bonuses(last: Array, tricks_taken: Array) -> tuple[Array, Array]:
    """For the team that takes a trick: the last trick's bonus, and the match bonus."""
    return LAST_TRICK_BONUS * last, MATCH_BONUS * (tricks_taken == 9)


def _gather(s: State, rows: Array) -> None:
    at = span(s, rows)
    team, pot, last = s.taker[at] & 1, s.pot[at].copy(), s.played_count[at] == 36
    side = 2 * rows + team
    s.tricks.ravel()[side] = taken = s.tricks.take(side) + 1
    last_bonus, match_bonus = trick_bonuses(last, taken)
    s.card_points.ravel()[side] += pot + last_bonus.astype(np.int16)
    clear_trick(s, rows)

    _score_stoeck(s, rows)
    opening, trick_first = s.played_count[at] == 4, s.trick_first[at]
    _score_melds(s, rows[opening & ~trick_first & (s.turn[at] >= 0)])
    counts = s.turn[at] >= 0
    _add(s, rows, team, Sum.CARDS, pot * counts)
    _score_melds(s, rows[opening & trick_first & (s.turn[at] >= 0)])
    if last.any():
        _add(s, rows, team, Sum.LAST_TRICK, last_bonus * counts)
        _add(s, rows, team, Sum.MATCH, match_bonus * (counts & ~s.no_match_bonus[at]))
        s.turn[rows[last]] = NOBODY


def _add(s: State, rows: Array, team: Array, source: Sum, points: Array) -> None:
    """Scores a sum. A team that reaches the target ends the hand."""
    at, side, points = span(s, rows), 2 * rows + team, points.astype(np.int16)
    s.sums.ravel()[len(Sum) * side + source] += points
    s.score.ravel()[side] = score = s.score.take(side) + points * s.multiplier[at]
    s.turn[rows[s.totals.take(side) + score >= s.target[at]]] = NOBODY


def stoeck_holder(s: State, rows: Array) -> Array:
    """For these rows: who was dealt the king and queen of trumps, or NOBODY."""
    pair = STOECK[s.contract[rows]] * s.stoeck_on[rows]
    dealt = s.hands.take(rows, 0) | s.played.take(rows, 0)
    holder = sum((seat + 1) * (dealt[:, seat] & pair == pair) for seat in range(4))
    return np.where(pair > 0, holder - 1, NOBODY)


def stoeck_overdue(s: State) -> Array:
    """Which imagined states hold a Stöck that would already have won the match."""
    rows = np.arange(len(s))
    seat = stoeck_holder(s, rows)
    team = seat & 1
    # Stöck is looked at first, so the last trick's own sums came too late for it.
    last_trick = s.plays[rows[:, None], (s.played_count[:, None] & ~3) - np.arange(1, 5)]
    took_it = s.players[rows, s.played_count & ~3]
    took_it = np.where(took_it == NOBODY, s.turn, took_it) & 1 == team
    late = POINTS[s.contract[:, None], last_trick].sum(1) * took_it
    late += s.sums[rows, team, Sum.MELDS] * (s.played_count < 8)
    reached = s.totals[rows, team] + s.score[rows, team] + (STOECK_POINTS - late) * s.multiplier
    return (seat >= 0) & (s.stoeck_seat == NOBODY) & (reached >= s.target)


def _score_stoeck(s: State, rows: Array) -> None:
    at = span(s, rows)
    pair, reached = STOECK.take(s.contract[at]), (s.totals + s.score).T
    near = np.maximum(*reached)[at] + STOECK_POINTS * s.multiplier[at] >= s.target[at]
    piles = s.played.take(rows, 0).T
    in_one_pile = reduce(np.logical_or, (pile & pair == pair for pile in piles))
    rows = rows[(s.stoeck_seat[at] == NOBODY) & (pair != 0) & (near | in_one_pile)]
    if not len(rows):
        return
    seat = stoeck_holder(s, rows)
    rows, seat = rows[seat >= 0], seat[seat >= 0]
    team = seat & 1
    fallen = s.hands[rows, seat] & STOECK[s.contract[rows]] == 0
    missing = s.target[rows] - s.totals[rows, team] - s.score[rows, team]
    due = fallen | (STOECK_POINTS * s.multiplier[rows] >= missing)
    s.stoeck_seat[rows[due]] = seat[due]
    _add(s, rows[due], team[due], Sum.STOECK, np.array(STOECK_POINTS))


def meld_scorers(s: State, rows: Array) -> Array:
    """Rows by seats: who belongs to the team with the best single meld, if there is one."""
    best = melds.best_meld(s.dealt.take(rows, 0), s.schieber_melds[rows], s.contract[rows])
    seats = np.arange(4)[:, None]
    # Of equal melds, that of the seat that played earlier wins.
    claims = 4 * best.T + ((s.players[rows, 0] - 1 - seats) & 3)
    ours, theirs = np.maximum(claims[:2], claims[2:])
    anyone = (np.maximum(ours, theirs) > 3) & s.melds_on[rows]
    return ((seats & 1 == (theirs > ours)) & anyone).T


def _score_melds(s: State, rows: Array) -> None:
    if not len(rows):
        return
    scorers = meld_scorers(s, rows)
    rows, team = rows[anyone := scorers[:, 0] | scorers[:, 1]], scorers[anyone, 1].astype(np.intp)
    partners = (4 * rows + team + [[0], [2]]).T
    dealt, schieber = s.dealt.take(partners), s.schieber_melds[rows]
    s.shown.ravel()[partners], ruled_out = melds.show(dealt, schieber)
    s.lacks.ravel()[partners] |= ruled_out
    _add(s, rows, team, Sum.MELDS, np.add(*melds.meld_points(dealt, schieber).T))
