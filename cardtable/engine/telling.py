"""This module defines how a game is presented to a person, in values that any client can draw.

Each game has a `Teller`, which puts it into words and turns each `Update` of a seat's view into
beats. A beat is one step of an animation: a picture, a pause and a sound. A picture is the game's
own dataclass of all that the seat has been shown so far. The window and the pages draw these.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from cardtable.engine import referee
from cardtable.engine.game import AnyGame, Event, ViewT
from cardtable.engine.record import Record
from cardtable.engine.viewer import Preference, Viewer
from cardtable.language import N_

GameT = TypeVar("GameT", bound=AnyGame)
PictureT = TypeVar("PictureT")
Sound = Literal["card", "deal", "gather", "turn", "chime", "refuse", "out", "win", "lose"]
HINT, YOUR_TURN = N_("Hint"), N_("Your turn")
SPEEDS = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast")}
PACE = {"slow": 1.6, "normal": 1.0, "fast": 0.5}
SWITCH = {False: N_("Off"), True: N_("On")}


class FinishedHand(NamedTuple):
    """Holds one row of a score sheet: a hand's record, and one seat's view at its end."""

    record: Record
    view: Any
    names: Sequence[str]
    """This says who sat in each seat then. A name is empty if it is not known."""


@dataclass(eq=False)
class EarlierHands:
    """Holds a match's finished hands, which are replayed only when a score sheet needs them."""

    game: AnyGame
    seat: int
    records: Sequence[Record]
    names: Sequence[Sequence[str]]
    """These are the players' names, as [hand, seat]."""

    @cached_property
    def _hands(self) -> list[FinishedHand]:
        ends, _refused = referee.replay(self.game, self.records)
        states = {i: end.take([row]) for indices, end in ends for row, i in enumerate(indices)}
        views = {i: self.game.view(states[i], np.array([self.seat])) for i in sorted(states)}
        return [FinishedHand(self.records[i], view, self.names[i]) for i, view in views.items()]

    def __iter__(self) -> Iterator[FinishedHand]:
        return iter(self._hands)


@dataclass(frozen=True)
class Update(Generic[ViewT]):
    """Describes a deal or one move, as one seat saw it."""

    number: int
    """This is the hand's number in its match, from 1."""
    ply: int
    """This counts the moves so far. At 0 a hand begins, or is sent again from its deal."""
    view: ViewT
    events: list[Event]
    record: Record | None = None
    """This is the whole hand once it is over, and None until then."""
    past: bool = False
    """This is set if the update only serves to catch up, and so is not animated."""
    earlier: EarlierHands | tuple[()] = ()
    """At ply 0, these are the hands of the match before this one."""
    stood_in: bool = False
    """This is set if a computer made this move in the viewer's place."""


@dataclass(frozen=True)
class Beat(Generic[PictureT]):
    """Holds one step of a move's animation: a picture, the seconds that it stays, and a sound.

    Every seat gets the same number of beats for a move, so a replay can show them side by side.
    """

    picture: PictureT
    pause: float = 0
    sound: Sound | None = None
    replay_stop: bool = False
    """This is set if a replay stops here. It also stops at each move's last beat."""


class Turn(Generic[ViewT]):
    """Holds the person's turn, which begins once they have been shown all that led to it.

    A game whose moves are chosen in several steps keeps those steps in a subclass.
    """

    def __init__(self, teller: "AnyTeller", view: ViewT, play: Callable[[int], object]) -> None:
        self.teller, self.viewer, self.view = teller, teller.viewer, view
        self.play = play
        """This makes a move. An illegal move is not made, but noted as `refused`."""
        self.refused: int | None = None
        self.hint: int | None = None

    @property
    def progress(self) -> Hashable:
        """Return a value that changes whenever this turn asks the person another question."""
        return None

    def refusal(self, move: int) -> str:
        """Return the rule that forbids an illegal move, in the viewer's language."""
        return self.viewer.say(self.teller.game.refusal(self.view, move))

    def cancel(self) -> bool:
        """Undo the steps chosen so far, and return whether there were any."""
        return False


class Tip(NamedTuple):
    """Holds one piece of advice in the guide for a first hand."""

    title: str
    """A teller leaves this untranslated, since the guide knows a tip by it in every language."""
    text: str
    points_to: Literal["hint", "rules", ""] = ""
    """This names where more help is. Each client adds its own sentence on how to get there."""


class DrillAnswer(NamedTuple):
    """Holds something that can be picked in a drill: a few words, and perhaps a card."""

    label: str
    right: bool
    card: int | None = None


class Drill(NamedTuple):
    """Holds a question that stops a hand, on what a player should have counted."""

    name: str
    """A hand asks each name once."""
    question: str
    answers: Sequence[DrillAnswer]
    several: bool
    """This is set if any number of the answers may be right, even none."""
    solution: str


class Highlight(NamedTuple):
    """Sums up a trick or a turn, for the coach's small diagrams of how a hand goes on."""

    opener: int
    """This is the seat that played the first of the cards."""
    cards: Sequence[int]
    raised: int | None
    """This is the card that takes the trick, if one does."""
    note: str
    welcome: bool
    """This is false if the outcome is bad for the viewer."""


class Passage(NamedTuple):
    """Holds a titled paragraph of a rules page."""

    title: str
    text: str


