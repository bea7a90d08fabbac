"""This panel of the analysis board ranks the moves, and gives the coach's reasons for them."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event

from cardtable.art import theme
from cardtable.art.theme import BODY, CAPTION, HEADING, INK, NAME, ON_PAPER, PAPER, SMALL, Style
from cardtable.art.typesetting import smaller_styles
from cardtable.engine.entry import Sheet
from cardtable.language import _
from cardtable.players.roster import LEVELS
from cardtable.presenter.analysis.panel import Panel, Row
from cardtable.presenter.analysis.presenter import CLEARED, RESTORE, AnalysisPresenter
from cardtable.presenter.lesson import Deduction
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Frame, around, columns
from cardtable.ui.kit.widgets import button, chip, dialog, icon_button, label
from cardtable.ui.screens.study.deduction import draw_deduction

KEY = "moves"
"""This is the key of the list, which has the focus as a whole."""
_TALL, _LOW, _BARE, _GAP = 98, 70, 48, 7
"""A row is so high with up to four moves, with more, and without a value."""
_NAMES = 136, 190
"""A low row leaves its name from so much to so much room beside the bar."""
_TITLE = Style(32, serif=True)
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class ValueList:
    """Draws the panel, and remembers how far its rows are scrolled."""

    def __init__(self, app: App, presenter: AnalysisPresenter) -> None:
        self.app, self.presenter = app, presenter
        self._top = 0
        self._pointed: int | None = None
        self._followed: tuple[object, object] = None, None

    def scroll(self, steps: int) -> None:
        """Scroll by so many rows."""
        self._top += steps

    def _on_key(self, event: Event) -> bool:
        """Move the selection on Up and Down, and return whether there was a row to move to."""
        panel = self.presenter.panel
        if event.type != pygame.KEYDOWN or event.key not in _STEPS:
            return False
        moves = [row.move for row in panel.rows]
        to = moves.index(panel.selected) + _STEPS[event.key] if panel.selected in moves else 0
        if fits := 0 <= to < len(moves):
            self.presenter.select(moves[to])
            self.app.scenes[-1].controls.by_keyboard = True
        return fits

    def _play_selected(self) -> None:
        if (panel := self.presenter.panel).selected is not None:
            self.presenter.play(panel.selected, panel.ply)

    def _follow_pointer(self, ui: Frame) -> None:
        """Select the row that the pointer has come to, unless a click is what selects."""
        presenter, before = self.presenter, self._pointed
        rows, is_same_position = presenter.panel.rows, self._followed[0] is presenter.situation
        self._pointed = next((row.move for row in rows if ui.hovered((KEY, row.move))), None)
        if self._pointed not in (None, before) and is_same_position and not presenter.panel.confirm:
            presenter.select(self._pointed)

    def draw(self, ui: Frame, area: Box, board: AnyBoard) -> None:
        """Draw the panel. The `board` sits in the seat whose moves these are."""
        ui.theme = ON_PAPER
        ui.fill(area, PAPER)
        self._follow_pointer(ui)
        panel, box = self.presenter.panel, Box(area.x + 16, area.y, area.w - 33, area.h - 17)
        x, top, bottom = box.x + 8, box.y + 100, box.bottom - 62
        label(ui, panel.label, (x, box.y + 32), box.w - 130)
        if ui.measure(panel.title, smaller_styles(_TITLE)[-1]) < box.w - 17:
            ui.text(panel.title, (x, box.y + 68), _TITLE, INK, width=box.w - 16)
        else:
            ui.paragraph(panel.title, Box(x, box.y + 46, box.w - 16, 48), HEADING, INK, middle=True)
        if panel.deduction:
            show = partial(self._show_lesson, board, panel.title, panel.deduction)
            place = Box(box.right - 112, box.y + 14, 112, 32)
            button(ui, "coach", place, _("Coach"), show, "learn", "gold")
        if panel.text and not panel.confirm:
            ui.paragraph(panel.text, Box(x, top - 6, box.w - 16, 102), Style(16), INK)
            top += 94
        if panel.sheet:
            _draw_sheet(ui, Box(x, top + 8, box.w - 16, 36), panel.sheet)
        if self.presenter.earlier:
            bottom = self._draw_restoring(ui, Box(box.x, bottom - 56, box.w, 56)) - _GAP
        if problem := self.presenter.problem:
            height = ui.height_of(problem, BODY, box.w - 28)
            ui.box(place := Box(box.x, bottom - height - 20, box.w, height + 20), theme.BAD_ROW, 10)
            ui.paragraph(problem, place.inflate(-28, -20), BODY, theme.CRIMSON)
            bottom = place.y - _GAP
        elif panel.footnote and not panel.confirm:
            bottom -= 22
            at = x, bottom + 16
            ui.text(panel.footnote, at, CAPTION, ON_PAPER.quiet, width=box.w - 8)
        if panel.rows:
            label(ui, panel.measure, (box.right - 8, top + 12), box.w - 100, "right")
            self._draw_rows(ui, Box(box.x, top + 28, box.w, bottom - top - 28), panel, board)
        self._draw_buttons(ui, Box(box.x, box.bottom - 52, box.w, 52), panel)

    def _draw_restoring(self, ui: Frame, box: Box) -> float:
        """Offer to bring back what has been taken off the board, and return the offer's top."""
        ui.box(box, theme.PALE_GOLD, 10)
        place = Box(box.right - 168, box.y + 8, 160, 40)
        words = Box(box.x + 12, box.y + 2, box.w - 188, box.h - 4)
        ui.paragraph(_(CLEARED), words, SMALL, INK, middle=True)
        button(ui, "restore", place, _(RESTORE), self.presenter.restore, kind="dark")
        return box.y

    def _show_lesson(self, board: AnyBoard, title: str, deduction: Deduction) -> None:
        self.app.open(LessonDialog(self.app, board, title, deduction))

    def _draw_buttons(self, ui: Frame, box: Box, panel: Panel) -> None:
        presenter, (left, right) = self.presenter, columns(box, 2, 12)
        if presenter.can_play_on:
            choose = lambda: self.app.open(LevelDialog(self.app, presenter))
            button(ui, "play on", right, _("Play to the end"), choose, "computer")
        elif presenter.situation.is_entered and not panel.confirm:
            button(ui, "new", right, _("New hand"), presenter.new_hand, "plus")
        if panel.confirm and presenter.can_play_on:
            button(ui, "confirm", left, _("Play on"), self._play_selected, "play", "main")
        elif panel.confirm:
            if presenter.can_step[0]:
                at = box.x + 20, box.centery
                icon_button(ui, "undo", at, "", presenter.take_back, ON_PAPER.panel, "back")
                box = Box(box.x + 48, box.y, box.w - 48, box.h)
            button(ui, "confirm", box, panel.confirm, self._play_selected, "play", "main")
        elif presenter.situation.position:
            button(
                ui,
                "take back",
                left,
                _("Take back"),
                presenter.take_back,
                "undo",
                shortcut=pygame.K_u,
            )

    def _in_sight(self, rows: Sequence[Row], count: int) -> list[Row]:
        """Return `count` rows, after scrolling to one that has just been selected.

        At the top of the list, the last of them gives way to a played move that lies further down.
        """
        situation, selected = now = self.presenter.situation, self.presenter.selected
        moves = [row.move for row in rows]
        if self._followed[0] is not situation:
            self._top = 0
        if self._followed != now and selected in moves and selected != self._pointed:
            at = moves.index(selected)
            self._top = min(max(self._top, at - count + 1), at)
        self._followed, self._top = now, max(min(self._top, len(rows) - count), 0)
        shown, played = [*rows[self._top :][:count]], [r for r in rows[count:] if r.is_played]
        if played and not self._top and shown[-1].move != selected:
            shown[-1:] = played
        return shown

    def _draw_rows(self, ui: Frame, room: Box, panel: Panel, board: AnyBoard) -> None:
        rows, presenter = panel.rows, self.presenter
        names = max(_NAMES[0], *(ui.measure(row.name, NAME) for row in rows))
        is_low = len(rows) > 4 and names <= _NAMES[1]
        height = _BARE if rows[0].bar is None else _LOW if is_low else _TALL
        count = int((room.h + _GAP) // (height + _GAP))
        in_sight = self._in_sight(rows, count)
        ui.controls.add(Control(KEY, room, self._play_selected, on_key=self._on_key, grab=_nothing))
        for index, row in enumerate(in_sight):
            box = Box(room.x, room.y + (height + _GAP) * index, room.w, height)
            select, play = (
                partial(presenter.select, row.move),
                partial(presenter.play, row.move, panel.ply),
            )
            key = KEY, row.move
            ui.controls.add(Control(key, box, select if panel.confirm else play, focusable=False))
            fill = theme.GOOD_ROW if row.is_best else ON_PAPER.panel
            is_outlined = row.move == panel.selected and (panel.confirm or ui.focused(KEY))
            edge = INK if is_outlined else ON_PAPER.line if ui.hovered(key) else None
            ui.box(box, fill, 10, edge, 2)
            _draw_row(ui, box, row, board, names)
        if len(rows) > count:
            self._draw_scrolling(ui, room, count, len(rows))

    def _draw_scrolling(self, ui: Frame, room: Box, count: int, total: int) -> None:
        track = Box(room.right + 6, room.y, 4, room.h)
        ui.box(track, ON_PAPER.panel, 2)
        thumb = Box(track.x, track.y + track.h * self._top / total, 4, track.h * count / total)
        ui.box(thumb, ON_PAPER.quiet, 2)
        steps = count if self._top + count < total else -total
        at, more = (room.x + 18, room.y - 18), partial(self.scroll, steps)
        icon_button(ui, "down", at, _("More moves"), more, key="more")


def _nothing(_point: object, _again: bool) -> None:
    """Take a click between two rows, which must not make the selected move."""


def _draw_sheet(ui: Frame, line: Box, sheet: Sheet) -> None:
    """Draw a hand's result from this line down."""
    ends = [line.right - 84 * place for place in reversed(range(len(sheet.columns)))]
    for end, title in zip(ends, sheet.columns, strict=True):
        ui.text(title, (end, line.centery), SMALL, ON_PAPER.quiet, "right", 80)
    for name, figures in sheet.lines:
        line = Box(line.x, line.bottom, line.w, 44)
        ui.fill(Box(line.x, line.y, line.w, 1), ON_PAPER.line)
        ui.paragraph(name, Box(line.topleft, (ends[0] - 56 - line.x, 44)), BODY, INK, middle=True)
        for end, figure in zip(ends, figures, strict=True):
            ui.text(str(figure), (end, line.centery), NAME, INK, "right")


def _draw_row(ui: Frame, box: Box, row: Row, board: AnyBoard, names: float) -> None:
    """Draw a row's contents. `names` is the width of the widest name in the list."""
    is_tall, right = box.h == _TALL, box.right - 14
    x = box.x + (80 if is_tall else 60)
    board.draw_move(ui, row.move, around(((box.x + x) / 2, box.centery), 50, min(box.h - 12, 82)))
    top = box.y + (24 if is_tall else 21) if row.bar else box.centery
    tags = [(row.tag, theme.TEAL)] * row.is_best + [(_("Played"), INK)] * row.is_played
    used = ui.text(row.value, (right, top), Style(17, 700), INK, "right")
    low = box.bottom - (24 if is_tall else 21) if row.bar else top
    end = right - ui.text(row.error, (right, box.y + 49), CAPTION, ON_PAPER.quiet, "right") - 8
    words_end = right + 8 if is_tall else end
    for text, fill in tags:
        words_end = chip(ui, text, (words_end - 2, low), fill, PAPER, align="right").x - 2
    if len(tags) > 1 and not is_tall:  # no room is left, and the panel's text has the reason
        row = row._replace(reason="")
    if row.bar is None:
        ui.text(row.name, (x, top), NAME, INK, width=words_end - x)
        return
    ui.text(row.name, (x, top), NAME, INK, width=right - used - x - 8 if is_tall else names + 1)
    start = x + names + 8
    track = (
        Box(x, box.y + 45, end - x, 8)
        if is_tall
        else Box(start, top - 4, right - max(48, used + 8) - start, 8)
    )
    _draw_bar(ui, track, row)
    words = Box(x, low - 17, words_end - x - 6, 34)
    ui.paragraph(row.reason, words, SMALL, INK, middle=True)


def _draw_bar(ui: Frame, track: Box, row: Row) -> None:
    """Draw a value as a bar from 0, which gets a tick unless it is the track's left end."""
    assert row.bar
    zero, end = (track.x + track.w * share for share in row.bar)
    ui.box(track, "#1F2A4416", 4)
    colour = theme.TEAL if row.is_best else theme.BLUE if end >= zero else theme.CRIMSON
    ui.box(Box(min(zero, end), track.y, max(abs(end - zero), 2), track.h), colour, 4)
    if row.bar[0]:
        ui.fill(Box(zero - 1, track.y - 4, 2, track.h + 8), INK)


class LessonDialog(Dialog):
    """Shows the coach's steps for one move, with their evidence."""

    def __init__(self, app: App, board: AnyBoard, title: str, deduction: Deduction) -> None:
        super().__init__(app)
        self.board, self.title, self.deduction = board, title, deduction

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 640, 108 * len(self.deduction.steps) + 256, self.title, self.close)
        draw_deduction(ui, box, self.board, self.deduction)
        ui.controls.prefer("close")


class LevelDialog(Dialog):
    """Asks which level is to play the hand to its end."""

    def __init__(self, app: App, presenter: AnalysisPresenter) -> None:
        super().__init__(app)
        self.presenter = presenter

    def choose(self, level: str) -> None:
        """Close, and let that level begin."""
        self.close()
        self.presenter.play_on(level)

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 640, 216, _("Play to the end"), self.close)
        text = _("It plays every seat from here to the end, each from that seat’s view.")
        ui.paragraph(text, Box(box.topleft, (box.w, 44)), BODY, INK)
        places = columns(Box(box.x, box.bottom - 48, box.w, 48), len(LEVELS), 10)
        for place, (level, name) in zip(places, LEVELS.items(), strict=True):
            button(ui, ("level", level), place, _(name), partial(self.choose, level))
        ui.controls.prefer(("level", self.app.usual_setup.level))
