"""This widget is the scrolling log of a hand's moves, each beside its player's portrait."""

from collections.abc import Sequence
from functools import partial

from cardtable.art.theme import CAPTION, SMALL
from cardtable.engine.viewer import Viewer
from cardtable.language import _
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import icon_button
from cardtable.ui.portraits import draw_avatar

_FOOT = 36


def _fitting(heights: Sequence[float], room: float) -> int:
    """Return how many of the first heights fit the room together."""
    return sum(sum(heights[: count + 1]) <= room for count in range(len(heights)))


class Log:
    """Follows the newest entry, unless it is scrolled back."""

    def __init__(self) -> None:
        self._end: int | None = None
        self._ends = range(1)
        """The entries in sight can end before any of these indices."""

    def scroll(self, steps: int) -> None:
        """Scroll by entries, back for a negative number. At the end, follow the newest again."""
        end = max((self._end or self._ends[-1]) + steps, self._ends[0])
        self._end = end if end < self._ends[-1] else None

    def draw(self, ui: Frame, box: Box, entries: Sequence[tuple[int, str]], viewer: Viewer) -> None:
        """Draw the entries, each a seat and a text, with arrows to any that don't fit."""
        width = box.w - 48
        heights = [ui.height_of(text, SMALL, width) + 14 for _seat, text in entries]
        room = box.h if sum(heights) <= box.h else box.h - _FOOT
        self._ends = range(_fitting(heights, room), len(entries) + 1)
        self.scroll(0)
        end = self._end or len(entries)
        start, y = end - _fitting(heights[:end][::-1], room), box.y
        for index in range(start, end):
            (seat, text), height = entries[index], heights[index]
            if newest := index == len(entries) - 1:
                ui.box(Box(box.x, y, box.w, height), ui.theme.raised, 8)
            draw_avatar(ui, viewer, seat, (box.x + 19, y + 16), 22)
            colour = ui.theme.text if newest else ui.theme.quiet
            ui.paragraph(text, Box(box.x + 40, y + 7, width, height), SMALL, colour)
            y += height
        if room < box.h:
            x, y = box.centerx, box.bottom - 16
            text = _("{part} of {whole}").format(part=f"{start + 1}–{end}", whole=len(entries))
            ui.text(text, (x, y), CAPTION, ui.theme.quiet, "centre")
            for icon, way in (("back", -1), ("next", 1)):
                turn = partial(self.scroll, way * (end - start))
                icon_button(ui, icon, (x + 72 * way, y), "", turn, key=("log", icon))
