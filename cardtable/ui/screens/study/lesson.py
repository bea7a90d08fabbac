"""The coach's screen explains a reviewed hand's faulty moves, one at a time.

It shows the position, the idea that was missed, the move played beside the better one, where the
unseen cards probably were, and how the hand would have gone on. A ply is a move's index.
"""

from functools import partial
from typing import Any

import numpy as np
import pygame

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach import continuations, costs
from cardtable.coach.rating import FEWEST_HANDS, WINDOW
from cardtable.coach.review_queue import Coach
from cardtable.coach.wording import figure, grade_name, title_of
from cardtable.engine.verdict import MoveValue
from cardtable.games import review_model_of
from cardtable.language import _
from cardtable.presenter.replay import moments
from cardtable.tables.match import Match
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR, MoveLabel, ReplayContext
from cardtable.ui.kit import Box, Frame, around, columns
from cardtable.ui.kit.prose import figure_with, prose
from cardtable.ui.kit.widgets import button, chip, icon_button, label, link
from cardtable.ui.screens.study.continuations import Line, draw_continuations
from cardtable.ui.screens.study.trial import try_again
from cardtable.ui.screens.study.whereabouts import WhereaboutsDialog, draw_grid
from cardtable.ui.screens.table.bar import draw_bar

_PANEL, _DOCK = 420, 288
WORDS = Box(0, 0, _PANEL - 48, 130)


