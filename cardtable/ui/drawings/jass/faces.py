"""The faces of the French and the Swiss cards."""

from dataclasses import dataclass

import pygame

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import ACE, TEN, rank_of, suit_of
from cardtable.games.jass.telling.words import DECK, corner, suit_art
from cardtable.ui.kit.canvas import Box, Canvas, Point, around
from cardtable.ui.kit.cards import HEIGHT, WIDTH
from cardtable.ui.kit.surfaces import blank
from cardtable.ui.kit.theme import BLUE, CRIMSON, INK, PAPER, Style

_COLOURS = {"french": (INK, CRIMSON, INK, CRIMSON), "swiss": (BLUE, "#9A6410", CRIMSON, "#2C5E3C")}
_COURTS = {
    "french": (None, "jack", "queen", "king"),
    "swiss": ("banner", "under", "ober", "koenig"),
}
# By rank: the size of the pips, those of the upper half, and those that aren't repeated below.
_SIDES = [(90, 190), (160, 190)]
_PIPS: list[tuple[int, list[tuple[int, int]], list[tuple[int, int]]]] = [
    (62, [(90, 62), (160, 62)], _SIDES),
    (62, [(90, 62), (160, 62)], [*_SIDES, (125, 126)]),
    (62, [(90, 62), (160, 62), (125, 126)], _SIDES),
    (58, [(89, 56), (161, 56), (89, 136), (161, 136)], [(125, 190)]),
    (52, [(89, 52), (161, 52), (89, 148), (161, 148), (125, 100)], []),
]
_WHOLE = Box(0, 0, WIDTH, HEIGHT)


def draw_sign(canvas: Canvas, sign: str, centre: Point, size: float, ground: str = PAPER) -> None:
    """A contract's picture on a disc."""
    canvas.disc(centre, size, ground)
    canvas.art(sign, around(centre, size * 0.7))


@dataclass(frozen=True)
class Back:
    """Both decks share it."""

    height = HEIGHT
    is_back = True

    def paint(self, canvas: Canvas) -> None:
        canvas.art("jass/back", _WHOLE)


@dataclass(frozen=True)
class Card:
    """A face, put together from pips or a court picture."""

    card: int
    deck: str
    corner: str
    height = HEIGHT
    is_back = False

    @classmethod
    def of(cls, card: int, viewer: Viewer) -> "Card":
        """In the viewer's deck and language."""
        return cls(card, viewer.prefers(DECK), corner(viewer, card))

    def paint(self, canvas: Canvas) -> None:
        suit, rank = suit_of(self.card), rank_of(self.card)
        court = _COURTS[self.deck][rank - TEN] if TEN <= rank < ACE else None
        name = suit_art(self.deck, suit)
        symbol = f"jass/pips/{name}"
        canvas.box(_WHOLE, PAPER, 16, "#9C9583", 2)
        half = Canvas(blank(canvas.surface.size), canvas.scale)
        if court:
            half.art(f"jass/courts/{name}-{court}", Box(21, 21, 208, 169.4))
        elif rank == ACE:
            canvas.art("jass/ace", _WHOLE)
            canvas.art(symbol, around(_WHOLE.center, 112))
        else:
            size, repeated, single = _PIPS[rank]
            for surface, places in ((half, repeated), (canvas, single)):
                for place in places:
                    surface.art(symbol, around(place, size))
        style = Style(47 if rank == TEN else 56, 700)
        half.text(self.corner, (33, 36), style, _COLOURS[self.deck][suit], "centre")
        half.art(symbol, around((32, 86), 38))
        canvas.surface.blit(half.surface)
        canvas.surface.blit(pygame.transform.flip(half.surface, True, True))
