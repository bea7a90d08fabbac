"""This is the screen of an online table, which has no hints but has phrases to say."""

from collections.abc import Sequence
from functools import partial

import pygame

from cardtable.art.theme import CORAL, GOLD
from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.engine.telling import YOUR_TURN
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.remote import RemoteTable
from cardtable.presenter.online import LOST, WARNING_SECONDS, OnlinePresenter
from cardtable.presenter.table import HandResult
from cardtable.tables.portraits import FOR_PEOPLE, OF_COMPUTERS
from cardtable.ui.app import App, Scene
from cardtable.ui.board import BAR
from cardtable.ui.kit import Frame
from cardtable.ui.kit.widgets import bubble, chip
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.online.host import TableDialog
from cardtable.ui.screens.online.phrases import PhraseDialog
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import replay_offers
from cardtable.ui.screens.study.report import ReportScene, report_offers
from cardtable.ui.screens.table.guide import start_guide
from cardtable.ui.screens.table.result import DialogButton, ResultDialog
from cardtable.ui.screens.table.scene import TableScene, Tool

_FRIENDS = 100
"""The portraits of this many people are remembered."""


class RemoteScene(TableScene):
    """Adds to a table what people say, who is away, and the state of the connection."""

    table: RemoteTable

    def __init__(self, app: App, table: RemoteTable, lobby: Scene, hosting: bool) -> None:
        """The `lobby` lies beneath. If `hosting`, the server runs in this window."""
        super().__init__(app, table, online=True)
        self.lobby, self.online = lobby, OnlinePresenter(table, self.board.viewer)
        self._hosting, self._epoch = hosting, table.epoch
        self._status = self._clock = ""
        self._result_dialog: ResultDialog | None = None
        self._called_at, self._match_number = 0, table.match_number
        start_guide(app, self.presenter)
        self._follow_table()

    def _remember_faces(self) -> None:
        """Save the other people's portraits by name, so that replays show them too."""
        viewer, known = self.board.viewer, self.app.settings.friends
        met = {
            name: face
            for seat, (name, face) in enumerate(zip(viewer.names, viewer.portraits, strict=True))
            if seat != viewer.me and face in FOR_PEOPLE and name not in OF_COMPUTERS
        }
        if not met.items() <= known.items():
            others = [(name, face) for name, face in known.items() if name not in met]
            self.app.change("friends", dict([*others, *met.items()][-_FRIENDS:]))

    def _follow_table(self) -> bool:
        """Take in the server's news. Return False if the table is back in its lobby.

        The screen then closes, once the person reads nothing above it or a new match begins.
        """
        table, app = self.table, self.app
        app.dirty |= table.receive()
        if table.epoch != self._epoch:
            read = [each for each in app.scenes[app.scenes.index(self) + 1 :] if not each.is_dialog]
            for each in read:
                if isinstance(each, ReportScene):
                    each.offers = ()  # there is no rematch to offer any more
            if not read or table.unread:
                self.close()
            return False
        if self.online.advance(app.now, seats_hidden=self in app.scenes[:-1]):
            app.dirty = True
            self._remember_faces()
        trouble = table.link.failure or ("" if table.link.connected else _(LOST))
        status, countdown = trouble or self.online.status, self.online.countdown(app.now)
        urgent = countdown and countdown.seconds <= WARNING_SECONDS and table.link.connected
        clock = str(countdown) if urgent else ""
        app.dirty |= (status, clock) != (self._status, self._clock)
        self._status, self._clock = status, clock
        return True

    def tick(self) -> None:
        if self._follow_table():
            waiting = self.turn is None
            super().tick()
            self.online.tell_stand_in_moves(self.presenter)
            self._match_number = self.table.match_number
            if waiting and self.turn:
                self._called_at = self.table.state
                self.app.play("turn")

    def tick_covered(self) -> None:
        """Keep up with the table, and call back a person who is reading something else."""
        table, app = self.table, self.app
        if not self._follow_table():
            return
        self.show_notices()
        if self._result_dialog and self._result_dialog in app.scenes:
            self._result_dialog.note = self._status or self._clock
            self.advance()
            if self.presenter.result is not self.result_shown:
                app.uncover(self)
                app.tell(_("Play goes on."))
                app.play("turn")
        elif table.match_number != self._match_number:
            app.uncover(self)
            app.play("turn")
        elif table.is_on_turn and self._called_at != table.state:
            self._called_at = table.state
            app.tell(_(YOUR_TURN))
            app.play("turn")

    def _talk(self) -> None:
        self.app.open(PhraseDialog(self.app, self.table))

    def _manage(self) -> None:
        self.app.open(TableDialog(self.app, self.online, self.table.link.send))

    def tools(self) -> list[Tool]:
        talk = Tool("say", _("Say something"), self._talk, "talk", pygame.K_t, 0)
        if self.table.is_idle:
            back = partial(self.table.link.send, m.Back())
            return [Tool("back again", _("I’m back"), back, "play", pygame.K_b, 1, "gold"), talk]
        tools = super().tools()
        if self.table.is_host and not tools:
            tools = [Tool("table", _("Your table"), self._manage, "people", pygame.K_y, 1)]
        return [*tools, talk]

    def finish(self, result: HandResult) -> ResultDialog:
        self._result_dialog = dialog = super().finish(result)
        dialog.strip = LessonLine.of(self.app, hand := self.past(result.record), self.teller)
        report = report_offers(self.app, hand.stored_as, dialog.offers)
        dialog.extras = lambda: [*self._extras(), *report]
        return dialog

    def _extras(self) -> list[DialogButton]:
        extras = [DialogButton("say", _("Say something"), self._talk)]
        if self.online.may_change_game:
            gather = partial(self.table.link.send, m.Lobby())
            extras.append(DialogButton("lobby", _("Change game or seats"), gather))
        elif self.table.is_host:
            extras.append(DialogButton("table", _("Your table"), self._manage))
        return extras

    def past(self, record: Record) -> PastHand:
        """Return the hand that has just been finished, for its replay and review."""
        table = self.table
        assert table.seating
        setup, stored = table.seating.rules.setup, table.stored.get(record.to_json())
        return PastHand(record, table.seat, table.names, setup, self.presenter.number, stored)

    def offers(self, record: Record) -> Sequence[DialogButton]:
        leave = DialogButton("menu", _("Leave"), self.leave)
        return [leave, *replay_offers(self.app, self.past(record)), self.offer_to_go_on()]

    def draw(self, ui: Frame) -> None:
        super().draw(ui)
        for seat in self.online.phrases:
            bubble(ui, self.online.phrase(seat), self.board.bubble_anchor(ui, seat))
        if self._status:
            chip(ui, self._status, (ui.area.centerx, ui.area.centery - 40), CORAL, most=720)
        if self._clock:
            chip(ui, self._clock, (ui.area.centerx, BAR + 2), GOLD, icon="clock", most=720)

    def closed(self) -> None:
        """Leave the connection open, since the lobby owns it."""

    def leave(self) -> None:
        text = _("A computer will play for you. You can come back under Play with friends.")
        if self._hosting:
            text = _("You are the host, so the table stops for everyone until you host it again.")
        answers = {_("Stay"): nothing, _("Leave"): self.lobby.close}
        self.app.open(Question(self.app, _("Leave the table?"), text, answers))
