"""This module defines what the presenter needs of a table, whether it runs here or on a server."""

from typing import Protocol

from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.telling import Update


class Table(Protocol):
    """Stands for one person's place at a match, and tells only what that seat may know."""

    @property
    def game(self) -> AnyGame:
        """Return the game under this table's rules."""

    @property
    def seat(self) -> int:
        """Return the person's seat."""

    @property
    def names(self) -> list[str]:
        """Return the players' names by seat. The person's own may be empty."""

    notices: list[str]
    """These messages are for the person. The screen removes those that it has shown."""

    def poll(self) -> list[Update[SeatView]]:
        """Return an update for each deal and move since the last call, without waiting."""

    def submit(self, move: int) -> None:
        """Make the person's move. A refusal is raised, or comes later among the `notices`."""

    def go_on(self) -> None:
        """Ask for the next hand or a new match, once the person has seen the result."""

    def close(self) -> None:
        """Stop the computers or the connection. The match is kept as it stands."""
