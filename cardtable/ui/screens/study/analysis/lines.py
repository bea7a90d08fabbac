"""This column of the analysis board lists the lines of play, a trick or a turn at a time."""

from functools import partial

from cardtable.art.theme import CAPTION, CORAL, GOLD, PALE_GOLD, SKY, SMALL, STRONG
from cardtable.language import _
from cardtable.presenter.analysis.chapters import Chapter
from cardtable.presenter.analysis.presenter import AnalysisPresenter
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Frame, Point, Pose, columns, draw_card, stroke
from cardtable.ui.kit.widgets import button, icon_button, label

KEY = "lines"
"""The keys of all the column's controls begin with this."""
_GAP, _INDENT, _HEAD = 8, 26, 32


def draw_steps(ui: Frame, centre: Point, presenter: AnalysisPresenter) -> None:
    """Draw the four buttons that go along the line."""
    (back, on), far = presenter.can_step, len(presenter.analysis.moves)
    for index, (icon, moves) in enumerate(
        (("first", -far), ("back", -1), ("next", 1), ("last", far))
    ):
        at = centre[0] + 48 * index - 72, centre[1]
        if on if moves > 0 else back:
            step = partial(presenter.step, moves)
            icon_button(ui, icon, at, "", step, ui.theme.raised, (KEY, icon))
        else:
            ui.disc(at, 36, ui.theme.panel)
            ui.icon(icon, at, ui.theme.line)


class LineList:
    """Draws the chapters, and keeps the one that is shown in sight unless the person scrolls."""

    def __init__(self, presenter: AnalysisPresenter) -> None:
        self.presenter, self._top = presenter, 0
        self._followed: object = None

    def scroll(self, steps: int) -> None:
        """Scroll by so many chapters."""
        self._top += steps

    def draw(self, ui: Frame, column: Box, board: AnyBoard) -> None:
        """Draw the score, the chapters that fit, and the buttons at the column's foot."""
        presenter, theme, box = self.presenter, ui.theme, column.inflate(-24, 0)
        ui.controls.add(Control((KEY,), column, lambda: None, focusable=False, harmless=True))
        diagram = presenter.diagram
        used = label(ui, _("Tricks") if diagram else _("Moves"), (box.x + 8, box.y + 24), 80)
        at, score = (box.right - 8, box.y + 24), diagram.score if diagram else ""
        ui.text(score, at, STRONG, theme.quiet, "right", box.w - used - 24)
        self._draw_chapters(ui, Box(box.x, box.y + 40, box.w, box.h - 150), board)
        foot = Box(box.x, box.bottom - 102, box.w, 34)
        if presenter.analysis.line:
            place = Box(foot.topleft, (foot.w - 42, foot.h))
            button(ui, (KEY, "promote"), place, _("Make main line"), presenter.promote_line)
            at, delete = (foot.right - 18, foot.centery), presenter.delete_line
            icon_button(ui, "close", at, _("Delete this side line"), delete, key=(KEY, "delete"))
        else:
            hint = _("Go back to any move to try another.")
            ui.paragraph(hint, foot, CAPTION, theme.quiet, "centre", middle=True)
        draw_steps(ui, (box.centerx, box.bottom - 39), presenter)

    def _draw_chapters(self, ui: Frame, room: Box, board: AnyBoard) -> None:
        chapters = self.presenter.chapters
        widths = [room.w - _INDENT * bool(each.line) for each in chapters]
        heights = [self._height(ui, *each) + _GAP for each in zip(chapters, widths, strict=True)]

        def first_with(last: int) -> int:
            """Return the first chapter that can be in sight together with that one."""
            tops = range(last + 1)
            return next((t for t in tops if sum(heights[t : last + 1]) <= room.h + _GAP), last)

        if self._followed is not chapters:
            self._followed, last = chapters, len(chapters) - 1
            shown = next((at for at, each in enumerate(chapters) if each.is_shown), last)
            self._top = min(max(self._top, first_with(shown)), shown)
        self._top, y = max(min(self._top, first_with(len(chapters) - 1)), 0), room.y
        for index in range(self._top, len(chapters)):
            box = Box(room.right - widths[index], y, widths[index], heights[index] - _GAP)
            if box.bottom > room.bottom:
                ui.icon("down", (room.centerx, min(y + 4, room.bottom + 2)), ui.theme.quiet, 14)
                break
            self._draw_chapter(ui, box, index, chapters[index], board)
            y = box.bottom + _GAP

    @staticmethod
    def _height(ui: Frame, chapter: Chapter, width: float) -> float:
        if chapter.has_cards:
            return 106 if chapter.line else 114
        texts = (ui.height_of(mark.text, SMALL, width - 28) + 4 for mark in chapter.marks)
        return _HEAD + sum(texts) + 4

    def _draw_chapter(
        self, ui: Frame, box: Box, index: int, chapter: Chapter, board: AnyBoard
    ) -> None:
        theme, go = ui.theme, partial(self.presenter.go, chapter.line)
        edge = GOLD if chapter.is_shown else SKY if chapter.line else theme.line
        if chapter.line:
            branch = stroke([(2, 0), (2, 22), (6, 27), (16, 27)], SKY, 2)
            ui.vector(Box(box.x - 16, box.y - _GAP, 16, 30), branch)
        hovered = ui.control(Control((KEY, index), box, partial(go, chapter.ply)))
        fill = theme.raised if chapter.is_shown or hovered else theme.panel
        ui.box(box, fill, 10, edge, 2 if chapter.is_shown or chapter.line else 1)
        colour = PALE_GOLD if chapter.awaits else theme.text if chapter.welcome else CORAL
        at = box.right - 12, box.y + 18
        used = ui.text(chapter.note, at, STRONG, colour, "right", box.w / 2)
        style, colour = (STRONG, SKY) if chapter.line else (SMALL, theme.quiet)
        ui.text(chapter.title, (box.x + 12, at[1]), style, colour, width=box.w - used - 30)
        places, y = (
            columns(Box(box.x + 12, box.y + 35, box.w - 24, box.h - 47), 4, 5),
            box.y + _HEAD,
        )
        for slot, mark in enumerate(chapter.marks):
            if chapter.has_cards:
                place = places[slot]
                draw_card(ui, board.face(mark.move), Pose(*place.center, round(place.w)))
            else:
                height = ui.height_of(mark.text, SMALL, box.w - 28)
                place, y = Box(box.x + 8, y - 2, box.w - 16, height + 4), y + height + 4
                ui.paragraph(mark.text, place.inflate(-12, -4), SMALL, theme.text)
            if mark.wins:
                ui.box(Box(place.x + 2, place.bottom + 4, place.w - 4, 3), GOLD, 2)
            key = KEY, chapter.line, mark.ply
            ui.controls.add(Control(key, place, partial(go, mark.ply), focusable=False))
            if mark.is_next or ui.hovered(key):
                ui.box(place.inflate(4, 4), None, 6, GOLD if mark.is_next else theme.text, 2)
        if chapter.awaits and chapter.has_cards:
            ui.dashed(places[len(chapter.marks)], GOLD)
