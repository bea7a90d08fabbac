"""Progress shows the rating, what each idea costs, the due puzzles and the daily deal."""

import time
from datetime import date
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_FELT, ON_PAPER, Style
from cardtable.coach import costs, repetition
from cardtable.coach.rating import FEWEST_HANDS, WINDOW, Ratings, level_ratings
from cardtable.coach.trend import DAY, recent_change, settled_at
from cardtable.games import GAMES
from cardtable.language import _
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

_IDEAS_SHOWN = 5


class ProgressScene(DatedScene):
    """Shows one game's progress, and reads the store again whenever it is uncovered."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.days = 90
        self.pick_game(game)

    def pick_game(self, game: str) -> None:
        """Read that game's figures from the store, and show them."""
        store, self.game, model = self.app.store, game, GAMES[game].review_model
        self.board = self.app.board(self.app.settings.setup_for(game).make_game())
        self.titles = {each.name: each.title for each in model.ideas} if model else {}
        self.ratings = Ratings.stored(store, game)
        self.levels = level_ratings(self.board.teller.game) if model else {}
        self.reports = store.reviews.costs(game, 2 * WINDOW)
        self.due = store.puzzles.counts(game, tonight := repetition.end_of_day())
        self.tomorrow = store.puzzles.coming(game, tonight, repetition.end_of_day(1))
        self.solved, self.played = store.puzzles.solved(game), store.days_played(game)

    def uncovered(self) -> None:
        self.pick_game(self.game)

    def reviewed(self) -> None:
        self.uncovered()

    def _set_days(self, days: int) -> None:
        self.days = days

    def _draw_invitation(self, ui: Frame, box: Box) -> None:
        text = _("This begins with your first hand")
        ui.text(text, (box.centerx, box.centery - 14), theme.NAME, theme.INK, "centre", box.w)
        how = _("A hand counts once it is reviewed, if you played it without help.")
        ui.text(how, (box.centerx, box.centery + 12), theme.SMALL, ON_PAPER.quiet, "centre", box.w)

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("Progress"), self.leave)
        games = [game for game in app.games if GAMES[game].review_model]
        draw_tabs(ui, app, box, games, self.game, self.pick_game)
        ui.box(pill := Box(box.right - 196, box.y - 76, 196, 56), ON_PAPER.panel, 28)
        hands = len(self.ratings.hands)
        rated = self.board.viewer.counted("{count} hand rated", "{count} hands rated", hands)
        draw_profile(ui, pill, rated, 126)
        self._draw_rating(ui, card(ui, Box(box.x, box.y - 4, 808, 340), _("Rating")))
        room = card(ui, Box(box.x, box.y + 352, 808, 324), _("Points lost a hand, by idea"))
        self._draw_costs(ui, room)
        self._draw_puzzles(ui, Box(box.right - 376, box.y - 4, 376, 340))
        room = card(ui, Box(box.right - 376, box.y + 352, 376, 324), _("Today’s deal"))
        draw_streak(ui, room, self.board.viewer, self.played)
        text = _("See today’s result") if date.today() in self.played else _("Play today’s deal")
        place = Box(room.x, room.bottom - 44, room.w, 44)
        play = lambda: open_deal(app, self.game, date.today())
        button(ui, "daily", place, text, play, "play", "dark")

    def _draw_rating(self, ui: Frame, box: Box) -> None:
        if (rating := self.ratings.at()) is None:
            if self.levels:
                self._draw_invitation(ui, box)
            else:
                text = _("The networks that judge this game have no rating scale.")
                ui.text(text, box.center, theme.BODY, ON_PAPER.quiet, "centre", box.w)
            return
        value = f"{rating.value:.0f}", Style(38, 700), theme.INK
        error = f"± {rating.error:.0f}", Style(17), ON_PAPER.quiet
        taken = figure_with(ui, (box.x, box.y + 20), value, error, 240)
        graph = Box(box.x, box.y + 50, box.w, box.h - 44)
        start = self.days and time.time() - self.days * DAY
        charts.draw_ratings(ui, graph, self.ratings, start, self.levels)
        if self.ratings.provisional:
            chip(
                ui,
                _("Provisional"),
                (box.x + taken + 14, box.y + 20),
                theme.PALE_GOLD,
                align="left",
            )
            missing, viewer = FEWEST_HANDS - len(self.ratings.hands), self.board.viewer
            text = viewer.counted("Play {count} more hand", "Play {count} more hands", missing)
            ui.text(text, (box.right + 4, box.y), theme.BUTTON, theme.INK, "right", 300)
            return
        change = round(self.ratings.change(time.time() - 30 * DAY) or 0)
        trend = recent_change(change, settled_at(self.ratings))
        charts.draw_trend(ui, (box.x + taken + 14, box.y + 20), trend, change >= 0)
        spans = {30: _("30 days"), 90: _("90 days"), 0: _("All")}
        place = Box(box.right - 256, box.y - 20, 260, 40)
        choice(ui, "span", place, spans, self.days, self._set_days)

    def _draw_costs(self, ui: Frame, box: Box) -> None:
        if not self.reports:
            self._draw_invitation(ui, box)
            return
        ideas = costs.by_idea(self.reports, list(self.titles), _IDEAS_SHOWN)
        total = costs.cost([sum(hand.values()) for hand in self.reports])
        names = {name: _(title) for name, title in self.titles.items()}
        count, train = min(len(self.reports), WINDOW), partial(practise, self.app, self.game)
        latest = _("last {count} hands").format(count=count) if count > 1 else _("your first hand")
        charts.draw_costs(ui, box, total, ideas, names, train, latest)

    def _draw_puzzles(self, ui: Frame, box: Box) -> None:
        room, due, viewer = card(ui, box, ""), sum(self.due.values()), self.board.viewer
        ui.surface.set_clip(ui.pixels(head := Box(box.topleft, (box.w, 148))))
        ui.box(box, ON_FELT.ground, 14)
        draw_fan(ui, Box(box.right - 160, head.bottom - 100, 150, 116), self.board.menu_cards(), 68)
        ui.surface.set_clip(None)
        ui.text(_("Puzzles"), (room.x, box.y + 26), theme.LABEL, ON_FELT.quiet)
        count = str(due) if due < 100 else "99+", Style(46, 700), theme.PAPER
        words = (_("due today"), Style(24, serif=True), theme.PAPER)
        figure_with(ui, (room.x, box.y + 68), count, words, 184)
        more = _("{tomorrow} tomorrow · {solved} solved")
        more = more.format(tomorrow=self.tomorrow, solved=self.solved)
        ui.text(more, (room.x, box.y + 113), theme.SMALL, ON_FELT.quiet, width=190)
        if not due:
            text = _("No puzzle is waiting. The mistakes in your reviewed hands become puzzles.")
            place = Box(room.x, head.bottom, room.w, 190)
            ui.paragraph(text, place, theme.BODY, ON_PAPER.quiet, "centre", True)
            return
        for row, name in enumerate(sorted(self.due, key=lambda name: -self.due[name])[:3]):
            y = head.bottom + 25 + 36 * row
            title = _(self.titles[name]) if name in self.titles else _("Everything else")
            ui.text(title, (room.x, y), theme.BODY, theme.INK, width=room.w - 50)
            ui.text(str(self.due[name]), (room.right, y), theme.BUTTON, theme.INK, "right")
            if row:
                ui.fill(Box(room.x, y - 18, room.w, 1), theme.CARD_EDGE)
        in_session = min(due, repetition.SITTING)
        text = viewer.counted("Solve {count} puzzle", "Solve {count} puzzles", in_session)
        start = partial(practise, self.app, self.game)
        place = Box(room.x, room.bottom - 48, room.w, 48)
        button(ui, "puzzles", place, text, start, "puzzle", "main")