class LessonScene(Scene):
    """Explains the move at `ply`, one of the coach's `faults`. Left and Right go to the others."""

    def __init__(self, app: App, coach: Coach, ply: int) -> None:
        super().__init__(app)
        self.coach, self.hand, self.game = coach, coach.hand, coach.review.game
        self.match = Match.at(self.game, self.hand.record)
        self.board = app.board(self.game, self.hand.names, self.hand.seat)
        self.teller = self.board.teller
        self.reports = app.store.reviews.costs(self.game.name, WINDOW)
        self.go(ply)

    def go(self, ply: int) -> None:
        """Show the fault at `ply`. Playing the hand out after both moves takes a moment."""
        self.ply, self.verdict = ply, self.coach.review.verdicts[ply]
        self.view, self.lesson = self.coach.review.decisions[ply][0], self.coach.lesson(ply)
        self.shown: continuations.Still | None = None
        self.options = self.verdict.chosen, self.verdict.best
        self.marks = MoveLabel(_("Played"), theme.CORAL), MoveLabel(_("Better"), theme.MINT)
        moves = [each.move for each in self.options]
        ends = continuations.played_on(self.match.rewound(ply), moves)
        self.lines = [
            self._line(*each) for each in zip(ends, self.options, self.marks, strict=True)
        ]
        self.board.sprites.jump()

    def _line(self, end: Match, option: MoveValue, mark: MoveLabel) -> Line:
        stills, pictures = continuations.told(end, self.teller)
        self.picture, side = pictures[self.ply], self.game.sides[self.hand.seat]
        score = self.game.score(end.states[-1])[0].tolist()
        figures = f"{score[side]} : {score[1 - side]}" if self.game.in_teams else str(score[side])
        name = self.teller.move_name(option.move, self.picture)
        later = [still for still in stills if still.ply > self.ply]
        return Line(mark, name, later, figures, self.teller.heading(pictures[-1]))

    def scroll(self, steps: int) -> None:
        if len(faults := self.coach.faults) > 1:
            self.go(faults[(faults.index(self.ply) + steps) % len(faults)])

    def show(self, still: continuations.Still) -> None:
        """Lay that trick on the table, or take it off again."""
        self.shown = None if still is self.shown else still
        self.board.sprites.jump()

    def escape(self) -> None:
        self.show(self.shown) if self.shown else self.leave()

    def draw(self, ui: Frame) -> None:
        ui.theme, faults = self.board.theme, self.coach.faults
        dock = Box(0, ui.area.bottom - _DOCK, ui.area.w - _PANEL, _DOCK)
        marks = {each.move: mark for each, mark in zip(self.options, self.marks, strict=True)}
        context: ReplayContext[Any, Any] = ReplayContext(
            self.hand.record, None, *((None, {}) if self.shown else (self.view, marks))
        )
        picture = self.shown.picture if self.shown else self.picture
        self.board.draw_lesson(ui, Box(0, BAR, dock.w, dock.y - BAR), picture, context)
        draw_continuations(ui, dock, self.board, self.lines, self.shown, self.show)
        number = faults.index(self.ply) + 1
        which = _("lesson {number} of {count}").format(number=number, count=len(faults))
        draw_bar(ui, self, self.game, _("Coach"), f"{self.teller.menu_name} · {which}")
        for icon, steps in (("back", -1), ("next", 1)) if len(faults) > 1 else ():
            at = dock.right - 52 + 22 * steps, BAR / 2
            turn = partial(self.scroll, steps)
            icon_button(ui, icon, at, "", turn, ui.theme.raised, ("fault", steps))
            ui.controls.shortcuts[pygame.K_LEFT if steps < 0 else pygame.K_RIGHT] = turn
        ui.theme = ON_PAPER
        ui.fill(Box(dock.right, BAR, _PANEL + 1, ui.area.h), theme.PAPER)
        box = Box(dock.right + 24, BAR + 20, _PANEL - 48, ui.area.h - BAR - 40)
        self._draw_idea(ui, box)
        for index, place in enumerate(columns(Box(box.x, box.y + 212, box.w, 108), 2, 12)):
            self._draw_option(ui, place, index)
        self._draw_unseen(ui, Box(box.x, box.y + 338, box.w, box.h - 454))
        self._draw_foot(ui, box)

    def _draw_idea(self, ui: Frame, box: Box) -> None:
        chosen = self.verdict.chosen
        grade, loss = _(grade_name(chosen)), round(chosen.loss)
        error = max(round(chosen.loss_error), 1)
        cost = _("{grade} · cost {loss} ± {error}").format(grade=grade, loss=loss, error=error)
        corner = (box.right, box.y + 12)
        pill = chip(ui, cost, corner, theme.BAD_ROW, theme.CRIMSON, align="right", most=230)
        label(ui, self.teller.chapter(self.picture)[1], (box.x, pill.centery), pill.x - box.x - 8)
        title = title_of(self.teller, self.lesson, self.verdict.best.move, self.picture)
        size = 36 if ui.measure(title, Style(36, serif=True)) < 1.2 * box.w else 26
        ui.text(title, (box.x, box.y + 50), Style(size, serif=True), theme.INK, width=box.w)
        unsure = [(_("The playouts show no single cause."), False)]
        spans = self.lesson.spans(self.board.viewer) if self.lesson else unsure
        prose(ui, spans, WORDS.move(box.x, box.y + 76), Style(16), theme.INK)

    def _draw_option(self, ui: Frame, box: Box, index: int) -> None:
        option, x, width = self.options[index], box.x + 78, box.w - 84
        ui.box(box, (theme.BAD_ROW, theme.GOOD_ROW)[index], 12)
        self.board.draw_move(ui, option.move, Box(box.x + 8, box.y + 9, 62, 90))
        colour = (theme.CRIMSON, theme.TEAL)[index]
        ui.text(self.marks[index].word, (x, box.y + 18), theme.STRONG, colour, width=width)
        value = figure(option.value, self.game), Style(25, 700), theme.INK
        error = (f"± {option.error:.0f}", theme.CAPTION, ON_PAPER.quiet)
        figure_with(ui, (x, box.y + 44), value, error, width)
        name = self.teller.measure_name(self.view)
        ui.paragraph(name, Box(x, box.y + 60, width, 44), theme.CAPTION, ON_PAPER.quiet)

    def _draw_unseen(self, ui: Frame, box: Box) -> None:
        model, chances = review_model_of(self.game), np.array(self.verdict.whereabouts)
        label(ui, _("Where the unseen cards probably are"), (box.x, box.y + 8), box.w - 36)
        ui.text("%", (box.right, box.y + 8), theme.CAPTION, ON_PAPER.quiet, "right")
        cards = model.key_cards(self.view, [each.move for each in self.options], chances)
        truth = model.holders(self.match.states[self.ply])[0]
        draw_grid(ui, Box(box.x, box.y + 24, box.w, box.h - 54), self.board, cards, chances, truth)
        y = box.bottom - 14
        ui.box(around((box.x + 8, y), 14), None, 4, theme.INK, 2)
        ui.text(_("where it really was"), (box.x + 22, y), theme.SMALL, ON_PAPER.quiet, width=190)
        link(ui, "whereabouts", _("All cards"), (box.right, y), self._show_all)

    def _show_all(self) -> None:
        everyone = [beat.picture for beat in moments(self.match.rewound(self.ply))[-1].beats]
        self.app.open(WhereaboutsDialog(self.app, self.board, self.verdict, everyone))

    def _draw_foot(self, ui: Frame, box: Box) -> None:
        app, y = self.app, box.bottom - 82
        ui.fill(Box(box.x, y - 26, box.w, 1), ON_PAPER.line)
        if self.lesson and (idea := self.lesson.idea) and len(self.reports) >= FEWEST_HANDS:
            points = costs.cost([hand.get(idea.name, 0) for hand in self.reports]).now
            ui.icon("chart", (box.x + 10, y), ON_PAPER.quiet)
            text = _("This costs you {points} points a hand.").format(points=f"{points:.1f}")
            ui.text(text, (box.x + 28, y), theme.SMALL, theme.INK, width=box.w - 128)
        progress = partial(app.open_progress, self.game.name)
        link(ui, "progress", _("Progress"), (box.right, y), progress, 96)
        again, keep = columns(Box(box.x, box.bottom - 52, box.w, 52), 2, 12)
        retry = lambda: try_again(app, self.hand, self.ply)
        button(ui, "again", again, _("Try it again"), retry, "again", "dark")
        ui.controls.prefer("again")
        if self.coach.is_puzzle(self.ply):
            ui.icon("check", (keep.x + 22, keep.centery), theme.TEAL)
            text = _("In your puzzles")
            ui.text(text, (keep.x + 40, keep.centery), theme.BUTTON, theme.TEAL, width=keep.w - 44)
        elif self.hand.stored_as is not None:
            add = partial(self.coach.add_puzzle, self.ply)
            button(ui, "keep", keep, _("Add to puzzles"), add, "puzzle")
