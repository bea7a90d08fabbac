"""This module has the Love Letter cards as faces that the window can paint, in two sizes."""

from dataclasses import dataclass

import pygame
from pygame import Surface

from cardtable.art.primitives import HEIGHT, WIDTH, Primitive
from cardtable.art.theme import CRIMSON, INK, PAPER, Style
from cardtable.games.loveletter.telling.words import portrait
from cardtable.ui.kit import Box, Canvas, surfaces
from cardtable.ui.kit.cards import Back, paint

BACK = Back("loveletter/back")


@surfaces.cached
def _faded(card: int, size: surfaces.Size, radius: int) -> Surface:
    grey = pygame.transform.grayscale(surfaces.art(portrait(card), size, None, radius))
    grey.set_alpha(110)
    return grey


def draw_portrait(canvas: Canvas, card: int, box: Box, gone: bool = False) -> None:
    """Draw the character of a card, in grey if the card is `gone`."""
    if gone:
        place = canvas.pixels(box)
        canvas.surface.blit(_faded(card, place.size, round(6 * canvas.scale)), place)
    else:
        canvas.art(portrait(card), box, radius=6)


@dataclass(frozen=True)
class Card:
    """Implements `Face` with the card's full text, for the viewer's hand and the card in play."""

    marks: tuple[Primitive, ...]
    height = HEIGHT
    is_back = False

    def paint(self, canvas: Canvas) -> None:
        paint(canvas, self.marks)


@dataclass(frozen=True)
class SmallCard:
    """Implements `Face` at the size of a discard. It is red if the discard was `forced`."""

    card: int
    value: int
    name: str
    forced: bool = False
    height = 340
    is_back = False

    def paint(self, canvas: Canvas) -> None:
        ground, ink = (CRIMSON, PAPER) if self.forced else (PAPER, INK)
        canvas.box(Box(0, 0, WIDTH, self.height), ground, 18, "#9C9583", 3)
        canvas.art(portrait(self.card), Box(12, 12, 226, 226), radius=12)
        canvas.disc((46, 48), 88, PAPER)
        canvas.text(str(self.value), (46, 48), Style(66, 700), INK, "centre")
        canvas.text(self.name, (125, 288), Style(48, 600), ink, "centre", 232)
        if self.forced:
            canvas.disc((52, 190), 92, CRIMSON)
            canvas.icon("close", (52, 190), PAPER, 68)
