"""The menu's bottom row leads to the course, the daily deal, the puzzles and Progress."""

import time
from datetime import date, timedelta

import numpy as np

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER
from cardtable.coach import course, daily, repetition
from cardtable.coach.puzzles.rating import PuzzleRating
from cardtable.coach.rating import Ratings
from cardtable.coach.trend import DAY, rating_series, recent_change, settled_at
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter.puzzle_hub import minutes_for
from cardtable.ui.app import App
from cardtable.ui.kit import Box, Frame, columns, stroke
from cardtable.ui.kit.widgets import chip
from cardtable.ui.screens.start.panels import MenuEntry, draw_panel
from cardtable.ui.screens.study.calendar import draw_open_day
from cardtable.ui.screens.study.daily import open_deal
from cardtable.ui.screens.study.learn import CourseScene
from cardtable.ui.screens.study.progress import ProgressScene
from cardtable.ui.screens.study.puzzle_hub import HubScene


def _draw_label(ui: Frame, box: Box, text: str) -> float:
    """Write a short text at the box's right, and return the width that it takes."""
    return ui.text(text, (box.right, box.centery), theme.SMALL, ON_PAPER.quiet, "right", 124) + 12


class StudyRow:
    """Draws the row for one game. It reads the store once, when it is made."""

    def __init__(self, app: App, game: str) -> None:
        self.app, self.game = app, game
        self.teller = app.teller(app.usual_setup.make_game())
        self.played, self.ratings = app.store.days_played(game), Ratings.stored(app.store, game)
        self.due = sum(app.store.puzzles.counts(game, repetition.end_of_day()).values())
        self.puzzle_rating = PuzzleRating(app.store.puzzles.attempts(game))
        hand = app.store.daily_hand(game, date.today())
        self.deal_is_begun = hand is not None and hand.score is None

    def draw(self, ui: Frame, box: Box) -> None:
        """Draw the panels. A game without a course or a review has fewer."""
        package = GAMES[self.game]
        cards = [self._learn] * bool(package.course) + [self._deal]
        cards += [self._puzzles, self._progress] * bool(package.review_model)
        for draw, place in zip(cards, columns(box, 4, 16), strict=False):
            draw(ui, place)

    def _learn(self, ui: Frame, box: Box) -> None:
        app, chapters = self.app, GAMES[self.game].course
        left = course.unfinished(app.settings, self.game)
        detail = _(left[0].title) if left else _("You have finished the course")
        show = lambda: app.open(CourseScene(app, self.game))
        entry = MenuEntry("learn", "learn", _("Learn"), detail, show, theme.BLUE)
        foot = draw_panel(ui, box, entry)
        done = _("{part} of {whole}").format(part=len(chapters) - len(left), whole=len(chapters))
        bar = Box(foot.x, foot.centery - 4, foot.w - _draw_label(ui, foot, done), 8)
        for chapter, place in zip(chapters, columns(bar, len(chapters), 3), strict=True):
            ui.box(place, theme.CARD_EDGE if chapter in left else theme.BLUE, 4)

    def open_deal(self) -> None:
        """Open today's deal of this game."""
        open_deal(self.app, self.game, date.today())

    def _deal(self, ui: Frame, box: Box) -> None:
        today, detail = date.today(), _("The same cards for everyone")
        if self.deal_is_begun:
            detail = _("Begun, and waiting for you")
        entry = MenuEntry(
            "daily", "calendar", _("Today’s deal"), detail, self.open_deal, theme.ORANGE
        )
        foot = draw_panel(ui, box, entry)
        if streak := len(daily.streak(self.played, today)):
            days = self.teller.viewer.counted("{count} day", "{count} days", streak)
            _draw_label(ui, foot, days)
        for index in range(7):
            centre, day = (foot.x + 9 + 23 * index, foot.centery), today - timedelta(6 - index)
            if day in self.played:
                ui.disc(centre, 18, theme.GOLD)
                ui.icon("check", centre, theme.INK, 11)
            elif day == today:
                draw_open_day(ui, centre, 18)
            else:
                ui.disc(centre, 18, theme.CARD_EDGE)

    def _puzzles(self, ui: Frame, box: Box) -> None:
        detail, show = _("Find the best move"), lambda: self.app.open(HubScene(self.app, self.game))
        if not self.puzzle_rating.missing:
            detail = f"{_('Puzzle rating')} {self.puzzle_rating.value:.0f}"
        entry = MenuEntry("puzzles", "puzzle", _("Puzzles"), detail, show, theme.VIOLET)
        foot = draw_panel(ui, box, entry)
        if not self.due:
            text = _("By rating, by theme or as a run")
            ui.text(text, foot.midleft, theme.SMALL, ON_PAPER.quiet, width=foot.w)
            return
        due = f"{self.due} {_('due today')}"
        chip(ui, due, foot.midleft, theme.CRIMSON, theme.PAPER, align="left", most=140)
        _draw_label(ui, foot, _("about {count} min").format(count=minutes_for(self.due)))

    def _progress(self, ui: Frame, box: Box) -> None:
        app, detail = self.app, _("Your rating and weak spots")
        show = lambda: app.open(ProgressScene(app, self.game))
        entry = MenuEntry("progress", "chart", _("Progress"), detail, show, theme.TEAL)
        foot = draw_panel(ui, box, entry)
        if (change := self.ratings.change(since := time.time() - 30 * DAY)) is None:
            text = _("Provisional rating") if len(self.ratings.hands) else _("No rated hands yet")
            ui.text(text, foot.midleft, theme.SMALL, ON_PAPER.quiet, width=foot.w)
            return
        foot.w -= _draw_label(ui, foot, recent_change(round(change), settled_at(self.ratings)))
        values = np.array(rating_series(self.ratings, since)[1])
        heights = foot.h - 3 - (foot.h - 6) * (values - values.min()) / max(np.ptp(values), 20)
        xs = np.linspace(2, foot.w - 2, len(values)).tolist()
        line = list(zip(xs, heights.tolist(), strict=True))
        ui.vector(foot, stroke(line, theme.TEAL, 2.2))
