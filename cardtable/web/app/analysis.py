"""This module shows the analysis board at `analysis?…`, and the saved ones at `analysis?saved`.

The board's address has two parameters that a server's lacks: `from` is where Back leads, and `kept`
is the code under which the analysis is saved, if the person has stepped elsewhere in it since.
"""

import logging
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import RecordError
from cardtable.presenter.analysis import saved
from cardtable.presenter.analysis.situation import Situation
from cardtable.storage.analyses import StoredAnalysis
from cardtable.web import analysis_page
from cardtable.web.analysis_address import PATH
from cardtable.web.app.app import App, Fields, Redirect, Screen
from cardtable.web.app.match import stored_id
from cardtable.web.app.settings import own_address
from cardtable.web.drawings import DRAWINGS
from cardtable.workers import Workers

PASSES = 8
"""A ranking is sharpened in so many passes, which is few enough for a phone's battery."""
ROWS = 6
"""A page of the list has so many analyses, since each is played through for its summary."""


class _SavingHost(analysis_page.Host):
    """Saves each change of one request's board in the store, and knows the way back."""

    def __init__(self, app: App, saver: saved.AnalysisSaver, kept: str, back: str) -> None:
        self.saver, self.kept, self.back = saver, kept, back
        self.variables = {"app": app, "back_to": back or "./"}

    def opened(self, analysis: Analysis) -> None:
        with suppress(RecordError):
            analysis = read_analysis(self.kept)
        self.saver.begin(analysis, self.saver.store.find(analysis_code(analysis)))

    def keep(self, analysis: Analysis, is_new: bool) -> None:
        self.saver.keep(analysis, is_new)

    def state(self, code: str) -> dict[str, str]:
        is_elsewhere = self.saver.row is not None and self.saver.code != code
        state = {"kept": self.saver.code if is_elsewhere else "", "from": self.back}
        return {name: value for name, value in state.items() if value}


class _Row(NamedTuple):
    """Holds what the list shows of a saved analysis."""

    id: int
    address: str
    code: str
    title: str
    summary: str
    changed: str
    faces: list[str]


class AnalysisScreen(Screen):
    """Answers the board's requests. Its page asks again by itself while values are to come."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        self.tasks = TaskQueue(PASSES, partial(Workers, 1))
        self._saver = saved.AnalysisSaver(app.store.analyses)
        # The app still has the address of the page that has led here.
        self._opened_from = "" if app.address.startswith(("?", PATH)) else app.address

    def page(self, query: Fields) -> str | Redirect:
        app = self.app
        if "saved" in query:
            self.tasks.forget(None)
            return self._list(query)
        if "received" in query:
            with suppress(RecordError):  # the board then says what is wrong
                saved.save_received(
                    app.store.analyses, analysis := read_analysis(query.get("a", ""))
                )
                return Redirect(f"{PATH}?{urlencode({'a': analysis_code(analysis)})}")
        back = own_address(query.get("from", self._opened_from))
        host = _SavingHost(app, self._saver, query.get("kept", ""), back)
        usual = lambda game: app.settings.setup_for(game or app.settings.game)
        status, text = analysis_page.answer(query, app.person, usual, self.tasks, None, host)
        self.advance()
        return Redirect(text) if status == 303 else text

    def _row(self, stored: StoredAnalysis[Analysis], back: str) -> _Row:
        s, code = Situation(stored.analysis, self.app.person), analysis_code(stored.analysis)
        address = f"{PATH}?{urlencode({'a': code, 'from': back})}"
        changed = f"{datetime.fromtimestamp(stored.changed):%d.%m.%y %H:%M}"
        faces = list(map(DRAWINGS[s.game.name](s.teller).face, saved.own_cards(s)))
        return _Row(stored.id, address, code, s.teller.title, s.summary, changed, faces)

    def _list(self, query: Fields) -> str:
        """Render the page of the list whose number, from 0, is the value of `saved`."""
        analyses = self.app.store.analyses
        last = max(analyses.count() - 1, 0) // ROWS
        at = min(stored_id(query["saved"] or "0"), last)
        stored = analyses.latest(at * ROWS, ROWS, read_analysis)
        rows = [self._row(each, f"{PATH}?saved={at}") for each in stored]
        known: dict[str, Any] = {"said": saved, "back_to": self._opened_from or "./"}
        return self.app.render("app/analyses", rows=rows, at=at, last=last, **known)

    def submit(self, query: Fields, form: Fields) -> None:
        if "delete" in form:
            self.app.store.analyses.delete(stored_id(form["delete"]))

    def advance(self) -> bool:
        try:
            self.tasks.tick()
        except Exception:  # the board then says that this position has no values
            logging.exception("an analysis has failed")
        return False

    def close(self) -> None:
        self.tasks.close()
