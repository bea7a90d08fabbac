"""What a card's face is put together from. Both clients paint the same marks, in their order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardtable.art.theme import PAPER, Style

WIDTH, HEIGHT = 250, 380
Point: TypeAlias = tuple[float, float]
Place: TypeAlias = tuple[float, float, float, float]
"""The left, the top, the width and the height."""
WHOLE: Place = (0, 0, WIDTH, HEIGHT)


def square(centre: Point, size: float) -> Place:
    """Around that point."""
    return centre[0] - size / 2, centre[1] - size / 2, size, size


@dataclass(frozen=True)
class Plate:
    """A box with round corners. Its `edge` lies inside it."""

    place: Place
    fill: str
    radius: float
    edge: str | None = None
    thickness: float = 1


@dataclass(frozen=True)
class Art:
    """An SVG from the assets, named without .svg, stretched to the place."""

    name: str
    place: Place
    radius: float = 0


@dataclass(frozen=True)
class Line:
    """Text with the middle of its capitals at `at`, shrunk to any `width`."""

    text: str
    at: Point
    style: Style
    colour: str
    align: Literal["left", "centre"] = "centre"
    width: float | None = None


@dataclass(frozen=True)
class Paragraph:
    """Wrapped text in the middle of its place."""

    text: str
    place: Place
    style: Style
    colour: str


@dataclass(frozen=True)
class Twice:
    """Marks that the card has once more, upside down."""

    marks: Sequence["Mark"]


Mark: TypeAlias = Plate | Art | Line | Paragraph | Twice
BLANK = Plate(WHOLE, PAPER, 16, "#9C9583", 2)
