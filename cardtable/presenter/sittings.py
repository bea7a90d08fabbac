"""A sitting is a series of puzzles: by rating, of one theme, as a streak run, or one's mistakes.

It says which puzzle is to be asked, and stores the first try at each.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable.coach import repetition
from cardtable.coach.hand import PastHand
from cardtable.coach.puzzles import bank, selection
from cardtable.coach.puzzles.bank import BankPuzzle
from cardtable.coach.puzzles.rating import PuzzleRating
from cardtable.coach.review_queue import Coach, add_puzzles_on
from cardtable.engine.idea import Idea
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import game_of
from cardtable.language import N_
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.storage.puzzles import Attempt, Puzzle
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import local_names
from cardtable.tables.match import Match

THEME_LENGTH = 5
NONE_WAITING = N_("No puzzle is waiting. The mistakes in your reviewed hands become puzzles.")
LEAVING = N_("End the run?")
_RUN_START, _RUN_STEP, _RUN_REPEAT_COST = 900, 60, 200
"""A run begins at this rating and rises by so much. It would rather repeat a puzzle than leap."""


class Task(NamedTuple):
    """Holds a puzzle as it is asked."""

    hand: PastHand
    """Its record stops at the decision."""
    verdict: Verdict
    """Its played move is a wrong one, against which there is a lesson."""


def task_of(puzzle: BankPuzzle) -> Task:
    """Return a puzzle of the bank as a task."""
    game = game_of(record := puzzle.record)
    seat = Match.at(game, record).turn
    hand = PastHand(record, seat, local_names(game.players, seat), Setup.of(game))
    return Task(hand, puzzle.verdict)


def _puzzles_left(viewer: Viewer, count: int) -> str:
    return viewer.counted("{count} puzzle left", "{count} puzzles left", count)


class Sitting(ABC):
    """Holds the puzzle that is being asked, and the first tries so far."""

    def __init__(self, store: Store, game: str) -> None:
        self.store, self.game = store, game
        self.task: Task | None = None
        """This is None before the first `go_on`, and once the sitting is over."""
        self.results: list[bool] = []
        self.is_answered = False

    def go_on(self) -> bool:
        """Move on to the next puzzle, and return whether there is one."""
        self.task, self.is_answered = self._next() if self.has_more else None, False
        return self.task is not None

    def answer(self, right: bool) -> None:
        """Take in an answer to the task. Only the first counts."""
        if not self.is_answered:
            self.is_answered = True
            self.results.append(right)
            self._store(right)

    def reopen(self, name: str) -> bool:
        """Go back to the puzzle with that `name`, and return whether it was answered last."""
        attempts = self.store.puzzles.attempts(self.game)
        if not (attempts and (task := self._answered(name, attempts[-1]))):
            return False
        self.task, self.is_answered = task, True
        self.results = self.results or [attempts[-1].solved]
        return True

    @property
    @abstractmethod
    def name(self) -> str:
        """Return the text by which `reopen` finds the present puzzle."""

    @property
    @abstractmethod
    def has_more(self) -> bool:
        """Tell whether another puzzle follows, once this one is answered."""

    @abstractmethod
    def caption(self, viewer: Viewer) -> list[str]:
        """Return a few words on the sitting, for the bar above its table."""

    def standing(self, viewer: Viewer) -> str:
        """Return how the sitting stands after an answer."""
        return viewer.say(
            "Solved at the first try: {part} of {whole}",
            part=sum(self.results),
            whole=len(self.results),
        )

    def difficulty(self, viewer: Viewer) -> str:
        """Return how hard the task is thought to be, or nothing if that isn't known."""
        return ""

    def other_rules(self, teller: AnyTeller) -> str:
        """Return a warning if the teller's rules are not those that the person expects, or ""."""
        return ""

    def warning_on_leaving(self, viewer: Viewer) -> str:
        """Return what the person would lose by leaving now, or "" if that is nothing."""
        return ""

    @abstractmethod
    def _next(self) -> Task | None: ...

    @abstractmethod
    def _answered(self, name: str, last: Attempt) -> Task | None: ...

    @abstractmethod
    def _store(self, right: bool) -> None: ...


