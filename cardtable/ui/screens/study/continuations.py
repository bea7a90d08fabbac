"""The coach's screen shows here how a hand would go on after the move played and a better one.

A `Still` is a snapshot of one trick or turn, and is drawn as a thumbnail.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cardtable.art.theme import BUTTON, CAPTION, CORAL, GOLD, SMALL, STRONG, Style
from cardtable.coach.continuations import Still
from cardtable.language import _
from cardtable.ui.board import AnyBoard, MoveLabel
from cardtable.ui.kit import Box, Control, Effects, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import chip, label


class Line(NamedTuple):
    """Holds a move, the next tricks or turns after it, and the hand's final score."""

    mark: MoveLabel
    move: str
    stills: Sequence[Still]
    score: str
    summary: str


def draw_still(ui: Frame, box: Box, board: AnyBoard, still: Still) -> None:
    """Draw a trick's cards side by side, above its name and its outcome."""
    _opener, cards, raised, note, welcome = still.highlight
    width = round((box.h - 34) / 1.52)
    step = min((box.w - width) / 3, width + 4)
    for index, card in sorted(enumerate(cards), key=lambda pair: pair[1] == raised):
        y = box.y + box.h / 2 - 7 - 5 * (card == raised)
        pose = Pose(box.x + width / 2 + step * index, y, width)
        draw_card(ui, board.small_face(card), pose, Effects(ring=GOLD if card == raised else None))
    y, name = box.bottom - 8, board.teller.chapter(still.picture)[1]
    taken = ui.text(name, (box.x, y), SMALL, ui.theme.quiet, width=box.w / 2)
    colour = ui.theme.text if welcome else CORAL
    ui.text(note, (box.right, y), STRONG, colour, "right", box.w - taken - 6)


def draw_continuations(
    ui: Frame,
    box: Box,
    board: AnyBoard,
    lines: Sequence[Line],
    shown: Still | None,
    show: Callable[[Still], object],
) -> None:
    """Draw the bottom panel, with a row for each line. A click on a trick calls `show`."""
    theme = ui.theme
    ui.fill(box.inflate(0, 1), theme.panel)
    taken = label(ui, _("How it likely goes on"), (box.x + 20, box.y + 21), 260)
    how = _("Hard plays every seat, with the cards as they lay.")
    ui.text(how, (box.right - 20, box.y + 21), CAPTION, theme.quiet, "right", box.w - taken - 60)
    for number, line in enumerate(lines):
        row = Box(box.x + 16, box.y + 40 + 120 * number, box.w - 32, 112)
        ui.box(row, None, 14, theme.line)
        chip(ui, line.mark.word, (row.x + 16, row.y + 30), line.mark.colour, align="left", most=108)
        ui.paragraph(line.move, Box(row.x + 16, row.y + 48, 112, 58), BUTTON, theme.text)
        places = columns(Box(row.x + 136, row.y + 8, row.w - 300, 96), 3, 36)
        for index, (still, place) in enumerate(zip(line.stills, places, strict=False)):
            key, frame = ("still", number, index), place.inflate(12, 6)
            if ui.control(Control(key, frame, partial(show, still))) or still is shown:
                ui.box(frame, theme.raised, 10)
            draw_still(ui, place, board, still)
            ui.icon("next", (place.right + 18, place.y + 40), theme.quiet, 13)
        x = row.right - 72
        label(ui, _("At the end"), (x, row.y + 26), 124, "centre")
        ui.text(line.score, (x, row.y + 53), Style(26, 700), line.mark.colour, "centre", 128)
        ui.paragraph(line.summary, Box(x - 62, row.y + 72, 124, 36), SMALL, theme.quiet, "centre")
