"""This module draws card faces and icons as SVG, for the pages.

A face is a list of marks (plates, art and text), from which the window draws it too. An SVG in an
`img` may load nothing else, so each holds its art, and its letters as outlines.
"""

import re
from collections.abc import Sequence
from functools import cache

from cardtable.art import typesetting
from cardtable.art.primitives import (
    HEIGHT,
    WIDTH,
    Art,
    Line,
    Paragraph,
    Primitive,
    RoundedRect,
    Twice,
)
from cardtable.paths import ASSETS
from cardtable.web.fonts import glyph, measure

SVG_START = '<svg xmlns="http://www.w3.org/2000/svg"'


def _symbol(name: str, identity: str) -> str:
    """Return an SVG file from the assets as a `symbol` element with that id."""
    source = (ASSETS / f"{name}.svg").read_text("utf-8")
    found = re.search(r'viewBox="(.*?)".*?>(.*)</svg>', source, re.DOTALL)
    assert found
    body = re.sub(r'<title>.*?</title>| id="[^"]*"', "", found[2])
    frame = f'viewBox="{found[1]}" preserveAspectRatio="none"'
    return f'<symbol id="{identity}" {frame}>{body}</symbol>'


@cache
def icons() -> str:
    """Return one SVG with all icons, each under its name and in the colour of the text."""
    names = sorted(path.stem for path in (ASSETS / "icons").glob("*.svg"))
    symbols = "".join(_symbol(f"icons/{name}", name) for name in names)
    return f"{SVG_START}>{symbols.replace('#fff', 'currentColor')}</svg>"


class _Painter:
    """Turns marks into SVG elements, and collects the `definitions` that they refer to."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def paint(self, mark: Primitive) -> str:
        match mark:
            case RoundedRect((x, y, w, h), fill, radius, edge, thickness):
                inset = thickness / 2 if edge else 0
                place = f'x="{x + inset}" y="{y + inset}"'
                size = f'width="{w - 2 * inset}" height="{h - 2 * inset}"'
                stroke = f'stroke="{edge or "none"}" stroke-width="{thickness}"'
                return f'<rect {place} {size} rx="{radius}" fill="{fill}" {stroke}/>'
            case Art(name, (x, y, w, h), radius):
                identity = name.replace("/", "-")
                self.definitions[identity] = _symbol(name, identity)
                place = f'x="{x}" y="{y}" width="{w}" height="{h}"'
                use = f'<use href="#{identity}" {place}/>'
                clip = f'<clipPath id="in-{identity}"><rect {place} rx="{radius}"/></clipPath>'
                return f'{clip}<g clip-path="url(#in-{identity})">{use}</g>' if radius else use
            case Line():
                return self._line(mark)
            case Paragraph(text, (x, y, w, h), style, colour):
                lines, style = typesetting.fitted_lines(text, style, measure, w, h)
                step = typesetting.leading(style)
                top = y + (h - step * (len(lines) - 1)) / 2
                return "".join(
                    self._line(Line(line, (x + w / 2, top + step * row), style, colour, width=w))
                    for row, line in enumerate(lines)
                )
            case Twice(marks):
                half = "".join(map(self.paint, marks))
                return f'{half}<g transform="rotate(180 {WIDTH / 2} {HEIGHT / 2})">{half}</g>'

    def _line(self, line: Line) -> str:
        text, style = typesetting.fitted(line.text, line.style, measure, line.width or WIDTH)
        x = line.at[0] - measure(text, style) / 2 * (line.align == "centre")
        y, scale = line.at[1] + typesetting.CAPITALS_MIDDLE * style.size, style.size / 1000
        letters, along = [], 0.0
        for letter in text:
            path, width = glyph(letter, style.serif, style.weight)
            identity = f"{'serif' if style.serif else 'sans'}{style.weight}-{ord(letter)}"
            self.definitions[identity] = f'<path id="{identity}" d="{path}"/>'
            letters.append(f'<use href="#{identity}" x="{along:.0f}"/>')
            along += width
        transform = f"matrix({scale} 0 0 {-scale} {x:.1f} {y:.1f})"
        return f'<g fill="{line.colour}" transform="{transform}">{"".join(letters)}</g>'


def face(marks: Sequence[Primitive]) -> str:
    """Return the SVG document of a card with these marks."""
    body = "".join(map((painter := _Painter()).paint, marks))
    size = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}"'
    return f"{SVG_START} {size}><defs>{''.join(painter.definitions.values())}</defs>{body}</svg>"
