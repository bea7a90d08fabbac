"""This module has the protocols that every game implements: `Game` and `TableGame`.

A hand is one deal played to its end, and a match is a series of hands. A state holds all of a hand,
hidden cards included, and a view holds what one seat may know of it. Both are batches: sets of
arrays with one row for each hand. A side is a team, or a seat in a game without teams. A record is
a deal and its moves as text. `games.package.Package` lists what else a game brings.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar

import msgspec

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.engine.errors import RecordError, SetupError
from cardtable.engine.match_rule import MatchRule
from cardtable.engine.record import Record
from cardtable.language import LazyText


@dataclass(frozen=True, eq=False)
class SeatView(Batch):
    """Holds what one seat may know. Players and screens get this, never the state."""

    seat: Array
    """This is the seat whose view each row is."""
    legal: Array
    """This flags the legal moves as [row, move]. A row has none unless it is this seat's turn."""


class Event(msgspec.Struct, frozen=True, tag=True):
    """An event is something that a seat saw happen. Each game defines its own kinds."""


Encoder: TypeAlias = Callable[[Any], Array]
"""An encoder turns a view into a network's input."""

StateT = TypeVar("StateT", bound=Batch)
ViewT = TypeVar("ViewT", bound=SeatView)


class PartialPosition(Protocol):
    """A PartialPosition is a position of a hand in which some seats' cards are unknown."""

    @property
    def state(self) -> Any:
        """Return a state of one row, which gives every seat with known cards its true view."""

    def refusals(self, moves: Sequence[int]) -> dict[int, LazyText]:
        """Return why the seat on turn can't make those of the moves that fit no deal."""

    def after(self, move: int) -> "PartialPosition":
        """Return the position after a move that has no refusal."""


class Game(Protocol[StateT, ViewT]):
    """A Game is a game under one set of rules, with all that a trainer needs to play it.

    Every method works on a whole batch, and changes none of its arguments. A move is an integer
    that always means the same.
    """

    players: int
    """This is the number of seats, which count from 0 in playing order."""
    move_count: int
    """This is the number of different moves, which count from 0."""

    def deal(self, count: int, rng: Rng) -> StateT:
        """Shuffle and deal the first hands of `count` matches, one in each row."""

    def legal(self, state: StateT) -> Array:
        """Flag the moves that the seat on turn may make, as [row, move].

        A finished row has none.
        """

    def step(self, state: StateT, moves: Array) -> StateT:
        """Return the state after one move in each row.

        The moves are not checked, since `engine.referee` does that for those from outside. Finished
        rows must stay as they are.
        """

    def view(self, state: StateT, seats: Array) -> ViewT:
        """Return what the given seat of each row may know. It must not depend on a hidden card."""

    def features(self, view: ViewT) -> Array:
        """Return the input of the game's own network, with one row for each row of the view."""

    def payoff(self, state: StateT) -> Array:
        """Return each seat's reward for a finished hand, as [row, seat]. More is always better."""


