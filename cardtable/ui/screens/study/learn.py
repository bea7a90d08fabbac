"""These screens show a game's course: a step on its table, the chapters, and a whole hand."""

from collections.abc import Sequence
from functools import partial

import pygame

from cardtable.art.theme import BLUE, BUTTON, CARD_EDGE, INK, ON_PAPER, PAPER, STRONG
from cardtable.engine.course import Chapter
from cardtable.engine.record import Record
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter import course
from cardtable.presenter.course import ChapterRow, CoursePresenter, StepPresenter
from cardtable.presenter.table import HandResult
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR, AnyBoard
from cardtable.ui.kit import Action, Box, Control, Frame, columns
from cardtable.ui.kit.widgets import button, label, page
from cardtable.ui.screens.common.question import Question
from cardtable.ui.screens.study import step_panel
from cardtable.ui.screens.study.tabs import draw_tabs
from cardtable.ui.screens.table.bar import draw_bar
from cardtable.ui.screens.table.guide import start_guide
from cardtable.ui.screens.table.local import LocalScene
from cardtable.ui.screens.table.result import DialogButton, ResultDialog

_SIDE, _PANEL, _ROW = 240, 400, 48


def _draw_row(ui: Frame, box: Box, row: ChapterRow, is_open: bool, action: Action) -> None:
    """Draw a chapter's number or tick, its title, and a dot for each of its steps."""
    hovered = ui.control(Control(("chapter", row.number), box, action))
    fill = ON_PAPER.raised if hovered or is_open else ON_PAPER.panel
    ui.box(box, fill, 10, INK if is_open else None, 2)
    ui.disc(centre := (box.x + 24, box.centery), 28, BLUE if row.finished else PAPER)
    if row.finished:
        ui.icon("check", centre, PAPER, 15)
    else:
        ui.text(str(row.number), centre, STRONG, INK, "centre")
    for index, done in enumerate(reversed(row.steps)):
        ui.disc((box.right - 16 - 11 * index, box.centery), 7, BLUE if done else ON_PAPER.line)
    room = box.w - 64 - 11 * len(row.steps)
    ui.text(row.title, (box.x + 48, box.centery), BUTTON, INK, width=room)


class WholeHandScene(LocalScene):
    """Plays a step's deal to its end at the usual table, which solves the step."""

    def __init__(self, app: App, step: StepPresenter) -> None:
        super().__init__(app, step.whole_hand())
        self.step = step
        step.prepare_whole_hand(self.presenter)
        if not step.step.as_at_a_club:
            start_guide(app, self.presenter, practice=True)

    @property
    def marks_cards(self) -> bool:
        return not self.step.step.as_at_a_club

    @property
    def offers_help(self) -> bool:
        return not self.step.step.as_at_a_club

    @property
    def hint_text(self) -> str:
        return course.without_reason(super().hint_text)

    def caption(self) -> list[str]:
        return [_("Learn"), self.teller.caption(self.picture, None)]

    def finish(self, result: HandResult) -> ResultDialog:
        self.step.finish()
        return super().finish(result)

    def _again(self) -> None:
        self.close()
        self.app.open(WholeHandScene(self.app, self.step))

    def offers(self, record: Record) -> Sequence[DialogButton]:
        back = DialogButton("done", _(course.BACK), self.close)
        return [DialogButton("again", _("Try again"), self._again), back]


