"""This module does the slow work of an analysis in a worker process, in short steps.

A ranking values every legal move of a position as the review's first stage does, from the view of
the seat on turn. It adds one pass of sampled deals at a time, so it is there at once and sharpens
for as long as somebody looks. A continuation lets a computer play all seats to the hand's end.
"""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cardtable.coach import lessons
from cardtable.coach.analyses.positions import Position
from cardtable.coach.caveats import with_doubts
from cardtable.coach.evaluation import Evaluation, grade_thresholds, search_model_of
from cardtable.coach.review import SEED
from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.engine.verdict import MoveValue, Verdict, as_chances, graded
from cardtable.games import game_of, is_slow, player_for
from cardtable.players.base import decide, seeded_rng
from cardtable.storage.settings import Setup
from cardtable.tables.match import Match
from cardtable.workers import Workers

_MOST_CONTENDERS, _LIKELIEST = 16, 6
"""After the first pass, only so many moves get further deals: the best, and the network's own."""
_MANY_MOVES = 10
"""A pass over more moves than this gets half the review's deals, so that no step takes long."""
_ENOUGH_DEALS = 2000
_MOST_KEPT, _MOST_ASKERS = 128, 16


class _Samples(NamedTuple):
    """Holds what a ranking's passes have measured so far, and the moves that the next one tries."""

    results: dict[int, Array]
    facts: dict[int, list[dict[str, Array]]]
    contenders: list[int]


class _ShortPasses(Evaluation):
    """Compares moves as the review does, in passes that somebody can wait for."""

    def run_pass(self, moves: Sequence[int], fewest: float, most: int) -> tuple[Any, Any]:
        return super().run_pass(moves, fewest / (1 + (len(moves) > _MANY_MOVES)), most)


def _load_networks(setup: Setup) -> None:
    search_model_of(setup.make_game())


def _run_pass(
    setup: Setup, view: SeatView, number: int, before: _Samples | None
) -> tuple[_Samples, Verdict]:
    """Add the pass with that number to the earlier ones, and return the verdict of them all."""
    game = setup.make_game()
    evaluation = _ShortPasses(game, view, seeded_rng(number, view))
    equivalent, moves = evaluation.equivalent, evaluation.distinct
    if before:
        evaluation.results.update(before.results)
        evaluation.facts.update(before.facts)
        moves = before.contenders
    evaluation.run(moves)
    best = evaluation.leader(moves)
    options = [evaluation.option(move, equivalent[move], best) for move in evaluation.legal]
    options.sort(key=lambda each: (equivalent[each.move] != best, each.loss))
    options = with_doubts(game, view, graded(options, grade_thresholds(game, view, best)))
    ranked = dict.fromkeys([*moves[:_LIKELIEST], *(equivalent[each.move] for each in options)])
    contenders = [move for move in ranked if move in moves][:_MOST_CONTENDERS]
    samples = _Samples(dict(evaluation.results), dict(evaluation.facts), contenders)
    return samples, Verdict(as_chances(options) if game.wins_are_shares else options, None, [])


def _play_on(record: Record, level: str) -> tuple[list[int], Record | None]:
    """Return the level's next moves, and the record after them unless they end the hand.

    A level that searches makes one move, and any other makes all.
    """
    match, moves = Match.at(game := game_of(record), record), list[int]()
    while not match.hand_over and not (moves and is_slow(level)):
        moves.append(decide(player_for(level, game), match.view(match.turn), SEED))
        match = match.after(moves[-1])
    return moves, None if match.hand_over else match.record


class Task:
    """A task is slow work in steps. Each step is a job for a worker, whose result it takes in."""

    steps = 0
    done = failed = False

    def job(self) -> Callable[[], Any]:
        """Return the next step, as a function that can be sent to another process."""
        raise NotImplementedError

    def take(self, result: Any) -> bool:
        """Take in a step's result, and return whether there is something new to show."""
        raise NotImplementedError


