"""What a screen needs of a table, wherever the match is run."""

from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.game import AnyGame, Event
from cardtable.engine.record import Record


@dataclass(frozen=True)
class Update:
    """One step of a hand, as one seat saw it."""

    number: int
    """Of the hand in its match, from 1."""
    ply: int
    """The moves made so far. At 0 a hand begins, or is told again from its deal."""
    view: Any
    events: list[Event]
    record: Record | None = None
    """The whole hand, once it is over."""
    past: bool = False
    """Told to catch up, so not worth animating."""


class Table(Protocol):
    @property
    def game(self) -> AnyGame: ...

    @property
    def seat(self) -> int: ...

    @property
    def names(self) -> list[str]: ...

    notices: list[str]
    """Things to tell the person. The screen takes them out."""

    def poll(self) -> list[Update]:
        """What has happened since the last call. Never waits."""

    def submit(self, move: int) -> None: ...

    def go_on(self) -> None:
        """The person has seen the result: on to the next hand, or to a new match."""

    def close(self) -> None: ...
