"""This module measures the luck of a match's cards, by letting `hard` replay them in all seats.

The baseline is the score that comes of that. It depends on the deals alone, and on no move that was
really made, except through the standing from which each hand began.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import ClassVar

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import Array, Batch
from cardtable.engine.record import Record
from cardtable.games import game_of, player_for
from cardtable.players.base import play_hands
from cardtable.players.network import NetworkPlayer
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.workers import Workers

REPLAYS = 200
"""Where `hard` draws its moves at random, each deal is played so many times."""


def baseline_scores(deals: Mapping[int, Record]) -> Array:
    """Return `hard`'s mean scores as [hand, side], given a match's hands by their numbers."""
    records = list(deals.values())
    game, rng = game_of(records[0]), np.random.default_rng(0)
    hard = player_for(DEFAULT_LEVEL, game)
    replays = 1 if isinstance(hard, NetworkPlayer) and not hard.network.samples else REPLAYS
    everyone, ends = np.zeros((replays, game.players), int), dict[int, Batch]()
    for number, record in deals.items():
        state = referee.start(game, record).take(np.zeros(replays, int))
        if game.whole_matches and number - 1 in ends:
            # On the real sheet, `hard` could use a row again for as long as the players saved it.
            state = game.following(ends[number - 1], state)
        ends[number] = play_hands(game, state, [hard], everyone, rng)
    return np.array([game.score(end).mean(0) for end in ends.values()])


class Baseline:
    """Has a worker compute `baseline_scores`. A program runs one at a time, however many wait."""

    _running: ClassVar["Baseline | None"] = None

    def __init__(self, deals: Mapping[int, Record]) -> None:
        self.deals = deals
        self.scores: Array | None = None
        self.pending = True
        """This is false once the scores are there, or the work has failed or been stopped."""
        self._job: tuple[Workers, Future[Array]] | None = None

    def tick(self) -> None:
        """Collect a result that is ready, and start this baseline if no other is running."""
        if running := Baseline._running:
            running._collect()
        if self.pending and not Baseline._running:
            workers = Workers(1, low_priority=True)
            self._job = workers, workers.submit(baseline_scores, self.deals)
            Baseline._running = self

    def _collect(self) -> None:
        if self._job and (future := self._job[1]).done():
            self.scores = None if future.exception() else future.result()
            self.stop()

    def stop(self) -> None:
        """End the work at once."""
        if self._job:
            self._job[0].abandon()
            Baseline._running = None
        self._job, self.pending = None, False
