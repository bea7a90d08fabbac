"""Judging a seat's decisions in the background."""

from concurrent.futures import Future
from typing import Any

from cardtable.analysis.judge import judge
from cardtable.analysis.verdict import Verdict
from cardtable.analysis.workers import Workers
from cardtable.engine import referee
from cardtable.engine.errors import SetupError
from cardtable.engine.record import Record
from cardtable.games import game_of

SEED = 0
"""Of reviews and hints in the window, so that asking twice gives the same answer."""


def _judge(rules: Record, view: Any, played: int | None, seed: int | None) -> Verdict:
    return judge(game_of(rules), view, played, seed)


def ask(
    workers: Workers, rules: Record, view: Any, played: int | None = None, seed: int | None = SEED
) -> Future[Verdict]:
    """`rules` is any record of the same game and house rules."""
    return workers.submit(_judge, rules, view, played, seed)


class Review:
    def __init__(self, record: Record, seat: int, seed: int | None = SEED) -> None:
        game = game_of(record)
        if not 0 <= seat < game.players:
            raise SetupError(f"the seat must be from 0 to {game.players - 1}, not {seat}")
        states = referee.positions(game, record)
        self.record, self.seed = record, seed
        self.decisions = {
            ply: (game.view(states[ply], states[ply].turn), game.read_move(record.moves[ply], seat))
            for ply in referee.choices(game, states, seat)
        }
        """By ply: the seat's view, and its move."""
        self.verdicts: dict[int, Verdict] = {}
        self._pending: dict[int, Future[Verdict]] = {}

    @property
    def running(self) -> bool:
        return bool(self._pending)

    @property
    def complete(self) -> bool:
        return len(self.verdicts) == len(self.decisions)

    def start(self, workers: Workers) -> None:
        plies = [ply for ply in self.decisions if ply not in self.verdicts]
        # The last decision is the quickest, so there is soon something to read.
        for ply in plies[-1:] + plies[:-1]:
            self._pending[ply] = ask(workers, self.record, *self.decisions[ply], self.seed)

    def collect(self, wait: bool = False) -> dict[int, Verdict]:
        """The verdicts that are new."""
        ready = [ply for ply, future in self._pending.items() if wait or future.done()]
        new = {ply: self._pending.pop(ply).result() for ply in ready}
        self.verdicts = dict(sorted((self.verdicts | new).items()))
        return new

    def cancel(self) -> None:
        while self._pending:
            self._pending.popitem()[1].cancel()
