"""The rules of a round: the deal, legal moves, and what each card does."""

from functools import cache

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.loveletter.rules import knowledge
from cardtable.games.loveletter.rules.cards import (
    AIMED_AT_RIVALS,
    ANY_CARD,
    BARON,
    BIT,
    CARD,
    CHANCELLOR,
    COUNTESS,
    FIRST_RETURN,
    GUARD,
    GUESS,
    HANDMAID,
    IN_MASK,
    KING,
    MAX_PLAYERS,
    MOVES,
    NO_CARD,
    OFFSET,
    PRIEST,
    PRINCE,
    PRINCESS,
    RETURNED,
    SPY,
    card_counts,
)
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.state import SLOTS, Public, State

_NEEDS_A_RIVAL = np.isin(CARD[:FIRST_RETURN], AIMED_AT_RIVALS) & (OFFSET[:FIRST_RETURN] < 0)
_RETURN_COUNTS = card_counts(RETURNED[FIRST_RETURN:])
_WITH_CARDS = IN_MASK[:, CARD[:-1]] & (CARD[:-1] != NO_CARD)
"""By set of cards: the moves that play one of them."""


def first_dealt(players: int) -> int:
    """Before seat 0's card come the one set aside and, with two players, three face up."""
    return 4 if players == 2 else 1


def start(edition: Edition, decks: Array, first: Array, totals: Array) -> State:
    """Rounds in which the first seat has drawn."""
    count, players = totals.shape
    rows = np.arange(count)
    dealt_from = first_dealt(players)
    pile = decks[:, dealt_from + players :]

    def full(value: int, *shape: int, dtype: type = np.int8) -> Array:
        return np.full((count, *shape), value, dtype)

    s = State(
        turn=first.astype(np.int64),
        first=first.astype(np.int64),
        totals=totals.astype(np.int16),
        alive=full(True, players, dtype=bool),
        protected=full(False, players, dtype=bool),
        to_return=full(0),
        pile_top=full(0, dtype=np.int64),
        pile_end=full(pile.shape[1], dtype=np.int64),
        returned_by=full(NOBODY, SLOTS),
        aside_taken=full(False, dtype=bool),
        face_up=full(NO_CARD, SLOTS),
        face_up_seat=full(NOBODY, SLOTS),
        face_up_count=full(dealt_from - 1, dtype=np.int64),
        discarded=full(0, players, 10),
        left=(edition.copies - card_counts(decks[:, 1:dealt_from])).astype(np.int8),
        history=full(-1, SLOTS, dtype=np.int16),
        movers=full(NOBODY, SLOTS),
        knocked_out=full(NOBODY, SLOTS),
        history_count=full(0, dtype=np.int64),
        suspected=full(ANY_CARD, players, dtype=np.int16),
        looked=full(False, players, players, dtype=bool),
        winners=full(False, players, dtype=bool),
        score=full(0, players),
        pile=full(NO_CARD, SLOTS),
        aside=decks[:, 0].astype(np.int8),
        held=decks[:, dealt_from : dealt_from + players].astype(np.int8),
        drawn=full(NO_CARD, 2),
        possible=full(ANY_CARD, players, players, dtype=np.int16),
        watched=full(False, players, players, dtype=bool),
    )
    s.face_up[:, : dealt_from - 1] = decks[:, 1:dealt_from]
    s.pile[:, : pile.shape[1]] = pile
    s.drawn[:, 0] = _draw(s, rows)
    return s.freeze()


def hand_of(state: State, seats: Array) -> Array:
    """Rows of three: the card held, then those drawn this turn; NO_CARD for the rest."""
    drawn = np.where((state.turn == seats)[:, None], state.drawn, NO_CARD)
    return np.column_stack([state.held[np.arange(len(state)), seats], drawn])


def must_play_countess(counts: Array) -> Array:
    """For rows of counts by card."""
    return (counts[:, COUNTESS] > 0) & (counts[:, KING] + counts[:, PRINCE] > 0)


