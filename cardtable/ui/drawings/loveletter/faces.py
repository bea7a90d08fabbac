"""The faces of the Love Letter cards."""

from dataclasses import dataclass

import pygame
from pygame import Surface

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling.words import card_name, copies, effect, portrait
from cardtable.ui.kit import surfaces
from cardtable.ui.kit.canvas import Box, Canvas
from cardtable.ui.kit.cards import HEIGHT, WIDTH
from cardtable.ui.kit.theme import CRIMSON, INK, ON_PAPER, PAPER, Style

_DISCS = (
    *("#232F55", "#C4622C", "#A87418", "#3F7D4E", "#3F86A8"),
    *("#35589A", "#1F6F6C", "#A82236", "#5E3A7E", "#C4566B"),
)


@surfaces.kept
def _faded(card: int, size: surfaces.Size, radius: int) -> Surface:
    grey = pygame.transform.grayscale(surfaces.art(portrait(card), size, None, radius))
    grey.set_alpha(110)
    return grey


def draw_portrait(canvas: Canvas, card: int, box: Box, gone: bool = False) -> None:
    """In grey if the card is `gone`."""
    if gone:
        place = canvas.pixels(box)
        canvas.surface.blit(_faded(card, place.size, round(6 * canvas.scale)), place)
    else:
        canvas.art(portrait(card), box, radius=6)


@dataclass(frozen=True)
class Back:
    height = HEIGHT
    is_back = True

    def paint(self, canvas: Canvas) -> None:
        canvas.art("loveletter/back", Box(0, 0, WIDTH, HEIGHT))


@dataclass(frozen=True)
class Card:
    """A face with its text, for the hand and the stage."""

    card: int
    value: int
    name: str
    effect: str
    copies: str
    height = HEIGHT
    is_back = False

    @classmethod
    def of(cls, card: int, edition: Edition, viewer: Viewer) -> "Card":
        """In the viewer's language."""
        words = card_name(viewer, card), effect(viewer, card), copies(viewer, edition.copies[card])
        return cls(card, edition.values[card], *words)

    def paint(self, canvas: Canvas) -> None:
        canvas.box(Box(0, 0, WIDTH, HEIGHT), PAPER, 16, "#9C9583", 2)
        canvas.disc((31, 31), 42, _DISCS[self.card])
        canvas.text(str(self.value), (31, 31), Style(29, 700), PAPER, "centre")
        canvas.text(self.name, (61, 32), Style(33, serif=True), INK, width=180)
        canvas.art(portrait(self.card), Box(10, 60, 230, 230), radius=8)
        canvas.paragraph(self.effect, Box(10, 295, 230, 54), Style(18), INK, "centre", True)
        canvas.text(self.copies, (125, 362), Style(15, 600), ON_PAPER.quiet, "centre")


@dataclass(frozen=True)
class SmallCard:
    """Stays readable at the size of a discard."""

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
