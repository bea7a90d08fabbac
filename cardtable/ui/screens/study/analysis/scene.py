"""The analysis board has the set-up or the lines of play, the table, and the moves' values."""

import time
from collections.abc import Sequence
from functools import partial

import pygame

from cardtable.art.theme import BODY
from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import SetupError
from cardtable.language import _
from cardtable.online.seats import live_seats
from cardtable.presenter.analysis.presenter import (
    LIVE_SECONDS,
    NOT_DURING_A_HAND,
    TITLE,
    AnalysisPresenter,
    enterable_games,
    new_analysis,
)
from cardtable.presenter.analysis.saved import AnalysisSaver, save_received
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR, AnyBoard
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, choice, icon_button
from cardtable.ui.screens.study.analysis import lines, setup, values
from cardtable.ui.screens.table.bar import draw_bar
from cardtable.ui.screens.table.result import copy
from cardtable.workers import Workers

PASSES = 32
"""A ranking is sharpened in so many passes, for as long as it is looked at."""
_LEFT, _RIGHT = 240, 400


class AnalysisScene(Scene):
    """Draws an `AnalysisPresenter`, whose slow work runs in a process of its own."""

    def __init__(
        self, app: App, analysis: Analysis, names: Sequence[str] = (), row: int | None = None
    ) -> None:
        """`names` are the players' by seat, and `row` is where the analysis is saved already."""
        super().__init__(app)
        self.tasks = TaskQueue(PASSES, partial(Workers, 1))
        saver = AnalysisSaver(app.store.analyses)
        saver.begin(analysis, row)
        self.presenter = AnalysisPresenter(
            analysis, app.person, self.tasks, None, names, saver.keep
        )
        self.tasks.prepare(analysis.game)
        self.lines, self.values = (
            lines.LineList(self.presenter),
            values.ValueList(app, self.presenter),
        )
        self.typed, self._skips_letter = "", False
        """The key that leads to the field is followed by its own letter, which isn't typed."""
        self._boards: dict[object, AnyBoard] = {}

    def board(self, seat: int) -> AnyBoard:
        """Return the board that draws the game from that seat, with the analysis's names."""
        s = self.presenter.situation
        if (key := (s.game, seat)) not in self._boards:
            self._boards[key] = self.app.board(s.game, seat=seat)
        viewer = self._boards[key].viewer
        viewer.names, viewer.portraits = s.viewer.names, s.viewer.portraits
        return self._boards[key]

    def tick(self) -> None:
        self._skips_letter = False
        if self.tasks.tick():
            self.app.dirty = True
        if self.presenter.playing_on:
            self.presenter.refresh()

    def scroll(self, steps: int) -> None:
        hovered = self.controls.hovered
        is_left = isinstance(hovered, tuple) and hovered[0] == lines.KEY
        (self.lines if is_left else self.values).scroll(steps)

    def escape(self) -> None:
        presenter = self.presenter
        if self.controls.focus == "typed" and presenter.picker:
            self.typed, self.controls.focus = "", ("tile", 0)
        elif presenter.melds_of is not None or presenter.playing_on:
            presenter.ask_for_melds(None)
        else:
            self.leave()

    def closed(self) -> None:
        self.tasks.close()

    def _type(self, text: str) -> None:
        self.typed, self._skips_letter = self.typed if self._skips_letter else text, False

    def _enter(self) -> None:
        """Hand the typed text over. It stays in its field if it is refused."""
        self.presenter.type(self.typed)
        self.typed = self.typed if self.presenter.notice else ""

    def _focus_on_typing(self) -> None:
        self.controls.focus, self._skips_letter = "typed", True

    def draw(self, ui: Frame) -> None:
        presenter, height = self.presenter, ui.area.h - BAR + 1
        s, area = presenter.situation, Box(_LEFT, BAR, ui.area.w - _LEFT - _RIGHT, height - 1)
        board = self.board(s.seat)
        ui.theme = board.theme
        board.draw_analysis(ui, area, presenter)
        if presenter.picker:
            width = min(max(ui.measure(self.typed, BODY) + 40, 196), area.w - 32)
            self._draw_tools(ui, Box(area.right - 16 - width, area.y + 20, width, 40))
        left = Box(0, BAR, _LEFT, height)
        ui.fill(left, ui.theme.ground)
        ui.fill(left, f"{ui.theme.panel}A0")
        if s.sets_up:
            setup.draw_setup(ui, left, self.app, presenter)
        else:
            self.lines.draw(ui, left, board)
        draw_bar(ui, self, s.game, _(TITLE), presenter.caption)
        share = lambda: copy(self.app, presenter.code)
        icon_button(ui, "copy", (ui.area.right - 210, BAR / 2), _("Copy the code"), share)
        self.values.draw(
            ui, Box(area.right, BAR, _RIGHT + 1, height), self.board(presenter.panel.seat)
        )
        if self.controls.focus != "typed":
            is_listed = presenter.panel.rows and (s.position and s.is_opening(s.position))
            key = values.KEY if is_listed or not presenter.picker else ("tile", 0)
            # With an occasion, a double click on the call's button doesn't reach its successor.
            ui.controls.prefer(key, occasion=bool(is_listed))
        ui.controls.shortcuts |= {
            pygame.K_PAGEUP: partial(presenter.step, -1),
            pygame.K_PAGEDOWN: partial(presenter.step, 1),
            pygame.K_HOME: partial(presenter.step, -s.ply),
            pygame.K_END: partial(presenter.step, len(s.analysis.moves)),
            pygame.K_u: presenter.take_back,
            pygame.K_DELETE: presenter.delete_line,
            pygame.K_c: share,
        }

    def _draw_tools(self, ui: Frame, box: Box) -> None:
        """Draw the field for typed cards, and beneath it the way to the other seats' melds."""
        presenter, viewer = self.presenter, self.presenter.situation.viewer
        text_field(ui, "typed", box, self.typed, self._type, 200, _("Type cards (T)"), self._enter)
        ui.controls.shortcuts[pygame.K_t] = self._focus_on_typing
        if not (seats := presenter.meld_seats):
            return
        place = Box(box.right - 132, box.bottom + 8, 132, 36)
        if (chosen := presenter.melds_of) is None:
            button(ui, "melds", place, _("Melds"), partial(presenter.ask_for_melds, seats[0]))
            return
        button(ui, "melds", place, _("Done"), partial(presenter.ask_for_melds, None), kind="gold")
        names = {seat: viewer.name(seat) for seat in reversed(seats)}
        tabs = Box(0, 0, 330, 40)
        tabs.midtop = (ui.area.w + _LEFT - _RIGHT) / 2, ui.area.bottom - 296
        choice(ui, "melds of", tabs, names, chosen, presenter.ask_for_melds)


def refuse_during_a_hand(app: App) -> None:
    """Raise a SetupError if a seat at a table with friends was in play just now, and not left."""
    taken = (seat for seat in live_seats(app.store) if not seat.left)
    if any(abs(time.time() - seat.used) < LIVE_SECONDS for seat in taken):
        raise SetupError(_(NOT_DURING_A_HAND))


def open_new(app: App) -> None:
    """Open an empty board for the chosen game, or for the first that a hand can be entered in."""
    refuse_during_a_hand(app)
    games, chosen = enterable_games(), app.usual_setup.game
    game = app.settings.setup_for(chosen if chosen in games else games[0]).make_game()
    app.open(AnalysisScene(app, new_analysis(game)))


def open_received(app: App, analysis: Analysis) -> None:
    """Open an analysis that came as a code, and save it unless it is saved already."""
    refuse_during_a_hand(app)
    app.open(AnalysisScene(app, analysis, row=save_received(app.store.analyses, analysis)))
