"""A table with other people: no hints, and a few things to say."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

import pygame

from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.remote import RemoteTable
from cardtable.study.hand import PastHand
from cardtable.tables.match import Match
from cardtable.tables.portraits import FOR_PEOPLE, OF_COMPUTERS, own_portrait
from cardtable.ui.app import App, Sheet
from cardtable.ui.kit.canvas import Box, columns
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import CORAL
from cardtable.ui.kit.widgets import bubble, button, chip, sheet
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.study.replay import looking_back
from cardtable.ui.screens.study.takeaway import Takeaway
from cardtable.ui.screens.table.result import Offer
from cardtable.ui.screens.table.scene import TableScene, Tool

_REMARK_SECONDS = 3.5
_FRIENDS = 100
"""Whose portraits are remembered."""


class Lobby(Protocol):
    """What a table needs of the lobby beneath it."""

    @property
    def hosting(self) -> object:
        """True if the server runs in this window, and so stops with it."""

    def close(self) -> None:
        """Leaves the table, and closes its screen too."""


class PhraseSheet(Sheet):
    """The fixed phrases, which are all that can be said at a table."""

    def __init__(self, app: App, table: RemoteTable) -> None:
        super().__init__(app)
        self.table = table

    def say(self, phrase: m.Phrase) -> None:
        """The bubble appears when the server passes the phrase back."""
        self.table.link.send(m.Say(phrase))
        self.close()

    def draw(self, ui: Frame) -> None:
        box = sheet(ui, 520, 330, _("Say something"), self.close)
        for index, (phrase, text) in enumerate(m.PHRASES.items()):
            place = columns(Box(box.x, box.y + 56 * (index // 2), box.w, 46), 2, 12)[index % 2]
            button(ui, phrase, place, _(text), partial(self.say, phrase))
        ui.controls.prefer("hello")


class RemoteScene(TableScene):
    """Adds what people say, who is away, and how the connection stands."""

    table: RemoteTable

    def __init__(self, app: App, table: RemoteTable, lobby: Lobby) -> None:
        super().__init__(app, table)
        self.lobby = lobby
        self._remarks: dict[int, tuple[m.Phrase, float]] = {}
        self._status = ""
        self._match_over = False
        self.board.viewer.portraits = table.portraits(own_portrait(app.settings.portrait))
        self._remember_faces()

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

    def tick(self) -> None:
        table, now, remarks = self.table, self.app.now, self._remarks
        heard = table.receive()
        self._remarks = {seat: said for seat, said in remarks.items() if said[1] > now}
        while table.remarks:
            said = table.remarks.pop(0)
            self._remarks[said.seat] = said.phrase, now + _REMARK_SECONDS
        assert table.seating
        seats = enumerate(table.seating.seats)
        self.board.viewer.absent = {number for number, seat in seats if seat.who == "away"}
        status = table.link.failure or ""
        if not status and not table.link.connected:
            status = _("The connection is lost. Trying again…")
        elif not status and isinstance(table.unanswered, m.Ready):
            status = _("Waiting for the others…")
        self.app.stale |= heard or remarks != self._remarks or status != self._status
        self._status, waiting = status, self.turn is None
        super().tick()
        if waiting and self.turn:
            self.app.play("turn")

    def tools(self) -> list[Tool]:
        talk = lambda: self.app.open(PhraseSheet(self.app, self.table))
        return [*super().tools(), Tool("say", _("Say something"), talk, "talk", pygame.K_t, 0)]

    def finish(self, record: Record) -> None:
        self._match_over = bool(Match.at(self.game, record).winners)
        super().finish(record)

    def past(self, record: Record) -> PastHand:
        """The hand that has just been finished."""
        table = self.table
        assert table.seating
        setup, stored = table.seating.rules.setup, table.stored.get(record.to_json())
        return PastHand(record, table.seat, table.names, setup, self.number, stored)

    def strip(self, record: Record) -> Takeaway | None:
        return Takeaway.of(self.app, self.past(record), self.teller)

    def offers(self, record: Record) -> Sequence[Offer]:
        hand = self.past(record)
        going_on = _("Rematch") if self._match_over else _(self.teller.next_hand)
        leave, go_on = Offer("menu", _("Leave"), self.leave), Offer("go on", going_on, self.go_on)
        return [leave, *looking_back(self.app, hand), go_on]

    def draw(self, ui: Frame) -> None:
        super().draw(ui)
        for seat, (phrase, _until) in self._remarks.items():
            bubble(ui, _(m.PHRASES[phrase]), self.board.plate(ui, seat))
        if self._status:
            chip(ui, self._status, (ui.area.centerx, ui.area.centery - 40), CORAL, most=720)

    def leave(self) -> None:
        text = _("A computer will play for you. You can come back under Play with friends.")
        if self.lobby.hosting:
            text = _("You are the host, so the table stops for everyone until you host it again.")
        answers = {_("Stay"): nothing, _("Leave"): self.lobby.close}
        self.app.open(Question(self.app, _("Leave the table?"), text, answers))
