"""This module shows a day's deal: its terms, its table, and then the comparison with the levels.

`daily-GAME` is today's, and `daily-GAME?day=ISO` that of another day. Once the cards are dealt,
both lead to `daily-GAME-ISO`, so that every link at the table keeps its day past midnight.
"""

from datetime import date
from functools import cached_property

from cardtable.coach import daily
from cardtable.language import _
from cardtable.presenter import daily as texts
from cardtable.presenter.daily import Comparison
from cardtable.storage.rows import StoredHand
from cardtable.tables.local import LocalTable
from cardtable.web import pages
from cardtable.web.app.app import App, Download, Fields, NoSuchPageError, Redirect
from cardtable.web.app.local_session import TableScreen
from cardtable.web.app.match import MatchSession


def _day_in(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NoSuchPageError from None


class DailyTable(LocalTable):
    """Runs the daily deal's one hand, after which no other is dealt."""

    is_left = False
    """This is true once the person has gone on from the result."""

    def go_on(self) -> None:
        self.is_left = self.match.hand_over


class DailySession(MatchSession):
    """Serves the daily deal's table, whose result leads to the comparison."""

    table: DailyTable

    @property
    def caption(self) -> str:
        here = texts.progress_in_hand(self.drawing.teller, self.presenter.picture)
        return " · ".join(filter(None, [_("Today’s deal"), here]))

    def flush(self, at_once: bool = False) -> None:
        super().flush(at_once)
        if (result := self.presenter.result) and result.go_on != texts.COMPARE:
            self.presenter.result = result._replace(go_on=texts.COMPARE, match_winners=[])


class DailyScreen(TableScreen):
    """Shows the terms or, given a day whose deal is stored, its table or its comparison."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        game, _dash, day = argument.partition("-")
        self._drawing = app.drawing(game)
        self._game, self._day = self._drawing.teller.game.name, _day_in(day) if day else None
        self._comparison: Comparison | None = None
        self._is_seated = False
        self._shows_table = bool(self._day and self._hand.score is None)

    @property
    def _hand(self) -> StoredHand:
        if not (self._day and (hand := self.app.store.daily_hand(self._game, self._day))):
            raise NoSuchPageError
        return hand

    def _address(self, day: date | None) -> str:
        return f"daily-{self._game}-{day}"

    @cached_property
    def session(self) -> DailySession:  # type: ignore[override]
        """Return the table's session, which is made when a page first needs it."""
        table = DailyTable.resume(self._hand, self.app.store)
        session, self._is_seated = DailySession(self.app, self._address(self._day), table), True
        session.drawing.single_hand = True
        return session

    def page(self, query: Fields) -> str | Redirect:
        if not self._day:
            return self._terms(_day_in(query["day"]) if "day" in query else date.today())
        if self._shows_table or query.get("show") in pages.LOOKING_BACK:
            return super().page(query)
        if not self._comparison:
            hand, played = self._hand, self.app.store.days_played(self._game)
            self._drawing = pages.drawing_of(hand.match.setup, self.app.person)
            streak = len(daily.streak(played, date.today()))
            self._comparison = Comparison(self._drawing.teller, hand, self._day, streak)
        known = {"texts": texts, "shown": self._comparison, "here": self._address(self._day)}
        return self.app.render("app/daily_comparison", self._drawing, **known)

    def _terms(self, day: date) -> str | Redirect:
        if self.app.store.daily_hand(self._game, day):
            return Redirect(self._address(day))
        if day != date.today():
            raise NoSuchPageError
        terms = daily.terms(self._drawing.viewer, self._drawing.teller.game)
        return self.app.render("app/daily_terms", self._drawing, terms=terms, day=day)

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if not self._day and "play" in form:
            day = date.today()
            daily.table(self.app.store, self.app.settings.setup_for(self._game), day)
            return Redirect(self._address(day))
        if not self._shows_table:
            return Redirect("") if "leave" in form else None
        done = super().submit(query, form)
        self._shows_table = not self.session.table.is_left
        return done

    def advance(self) -> bool:
        changed = bool(self._comparison and self._comparison.advance())
        if self._is_seated:
            self.session.is_paused |= not self._shows_table
            changed |= super().advance()
        return changed

    def close(self) -> None:
        if self._comparison:
            self._comparison.close()
        if self._is_seated:
            super().close()
