"""Asking computers for their moves without waiting for the slow ones."""

import logging
from concurrent.futures import BrokenExecutor, Future

from cardtable.engine.game import SeatView
from cardtable.games import player_for
from cardtable.players.base import decide
from cardtable.players.bots import RemoteBot
from cardtable.players.roster import is_slow
from cardtable.storage.settings import Setup
from cardtable.workers import Workers


def _think(name: str, setup: Setup, view: SeatView) -> int:
    player = player_for(name, setup.make_game())
    if not isinstance(player, RemoteBot):
        return decide(player, view, setup.seed)
    replaced_before, move = player.replaced_moves, decide(player, view, setup.seed)
    if player.replaced_moves > replaced_before:
        logging.warning("%s undertrumped against our rules, and got its lowest card", name)
    return move


class Computers:
    """Slow players think in other processes, which start when one is first asked."""

    def __init__(self, searches: int = 1) -> None:
        """At most `searches` slow players think at a time."""
        self._searches = searches
        self._workers: Workers | None = None

    def ask(self, name: str, setup: Setup, view: SeatView) -> Future[int]:
        """That player's move for a view of one row. A quick or forced one is done on return."""
        if is_slow(name) and view.legal.sum() > 1:
            try:
                return self._search(name, setup, view)
            except BrokenExecutor:  # the system has killed a worker
                self.close()
                return self._search(name, setup, view)
        answer: Future[int] = Future()
        answer.set_result(_think(name, setup, view))
        return answer

    def _search(self, name: str, setup: Setup, view: SeatView) -> Future[int]:
        self._workers = self._workers or Workers(self._searches)
        return self._workers.submit(_think, name, setup, view)

    def close(self) -> None:
        """Stops the searches. Asking again starts new ones."""
        if self._workers:
            self._workers.abandon()
        self._workers = None
