"""This module reviews one seat's decisions in a hand, in worker processes.

A decision is a turn with more than one legal move, and is known by its ply: the number of moves
made before it. Its verdict, from `coach.evaluation`, values and grades each of those moves.
"""

from collections.abc import Mapping
from concurrent.futures import Future

import msgspec

from cardtable.coach.caveats import with_allowances, with_doubts
from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import explained, played_explained
from cardtable.engine import referee
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.engine.verdict import GRADES, Verdict, as_chances, graded
from cardtable.games import game_of, review_model_of
from cardtable.storage.rows import require
from cardtable.storage.settings import Setup
from cardtable.workers import Workers

SEED = 0
"""Reviews and hints in the window use this seed, so that asking twice gives the same answer."""


def _evaluate(setup: Setup, view: SeatView, played: int | None) -> Verdict:
    game = setup.make_game()
    verdict = explained(game, view, evaluate_decision(game, view, played, setup.seed))
    options = with_doubts(game, view, with_allowances(game, verdict.options))
    return msgspec.structs.replace(verdict, options=options)


def ask(
    workers: Workers,
    game: AnyGame,
    view: SeatView,
    played: int | None = None,
    seed: int | None = SEED,
) -> Future[Verdict]:
    """Have a worker evaluate one decision. Without a move `played`, the verdict is a hint."""
    review_model_of(game)  # a game without a review fails here, and not in a worker
    return workers.submit(_evaluate, Setup.of(game).changed(seed=seed), view, played)


def faults(verdicts: Mapping[int, Verdict]) -> list[int]:
    """Return the plies of the moves that clearly fell short."""
    return [ply for ply, each in verdicts.items() if each.chosen.faulty]


def costliest(verdicts: Mapping[int, Verdict]) -> int | None:
    """Return the ply of the fault with the gravest grade and then the greatest loss, or None."""
    chosen = {ply: verdicts[ply].chosen for ply in faults(verdicts)}
    return max(chosen, key=lambda p: (GRADES.index(chosen[p].grade), chosen[p].loss), default=None)


class Review:
    """Collects the verdicts on one seat's decisions in a hand. A bad seat or record raises."""

    def __init__(
        self, record: Record, seat: int, seed: int | None = SEED, only: int | None = None
    ) -> None:
        """With `only`, the review is of the decision at that ply alone."""
        game = game_of(record)
        if not 0 <= seat < game.players:
            raise SetupError(f"the seat must be from 0 to {game.players - 1}, not {seat}")
        states = referee.positions(game, record)
        self.game, self.seed = game, seed
        self.decisions = {
            ply: (game.view(states[ply], states[ply].turn), game.read_move(record.moves[ply], seat))
            for ply in referee.choices(game, states, seat)
            if only in (None, ply)
        }
        """This holds, by ply, the seat's view and the move that it made."""
        self.verdicts: dict[int, Verdict] = {}
        self._pending: dict[int, Future[Verdict]] = {}

    @property
    def running(self) -> bool:
        """Tell whether verdicts have been asked for and not yet collected."""
        return bool(self._pending)

    @property
    def complete(self) -> bool:
        """Tell whether every decision has its verdict, as it does in a hand without any."""
        return len(self.verdicts) == len(self.decisions)

    def read_verdict(self, ply: int, text: str) -> Verdict:
        """Decode a stored verdict, and raise unless it fits the decision at that ply.

        It may be from an earlier release, so it gets today's limits on chances and grades.
        """
        verdict, (view, played) = msgspec.json.decode(text, type=Verdict), self.decisions[ply]
        judged = sorted(option.move for option in verdict.options)
        require(judged == view.legal[0].nonzero()[0].tolist(), "it judges other moves")
        require(verdict.played == played, "another move was played")
        shape = [len(verdict.whereabouts[0])] * self.game.players
        require([*map(len, verdict.whereabouts)] == shape, "its chances are incomplete")
        options = as_chances(verdict.options) if self.game.wins_are_shares else verdict.options
        if not verdict.judge:
            options = graded(options, review_model_of(self.game).thresholds)
        options = with_doubts(self.game, view, options)
        return played_explained(self.game, view, msgspec.structs.replace(verdict, options=options))

    def start(self, workers: Workers) -> None:
        """Ask for the verdicts that are missing, without waiting for them."""
        plies = [ply for ply in self.decisions if ply not in self.verdicts]
        # The last decision is the quickest, so there is soon something to read.
        for ply in plies[-1:] + plies[:-1]:
            self._pending[ply] = ask(workers, self.game, *self.decisions[ply], self.seed)

    def collect(self, wait: bool = False) -> dict[int, Verdict]:
        """Take in and return the verdicts that have become ready, or with `wait` all the rest."""
        ready = [ply for ply, future in self._pending.items() if wait or future.done()]
        new = {ply: self._pending.pop(ply).result() for ply in ready}
        self.verdicts = dict(sorted((self.verdicts | new).items()))
        return new

    def cancel(self) -> None:
        """Forget the pending verdicts. The work itself stops when its workers are abandoned."""
        self._pending.clear()
