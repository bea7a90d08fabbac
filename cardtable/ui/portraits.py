"""The faces of those at a table."""

from cardtable.engine.viewer import Viewer
from cardtable.ui.kit.canvas import Point
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import GREY, INK, PAPER, SEAT_COLOURS, Style


def badge(
    ui: Frame, viewer: Viewer, seat: int, centre: Point, size: float = 40, fill: str | None = None
) -> None:
    """A disc in the seat's colour, with its initial."""
    fill = fill or SEAT_COLOURS[viewer.place(seat)]
    name = viewer.title(seat) if seat == viewer.me else viewer.names[seat]
    ui.disc(centre, size, fill)
    colour = INK if seat == viewer.me and fill != GREY else PAPER
    initial = name[-1] if name[-1].isdigit() else name[0].upper()
    ui.text(initial, centre, Style(size * 0.54, serif=True), colour, "centre")
