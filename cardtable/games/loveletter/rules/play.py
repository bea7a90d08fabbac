"""The rules of a round: the deal, legal moves, and what each card does."""

from functools import cache

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.engine.rows import Rows, all_rows, either, having, span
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
from cardtable.games.loveletter.rules.state import SLOTS, State

_NEEDS_A_RIVAL = np.isin(CARD[:FIRST_RETURN], AIMED_AT_RIVALS) & (OFFSET[:FIRST_RETURN] < 0)
_RETURN_COUNTS = card_counts(RETURNED[FIRST_RETURN:])
_WITH_CARDS = IN_MASK[:, CARD[:-1]] & (CARD[:-1] != NO_CARD)
"""By set of cards: the moves that play one of them."""
_EFFECT_OF = np.where(_NEEDS_A_RIVAL, NO_CARD, CARD[:FIRST_RETURN])
"""By move: the card that takes effect, if any."""
_SEAT_BITS = 1 << np.arange(MAX_PLAYERS)
_CHANGING = [
    name for name in State.__dataclass_fields__ if name not in ("first", "totals", "aside")
]


def first_dealt(players: int) -> int:
    """Before seat 0's card come the one set aside and, with two players, three face up."""
    return 4 if players == 2 else 1


def start(edition: Edition, decks: Array, first: Array, totals: Array) -> State:
    """Rounds in which the first seat has drawn."""
    count, players = totals.shape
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
    s.drawn[:, 0] = _draw(s, all_rows(s))
    return s.freeze()


def hand_of(state: State, seats: Array) -> Array:
    """Rows of three: the card held, then those drawn this turn; NO_CARD for the rest."""
    drawn = np.where((state.turn == seats)[:, None], state.drawn, NO_CARD)
    return np.column_stack([state.held[np.arange(len(state)), seats], drawn])


def must_play_countess(cards: Array) -> Array:
    """For masks of the cards in hand."""
    return (cards & BIT[COUNTESS] != 0) & (cards & (BIT[KING] | BIT[PRINCE]) != 0)


@cache
def _with_open_seats(copies: tuple[int, ...]) -> Array:
    """By set of seats that can be targeted, counted from the mover: the plays that are allowed."""
    open_seats, plays = IN_MASK[: 1 << MAX_PLAYERS], slice(FIRST_RETURN)
    allowed = np.zeros((len(open_seats), len(MOVES)), bool)
    allowed[:, plays] = open_seats[:, OFFSET[plays]] | (OFFSET[plays] < 0)
    allowed[:, plays] &= ~(open_seats[:, 1:].any(1, keepdims=True) & _NEEDS_A_RIVAL)
    return allowed & (np.array([*copies, 1])[GUESS[:-1]] > 0)


def legal_moves(edition: Edition, s: State) -> Array:
    """Rows by moves, for the seat on turn. They follow from its own cards and the table."""
    at = span(s, rows := all_rows(s))
    seat, to_return, players = s.turn[at], s.to_return[at], s.players
    cards = BIT[s.held[rows, seat]] | BIT[s.drawn[at, 0]]
    playable = either(must_play_countess(cards), BIT[COUNTESS], cards)
    playable = playable * ((to_return == 0) & (seat >= 0))
    by_seat = ((s.alive[at] & ~s.protected[at]) @ _SEAT_BITS[:players]) * (1 + (1 << players))
    open_seats = by_seat >> seat % players & (1 << players) - 1

    legal = _WITH_CARDS[playable] & _with_open_seats(edition.copies)[open_seats]
    legal = legal.reshape(len(s), len(MOVES))
    if returning := having(to_return > 0, rows):
        rows = np.atleast_1d(*returning)
        in_hand = (card_counts(hand_of(s, s.turn)[rows])[:, None] >= _RETURN_COUNTS).all(2)
        legal[rows, FIRST_RETURN:] = in_hand & (_RETURN_COUNTS.sum(1) == s.to_return[rows, None])
    return legal


def step(edition: Edition, state: State, moves: Array) -> State:
    """One move in each row. It trusts them, and leaves finished rounds alone."""
    s, at = state.draft(_CHANGING), span(state, rows := all_rows(state))
    moves, live = moves[at], state.turn[at] >= 0
    if returning := having(live & (moves >= FIRST_RETURN), rows, moves):
        _return_cards(s, *returning)
    if playing := having(live & (moves < FIRST_RETURN), rows, moves):
        _play_card(s, *playing)
    if done := having(live & (s.to_return[at] == 0), rows):
        _end_turn(edition, s, *done)
    return s.freeze(_CHANGING)


def _pile_is_empty(s: State, rows: Rows) -> Array:
    return s.pile_top[rows] == s.pile_end[rows]


def _draw(s: State, rows: Rows) -> Array:
    s.pile_top[rows] = (top := s.pile_top[rows]) + 1
    return s.pile[rows, top]


def _lay_open(s: State, rows: Rows, seat: Array, card: Array) -> None:
    slot = s.face_up_count[rows]
    s.face_up[rows, slot], s.face_up_seat[rows, slot] = card, seat
    s.face_up_count[rows] = slot + 1
    s.discarded[rows, seat, card] += 1
    s.left[rows, card] -= 1


def _knock_out(s: State, rows: Rows, seat: Array) -> None:
    _lay_open(s, rows, seat, s.held[rows, seat])
    s.held[rows, seat] = NO_CARD
    s.alive[rows, seat] = False
    s.knocked_out[rows, s.history_count[rows] - 1] = seat
    knowledge.forget(s, rows, seat)


