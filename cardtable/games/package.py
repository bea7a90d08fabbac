"""All that a game brings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.idea import Chapter, Idea, Pair
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import MoveValue
from cardtable.language import LazyText
from cardtable.players.roster import Roster
from cardtable.search.model import SearchModel


class ReviewModel(Protocol):
    """What a review measures. The view has one row, and `ends` are playouts from it."""

    thresholds: tuple[float, float, float]
    """The losses that make an inaccuracy, a mistake and a blunder."""
    budget: int
    """Network decisions in one pass over a position."""
    lenience: float
    """How much of the worth that a convention is owed it may cost before it is graded."""

    @property
    def networks(self) -> Sequence[str]:
        """The bundled ones that its figures depend on."""

    @property
    def ideas(self) -> Sequence[Idea]:
        """What the coach teaches. The first that fits a pair of moves is given."""

    def search_model(self, game: Any) -> SearchModel:
        """Where the deals and the playouts' network come from."""

    def unit(self, view: Any) -> int:
        """The points of the score that one point of the result stands for."""

    def result(self, view: Any, ends: Any) -> Array:
        """What moves are compared by."""

    def facts(self, view: Any, ends: Any) -> dict[str, Array]:
        """What a reason may be built from."""

    def holders(self, deals: Any) -> Array:
        """Rows by seats by cards: who holds what."""

    def pair(self, view: Any, poor: MoveValue, better: MoveValue) -> Pair:
        """Two moves of a position, in the terms that the ideas are written in."""

    def in_question(self, view: Any, moves: Sequence[int], chances: Array) -> Sequence[int]:
        """The unseen cards that matter most to a choice between these moves, at most seven."""

    def reason(self, view: Any, mine: MoveValue, best: MoveValue) -> LazyText | None:
        """Why a move fell short, if the position and the playouts show a sure reason."""


@dataclass(frozen=True)
class Package:
    """The rest of the program knows a game only through this."""

    game: type[AnyGame]
    code_numbers: Mapping[str, int]
    """Each rule set's number in deal codes, below 32. Codes are passed on: never change one."""
    roster: Roster
    teller: type[AnyTeller]
    review_model: ReviewModel | None = None
    """Without one, the game has no review and no hint."""
    read_log: Callable[[dict[str, Any]], Sequence[Record | RecordError]] = lambda fields: ()
    """The hands in an entry of another program's log, and none if it is something else."""
    course: Sequence[Chapter] = ()