class Cards(NamedTuple):
    """Holds a row of cards on a rules page, each with a caption."""

    title: str
    cards: Sequence[tuple[int, str]]


class Entry(NamedTuple):
    """Holds a small illustration on a rules page, with a title and a text."""

    art: str
    title: str
    text: str


Page = Sequence[Passage | Cards | Entry]


class Rule(NamedTuple):
    """Describes a house rule on a set-up sheet, where its value is stepped up or down."""

    name: str
    shown: str
    step: Callable[[int], dict[str, Any]]
    """This takes -1 or 1, and returns the fields of the set-up that change."""
    is_switch: bool = False


def within(value: int, allowed: range) -> int:
    """Return the value if it lies in the range, and otherwise the nearer end of the range."""
    return min(max(value, allowed[0]), allowed[-1])


def match_heading(viewer: Viewer, winners: Sequence[int]) -> str:
    """Say who has won a match in which everyone plays alone."""
    if len(winners) > 1:
        return viewer.say("The match is shared")
    return viewer.says(winners[0], "You win the match!", "{name} wins the match")


class Teller(ABC, Generic[GameT, ViewT, PictureT]):
    """Presents one game to one viewer, as beats and as sentences in the viewer's language.

    The texts in the class's attributes are in English, and are translated where they are shown.
    """

    tagline: ClassVar[str]
    rule_sets: ClassVar[Mapping[str, tuple[str, str]]]
    """This has each rule set's name and description."""
    defaults_by_language: ClassVar[Mapping[str, str]] = {}
    """This has the rule set that a newcomer expects, by language, if it isn't the default."""
    preferences: ClassVar[Sequence[Preference]] = ()
    next_hand: ClassVar[str] = N_("Next hand")
    measured: ClassVar[str] = N_("Expected lead in points")
    """This says what the figures in a review measure."""

    def __init__(self, game: GameT, viewer: Viewer) -> None:
        self.game, self.viewer = game, viewer

    def measure_name(self, view: ViewT) -> str:
        """Say what a review's figures measure for the decision in that view."""
        return self.viewer.say(self.measured)

    @property
    def menu_name(self) -> str:
        """Return what players call the game under this rule set."""
        return self.game.title

    @property
    def rules_name(self) -> str:
        """Return the rule set's translated name, such as "Simple Chibre"."""
        return self.viewer.say(self.rule_sets[self.game.rule_set][0])

    @property
    def title(self) -> str:
        """Return a title that names the game and its rule set."""
        return f"{self.game.title} · {self.rules_name}"

    @abstractmethod
    def summary(self) -> str:
        """Describe the match in a few words, such as "12 hands", to go beside the rule set."""

    def house_rules(self) -> list[Rule]:
        """Return the rules that can be changed before a match."""
        return []

    @abstractmethod
    def pages(self) -> Mapping[str, Page]:
        """Return the pages that explain the rules in play, by title."""

    @abstractmethod
    def standing(self, totals: Sequence[int]) -> str:
        """Put the match's totals, which are given by side, into a few words."""

    @abstractmethod
    def beats(self, picture: PictureT | None, update: Update[ViewT]) -> list[Beat[PictureT]]:
        """Return the beats that show an update after the latest picture, which a deal lacks."""

    @abstractmethod
    def caption(self, picture: PictureT, number: int | None) -> str:
        """Say how far play has come, such as "hand 2 · trick 5 of 9"."""

    @abstractmethod
    def chapter(self, picture: PictureT) -> tuple[int, str]:
        """Return the number and the name of the pictured trick or turn."""

    @abstractmethod
    def log(self, picture: PictureT) -> list[tuple[int, str]]:
        """Return what has happened in the hand so far, as pairs of a seat and a sentence."""

    @abstractmethod
    def move_name(self, move: int, picture: PictureT) -> str:
        """Return what a player would call one of the viewer's moves."""

    @abstractmethod
    def heading(self, picture: PictureT) -> str:
        """Say who has won a finished hand, or the match with it."""

    def highlight(self, picture: PictureT) -> Highlight | None:
        """Return a summary if the picture shows a complete trick or a played card, or None."""
        return None

    def turn(self, view: ViewT, play: Callable[[int], object]) -> Turn[ViewT]:
        """Begin the person's turn in that view."""
        return Turn(self, view, play)

    def tips(self, picture: PictureT, view: ViewT | None) -> Iterable[Tip]:
        """Return the guide's tips that fit the picture. `view` is given on the person's turn."""
        return ()

    @property
    def hides_points(self) -> bool:
        """Return whether the viewer has chosen to count an open hand's points alone."""
        return False

    def without_aids(self, picture: PictureT, hide_all: bool = False) -> PictureT:
        """Return the picture without the aids that the viewer has switched off, or without any."""
        return picture

    def drill(self, picture: PictureT, view: ViewT) -> Drill | None:
        """Return the drill that is due on the person's turn, if there is one."""
        return None

    def shortcut(self, picture: PictureT, view: ViewT | None) -> str | None:
        """Return a button's label if the viewer has no real choice left in this hand, or None."""
        return None

    def sure_move(self, view: ViewT) -> int | None:
        """Return the move to make for a viewer who has taken the `shortcut`, if there is one."""
        return None


AnyTeller: TypeAlias = Teller[Any, Any, Any]
