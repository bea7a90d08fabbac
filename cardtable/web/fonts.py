"""This module prepares the fonts for a browser: as small WOFF files, and as outlines for SVG."""

from functools import cache
from io import BytesIO
from typing import Any

from fontTools import subset
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from cardtable.art.theme import Style
from cardtable.art.typesetting import font_file

FILES = {
    "sans-400.woff": (False, 400),
    "sans-600.woff": (False, 600),
    "sans-700.woff": (False, 700),
    "serif.woff": (True, 400),
}
"""This says for each file whether it has serifs, and gives its weight."""
_LETTERS = [*range(0x20, 0x180), *range(0x2010, 0x2030), 0x2212]
"""A name in other letters is set in the phone's own font."""


def woff(name: str) -> bytes:
    """Return one of the `FILES`, cut down to Latin letters, which leaves a twentieth of it.

    That takes half a second, so the server runs it in another process.
    """
    font = TTFont(font_file(*FILES[name]), flavor="woff")
    options = subset.Options(layout_features=["kern", "tnum"], hinting=False)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=_LETTERS)
    cutter.subset(font)
    font.flavor = "woff"
    font.save(file := BytesIO())
    return file.getvalue()


@cache
def _font(serif: bool, weight: int) -> tuple[Any, dict[int, str], int]:
    font = TTFont(font_file(serif, weight))
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


@cache
def glyph(letter: str, serif: bool, weight: int) -> tuple[str, float]:
    """Return a letter's SVG path, with y upwards, and its width, in thousandths of the size."""
    glyphs, names, units = _font(serif, weight)
    pen = SVGPathPen(glyphs, lambda value: str(round(value * 1000 / units)))
    (shape := glyphs[names.get(ord(letter), ".notdef")]).draw(pen)
    return pen.getCommands(), shape.width * 1000 / units


def measure(text: str, style: Style) -> float:
    """Return the width of one line of text that is set in these outlines."""
    return sum(glyph(letter, style.serif, style.weight)[1] for letter in text) * style.size / 1000
