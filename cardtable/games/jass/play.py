"""The rules of a hand: legal moves, and what a move does."""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.jass import melds, tricks
from cardtable.games.jass.cards import (
    BIT,
    FIRST_CALL,
    LAST_TRICK_BONUS,
    MATCH_BONUS,
    POINTS,
    PUSH,
    STOECK,
    STOECK_POINTS,
    unpack,
)
from cardtable.games.jass.state import Public, State, Sum

_CHANGED_BY_A_CARD = (
    *("turn", "hands", "played", "lacks", "announced", "plays", "players", "played_count"),
    *("situation", "taker", "pot"),
)


def legal_moves(table: Public, hand: Array) -> Array:
    """Rows by moves, for the seat on turn if it holds `hand`."""
    calling = table.contract < 0
    cards = tricks.legal_cards(hand, table.situation, table.must_overtrump)
    legal = unpack(np.where(calling | table.finished, 0, cards), PUSH + 1)
    if calling.any():
        legal[:, FIRST_CALL:PUSH] = calling[:, None] & (table.multipliers > 0)
        legal[:, PUSH] = calling & ~table.pushed
    return legal


def step(state: State, moves: Array) -> State:
    # Most steps only add a card to an open trick, which leaves most arrays alone.
    mid_trick = moves.max(initial=0) < FIRST_CALL and not (state.played_count & 3 == 3).any()
    s = state.draft(_CHANGED_BY_A_CARD if mid_trick else None)
    live = ~state.finished
    if len(rows := np.flatnonzero(live & (moves == PUSH))):
        s.pushed[rows] = True
        s.turn[rows] = (s.first[rows] + 2) % 4
    if len(rows := np.flatnonzero(live & (moves >= FIRST_CALL) & (moves < PUSH))):
        _call(s, rows, moves[rows] - FIRST_CALL)
    if len(rows := np.flatnonzero(live & (moves < FIRST_CALL))):
        _play_card(s, rows, moves[rows])
    return s.freeze()


def _call(s: State, rows: Array, contract: Array) -> None:
    s.contract[rows] = contract
    s.multiplier[rows] = s.multipliers[rows, contract]
    s.situation[rows] = tricks.empty_trick(contract)
    s.turn[rows] = s.first[rows]


def _play_card(s: State, rows: Array, card: Array) -> None:
    seat, count, situation = s.turn[rows], s.played_count[rows], s.situation[rows]
    if len(opening := rows[count < 4]):
        _announce(s, opening)
    # Flat indices are twice as fast as pairs.
    holder, slot, bit = 4 * rows + seat, 36 * rows + count, BIT[card]
    s.hands.ravel()[holder] ^= bit
    s.played.ravel()[holder] |= bit
    s.lacks.ravel()[holder] |= tricks.betrayed(situation, bit, s.must_overtrump[rows])
    s.plays.ravel()[slot] = card
    s.players.ravel()[slot] = seat
    s.played_count[rows] = count + 1
    s.situation[rows], on_top = tricks.add_card(situation, card)
    s.taker[rows] = np.where(on_top, seat, s.taker[rows])
    s.pot[rows] += POINTS[s.contract[rows], card]
    s.turn[rows] = (seat + 1) & 3
    if len(complete := rows[count & 3 == 3]):
        _gather(s, complete)


def _announce(s: State, rows: Array) -> None:
    seat = s.turn[rows]
    best = melds.best_meld(s.hands[rows, seat, None], s.schieber_melds[rows], s.contract[rows])
    s.announced[rows, seat] = melds.announcement(best[:, 0]) * s.melds_on[rows]


def trick_bonuses(last: Array, tricks_taken: Array) -> tuple[Array, Array]:
    """For the team that takes a trick: the last trick's bonus, and the match bonus."""
    return LAST_TRICK_BONUS * last, MATCH_BONUS * (tricks_taken == 9)


def _gather(s: State, rows: Array) -> None:
    team, pot, last = s.taker[rows] & 1, s.pot[rows], s.played_count[rows] == 36
    s.tricks[rows, team] += 1
    last_bonus, match_bonus = trick_bonuses(last, s.tricks[rows, team])
    s.card_points[rows, team] += pot + last_bonus
    s.pot[rows] = 0
    s.situation[rows] = tricks.empty_trick(s.contract[rows])
    s.turn[rows] = s.taker[rows]

    _score_stoeck(s, rows)
    _score_melds(s, rows[(s.played_count[rows] == 4) & (s.turn[rows] >= 0)])
    counts = s.turn[rows] >= 0
    _add(s, rows, team, Sum.CARDS, pot * counts)
    if last.any():
        _add(s, rows, team, Sum.LAST_TRICK, last_bonus * counts)
        _add(s, rows, team, Sum.MATCH, match_bonus * counts)
        s.turn[rows[last]] = NOBODY


def _add(s: State, rows: Array, team: Array, source: Sum, points: Array) -> None:
    """Scores a sum. A team that reaches the target ends the hand."""
    s.sums[rows, team, source] += points
    s.score[rows, team] = score = s.score[rows, team] + points * s.multiplier[rows]
    s.turn[rows[s.totals[rows, team] + score >= s.target[rows]]] = NOBODY


def stoeck_holder(s: State, rows: Array) -> Array:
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
    rows = rows[(s.stoeck_seat[rows] == NOBODY) & (STOECK[s.contract[rows]] != 0)]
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
    best = melds.best_meld(s.dealt[rows], s.schieber_melds[rows], s.contract[rows])
    order = seats_from(s.first[rows], 4)
    # argmax takes the first of equals, which is the seat that played earlier.
    seat = s.first[rows] + np.take_along_axis(best, order, 1).argmax(1)
    anyone = best.any(1) & s.melds_on[rows]
    return (np.arange(4) & 1 == (seat & 1)[:, None]) & anyone[:, None]


def _score_melds(s: State, rows: Array) -> None:
    if not len(rows):
        return
    scorers = meld_scorers(s, rows)
    dealt, schieber = s.dealt[rows], s.schieber_melds[rows]
    cards, ruled_out = melds.show(dealt, schieber)
    s.shown[rows] = cards * scorers
    s.lacks[rows] |= ruled_out * scorers
    points = (melds.meld_points(dealt, schieber) * scorers).sum(1)
    _add(s, rows, scorers[:, 1].astype(np.intp), Sum.MELDS, points)
