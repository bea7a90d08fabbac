"""The protocols that every game implements."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar

import msgspec

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.engine.errors import SetupError
from cardtable.engine.match_rule import MatchRule
from cardtable.engine.record import Record
from cardtable.language import LazyText


@dataclass(frozen=True, eq=False)
class SeatView(Batch):
    """What one seat may know. Players and screens get this, never the state."""

    seat: Array
    legal: Array
    """Rows by moves; all false unless it is this seat's turn."""


class Event(msgspec.Struct, frozen=True, tag=True):
    """Something that a seat saw happen."""


Encoder: TypeAlias = Callable[[Any], Array]
"""Turns a view into a network's input."""

StateT = TypeVar("StateT", bound=Batch)
ViewT = TypeVar("ViewT", bound=SeatView)


class Game(Protocol[StateT, ViewT]):
    """A game under one set of rules: all that a trainer or the arena needs.

    Every method works on a whole batch. Moves are fixed integers.
    """

    players: int
    move_count: int

    def deal(self, count: int, rng: Rng) -> StateT:
        """The first hands of `count` matches."""

    def legal(self, state: StateT) -> Array:
        """Rows by moves; a finished row has none."""

    def step(self, state: StateT, moves: Array) -> StateT:
        """The next state. Trusts the moves, and leaves finished rows alone."""

    def view(self, state: StateT, seats: Array) -> ViewT:
        """What the given seat of each row may know."""

    def features(self, view: ViewT) -> Array:
        """A network's input."""

    def payoff(self, state: StateT) -> Array:
        """Rows by seats: what a finished hand was worth to each."""


class TableGame(Game[StateT, ViewT], Protocol):
    """A game that people play: it adds matches, notation, records and events."""

    name: ClassVar[str]
    title: ClassVar[str]
    rule_sets: ClassVar[Sequence[str]]
    """The default comes first."""
    wins_are_shares: ClassVar[bool] = False
    """Whether a hand is measured in shares of its win, and not in points."""
    lowest_wins: ClassVar[bool] = False
    """Whether the score counts against a side, so that `payoff` is its negative."""
    whole_matches: ClassVar[bool] = False
    """Whether hands depend so much on each other that the arena must play matches."""
    note: str = ""
    """What a command adds to its answer about a record under these rules, if they are unusual."""
    rule_set: str
    options: dict[str, Any]
    """The house rules that differ from the rule set's own."""
    sides: Sequence[int]
    """For each seat, the column of the score that it plays for."""
    match_rule: MatchRule
    encoders: Mapping[str, Encoder]
    """By feature version, which a network's file names."""

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None: ...

    def __hash__(self) -> int:
        return id(self)

    @property
    def in_teams(self) -> bool:
        """Whether seats have partners."""
        return len(set(self.sides)) < self.players

    def score(self, state: StateT) -> Array:
        """Rows by sides: gained so far in this hand."""

    def outcome(self, state: StateT) -> list[dict[str, Any]]:
        """For each row, the facts of the result that only this game has."""

    def new_record(self, rng: Rng) -> Record:
        """A match's first deal."""

    def next_record(self, state: StateT, rng: Rng) -> Record:
        """The deal that follows a finished hand."""

    def following(self, state: StateT, dealt: StateT) -> StateT:
        """With `whole_matches`: the hands after these finished ones, with the cards of `dealt`."""
        raise SetupError(f"{self.title} is measured hand by hand")

    def record_of(self, state: StateT) -> Record:
        """The deal of a state of one row, before its first move."""
        raise SetupError(f"{self.title} keeps no records of an arena's hands")

    def known(self, view: ViewT, row: int) -> dict[str, Any]:
        """The game's own part of `plain.known`."""
        return {}

    def observation(self, view: ViewT) -> dict[str, Array]:
        """The parts of `plain.observation`, each by row. Users' networks need them fixed."""
        return {"features": self.features(view)}

    def deal_number(self, record: Record, seat: int) -> int:
        """The cards as a number below 2**77, with the table turned so that `seat` is seat 0."""

    def numbered_deal(self, number: int, first: int) -> Record:
        """The reverse, as a match's first deal. Not every number gives a valid one."""

    def check_deal(self, record: Record) -> list[int]:
        """The record's cards as `start` takes them, or a RecordError."""

    def start(self, cards: Array, first: Array, standing: Array) -> StateT:
        """Hands before their first move. `standing` is as the match rule gives it."""

    def move_names(self, seat: int) -> Sequence[str]:
        """How each move is written when this seat makes it."""

    def read_move(self, text: str, seat: int) -> int:
        """The move, or an error that says why the text is none."""

    def refusal(self, view: ViewT, move: int) -> LazyText:
        """The rule that an illegal move breaks, for a view of one row."""

    def events(self, before: ViewT | None, after: ViewT) -> list[Event]:
        """What the seat saw between two views of one row; `before` is None at the deal.

        They are made from views alone, so they can't tell more than a view does.
        """


AnyGame: TypeAlias = TableGame[Any, Any]
