"""The fonts, and fitting text to a place, by whatever measures it."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import fontpkg

from cardtable.art.theme import Style

Measure: TypeAlias = Callable[[str, Style], float]
"""The width of one line."""
CAPITALS_MIDDLE = 0.34
"""Above the baseline, as a share of the size."""
_SMALLEST = 0.78
"""How far a text may shrink to fit."""


@lru_cache
def font_file(serif: bool, weight: int) -> Path:
    """From the font packages."""
    path = fontpkg.path("DM Serif Display") if serif else fontpkg.path("Fira Sans", weight=weight)
    return Path(path)


def smaller_styles(style: Style) -> list[Style]:
    """From the style itself down to the smallest that a text may shrink to."""
    steps = range(int(2 * style.size * (1 - _SMALLEST)) + 1)
    return [style._replace(size=style.size - step / 2) for step in steps]


def fitted(text: str, style: Style, measure: Measure, width: float) -> tuple[str, Style]:
    """Shrunk to the width and, if that isn't enough, cut short."""
    for smaller in smaller_styles(style):
        if measure(text, smaller) <= width:
            return text, smaller
    text = text[: int(width / 2)]
    while text and measure(f"{text}…", smaller) > width:
        text = text[:-1]
    return f"{text}…", smaller


def wrapped(text: str, style: Style, measure: Measure, width: float) -> list[str]:
    """The text's lines. A word that is too long stays whole, and sticks out."""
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
    """The distance from one line to the next."""
    return style.size * (1.15 if style.serif else 1.4)


def fitted_lines(
    text: str, style: Style, measure: Measure, width: float, height: float
) -> tuple[list[str], Style]:
    """Wrapped, and shrunk to the height. At the smallest size it may still be too high."""
    for smaller in smaller_styles(style):
        lines = wrapped(text, smaller, measure, width)
        if len(lines) * leading(smaller) <= height + 1:
            break
    return lines, smaller
