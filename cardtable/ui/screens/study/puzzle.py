"""These screens ask a sitting's puzzles: a table for the answer, and then the coach's lesson."""

import pygame

from cardtable.art import theme
from cardtable.art.theme import CAPTION, ON_PAPER
from cardtable.coach.continuations import Still
from cardtable.language import _
from cardtable.presenter.puzzle import Outcome, PuzzlePresenter, PuzzleTable
from cardtable.presenter.sittings import Sitting
from cardtable.ui.app import App, Dialog, Scene
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.study.continuations import draw_still
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.verdicts import MoveList
from cardtable.ui.screens.table.scene import TableScene, Tool


class EarlierTricksDialog(Dialog):
    """Shows the hand's earlier tricks, which a player would remember."""

    def __init__(self, app: App, board: AnyBoard, stills: list[Still]) -> None:
        super().__init__(app)
        self.board, self.stills = board, stills

    def draw(self, ui: Frame) -> None:
        rows = (len(self.stills) + 3) // 4
        box = dialog(ui, 1000, 96 + 168 * rows, _("The tricks so far"), self.close)
        for index, still in enumerate(self.stills):
            row = Box(box.x, box.y + 12 + 168 * (index // 4), box.w, 136)
            place = columns(row, 4, 32)[index % 4]
            draw_still(ui, place, self.board, still)
            lead = _("Lead: {name}").format(name=self.board.viewer.name(still.highlight.opener))
            ui.text(lead, (place.x, place.y - 10), CAPTION, ui.theme.quiet, width=place.w)


class PuzzleScene(TableScene):
    """Asks the sitting's task. After the answer the trick is played out, and the lesson opens."""

    table: PuzzleTable

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app, PuzzleTable(sitting))
        self.puzzle = PuzzlePresenter(self.table, self.presenter)

    def caption(self) -> list[str]:
        return [*self.puzzle.caption, *super().caption()]

    def tools(self) -> list[Tool]:
        tricks = self.puzzle.earlier_tricks
        show = lambda: self.app.open(EarlierTricksDialog(self.app, self.board, tricks))
        tool = Tool("earlier", _("The tricks so far"), show, "eye", pygame.K_e, 0, "gold")
        return [tool] if tricks and self.turn else []

    def tick(self) -> None:
        self.advance()
        if self.puzzle.is_played_out:
            self.app.play("win" if self.table.is_solved else "refuse")
            _replace(self, OutcomeScene(self.app, Outcome(self.table)))


class OutcomeScene(LessonScene):
    """Shows a puzzle's lesson, and whether it was solved. Enter opens the next puzzle."""

    def __init__(self, app: App, outcome: Outcome) -> None:
        self.outcome, self.sitting = outcome, outcome.table.sitting
        super().__init__(app, outcome.coach, outcome.ply)

    def go(self, ply: int) -> None:
        super().go(ply)
        self.outcome.reword(self.lesson)
        self._moves = MoveList(self.board, self.lesson.verdict, self.lesson.picture)

    def ask(self) -> None:
        """Ask the sitting's task, which is still this one unless the sitting has gone on."""
        _replace(self, PuzzleScene(self.app, self.sitting))

    def go_on(self) -> None:
        """Open the sitting's next puzzle, or leave after its last."""
        if self.sitting.go_on():
            self.ask()
        else:
            self.close()

    def _draw_head(self, ui: Frame, box: Box) -> None:
        super()._draw_head(ui, box)
        solved, centre = self.outcome.table.is_solved, (box.right - 14, box.y + 24)
        ui.disc(centre, 28, theme.TEAL if solved else theme.CRIMSON)
        ui.icon("check" if solved else "close", centre, theme.PAPER, 16)

    def _draw_foot(self, ui: Frame, box: Box) -> None:
        outcome, teller, y = self.outcome, self.board.teller, box.bottom - 85
        remark = outcome.remark(teller, self.lesson.picture) or self.lesson.this_time[1]
        ui.text(remark, (box.x, y - 10), theme.SMALL, ON_PAPER.quiet, width=box.w)
        standing = outcome.standing(teller.viewer)
        ui.text(standing, (box.x, y + 12), theme.Style(14, 600), theme.INK, width=box.w)
        others, onward = columns(Box(box.x, box.bottom - 48, box.w, 48), 2, 12)
        stop, again = columns(others, 2, 12)
        if self.sitting.has_more:
            button(ui, "stop", stop, _("Stop"), self.close)
        if not outcome.table.is_solved:
            button(ui, "again", again, _("Try again"), self.ask)
        button(ui, "onward", onward, outcome.onward(teller.viewer), self.go_on, "arrow", "main")
        ui.controls.prefer("onward")


def _replace(old: Scene, new: Scene) -> None:
    """Put one screen in another's place, without making the hub beneath read the store again."""
    old.app.open(new)
    old.app.scenes.remove(old)
    old.closed()


def open_sitting(app: App, sitting: Sitting) -> bool:
    """Open the sitting's first puzzle, and return whether it has one."""
    if found := sitting.go_on():
        app.open(PuzzleScene(app, sitting))
    return found
