"""This dialog stops a hand, and asks what the person has counted."""

from functools import partial

from cardtable.art import theme
from cardtable.art.theme import INK, ON_PAPER
from cardtable.presenter.table import TablePresenter
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import button, icon_button


def drill_box(ui: Frame) -> Box:
    """Return the dialog's box, above the trick and the person's cards, which the answer needs."""
    return Box(ui.area.centerx - 620, 4, 1240, 174)


class DrillDialog(Dialog):
    """Shows the table's drill. Closing it, with an answer or without, lets the hand go on."""

    def __init__(self, app: App, board: AnyBoard, table: TablePresenter) -> None:
        super().__init__(app)
        assert table.drill
        self.board, self.table, self.presenter = board, table, table.drill

    def closed(self) -> None:
        self.table.end_drill()

    def draw(self, ui: Frame) -> None:
        presenter, drill = self.presenter, self.presenter.drill
        ui.theme, box, count = ON_PAPER, drill_box(ui), len(drill.answers)
        ui.box(box, theme.PAPER, 16, theme.GOLD, 2, blur=14)
        ui.text(drill.question, (box.x + 20, box.y + 26), theme.HEADING, INK, width=box.w - 90)
        icon_button(ui, "close", (box.right - 30, box.y + 26), "", self.close)
        row = Box(box.x + 20, box.y + 50, min(800, 140 * count), 112)
        for index, place in enumerate(columns(row, count, 8)):
            self._draw_answer(ui, place, index)
        note = Box(box.right - 400, row.y, 380, 64)
        ui.paragraph(presenter.note, note, theme.Style(16), INK, middle=True)
        place = Box(note.x, row.bottom - 44, note.w, 44)
        if presenter.checked:
            button(ui, "play on", place, presenter.button, self.close, kind="main")
        elif drill.several:
            button(ui, "check", place, presenter.button, presenter.check, kind="dark")
        ui.controls.prefer("play on" if presenter.checked else ("answer", 0), presenter)

    def _draw_answer(self, ui: Frame, box: Box, index: int) -> None:
        presenter, answer = self.presenter, self.presenter.drill.answers[index]
        picked, fill = index in presenter.picked, ON_PAPER.panel
        if not presenter.checked:
            hovered = ui.control(Control(("answer", index), box, partial(presenter.pick, index)))
            fill = theme.PALE_GOLD if picked else ON_PAPER.raised if hovered else fill
        elif answer.right or picked:
            fill = theme.GOOD_ROW if answer.right else theme.BAD_ROW
        ui.box(box, fill, 10, INK if picked else None, 2)
        if answer.card is None:
            ui.text(answer.label, box.center, theme.Style(24, 700), INK, "centre")
        else:
            draw_card(ui, self.board.face(answer.card), Pose(box.centerx, box.y + 47, 52))
            at = box.centerx, box.bottom - 14
            ui.text(answer.label, at, theme.STRONG, INK, "centre", box.w - 6)
        if presenter.checked and (answer.right or picked):
            colour, icon = (theme.TEAL, "check") if answer.right else (theme.CRIMSON, "close")
            ui.disc(corner := (box.right - 6, box.y + 6), 22, colour)
            ui.icon(icon, corner, theme.PAPER, 13)
