"""The coach's screen explains a reviewed hand's faulty moves, one at a time.

A `LessonPresenter` has all that it says. The lesson stands on paper at the right, and four tabs
share the table at the left. A ply is a move's index in the record.
"""

from functools import partial

import pygame

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.review_queue import Coach
from cardtable.engine.game import SeatView
from cardtable.language import _
from cardtable.presenter.lesson import CHANCES_KEY, TABS, LessonPresenter
from cardtable.presenter.replay import moments
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR, LessonContext, MoveLabel
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.prose import figure_with
from cardtable.ui.kit.widgets import button, choice, icon_button, label, link
from cardtable.ui.screens.study.continuations import draw_continuations
from cardtable.ui.screens.study.deduction import draw_deduction
from cardtable.ui.screens.study.trial import try_again
from cardtable.ui.screens.study.verdicts import MoveList
from cardtable.ui.screens.table.bar import draw_bar

_PANEL, _TABS = 600, 68


class LessonScene(Scene):
    """Explains the move at `ply`, one of the coach's `faults`. Left and Right go to the others."""

    def __init__(self, app: App, coach: Coach, ply: int, back: str = "") -> None:
        """`back` is the label of the last lesson's button, unless that leads to a result."""
        super().__init__(app)
        self.coach, self.hand, self.game, self.back = coach, coach.hand, coach.review.game, back
        self.board = app.board(self.game, self.hand.names, self.hand.seat)
        self.tab = "position"
        self.go(ply)

    def go(self, ply: int) -> None:
        """Show the fault at `ply`."""
        self.lesson = LessonPresenter(self.coach, self.board.teller, ply)
        self._everyone = [beat.picture for beat in moments(self.lesson.match)[-1].beats]
        self._moves = MoveList(self.board, self.lesson.verdict, self.lesson.picture)
        self.board.sprites.jump()

    def uncovered(self) -> None:
        self.go(self.lesson.ply)  # the settings may have changed the language or the deck

    def scroll(self, steps: int) -> None:
        if (ply := self.lesson.neighbour(steps)) != self.lesson.ply:
            self.go(ply)

    def show(self, tab: str) -> None:
        """Put one of the TABS in the table's place."""
        self.tab = tab
        self.board.sprites.jump()

    def draw(self, ui: Frame) -> None:
        ui.theme = self.board.theme
        tabs = Box(0, ui.area.bottom - _TABS, ui.area.w - _PANEL, _TABS)
        self._draw_tab(ui, Box(0, BAR, tabs.w, tabs.y - BAR))
        ui.theme = self.board.theme
        ui.fill(tabs.inflate(0, 1), ui.theme.panel)
        names = {tab: _(name) for tab, name in TABS.items()}
        choice(ui, "tab", tabs.inflate(-24, -20), names, self.tab, self.show)
        for index, tab in enumerate(TABS):
            ui.controls.shortcuts[pygame.K_1 + index] = partial(self.show, tab)
        draw_bar(ui, self, self.game, _("Coach"), self.board.teller.menu_name)
        self._draw_pager(ui, tabs.right - 34)

        ui.theme = ON_PAPER
        ui.fill(Box(tabs.right, BAR, _PANEL + 1, ui.area.h), theme.PAPER)
        box = Box(tabs.right + 32, BAR, _PANEL - 64, ui.area.h - BAR - 18)
        self._draw_head(ui, box)
        self._draw_moves(ui, Box(box.x, box.y + 90, box.w, 78))
        self._draw_body(ui, Box(box.x, box.y + 182, box.w, box.h - 302))
        self._draw_foot(ui, box)

    def _draw_tab(self, ui: Frame, area: Box) -> None:
        lesson, box = self.lesson, area.inflate(-32, -24)
        if self.tab == "position":
            self.board.draw_lesson(ui, area, lesson.picture, self._context(ui))
            return
        ui.fill(area, ui.theme.ground)
        if self.tab == "lines":
            draw_continuations(ui, box, self.board, lesson)
            return
        ui.theme = ON_PAPER
        ui.box(box, theme.PAPER, 14)
        box.inflate_ip(-32, -24)
        if self.tab == "moves":
            self._moves.draw(ui, box, lesson.measure)
        else:
            ui.text(_(CHANCES_KEY), (box.x, box.y + 12), theme.SMALL, ON_PAPER.quiet, width=box.w)
            chances = lesson.verdict.whereabouts
            self.board.draw_whereabouts(ui, box.move(0, 36), chances, self._everyone)

    def _context(self, ui: Frame) -> LessonContext[SeatView]:
        """Return what the table shows of the lesson, and of a step that is pointed at."""
        lesson = self.lesson
        marks = {
            line.move: MoveLabel(line.word, colour)
            for line, colour in zip(lesson.lines, (theme.CORAL, theme.MINT), strict=True)
        }
        context = LessonContext(lesson.view, marks, lesson.tags, lesson.clues)
        for index, step in enumerate(lesson.steps):
            key = "step", index
            if ui.hovered(key) or (ui.focused(key) and ui.controls.by_keyboard):
                context = context._replace(lit_seat=step.seat, lit_clues=step.chapters)
        return context

    def _draw_pager(self, ui: Frame, right: float) -> None:
        if len(plies := self.lesson.plies) < 2:
            return
        left, y = right - 56 - 16 * len(plies), BAR / 2
        for index, ply in enumerate(plies):
            fill = ui.theme.text if ply == self.lesson.ply else None
            ui.disc((left + 36 + 16 * index, y), 9, fill, fill or ui.theme.quiet, 1.5)
        for icon, x, key, steps in (
            ("back", left, pygame.K_LEFT, -1),
            ("next", right, pygame.K_RIGHT, 1),
        ):
            ui.controls.shortcuts[key] = turn = partial(self.scroll, steps)
            icon_button(ui, icon, (x, y), "", turn, ui.theme.raised, ("fault", steps))

    def _draw_head(self, ui: Frame, box: Box) -> None:
        lesson, y = self.lesson, box.y + 26
        label(ui, lesson.heading, (box.x, y), box.w - 200)
        if self.coach.is_puzzle(lesson.ply):
            taken = ui.text(_("In your puzzles"), (box.right, y), theme.STRONG, theme.TEAL, "right")
            ui.icon("check", (box.right - taken - 13, y), theme.TEAL, 14)
        elif lesson.deduction and self.hand.stored_as is not None:
            add = partial(self.coach.add_puzzle, lesson.ply)
            link(ui, "keep", _("Add to puzzles"), (box.right, y), add, 200)
        size = 36 if ui.measure(lesson.title, Style(36, serif=True)) < 1.2 * box.w else 28
        ui.text(lesson.title, (box.x, box.y + 58), Style(size, serif=True), theme.INK, width=box.w)

    def _draw_moves(self, ui: Frame, box: Box) -> None:
        """Draw the move played, the better one, and the cost."""
        places = columns(Box(box.topleft, (408, box.h)), 2, 8)
        colours = (theme.BAD_ROW, theme.CRIMSON), (theme.GOOD_ROW, theme.TEAL)
        for line, place, (fill, colour) in zip(self.lesson.lines, places, colours, strict=True):
            ui.box(place, fill, 12)
            self.board.draw_move(ui, line.move, Box(place.x + 8, place.y + 6, 52, 66))
            x, width = place.x + 68, place.w - 74
            height = min(ui.height_of(line.name, theme.BUTTON, width), 46)
            y = place.centery - height / 2 + 10
            ui.text(line.word, (x, y - 10), theme.STRONG, colour, width=width)
            ui.paragraph(line.name, Box(x, y, width, height), theme.BUTTON, theme.INK)
        cost, x, width = self.lesson.cost, box.x + 424, box.w - 424
        ui.text(self.lesson.cost_name, (x, box.y + 16), theme.STRONG, ON_PAPER.quiet, width=width)
        figure = str(cost.figure), Style(28, 700), theme.INK
        figure_with(ui, (x, box.y + 40), figure, (cost.unit, theme.BUTTON, theme.INK), width)
        ui.text(cost.basis, (x, box.y + 64), theme.SMALL, ON_PAPER.quiet, width=width)

    def _draw_body(self, ui: Frame, box: Box) -> None:
        lesson = self.lesson
        if lesson.deduction:
            draw_deduction(ui, box, self.board, lesson.deduction)
        if lesson.note:
            ui.paragraph(lesson.note, Box(box.x, box.y + 24, box.w, 56), Style(17), theme.INK)
        if lesson.first != lesson.ply:
            place, first = Box(box.x, box.y + 88, 260, 44), partial(self.go, lesson.first)
            button(ui, "first", place, _("Show that lesson"), first, "back")

    def _draw_foot(self, ui: Frame, box: Box) -> None:
        (title, text), x, y = self.lesson.this_time, box.x + 42, box.bottom - 85
        ui.icon("eye", (box.x + 14, y), ON_PAPER.quiet)
        ui.text(title, (x, y - 10), Style(14, 600), theme.INK, width=box.w - 42)
        ui.text(text, (x, y + 10), theme.SMALL, ON_PAPER.quiet, width=box.w - 42)
        again, onward = columns(Box(box.x, box.bottom - 48, box.w, 48), 2, 12)
        retry = partial(
            try_again, self.app, self.hand, self.lesson.ply, back=_("Back to the lesson")
        )
        button(ui, "again", again, _("Try it again"), retry, "again", "dark")
        if self.lesson.is_last:
            button(ui, "onward", onward, self.back or _("Back to the result"), self.leave, "arrow")
        else:
            button(ui, "onward", onward, _("Next lesson"), partial(self.scroll, 1), "arrow")
        ui.controls.prefer("again")
