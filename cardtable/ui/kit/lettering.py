"""Fonts, and text as pictures."""

import re
from functools import lru_cache

import fontpkg
import pygame
from pygame import Surface

from cardtable.ui.kit.surfaces import blank, kept
from cardtable.ui.kit.theme import Style

_TRACKING = 0.08
_SMALLEST = 0.78
"""How far a text may shrink to fit."""


@lru_cache
def _file(serif: bool, weight: int) -> str:
    path = fontpkg.path("DM Serif Display") if serif else fontpkg.path("Fira Sans", weight=weight)
    return str(path)


@lru_cache(maxsize=64)
def _font(serif: bool, weight: int, pixels: int) -> pygame.Font:
    return pygame.Font(_file(serif, weight), pixels)


def font(style: Style, scale: float) -> pygame.Font:
    """At the style's size in pixels, but never below 4."""
    return _font(style.serif, style.weight, max(round(style.size * scale), 4))


def _shown(text: str, style: Style) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text.upper() if style.capitals else text


@lru_cache(maxsize=4096)
def measure(text: str, style: Style, scale: float) -> float:
    """The width of one line, in units and not in pixels."""
    face, text = font(style, scale), _shown(text, style)
    if style.capitals:
        return sum(face.size(letter)[0] / scale + _TRACKING * style.size for letter in text)
    return face.size(text)[0] / scale


@kept
def line(text: str, style: Style, scale: float, colour: str) -> Surface:
    """The text on a clear picture, as high as its font."""
    face, shown = font(style, scale), _shown(text, style)
    surface = blank((round(measure(text, style, scale) * scale) + 2, face.get_height()))
    x = 0.0
    for part in shown if style.capitals else [shown]:
        if face.size(part)[0]:
            surface.blit(face.render(part, True, colour), (round(x), 0))
        x += face.size(part)[0] + _TRACKING * style.size * scale
    return surface


def smaller_styles(style: Style) -> list[Style]:
    """From the style itself down to the smallest that a text may shrink to."""
    steps = range(int(2 * style.size * (1 - _SMALLEST)) + 1)
    return [style._replace(size=style.size - step / 2) for step in steps]


@lru_cache(maxsize=2048)
def fitted(text: str, style: Style, scale: float, width: float) -> tuple[str, Style]:
    """Shrunk to the width and, if that isn't enough, cut short."""
    for smaller in smaller_styles(style):
        if measure(text, smaller, scale) <= width:
            return text, smaller
    text = text[: int(width / 2)]
    while text and measure(f"{text}…", smaller, scale) > width:
        text = text[:-1]
    return f"{text}…", smaller


@lru_cache(maxsize=1024)
def wrapped(text: str, style: Style, scale: float, width: float) -> list[str]:
    """The text's lines. A word that is too long stays whole, and sticks out."""
    lines = []
    for paragraph in text.split("\n"):
        # A path has no spaces, so a line may also end after a slash. "12 ± 2" stays whole.
        first, *words = re.split(r"(?<!±)(?= (?!±))|(?<=[/\\])", paragraph)
        lines.append(first)
        for word in words:
            if measure(longer := lines[-1] + word, style, scale) <= width:
                lines[-1] = longer
            else:
                lines.append(word.lstrip(" "))
    return lines


def leading(style: Style) -> float:
    """The distance from one line to the next."""
    return style.size * (1.15 if style.serif else 1.4)


@lru_cache(maxsize=512)
def fitted_lines(
    text: str, style: Style, scale: float, width: float, height: float
) -> tuple[list[str], Style]:
    """Wrapped, and shrunk to the height. At the smallest size it may still be too high."""
    for smaller in smaller_styles(style):
        lines = wrapped(text, smaller, scale, width)
        if len(lines) * leading(smaller) <= height + 1:
            break
    return lines, smaller
