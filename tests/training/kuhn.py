"""Kuhn poker through the Game protocol, small enough for its exploitability to be exact."""

from dataclasses import dataclass
from itertools import permutations, product

import numpy as np

from cardtable.engine.batch import Batch
from cardtable.engine.game import Game, SeatView

# A history is a binary number with a leading 1; a 1 after it is a bet or a call.
_MOVER = np.full(16, -1)
_MOVER[[0b1, 0b10, 0b11, 0b101]] = 0, 1, 1, 0
_DEALS = np.array(list(permutations(range(3), 2)))


@dataclass(frozen=True, eq=False)
class State(Batch):
    cards: np.ndarray
    history: np.ndarray


@dataclass(frozen=True, eq=False)
class View(SeatView):
    card: np.ndarray
    history: np.ndarray


class Kuhn(Game):
    players = 2
    move_count = 2

    def start(self, cards):
        return State(np.zeros(len(cards), int), cards, np.ones(len(cards), int)).freeze()

    def deal(self, count, rng):
        return self.start(_DEALS[rng.integers(6, size=count)])

    def legal(self, state):
        return np.column_stack([~state.finished] * 2)

    def step(self, state, moves):
        history = np.where(state.finished, state.history, 2 * state.history + moves)
        return State(_MOVER[history], state.cards, history).freeze()

    def view(self, state, seats):
        card = state.cards[np.arange(len(state)), seats]
        return View(state.turn, seats, self.legal(state), card, state.history)

    def features(self, view):
        return np.eye(18, dtype=np.float32)[6 * view.card + view.history]

    def payoff(self, state):
        higher = np.sign(state.cards[:, 0] - state.cards[:, 1])
        ends = [state.history == end for end in (0b100, 0b110, 0b1010)]
        first = np.select(ends, [higher, 1, -1], 2 * higher)
        return np.column_stack([first, -first])


def exploitability(bets):
    """`bets` is the chance to bet or call, for each of the 18 features. Tries every pure reply."""
    game = Kuhn()

    def value(state, seat, own):
        if state.finished.all():
            return game.payoff(state)[:, seat]
        index = game.features(game.view(state, state.turn)).argmax(1)
        bet = (own if state.turn[0] == seat else bets)[index]
        after = [value(game.step(state, np.full(6, move)), seat, own) for move in (0, 1)]
        return (1 - bet) * after[0] + bet * after[1]

    best = []
    for seat, histories in enumerate([(0b1, 0b101), (0b10, 0b11)]):
        replies = np.zeros((64, 3, 6))
        replies[:, :, histories] = np.reshape(list(product((0, 1), repeat=6)), (64, 3, 2))
        best.append(max(value(game.start(_DEALS), seat, reply.ravel()).mean() for reply in replies))
    return sum(best) / 2