@cache
def _with_open_seats(copies: tuple[int, ...]) -> Array:
    """By set of seats that can be targeted, counted from the mover: the plays that are allowed."""
    open_seats, plays = IN_MASK[: 1 << MAX_PLAYERS], slice(FIRST_RETURN)
    allowed = np.zeros((len(open_seats), len(MOVES)), bool)
    allowed[:, plays] = open_seats[:, OFFSET[plays]] | (OFFSET[plays] < 0)
    allowed[:, plays] &= ~(open_seats[:, 1:].any(1, keepdims=True) & _NEEDS_A_RIVAL)
    return allowed & (np.array([*copies, 1])[GUESS[:-1]] > 0)


def legal_moves(edition: Edition, table: Public, hand: Array) -> Array:
    """Rows by moves, for the seat on turn if it holds `hand`."""
    counts = card_counts(hand)
    playable = np.where(
        must_play_countess(counts), BIT[COUNTESS], np.bitwise_or(*BIT.take(hand.T[:2]))
    )
    playable *= (table.to_return == 0) & ~table.finished
    seats = seats_from(table.turn, table.players).T + table.players * np.arange(len(table))
    open_seats = BIT[: table.players] @ (table.alive & ~table.protected).take(seats)

    legal = _WITH_CARDS.take(playable, 0)
    legal &= _with_open_seats(edition.copies).take(open_seats, 0)
    if len(rows := np.flatnonzero(table.to_return)):
        in_hand = (counts[rows, None] >= _RETURN_COUNTS).all(2)
        legal[rows, FIRST_RETURN:] = in_hand & (
            _RETURN_COUNTS.sum(1) == table.to_return[rows, None]
        )
    return legal


def step(edition: Edition, state: State, moves: Array) -> State:
    """One move in each row. It trusts them, and leaves finished rounds alone."""
    s = state.draft()
    live = ~state.finished
    if len(rows := np.flatnonzero(live & (moves >= FIRST_RETURN))):
        _return_cards(s, rows, RETURNED[moves[rows]])
    if len(rows := np.flatnonzero(live & (moves < FIRST_RETURN))):
        _play_card(s, rows, moves[rows])
    _end_turn(edition, s, np.flatnonzero(live & (s.to_return == 0)))
    return s.freeze()


def _draw(s: State, rows: Array) -> Array:
    s.pile_top[rows] += 1
    return s.pile[rows, s.pile_top[rows] - 1]


def _lay_open(s: State, rows: Array, seat: Array, card: Array) -> None:
    slot = s.face_up_count[rows]
    s.face_up[rows, slot], s.face_up_seat[rows, slot] = card, seat
    s.face_up_count[rows] += 1
    s.discarded[rows, seat, card] += 1
    s.left[rows, card] -= 1


def _knock_out(s: State, rows: Array, seat: Array) -> None:
    _lay_open(s, rows, seat, s.held[rows, seat])
    s.held[rows, seat] = NO_CARD
    s.alive[rows, seat] = False
    s.knocked_out[rows, s.history_count[rows] - 1] = seat
    knowledge.forget(s, rows, seat)


def _play_card(s: State, rows: Array, moves: Array) -> None:
    seat, card, slot = s.turn[rows], CARD[moves], s.history_count[rows]
    s.history[rows, slot], s.movers[rows, slot] = moves, seat
    s.history_count[rows] += 1
    knowledge.card_played(s, rows, seat, card)
    s.held[rows, seat] += s.drawn[rows, 0] - card
    s.drawn[rows] = NO_CARD
    _lay_open(s, rows, seat, card)

    target = (seat + OFFSET[moves]) % s.players
    takes_effect = ~_NEEDS_A_RIVAL[moves]
    for kind, effect in _EFFECTS.items():
        if len(at := np.flatnonzero((card == kind) & takes_effect)):
            effect(s, rows[at], seat[at], target[at])


def _guard(s: State, rows: Array, seat: Array, target: Array) -> None:
    guess = GUESS[s.history[rows, s.history_count[rows] - 1]]
    knowledge.narrow(s, rows, target, ~BIT[guess])
    right = s.held[rows, target] == guess
    _knock_out(s, rows[right], target[right])


