"""This module draws a review's results beside a replay: each move's value, and the grades.

A verdict holds the estimated value and error of every legal move at one decision.
"""

from collections.abc import Mapping
from typing import Any

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.wording import NAMES, SIGNS, caveat_of, standing, value_of
from cardtable.engine.verdict import GRADES, Grade, MoveValue, Verdict
from cardtable.language import _
from cardtable.ui.board import AnyBoard, MoveLabel
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import icon_button, label

COLOURS: dict[Grade, str] = dict(
    zip(GRADES, (theme.MINT, theme.PALE_GOLD, theme.CORAL, theme.CORAL), strict=True)
)
UNGRADED = theme.SKY
"""This is the colour of a move that is unclear or dubious."""
_ROW = 46


def marks(verdict: Verdict) -> dict[int, MoveLabel]:
    """Return the labels of the best and the played move, by move. One that is both is "Played"."""
    chosen = verdict.chosen
    played = MoveLabel(
        _("Played"), COLOURS[chosen.grade] if chosen.sound or chosen.faulty else UNGRADED
    )
    return {verdict.best.move: MoveLabel(_("Best"), theme.MINT), chosen.move: played}


def pages(verdict: Verdict, height: float) -> list[list[MoveValue]]:
    """Split the moves into pages of that height, with the best and the played one on the first."""
    rows, options = int(height // _ROW), list(verdict.options)
    if options.index(verdict.chosen) >= rows:
        options.remove(verdict.chosen)
        options.insert(rows - 1, verdict.chosen)
    return [options[start : start + rows] for start in range(0, len(options), rows)]


def draw_options(
    ui: Frame, box: Box, verdict: Verdict, shown: list[MoveValue], board: AnyBoard, picture: Any
) -> None:
    """Draw a row for each move `shown`. The error bars share one scale over all pages."""
    low = min(each.value - each.error for each in verdict.options) - 1
    span = max(each.value + each.error for each in verdict.options) + 1 - low
    height = min(box.h / len(shown), 84)
    for index, option in enumerate(shown):
        row = Box(box.x, box.y + height * index, box.w, height - 4)
        best, played = option is verdict.best, option is verdict.chosen
        faulty, good = played and option.faulty, best or (played and option.sound)
        fill = theme.BAD_ROW if faulty else theme.GOOD_ROW if good else ON_PAPER.panel
        ui.box(row, fill, 10)
        board.draw_move(ui, option.move, Box(row.x + 6, row.y + 4, 50, row.h - 8))
        x, top, bottom = row.x + 62, row.centery - 9 - row.h / 16, row.centery + 9 + row.h / 16
        name = board.teller.move_name(option.move, picture)
        ui.text(name, (x, top), theme.BUTTON, theme.INK, width=row.w - 142)
        value, margin = value_of(option, verdict.best, board.teller.game), f"± {option.error:.0f}"
        error = ui.text(margin, (row.right - 10, top), theme.CAPTION, ON_PAPER.quiet, "right")
        ui.text(value, (row.right - 14 - error, top), Style(16, 700), theme.INK, "right")
        colour = theme.CRIMSON if faulty else theme.TEAL if good else ON_PAPER.quiet
        note, room = standing(board.teller, option, verdict), max(row.w / 3, 160)
        if caveat_of(option, verdict):  # it needs the error bar's room
            ui.text(note, (x, bottom), Style(12, 600), colour, width=row.right - x - 10)
            continue
        ui.text(note, (x, bottom), Style(12, 600), colour, width=room)
        track = Box(x + room + 6, bottom - 1, row.right - x - room - 18, 2)
        ui.fill(track, ON_PAPER.line)
        middle = track.x + track.w * (option.value - low) / span
        reach = track.w * option.error / span
        ui.box(Box(middle - reach, bottom - 4, max(2 * reach, 1), 8), f"{colour}55", 4)
        ui.disc((middle, bottom), 8, colour)


def draw_counts(ui: Frame, box: Box, counts: Mapping[Grade, int]) -> None:
    """Draw a tile for each grade, with how many moves got it."""
    for grade, place in zip(GRADES, columns(box, 4, 6), strict=True):
        ui.box(place, ON_PAPER.panel, 10)
        count = str(counts[grade])
        ui.text(count, (place.centerx, place.y + 20), Style(20, 700), theme.INK, "centre")
        name = f"{_(NAMES[grade])} {SIGNS[grade]}".strip()
        at = (place.centerx, place.y + 42)
        ui.text(name, at, theme.CAPTION, ON_PAPER.quiet, "centre", place.w - 4)


class MoveList:
    """Lists a verdict's moves under a heading, and remembers which page of them is open."""

    def __init__(self, board: AnyBoard, verdict: Verdict, picture: Any) -> None:
        self.board, self.verdict, self.picture, self.page = board, verdict, picture, 0

    def draw(self, ui: Frame, box: Box, measure: str) -> None:
        """Draw the open page. `measure` says what the values are."""
        rows = Box(box.x, box.y + 28, box.w, box.h - 28)
        shown = pages(self.verdict, rows.h)
        page = shown[self.page % len(shown)]
        label(ui, measure, (box.right - 8, box.y + 10), box.w - 56, "right")
        draw_options(ui, rows, self.verdict, page, self.board, self.picture)
        if len(shown) > 1:
            icon_button(ui, "down", (box.x + 18, box.y + 8), _("More moves"), self._turn_page)

    def _turn_page(self) -> None:
        self.page += 1
