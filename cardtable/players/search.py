"""`master`: plays its candidates out with the network over imagined deals."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, SeatView, StateT
from cardtable.players.imagination import Imagination
from cardtable.players.network import Network


def play_out(game: AnyGame, network: Network, state: StateT, luck: Array, rng: Rng) -> StateT:
    """Plays every row to its end with the network.

    If it samples, rows with the same `luck` share their dice, so that comparing them is fairer.
    """
    dice = rng.gumbel(size=(luck.max() + 1, game.move_count)) if network.samples else None
    while not state.finished.all():
        legal = game.legal(state)
        moves = legal.argmax(1)
        if (choice := legal.sum(1) > 1).any():
            choosing = state.take(choice)
            logits = network.logits(game.view(choosing, choosing.turn))
            if dice is not None:
                # Each turn of a deal reads another row of the dice.
                dice = np.roll(dice, 1, axis=0)
                logits += dice[luck[choice]]
            moves[choice] = logits.argmax(1)
        state = game.step(state, moves)
    return state


def try_moves(
    game: AnyGame, network: Network, trials: Sequence[tuple[StateT, Array]], rng: Rng
) -> list[StateT]:
    """For each pair of imagined deals and moves: the ends of every deal after each move in turn."""
    rows = [np.tile(np.arange(len(deals)), len(moves)) for deals, moves in trials]
    starts = [deals.take(each) for (deals, _), each in zip(trials, rows, strict=True)]
    first_moves = np.concatenate([moves.repeat(len(deals)) for deals, moves in trials])
    state = game.step(type(starts[0]).joined(starts), first_moves)
    ends = play_out(game, network, state, np.concatenate(rows), rng)
    bounds = np.cumsum([len(each) for each in rows])[:-1]
    return [ends.take(part) for part in np.split(np.arange(len(ends)), bounds)]


@dataclass(frozen=True)
class Effort:
    """How long a game's master thinks, and how sure it must be to overrule its network."""

    work: int
    """Network decisions in each of a move's passes."""
    most_deals: int
    cautions: tuple[float, ...]
    """For each pass, the standard errors by which a gain must clear the bar to stay in."""
    trust: float
    """The bar, in worth, for each unit of logit below the network's move."""
    candidates: int | None = None
    reach: float = np.inf
    """How far a candidate's logit may lie below the best."""


@dataclass
class _Question:
    view: SeatView
    moves: Array
    """The network's own comes first."""
    bars: Array
    gains: Array = field(default_factory=lambda: np.zeros((1, 0)))
    """Moves by deals: the lead over the network's move."""

    def clear_gains(self, caution: float) -> Array:
        error = self.gains.std(1) / self.gains.shape[1] ** 0.5
        return self.gains.mean(1) - caution * error - self.bars

    def answer(self) -> int:
        return self.moves[self.clear_gains(0).argmax() if len(self.moves) > 1 else 0]

    def keep(self, kept: Array) -> None:
        kept[0] = True
        self.moves, self.bars, self.gains = self.moves[kept], self.bars[kept], self.gains[kept]


class Master:
    """Keeps to the network's move, unless another does clearly better in the playouts."""

    def __init__(self, game: AnyGame, imagination: Imagination, effort: Effort) -> None:
        self.game, self.imagination, self.effort = game, imagination, effort

    def _question(self, view: SeatView, logits: Array) -> _Question:
        order = np.argsort(-logits)
        order = order[logits[order] > logits.max() - self.effort.reach]
        _, firsts = np.unique(self.imagination.twins(view)[order], return_index=True)
        moves = order[np.sort(firsts)][: self.effort.candidates]
        scruples = self.imagination.scruples(view)[moves]
        bars = self.effort.trust * (logits.max() - logits[moves]) + (scruples[0] - scruples).clip(0)
        return _Question(view, moves, bars, np.zeros((len(moves), 0)))

    def try_moves(self, trials: Sequence[tuple[Any, Array]], rng: Rng) -> list[Any]:
        """To the hand's end. A game whose imagination values unfinished states may stop sooner."""
        return try_moves(self.game, self.imagination.network, trials, rng)

    def _ponder(self, questions: list[_Question], rng: Rng) -> None:
        trials = []
        for each in questions:
            deals = self.effort.work / (len(each.moves) * self.imagination.length(each.view))
            count = int(np.clip(deals, 8, self.effort.most_deals))
            trials.append((self.imagination.imagine(each.view, count, rng), each.moves))
        for each, ends in zip(questions, self.try_moves(trials, rng), strict=True):
            worth = self.imagination.worth(each.view, ends).reshape(len(each.moves), -1)
            each.gains = np.hstack([each.gains, worth - worth[0]])

    def choose(self, view: SeatView, rng: Rng) -> Array:
        logits = self.imagination.network.logits(view)
        questions = [self._question(view.take([row]), logits[row]) for row in range(len(view))]
        for caution in self.effort.cautions:
            if undecided := [each for each in questions if len(each.moves) > 1]:
                self._ponder(undecided, rng)
            for each in undecided:
                each.keep(each.clear_gains(caution) > 0)
        return np.array([each.answer() for each in questions])
