"""A table with other people: no hints, and a few things to say."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Protocol

import pygame

from cardtable.art.theme import CORAL, GOLD
from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.engine.telling import YOUR_TURN
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.hearing import LOST, RESULT_SECONDS, WARNING_SECONDS
from cardtable.online.remote import RemoteTable
from cardtable.tables.match import Match
from cardtable.tables.portraits import FOR_PEOPLE, OF_COMPUTERS, own_portrait
from cardtable.ui.app import App
from cardtable.ui.board import BAR
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import bubble, chip
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.online.talk import PhraseSheet, Remarks
from cardtable.ui.screens.study.lesson_line import LessonLine
from cardtable.ui.screens.study.replay import looking_back
from cardtable.ui.screens.table.result import Offer, ResultSheet
from cardtable.ui.screens.table.scene import TableScene, Tool

_FRIENDS = 100
"""Whose portraits are remembered."""


class Lobby(Protocol):
    """What a table needs of the lobby beneath it."""

    @property
    def hosting(self) -> object:
        """True if the server runs in this window, and so stops with it."""

    def close(self) -> None:
        """Leaves the table, and closes its screen too."""


class RemoteScene(TableScene):
    """Adds what people say, who is away, and how the connection stands."""

    table: RemoteTable

    def __init__(self, app: App, table: RemoteTable, lobby: Lobby) -> None:
        super().__init__(app, table)
        self.lobby = lobby
        self.remarks, self._sitting = Remarks(app), table.sitting
        self._status = self._clock = ""
        self._match_over = False
        self._seating: m.Seating | None = None
        self._result: ResultSheet | None = None
        self._result_until = 0.0
        self._called_at = 0
        self._hear()

    def _remember_faces(self) -> None:
        viewer, known = self.board.viewer, self.app.settings.friends
        met = {
            name: face
            for seat, (name, face) in enumerate(zip(viewer.names, viewer.portraits, strict=True))
            if seat != viewer.me and face in FOR_PEOPLE and name not in OF_COMPUTERS
        }
        if met:
            others = [(name, face) for name, face in known.items() if name not in met]
            self.app.change("friends", dict([*others, *met.items()][-_FRIENDS:]))

    def _hear(self) -> bool:
        """Returns False, and closes, if the table has gone back to its lobby."""
        table, app = self.table, self.app
        app.stale |= table.receive()
        if table.sitting != self._sitting:
            self.close()
            return False
        if table.seating != self._seating:
            self._seating = table.seating
            table.show_to(self.board.viewer, own_portrait(app.settings.portrait))
            self._remember_faces()
        self.remarks.listen(table, aloud=self in app.scenes[:-1])
        status, clock = table.link.failure or "", ""
        if not status and not table.link.connected:
            status = _(LOST)
        elif (countdown := table.countdown()) and countdown.seconds <= WARNING_SECONDS:
            clock = f"{countdown.before}{ceil(countdown.seconds)}{countdown.after}"
        if not status and table.is_idle:
            status = _("A computer plays for you.")
        elif not status and isinstance(table.unanswered, m.Ready):
            status = _("Waiting for the others…")
        app.stale |= (status, clock) != (self._status, self._clock)
        self._status, self._clock = status, clock
        return True

    def tick(self) -> None:
        if self._hear():
            waiting = self.turn is None
            super().tick()
            if waiting and self.turn:
                self._called_at = self.table.state
                self.app.play("turn")

    def beneath(self) -> None:
        """The others play on, so whoever is reading something else is called back."""
        table, app = self.table, self.app
        if not self._hear():
            return
        while table.notices:
            app.tell(table.notices.pop(0))
        if self._result and self._result in app.scenes:
            self._result.note = self._status or self._clock
            if (table.has_news or self.lags) and app.now >= self._result_until:
                app.uncover(self)
                app.tell(_("Play goes on."))
                app.play("turn")
        elif table.told and table.told[-1].view.legal.any() and self._called_at != table.state:
            self._called_at = table.state
            app.tell(_(YOUR_TURN))
            app.play("turn")

    def _talk(self) -> None:
        self.app.open(PhraseSheet(self.app, self.table))

    def tools(self) -> list[Tool]:
        talk = Tool("say", _("Say something"), self._talk, "talk", pygame.K_t, 0)
        if self.table.is_idle:
            back = partial(self.table.link.send, m.Back())
            return [Tool("back again", _("I’m back"), back, "play", pygame.K_b, 1, "gold"), talk]
        return [*super().tools(), talk]

    def finish(self, record: Record) -> None:
        self._match_over = bool(Match.at(self.game, record).winners)
        super().finish(record)
        result = self.app.scenes[-1]
        assert isinstance(result, ResultSheet)
        self._result, self._result_until = result, self.app.now + RESULT_SECONDS
        result.extras = self._extras

    def _extras(self) -> list[Offer]:
        table, extras = self.table, [Offer("say", _("Say something"), self._talk)]
        if table.match_over and table.is_host and table.has_pages:
            gather = partial(table.link.send, m.Lobby())
            extras.append(Offer("lobby", _("Change game or seats"), gather))
        return extras

    def past(self, record: Record) -> PastHand:
        """The hand that has just been finished."""
        table = self.table
        assert table.seating
        setup, stored = table.seating.rules.setup, table.stored.get(record.to_json())
        return PastHand(record, table.seat, table.names, setup, self.number, stored)

    def strip(self, record: Record) -> LessonLine | None:
        return LessonLine.of(self.app, self.past(record), self.teller)

    def offers(self, record: Record) -> Sequence[Offer]:
        hand = self.past(record)
        going_on = _("Rematch") if self._match_over else _(self.teller.next_hand)
        leave, go_on = Offer("menu", _("Leave"), self.leave), Offer("go on", going_on, self.go_on)
        return [leave, *looking_back(self.app, hand), go_on]

    def draw(self, ui: Frame) -> None:
        super().draw(ui)
        for seat, phrase in self.remarks.items():
            bubble(ui, phrase, self.board.plate(ui, seat))
        if self._status:
            chip(ui, self._status, (ui.area.centerx, ui.area.centery - 40), CORAL, most=720)
        if self._clock:
            chip(ui, self._clock, (ui.area.centerx, BAR + 2), GOLD, icon="clock", most=720)

    def closed(self) -> None:
        """The link is the lobby's."""

    def leave(self) -> None:
        text = _("A computer will play for you. You can come back under Play with friends.")
        if self.lobby.hosting:
            text = _("You are the host, so the table stops for everyone until you host it again.")
        answers = {_("Stay"): nothing, _("Leave"): self.lobby.close}
        self.app.open(Question(self.app, _("Leave the table?"), text, answers))
