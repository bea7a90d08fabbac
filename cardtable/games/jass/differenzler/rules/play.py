"""The rules of a hand: legal moves, what a move does, and what a seat sees of it."""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import BIT, LAST_TRICK_BONUS, unpack
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from cardtable.games.jass.differenzler.rules.state import Public, State, View
from cardtable.games.jass.state import clear_trick, lay_card, possible_hands

EXACT_HIT = -10
"""The open game's score for one, unless the prediction was 0."""


def legal_cards(hand: Array, situation: Array) -> Array:
    """As in Schieber, but whoever can't follow may play any card, a lower trump too."""
    obliged = hand & tricks.OBLIGING.take(situation) != 0
    return np.where(obliged, hand & tricks.FOLLOWING.take(situation), hand)


def legal_moves(table: Public, hand: Array) -> Array:
    """Rows by moves, for the seat on turn if it holds `hand`."""
    legal = np.empty((len(table), len(MOVE_NAMES)), bool)
    playing = ~table.predicting & ~table.finished
    legal[:, :PREDICT] = unpack(legal_cards(hand, table.situation) * playing)
    legal[:, PREDICT:] = table.predicting[:, None]
    return legal


def scored(predictions: Array, points: Array, secret: Array) -> Array:
    """What goes on the sheet."""
    exact = (predictions == points) & (predictions > 0) & ~secret
    return np.where(exact, EXACT_HIT, np.abs(predictions - points))


def step(state: State, moves: Array) -> State:
    """One move in each row. It trusts them, and leaves finished rows alone."""
    s = state.draft()
    if len(rows := np.flatnonzero(state.predicting)):
        s.predictions[rows, s.turn[rows]] = moves[rows] - PREDICT
        s.predicted_count[rows] += 1
        s.turn[rows] = (s.turn[rows] + 1) & 3
    if len(rows := np.flatnonzero(~state.predicting & ~state.finished)):
        card, situation = moves[rows], s.situation[rows]
        strays = BIT[card] & tricks.FOLLOWING[situation] == 0
        _gather(s, rows[lay_card(s, s.hands, rows, card, strays * tricks.OBLIGING[situation])])
    told = s.finished | ~s.secret
    s.heard[told] = s.predictions[told]
    return s.freeze()


def _gather(s: State, rows: Array) -> None:
    taker, last = s.taker[rows], s.played_count[rows] == 36
    s.tricks[rows, taker] += 1
    s.card_points[rows, taker] += s.pot[rows] + LAST_TRICK_BONUS * last.astype(np.int16)
    clear_trick(s, rows)
    s.turn[over := rows[last]] = NOBODY
    s.score[over] = scored(s.predictions[over], s.card_points[over], s.secret[over, None])


def seat_view(state: State, seats: Array) -> View:
    """One seat for each row."""
    rows = np.arange(len(state))
    hand = state.hands[rows, seats]
    return View(
        **state.part(Public),
        seat=seats.astype(np.int64),
        legal=legal_moves(state, hand) & (state.turn == seats)[:, None],
        hand=hand,
        possible=possible_hands(state, seats, hand),
        prediction=state.predictions[rows, seats],
    ).freeze()
