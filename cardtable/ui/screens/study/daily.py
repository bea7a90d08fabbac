"""The daily deal has its own table, and a dialog that compares the result with the computers'."""

from datetime import date

from cardtable.art.theme import BODY, BUTTON, GOOD_ROW, INK, ON_PAPER, ORANGE, SMALL
from cardtable.coach import daily
from cardtable.coach.hand import PastHand
from cardtable.language import _
from cardtable.presenter.daily import COMPARE, COPY, EXPLANATION, Comparison, progress_in_hand
from cardtable.storage.rows import StoredHand
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.table.result import DialogButton, copy


class DailyDialog(Dialog):
    """Shows a finished deal's score beside each level's, which another process works out."""

    def __init__(self, app: App, hand: StoredHand, day: date) -> None:
        super().__init__(app)
        setup = hand.match.setup
        streak = len(daily.streak(app.store.days_played(setup.game), date.today()))
        self.comparison = Comparison(app.teller(setup.make_game()), hand, day, streak)

    def tick(self) -> None:
        self.app.dirty |= self.comparison.advance()

    def closed(self) -> None:
        self.comparison.close()

    def draw(self, ui: Frame) -> None:
        app, shown = self.app, self.comparison
        box = dialog(ui, 640, 520, shown.title, self.close)
        ui.text(_(EXPLANATION), box.topleft, SMALL, ON_PAPER.quiet, width=box.w)
        for index, (name, note, figure) in enumerate(shown.rows):
            row = Box(box.x, box.y + 22 + 52 * index, box.w, 46)
            ui.box(row, ON_PAPER.panel if index else GOOD_ROW, 10)
            ui.text(name, (row.x + 16, row.centery), BUTTON, INK, width=160)
            ui.text(note, (row.x + 184, row.centery), BODY, ON_PAPER.quiet, width=row.w - 320)
            ui.text(figure, (row.right - 16, row.centery), BUTTON, INK, "right", 112)
        y = box.bottom - 88
        ui.icon("flame", (box.x + 14, y), ORANGE, 26)
        ui.text(shown.streak_text, (box.x + 36, y), BUTTON, INK, width=box.w - 40)
        again, share = columns(Box(box.x, box.bottom - 48, box.w, 48), 2, 12)
        replay = lambda: app.open(ReplayScene(app, PastHand.stored(shown.hand), reviewing=True))
        button(ui, "review", again, _("Review"), replay, "chart")
        button(ui, "share", share, _(COPY), lambda: copy(app, shown.line), "copy", "main")
        ui.controls.prefer("share")


class DailyScene(MatchScene):
    """Shows the table for the daily deal's one hand, which ends with the comparison."""

    def __init__(self, app: App, table: LocalTable) -> None:
        super().__init__(app, table)
        self.board.single_hand = True

    def caption(self) -> list[str]:
        usual = self.teller.caption(self.picture, self.presenter.number)
        here = progress_in_hand(self.teller, self.picture)
        return [_("Today’s deal"), *(here if part == usual else part for part in super().caption())]

    def offer_to_go_on(self) -> DialogButton:
        return DialogButton("go on", _(COMPARE), self.go_on)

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
