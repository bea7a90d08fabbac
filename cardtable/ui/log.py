"""The latest things that happened, in words."""

from collections.abc import Sequence

from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import SMALL


def draw_log(ui: Frame, box: Box, entries: Sequence[tuple[int, str]], company: Company) -> None:
    """As many of the last entries as fit, with the newest set off."""
    width, room = box.w - 48, box.h
    shown: list[tuple[int, str, float]] = []
    for seat, text in reversed(entries):
        height = ui.height_of(text, SMALL, width) + 14
        if (room := room - height) < 0:
            break
        shown.insert(0, (seat, text, height))
    y = box.y
    for index, (seat, text, height) in enumerate(shown, 1):
        if newest := index == len(shown):
            ui.box(Box(box.x, y, box.w, height), ui.theme.raised, 8)
        company.badge(ui, seat, (box.x + 19, y + 16), 22)
        colour = ui.theme.text if newest else ui.theme.quiet
        ui.paragraph(text, Box(box.x + 40, y + 7, width, height), SMALL, colour)
        y += height