class CourseScene(Scene):
    """Shows the open step: an aid, the table, and a panel with the sentence and the task."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.course = CoursePresenter(game, app.person, app.settings, app.change, app.now)
        self._board: AnyBoard | None = None
        self._in_whole_hand = False

    @property
    def board(self) -> AnyBoard:
        """Return the board that draws the open step."""
        if self._board is None or self._board.teller is not self.step.teller:
            self._board = self.app.board_for(self.step.teller)
        return self._board

    @property
    def step(self) -> StepPresenter:
        """Return the open step."""
        return self.course.step

    def open(self, chapter: Chapter, index: int | None = None) -> None:
        """Go to a step of the chapter, by default the first that has not been solved."""
        self.course.open(chapter, self.app.now, index)

    def go_on(self) -> None:
        """Go to the next step or, after the last one, back to where the course was opened."""
        if not self.course.go_on(self.app.now):
            self.close()

    def recover(self) -> bool:
        """Skip the step that has failed, at which the course would otherwise always open."""
        self.go_on()
        return True

    def _play_whole_hand(self) -> None:
        self._in_whole_hand = True
        self.app.open(WholeHandScene(self.app, self.step))

    def _ask_for_rules(self) -> None:
        if asked := self.course.rules_question():
            choose = self.course.choose_setup
            answers = {name: partial(choose, setup) for name, setup in asked.answers.items()}
            self.app.open(Question(self.app, asked.title, asked.text, answers))

    def tick(self) -> None:
        if self._in_whole_hand and self.step.solved:
            self._ask_for_rules()
        self._in_whole_hand = False
        changes = self.step.advance(self.app.now)
        self.app.dirty |= changes.redraw
        for sound in changes.sounds:
            self.app.play(sound)

    def scroll(self, steps: int) -> None:
        self.board.scroll(steps)

    def escape(self) -> None:
        if not (self.step.turn and self.step.turn.cancel()):
            self.leave()

    def draw(self, ui: Frame) -> None:
        step, height = self.step, ui.area.h - BAR
        panel = Box(ui.area.right - _PANEL, BAR, _PANEL + 1, height + 1)
        area = Box(_SIDE, BAR, panel.x - _SIDE, height)
        ui.theme = self.board.theme
        if step.solved:
            ui.controls.insist("next", step)
        elif step.step.whole_hand or step.options:
            ui.controls.insist("play" if step.step.whole_hand else step_panel.focus(step), step)
        if step.turn is None:
            # The table's pauses can be skipped, and Enter must not meanwhile hit another control.
            ui.controls.add(Control("skip", area, step.skip_pause, step.waiting, harmless=True))
            ui.controls.prefer("skip")
        self.board.draw_course(ui, Box(0, BAR, _SIDE, height + 1), area, step.display, step.turn)
        draw_bar(ui, self, step.teller.game, _("Learn"), self.course.caption)
        ui.theme = ON_PAPER
        ui.fill(panel, PAPER)
        self._draw_panel(ui, Box(panel.x + 24, panel.y + 20, _PANEL - 48, height - 40))

    def _draw_panel(self, ui: Frame, box: Box) -> None:
        step, app = self.step, self.app
        y = step_panel.draw_step(ui, box, self.course, partial(self.open, self.course.chapter))
        y = step_panel.draw_options(ui, Box(box.x, y, box.w, box.bottom - y), step, self.board)
        left, right = columns(row := Box(box.x, y, box.w, 44), 2, 12)
        if step.solved:
            button(ui, "next", row, self.course.next_label, self.go_on, "arrow", "main")
        else:
            if step.step.whole_hand:
                button(ui, "play", left, _(course.PLAY), self._play_whole_hand, "play", "main")
            else:
                button(ui, "hint", left, _("Hint"), step.hint, "hint", shortcut=pygame.K_h)
            button(ui, "skip step", right, _(course.SKIP), self.go_on, "skip")
        foot, show = (
            Box(box.x, box.bottom - 44, box.w, 44),
            lambda: app.open(ChaptersScene(app, self)),
        )
        self._draw_neighbours(ui, Box(box.x, row.bottom + 16, box.w, foot.y - row.bottom - 24))
        button(ui, "chapters", foot, _(course.ALL_CHAPTERS), show, "menu", shortcut=pygame.K_l)

    def _draw_neighbours(self, ui: Frame, box: Box) -> None:
        """Draw the open chapter between the two next to it, if there is room."""
        rows, at = self.course.rows, self.course.row.number - 1
        rows = rows[min(max(at - 1, 0), len(rows) - 3) :][:3]
        if (top := box.bottom - _ROW * len(rows)) < box.y + 42:
            return
        ui.fill(Box(box.x, top - 42, box.w, 1), CARD_EDGE)
        label(ui, _("Chapters"), (box.x, top - 17), box.w)
        for index, row in enumerate(rows):
            place = Box(box.x, top + _ROW * index, box.w, _ROW - 4)
            _draw_row(ui, place, row, row.number == at + 1, partial(self.open, row.chapter))


class ChaptersScene(Scene):
    """Lists the chapters of any game's course, part by part. They may be taken in any order."""

    def __init__(self, app: App, below: CourseScene) -> None:
        super().__init__(app)
        self.below, self.game = below, below.course.game

    def pick_game(self, game: str) -> None:
        """List that game's chapters."""
        self.game = game

    def pick(self, chapter: Chapter) -> None:
        """Go to that chapter of the listed course."""
        app, scene = self.app, self.below
        if self.game == scene.course.game:
            self.close()
        else:
            scene.close()
            app.open(scene := CourseScene(app, self.game))
        scene.open(chapter)

    def draw(self, ui: Frame) -> None:
        app, box, taken = self.app, page(ui, _("Learn"), self.leave), self.below.course
        games = [game for game in app.games if GAMES[game].course]
        draw_tabs(ui, app, box, games, self.game, self.pick_game)
        parts = course.parts(app.settings, self.game, taken.step.viewer)
        for place, (title, rows) in zip(columns(box, 2, 32), parts.items(), strict=False):
            label(ui, title, (place.x + 4, place.y + 12), place.w)
            for index, row in enumerate(rows):
                line = Box(place.x, place.y + 32 + 53 * index, place.w, 47)
                pick = partial(self.pick, row.chapter)
                _draw_row(ui, line, row, row.chapter is taken.chapter, pick)
        ui.controls.prefer(("chapter", taken.row.number))
