"""This module draws rich text: paragraphs with words in bold, and large figures with a label."""

import re
from collections.abc import Sequence

from cardtable.art.theme import Style
from cardtable.art.typesetting import leading, smaller_styles
from cardtable.ui.kit.canvas import Box, Canvas, Point

Span = tuple[str, bool]
"""A span is a text, and whether it is bold."""


def _lay_out(
    canvas: Canvas, spans: Sequence[Span], style: Style, width: float
) -> list[tuple[str, Style, float, int]]:
    """Wrap the spans, and return each piece's text, style, x offset and line number."""
    words: list[list[tuple[str, Style]]] = [[]]
    for text, bold in spans:
        for piece in re.findall("[^ ]+ ?| ", text):
            words[-1].append((piece, style._replace(weight=700) if bold else style))
            words += [[]] * piece.endswith(" ")
    pieces, x, line = [], 0.0, 0
    for word in words:
        if x and x + sum(canvas.measure(text.rstrip(), own) for text, own in word) > width:
            x, line = 0, line + 1
        for text, own in word:
            pieces.append((text, own, x, line))
            x += canvas.measure(text, own)
    return pieces


def prose(
    canvas: Canvas, spans: Sequence[Span], box: Box, style: Style, colour: str, middle: bool = False
) -> None:
    """Draw the spans wrapped, shrunk to the box if need be, and centred vertically if `middle`."""
    whole = "".join(text for text, _bold in spans).strip()
    for smaller in smaller_styles(style):
        pieces, step = _lay_out(canvas, spans, smaller, box.w), leading(smaller)
        if not pieces or (pieces[-1][3] + 1) * step <= box.h + 1:
            break
    else:
        canvas.overflows.append(whole)
    before = len(canvas.texts)
    top = box.y + (box.h - (pieces[-1][3] + 1) * step) / 2 if middle and pieces else box.y
    for text, own, x, line in pieces:
        canvas.text(text, (box.x + x, top + (line + 0.5) * step), own, colour)
    canvas.texts[before:] = [whole]


def figure_with(
    canvas: Canvas,
    at: Point,
    figure: tuple[str, Style, str],
    word: tuple[str, Style, str],
    width: float,
) -> float:
    """Draw a figure and a word on one baseline, and return their width.

    Each is given as a text, a style and a colour.
    """
    taken = canvas.text(figure[0], at, *figure[1:]) + 0.4 * word[1].size
    beside = at[0] + taken, at[1] + 0.34 * (figure[1].size - word[1].size)
    return taken + canvas.text(word[0], beside, *word[1:], width=width - taken)
