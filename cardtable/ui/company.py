"""The people and computers at a table, as one seat sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtable.language import _
from cardtable.ui.kit.canvas import Point
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import GREY, INK, PAPER, SEAT_COLOURS, Style


@dataclass
class Company:
    names: Sequence[str]
    me: int
    absent: set[int] = field(default_factory=set)
    """The people who have lost their connection."""

    def place(self, seat: int) -> int:
        """0 for the viewer, then on in playing order."""
        return (seat - self.me) % len(self.names)

    def name(self, seat: int) -> str:
        return _("You") if seat == self.me else self.names[seat]

    def title(self, ui: Frame, seat: int) -> str:
        """The name on the seat's plate."""
        if seat in self.absent:
            return _("{name} (away)").format(name=self.names[seat])
        return (seat == self.me and ui.settings.name) or self.name(seat)

    def says(self, seat: int, of_me: str, of_other: str, **words: object) -> str:
        """The sentence that fits who does it. `of_other` may use {name}."""
        return (of_me if seat == self.me else of_other).format(name=self.names[seat], **words)

    def badge(
        self,
        ui: Frame,
        seat: int,
        centre: Point,
        size: float = 40,
        fill: str | None = None,
    ) -> None:
        fill = fill or SEAT_COLOURS[self.place(seat)]
        name = (seat == self.me and ui.settings.name) or self.name(seat)
        initial = name[-1] if name[-1].isdigit() else name[0].upper()
        ui.disc(centre, size, fill)
        colour = INK if seat == self.me and fill != GREY else PAPER
        ui.text(initial, centre, Style(size * 0.54, serif=True), colour, "centre")
