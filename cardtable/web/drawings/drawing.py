"""This module defines `Drawing`, the interface through which the HTML templates show any game.

Templates know it as `d`. It adds what only pages need to the game's teller, which words the game
for every client. A picture is the table as the viewer has been shown it so far.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from cardtable.art.primitives import Primitive
from cardtable.engine.telling import AnyTeller, Turn


class Drawing(ABC):
    """Helps the templates to show one game to one viewer, and reads that game's forms."""

    folders: ClassVar[Sequence[str]]
    """Its templates are looked for here. It needs `table`, `result` and `position`."""
    colour: ClassVar[str] = "#0C2B23"
    """This is the colour of the browser's own bar."""
    theme: ClassVar[str] = "jass"
    """This is the CSS class of the page's body."""
    cards: ClassVar[Sequence[str]]
    """These are the cards' names in records."""
    decks: ClassVar[Sequence[str]]
    sample_cards: ClassVar[Sequence[str]]
    """These four of the `cards` decorate the start page and the page for joining."""

    def __init__(self, teller: AnyTeller) -> None:
        self.teller, self.viewer = teller, teller.viewer
        self.single_hand = False
        """This is true for a daily deal, which has no match to win."""

    @property
    def game_name(self) -> str:
        """Return the name by which a newcomer finds the game among the others."""
        return self.teller.menu_name

    def template(self, name: str) -> list[str]:
        """Return the paths at which a template may lie. The first that exists is used."""
        return [f"{folder}/{name}.html" for folder in self.folders]

    @staticmethod
    @abstractmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Primitive]:
        """Return the shapes and texts on the face of one of the `cards`, in one of the `decks`."""

    @property
    @abstractmethod
    def deck(self) -> str:
        """Return the address of the folder with the viewer's card faces."""

    @property
    def cards_in_play(self) -> Sequence[str]:
        """Return the `cards` that this rule set uses, whose faces a page loads in advance."""
        return self.cards

    def face(self, card: int | str) -> str:
        """Return the address of a card's image. The card is given by its number or its name."""
        return f"{self.deck}{card if isinstance(card, str) else self.cards[card]}.svg"

    def thumbnail(self, card: int) -> tuple[str, int] | None:
        """Return the art and the number for a tiny card, or None if its face can be read so."""
        return None

    @abstractmethod
    def label(self, card: int) -> str:
        """Return what a screen reader says for a card."""

    @abstractmethod
    def held(self, picture: Any) -> Sequence[int]:
        """Return the cards in the hand of the seat whose picture it is."""

    @abstractmethod
    def news(self, picture: Any) -> str:
        """Say what has just happened, for a screen reader."""

    @abstractmethod
    def winners(self, picture: Any) -> Sequence[int]:
        """Return the seats to show over the result of a hand that doesn't end its match."""

    @abstractmethod
    def lobby_positions(self, count: int) -> Sequence[str]:
        """Return the CSS classes that place so many seats in a lobby, from the viewer's on."""

    @abstractmethod
    def card_of(self, move: int) -> int | None:
        """Return the card that stands for a move, or None if there is none."""

    def figure_of(self, move: int) -> str:
        """Return the number that stands for a move, such as a prediction, or an empty text."""
        return ""

    def notation(self, move: int) -> str:
        """Return the viewer's move as records write it."""
        return str(self.teller.game.move_names(self.viewer.me)[move])

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        """Pass the form's move, or its steps so far, to the turn. Raise if it is unreadable."""
        if text := form.get("push") or form.get("move"):
            turn.play(self.teller.game.read_move(text, self.viewer.me))
