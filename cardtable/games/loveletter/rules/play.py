"""These are the rules of a Love Letter round: the deal, the legal moves and each card's effect.

A seat holds one card, draws a second and plays one of the two. The last seat left wins, or the
highest card when the pile is empty. A state has one row for each round. The private functions
change the given `rows` of a writable state `s`, and `having` narrows those to where a condition
holds (see `engine.rows`). Sets of cards and of seats are bit masks.
"""

from functools import cache

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.engine.rows import Rows, all_rows, either, having, span
from cardtable.games.loveletter.rules import cards, knowledge
from cardtable.games.loveletter.rules.cards import BIT, CARD, FIRST_RETURN, IN_MASK, NO_CARD, OFFSET
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.state import SLOTS, State

_NEEDS_A_RIVAL = np.isin(CARD[:FIRST_RETURN], cards.AIMED_AT_RIVALS) & (OFFSET[:FIRST_RETURN] < 0)
_RETURN_COUNTS = cards.card_counts(cards.RETURNED[FIRST_RETURN:])
_WITH_CARDS = IN_MASK[:, CARD[:-1]] & (CARD[:-1] != NO_CARD)
"""This flags the moves that play one of a set of cards, as [mask, move]."""
_EFFECT_OF = np.where(_NEEDS_A_RIVAL, NO_CARD, CARD[:FIRST_RETURN])
"""This gives for each move the card that takes effect, or NO_CARD if it lacks its target."""
_SEAT_BITS = 1 << np.arange(cards.MAX_PLAYERS)
_CHANGING = [
    name for name in State.__dataclass_fields__ if name not in ("first", "totals", "aside")
]


def first_dealt(players: int) -> int:
    """Return the place of seat 0's card in the deck.

    Before it come the card set aside and, with two players, three that lie face up.
    """
    return 4 if players == 2 else 1


def start(edition: Edition, decks: Array, first: Array, totals: Array) -> State:
    """Deal rounds from decks given as [row, place], and let the first seat of each draw."""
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
        left=(edition.copies - cards.card_counts(decks[:, 1:dealt_from])).astype(np.int8),
        history=full(-1, SLOTS, dtype=np.int16),
        movers=full(NOBODY, SLOTS),
        knocked_out=full(NOBODY, SLOTS),
        history_count=full(0, dtype=np.int64),
        suspected=full(cards.ANY_CARD, players, dtype=np.int16),
        looked=full(False, players, players, dtype=bool),
        winners=full(False, players, dtype=bool),
        score=full(0, players),
        pile=full(NO_CARD, SLOTS),
        aside=decks[:, 0].astype(np.int8),
        held=decks[:, dealt_from : dealt_from + players].astype(np.int8),
        drawn=full(NO_CARD, 2),
        possible=full(cards.ANY_CARD, players, players, dtype=np.int16),
        watched=full(False, players, players, dtype=bool),
    )
    s.face_up[:, : dealt_from - 1] = decks[:, 1:dealt_from]
    s.pile[:, : pile.shape[1]] = pile
    s.drawn[:, 0] = _draw(s, all_rows(s))
    return s.freeze()


def hand_of(state: State, seats: Array) -> Array:
    """Return each seat's hand as [row, 3]: the card held, those drawn this turn, then NO_CARD."""
    drawn = np.where((state.turn == seats)[:, None], state.drawn, NO_CARD)
    return np.column_stack([state.held[np.arange(len(state)), seats], drawn])


def must_play_countess(mask: Array) -> Array:
    """Tell for each mask of a hand whether it has the Countess with the King or a Prince."""
    return (mask & BIT[cards.COUNTESS] != 0) & (mask & (BIT[cards.KING] | BIT[cards.PRINCE]) != 0)


@cache
def _with_open_seats(copies: tuple[int, ...]) -> Array:
    """Flag the plays that the targets allow, as [mask, move].

    The mask has the seats that can be targeted, counted from the mover.
    """
    open_seats, plays = IN_MASK[: 1 << cards.MAX_PLAYERS], slice(FIRST_RETURN)
    allowed = np.zeros((len(open_seats), len(cards.MOVES)), bool)
    allowed[:, plays] = open_seats[:, OFFSET[plays]] | (OFFSET[plays] < 0)
    allowed[:, plays] &= ~(open_seats[:, 1:].any(1, keepdims=True) & _NEEDS_A_RIVAL)
    return allowed & (np.array([*copies, 1])[cards.GUESS[:-1]] > 0)


