"""This module has the session of a table that runs in the app itself, and its screen."""

import secrets
import time
from collections.abc import Mapping, Sequence

from cardtable.coach.match_review import MatchHand
from cardtable.engine.telling import AnyTeller, Sound
from cardtable.engine.viewer import Viewer
from cardtable.games import teller_of
from cardtable.presenter.hint import HintPresenter
from cardtable.presenter.table import TablePresenter
from cardtable.tables.local import LocalTable
from cardtable.tables.portraits import portraits_of
from cardtable.tables.table import Table
from cardtable.web import forms, pages
from cardtable.web.app.app import App, Download, Fields, Redirect, Screen
from cardtable.web.drawings import DRAWINGS
from cardtable.web.table_session import POLL_SECONDS, TableSession


class LocalSession(TableSession):
    """Serves a table without help, guide or report. A subclass adds what its table has."""

    def __init__(
        self, app: App, code: str, table: Table, presenter: TablePresenter | None = None
    ) -> None:
        """The `code` is the path of the table's screen. A table may bring its own `presenter`."""
        super().__init__(code, app.person, app.reviews)
        self.app, self.table = app, table
        self.presenter = presenter or TablePresenter(table, self._teller(), self.now)
        self.drawing = DRAWINGS[table.game.name](self.presenter.teller)
        self.drawing.viewer.portraits = portraits_of(self.drawing.viewer)
        self.hint = HintPresenter(self.presenter, app.hint_worker, self.mark_assisted)
        self._named_turn: tuple[object, str] = None, ""
        self.is_paused = False
        """This is true while another page hides the table, which then waits."""

    def _teller(self) -> AnyTeller:
        return teller_of(self.table.game, Viewer(self.person, self.table.names, self.table.seat))

    @property
    def state(self) -> str:
        if self._named_turn[0] is not (turn := self.presenter.turn):
            self._named_turn = turn, secrets.token_hex(4)
        return self._named_turn[1]

    @property
    def choices_made(self) -> int:
        return 0

    @property
    def finished_match(self) -> Sequence[MatchHand]:
        return ()

    @property
    def offers_help(self) -> bool:
        return False

    @property
    def marks_cards(self) -> bool:
        """Return whether the person's cards are marked for a newcomer."""
        return self.app.settings.card_marks

    @property
    def banner(self) -> str:
        """Return a line that stays above the table, or an empty text."""
        return ""

    @property
    def due(self) -> float | None:
        shown, due = self.presenter, super().due
        awaits_tip = shown.guide and shown.guide.is_tip_to_come
        # A computer that searches wakes the app when it is done, and a quick one is asked at once.
        is_due = awaits_tip or not (shown.turn or shown.result or shown.tip or shown.pause_ends)
        return self.now + POLL_SECONDS if is_due and not self.is_paused else due

    def play(self, sound: Sound) -> None:
        """Have the next page play a sound."""
        self.last_sound, self.sound_count = sound, self.sound_count + 1

    def mark_assisted(self) -> None:
        """Note that the person has had a hint."""

    def take_back(self) -> None:
        """Do nothing, since no take-back is offered."""

    def switch_guide(self, wanted: bool) -> None:
        self.presenter.end_guide()

    def take_request(self, form: Mapping[str, str]) -> None:
        """Do nothing, since this table has no forms of its own."""

    def flush(self, at_once: bool = False) -> None:
        self.now, self.sound = time.monotonic(), self.app.settings.sound
        if not self.is_paused:
            self._follow_presenter(at_once)
            self._follow_hint()
        if self.is_paused or self.presenter.waits_for_tip or self.presenter.result:
            self._pause_ends = 0  # only the person can make play go on
        self._follow_notices()
        self._follow_report()

    def close(self) -> None:
        """Stop the table's computers, and all work for its hint and its report."""
        self.table.close()
        self.hint.drop()
        if self._report:
            self._report.review.close()


class ComputerSession(LocalSession):
    """Serves a table at which whole hands are played against the computers."""

    table: LocalTable

    def __init__(self, app: App, code: str, table: LocalTable) -> None:
        super().__init__(app, code, table)
        self.presenter.hides_aids = True

    @property
    def state(self) -> str:
        return f"{self.table.match.number}-{self.table.match.ply}"

    @property
    def choices_made(self) -> int:
        return len(self.table.choices)

    def mark_assisted(self) -> None:
        self.table.mark_assisted()

    def take_back(self) -> None:
        self.table.take_back()
        self.presenter.poll()


class TableScreen(Screen):
    """Shows a session's table, and the pages beside it. A subclass makes the `session`."""

    session: LocalSession
    _shown_revision = -1

    def select_page(self, query: Fields) -> pages.Page:
        """Return the template for a query, and its own variables."""
        page = pages.select_page(self.session, query)
        assert page
        return page

    def page(self, query: Fields) -> str | Redirect:
        session = self.session
        session.is_paused = "show" in query
        self.advance()
        html = pages.render_seated(session, self.select_page(query), query, app=self.app)
        self._shown_revision, self.due = session.revision, session.due
        return html

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if "leave" in form:
            return Redirect("")
        self.session.is_paused = "show" in query
        forms.apply(self.session, form)
        return None

    def advance(self) -> bool:
        self.session.flush()
        self.due = self.session.due
        return self.session.revision != self._shown_revision

    def close(self) -> None:
        self.session.close()
