"""How a game is told: plain values and sentences, which any client can draw."""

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
    """One row of a score sheet: a hand's record, and one seat's view at its end."""

    record: Record
    view: Any
    names: Sequence[str]
    """Who sat in each seat then. A name is empty if it is not known."""


@dataclass(eq=False)
class EarlierHands:
    """The finished hands of a match. They are replayed only when a score sheet needs them."""

    game: AnyGame
    seat: int
    records: Sequence[Record]
    names: Sequence[Sequence[str]]
    """Who played each hand, as [hand, seat]."""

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
    """One step of a hand, as one seat saw it."""

    number: int
    """Of the hand in its match, from 1."""
    ply: int
    """The moves made so far. At 0 a hand begins, or is told again from its deal."""
    view: ViewT
    events: list[Event]
    record: Record | None = None
    """The whole hand, once it is over."""
    past: bool = False
    """Told to catch up, so not worth animating."""
    earlier: EarlierHands | tuple[()] = ()
    """At ply 0, the hands of the match before this one."""


@dataclass(frozen=True)
class Beat(Generic[PictureT]):
    """The table at one moment of a move's telling. Every seat is told a move in as many beats."""

    picture: PictureT
    pause: float = 0
    sound: Sound | None = None
    still: bool = False
    """Whether a replay stops here. It also stops at each move's last beat."""


class Turn(Generic[ViewT]):
    """The person's turn, which begins once they have been shown all that led to it.

    A game whose moves are chosen in several steps keeps those steps in a subclass.
    """

    def __init__(self, teller: "AnyTeller", view: ViewT, play: Callable[[int], object]) -> None:
        self.teller, self.viewer, self.view = teller, teller.viewer, view
        self.play = play
        """Makes a move. An illegal move is not made, but noted as `refused`."""
        self.refused: int | None = None
        self.hint: int | None = None

    @property
    def progress(self) -> Hashable:
        """A value that changes whenever the person is asked another question within this turn."""
        return None

    def refusal(self, move: int) -> str:
        """Return the rule that forbids an illegal move, in the viewer's language."""
        return self.viewer.say(self.teller.game.refusal(self.view, move))

    def cancel(self) -> bool:
        """Undo the steps chosen so far, and return whether there were any."""
        return False


class Tip(NamedTuple):
    """One piece of advice in the guide for a first hand."""

    title: str
    text: str
    points_to: Literal["hint", "rules", ""] = ""
    """Where more help is found. Each client adds its own sentence on how to get there."""


class Highlight(NamedTuple):
    """A trick or a turn in small."""

    opener: int
    cards: Sequence[int]
    raised: int | None
    """The one of them that takes the trick."""
    note: str
    welcome: bool
    """Whether it is no bad news for the viewer."""


class Passage(NamedTuple):
    """A text on a rules page."""

    title: str
    text: str


class Cards(NamedTuple):
    """A row of cards on a rules page, each with a caption."""

    title: str
    cards: Sequence[tuple[int, str]]


class Entry(NamedTuple):
    """A small picture on a rules page, with a title and a text."""

    art: str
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


def within(value: int, allowed: range) -> int:
    """For stepping a house rule: the value, or the nearer end of the range."""
    return min(max(value, allowed[0]), allowed[-1])


def match_heading(viewer: Viewer, winners: Sequence[int]) -> str:
    """Say who has won a match in which everyone plays alone."""
    if len(winners) > 1:
        return viewer.say("The match is shared")
    return viewer.says(winners[0], "You win the match!", "{name} wins the match")


class Teller(ABC, Generic[GameT, ViewT, PictureT]):
    """Tells one game to one viewer. The texts of the class itself are still to be translated."""

    tagline: ClassVar[str]
    rule_sets: ClassVar[Mapping[str, tuple[str, str]]]
    """The name and a description of each."""
    defaults_by_language: ClassVar[Mapping[str, str]] = {}
    """The rule set that a newcomer expects, by language, if it isn't the default."""
    preferences: ClassVar[Sequence[Preference]] = ()
    next_hand: ClassVar[str] = N_("Next hand")
    measured: ClassVar[str] = N_("Expected lead in points")
    """What a review's figures are."""

    def __init__(self, game: GameT, viewer: Viewer) -> None:
        self.game, self.viewer = game, viewer

    def measure_name(self, view: ViewT) -> str:
        """What the figures are for a decision in that view."""
        return self.viewer.say(self.measured)

    @property
    def menu_name(self) -> str:
        """What players call the game under this rule set."""
        return self.game.title

    @property
    def rules_name(self) -> str:
        """Such as "Simple Chibre"."""
        return self.viewer.say(self.rule_sets[self.game.rule_set][0])

    @property
    def title(self) -> str:
        """The game and its rule set."""
        return f"{self.game.title} · {self.rules_name}"

    @abstractmethod
    def summary(self) -> str:
        """The table in a few words, beside its rule set's name."""

    def house_rules(self) -> list[Rule]:
        """Return the rules that can be changed before a match."""
        return []

    @abstractmethod
    def pages(self) -> Mapping[str, Page]:
        """The rules in play, by the titles of their pages."""

    @abstractmethod
    def standing(self, totals: Sequence[int]) -> str:
        """A score by side, in a few words."""

    @abstractmethod
    def beats(self, picture: PictureT | None, update: Update[ViewT]) -> list[Beat[PictureT]]:
        """What follows the latest picture; a deal needs none."""

    @abstractmethod
    def caption(self, picture: PictureT, number: int | None) -> str:
        """How far the hand of that number has come."""

    @abstractmethod
    def chapter(self, picture: PictureT) -> tuple[int, str]:
        """The number and name of the trick or turn."""

    @abstractmethod
    def log(self, picture: PictureT) -> list[tuple[int, str]]:
        """What has happened so far, by seat and in words."""

    @abstractmethod
    def move_name(self, move: int, picture: PictureT) -> str:
        """One of the viewer's moves, as a player would call it."""

    @abstractmethod
    def heading(self, picture: PictureT) -> str:
        """Who has won a finished hand, or the match with it."""

    def highlight(self, picture: PictureT) -> Highlight | None:
        """If the picture shows a trick or a turn at its height."""
        return None

    def turn(self, view: ViewT, play: Callable[[int], object]) -> Turn[ViewT]:
        """Begin the person's turn in that view."""
        return Turn(self, view, play)

    def tips(self, picture: PictureT, view: ViewT | None) -> Iterable[Tip]:
        """Return the guide's tips that fit the picture. `view` is given on the person's turn."""
        return ()

    def shortcut(self, picture: PictureT, view: ViewT | None) -> str | None:
        """A button's label, if the rest of the hand needs no more choices from the viewer."""
        return None

    def sure_move(self, view: ViewT) -> int | None:
        """The move to make on that shortcut."""
        return None


AnyTeller: TypeAlias = Teller[Any, Any, Any]