class TableGame(Game[StateT, ViewT], Protocol):
    """A TableGame is a game that people play: it adds matches, notation, records and events.

    A game inherits from this class, and need not override the members that have a default.
    """

    name: ClassVar[str]
    """Commands, records and the database know the game by this, so it must never change."""
    title: ClassVar[str]
    """This is the name that people see."""
    rule_sets: ClassVar[Sequence[str]]
    """These are the names of the game's rule sets, with the default first."""
    wins_are_shares: ClassVar[bool] = False
    """This is true if a hand is measured in shares of its win, and not in points."""
    lowest_wins: ClassVar[bool] = False
    """This is true if the score counts against a side, so that `payoff` is its negative."""
    whole_matches: ClassVar[bool] = False
    """This is true if hands depend so much on each other that the arena must play matches."""
    note: str = ""
    """A command adds this to its answer about a record, if the record's house rules are unusual."""
    rule_set: str
    """This is the rule set in play, spelt as in `rule_sets`."""
    options: dict[str, Any]
    """These are the house rules that differ from the rule set's own, as JSON values."""
    sides: Sequence[int]
    """This gives for each seat its side, which is the column of the score that it plays for."""
    match_rule: MatchRule
    """This decides when a match ends, and who has won it."""
    encoders: Mapping[str, Encoder]
    """These are the game's encoders by feature version. A network's file names the one it needs."""

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        """Set the rules up from a user's input, or raise a SetupError that says what is allowed.

        `players` is None for the usual number. `engine.options` has checks for all three.
        """

    def __hash__(self) -> int:
        return id(self)

    @property
    def in_teams(self) -> bool:
        """Tell whether seats have partners."""
        return len(set(self.sides)) < self.players

    def score(self, state: StateT) -> Array:
        """Return what each side has gained so far in this hand, as [row, side]."""

    def outcome(self, state: StateT) -> list[dict[str, Any]]:
        """Return for each row the game's own fields in the answer of `cardtable check`."""

    def new_record(self, rng: Rng) -> Record:
        """Shuffle a match's first deal, and return it as a record without moves."""

    def next_record(self, state: StateT, rng: Rng) -> Record:
        """Return the deal that follows a finished hand of one row, with the match's standing."""

    def following(self, state: StateT, dealt: StateT) -> StateT:
        """Return the hands that follow these finished ones, with the cards of `dealt`.

        Only a game with `whole_matches` needs this.
        """
        raise SetupError(f"{self.title} is measured hand by hand")

    def record_of(self, state: StateT) -> Record:
        """Return the record of a state of one row in which no move has been made yet.

        The arena needs this for `--records`, and to show where a bot has failed.
        """
        raise SetupError(f"{self.title} keeps no records of an arena's hands")

    def known(self, view: ViewT, row: int) -> dict[str, Any]:
        """Return the game's own JSON fields in the view that bots get; see `plain.known`."""
        return {}

    def observation(self, view: ViewT) -> dict[str, Array]:
        """Return the named parts of the public observation, each with rows as its first axis.

        `plain.observation` joins them. Users train networks on them, so they must never change.
        """
        return {"features": self.features(view)}

    def deal_number(self, record: Record, seat: int) -> int:
        """Encode the record's cards as a number below 2**77, from which a deal code is made.

        The table is turned so that `seat` becomes seat 0.
        """

    def numbered_deal(self, number: int, first: int) -> Record:
        """Decode a `deal_number` into a match's first deal, in which the seat `first` begins.

        Not every number gives a valid deal, so the caller checks it with `check_deal`.
        """

    def check_deal(self, record: Record) -> list[int]:
        """Return the record's cards as one row of `start`'s `cards`, or raise a RecordError.

        Unknown cards are filled in to fit the moves, in a way that no other seat's view depends on.
        """

    def partial_start(self, record: Record) -> PartialPosition:
        """Return the position before a partly known record's first move, or raise a RecordError."""
        raise RecordError(f"a record of {self.title} must have all the cards")

    def unknown_seats(self, record: Record) -> list[int]:
        """Return the seats whose cards a sound record neither lists nor shows to the last."""
        return []

    def start(self, cards: Array, first: Array, standing: Array) -> StateT:
        """Return hands before their first move.

        For each row, `cards` is as `check_deal` gives it, `first` is the seat that begins, and
        `standing` is as `match_rule.standing` gives it.
        """

    def move_names(self, seat: int) -> Sequence[str]:
        """Return for each move how records write it when this seat makes it."""

    def read_move(self, text: str, seat: int) -> int:
        """Return the move that the text names for this seat, or raise an error that says why not.

        The move need not be legal. The error is a RecordError or an IllegalMoveError.
        """

    def refusal(self, view: ViewT, move: int) -> LazyText:
        """Return a sentence with the rule that an illegal move breaks, for a view of one row."""

    def events(self, before: ViewT | None, after: ViewT) -> list[Event]:
        """Return what the seat saw between two views of one row. `before` is None at the deal.

        Events are made from views alone, so they can't tell more than a view does.
        """


AnyGame: TypeAlias = TableGame[Any, Any]
