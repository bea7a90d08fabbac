"""The coach's screen shows here how a hand would go on after the move played and a better one.

A `Still` is a snapshot of one trick or turn, and is drawn as a thumbnail.
"""

from cardtable.art.theme import BUTTON, CORAL, GOLD, MINT, SMALL, STRONG, Style
from cardtable.coach.continuations import Still
from cardtable.presenter.lesson import LessonPresenter
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Effects, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import chip

_MOST_STILLS = 10


def draw_still(ui: Frame, box: Box, board: AnyBoard, still: Still, narrow: bool = False) -> None:
    """Draw a trick's cards side by side, above its name, or if `narrow` its number, and outcome."""
    _opener, cards, raised, note, welcome = still.highlight
    width = round((box.h - 34) / 1.52)
    step = min((box.w - width) / 3, width + 4)
    for index, card in enumerate(cards):  # in this order, so that no card's corner is covered
        y = box.y + box.h / 2 - 7 - 5 * (card == raised)
        pose = Pose(box.x + width / 2 + step * index, y, width)
        draw_card(ui, board.small_face(card), pose, Effects(ring=GOLD if card == raised else None))
    number, title = board.teller.chapter(still.picture)
    y, name = box.bottom - 8, f"{number}." if narrow else title
    colour = ui.theme.text if welcome else CORAL
    if raised is None:  # a turn has few cards, and its note may be long
        ui.text(name, (box.right, box.y + 16), SMALL, ui.theme.quiet, "right", box.w / 2 - 8)
        ui.text(note, (box.x, y), STRONG, colour, width=box.w)
    else:
        taken = ui.text(name, (box.x, y), SMALL, ui.theme.quiet, width=box.w / 2)
        ui.text(note, (box.right, y), STRONG, colour, "right", box.w - taken - 6)


def draw_continuations(ui: Frame, box: Box, board: AnyBoard, lesson: LessonPresenter) -> None:
    """Draw a panel for the move played and one for the better, each with what follows from it."""
    theme, height = ui.theme, (box.h - 40) / 2
    ui.text(lesson.lines_key, (box.x + 4, box.y + 12), SMALL, theme.quiet, width=box.w - 8)
    for number, (line, colour) in enumerate(zip(lesson.lines, (CORAL, MINT), strict=True)):
        row = Box(box.x, box.y + 32 + (height + 8) * number, box.w, height)
        ui.box(row, theme.panel, 14, theme.line)
        x = chip(ui, line.word, (row.x + 16, row.y + 30), colour, align="left").right + 10
        ui.text(line.name, (x, row.y + 30), BUTTON, theme.text, width=row.right - x - 250)
        ui.text(line.score, (row.right - 16, row.y + 24), Style(22, 700), theme.text, "right")
        ui.text(line.summary, (row.right - 16, row.y + 48), SMALL, theme.quiet, "right", 300)
        # A hand with too many turns for two rows keeps its end.
        stills = [*line.stills[:-1][: _MOST_STILLS - 1], *line.stills[-1:]]
        across = 4 if len(stills) <= 8 else _MOST_STILLS // 2
        for index, still in enumerate(stills):
            band = Box(row.x + 16, row.y + 76 + 114 * (index // across), row.w - 32, 96)
            place = columns(band, across, 18)[index % across]
            ui.box(place.inflate(12, 12), theme.ground, 10)
            draw_still(ui, place, board, still, narrow=across > 4)
