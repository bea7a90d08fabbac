"""The panel beside a replay shows the log or a move's verdict, and offers to play again.

A verdict is the review's grade for a move, with the estimated value of every legal move.
"""

from typing import Any

import pygame

from cardtable.art.theme import BODY, CAPTION, INK, ON_PAPER, PAPER, SMALL, TEAL, TITLE
from cardtable.coach.review_queue import Coach
from cardtable.coach.wording import commentary, grade_name
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.presenter.replay import Moment
from cardtable.ui.app import App
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, icon_button, label, meter
from cardtable.ui.log import Log
from cardtable.ui.screens.study import verdicts
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.trial import try_again
from cardtable.ui.screens.study.whereabouts import WhereaboutsDialog

WIDTH = 360


class Commentary:
    """Draws the panel, and remembers how far its log is scrolled and which page is open."""

    def __init__(self, app: App, board: AnyBoard, coach: Coach) -> None:
        self.app, self.hand, self.board, self.coach = app, coach.hand, board, coach
        self._log = Log()
        self._page: tuple[Verdict | None, int] = None, 0
        self._comment: tuple[object, str] = None, ""

    def draw(self, ui: Frame, panel: Box, moment: Moment, verdict: Verdict | None) -> None:
        """Draw the `verdict` on the move about to be made or, without one, the log so far."""
        ui.theme = ON_PAPER
        ui.fill(panel, PAPER)
        box, picture = panel.inflate(-33, -33), moment.beats[self.hand.seat].picture
        label(ui, self.board.teller.chapter(picture)[1], (box.x + 8, box.y + 10), box.w)
        room = Box(box.x, box.y + 28, box.w, box.h - 134)
        if verdict:
            self._draw_verdict(ui, room, moment, verdict)
        else:
            self._draw_story(ui, room, picture)

        app, row = self.app, Box(box.x, box.bottom - 96, box.w, 40)
        master = lambda: try_again(app, self.hand, 0, "master")
        places = columns(row, 2 if verdict else 1, 10)
        text = _("Master plays") if verdict else _("Let master play my seat")
        button(ui, "master", places[0], text, master)
        if verdict:
            everyone = [beat.picture for beat in moment.beats]
            show = lambda: app.open(WhereaboutsDialog(app, self.board, verdict, everyone))
            button(ui, "whereabouts", places[1], _("Hidden cards"), show)
        # Once the hand is over, "here" is its start.
        ply = moment.ply if moment.ply < len(self.hand.record.moves) else 0
        text = _("Try again from here") if ply == moment.ply else _("Play this deal again")
        again = lambda: try_again(app, self.hand, ply)
        button(ui, "again", Box(box.x, box.bottom - 46, box.w, 46), text, again, "again", "dark")

    def _draw_story(self, ui: Frame, box: Box, picture: Any) -> None:
        coach, review, y = self.coach, self.coach.review, box.y
        if coach.begun:
            verdicts.draw_counts(ui, Box(box.x, y, box.w, 58), coach.counts)
            y += 68
        if review.running:
            self._draw_progress(ui, Box(box.x + 8, y, box.w - 8, 36))
            y += 46
        elif not review.complete:
            place, text = Box(box.x, y, box.w, 46), _("Review my moves")
            button(ui, "review", place, text, coach.start, "chart", "main", pygame.K_v)
            y += 58
        story = self.board.teller.log(picture)
        self._log.draw(ui, Box(box.x, y, box.w, box.bottom - y), story, self.board.viewer)

    def _draw_progress(self, ui: Frame, box: Box) -> None:
        done, count = len(self.coach.review.verdicts), len(self.coach.review.decisions)
        text = _("Analysing: {done} of {count}").format(done=done, count=count)
        ui.text(text, (box.x, box.y + 10), SMALL, ON_PAPER.quiet, width=box.w - 48)
        meter(ui, Box(box.x, box.y + 24, box.w - 48, 6), done / count, TEAL, ON_PAPER.line)
        at = box.right - 18, box.centery
        cancel = lambda: self.app.reviews.cancel(self.coach)
        icon_button(ui, "close", at, _("Cancel"), cancel, key="stop")

    def _draw_verdict(self, ui: Frame, box: Box, moment: Moment, verdict: Verdict) -> None:
        review, chosen, x = self.coach.review, verdict.chosen, box.x + 8
        ui.text(_(grade_name(chosen)), (x, box.y + 14), TITLE, INK, width=box.w - 124)
        if chosen.faulty:
            back = _("Back to the replay")
            teach = lambda: self.app.open(LessonScene(self.app, self.coach, moment.ply, back))
            place = Box(box.right - 110, box.y - 6, 110, 36)
            button(ui, "lesson", place, _("Coach"), teach, "learn", "gold")
        teller, view = self.board.teller, review.decisions[moment.ply][0]
        picture = moment.beats[self.hand.seat].picture
        if self._comment[0] != (subject := (moment.ply, teller.viewer.person.language)):
            self._comment = subject, commentary(teller, view, verdict, picture)
        height = max(ui.height_of(self._comment[1], BODY, box.w - 16), 66)
        ui.paragraph(self._comment[1], Box(x, box.y + 36, box.w - 16, height), BODY, INK)
        rows = Box(box.x, box.y + height + 68, box.w, box.h - height - 106)
        pages = verdicts.pages(verdict, rows.h)
        page = self._page[1] % len(pages) if self._page[0] is verdict else 0
        label(ui, teller.measure_name(view), (rows.right - 8, rows.y - 14), rows.w - 16, "right")
        verdicts.draw_options(ui, rows, verdict, pages[page], self.board, picture)
        foot = Box(x, box.bottom - 36, box.w - 8, 36)
        if len(pages) > 1:

            def more() -> None:
                self._page = verdict, page + 1

            icon_button(ui, "down", (foot.right - 18, foot.centery), _("More moves"), more)
            foot.w -= 44
        if review.running:
            self._draw_progress(ui, foot)
        else:
            method = _("From {count} deals that fit what you knew. Bands show the margin of error.")
            ui.paragraph(method.format(count=verdict.best.deals), foot, CAPTION, ON_PAPER.quiet)
