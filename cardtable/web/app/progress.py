"""This module shows one game's progress at `progress-GAME`, with the chart's span as `days`."""

import time
from datetime import date

from cardtable.coach.daily import Calendar
from cardtable.coach.rating import PEOPLE
from cardtable.coach.repetition import end_of_day
from cardtable.games import GAMES
from cardtable.presenter import progress
from cardtable.presenter.daily import CalendarWords
from cardtable.web.app.app import App, Fields, Screen


class ProgressScreen(Screen):
    """Reads the store for each page, since reviews come in while it is open."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        self._drawing = app.drawing(argument)
        reviewed = (game for game, package in GAMES.items() if package.review_model)
        self._tabs = {game: app.drawing(game).teller.menu_name for game in reviewed}
        self._day = date.today()

    def page(self, query: Fields) -> str:
        store, teller, self._day = self.app.store, self._drawing.teller, date.today()
        spans = {str(days): days for days in progress.SPANS}
        calendar = Calendar(store.days_played(teller.game.name), self._day)
        self.advance()
        return self.app.render(
            "app/progress",
            self._drawing,
            texts=progress,
            PEOPLE=PEOPLE,
            tabs=self._tabs,
            shown=progress.ProgressPresenter(store, teller),
            span=spans.get(query.get("days", ""), progress.USUAL_SPAN),
            now=time.time(),
            calendar=calendar,
            around=CalendarWords.of(teller.viewer, calendar),
        )

    def advance(self) -> bool:
        """Ask to be woken at midnight, and return whether a new day has begun."""
        self.due = time.monotonic() + end_of_day() - time.time() + 1
        return self._day != date.today()