def legal_moves(edition: Edition, s: State) -> Array:
    """Flag the moves of the seat on turn, as [row, move].

    They follow from its own cards and the table alone.
    """
    at = span(s, rows := all_rows(s))
    seat, to_return, players = s.turn[at], s.to_return[at], s.players
    mask = BIT[s.held[rows, seat]] | BIT[s.drawn[at, 0]]
    playable = either(must_play_countess(mask), BIT[cards.COUNTESS], mask)
    playable = playable * ((to_return == 0) & (seat >= 0))
    by_seat = ((s.alive[at] & ~s.protected[at]) @ _SEAT_BITS[:players]) * (1 + (1 << players))
    open_seats = by_seat >> seat % players & (1 << players) - 1

    legal = _WITH_CARDS[playable] & _with_open_seats(edition.copies)[open_seats]
    legal = legal.reshape(len(s), len(cards.MOVES))
    if returning := having(to_return > 0, rows):
        rows = np.atleast_1d(*returning)
        in_hand = (cards.card_counts(hand_of(s, s.turn)[rows])[:, None] >= _RETURN_COUNTS).all(2)
        legal[rows, FIRST_RETURN:] = in_hand & (_RETURN_COUNTS.sum(1) == s.to_return[rows, None])
    return legal


def step(edition: Edition, state: State, moves: Array) -> State:
    """Return the state after one move in each row. It trusts the moves, and skips finished rows."""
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
        if affected := having(kinds == kind, rows, seat, target):
            _EFFECTS[kind](s, *affected)


def _guard(s: State, rows: Rows, seat: Array, target: Array) -> None:
    guess = cards.GUESS[s.history[rows, s.history_count[rows] - 1]]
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
    fatal = s.held[rows, target] == cards.PRINCESS
    if out := having(fatal, rows, target):
        _knock_out(s, *out)
    if discarding := having(~fatal, rows, target):
        _discard_and_draw(s, *discarding)


def _discard_and_draw(s: State, rows: Rows, target: Array) -> None:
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
    cards.GUARD: _guard,
    cards.PRIEST: knowledge.show,
    cards.BARON: _baron,
    cards.HANDMAID: _handmaid,
    cards.PRINCE: _prince,
    cards.CHANCELLOR: _chancellor,
    cards.KING: _king,
    cards.PRINCESS: _princess,
}


def _return_cards(s: State, rows: Rows, moves: Array) -> None:
    seat, returned = s.turn[rows], cards.RETURNED[moves]
    # A missing second card is NO_CARD on both sides, so the sums leave the card that is kept.
    s.held[rows, seat] += s.drawn[rows].sum(-1) - returned.sum(-1)
    s.drawn[rows] = NO_CARD
    s.to_return[rows] = 0
    for card in returned.T:
        if some := having(card != NO_CARD, rows, card, seat):
            at = some[0], s.pile_end[some[0]]
            s.pile[at], s.returned_by[at] = some[1:]
            s.pile_end[some[0]] += 1


@cache
def _next_seats(players: int) -> Array:
    """Return who moves next, as [mask of the seats in the round, seat on turn].

    A seat that is alone follows itself.
    """
    order = seats_from(np.arange(players) + 1, players)
    first_alive = IN_MASK[: 1 << players, order].argmax(2)
    return order[np.arange(players), first_alive]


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
    rank = 100 * held.astype(np.int64)
    if edition.discards_break_ties:
        rank += alive * (s.discarded[rows] @ np.array(edition.values))
    s.winners[rows] = rank == rank.max(-1, keepdims=True)
    spies = alive & (s.discarded[rows, :, cards.SPY] > 0)
    s.score[rows] = s.winners[rows].astype(np.int8) + (spies & (spies.sum(-1, keepdims=True) == 1))
    s.turn[rows] = NOBODY
    if showdown := having(alive.sum(-1) > 1, rows, held):
        rows, held = showdown
        s.suspected[rows], s.possible[rows] = BIT[held], BIT[held][..., None, :]
