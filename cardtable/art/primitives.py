"""A card's face is a list of drawing primitives, called marks, which are painted in order.

The window paints them with pygame and the browser pages as SVG, so that a card looks the same in
both. Coordinates are those of a card of WIDTH by HEIGHT units.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardtable.art.theme import PAPER, Style

WIDTH, HEIGHT = 250, 380
Point: TypeAlias = tuple[float, float]
Place: TypeAlias = tuple[float, float, float, float]
"""A rectangle is given by its left, top, width and height."""
WHOLE: Place = (0, 0, WIDTH, HEIGHT)


def square(centre: Point, size: float) -> Place:
    """Return the square of that size around a point."""
    return centre[0] - size / 2, centre[1] - size / 2, size, size


@dataclass(frozen=True)
class RoundedRect:
    """Draws a rectangle with round corners, whose `edge` lies inside it."""

    place: Place
    fill: str
    radius: float
    edge: str | None = None
    thickness: float = 1


@dataclass(frozen=True)
class Art:
    """Draws an SVG from the assets, named without .svg, stretched to the place."""

    name: str
    place: Place
    radius: float = 0


@dataclass(frozen=True)
class Line:
    """Draws one line of text with the middle of its capitals at `at`, shrunk to any `width`."""

    text: str
    at: Point
    style: Style
    colour: str
    align: Literal["left", "centre"] = "centre"
    width: float | None = None


@dataclass(frozen=True)
class Paragraph:
    """Draws wrapped text in the middle of its place."""

    text: str
    place: Place
    style: Style
    colour: str


@dataclass(frozen=True)
class Twice:
    """Draws its marks, and then draws them again upside down."""

    marks: Sequence["Primitive"]


Primitive: TypeAlias = RoundedRect | Art | Line | Paragraph | Twice
BLANK = RoundedRect(WHOLE, PAPER, 16, "#9C9583", 2)
