"""What a screen needs of a table, wherever the match is run."""

from typing import Any, Protocol

from cardtable.engine.game import AnyGame
from cardtable.engine.telling import Update


class Table(Protocol):
    @property
    def game(self) -> AnyGame: ...

    @property
    def seat(self) -> int: ...

    @property
    def names(self) -> list[str]: ...

    notices: list[str]
    """Things to tell the person. The screen takes them out."""

    def poll(self) -> list[Update[Any]]:
        """What has happened since the last call. Never waits."""

    def submit(self, move: int) -> None: ...

    def go_on(self) -> None:
        """The person has seen the result: on to the next hand, or to a new match."""

    def close(self) -> None: ...
