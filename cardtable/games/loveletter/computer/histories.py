"""This module samples whole histories of a Love Letter round that fit one seat's view.

A determinization says who holds what now. To tell how likely a seat's earlier moves were, one also
needs the cards that it chose from. So the moves are taken back one by one, with a coin to decide
which of a mover's cards it had drawn. That gives a deck, which is kept if playing the moves from it
leads to the same view (rejection sampling).
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, Rng
from cardtable.engine.errors import CardtableError
from cardtable.games.loveletter.computer.determinization import sample_deals
from cardtable.games.loveletter.rules import cards, play
from cardtable.games.loveletter.rules.cards import MOVES, NUMBER, Move
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.state import SLOTS, State
from cardtable.games.loveletter.rules.view import View, seat_view
from cardtable.search.styles import Histories

_RETURN_MOVES = np.array(
    [
        [NUMBER[Move(returned=(first, second)[: 1 + (second < 10)])] for second in range(11)]
        for first in range(10)
    ]
)
"""This is the move that returns two cards, as [first, second]. NO_CARD indexes the last column."""
_MOST_DECKS = 100_000
_PRIVATE = "hand", "possible", "knows_mine", "put_back"


def _taken_back(view: View, deals: State, rng: Rng) -> tuple[Array, Array]:
    """Return decks as [deal, place], and moves as [ply, deal], that may have led to these deals."""
    count, held, pile = len(deals), deals.held.copy(), deals.pile.copy()
    top, end, laid = int(view.pile_top[0]), int(view.pile_end[0]), int(view.face_up_count[0])
    moves: list[Array] = []

    def undraw(drawn: Array) -> None:
        nonlocal top
        top -= drawn.shape[1]
        pile[:, top : top + drawn.shape[1]] = drawn

    def unmix(seat: int, others: Array) -> None:
        hand = rng.permuted(np.column_stack([held[:, seat], others]), axis=1)
        held[:, seat] = hand[:, 0]
        undraw(hand[:, 1:])

    undraw(deals.drawn[:, : max(int(view.to_return[0]), 1)])
    for slot in reversed(range(int(view.history_count[0]))):
        move, seat = MOVES[view.history[0, slot]], view.movers[0, slot]
        target, out = (seat + move.offset) % view.players, view.knocked_out[0, slot]
        laid -= 1
        if out != NOBODY or move.card == cards.PRINCE:
            if out == NOBODY:
                undraw(held[:, [target]])
            held[:, view.face_up_seat[0, laid]] = view.face_up[0, laid]
            laid -= 1
        elif move.card == cards.KING and move.offset > 0:
            held[:, [seat, target]] = held[:, [target, seat]]
        elif move.card == cards.CHANCELLOR and (moves or not view.to_return[0]):
            returned = pile[:, max(end - 2, top) : end].copy()
            end -= returned.shape[1]
            second = returned[:, 1] if returned.shape[1] == 2 else cards.NO_CARD
            moves.append(_RETURN_MOVES[returned[:, 0], second])
            unmix(seat, returned)
        moves.append(np.full(count, view.history[0, slot]))
        unmix(seat, np.full(count, move.card))
    decks = np.column_stack([deals.aside, deals.face_up[:, :laid], held, pile[:, :end]])
    return decks, np.array(moves[::-1], np.intp).reshape(-1, count)


def _leading_to(edition: Edition, view: View, start: State, moves: Array) -> Array:
    """Return the rows in which the moves are legal, and end in that very view."""
    state, rows = start, np.arange(len(start))
    for made in moves:
        legal = play.legal_moves(edition, state)[np.arange(len(rows)), made[rows]]
        if not legal.any():
            return rows[legal]
        state, rows = play.step(edition, state.take(legal), made[rows[legal]]), rows[legal]
    seen = seat_view(edition, state, view.seat.repeat(len(rows)))
    names = *_PRIVATE, "face_up", "face_up_seat", "knocked_out"
    return rows[np.all([(getattr(seen, n) == getattr(view, n)).all(1) for n in names], 0)]


def sample_histories(edition: Edition, view: View, count: int, rng: Rng) -> Histories:
    """Return up to `count` histories, drawn as by a fair shuffle among those that fit the view."""
    starts, moves, found = [], [], 0
    for attempt in range(_MOST_DECKS // count):
        decks, made = _taken_back(view, sample_deals(view, count, rng), rng)
        start = play.start(edition, decks, view.first.repeat(count), view.totals.repeat(count, 0))
        rows = _leading_to(edition, view, start, made)[: count - found]
        starts.append(start.take(rows))
        moves.append(made[:, rows])
        found += len(rows)
        if found * (attempt + 2) >= count:
            return Histories(State.joined(starts), np.hstack(moves), np.zeros(found))
    if not found:
        raise CardtableError("no deck was found that fits the moves of this round")
    return Histories(State.joined(starts), np.hstack(moves), np.zeros(found))


def reshuffled(state: State, rng: Rng) -> State:
    """Return the rounds with the card set aside and the pile shuffled, but for returned cards.

    All rows must be at the same point of one round.
    """
    slots, s = np.arange(SLOTS), state.draft(("pile", "aside"))
    unseen = (slots >= s.pile_top[0]) & (slots < s.pile_end[0]) & (s.returned_by[0] == NOBODY)
    shuffled = rng.permuted(np.column_stack([s.aside, s.pile[:, unseen]]), axis=1)
    s.aside[:], s.pile[:, unseen] = shuffled[:, 0], shuffled[:, 1:]
    return s.freeze()
