"""What a screen needs of a table, wherever the match is run."""

from typing import Protocol

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.telling import Update


class Table(Protocol):
    """One person's place at a match. It tells only what that seat may know."""

    @property
    def game(self) -> AnyGame:
        """Under this table's rules."""

    @property
    def seat(self) -> int:
        """The person's own."""

    @property
    def names(self) -> list[str]:
        """By seat. The person's own may be empty."""

    notices: list[str]
    """Things to tell the person. The screen takes them out."""

    def poll(self) -> list[Update[SeatView]]:
        """What has happened since the last call. Never waits."""

    def submit(self, move: int) -> None:
        """Makes the person's move. A refusal is raised, or comes later among the `notices`."""

    def go_on(self) -> None:
        """The person has seen the result: on to the next hand, or to a new match."""

    def close(self) -> None:
        """Stops the computers or the connection. The match is kept as it stands."""
