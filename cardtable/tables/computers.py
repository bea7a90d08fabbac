"""This module asks computer players for their moves, without making a table wait for a search."""

import logging
from concurrent.futures import BrokenExecutor, Future

from cardtable.engine.game import SeatView
from cardtable.games import is_slow, player_for
from cardtable.players.base import decide
from cardtable.players.bots import RemoteBot
from cardtable.storage.settings import Setup
from cardtable.workers import Workers


def _choose_move(name: str, setup: Setup, view: SeatView) -> int:
    """Return the named player's move. A slow player runs this in a worker process."""
    player = player_for(name, setup.make_game())
    if not isinstance(player, RemoteBot):
        return decide(player, view, setup.seed)
    replaced_before, move = player.replaced_moves, decide(player, view, setup.seed)
    if player.replaced_moves > replaced_before:
        logging.warning("%s undertrumped against our rules, and got its lowest card", name)
    return move


class Computers:
    """Runs slow players in worker processes, which start when one is first asked for a move."""

    def __init__(self, searches: int = 1) -> None:
        """Let at most `searches` slow players search at a time."""
        self._searches = searches
        self._workers: Workers | None = None

    def ask(self, name: str, setup: Setup, view: SeatView) -> Future[int]:
        """Return the named player's move for a view of one row, as a future.

        The future is already done if the player is quick or the move is forced.
        """
        if is_slow(name) and view.legal.sum() > 1:
            try:
                return self._search(name, setup, view)
            except BrokenExecutor:  # the system has killed a worker
                self.close()
                return self._search(name, setup, view)
        answer: Future[int] = Future()
        answer.set_result(_choose_move(name, setup, view))
        return answer

    def _search(self, name: str, setup: Setup, view: SeatView) -> Future[int]:
        self._workers = self._workers or Workers(self._searches)
        return self._workers.submit(_choose_move, name, setup, view)

    def close(self) -> None:
        """Stop all searches. Asking again starts new workers."""
        if self._workers:
            self._workers.abandon()
        self._workers = None
