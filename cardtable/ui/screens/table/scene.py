"""This is the base of every screen on which a hand is played.

A TablePresenter decides what the person sees and can do. The scene has the game's Board draw that,
and passes the person's input back.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame

from cardtable.engine.record import Record
from cardtable.engine.telling import Turn
from cardtable.language import _
from cardtable.presenter.table import HandResult, TablePresenter
from cardtable.tables.table import Table
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Action, Control, Frame
from cardtable.ui.kit.cards import master_image
from cardtable.ui.kit.widgets import Kind, button
from cardtable.ui.screens.table.bar import draw_bar
from cardtable.ui.screens.table.drill import DrillDialog
from cardtable.ui.screens.table.guide import draw_tip, start_guide
from cardtable.ui.screens.table.result import DialogButton, ResultDialog


class Tool(NamedTuple):
    """Describes a button beside the person's cards, with the key that is its `shortcut`."""

    key: str
    label: str
    action: Action
    icon: str
    shortcut: int
    slot: int
    """Slots count from the bottom. A button never takes the place of another kind."""
    kind: Kind = "plain"


class TableScene(Scene):
    """Shows a table. A subclass adds its own buttons, and those of the result dialog."""

    def __init__(self, app: App, table: Table, online: bool = False) -> None:
        super().__init__(app)
        self.table, self.game = table, table.game
        self.board = app.board(self.game, table.names, table.seat)
        self.teller = self.board.teller
        self.presenter = TablePresenter(table, self.teller, app.now, online)
        self.presenter.on_move = self.play
        self.result_shown: HandResult | None = None
        self._unpainted = self.board.deck()
        self._guide_is_off = self.game.name in app.settings.guided

    @property
    def picture(self) -> Any:
        """Return the table as the person has been shown it so far."""
        return self.presenter.picture

    @property
    def turn(self) -> Turn[Any] | None:
        """Return the person's turn while they are to move, and otherwise None."""
        return self.presenter.turn

    def advance(self) -> None:
        """Bring the presenter up to the current time, and play its sounds."""
        changes = self.presenter.advance(self.app.now)
        self.app.dirty |= changes.redraw
        if changes.jumped:
            self.board.sprites.jump()
        for sound in changes.sounds:
            self.app.play(sound)

    def show_notices(self) -> None:
        """Tell the person what the table has to say."""
        while self.table.notices:
            self.app.tell(self.table.notices.pop(0))

    def _follow_guide_setting(self) -> None:
        """Start or stop the guide at once when it is switched on or off."""
        if (is_off := self.game.name in self.app.settings.guided) != self._guide_is_off:
            self._guide_is_off, self.presenter.guide = is_off, None
            start_guide(self.app, self.presenter)

    def tick(self) -> None:
        self._follow_guide_setting()
        self.advance()
        self.show_notices()
        if (result := self.presenter.result) and result is not self.result_shown:
            self.result_shown = result
            self.finish(result)
        elif self.presenter.drill:
            self.app.open(DrillDialog(self.app, self.board, self.presenter))

    @property
    def marks_cards(self) -> bool:
        """Return whether the person's cards are marked for a newcomer."""
        return self.app.settings.card_marks

    def prepare(self) -> None:
        if self._unpainted:
            master_image(self._unpainted.pop(), self.app.frame.scale)

    def play(self, move: int) -> None:
        """Make the legal move that the person has chosen."""
        self.presenter.submit(move)

    def finish(self, result: HandResult) -> ResultDialog:
        """Open the dialog with a hand's result, and return it."""
        offers, code = self.offers(result.record), result.deal_code
        dialog = ResultDialog(self.app, self.board, self.picture, offers, self.note(), code)
        dialog.reopen = partial(self.finish, result)
        self.app.open(dialog)
        return dialog

    def go_on(self) -> None:
        """Close the dialog above, and ask the table for the next hand or match."""
        self.app.uncover(self)
        self.presenter.go_on()

    def offer_to_go_on(self) -> DialogButton:
        """Return the result dialog's button that leads to the next hand or match."""
        assert self.presenter.result
        return DialogButton("go on", _(self.presenter.result.go_on), self.go_on)

    def offers(self, record: Record) -> Sequence[DialogButton]:
        """Return the result dialog's buttons. Esc takes the first, and the last is the main one."""
        raise NotImplementedError

    def note(self) -> str:
        """Return a remark for the result dialog."""
        return ""

    def tools(self) -> list[Tool]:
        """Return the buttons that the table has just now."""
        if label := self.presenter.shortcut:
            return [Tool("hurry", label, self.presenter.hurry, "skip", pygame.K_s, 1, "gold")]
        return []

    def caption(self) -> list[str]:
        """Return the parts of the line in the top bar. Empty ones are left out."""
        rules = self.teller.rules_name if self.teller.rules_name != self.teller.menu_name else ""
        return [rules, self.teller.caption(self.picture, self.presenter.number)]

    def draw(self, ui: Frame) -> None:
        ui.theme, self.board.marks_cards = self.board.theme, self.marks_cards
        if tip := self.presenter.tip:
            ui.controls.insist("tip", tip)
        if self.turn is None:
            ui.controls.add(Control("skip", ui.area, self.presenter.skip, harmless=True))
            ui.controls.prefer("skip")
        if self.presenter.guide and self.presenter.waits_for_tip:
            # This isn't harmless, so that clicks which hurry the pauses leave a new tip standing.
            ui.controls.add(Control("past tip", ui.area, self.presenter.guide.dismiss, False))
        self.board.draw(ui, self.picture, self.turn)
        for tool in self.tools():
            box = self.board.button_box(ui, tool.slot)
            button(ui, tool.key, box, tool.label, tool.action, tool.icon, tool.kind, tool.shortcut)
        caption = " · ".join(filter(None, self.caption()))
        draw_bar(ui, self, self.game, self.teller.menu_name, caption)
        draw_tip(ui, self.presenter)

    def scroll(self, steps: int) -> None:
        self.board.scroll(steps)

    def escape(self) -> None:
        if self.board.cancel() or (self.turn and self.turn.cancel()):
            return
        if self.presenter.tip:
            self.presenter.end_guide()
        else:
            self.leave()

    def closed(self) -> None:
        self.table.close()
