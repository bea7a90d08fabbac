"""The daily deal has its own table, and a dialog that compares the result with the computers'."""

from datetime import date

from cardtable.art.theme import BODY, BUTTON, GOOD_ROW, INK, ON_PAPER, ORANGE, SMALL
from cardtable.coach import daily
from cardtable.coach.hand import PastHand
from cardtable.language import _
from cardtable.players.roster import LEVELS
from cardtable.presenter.daily import streak_text
from cardtable.storage.rows import StoredHand
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.table.result import DialogButton, copy
from cardtable.workers import Workers


class DailyDialog(Dialog):
    """Shows a finished deal's score beside each level's, which another process works out."""

    def __init__(self, app: App, hand: StoredHand, day: date) -> None:
        super().__init__(app)
        self.hand, self.day, setup = hand, day, hand.match.setup
        self.teller = app.teller(setup.make_game())
        self.streak = len(daily.streak(app.store.days_played(setup.game), date.today()))
        self._workers = Workers(1)
        self._futures = {
            level: self._workers.submit(daily.result_of, level, setup, hand.record)
            for level in LEVELS
        }
        self.scores: dict[str, daily.Result] = {}
        self.own = daily.Result.of(Match.at(self.teller.game, hand.record))

    def tick(self) -> None:
        for level in [level for level, future in self._futures.items() if future.done()]:
            self.scores[level], self.app.dirty = self._futures.pop(level).result(), True

    def closed(self) -> None:
        self._workers.abandon()

    @property
    def line(self) -> str:
        """Return the result as a line for friends, which gives no card away."""
        teller = self.teller
        parts = [f"cardtable {self.day}", teller.title, teller.standing(self.hand.score or [])]
        parts += [_("Played with help")] * self.hand.assisted
        return " · ".join(parts + [streak_text(teller.viewer, self.streak)] * (self.streak > 1))

    def draw(self, ui: Frame) -> None:
        app, teller = self.app, self.teller
        box = dialog(ui, 640, 520, f"{_('Today’s deal')} · {self.day:%d.%m.%Y}", self.close)
        text = _("What each level makes of your cards, from your seat.")
        ui.text(text, box.topleft, SMALL, ON_PAPER.quiet, width=box.w)
        rows: list[tuple[str, daily.Result | None]] = [(_("You"), self.own)]
        rows += [(_(name), self.scores.get(level)) for level, name in LEVELS.items()]
        for index, (name, result) in enumerate(rows):
            row = Box(box.x, box.y + 22 + 52 * index, box.w, 46)
            ui.box(row, ON_PAPER.panel if index else GOOD_ROW, 10)
            ui.text(name, (row.x + 16, row.centery), BUTTON, INK, width=160)
            note = _("Played with help") if self.hand.assisted else ""
            if index:
                note = result.compared(teller.viewer, self.own) if result else _("Thinking…")
            ui.text(note, (row.x + 184, row.centery), BODY, ON_PAPER.quiet, width=row.w - 320)
            figure = result.figure(teller.game) if result else ""
            ui.text(figure, (row.right - 16, row.centery), BUTTON, INK, "right", 112)
        y = box.bottom - 88
        ui.icon("flame", (box.x + 14, y), ORANGE, 26)
        ui.text(
            streak_text(teller.viewer, self.streak), (box.x + 36, y), BUTTON, INK, width=box.w - 40
        )
        again, share = columns(Box(box.x, box.bottom - 48, box.w, 48), 2, 12)
        replay = lambda: app.open(ReplayScene(app, PastHand.stored(self.hand), reviewing=True))
        button(ui, "review", again, _("Review"), replay, "chart")
        copy_line = lambda: copy(app, self.line)
        button(ui, "share", share, _("Copy a line for friends"), copy_line, "copy", "main")
        ui.controls.prefer("share")


class DailyScene(MatchScene):
    """Shows the table for the daily deal's one hand, which ends with the comparison."""

    def __init__(self, app: App, table: LocalTable) -> None:
        super().__init__(app, table)
        self.board.single_hand = True

    def caption(self) -> list[str]:
        # The usual part on how far play has come counts the hands of a whole match.
        usual = self.teller.caption(self.picture, self.presenter.number)
        trick = self.teller.chapter(self.picture)
        here = trick[1] if trick[0] else ""
        return [_("Today’s deal"), *(here if part == usual else part for part in super().caption())]

    def offer_to_go_on(self) -> DialogButton:
        return DialogButton("go on", _("Compare"), self.go_on)

    def go_on(self) -> None:
        assert self.table.day
        self.close()
        open_deal(self.app, self.game.name, self.table.day)


def open_deal(app: App, game: str, day: date) -> None:
    """Open that day's table or, once the deal has been played, its comparison.

    Before the cards are dealt, the person is told that the first try counts.
    """
    usual = app.settings.setup_for(game)

    def sit() -> None:
        app.open(DailyScene(app, daily.table(app.store, usual, day)))

    if not (hand := app.store.daily_hand(game, day)):
        game_played = usual.make_game()
        terms = daily.terms(app.teller(game_played).viewer, game_played)
        app.open(Question(app, _("Today’s deal"), terms, {_("Later"): nothing, _("Play"): sit}))
    elif hand.score:
        app.open(DailyDialog(app, hand, day))
    else:
        sit()
