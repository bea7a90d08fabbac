"""This module computes where a Jass table has its hands, its trick and its name plates.

There is a layout for play, for a replay, for a lesson and for the course. `flat` is the classic
look, in which no card is tilted or fanned.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.ui.board import BAR
from cardtable.ui.kit import Box, Point, Pose, around

_TILTS = 0, 6, -2, -6
_WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


class Row(NamedTuple):
    """Describes where a hand's cards lie, each of that `width` and `step` apart."""

    centre: Point
    width: float
    step: float
    span: float
    """The outer cards lie at most this far apart."""
    radius: float = 0
    """This is the radius of a fan, or 0 for a straight row."""

    def poses(self, count: int) -> list[Pose]:
        """Return the cards' poses from left to right, closer together if they are many."""
        step, (x, y) = min(self.step, self.span / max(count - 1, 1)), self.centre
        offsets = [(index - (count - 1) / 2) * step for index in range(count)]
        if not self.radius:
            return [Pose(x + offset, y, self.width) for offset in offsets]
        return [
            Pose(
                x + self.radius * math.sin(turn),
                y + self.radius * (1 - math.cos(turn)),
                self.width,
                round(math.degrees(turn), 1),
            )
            for turn in (offset / self.radius for offset in offsets)
        ]


@dataclass(frozen=True)
class Layout:
    """Holds a table's geometry. Every list runs from the viewer on, in playing order."""

    area: Box
    centre: Point
    circle: float
    hands: list[Row]
    trick: list[Pose]
    plates: list[Box]


def _trick(centre: Point, width: float, across: float, up: float, flat: bool) -> list[Pose]:
    return [
        Pose(centre[0] + x * across, centre[1] + y * up, width, 0 if flat else tilt)
        for (x, y), tilt in zip(_WAYS, _TILTS, strict=True)
    ]


def at_table(area: Box, flat: bool, narrow: bool = False) -> Layout:
    """Return the layout for play, in the whole window or, if `narrow`, beside a score sheet."""
    x, y = centre = area.centerx, area.centery - 40
    reach = 324 + (area.w - 872) / 4 if narrow else 372 + (area.w - 1280) / 4
    width, span = (176, 600) if narrow else (196, 590)
    if narrow:
        own = around((x + reach, y + 132), width, 60)
    else:
        own = Box(area.right - 256, area.bottom - 192, 232, 60)
    plates = [
        own,
        around((x + reach, y + 20), width, 60),
        around((x, BAR + 86 + (area.h - 800) / 3), width, 60),
        around((x - reach, y + 20), width, 60),
    ]
    mine = Row((x, area.bottom - 140), 132, 92, span, 1900)
    if flat:
        mine = Row((x, area.bottom - 112), 104, 110, 630)
    backs = [Row((each.centerx, each.y - 8), 54, 22, 104, 0 if flat else 330) for each in plates]
    trick = _trick(centre, 96, 108, 78, flat) if flat else _trick(centre, 110, 126, 88, flat)
    return Layout(area, centre, 350, [mine, *backs[1:]], trick, plates)


def in_replay(area: Box, flat: bool) -> Layout:
    """Return a smaller layout, in which all four hands can lie open."""
    x, y = centre = area.centerx, area.centery - 14
    top, bottom, side = y - 184, y + 196, area.w / 2 - 152
    hands = [
        Row((x, bottom), 72, 78, 624),
        Row((x + side, y + 6), 70, 44, 184),
        Row((x, top), 70, 44, 184),
        Row((x - side, y + 6), 70, 44, 184),
    ]
    plates = [
        Box(x - 442, bottom - 14, 92, 28),
        Box(x + side - 127, y - 84, 250, 28),
        Box(x - 228, top + 20, 96, 28),
        Box(x - side - 127, y - 84, 250, 28),
    ]
    return Layout(area, centre, 250, hands, _trick(centre, 70, 82, 57, flat), plates)


def in_course(area: Box, flat: bool, held: int) -> Layout:
    """Return the layout of a course's step, in which the viewer has `held` cards."""
    x, y = centre = area.centerx, area.centery - 92
    plates = [
        around((x + 160, y + 80), 148, 56),
        around((x + 228, y + 28), 176, 56),
        around((x, y - 190), 176, 56),
        around((x - 228, y + 28), 176, 56),
    ]
    backs = [Row((each.centerx, each.y - 28), 32, 38, 112) for each in plates]
    mine = Row((x, y + 302), 124, 144, 444) if held <= 4 else Row((x, y + 302), 104, 96, 504)
    return Layout(area, centre, 280, [mine, *backs[1:]], _trick(centre, 80, 90, 67, flat), plates)


def taken_in_course(places: Layout, taker: int) -> Row:
    """Return where a step's trick lies once that seat has taken it."""
    x, y = places.plates[taker].midbottom if taker else (places.centre[0], places.centre[1] + 70)
    return Row((x, y + 56), 60, 34, 102)


def in_lesson(area: Box, flat: bool) -> Layout:
    """Return the layout beside a lesson, in which the viewer's cards are the largest."""
    x, y = centre = area.centerx, area.centery - 18
    plates = [
        around(centre, 56),
        around((x + 230, y + 6), 176, 60),
        around((x, y - 198), 176, 60),
        around((x - 230, y + 6), 176, 60),
    ]
    backs = [Row((each.centerx, each.y), 44, 18, 112, 0 if flat else 330) for each in plates]
    mine = Row((x, area.bottom - 108), 80, 92, 552)
    return Layout(area, centre, 210, [mine, *backs[1:]], _trick(centre, 64, 74, 54, flat), plates)