class BankSitting(Sitting):
    """Asks puzzles of the bank, if possible under the person's usual rule set."""

    def __init__(self, store: Store, usual: Setup) -> None:
        super().__init__(store, usual.game)
        self.rule_set = usual.make_game().rule_set
        self.by_id = {each.id: each for each in bank.bundled(usual.game)}
        self.attempts = store.puzzles.attempts(usual.game)
        opened = self.by_id.get(store.settings().rated_puzzles.get(usual.game, ""))
        self.waiting = opened if opened and self._is_new(opened) else None
        """This is a rated puzzle that the person has left unanswered. No other sitting asks it."""
        self.unasked = [each for each in self.by_id.values() if each is not self.waiting]
        self.puzzle: BankPuzzle | None = None

    @property
    def name(self) -> str:
        assert self.puzzle
        return self.puzzle.id

    @property
    def has_more(self) -> bool:
        return bool(self.unasked)

    def upcoming(self) -> BankPuzzle | None:
        """Return the puzzle that would be asked next."""
        rating = PuzzleRating(self.attempts).value
        return selection.nearest(self.unasked, rating, self.attempts, self.by_id, self.rule_set)

    def resume(self, earlier: int) -> bool:
        """Go over what has been answered since the game had so many `earlier` attempts.

        Return whether those answers were all this sitting's, which may then `go_on`.
        """
        self.attempts, since = self.attempts[:earlier], self.attempts[earlier:]
        for attempt in since:
            if not (self.has_more and (puzzle := self._take()) and puzzle.id == attempt.puzzle):
                return False
            self.attempts.append(attempt)
            self.results.append(attempt.solved)
        return len(self.attempts) == earlier + len(since)

    def other_rules(self, teller: AnyTeller) -> str:
        if teller.game.rule_set == self.rule_set:
            return ""
        return teller.viewer.say("Other rules than yours: {rules}", rules=teller.rules_name)

    def difficulty(self, viewer: Viewer) -> str:
        assert self.puzzle
        return viewer.say("Estimated difficulty: {rating}", rating=self.puzzle.rating)

    def _answered(self, name: str, last: Attempt) -> Task | None:
        if last.puzzle != name or name not in self.by_id:
            return None
        self._take(puzzle := self.by_id[name])
        return task_of(puzzle)

    def _take(self, puzzle: BankPuzzle | None = None) -> BankPuzzle | None:
        self.puzzle = puzzle or self.upcoming()
        self.unasked = [each for each in self.unasked if each is not self.puzzle]
        return self.puzzle

    def _next(self) -> Task | None:
        return task_of(puzzle) if (puzzle := self._take()) else None

    def _is_new(self, puzzle: BankPuzzle) -> bool:
        return all(each.puzzle != puzzle.id for each in self.attempts)

    def _is_rated(self, puzzle: BankPuzzle) -> bool:
        return False

    def _store(self, right: bool) -> None:
        puzzle = self.puzzle
        assert puzzle
        self.attempts = self.store.puzzles.attempts(self.game)  # another window may have added some
        rated = self._is_rated(puzzle)
        self.attempts.append(Attempt(puzzle.id, puzzle.idea, right, rated, puzzle.rating))
        self.store.puzzles.add_attempt(self.game, self.attempts[-1])


class RatedSitting(BankSitting):
    """Asks puzzles near the person's rating. Each that they have never tried moves that rating."""

    @property
    def has_more(self) -> bool:
        return super().has_more or self.waiting is not None

    def upcoming(self) -> BankPuzzle | None:
        return self.waiting or super().upcoming()

    def _next(self) -> Task | None:
        task, self.waiting = super()._next(), None
        if self.puzzle:
            settings = self.store.settings()
            settings.rated_puzzles = settings.rated_puzzles | {self.game: self.puzzle.id}
            self.store.save_settings(settings, "rated_puzzles")
        return task

    def caption(self, viewer: Viewer) -> list[str]:
        return []

    def standing(self, viewer: Viewer) -> str:
        now, before = PuzzleRating(self.attempts), PuzzleRating(self.attempts[:-1])
        if not self.attempts[-1].rated:
            return viewer.say("Seen before, so not rated")
        if now.missing:
            return until_rated(viewer, now.missing)
        change = f"{round(now.value) - round(before.value):+}".replace("-", "−")
        return viewer.say(
            "Puzzle rating: {rating} ({change})", rating=round(now.value), change=change
        )

    def _is_rated(self, puzzle: BankPuzzle) -> bool:
        return self._is_new(puzzle)


def until_rated(viewer: Viewer, missing: int) -> str:
    """Return how many more puzzles it takes to get a rating."""
    return viewer.counted(
        "{count} more puzzle until your rating", "{count} more puzzles until your rating", missing
    )


class ThemeSitting(BankSitting):
    """Asks a few puzzles of one idea."""

    def __init__(self, store: Store, usual: Setup, idea: Idea) -> None:
        super().__init__(store, usual)
        self.idea, self.unasked = idea, [each for each in self.unasked if each.idea == idea.name]
        self.length = min(THEME_LENGTH, len(self.unasked))

    @property
    def has_more(self) -> bool:
        return super().has_more and len(self.results) < self.length

    def caption(self, viewer: Viewer) -> list[str]:
        left = self.length - len(self.results) + self.is_answered
        return [viewer.say(self.idea.title), _puzzles_left(viewer, left)]


