"""This module shows the matches at `history`, and one match's hands at `history-ID`."""

import time
from functools import cached_property
from math import ceil

from cardtable.engine.errors import StorageError
from cardtable.games import GAMES
from cardtable.presenter import history
from cardtable.presenter.daily import COMPARE
from cardtable.presenter.history import MATCHES_A_PAGE, Charts, MatchPresenter, MatchRow
from cardtable.storage import export, history_file, transfer
from cardtable.web import pages
from cardtable.web.app.app import App, Download, Fields, NoSuchPageError, Screen
from cardtable.web.app.match import stored_id


class HistoryScreen(Screen):
    """Lists the matches page by page or, given a match's id, that match's hands."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        self._match: MatchPresenter | None = None
        self._added = ""
        if argument:
            if not (match := app.store.match(stored_id(argument))):
                raise NoSuchPageError
            self._match = MatchPresenter(app.store, app.person, match)

    @cached_property
    def _charts(self) -> dict[str, Charts]:
        app, tallies = self.app, self.app.store.tallies()
        names = {game: app.drawing(game).teller.menu_name for game in GAMES}
        return {name: Charts(app.store, game, tallies) for game, name in names.items()}

    def page(self, query: Fields) -> str:
        return self._hands_page(self._match) if self._match else self._matches_page(query)

    def _matches_page(self, query: Fields) -> str:
        app, count = self.app, self.app.store.match_count()
        last = max(ceil(count / MATCHES_A_PAGE), 1)
        number = next((n for n in range(1, last + 1) if str(n) == query.get("page")), 1)
        matches = app.store.matches(skipped := (number - 1) * MATCHES_A_PAGE, MATCHES_A_PAGE)
        return app.render(
            "app/history",
            texts=history,
            matches=[(each, MatchRow.of(app.store, app.person, each)) for each in matches],
            pager={"number": number, "last": last, "skipped": skipped, "count": count},
            charts=self._charts,
            added=self._added,
        )

    def _hands_page(self, shown: MatchPresenter) -> str:
        app, match = self.app, shown.match
        self.due = time.monotonic() if len(shown.mistakes) < len(shown.finished) else None
        return app.render(
            "app/history_match",
            pages.drawing_of(match.setup, app.person),
            texts=history,
            COMPARE=COMPARE,
            shown=shown,
            row=MatchRow.of(app.store, app.person, match),
            listed_on=app.store.newer_matches(match.id) // MATCHES_A_PAGE + 1,
            refusal="" if match.setup.has_only_levels else history.ONLY_ON_THE_DESKTOP,
        )

    def advance(self) -> bool:
        """Count one more hand's mistakes, since all at once would hold up the page."""
        if shown := self._match:
            for hand in shown.finished:
                if hand.id not in shown.mistakes and shown.count_mistakes(hand):
                    return True
        self.due = None
        return False

    def submit(self, query: Fields, form: Fields) -> Download | None:
        store, shown = self.app.store, self._match
        if "save" in form:
            return Download(export.file_name(export.HISTORY), history_file.contents(store))
        if "export" in form:
            lines = export.json_lines(store.export(shown.match.id if shown else None))
            return Download(export.file_name(export.RECORDS), b"".join(lines))
        return None

    def upload(self, name: str, content: bytes) -> None:
        # The outcome stays beside the field, since a notice may be over before a long wait is.
        try:
            added = transfer.add(self.app.store, self.app.settings, name, content)
        except StorageError as error:
            self._added = str(error)
        else:
            self._added = history.added_note(added)
            vars(self).pop("_charts", None)
