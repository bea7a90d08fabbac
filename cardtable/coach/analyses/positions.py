"""This module replays the lines of an analysis under the game's rules, one cached move at a time.

A line is a sequence of moves from the deal. Lines share their beginnings, and a server gets the
whole analysis again with each request, so a position is worked out only once. A picture is the
table as one seat sees it, and a beat is one step of a move's animation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from cardtable.engine import referee
from cardtable.engine.game import AnyGame, PartialPosition, SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Beat, Update
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, game_of, teller_of
from cardtable.language import LazyText


@dataclass(eq=False)
class Position:
    """Holds a hand after its `record`'s moves. `partial` is None if all cards are known."""

    game: AnyGame
    record: Record
    state: Any
    partial: PartialPosition | None
    before: "Position | None" = None
    _views: dict[int, SeatView] = field(default_factory=dict)
    _beats: dict[int, list[Beat[Any]]] = field(default_factory=dict)

    @property
    def turn(self) -> int:
        """Return the seat to move, or a negative number once the hand is over."""
        return int(self.state.turn[0])

    @property
    def has_view(self) -> bool:
        """Tell whether a seat with known cards is on turn, whose moves can then be valued."""
        return self.turn >= 0 and self.turn not in self.record.unknown_seats

    def view(self, seat: int) -> SeatView:
        """Return what the seat knows, as a view of one row."""
        if seat not in self._views:
            self._views[seat] = self.game.view(self.state, np.array([seat]))
        return self._views[seat]

    def beats(self, seat: int) -> list[Beat[Any]]:
        """Return the beats that show the seat the last move, or the deal."""
        if seat not in self._beats:
            before, view = self.before, self.view(seat)
            events = self.game.events(before.view(seat) if before else None, view)
            whole = self.record if self.turn < 0 else None
            update = Update(1, len(self.record.moves), view, events, whole)
            teller = teller_of(self.game, Viewer(me=seat))
            self._beats[seat] = teller.beats(before.picture(seat) if before else None, update)
        return self._beats[seat]

    def picture(self, seat: int) -> Any:
        """Return the table as the seat sees it, once the last move has been shown."""
        return self.beats(seat)[-1].picture

    def pictures(self, seat: int) -> list[Any]:
        """Return the seat's picture before each of the record's moves, and the present one."""
        return [*(self.before.pictures(seat) if self.before else ()), self.picture(seat)]

    @cached_property
    def possible(self) -> list[int]:
        """Return the moves that the seat on turn can make."""
        if self.partial and self.turn >= 0:
            return referee.possible_moves(self.game, self.partial)
        return list(self.game.legal(self.state)[0].nonzero()[0].tolist())

    def refusal(self, move: int) -> LazyText | None:
        """Return why the seat on turn can't make the move, or None if it can."""
        if self.turn < 0:
            return LazyText("The hand is over.")
        if self.partial:
            return self.partial.refusals([move]).get(move)
        return None if move in self.possible else self.game.refusal(self.view(self.turn), move)

    def after(self, move: int) -> "Position":
        """Return the position after a move that has no refusal."""
        name = self.game.move_names(self.turn)[move]
        partial = self.partial.after(move) if self.partial else None
        state = partial.state if partial else self.game.step(self.state, np.array([move]))
        record = self.record.with_moves([*self.record.moves, name])
        return Position(self.game, record, state, partial, self)


def _past_unheard(position: Position) -> Position:
    """Make the moves of unknown seats that nobody hears, since a person can't enter those."""
    entry = GAMES[position.game.name].entry
    while entry and position.turn in position.record.unknown_seats:
        if (move := entry.unheard_move(position.state)) is None:
            break
        position = position.after(move)
    return position


@lru_cache(maxsize=64)
def _start(deal: str) -> Position:
    game = game_of(record := msgspec.json.decode(deal, type=Record))
    if not record.unknown_seats:
        return Position(game, record, referee.start(game, record), None)
    partial = game.partial_start(record)
    return _past_unheard(Position(game, record, partial.state, partial))


@lru_cache(maxsize=2048)
def _after(position: Position, move: int) -> Position | LazyText:
    return position.refusal(move) or _past_unheard(position.after(move))


class Walk(NamedTuple):
    """Holds a line's positions, before its first move and after each, as far as it is possible."""

    positions: list[Position]
    refusal: LazyText | None
    """This says why the next move is impossible, unless the line has been walked to its end."""


def walk(deal: Record, moves: Sequence[int]) -> Walk:
    """Replay a line from a deal. A deal that isn't sound raises a RecordError."""
    positions = [_start(deal.to_json())]
    for move in moves:
        if isinstance(reached := _after(positions[-1], move), LazyText):
            return Walk(positions, reached)
        positions.append(reached)
    return Walk(positions, None)
