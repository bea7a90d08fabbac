"""The rules of a Differenzler hand: which moves are legal, what a move does, and what a seat sees.

Each seat predicts its card points, nine tricks are played, and the difference counts against it.
Predictions are heard at once in the open game, and only at the end in the secret one.

All runs on batches, with a row for each hand. `s` is a writable copy of the state. A hand of cards
is a 36-bit mask, and a situation numbers the state of the open trick (see jass/tricks.py).
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import BIT, LAST_TRICK_BONUS, unpack
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from cardtable.games.jass.differenzler.rules.state import Public, State, View
from cardtable.games.jass.state import clear_trick, lay_card, seat_arrays

EXACT_HIT = -10
"""The open game gives this score for an exact prediction, unless that was 0."""


def legal_cards(hand: Array, situation: Array) -> Array:
    """Return the playable cards.

    Unlike in Schieber, whoever can't follow may play a lower trump.
    """
    obliged = hand & tricks.OBLIGING.take(situation) != 0
    return np.where(obliged, hand & tricks.FOLLOWING.take(situation), hand)


def legal_moves(table: Public, hand: Array) -> Array:
    """Return the legal moves as [row, move], if the seat on turn holds `hand`."""
    legal = np.empty((len(table), len(MOVE_NAMES)), bool)
    playing = ~table.predicting & ~table.finished
    legal[:, :PREDICT] = unpack(legal_cards(hand, table.situation) * playing)
    legal[:, PREDICT:] = table.predicting[:, None]
    return legal


def scored(predictions: Array, points: Array, secret: Array) -> Array:
    """Return the score for taking these points after these predictions. Lower is better."""
    exact = (predictions == points) & (predictions > 0) & ~secret
    return np.where(exact, EXACT_HIT, np.abs(predictions - points))


def step(state: State, moves: Array) -> State:
    """Return the state after one move in each row.

    It trusts them, and leaves finished rows alone.
    """
    s = state.draft()
    if len(rows := np.flatnonzero(state.predicting)):
        s.predictions[rows, s.turn[rows]] = moves[rows] - PREDICT
        s.predicted_count[rows] += 1
        s.turn[rows] = (s.turn[rows] + 1) & 3
    if len(rows := np.flatnonzero(~state.predicting & ~state.finished)):
        card, situation = moves[rows], s.situation[rows]
        strays = BIT[card] & tricks.FOLLOWING[situation] == 0
        ruled_out = strays * tricks.OBLIGING[situation]
        _finish_trick(s, rows[lay_card(s, s.hands, rows, card, ruled_out)])
    told = s.finished | ~s.secret
    s.heard[told] = s.predictions[told]
    return s.freeze()


def _finish_trick(s: State, rows: Array) -> None:
    taker, last = s.taker[rows], s.played_count[rows] == 36
    s.tricks[rows, taker] += 1
    s.card_points[rows, taker] += s.pot[rows] + LAST_TRICK_BONUS * last.astype(np.int16)
    clear_trick(s, rows)
    s.turn[over := rows[last]] = NOBODY
    s.score[over] = scored(s.predictions[over], s.card_points[over], s.secret[over, None])


def seat_view(state: State, seats: Array) -> View:
    """Return the view of the given seat in each row, without what the others keep hidden."""
    rows = np.arange(len(state))
    hand = state.hands[rows, seats]
    own = seat_arrays(state, seats, hand, legal_moves(state, hand))
    return View(**state.part(Public), **own, prediction=state.predictions[rows, seats]).freeze()