class Ranking(Task):
    """Values the moves of a view's seat in up to so many `passes`, and explains them."""

    def __init__(self, game: AnyGame, view: SeatView, passes: int) -> None:
        self.game, self.view, self.passes = game, view, passes
        self.verdict: Verdict | None = None
        """This has the moves with the best first. It is None before the first pass."""
        self._samples: _Samples | None = None
        self._intents: dict[int, Lesson] = {}
        self._lessons: dict[tuple[int, int], Lesson | None] = {}
        self._hints: dict[int, lessons.Hint] = {}

    def job(self) -> Callable[[], Any]:
        return partial(_run_pass, Setup.of(self.game), self.view, self.steps, self._samples)

    def take(self, result: tuple[_Samples, Verdict]) -> bool:
        samples, verdict = result
        self.done = self.steps >= self.passes or verdict.best.deals >= _ENOUGH_DEALS
        self._samples = None if self.done else samples
        # Figures that change only when the deals have doubled stay still long enough to be read.
        if is_new := self.done or self.steps.bit_count() == 1:
            self.verdict = verdict
            # A reason that has been given stays, so that it doesn't change while it is read.
            self._lessons = {pair: found for pair, found in self._lessons.items() if found}
        return is_new

    def intent(self, option: MoveValue) -> Lesson:
        """Return what one of the verdict's moves means."""
        if option.move not in self._intents:
            self._intents[option.move] = lessons.intent(self.game, self.view, option)
        return self._intents[option.move]

    def lesson(self, poor: MoveValue, better: MoveValue) -> Lesson | None:
        """Return why one of the verdict's moves beats another, or None if nothing is sure."""
        if (pair := (poor.move, better.move)) not in self._lessons:
            self._lessons[pair] = lessons.lesson(self.game, self.view, poor, better)
        return self._lessons[pair]

    def hint(self) -> lessons.Hint:
        """Return what speaks for the verdict's best move."""
        assert self.verdict
        if (move := self.verdict.best.move) not in self._hints:
            self._hints[move] = lessons.hint(self.game, self.view, self.verdict)
        return self._hints[move]


class Continuation(Task):
    """Collects the `moves` that a level makes for all seats, from a record with all its cards."""

    def __init__(self, record: Record, level: str) -> None:
        self.record, self.level, self.moves = record, level, list[int]()

    def job(self) -> Callable[[], Any]:
        return partial(_play_on, self.record, self.level)

    def take(self, result: tuple[list[int], Record | None]) -> bool:
        moves, record = result
        self.moves += moves
        self.record, self.done = record or self.record, record is None
        return self.done


_TaskT = TypeVar("_TaskT", bound=Task)


class TaskQueue:
    """Runs the one task that each asker looks at, a step at a time, in a single worker.

    The task with the fewest steps goes first, so nobody's first ranking waits for another's
    sharpening. Tasks are kept for a while, so going back to a position costs nothing.
    """

    def __init__(self, passes: int, make_worker: Callable[[], Executor]) -> None:
        """A ranking gets so many `passes`. `make_worker` is called when there is work and none."""
        self.passes, self._make_worker = passes, make_worker
        self._worker: Executor | None = None
        self._kept: dict[Hashable, Task] = {}
        self._wanted: dict[Hashable, tuple[Hashable, Task]] = {}
        self._running: tuple[Task, Future[Any]] | None = None

    def _submit(self, job: Callable[[], Any]) -> Future[Any]:
        self._worker = self._worker or self._make_worker()
        return self._worker.submit(job)

    def prepare(self, game: AnyGame) -> None:
        """Start the worker if there is none, so that it is ready when the first ranking is due."""
        if not self._worker:
            self._submit(partial(_load_networks, Setup.of(game)))

    def _want(self, asker: Hashable, key: Hashable, new: _TaskT) -> _TaskT:
        """Make the task with that key the asker's, and return it. `new` serves if there is none."""
        earlier, task = self._wanted.pop(asker, (None, new))
        if earlier != key:
            task = self._kept.pop(key, new)
            self._kept[key] = task = new if task.failed else task
        self._wanted[asker] = key, task
        for latest_last, most in ((self._kept, _MOST_KEPT), (self._wanted, _MOST_ASKERS)):
            if len(latest_last) > most:
                del latest_last[next(iter(latest_last))]
        assert isinstance(task, type(new))
        return task

    def ranking(self, asker: Hashable, position: Position) -> Ranking:
        """Return the ranking for the seat on turn, which is then worked on for that asker."""
        game, view = position.game, position.view(position.turn)
        return self._want(asker, (game, view.to_bytes()), Ranking(game, view, self.passes))

    def continuation(self, asker: Hashable, position: Position, level: str) -> Continuation:
        """Return how the level plays on, which is then worked on for that asker."""
        record = position.record
        return self._want(asker, (record.to_json(), level), Continuation(record, level))

    def forget(self, asker: Hashable) -> None:
        """Stop working for the asker, until it asks again."""
        self._wanted.pop(asker, None)

    def tick(self, most_steps: float = float("inf")) -> bool:
        """Take in a finished step, start the next, and return whether anything new can be shown.

        Only a task with fewer than `most_steps` gets another. A step's error is raised once, and
        marks its task as failed.
        """
        is_new = False
        try:
            if self._running and self._running[1].done():
                (task, future), self._running = self._running, None
                task.failed = future.exception() is not None
                task.steps += 1
                is_new = task.take(future.result())
            tasks = [t for _key, t in self._wanted.values() if not (t.done or t.failed)]
            if not self._running and (due := [t for t in tasks if t.steps < most_steps]):
                task = min(due, key=lambda each: each.steps)
                self._running = task, self._submit(task.job())
        except BrokenExecutor:  # the system has killed the worker
            self.close()
            raise
        return is_new

    def close(self) -> None:
        """Stop the worker at once. The next step starts another."""
        if isinstance(self._worker, Workers):
            self._worker.abandon()
        self._worker = self._running = None
