"""Progress shows the rating, what each idea costs, the due puzzles and the daily deal."""

import time
from datetime import date
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_FELT, ON_PAPER, Style
from cardtable.coach import daily
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter import progress
from cardtable.presenter.daily import CalendarWords
from cardtable.ui.app import App
from cardtable.ui.kit import Box, Frame, draw_fan
from cardtable.ui.kit.prose import figure_with
from cardtable.ui.kit.widgets import button, card, chip, choice, page
from cardtable.ui.screens.common.settings import draw_profile
from cardtable.ui.screens.study import progress_charts as charts
from cardtable.ui.screens.study.calendar import DatedScene, draw_streak
from cardtable.ui.screens.study.daily import open_deal
from cardtable.ui.screens.study.practice import practise
from cardtable.ui.screens.study.tabs import draw_tabs


class ProgressScene(DatedScene):
    """Shows one game's progress, and reads the store again whenever it is uncovered."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.days = progress.USUAL_SPAN
        self.pick_game(game)

    def pick_game(self, game: str) -> None:
        """Read that game's figures from the store, and show them."""
        store, self.game = self.app.store, game
        self.board = self.app.board(self.app.settings.setup_for(game).make_game())
        self.shown = progress.ProgressPresenter(store, self.board.teller)
        self.calendar = daily.Calendar(store.days_played(game), date.today())

    def uncovered(self) -> None:
        self.pick_game(self.game)

    def reviewed(self) -> None:
        self.uncovered()

    def _set_days(self, days: int) -> None:
        self.days = days

    def _draw_invitation(self, ui: Frame, box: Box) -> None:
        text = _(progress.BEGINS)
        ui.text(text, (box.centerx, box.centery - 14), theme.NAME, theme.INK, "centre", box.w)
        how = _(progress.WHAT_COUNTS)
        ui.text(how, (box.centerx, box.centery + 12), theme.SMALL, ON_PAPER.quiet, "centre", box.w)

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("Progress"), self.leave)
        games = [game for game in app.games if GAMES[game].review_model]
        draw_tabs(ui, app, box, games, self.game, self.pick_game)
        ui.box(pill := Box(box.right - 196, box.y - 76, 196, 56), ON_PAPER.panel, 28)
        draw_profile(ui, pill, self.shown.hands_rated, 126)
        self._draw_rating(ui, card(ui, Box(box.x, box.y - 4, 808, 340), _("Rating")))
        room = card(ui, Box(box.x, box.y + 352, 808, 324), _(progress.COSTS))
        self._draw_costs(ui, room)
        self._draw_puzzles(ui, Box(box.right - 376, box.y - 4, 376, 340))
        room = card(ui, Box(box.right - 376, box.y + 352, 376, 324), _("Today’s deal"))
        words = CalendarWords.of(self.board.viewer, self.calendar)
        draw_streak(ui, room, self.calendar, words)
        place = Box(room.x, room.bottom - 44, room.w, 44)
        play = lambda: open_deal(app, self.game, date.today())
        button(ui, "daily", place, words.button, play, "play", "dark")

    def _draw_rating(self, ui: Frame, box: Box) -> None:
        shown, now = self.shown, time.time()
        if (rating := shown.rating) is None:
            if shown.levels:
                self._draw_invitation(ui, box)
            else:
                text = _(progress.NO_SCALE)
                ui.text(text, box.center, theme.BODY, ON_PAPER.quiet, "centre", box.w)
            return
        value = rating[0], Style(38, 700), theme.INK
        error = rating[1], Style(17), ON_PAPER.quiet
        beside = box.x + figure_with(ui, (box.x, box.y + 20), value, error, 240) + 14, box.y + 20
        graph = Box(box.x, box.y + 50, box.w, box.h - 44)
        charts.draw_ratings(ui, graph, shown.chart(self.days, now))
        if shown.ratings.provisional:
            chip(ui, _("Provisional"), beside, theme.PALE_GOLD, align="left")
            text = shown.hands_missing
            ui.text(text, (box.right + 4, box.y), theme.BUTTON, theme.INK, "right", 300)
            return
        change = shown.change(now)
        charts.draw_trend(ui, beside, change.text, bool(change.better))
        spans = {days: _(name) for days, name in progress.SPANS.items()}
        place = Box(box.right - 256, box.y - 20, 260, 40)
        choice(ui, "span", place, spans, self.days, self._set_days)

    def _draw_costs(self, ui: Frame, box: Box) -> None:
        if costs := self.shown.costs:
            charts.draw_costs(ui, box, costs, partial(practise, self.app, self.game))
        else:
            self._draw_invitation(ui, box)

    def _draw_puzzles(self, ui: Frame, box: Box) -> None:
        room, due = card(ui, box, ""), self.shown.puzzles
        ui.surface.set_clip(ui.pixels(head := Box(box.topleft, (box.w, 148))))
        ui.box(box, ON_FELT.ground, 14)
        draw_fan(ui, Box(box.right - 160, head.bottom - 100, 150, 116), self.board.menu_cards(), 68)
        ui.surface.set_clip(None)
        ui.text(_("Puzzles"), (room.x, box.y + 26), theme.LABEL, ON_FELT.quiet)
        count = due.figure, Style(46, 700), theme.PAPER
        words = (_("due today"), Style(24, serif=True), theme.PAPER)
        figure_with(ui, (room.x, box.y + 68), count, words, 184)
        ui.text(due.others, (room.x, box.y + 113), theme.SMALL, ON_FELT.quiet, width=190)
        if not due.ideas:
            text = due.without_any
            place = Box(room.x, head.bottom, room.w, 190)
            ui.paragraph(text, place, theme.BODY, ON_PAPER.quiet, "centre", True)
            return
        for row, (title, waiting) in enumerate(due.ideas):
            y = head.bottom + 25 + 36 * row
            ui.text(title, (room.x, y), theme.BODY, theme.INK, width=room.w - 50)
            ui.text(str(waiting), (room.right, y), theme.BUTTON, theme.INK, "right")
            if row:
                ui.fill(Box(room.x, y - 18, room.w, 1), theme.CARD_EDGE)
        start = partial(practise, self.app, self.game)
        place = Box(room.x, room.bottom - 48, room.w, 48)
        button(ui, "puzzles", place, due.button, start, "puzzle", "main")
