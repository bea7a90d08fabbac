"""What the shared screens need from a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from cardtable.engine.record import Record
from cardtable.storage.settings import Settings
from cardtable.tables.table import Update
from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box, Point
from cardtable.ui.kit.cards import Face
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.motion import Sprites
from cardtable.ui.kit.sound import Noise
from cardtable.ui.kit.theme import Theme

BAR = 52
PictureT = TypeVar("PictureT")


@dataclass(frozen=True)
class Beat(Generic[PictureT]):
    """The table at one moment of a move's telling. Every seat is told a move in as many beats."""

    picture: PictureT
    pause: float = 0
    noise: Noise | None = None
    still: bool = False
    """Whether a replay stops here. It also stops at each move's last beat."""


@dataclass
class Turn:
    """The person is to move, and has been shown all that led here."""

    view: Any
    play: Callable[[int], object]
    refuse: Callable[[], object]
    hint: int | None = None


class Mark(NamedTuple):
    word: str
    colour: str


class Board(Protocol[PictureT]):
    """One game's table, as one seat sees it."""

    sprites: Sprites
    company: Company

    def tell(self, picture: PictureT | None, update: Update) -> list[Beat[PictureT]]: ...

    def caption(self, picture: PictureT, number: int | None) -> str: ...

    def draw(self, ui: Frame, picture: PictureT, turn: Turn | None) -> None: ...

    def button_place(self, ui: Frame) -> Box:
        """Of the lowest of the table's buttons."""

    def plate(self, ui: Frame, seat: int) -> Point:
        """Where a seat's remarks point."""

    def scroll(self, steps: int) -> None: ...

    def cancel(self) -> bool:
        """Undoes a half-made choice, if there is one."""

    def shortcut(self, picture: PictureT, turn: Turn | None) -> str | None:
        """A button's label, if the rest of the hand needs no more choices from the viewer."""

    def sure_move(self, view: Any) -> int | None:
        """The move to make on that shortcut."""

    def tips(self, picture: PictureT, view: Any, settings: Settings) -> Iterator[tuple[str, str]]:
        """For a first hand: the titles and texts that fit. `view` comes on the person's turn."""

    def result(self, picture: PictureT) -> tuple[str, float]:
        """The title and height of the result."""

    def draw_result(self, ui: Frame, box: Box, picture: PictureT) -> None: ...

    def draw_replay(
        self,
        ui: Frame,
        area: Box,
        picture: PictureT,
        everyone: Sequence[PictureT] | None,
        view: Any,
        marks: Mapping[int, Mark],
        record: Record,
    ) -> None:
        """`everyone` opens all hands. `view` comes with a decision, whose moves may be marked."""

    def story(self, picture: PictureT, settings: Settings) -> list[tuple[int, str]]:
        """What has happened so far, by seat and in words."""

    def chapter(self, picture: PictureT) -> tuple[int, str]:
        """The number and name of the trick or turn."""

    def move_name(self, move: int, picture: PictureT, settings: Settings) -> str: ...

    def draw_move(self, ui: Frame, move: int, box: Box) -> None: ...

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[PictureT]
    ) -> None: ...


class Cards(NamedTuple):
    """A row of cards on a rules page, each with a caption."""

    title: str
    cards: Sequence[tuple[Face, str]]


class Entry(NamedTuple):
    """A small picture on a rules page, with a title and a text."""

    art: str
    title: str
    text: str


class Passage(NamedTuple):
    title: str
    text: str


Page = Sequence[Passage | Cards | Entry]


class Rule(NamedTuple):
    """A house rule that is stepped through."""

    name: str
    shown: str
    step: Callable[[int], dict[str, Any]]
    """Returns the changes to the set-up."""
    is_switch: bool = False


@dataclass(frozen=True)
class GameScreens:
    board: Callable[[Any, Company], Board[Any]]
    theme: Theme
    tagline: str
    rule_sets: Mapping[str, tuple[str, str]]
    """The name and a description of each."""
    summary: Callable[[Any], str]
    house_rules: Callable[[Any, Settings], list[Rule]]
    pages: Callable[[Any, Settings], Mapping[str, Page]]
    showpiece: Callable[[Settings], list[Face]]
    standing: Callable[[Sequence[int], int], str]
    """A match's totals in a few words, for a seat."""
    next_hand: str
    in_percent: bool
    measured: str
    """What a review's figures are."""
