"""This module defines `HandEntry`, by which a person enters a hand from a real table to analyse it.

They know only their own cards, so the hand becomes a partly known record. A *draft* is that record
while it is being set up: it may lack cards, or have a score that no match can have. A card's number
is that of the move which plays it. The *opening* is all that comes before the first card, such as
the call. A picture is the game's own value for the table as one seat sees it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.language import LazyText


class Option(NamedTuple):
    """Holds one answer to a `Field`. Any `art` and its `figure` stand in for the label."""

    value: int
    label: str
    chosen: bool
    art: str | None = None
    figure: str = ""


class Field(NamedTuple):
    """Holds a question of the set-up, whose options are laid out in so many `columns`."""

    name: str
    title: str
    options: Sequence[Option]
    columns: int = 1


class Figure(NamedTuple):
    """Holds one number of the match's standing, such as a team's total."""

    title: str
    value: int


class Plate(NamedTuple):
    """Describes another seat at the table, which holds `held` cards."""

    seat: int
    note: str
    held: int
    cards: Sequence[int]
    """These are its cards if they lie open."""
    on_turn: bool


class Preview(NamedTuple):
    """Shows a move of the opening in the middle of the table, and lifts the cards it is about."""

    art: str | None
    title: str
    text: str
    lifted: Collection[int]


class Diagram(NamedTuple):
    """Describes the table of an analysis, from the viewer's seat."""

    art: str | None
    """This is the contract's symbol, or None before there is one."""
    contract: str
    source: str
    """This says who called the contract, or who is to."""
    score: str
    plates: Sequence[Plate]
    """These are the other seats, in playing order from the viewer's."""
    hand: Sequence[int]
    trick: Mapping[int, int]
    """This has the cards on the table by seat, in the order in which they were played."""
    taker: int | None
    """This is the seat whose card lies highest."""
    to_play: int | None
    """This is the seat whose card comes next."""
    melds: Sequence[str] = ()
    """Each of these lines says what one seat has to declare, and whether that counts."""


class Win(NamedTuple):
    """Describes how a call wins the match before the first trick counts."""

    advice: LazyText
    reason: LazyText
    is_sure: bool


class Sheet(NamedTuple):
    """Holds a finished hand's result as a table, with a name and a figure per column in a line."""

    columns: Sequence[str]
    lines: Sequence[tuple[str, Sequence[int]]]


class HandEntry(ABC):
    """Asks one viewer for a hand of one game, and words it for the analysis board."""

    grid: ClassVar[Sequence[Sequence[int]]]
    """These are all cards, in the rows of the picker. They are the moves from 0 up."""
    hand_size: ClassVar[int]

    def __init__(self, teller: AnyTeller) -> None:
        self.teller, self.viewer, self.game = teller, teller.viewer, teller.game

    @classmethod
    def is_card(cls, move: int) -> bool:
        """Tell whether the move plays a card, and so is not one of the opening."""
        return move < sum(map(len, cls.grid))

    @staticmethod
    def unheard_move(state: Any) -> int | None:
        """Return a move to stand in for one that the other seats never learn, if that is due."""
        return None

    @property
    def has_melds(self) -> bool:
        """Tell whether other seats may show cards, which then go into the record's `melds`."""
        return False

    def meld_points(self, cards: Collection[int]) -> int | None:
        """Return what these cards count as melds, or None if some are in none."""
        return 0

    @abstractmethod
    def seat_names(self) -> list[str]:
        """Return by seat a name that tells where it sits, such as "Left"."""

    @abstractmethod
    def draft(self, earlier: Record | None = None) -> Record:
        """Return a new draft, with all that it can keep of an `earlier` one under other rules."""

    @abstractmethod
    def fields(self, draft: Record) -> list[Field]:
        """Return the set-up's questions, with the draft's answers."""

    @abstractmethod
    def answered(self, draft: Record, name: str, value: int) -> Record:
        """Return the draft after one of a field's options is chosen. Its moves may begin anew."""

    @abstractmethod
    def figures(self, draft: Record) -> list[Figure]:
        """Return the numbers that say how the match stands."""

    @abstractmethod
    def with_figures(self, draft: Record, values: Sequence[int]) -> Record:
        """Return the draft with other values for its `figures`."""

    @abstractmethod
    def deal(self, draft: Record) -> Record:
        """Return the draft as a sound record, or raise a SetupError that says what it needs."""

    @abstractmethod
    def symbol(self, card: int) -> tuple[str, str, str]:
        """Return the letter in a card's corner, the art of its suit, and its whole name."""

    @abstractmethod
    def read_cards(self, text: str, picture: Any | None) -> list[int]:
        """Return the cards that a person has typed, or raise a RecordError that shows how to."""

    @abstractmethod
    def diagram(
        self, hands: Mapping[int, Collection[int]], picture: Any | None, view: Any | None
    ) -> Diagram:
        """Return the table, given by seat the cards that are known to be held.

        There is no picture and no view while the draft is not yet sound.
        """

    @abstractmethod
    def question(self, seat: int) -> str:
        """Ask which move another seat made in the opening."""

    @abstractmethod
    def advice(self, move: int) -> str:
        """Return a heading that recommends a move of the opening, such as "Call Roses"."""

    @abstractmethod
    def preview(self, move: int, hand: Collection[int], picture: Any) -> Preview:
        """Return what the table shows while a move of the opening is selected."""

    @abstractmethod
    def reason(self, option: MoveValue, intent: Lesson) -> str:
        """Sum a move of the opening up in a few words, from its figures and what it means."""

    @abstractmethod
    def rival(self, view: Any, verdict: Verdict, intent: Lesson) -> MoveValue | None:
        """Return the move of the opening that a person would most likely make for the best one.

        `intent` says what the best one means.
        """

    @abstractmethod
    def sheet(self, picture: Any) -> Sheet:
        """Return the result of a finished hand, as far as it is known."""

    def win_at_once(self, view: Any, move: int) -> Win | None:
        """Return how a move of the opening wins the match by what is declared, if it can."""
        return None

    def obligation(self, state: Any, picture: Any, card: int) -> str:
        """Name a card that the unknown seat on turn has shown, if that forbids it this one."""
        return ""

    def call_name(self, text: str) -> str:
        """Return the screen's name for a call that is typed as people say it, or else the text."""
        return text

    def move_name(self, move: int, picture: Any) -> str:
        """Return a move's name in a ranking."""
        return self.teller.move_name(move, picture)

    def listed(self, moves: Sequence[int], ranked: bool) -> list[int]:
        """Return those of the moves that are worth a row. If `ranked`, the best comes first."""
        return list(moves)

    def as_known(self, picture: Any) -> Any:
        """Return a partly known hand's picture without what rests on an `unheard_move`."""
        return picture
