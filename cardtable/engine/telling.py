"""How a game is told: plain values and sentences, which any client can draw."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from cardtable.engine import referee
from cardtable.engine.game import AnyGame, Event, ViewT
from cardtable.engine.record import Record
from cardtable.engine.viewer import Preference, Viewer
from cardtable.language import N_

GameT = TypeVar("GameT", bound=AnyGame)
PictureT = TypeVar("PictureT")
Noise = Literal["card", "deal", "gather", "turn", "chime", "refuse", "out", "win", "lose"]
HINT, YOUR_TURN = N_("Hint"), N_("Your turn")
SPEEDS = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast")}
PACE = {"slow": 1.6, "normal": 1.0, "fast": 0.5}
_FAR_BEHIND = 12
"""Beats. People online don't wait for our pauses."""
SWITCH = {False: N_("Off"), True: N_("On")}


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


@dataclass(frozen=True)
class Beat(Generic[PictureT]):
    """The table at one moment of a move's telling. Every seat is told a move in as many beats."""

    picture: PictureT
    pause: float = 0
    noise: Noise | None = None
    still: bool = False
    """Whether a replay stops here. It also stops at each move's last beat."""

    def seconds(self, speed: str, waiting: int) -> float:
        """How long it stays, with so many beats still to come."""
        return self.pause * PACE[speed] * (0.3 if waiting > _FAR_BEHIND else 1)


@dataclass
class Turn(Generic[ViewT]):
    """The person is to move, and has been shown all that led here."""

    view: ViewT
    play: Callable[[int], object]
    refuse: Callable[[], object]
    hint: int | None = None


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


class Teller(ABC, Generic[GameT, ViewT, PictureT]):
    """Tells one game to one viewer. The texts of the class itself are still to be translated."""

    tagline: ClassVar[str]
    rule_sets: ClassVar[Mapping[str, tuple[str, str]]]
    """The name and a description of each."""
    customs: ClassVar[Mapping[str, str]] = {}
    """The rule set that a newcomer expects, by language, if it isn't the default."""
    preferences: ClassVar[Sequence[Preference]] = ()
    next_hand: ClassVar[str] = N_("Next hand")
    measured: ClassVar[str] = N_("Expected lead in points")
    """What a review's figures are."""

    def __init__(self, game: GameT, viewer: Viewer) -> None:
        self.game, self.viewer = game, viewer
        self.earlier: list[ViewT] = []
        """How the match's earlier hands ended, as far as they are known."""

    def recall(self, records: Sequence[Record]) -> None:
        """Takes in the finished hands before the one that is being told."""
        ends, _refused = referee.replay(self.game, records)
        rows = {i: end.take([row]) for indices, end in ends for row, i in enumerate(indices)}
        self.earlier = [self.game.view(rows[i], np.array([self.viewer.me])) for i in sorted(rows)]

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

    @abstractmethod
    def house_rules(self) -> list[Rule]:
        """What can be changed before a match."""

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

    def tips(self, picture: PictureT, view: ViewT | None) -> Iterable[tuple[str, str]]:
        """For a first hand: the titles and texts that fit. `view` comes on the person's turn."""
        return ()

    def shortcut(self, picture: PictureT, view: ViewT | None) -> str | None:
        """A button's label, if the rest of the hand needs no more choices from the viewer."""
        return None

    def sure_move(self, view: ViewT) -> int | None:
        """The move to make on that shortcut."""
        return None


AnyTeller: TypeAlias = Teller[Any, Any, Any]
