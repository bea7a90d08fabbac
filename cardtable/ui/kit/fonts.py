"""This module loads fonts, and measures and renders text with pygame. All results are cached.

`scale` is pixels per layout unit, and widths and heights are in layout units.
"""

from functools import lru_cache, partial

import pygame
from pygame import Surface

from cardtable.art import typesetting
from cardtable.art.theme import Style
from cardtable.ui.kit.surfaces import blank, cached

_TRACKING = 0.08
"""Text in capitals has this share of its size as extra space between letters."""


@lru_cache(maxsize=64)
def _font(serif: bool, weight: int, pixels: int) -> pygame.Font:
    return pygame.Font(typesetting.font_file(serif, weight), pixels)


def font(style: Style, scale: float) -> pygame.Font:
    """Return the style's font at its size in pixels, which is never below 4."""
    return _font(style.serif, style.weight, max(round(style.size * scale), 4))


def _shown(text: str, style: Style) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text.upper() if style.capitals else text


@lru_cache(maxsize=4096)
def measure(text: str, style: Style, scale: float) -> float:
    """Return the width of one line."""
    face, text = font(style, scale), _shown(text, style)
    if style.capitals:
        return sum(face.size(letter)[0] / scale + _TRACKING * style.size for letter in text)
    return face.size(text)[0] / scale


@cached
def line(text: str, style: Style, scale: float, colour: str) -> Surface:
    """Render one line on a transparent image that is as high as its font."""
    face, shown = font(style, scale), _shown(text, style)
    surface = blank((round(measure(text, style, scale) * scale) + 2, face.get_height()))
    x = 0.0
    for part in shown if style.capitals else [shown]:
        if face.size(part)[0]:
            surface.blit(face.render(part, True, colour), (round(x), 0))
        x += face.size(part)[0] + _TRACKING * style.size * scale
    return surface


@lru_cache(maxsize=2048)
def fitted(text: str, style: Style, scale: float, width: float) -> tuple[str, Style]:
    """Return a line and its style, shrunk or cut short to fit the width."""
    return typesetting.fitted(text, style, partial(measure, scale=scale), width)


@lru_cache(maxsize=1024)
def wrapped(text: str, style: Style, scale: float, width: float) -> list[str]:
    """Break a text into lines of that width."""
    return typesetting.wrapped(text, style, partial(measure, scale=scale), width)


@lru_cache(maxsize=512)
def fitted_lines(
    text: str, style: Style, scale: float, width: float, height: float
) -> tuple[list[str], Style]:
    """Return the wrapped lines and their style, shrunk to the height as far as is allowed."""
    return typesetting.fitted_lines(text, style, partial(measure, scale=scale), width, height)
