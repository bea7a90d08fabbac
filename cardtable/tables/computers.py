"""Asking computers for their moves without waiting for the slow ones."""

from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache

from cardtable.analysis.workers import Workers
from cardtable.engine.game import AnyGame, SeatView
from cardtable.games import make_player
from cardtable.players.base import Player, decide
from cardtable.players.roster import is_slow
from cardtable.storage.settings import Setup


@lru_cache(maxsize=32)
def player(name: str, game: AnyGame) -> Player:
    """Loaded once for each process and game. Raises for an unknown name or a bad network file."""
    return make_player(name, game)


def _think(name: str, setup: Setup, view: SeatView) -> int:
    return decide(player(name, setup.make_game()), view, setup.seed)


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
