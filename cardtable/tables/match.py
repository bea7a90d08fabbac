"""This module holds a match in progress, on which both local and online tables are built.

A match is a series of hands. A ply is a position in a hand, counted by the moves made before it.
"""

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


def _deal_rng(seed: int | None, number: int) -> Rng:
    """Return the generator for a hand's deal. Without a seed, no hand tells of another."""
    return np.random.default_rng(None if seed is None else [abs(seed), number])


@dataclass(frozen=True)
class Match:
    """Holds a match's current hand, whose `number` counts from 1.

    Every change returns a new Match, so that it can be stored before it is made known.
    """

    game: AnyGame
    number: int
    record: Record
    states: Sequence[Batch]
    """These are the states before the hand's first move and after each, of one row each."""

    @classmethod
    def at(cls, game: AnyGame, record: Record, number: int = 1) -> "Match":
        """Return the match after a record's moves, or raise if the rules refuse the record."""
        return cls(game, number, record, referee.positions(game, record))

    @classmethod
    def new(cls, game: AnyGame, seed: int | None = None) -> "Match":
        """Return a match at its first deal, which a seed makes repeatable."""
        return cls.at(game, game.new_record(_deal_rng(seed, 1)))

    @property
    def ply(self) -> int:
        """Return how many moves have been made in this hand."""
        return len(self.states) - 1

    @property
    def turn(self) -> int:
        """Return the seat to move, or NOBODY once the hand is over."""
        return int(self.states[-1].turn[0])

    @cached_property
    def legal(self) -> Array:
        """Return which moves the seat on turn may make, as [move]."""
        legal: Array = self.game.legal(self.states[-1])[0]
        return legal

    @property
    def hand_over(self) -> bool:
        """Return whether this hand is over. `winners` tells whether the match is too."""
        return self.turn < 0

    @property
    def winners(self) -> list[int]:
        """Return the seats that have won the match, or none while it goes on."""
        won = referee.match_winners(self.game, self.states[-1])[0]
        return [int(seat) for seat in won.nonzero()[0]]

    def view(self, seat: int, ply: int = -1) -> SeatView:
        """Return what the seat knew after `ply` moves, by default now, as a view of one row."""
        view: SeatView = self.game.view(self.states[ply], np.array([seat]))
        return view

    def after(self, move: int) -> "Match":
        """Return the match after a move, or raise an IllegalMoveError that names the rule."""
        state = referee.make_move(self.game, self.states[-1], move, self.legal)
        moves = [*self.record.moves, self.game.move_names(self.turn)[move]]
        return Match(self.game, self.number, self.record.with_moves(moves), [*self.states, state])

    def rewound(self, ply: int) -> "Match":
        """Return the match as it stood after `ply` moves of this hand."""
        record = self.record.with_moves(self.record.moves[:ply])
        return replace(self, record=record, states=self.states[: ply + 1])

    def next_hand(self, seed: int | None = None) -> "Match":
        """Deal the hand after this finished one. A seed and the hand's number fix the shuffle."""
        record = self.game.next_record(self.states[-1], _deal_rng(seed, self.number + 1))
        return Match.at(self.game, record, self.number + 1)

    def choices(self, seat: int) -> list[int]:
        """Return the plies of this hand at which the seat chose among several moves."""
        return referee.choices(self.game, self.states, seat)

    def updates(self, seat: int, start: int = 0, past: bool = False) -> list[Update[SeatView]]:
        """Return an update for each ply from `start` on, as the seat saw it.

        `past` marks them as serving only to catch up, so that they are not animated.
        """
        before = self.view(seat, start - 1) if start else None
        updates = []
        for ply in range(start, self.ply + 1):
            view = self.view(seat, ply)
            record = self.record if view.finished[0] else None
            events = self.game.events(before, view)
            updates.append(Update(self.number, ply, view, events, record, past))
            before = view
        return updates

    def progress(self, seat: int, assisted: bool = False) -> HandSnapshot:
        """Return what the store keeps of the hand and the match, for the person in that seat."""
        score, winners = self.game.score(self.states[-1])[0], self.winners
        return HandSnapshot(
            self.number,
            self.record,
            assisted,
            score.tolist() if self.hand_over else None,
            self.game.match_rule.totals(self.states[-1])[0].tolist(),
            seat in winners if winners else None,
        )