def _baron(s: State, rows: Array, seat: Array, target: Array) -> None:
    mine, theirs = s.held[rows, seat], s.held[rows, target]
    tie = mine == theirs
    knowledge.barons_tied(s, rows[tie], seat[tie], target[tie])
    winner = np.where(mine > theirs, seat, target)[~tie]
    loser = (seat + target)[~tie] - winner
    rows = rows[~tie]
    knowledge.narrow(s, rows, winner, -2 * BIT[s.held[rows, loser]])
    knowledge.show(s, rows, loser, winner)
    _knock_out(s, rows, loser)


def _handmaid(s: State, rows: Array, seat: Array, target: Array) -> None:
    s.protected[rows, seat] = True


def _prince(s: State, rows: Array, seat: Array, target: Array) -> None:
    fatal = s.held[rows, target] == PRINCESS
    _knock_out(s, rows[fatal], target[fatal])
    rows, target = rows[~fatal], target[~fatal]
    _lay_open(s, rows, target, s.held[rows, target])
    knowledge.forget(s, rows, target)

    empty = s.pile_size[rows] == 0
    s.held[rows[empty], target[empty]] = s.aside[rows[empty]]
    s.aside_taken[rows[empty]] = True
    rows, target = rows[~empty], target[~empty]
    knower = s.returned_by[rows, s.pile_top[rows]]
    s.held[rows, target] = _draw(s, rows)
    known = knower != NOBODY
    knowledge.show(s, rows[known], knower[known], target[known])


def _chancellor(s: State, rows: Array, seat: Array, target: Array) -> None:
    for slot in range(2):
        drawing = s.pile_size[rows] > 0
        rows, seat = rows[drawing], seat[drawing]
        s.drawn[rows, slot] = _draw(s, rows)
        s.to_return[rows] += 1
        knowledge.forget(s, rows, seat)


def _king(s: State, rows: Array, seat: Array, target: Array) -> None:
    s.held[rows, seat], s.held[rows, target] = s.held[rows, target], s.held[rows, seat]
    knowledge.cards_swapped(s, rows, seat, target)


def _princess(s: State, rows: Array, seat: Array, target: Array) -> None:
    _knock_out(s, rows, seat)


_EFFECTS = {
    GUARD: _guard,
    PRIEST: knowledge.show,
    BARON: _baron,
    HANDMAID: _handmaid,
    PRINCE: _prince,
    CHANCELLOR: _chancellor,
    KING: _king,
    PRINCESS: _princess,
}


def _return_cards(s: State, rows: Array, returned: Array) -> None:
    seat = s.turn[rows]
    # A missing second card is NO_CARD on both sides, so the sums leave the card that is kept.
    s.held[rows, seat] += s.drawn[rows].sum(1) - returned.sum(1)
    s.drawn[rows] = NO_CARD
    s.to_return[rows] = 0
    for cards in returned.T:
        at = cards != NO_CARD
        slot = s.pile_end[rows[at]]
        s.pile[rows[at], slot], s.returned_by[rows[at], slot] = cards[at], seat[at]
        s.pile_end[rows[at]] += 1


def _end_turn(edition: Edition, s: State, rows: Array) -> None:
    over = (s.alive[rows].sum(1) == 1) | (s.pile_size[rows] == 0)
    if over.any():
        _end_round(edition, s, rows[over])
    rows = rows[~over]
    following = seats_from(s.turn[rows] + 1, s.players)
    seat = (s.turn[rows] + 1 + s.alive[rows[:, None], following].argmax(1)) % s.players
    s.turn[rows] = seat
    s.protected[rows, seat] = False
    s.drawn[rows, 0] = _draw(s, rows)


def _end_round(edition: Edition, s: State, rows: Array) -> None:
    alive, held = s.alive[rows], s.held[rows]
    standing = 100 * held.astype(np.int64)
    if edition.discards_break_ties:
        standing += alive * (s.discarded[rows] @ np.array(edition.values))
    s.winners[rows] = standing == standing.max(1, keepdims=True)
    spies = alive & (s.discarded[rows, :, SPY] > 0)
    s.score[rows] = s.winners[rows].astype(np.int8) + (spies & (spies.sum(1, keepdims=True) == 1))
    s.turn[rows] = NOBODY

    showdown = alive.sum(1) > 1
    s.suspected[rows[showdown]] = BIT[held[showdown]]
    s.possible[rows[showdown]] = BIT[held[showdown]][:, None]
