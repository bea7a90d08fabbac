"""History lists every match and hand that the person has played."""

from collections.abc import Iterable
from functools import partial

from cardtable.art.theme import BODY, ON_PAPER, SMALL
from cardtable.coach.hand import PastHand
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter import history
from cardtable.presenter.history import Charts, MatchPresenter, MatchRow
from cardtable.presenter.report import TITLE
from cardtable.storage import export, history_file
from cardtable.storage.rows import StoredHand, StoredMatch
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Dialog, Scene
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import button, dialog, icon_button, page
from cardtable.ui.screens.common.consent import with_consent
from cardtable.ui.screens.common.pager import ROW, Pager, draw_row
from cardtable.ui.screens.study.analysis.saved import AnalysesScene
from cardtable.ui.screens.study.charts import draw_charts
from cardtable.ui.screens.study.daily import DailyScene
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.study.report import ReportScene
from cardtable.ui.screens.table.result import copy


def _save(app: App, suffix: str, parts: Iterable[bytes]) -> None:
    app.tell(_("Saved as {path}").format(path=export.save_document(suffix, parts)))


def _export(app: App, match: int | None = None) -> None:
    _save(app, export.RECORDS, export.json_lines(app.store.export(match)))


class MatchDialog(Dialog):
    """Lists one match's finished hands, and offers to replay, export or continue it."""

    def __init__(self, app: App, match: StoredMatch) -> None:
        super().__init__(app)
        self.match, self.pager = match, Pager(0, 9)
        self.uncovered()

    def uncovered(self) -> None:
        self.shown = MatchPresenter(self.app.store, self.app.person, self.match)
        self.pager.count = len(self.shown.finished)

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def replay(self, hand: StoredHand) -> None:
        """Open the hand's replay above this dialog."""
        self.app.open(ReplayScene(self.app, PastHand.stored(hand)))

    def export(self) -> None:
        """Write the match's hands to a file. That marks an unfinished one as assisted."""
        _export(self.app, self.match.id)
        self.uncovered()

    def resume(self) -> None:
        """Open the match's table at its latest hand."""
        table = LocalTable.resume(self.shown.hands[-1], self.app.store)
        self.app.open((DailyScene if table.day else MatchScene)(self.app, table))

    def draw(self, ui: Frame) -> None:
        app, shown = self.app, self.shown
        box = dialog(ui, 900, 640, shown.teller.title, self.close)
        for row, index in enumerate(self.pager.shown):
            hand, place = shown.finished[index], Box(box.x, box.y + ROW * row, box.w - 48, ROW - 8)
            number, score, assisted, code = shown.rows[index]
            texts = number, score, shown.count_mistakes(hand), assisted, code
            cells = list(zip(texts, (0.06, 0.33, 0.17, 0.14, 0.3), strict=True))
            draw_row(ui, ("hand", index), place, cells, partial(self.replay, hand))
            at, share = (box.right - 18, place.centery), partial(copy, app, code)
            icon_button(ui, "copy", at, _("Copy the code"), share, key=("copy", index))
        if not shown.finished:
            ui.text(_(history.NO_HANDS), box.center, BODY, ON_PAPER.quiet, "centre")
        ui.controls.prefer(("hand", self.pager.start))
        self.pager.draw(ui, box.centerx, box.bottom - 22)
        place = Box(box.x, box.bottom - 44, 190, 44)
        button(ui, "export", place, _("Export"), self.export, "code")
        if shown.goes_on:
            place = place.move(box.w - place.w, 0)
            resume = partial(with_consent, app, self.match.setup, self.resume)
            button(ui, "continue", place, _("Continue"), resume, "play", "main")
        elif shown.has_report:
            show = lambda: app.open(ReportScene(app, shown.finished))
            place = Box(box.right - 220, place.y, 220, 44)
            button(ui, "report", place, _(TITLE), show, "chart", "main")


class HistoryScene(Scene):
    """Lists the matches, newest first, beside each game's charts."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pager, self.charts = Pager(0, history.MATCHES_A_PAGE), Pager(len(GAMES), 2)
        self.uncovered()

    def uncovered(self) -> None:
        store = self.app.store
        self.pager.count, tallies = store.match_count(), store.tallies()
        self._charts = {game: Charts(store, game, tallies) for game in GAMES}

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("History"), self.leave)
        listed = Box(box.x, box.y, 790, box.h)
        for row, match in enumerate(app.store.matches(self.pager.start, self.pager.rows)):
            texts = MatchRow.of(app.store, app.person, match)
            cells = list(zip(texts, (0.165, 0.255, 0.11, 0.295, 0.175), strict=True))
            place = Box(listed.x, listed.y + ROW * row, listed.w, ROW - 8)
            draw_row(ui, ("match", row), place, cells, partial(self.show, match))
        ui.controls.prefer(("match", 0))
        self.pager.draw(ui, listed.centerx, box.bottom - 18)
        for index, name in enumerate(list(GAMES)[self.charts.start :][:2]):
            place = Box(listed.right + 24, box.y + 340 * index, box.w - listed.w - 24, 324)
            title = self.app.teller(self.app.settings.setup_for(name).make_game()).menu_name
            draw_charts(ui, place, title, self._charts[name])
        self.charts.draw(ui, (listed.right + 24 + box.right) / 2, box.y + 684, "charts")

        hint = _("To add a History file from another device, drop it on this window.")
        ui.text(hint, (listed.centerx, box.y + 688), SMALL, ON_PAPER.quiet, "centre", listed.w)
        place = Box(box.right - 220, box.y - 72, 220, 44)
        if self.pager.count:
            button(ui, "export", place, _("Export all"), partial(_export, app), "code")
            place = place.move(-232, 0)
        else:
            ui.text(_(history.NO_MATCHES), listed.center, BODY, ON_PAPER.quiet, "centre")
        save = lambda: _save(app, export.HISTORY, [history_file.contents(app.store)])
        button(ui, "save", place, _(history.SAVE), save, "save")
        show = lambda: app.open(AnalysesScene(app))
        button(ui, "analyses", place.move(-232, 0), _("My analyses"), show, "eye")

    def show(self, match: StoredMatch) -> None:
        """Open the list of that match's hands."""
        self.app.open(MatchDialog(self.app, match))
