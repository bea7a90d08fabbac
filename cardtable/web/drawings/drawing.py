"""What the pages ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from cardtable.art.marks import Mark
from cardtable.engine.telling import AnyTeller, Turn


class Drawing(ABC):
    """One game, for one viewer."""

    folders: ClassVar[Sequence[str]]
    """Where its templates are looked for: `table`, `result`, `position`, and some that may lack."""
    colour: ClassVar[str] = "#0C2B23"
    """For the browser's own bar."""
    theme: ClassVar[str] = "jass"
    """The class of the page's body."""
    cards: ClassVar[Sequence[str]]
    """Their names in records."""
    decks: ClassVar[Sequence[str]]
    showpiece: ClassVar[Sequence[str]]
    """Four of the `cards`."""

    def __init__(self, teller: AnyTeller) -> None:
        self.teller, self.viewer = teller, teller.viewer

    def template(self, name: str) -> list[str]:
        """The first of these that exists."""
        return [f"{folder}/{name}.html" for folder in self.folders]

    @staticmethod
    @abstractmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Mark]:
        """The face of one of the `cards`, in one of the `decks`."""

    @property
    @abstractmethod
    def deck(self) -> str:
        """The folder of the viewer's faces."""

    @property
    def dealt(self) -> Sequence[str]:
        """The `cards` that are in play."""
        return self.cards

    def face(self, card: int | str) -> str:
        """The address of its picture."""
        return f"{self.deck}{card if isinstance(card, str) else self.cards[card]}.svg"

    @abstractmethod
    def label(self, card: int) -> str:
        """What a screen reader says for it."""

    @abstractmethod
    def held(self, picture: Any) -> Sequence[int]:
        """The cards of the seat whose picture it is."""

    @abstractmethod
    def news(self, picture: Any) -> str:
        """What has just happened, for a screen reader."""

    @abstractmethod
    def winners(self, picture: Any) -> Sequence[int]:
        """Return the seats to show over the result of a hand that doesn't end its match."""

    @abstractmethod
    def around(self, count: int) -> Sequence[str]:
        """Where a lobby has so many seats, from the viewer's on."""

    @abstractmethod
    def card_of(self, move: int) -> int | None:
        """The card that a move shows, if any."""

    def figure_of(self, move: int) -> str:
        """For a move that is a number."""
        return ""

    def notation(self, move: int) -> str:
        """As records have the viewer's move."""
        return str(self.teller.game.move_names(self.viewer.me)[move])

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        """Pass the form's move, or its steps so far, to the turn. Raises if it is unreadable."""
        if text := form.get("push") or form.get("move"):
            turn.play(self.teller.game.read_move(text, self.viewer.me))
