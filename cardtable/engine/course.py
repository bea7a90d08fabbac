"""This module has the types in which a game writes its course.

A course is a list of chapters, and a chapter a list of steps. A step has one sentence and one task,
on a staged position of a real hand. Its goal is a list of criteria, which judge every legal move
from the learner's own view. The learner always sits in seat 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Viewer
from cardtable.language import LazyText

LEARNER = 0


class Stage(ABC):
    """A stage is the position of a step, and says what is shown of it."""

    @property
    @abstractmethod
    def record(self) -> Record:
        """Return a legal hand whose moves lead to the position."""

    @property
    @abstractmethod
    def watched(self) -> int:
        """Return how many of the record's last moves the learner sees being made."""

    @property
    def preferences(self) -> Mapping[str, Any]:
        """Return the preferences that hold here, whatever the person has chosen."""
        return {}

    def words(self, view: Any) -> Mapping[str, object]:
        """Return the words for the gaps in the step's texts, given the learner's view."""
        return {}

    def offered(self, view: Any) -> Sequence[int]:
        """Return the moves to offer as buttons, or none if the move is made on the table."""
        return ()

    def reply(self, view: Any) -> int | None:
        """Return the move of the seat on turn after the learner's, or None to stop there."""
        return None

    def display(self, teller: AnyTeller, picture: Any, is_quiz: bool, solved: bool) -> Any:
        """Return the plain values from which the game's drawings show the step's table."""
        return picture


class Attempt(NamedTuple):
    """Holds a legal move, with the learner's views before and after it."""

    stage: Any
    view: Any
    move: int
    after: Any


Criterion: TypeAlias = Callable[[Attempt, Sequence[Attempt]], LazyText | None]
"""A criterion returns why an attempt misses it, or None if the attempt meets it.

It also gets all attempts that have met the criteria before it, so that it can ask for the best.
"""


class Answer(NamedTuple):
    """Holds an answer to a question about a position. Only a right one has no `fault`."""

    label: Callable[[Viewer], str]
    fault: LazyText | None


Quiz: TypeAlias = Callable[[Any], Sequence[Answer]]
"""A quiz works out the answers to choose from, given the learner's view."""


@dataclass(frozen=True)
class Step:
    """Holds one thing to learn. Its texts are in English, with gaps for the stage's words."""

    text: str
    """This is the one sentence that teaches. A new term stands between asterisks."""
    task: str
    stage: Stage
    praise: str = ""
    """This says why a right answer is right, so it must be true of every one."""
    goal: Sequence[Criterion] = ()
    """A right move meets all of these, in this order. Without any, every legal move is right."""
    quiz: Quiz | None = None
    """If this is given, the learner answers a question and makes no move."""
    whole_hand: bool = False
    """If this is set, the task is to play the stage's deal to its end at the usual table."""
    as_at_a_club: bool = False
    """If this is set, the whole hand is played without aids, and is stopped for drills."""


@dataclass(frozen=True)
class Chapter:
    """Holds a few steps on one subject."""

    name: str
    """Progress is stored under this and a step's number, so neither may ever change."""
    title: str
    part: str
    """This is the title of the part of the course that the chapter belongs to."""
    steps: Sequence[Step]