def _play_card(s: State, rows: Rows, moves: Array) -> None:
    seat, card, slot = s.turn[rows], CARD[moves], s.history_count[rows]
    s.history[rows, slot], s.movers[rows, slot] = moves, seat
    s.history_count[rows] = slot + 1
    knowledge.card_played(s, rows, seat, card)
    s.held[rows, seat] += s.drawn[rows, 0] - card
    s.drawn[rows] = NO_CARD
    _lay_open(s, rows, seat, card)

    target, kinds = (seat + OFFSET[moves]) % s.players, _EFFECT_OF[moves]
    for kind in _EFFECTS if kinds.ndim else _EFFECTS.keys() & [kinds]:
        if struck := having(kinds == kind, rows, seat, target):
            _EFFECTS[kind](s, *struck)


def _guard(s: State, rows: Rows, seat: Array, target: Array) -> None:
    guess = GUESS[s.history[rows, s.history_count[rows] - 1]]
    knowledge.narrow(s, rows, target, ~BIT[guess])
    if right := having(s.held[rows, target] == guess, rows, target):
        _knock_out(s, *right)


def _baron(s: State, rows: Rows, seat: Array, target: Array) -> None:
    mine, theirs = s.held[rows, seat], s.held[rows, target]
    if tie := having(mine == theirs, rows, seat, target):
        knowledge.barons_tied(s, *tie)
    winner = either(mine > theirs, seat, target)
    if decided := having(mine != theirs, rows, winner, seat + target - winner):
        rows, winner, loser = decided
        knowledge.narrow(s, rows, winner, -2 * BIT[s.held[rows, loser]])
        knowledge.show(s, rows, loser, winner)
        _knock_out(s, rows, loser)


def _handmaid(s: State, rows: Rows, seat: Array, target: Array) -> None:
    s.protected[rows, seat] = True


def _prince(s: State, rows: Rows, seat: Array, target: Array) -> None:
    fatal = s.held[rows, target] == PRINCESS
    if out := having(fatal, rows, target):
        _knock_out(s, *out)
    if discarding := having(~fatal, rows, target):
        _draw_anew(s, *discarding)


def _draw_anew(s: State, rows: Rows, target: Array) -> None:
    _lay_open(s, rows, target, s.held[rows, target])
    knowledge.forget(s, rows, target)
    empty = _pile_is_empty(s, rows)
    if last := having(empty, rows, target):
        s.held[last], s.aside_taken[last[0]] = s.aside[last[0]], True
    if drawing := having(~empty, rows, target):
        rows, target = drawing
        knower = s.returned_by[rows, s.pile_top[rows]]
        s.held[rows, target] = _draw(s, rows)
        if known := having(knower != NOBODY, rows, knower, target):
            knowledge.show(s, *known)


def _chancellor(s: State, rows: Rows, seat: Array, target: Array) -> None:
    for slot in range(2):
        if drawing := having(~_pile_is_empty(s, rows), rows, seat):
            s.drawn[drawing[0], slot] = _draw(s, drawing[0])
            s.to_return[drawing[0]] += 1
            knowledge.forget(s, *drawing)


def _king(s: State, rows: Rows, seat: Array, target: Array) -> None:
    s.held[rows, seat], s.held[rows, target] = s.held[rows, target], s.held[rows, seat]
    knowledge.cards_swapped(s, rows, seat, target)


def _princess(s: State, rows: Rows, seat: Array, target: Array) -> None:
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


def _return_cards(s: State, rows: Rows, moves: Array) -> None:
    seat, returned = s.turn[rows], RETURNED[moves]
    # A missing second card is NO_CARD on both sides, so the sums leave the card that is kept.
    s.held[rows, seat] += s.drawn[rows].sum(-1) - returned.sum(-1)
    s.drawn[rows] = NO_CARD
    s.to_return[rows] = 0
    for cards in returned.T:
        if some := having(cards != NO_CARD, rows, cards, seat):
            at = some[0], s.pile_end[some[0]]
            s.pile[at], s.returned_by[at] = some[1:]
            s.pile_end[some[0]] += 1


@cache
def _next_seats(players: int) -> Array:
    """By the set of seats in the round and the seat on turn: who follows, or that seat if alone."""
    order = seats_from(np.arange(players) + 1, players)
    return np.take_along_axis(order[None], IN_MASK[: 1 << players, order].argmax(2)[..., None], 2)[
        ..., 0
    ]


def _end_turn(edition: Edition, s: State, rows: Rows) -> None:
    alive = s.alive[rows] @ _SEAT_BITS[: s.players]
    over = (alive & alive - 1 == 0) | _pile_is_empty(s, rows)
    if ended := having(over, rows):
        _end_round(edition, s, *ended)
    if going_on := having(~over, rows, alive):
        rows, alive = going_on
        s.turn[rows] = seat = _next_seats(s.players)[alive, s.turn[rows]]
        s.protected[rows, seat] = False
        s.drawn[rows, 0] = _draw(s, rows)


def _end_round(edition: Edition, s: State, rows: Rows) -> None:
    alive, held = s.alive[rows], s.held[rows]
    standing = 100 * held.astype(np.int64)
    if edition.discards_break_ties:
        standing += alive * (s.discarded[rows] @ np.array(edition.values))
    s.winners[rows] = standing == standing.max(-1, keepdims=True)
    spies = alive & (s.discarded[rows, :, SPY] > 0)
    s.score[rows] = s.winners[rows].astype(np.int8) + (spies & (spies.sum(-1, keepdims=True) == 1))
    s.turn[rows] = NOBODY
    if showdown := having(alive.sum(-1) > 1, rows, held):
        rows, held = showdown
        s.suspected[rows], s.possible[rows] = BIT[held], BIT[held][..., None, :]
