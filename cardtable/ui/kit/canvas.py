"""A canvas draws shapes, images and text on a pygame surface, independent of its resolution.

All coordinates are layout units, in which the window is at least 1280 by 800. A colour is #RRGGBB,
or #RRGGBBAA to be translucent.
"""

from collections.abc import Sequence
from typing import Literal

from pygame import FRect, Rect, Surface

from cardtable.art.theme import Style
from cardtable.art.typesetting import CAPITALS_MIDDLE, leading
from cardtable.ui.kit import fonts, surfaces

Box = FRect
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}


def around(centre: Point, width: float, height: float | None = None) -> Box:
    """Return the box with that centre. Without a `height` it is a square."""
    height = width if height is None else height
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def columns(box: Box, count: int, gap: float = 0) -> list[Box]:
    """Cut the box into equal parts from left to right, with a `gap` between them."""
    width = (box.w - gap * (count - 1)) / max(count, 1)
    return [Box(box.x + index * (width + gap), box.y, width, box.h) for index in range(count)]


def stroke(points: Sequence[Point], colour: str, width: float) -> str:
    """Return an SVG polyline for `Canvas.vector`."""
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


class Canvas:
    """Draws at `scale` pixels a unit. `flat` is the classic look: tight corners, no shadows."""

    def __init__(self, surface: Surface, scale: float, flat: bool = False) -> None:
        self.surface, self.scale, self.flat = surface, scale, flat
        self.area = Box(0, 0, surface.width / scale, surface.height / scale)
        self.texts: list[str] = []
        self.overflows: list[str] = []
        """These texts didn't fit their place."""

    def pixels(self, box: Box) -> Rect:
        """Return the box in pixels. It is never thinner than one."""
        x, y, width, height = (round(each * self.scale) for each in box)
        return Rect(x, y, max(width, 1), max(height, 1))

    def fill(self, box: Box, colour: str) -> None:
        """Fill a box with square corners."""
        # A fill doesn't blend, so a see-through colour is laid on as a picture.
        if len(colour) > len("#RRGGBB"):
            self.box(box, colour, 0)
        else:
            self.surface.fill(colour, self.pixels(box))

    def box(
        self,
        box: Box,
        fill: str | None,
        radius: float = 14,
        edge: str | None = None,
        thickness: float = 1,
        blur: float = 0,
    ) -> None:
        """Draw a rounded box, with an `edge` of that `thickness` and a shadow as wide as `blur`."""
        place = self.pixels(box)
        if self.flat and 2 * radius < min(box.size):
            radius = min(radius, 4)
        corner = round(radius * self.scale)
        if blur and not self.flat:
            spread = round(blur * self.scale)
            shade = surfaces.shadow(place.size, corner, spread)
            self.surface.blit(shade, place.move(-spread, -spread // 2))
        width = max(round(thickness * self.scale * 2) / 2, 1)
        self.surface.blit(surfaces.rounded(place.size, corner, fill, edge, width), place)

    def disc(
        self,
        centre: Point,
        size: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 1,
    ) -> None:
        """Draw a circle whose diameter is `size`, with an `edge` of that `width`."""
        self.box(around(centre, size), fill, size, edge, width)

    def dashed(self, box: Box, colour: str) -> None:
        """Draw the box's outline in dashes."""

        # The SVG loader's own dashes leave stray lines at some sizes.
        def dashes(length: float) -> list[float]:
            count = round(length / 10)
            return [3 + (length - 11) * index / (count - 1) for index in range(count)]

        lines = [[(x, y), (x + 5, y)] for x in dashes(box.w) for y in (1, box.h - 1)]
        lines += [[(x, y), (x, y + 5)] for y in dashes(box.h) for x in (1, box.w - 1)]
        self.vector(box, "".join(stroke(line, colour, 1.5) for line in lines))

    def vector(self, box: Box, body: str) -> None:
        """Draw SVG elements, with the box's top left corner as their origin."""
        place = self.pixels(box)
        self.surface.blit(surfaces.vector(body, box.w, box.h, place.size), place)

    def art(self, name: str, box: Box, tint: str | None = None, radius: float = 0) -> None:
        """Draw an SVG from the assets, named without .svg, stretched to the box."""
        place = self.pixels(box)
        self.surface.blit(surfaces.art(name, place.size, tint, round(radius * self.scale)), place)

    def icon(self, name: str, centre: Point, colour: str, size: float = 20) -> None:
        """Draw one of the assets' icons in a square of that `size`."""
        self.art(f"icons/{name}", around(centre, size), colour)

    def measure(self, text: str, style: Style) -> float:
        """Return the width of the text on one line."""
        return fonts.measure(text, style, self.scale)

    def text(
        self,
        text: str,
        at: Point,
        style: Style,
        colour: str,
        align: Align = "left",
        width: float | None = None,
    ) -> float:
        """Draw one line with the middle of its capitals at `at`, and return its width.

        If a `width` is given, the text is shrunk or cut short to fit it.
        """
        self.texts.append(text)
        if width is not None:
            shown, style = fonts.fitted(text, style, self.scale, round(width))
            if shown != text:
                self.overflows.append(text)
            text = shown
        length = self.measure(text, style)
        x = (at[0] - length * _SHARE[align]) * self.scale
        ascent = fonts.font(style, self.scale).get_ascent()
        y = (at[1] + CAPITALS_MIDDLE * style.size) * self.scale - ascent
        self.surface.blit(fonts.line(text, style, self.scale, colour), (round(x), round(y)))
        return length

    def height_of(self, text: str, style: Style, width: float) -> float:
        """Return the height that `paragraph` needs at that width, so as not to shrink the text."""
        lines = fonts.wrapped(text, style, self.scale, round(width))
        return len(lines) * leading(style)

    def paragraph(
        self,
        text: str,
        box: Box,
        style: Style,
        colour: str,
        align: Align = "left",
        middle: bool = False,
    ) -> float:
        """Draw wrapped text, centred vertically if `middle` is true, and return its height."""
        lines, style = fonts.fitted_lines(text, style, self.scale, round(box.w), round(box.h))
        step = leading(style)
        height = len(lines) * step
        if height > box.h + 2:
            self.overflows.append(text)
        x, y = box.x + box.w * _SHARE[align], box.y + middle * (box.h - height) / 2
        for index, line in enumerate(lines):
            self.text(line, (x, y + (index + 0.5) * step), style, colour, align, box.w)
        self.texts[-len(lines) :] = [text]
        return height
