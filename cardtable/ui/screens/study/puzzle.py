"""These screens ask a sitting's puzzles: a table for the answer, and then the coach's lesson."""

from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER
from cardtable.engine.game import SeatView
from cardtable.engine.viewer import Viewer
from cardtable.language import _
from cardtable.presenter.puzzle import (
    EARLIER_TRICKS,
    Outcome,
    PuzzlePresenter,
    PuzzleTable,
    tricks_so_far,
)
from cardtable.presenter.sittings import LEAVING, Sitting
from cardtable.ui.app import App, Scene
from cardtable.ui.board import AnyBoard, LessonContext, MoveLabel
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, link
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.study import earlier_tricks
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.verdicts import MoveList
from cardtable.ui.screens.table.scene import TableScene, Tool


class PuzzleScene(TableScene):
    """Asks the sitting's task. After the answer the trick is played out, and the lesson opens."""

    table: PuzzleTable

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app, PuzzleTable(sitting))
        self.puzzle = PuzzlePresenter(self.table, self.presenter)
        self._warning = sitting.other_rules(self.teller)
        if self._warning:
            app.tell(self._warning)

    def leave(self) -> None:
        _ask_and_leave(self, self.table.sitting, self.teller.viewer)

    def closed(self) -> None:
        self.app.withdraw(self._warning)
        super().closed()

    def caption(self) -> list[str]:
        return [*self.puzzle.caption, *super().caption()]

    def tools(self) -> list[Tool]:
        show = partial(_show_tricks, self.app, self.board, self.table)
        tool = Tool("earlier", _(EARLIER_TRICKS), show, "eye", earlier_tricks.KEY, 0, "gold")
        return [tool] if self.puzzle.has_earlier_tricks and self.turn else []

    def tick(self) -> None:
        self.advance()
        if self.puzzle.is_played_out:
            self.app.play((outcome := Outcome(self.table)).sound)
            _replace(self, OutcomeScene(self.app, outcome))


class OutcomeScene(LessonScene):
    """Shows a puzzle's lesson, and whether it was solved. Enter opens the next puzzle."""

    def __init__(self, app: App, outcome: Outcome) -> None:
        self.outcome, self.sitting = outcome, outcome.table.sitting
        super().__init__(app, outcome.coach, outcome.ply)
        self._has_earlier_tricks = bool(tricks_so_far(outcome.table, self.board.teller).earlier)

    def leave(self) -> None:
        _ask_and_leave(self, self.sitting, self.board.viewer)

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

    def _context(self, ui: Frame) -> LessonContext[SeatView]:
        context, outcome = super()._context(ui), self.outcome
        own = MoveLabel(_("Played"), theme.MINT if outcome.table.is_solved else theme.CORAL)
        return context._replace(marks={**context.marks, outcome.move: own})

    def _draw_head(self, ui: Frame, box: Box) -> None:
        super()._draw_head(ui, box)
        solved, centre = self.outcome.table.is_solved, (box.right - 14, box.y + 24)
        ui.disc(centre, 28, theme.TEAL if solved else theme.CRIMSON)
        ui.icon("check" if solved else "close", centre, theme.PAPER, 16)
        if self._has_earlier_tricks:
            show = partial(_show_tricks, self.app, self.board, self.outcome.table)
            link(ui, "earlier", _(EARLIER_TRICKS), (box.right - 42, box.y + 26), show, 156)
            ui.controls.shortcuts[earlier_tricks.KEY] = show

    def _draw_foot(self, ui: Frame, box: Box) -> None:
        outcome, teller, y = self.outcome, self.board.teller, box.bottom - 85
        style, colour = theme.SMALL, ON_PAPER.quiet
        if outcome.is_third_move:
            style, colour = theme.STRONG, theme.TEAL if outcome.table.is_solved else theme.CRIMSON
        ui.text(outcome.remark(self.lesson), (box.x, y - 10), style, colour, width=box.w)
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


def _show_tricks(app: App, board: AnyBoard, table: PuzzleTable) -> None:
    app.open(earlier_tricks.EarlierTricksDialog(app, board, table))


def _ask_and_leave(scene: Scene, sitting: Sitting, viewer: Viewer) -> None:
    """Close the scene, after a question if the person would lose something by that."""
    if not (warning := sitting.warning_on_leaving(viewer)):
        scene.close()
        return
    answers = {_("Stay"): nothing, _("Leave"): scene.close}
    question = Question(scene.app, _(LEAVING), warning, answers)
    question.usual = 0
    scene.app.open(question)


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
