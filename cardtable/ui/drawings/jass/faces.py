"""This module turns Jass cards and contracts' symbols into what the window paints.

`ui.kit.cards` paints any `Face` once, and caches the picture under the face's fields. `corner` is
the rank's letter in the viewer's language, and `DECK` the setting for French or Swiss cards.
"""

from dataclasses import dataclass

from cardtable.art.jass import face
from cardtable.art.primitives import HEIGHT
from cardtable.art.theme import PAPER
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.telling.words import DECK, corner
from cardtable.ui.kit import Canvas, Point, around
from cardtable.ui.kit.cards import paint


def draw_sign(canvas: Canvas, sign: str, centre: Point, size: float, ground: str = PAPER) -> None:
    """Draw a contract's symbol on a disc."""
    canvas.disc(centre, size, ground)
    canvas.art(sign, around(centre, size * 0.7))


@dataclass(frozen=True)
class Card:
    """Implements `Face` for a card of the French or the Swiss deck."""

    card: int
    deck: str
    corner: str
    height = HEIGHT
    is_back = False

    @classmethod
    def of(cls, card: int, viewer: Viewer) -> "Card":
        """Return the card's face in the viewer's deck and language."""
        return cls(card, viewer.prefers(DECK), corner(viewer, card))

    def paint(self, canvas: Canvas) -> None:
        paint(canvas, face(self.card, self.deck, self.corner))
