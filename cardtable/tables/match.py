"""A match in progress: the one loop behind local and online tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import Array, Batch, Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Update
from cardtable.storage.store import HandSnapshot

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
        """After the record's moves, as the hand of that `number`. Raises if the rules refuse it."""
        return cls(game, number, record, referee.positions(game, record))

    @classmethod
    def new(cls, game: AnyGame, seed: int | None = None) -> "Match":
        """At its first deal, which a seed makes repeatable."""
        return cls.at(game, game.new_record(_shuffler(seed, 1)))

    @property
    def ply(self) -> int:
        """How many moves have been made in this hand."""
        return len(self.states) - 1

    @property
    def turn(self) -> int:
        """The seat to move, or NOBODY once the hand is over."""
        return int(self.states[-1].turn[0])

    @cached_property
    def legal(self) -> Array:
        """By move, for the seat on turn."""
        legal: Array = self.game.legal(self.states[-1])[0]
        return legal

    @property
    def hand_over(self) -> bool:
        """The match may still go on: `winners` tells."""
        return self.turn < 0

    @property
    def winners(self) -> list[int]:
        """The seats that have won the match. Empty while it goes on."""
        won = referee.match_winners(self.game, self.states[-1])[0]
        return [int(seat) for seat in won.nonzero()[0]]

    def view(self, seat: int, ply: int = -1) -> SeatView:
        """What the seat knew after `ply` moves, by default now. It has one row."""
        view: SeatView = self.game.view(self.states[ply], np.array([seat]))
        return view

    def after(self, move: int) -> "Match":
        """Raises an IllegalMoveError that names the broken rule."""
        state = referee.make_move(self.game, self.states[-1], move, self.legal)
        moves = [*self.record.moves, self.game.move_names(self.turn)[move]]
        return Match(self.game, self.number, self.record.with_moves(moves), [*self.states, state])

    def rewound(self, ply: int) -> "Match":
        """As it stood after `ply` moves of this hand."""
        record = self.record.with_moves(self.record.moves[:ply])
        return replace(self, record=record, states=self.states[: ply + 1])

    def next_hand(self, seed: int | None = None) -> "Match":
        """Once this one is over. With a seed, the shuffle depends on that and the hand's number."""
        record = self.game.next_record(self.states[-1], _shuffler(seed, self.number + 1))
        return Match.at(self.game, record, self.number + 1)

    def choices(self, seat: int) -> list[int]:
        """The plies of this hand at which the seat chose among several moves."""
        return referee.choices(self.game, self.states, seat)

    def updates(self, seat: int, start: int = 0, past: bool = False) -> list[Update[SeatView]]:
        """The hand from ply `start` on, as the seat saw it."""
        before = self.view(seat, start - 1) if start else None
        told = []
        for ply in range(start, self.ply + 1):
            view = self.view(seat, ply)
            record = self.record if view.finished[0] else None
            events = self.game.events(before, view)
            told.append(Update(self.number, ply, view, events, record, past))
            before = view
        return told

    def progress(self, seat: int, assisted: bool = False) -> HandSnapshot:
        """What the store keeps for the person in that seat."""
        score, winners = self.game.score(self.states[-1])[0], self.winners
        return HandSnapshot(
            self.number,
            self.record,
            assisted,
            score.tolist() if self.hand_over else None,
            self.game.match_rule.totals(self.states[-1])[0].tolist(),
            seat in winners if winners else None,
        )
