"""A match in progress: the one loop behind local and online tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import Batch, Rng
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.engine.telling import Update
from cardtable.storage.store import Progress

COMPUTER_NAMES = ("Noemi", "Reto", "Mara", "Luca", "Anouk", "Urs")


def _shuffler(seed: int | None, number: int) -> Rng:
    """Without a seed each deal is drawn afresh from the system, so no hand tells of another."""
    return np.random.default_rng(None if seed is None else [abs(seed), number])


@dataclass(frozen=True)
class Match:
    """Every change returns a new Match, so that it can be stored before it is made known."""

    game: AnyGame
    number: int
    record: Record
    states: Sequence[Batch]
    """Before the hand's first move, and after each."""

    @classmethod
    def at(cls, game: AnyGame, record: Record, number: int = 1) -> "Match":
        return cls(game, number, record, referee.positions(game, record))

    @classmethod
    def new(cls, game: AnyGame, seed: int | None = None) -> "Match":
        return cls.at(game, game.new_record(_shuffler(seed, 1)))

    @property
    def ply(self) -> int:
        return len(self.states) - 1

    @property
    def turn(self) -> int:
        return int(self.states[-1].turn[0])

    @property
    def hand_over(self) -> bool:
        return self.turn < 0

    @property
    def winners(self) -> list[int]:
        return [
            int(seat) for seat in referee.match_winners(self.game, self.states[-1])[0].nonzero()[0]
        ]

    def view(self, seat: int, ply: int = -1) -> Any:
        return self.game.view(self.states[ply], np.array([seat]))

    def after(self, move: int) -> "Match":
        state = referee.make_move(self.game, self.states[-1], move)
        moves = [*self.record.moves, self.game.move_names(self.turn)[move]]
        return replace(self, record=self.record.with_moves(moves), states=[*self.states, state])

    def rewound(self, ply: int) -> "Match":
        record = self.record.with_moves(self.record.moves[:ply])
        return replace(self, record=record, states=self.states[: ply + 1])

    def next_hand(self, seed: int | None = None) -> "Match":
        record = self.game.next_record(self.states[-1], _shuffler(seed, self.number + 1))
        return Match.at(self.game, record, self.number + 1)

    def choices(self, seat: int) -> list[int]:
        return referee.choices(self.game, self.states, seat)

    def updates(self, seat: int, start: int = 0, past: bool = False) -> list[Update[Any]]:
        """The hand from ply `start` on, as the seat saw it."""
        before = self.view(seat, start - 1) if start else None
        told = []
        for ply in range(start, self.ply + 1):
            view = self.view(seat, ply)
            record = self.record if view.finished[0] else None
            told.append(
                Update(self.number, ply, view, self.game.events(before, view), record, past)
            )
            before = view
        return told

    def progress(self, seat: int, assisted: bool = False) -> Progress:
        score, winners = self.game.score(self.states[-1])[0], self.winners
        return Progress(
            self.number,
            self.record,
            assisted,
            score.tolist() if self.hand_over else None,
            self.game.match_rule.totals(self.states[-1])[0].tolist(),
            seat in winners if winners else None,
        )
