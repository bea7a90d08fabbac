"""A Board draws one game's table. It is all that the shared screens know of a game's look.

Each game implements it under `drawings`. A board draws a picture: a plain value that says what one
seat sees at one moment. Its words come from the game's teller, and the viewer is the person who
looks on, with their seat, language and preferences.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from cardtable.art.theme import Theme
from cardtable.engine.game import ViewT
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller, PictureT, Turn
from cardtable.presenter.analysis.presenter import AnalysisPresenter
from cardtable.ui.kit import Box, Face, Frame, Point
from cardtable.ui.kit.animation import Sprites

BAR = 52
"""This is the height of the bar along the top of a table."""
TellerT = TypeVar("TellerT", bound=AnyTeller)


class MoveLabel(NamedTuple):
    """Holds the label that a review puts on a move, such as "Best"."""

    word: str
    colour: str


class ReplayContext(NamedTuple, Generic[ViewT, PictureT]):
    """Holds what a replay shows in addition to the viewer's own picture."""

    record: Record
    everyone: Sequence[PictureT] | None
    """This has every seat's picture, if all hands lie open."""
    view: ViewT | None
    """This is the viewer's view at a decision that has been reviewed, and otherwise None."""
    marks: Mapping[int, MoveLabel]


class LessonContext(NamedTuple, Generic[ViewT]):
    """Holds what the table beside a lesson shows in addition to the viewer's picture."""

    view: ViewT
    marks: Mapping[int, MoveLabel]
    tags: Mapping[int, str]
    """These are a few words to put beside a seat, by seat."""
    clues: Collection[int]
    """These are the numbers of the tricks or turns on which the lesson rests."""
    lit_seat: int | None = None
    lit_clues: Collection[int] = ()
    """These, and the seat, belong to the step that is being pointed at."""


class Board(ABC, Generic[TellerT, ViewT, PictureT]):
    """Draws one game's pictures for one viewer."""

    theme: ClassVar[Theme]
    band: ClassVar[str]
    """This is the colour behind the game's name on its tile in the menu."""

    def __init__(self, teller: TellerT) -> None:
        self.teller, self.viewer, self.sprites = teller, teller.viewer, Sprites()
        self.marks_cards = False
        """If this is set, `draw` marks the viewer's cards for a newcomer."""
        self.single_hand = False
        """If this is set, the hand belongs to no match, so a match's goal is not shown."""

    @abstractmethod
    def face(self, card: int) -> Face:
        """Return a card's face in the viewer's deck."""

    def small_face(self, card: int) -> Face:
        """Return a face that can be read at thumbnail size."""
        return self.face(card)

    def shown_cards(self, picture: PictureT) -> list[tuple[str, Sequence[int]]]:
        """Return the groups of cards that seats have shown from their hands, each with a label."""
        return []

    def deck(self) -> list[Face]:
        """Return the faces that should be rendered ahead, before they are played."""
        return []

    @abstractmethod
    def menu_cards(self) -> list[Face]:
        """Return two to four cards that stand for the game in the menu."""

    @abstractmethod
    def draw(self, ui: Frame, picture: PictureT, turn: Turn[ViewT] | None) -> None:
        """Draw the whole table. With a `turn`, its moves become controls."""

    @abstractmethod
    def button_box(self, ui: Frame, slot: int) -> Box:
        """Return the box of one of the table's two buttons, counted from the bottom."""

    @abstractmethod
    def bubble_anchor(self, ui: Frame, seat: int) -> Point:
        """Return the point at which a seat's speech bubbles point."""

    @abstractmethod
    def result_height(self, picture: PictureT) -> float:
        """Return the height that `draw_result` needs."""

    @abstractmethod
    def draw_result(self, ui: Frame, box: Box, picture: PictureT) -> None:
        """Draw how a finished hand was scored."""

    @abstractmethod
    def draw_replay(
        self, ui: Frame, area: Box, picture: PictureT, context: ReplayContext[ViewT, PictureT]
    ) -> None:
        """Draw a smaller table, on which no move can be made."""

    @abstractmethod
    def draw_lesson(
        self, ui: Frame, area: Box, picture: PictureT, context: LessonContext[ViewT]
    ) -> None:
        """Draw the table as the viewer saw it at a decision, beside the coach's lesson."""

    @abstractmethod
    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        """Draw a small symbol for a move in a list."""

    @abstractmethod
    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[PictureT]
    ) -> None:
        """Draw the hidden cards' `chances`, as [seat, card], and mark where they really were."""

    def draw_analysis(self, ui: Frame, area: Box, presenter: AnalysisPresenter) -> None:
        """Draw the middle of the analysis board. By default it is the table of the seat on turn."""
        position, me = presenter.situation.position, self.viewer.me
        assert position
        context: LessonContext[Any] = LessonContext(position.view(me), {}, {}, ())
        self.draw_lesson(ui, area, position.picture(me), context)

    def draw_course(
        self, ui: Frame, side: Box, area: Box, display: Any, turn: Turn[ViewT] | None
    ) -> None:
        """Draw a step's table in the `area`, and its aid at the `side`, if the game has a course.

        `display` is what the step's stage has made of the picture.
        """

    def draw_emblem(self, ui: Frame, foot: Point, zoom: float) -> None:
        """Draw over the cards of the menu's tile. `foot` is the middle of the band's top edge."""

    def refuse(self, turn: Turn[ViewT], move: int, card: Hashable) -> None:
        """Try an illegal move, so that the turn says why it is refused, and shake its card."""
        turn.play(move)
        self.sprites.shake(card)

    def scroll(self, steps: int) -> None:
        """Handle the wheel, or Page Up and Page Down."""

    def cancel(self) -> bool:
        """Close any pop-up that the board has open, and return whether there was one."""
        return False


AnyBoard: TypeAlias = Board[Any, Any, Any]