def best_run(store: Store, game: str) -> int:
    """Return the most puzzles that the person has solved in one streak run."""
    return store.settings().best_runs.get(game, 0)


class StreakRun(BankSitting):
    """Asks harder and harder puzzles, until the first is missed."""

    def __init__(self, store: Store, usual: Setup) -> None:
        super().__init__(store, usual)
        self.to_beat = best_run(store, self.game)

    @property
    def has_more(self) -> bool:
        return super().has_more and all(self.results)

    def upcoming(self) -> BankPuzzle | None:
        target, last = _RUN_START + _RUN_STEP * len(self.results), self.puzzle
        harder = [each for each in self.unasked if not last or each.rating >= last.rating]
        puzzles = harder or self.unasked
        return selection.nearest(
            puzzles, target, self.attempts, self.by_id, self.rule_set, _RUN_REPEAT_COST
        )

    def warning_on_leaving(self, viewer: Viewer) -> str:
        if not self.results or (self.is_answered and not self.has_more):
            return ""
        return viewer.say(
            "If you leave, your run ends at {count}. The next one begins at 0.",
            count=len(self.results),
        )

    def _length(self, viewer: Viewer) -> str:
        return viewer.say("{count} in a row", count=sum(self.results))

    def caption(self, viewer: Viewer) -> list[str]:
        return [viewer.say("Streak run"), self._length(viewer)]

    def standing(self, viewer: Viewer) -> str:
        over = "" if self.has_more else viewer.say("The run is over")
        best = viewer.say("Best: {count}", count=self.to_beat)
        if sum(self.results) > self.to_beat:
            best = viewer.say("A new best")
        return " · ".join(filter(None, (over, self._length(viewer), best)))

    def _store(self, right: bool) -> None:
        super()._store(right)
        settings = self.store.settings()
        if (length := sum(self.results)) > settings.best_runs.get(self.game, 0):
            settings.best_runs = settings.best_runs | {self.game: length}
            self.store.save_settings(settings, "best_runs")


class MistakeSitting(Sitting):
    """Asks decisions of the person's own hands. The first try decides when each comes again."""

    def __init__(self, store: Store, game: str, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(store, game)
        self.unasked = [*puzzles]
        self.puzzle: Puzzle | None = None

    @classmethod
    def due(cls, store: Store, game: str) -> "MistakeSitting":
        """Return the sitting of the puzzles that are due today."""
        return cls(
            store, game, store.puzzles.due(game, repetition.end_of_day(), repetition.SITTING)
        )

    @classmethod
    def of_idea(cls, store: Store, game: str, idea: str) -> "MistakeSitting":
        """Return the sitting of an idea's puzzles, whether they are due or not.

        An idea that has cost only inaccuracies has no puzzles yet, and gets its latest as such.
        """
        puzzles = store.puzzles.of_idea(game, idea, repetition.SITTING)
        return cls(store, game, puzzles or add_puzzles_on(store, game, idea))

    @property
    def name(self) -> str:
        assert self.puzzle
        return f"{self.puzzle.hand}.{self.puzzle.ply}"

    @property
    def has_more(self) -> bool:
        return bool(self.unasked)

    def caption(self, viewer: Viewer) -> list[str]:
        return [_puzzles_left(viewer, len(self.unasked) + 1)]

    def _task_of(self, puzzle: Puzzle) -> Task | None:
        if (stored := self.store.hand(puzzle.hand)) and stored.record.game == self.game:
            hand = PastHand.stored(stored)
            if verdict := Coach(self.store, hand).review.verdicts.get(puzzle.ply):
                # `hard` plays the trick out, so a bot of that hand is never run.
                setup = hand.setup.changed(level=DEFAULT_LEVEL, partner=None)
                record = hand.record.with_moves(hand.record.moves[: puzzle.ply])
                return Task(replace(hand, record=record, setup=setup, stored_as=None), verdict)
        return None

    def _answered(self, name: str, last: Attempt) -> Task | None:
        if last.puzzle or not re.fullmatch(r"[0-9]{1,18}\.[0-9]{1,9}", name):
            return None
        self.puzzle = puzzle = Puzzle(*map(int, name.split(".")))
        if not (self.store.puzzles.schedule(puzzle) and (task := self._task_of(puzzle))):
            return None
        self.unasked = [each for each in self.unasked if each != puzzle]
        return task

    def _next(self) -> Task | None:
        while self.unasked:
            self.puzzle = puzzle = self.unasked.pop(0)
            if task := self._task_of(puzzle):
                return task
            self.store.puzzles.drop(puzzle)  # its hand or verdict was damaged, and is set aside
        return None

    def _store(self, right: bool) -> None:
        assert self.puzzle
        repetition.answer(self.store.puzzles, self.puzzle, right)
        self.store.puzzles.add_attempt(self.game, Attempt("", "", right, False, 0))
