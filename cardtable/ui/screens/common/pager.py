"""These widgets show a long list a page at a time."""

from collections.abc import Hashable, Sequence
from functools import partial

from cardtable.art.theme import BODY, BUTTON, INK, ON_PAPER, SMALL
from cardtable.language import _
from cardtable.ui.kit import Action, Box, Control, Frame
from cardtable.ui.kit.widgets import icon_button

ROW = 52


class Pager:
    """Tracks which of `count` entries are in sight, at `rows` to a page."""

    def __init__(self, count: int, rows: int) -> None:
        self.count, self.rows, self.start = count, rows, 0

    @property
    def shown(self) -> range:
        """Return the indices of this page's entries."""
        return range(self.start, min(self.start + self.rows, self.count))

    def turn(self, pages: int) -> None:
        """Turn pages, back for a negative number, and stop at the first and the last."""
        last = max(self.count - 1, 0) // self.rows * self.rows
        self.start = min(max(self.start + pages * self.rows, 0), last)

    def draw(self, ui: Frame, x: float, y: float, key: str = "page") -> None:
        """Draw the arrows and the count around that point, unless there is only one page."""
        if self.count <= self.rows:
            return
        leap = max(self.count // self.rows // 20, 10)
        for offset, icon, pages in (
            (-168, "first", -leap),
            (-124, "back", -1),
            (124, "next", 1),
            (168, "last", leap),
        ):
            icon_button(ui, icon, (x + offset, y), "", partial(self.turn, pages), key=(key, icon))
        part = f"{self.start + 1}–{self.shown.stop}"
        text = _("{part} of {whole}").format(part=part, whole=self.count)
        ui.text(text, (x, y), SMALL, ON_PAPER.quiet, "centre", 200)


def draw_row(
    ui: Frame, key: Hashable, box: Box, cells: Sequence[tuple[str, float]], action: Action
) -> None:
    """Draw a clickable row. Each cell is a text and its share of the width; the first is bold."""
    hovered = ui.hovered(key)
    ui.box(box, ON_PAPER.raised if hovered else ON_PAPER.panel, 10)
    ui.control(Control(key, box, action))
    x = box.x + 16
    for index, (text, share) in enumerate(cells):
        width = share * (box.w - 52)
        ui.text(text, (x, box.centery), BODY if index else BUTTON, INK, width=width - 10)
        x += width
    ui.icon("next", (box.right - 22, box.centery), ON_PAPER.quiet, 16)
