"""History lists every match and hand that the person has played."""

from datetime import datetime
from functools import cache, partial

from cardtable.art.theme import BODY, ON_PAPER
from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import has_report
from cardtable.coach.review_queue import mistakes_in
from cardtable.games import GAMES
from cardtable.games.codes import deal_code
from cardtable.language import _
from cardtable.players.roster import level_name
from cardtable.presenter.history import mistakes_note
from cardtable.presenter.report import TITLE
from cardtable.presenter.standing import standing
from cardtable.storage.export import export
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

_CHARTED_HANDS = 60


def _export(app: App, match: int | None = None) -> None:
    app.tell(_("Saved as {path}").format(path=export(app.store.export(match))))


class MatchDialog(Dialog):
    """Lists one match's finished hands, and offers to replay, export or continue it."""

    def __init__(self, app: App, match: StoredMatch) -> None:
        super().__init__(app)
        self.match, self.game = match, match.setup.make_game()
        self.pager = Pager(0, 9)
        self.uncovered()

    def uncovered(self) -> None:
        self.hands = self.app.store.hands_of(self.match.id)
        self.match = self.hands[0].match if self.hands else self.match
        # Replaying a hand that is still open would show its hidden cards.
        self.finished = [hand for hand in self.hands if hand.score is not None]
        self.pager.count, self.has_report = len(self.finished), has_report(self.finished)
        self._mistakes = cache(lambda index: mistakes_in(self.app.store, self.finished[index]))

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
        table = LocalTable.resume(self.hands[-1], self.app.store)
        self.app.open((DailyScene if table.day else MatchScene)(self.app, table))

    def draw(self, ui: Frame) -> None:
        app, teller = self.app, self.app.teller(self.game, self.match.seat)
        box = dialog(ui, 900, 640, teller.title, self.close)
        for row, index in enumerate(self.pager.shown):
            hand, place = self.finished[index], Box(box.x, box.y + ROW * row, box.w - 48, ROW - 8)
            code = deal_code(self.game, hand.record, self.match.seat)
            cells = [
                (str(hand.number), 0.06),
                (teller.standing(hand.score or []), 0.33),
                (mistakes_note(self._mistakes(index)), 0.17),
                (_("assisted") if hand.assisted else "", 0.14),
                (code, 0.3),
            ]
            draw_row(ui, ("hand", index), place, cells, partial(self.replay, hand))
            at, share = (box.right - 18, place.centery), partial(copy, app, code)
            icon_button(ui, "copy", at, _("Copy the code"), share, key=("copy", index))
        if not self.finished:
            ui.text(_("No hand is finished yet."), box.center, BODY, ON_PAPER.quiet, "centre")
        ui.controls.prefer(("hand", self.pager.start))
        self.pager.draw(ui, box.centerx, box.bottom - 22)
        place = Box(box.x, box.bottom - 44, 190, 44)
        button(ui, "export", place, _("Export"), self.export, "save")
        # A daily deal is over with its one hand, although nobody has won a match.
        is_over = self.match.won is not None or (self.match.day and self.finished)
        if self.hands and not is_over and not self.match.online:
            place = place.move(box.w - place.w, 0)
            resume = partial(with_consent, app, self.match.setup, self.resume)
            button(ui, "continue", place, _("Continue"), resume, "play", "main")
        elif self.has_report:
            show = lambda: app.open(ReportScene(app, self.finished))
            place = Box(box.right - 220, place.y, 220, 44)
            button(ui, "report", place, _(TITLE), show, "chart", "main")


class HistoryScene(Scene):
    """Lists the matches, newest first, beside each game's charts."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pager, self.charts = Pager(0, 12), Pager(len(GAMES), 2)
        self.uncovered()

    def uncovered(self) -> None:
        store = self.app.store
        self.pager.count, self.tallies = store.match_count(), store.tallies()
        self.losses = {game: store.reviews.average_losses(game, _CHARTED_HANDS) for game in GAMES}

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("History"), self.leave)
        listed = Box(box.x, box.y, 790, box.h)
        for row, match in enumerate(app.store.matches(self.pager.start, self.pager.rows)):
            teller = app.teller(match.setup.make_game(), match.seat)
            ending = {None: _("Unfinished"), True: _("Won"), False: _("Lost")}[match.won]
            if match.won and match.assisted:
                ending = _("Won with help")
            ending = _("Daily deal") if match.day else ending
            score = standing(teller, app.store, match) if match.totals else ""
            cells = [
                (ending, 0.165),
                (teller.title, 0.255),
                (_("Online") if match.online else level_name(match.setup.level), 0.11),
                (score, 0.295),
                (f"{datetime.fromtimestamp(match.started):%d.%m.%y %H:%M}", 0.175),
            ]
            place = Box(listed.x, listed.y + ROW * row, listed.w, ROW - 8)
            draw_row(ui, ("match", row), place, cells, partial(self.show, match))
        ui.controls.prefer(("match", 0))
        self.pager.draw(ui, listed.centerx, box.bottom - 18)
        for index, name in enumerate(list(GAMES)[self.charts.start :][:2]):
            place = Box(listed.right + 24, box.y + 340 * index, box.w - listed.w - 24, 324)
            title = self.app.teller(self.app.settings.setup_for(name).make_game()).menu_name
            draw_charts(ui, place, name, title, self.tallies, self.losses[name])
        self.charts.draw(ui, (listed.right + 24 + box.right) / 2, box.y + 684, "charts")

        place = Box(box.right - 190, box.y - 72, 190, 44)
        show = lambda: app.open(AnalysesScene(app))
        beside = Box(
            place.x - 232 if self.pager.count else place.right - 220, place.y, 220, place.h
        )
        button(ui, "analyses", beside, _("My analyses"), show, "eye")
        if self.pager.count:
            button(ui, "export", place, _("Export all"), partial(_export, app), "save")
        else:
            text = _("Your matches will be listed here.")
            ui.text(text, listed.center, BODY, ON_PAPER.quiet, "centre")

    def show(self, match: StoredMatch) -> None:
        """Open the list of that match's hands."""
        self.app.open(MatchDialog(self.app, match))
