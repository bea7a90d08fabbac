"""What the shared screens need from a game's drawing."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from cardtable.art.theme import Theme
from cardtable.engine.game import ViewT
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller, PictureT, Turn
from cardtable.ui.kit.canvas import Box, Point
from cardtable.ui.kit.cards import Face
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.motion import Sprites

BAR = 52
TellerT = TypeVar("TellerT", bound=AnyTeller)


class Mark(NamedTuple):
    """A review's label on a move."""

    word: str
    colour: str


class Scenery(NamedTuple, Generic[ViewT, PictureT]):
    """What a replay shows beside the viewer's own picture."""

    record: Record
    everyone: Sequence[PictureT] | None
    """Every seat's picture, if all hands lie open."""
    view: ViewT | None
    """At a decision that has been judged."""
    marks: Mapping[int, Mark]


class Board(ABC, Generic[TellerT, ViewT, PictureT]):
    """Draws one game's pictures for one viewer. All its words come from the game's telling."""

    theme: ClassVar[Theme]
    band: ClassVar[str]
    """The colour under its name in the menu."""

    def __init__(self, teller: TellerT) -> None:
        self.teller, self.viewer, self.sprites = teller, teller.viewer, Sprites()

    @abstractmethod
    def face(self, card: int) -> Face:
        """As the viewer's deck has it."""

    def small_face(self, card: int) -> Face:
        """One that can be read at a thumb's width."""
        return self.face(card)

    def deck(self) -> list[Face]:
        """The faces that are worth painting before they are played."""
        return []

    @abstractmethod
    def showpiece(self) -> list[Face]:
        """Two to four cards for the menu."""

    @abstractmethod
    def draw(self, ui: Frame, picture: PictureT, turn: Turn[ViewT] | None) -> None:
        """The whole table. With a `turn`, its moves become controls."""

    @abstractmethod
    def button_place(self, ui: Frame, slot: int) -> Box:
        """Of one of the table's two buttons, counted from the bottom."""

    @abstractmethod
    def plate(self, ui: Frame, seat: int) -> Point:
        """Where a seat's remarks point."""

    @abstractmethod
    def result_height(self, picture: PictureT) -> float:
        """What `draw_result` needs."""

    @abstractmethod
    def draw_result(self, ui: Frame, box: Box, picture: PictureT) -> None:
        """How a finished hand was scored."""

    @abstractmethod
    def draw_replay(
        self, ui: Frame, area: Box, picture: PictureT, scenery: Scenery[ViewT, PictureT]
    ) -> None:
        """A smaller table, without controls."""

    def draw_lesson(
        self, ui: Frame, area: Box, picture: PictureT, scenery: Scenery[ViewT, PictureT]
    ) -> None:
        """The table beside the coach, in a still lower area, as the viewer saw it."""
        self.draw_replay(ui, area, picture, scenery)

    @abstractmethod
    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        """A small sign for it in a list."""

    @abstractmethod
    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[PictureT]
    ) -> None:
        """Where the hidden cards probably were, by seat and card, beside where they were."""

    def draw_emblem(self, ui: Frame, foot: Point, zoom: float) -> None:
        """Lies on the menu's cards, and rises from the middle of the band's upper edge."""

    def refuse(self, turn: Turn[ViewT], move: int, card: Hashable) -> None:
        """Try an illegal move, so that the turn says why it is refused, and shake its card."""
        turn.play(move)
        self.sprites.shake(card)

    def scroll(self, steps: int) -> None:
        """The wheel, or Page Up and Page Down."""

    def cancel(self) -> bool:
        """Undoes a half-made choice. Returns whether there was one."""
        return False


AnyBoard: TypeAlias = Board[Any, Any, Any]
