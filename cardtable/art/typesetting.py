"""This module finds the font files, and wraps and shrinks text to fit a box.

The window and the browser pages both use it, each with its own function to measure text.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import fontpkg

from cardtable.art.theme import Style

Measure: TypeAlias = Callable[[str, Style], float]
"""Such a function returns the width of one line."""
CAPITALS_MIDDLE = 0.34
"""The middle of a capital letter lies this share of the font size above the baseline."""
_SMALLEST = 0.78
"""A text may shrink to this share of its size in order to fit."""


@lru_cache
def font_file(serif: bool, weight: int) -> Path:
    """Return the path of a font in the installed font packages."""
    path = fontpkg.path("DM Serif Display") if serif else fontpkg.path("Fira Sans", weight=weight)
    return Path(path)


def smaller_styles(style: Style) -> list[Style]:
    """Return the style and ever smaller ones, down to the smallest that a text may shrink to."""
    steps = range(int(2 * style.size * (1 - _SMALLEST)) + 1)
    return [style._replace(size=style.size - step / 2) for step in steps]


def fitted(text: str, style: Style, measure: Measure, width: float) -> tuple[str, Style]:
    """Return a line and its style, shrunk to the width and, if that isn't enough, cut short."""
    for smaller in smaller_styles(style):
        if measure(text, smaller) <= width:
            return text, smaller
    text = text[: int(width / 2)]
    while text and measure(f"{text}…", smaller) > width:
        text = text[:-1]
    return f"{text}…", smaller


def wrapped(text: str, style: Style, measure: Measure, width: float) -> list[str]:
    """Break a text into lines. A word that is too long stays whole, and sticks out."""
    lines = []
    for paragraph in text.split("\n"):
        # A path has no spaces, so a line may also end after a slash. "12 ± 2" stays whole.
        first, *words = re.split(r"(?<!±)(?= (?!±))|(?<=[/\\])", paragraph)
        lines.append(first)
        for word in words:
            if measure(longer := lines[-1] + word, style) <= width:
                lines[-1] = longer
            else:
                lines.append(word.lstrip(" "))
    return lines


def leading(style: Style) -> float:
    """Return the distance from one line to the next."""
    return style.size * (1.15 if style.serif else 1.4)


def fitted_lines(
    text: str, style: Style, measure: Measure, width: float, height: float
) -> tuple[list[str], Style]:
    """Return the wrapped lines and their style, shrunk to the height as far as is allowed."""
    for smaller in smaller_styles(style):
        lines = wrapped(text, smaller, measure, width)
        if len(lines) * leading(smaller) <= height + 1:
            break
    return lines, smaller
