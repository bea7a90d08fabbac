"""This module defines `Package`, which is all that a game hands to the rest of the program.

A new game builds one and passes it to `games.register`. Its rules implement the protocols in
`engine.game`. If it wants reviews, hints and a coach, it also implements `ReviewModel`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.batch import Array
from cardtable.engine.course import Chapter
from cardtable.engine.entry import HandEntry
from cardtable.engine.errors import RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.idea import Idea
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import MoveValue
from cardtable.players.roster import Roster
from cardtable.search.model import SearchModel
from cardtable.search.styles import StyleModel


class ReviewModel(Protocol):
    """A review model tells the review what to measure in a game, and how to explain it.

    The review samples deals that fit a seat's view, plays each legal move on all of them, and rolls
    them out. Every `view` has one row, and its seat is on turn. `leaves` are the states at which
    the rollouts stopped, as the search model has evaluated them, with a row for each rollout.
    """

    thresholds: tuple[float, float, float]
    """These are the losses of `result` at which an inaccuracy, a mistake and a blunder begin."""
    budget: int
    """One pass over a position may cost about so many network decisions."""
    convention_allowance: float
    """This says how much a move may lose for keeping a convention before it is graded.

    If the best move forgoes a bonus of the search model's `convention_prior`, the first two
    thresholds rise by this share of the bonus, but by no more than the first threshold.
    """

    @property
    def networks(self) -> Sequence[str]:
        """Return the names of the bundled networks that the review's figures depend on."""

    @property
    def ideas(self) -> Sequence[Idea]:
        """Return all the ideas that the lessons teach."""

    def search_model(self, game: Any) -> SearchModel:
        """Return the model that samples the deals and plays the rollouts for this game."""

    def style_model(self, game: Any) -> StyleModel:
        """Return the styles of play among which the review measures a loss a second time."""

    def undominated(self, view: Any) -> Array:
        """Flag the legal moves that exact reasoning doesn't rule out, as [row, move]."""

    def unit(self, view: Any) -> int:
        """Return how many points of the score one point of `result` stands for."""

    def result(self, view: Any, leaves: Any) -> Array:
        """Return each leaf's value to the viewer. Moves are compared by the mean of this."""

    def facts(self, view: Any, leaves: Any) -> dict[str, Array]:
        """Return named measurements of each leaf, such as whether the viewer took the trick.

        Their means become a move's `facts`, from which reasons and lessons are built. Verdicts are
        stored with them, so a name must never change.
        """

    def holders(self, deals: Any) -> Array:
        """Flag which seat holds which card in the sampled deals, as [deal, seat, card]."""

    def lesson(self, view: Any, poor: MoveValue, better: MoveValue) -> Lesson | None:
        """Return a deduction on why one move beats the other, or None if none is true and relevant.

        A move without one is never graded worse than an inaccuracy.
        """

    def intent(self, view: Any, move: MoveValue) -> Lesson:
        """Return what the seat knew and what it means by the move. Any seat may be the reader."""


@dataclass(frozen=True)
class Package:
    """A package holds the parts of one game, which the program knows only through this."""

    game: type[AnyGame]
    """This class has the rules. An instance is the game under one rule set and house rules."""
    code_numbers: Mapping[str, int]
    """This gives each rule set its number in deal codes, which is below 32.

    No two rule sets of any games may share one. Codes are passed on, so never change one.
    """
    roster: Roster
    """This names the game's computer players, and makes them."""
    teller: type[AnyTeller]
    """This class turns the game's events into the pictures and sentences that clients show."""
    review_model: ReviewModel | None = None
    """This tells the review what to measure. Without one, the game has no review and no hint."""
    read_log: Callable[[dict[str, Any]], Sequence[Record | RecordError]] = lambda fields: ()
    """This returns the hands in a JSON object of another program's log, and none for any other.

    A hand that can't be read is returned as its error.
    """
    course: Sequence[Chapter] = ()
    """These are the chapters of the game's course for beginners, in order."""
    entry: type[HandEntry] | None = None
    """This lets a person enter a hand from a real table. Without one, they can analyse replays."""
