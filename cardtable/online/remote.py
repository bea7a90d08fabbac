"""This module gives the window's screens a table that runs on a server."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from cardtable.engine.errors import CardtableError, IllegalMoveError, RecordError
from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Update
from cardtable.online import messages as m
from cardtable.online.hearing import Hearing
from cardtable.online.invitation import read_invitation
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store, WriteConflictError
from cardtable.tables.match import Match

if TYPE_CHECKING:
    from cardtable.online.link import Link


class RemoteTable(Hearing):
    """Follows an online table through a link, sends its moves, and saves its hands in History."""

    def __init__(self, link: "Link", store: Store) -> None:
        super().__init__()
        self.link, self.store = link, store
        self.stored: dict[str, int] = {}
        """This maps each finished hand's record, as JSON, to its id in History."""
        self.unanswered: m.Move | m.Ready | None = None
        self._match_id: int | None = None

    has_pages = True
    """Every server that admits a window also serves browsers."""

    def to_share(self, host: str) -> str:
        """Return the invitation for friends, with the server's public address or else `host`."""
        assert self.welcome
        table, invitation = self.welcome.table, self.link.invitation._replace(host=host)
        if self.welcome.pages:
            with suppress(CardtableError):
                invitation = read_invitation(self.welcome.pages)
        return str(invitation._replace(table=table))

    def can_run(self, setup: Setup) -> bool:
        """Return True, since a server of the window's own version runs every table."""
        return True

    def configure(self, setup: Setup) -> None:
        """Ask the server for these rules, as only the host may."""
        self.link.send(m.Configure(m.Rules.of(setup)))

    def receive(self) -> bool:
        """Apply the messages that have arrived, and return whether there were any."""
        anything = not self.link.inbox.empty()
        while not self.link.inbox.empty():
            latest = self.told[-1:]
            self.take(news := self.link.inbox.get())
            if [*map(id, latest)] != [*map(id, self.told[-1:])]:
                self.unanswered = None
            match news, self.unanswered:
                case m.Welcome(), m.Move() | m.Ready() as request:
                    self.link.send(request)
                case m.Refused(fault), m.Move() if fault not in ("stale", "too_fast"):
                    self.unanswered = None
                    self.news = [replace(update, past=True) for update in self.told]
        return anything

    def finished(self, match: int, number: int, record: Record) -> None:
        with suppress(RecordError, IllegalMoveError):  # damaged on the server
            self._save_hand(match, number, record)

    def _save_hand(self, match: int, number: int, record: Record) -> None:
        assert self.seating and self.welcome
        progress = Match.at(self.game, record, number).progress(self.seat)
        name = f"{self.welcome.table}/{match}/{self.seat}"
        stored = self.store.add_match(self.seating.rules.setup, self.seat, self.names, name)
        self._match_id = stored
        with suppress(WriteConflictError):  # another window at this seat has kept it
            hand = self.store.hand_id(stored, number)
            self.stored[record.to_json()] = hand or self.store.save_hand(stored, progress, None)

    @property
    def has_news(self) -> bool:
        """Return whether `poll` has updates waiting. In a lobby, that means play has begun."""
        return bool(self.news)

    def poll(self) -> list[Update[SeatView]]:
        self.receive()
        news, self.news = self.news, []
        return news

    def _send(self, request: m.Move | m.Ready) -> None:
        if self.link.failure:
            raise CardtableError(self.link.failure)
        self.unanswered = request
        self.link.send(request)

    def earlier(self, number: int) -> list[Record]:
        return self.store.records_before(self._match_id, number)

    def submit(self, move: int) -> None:
        self._send(m.Move(self.state - len(self.news), self.game.move_names(self.seat)[move]))

    def go_on(self) -> None:
        if self.told and self.told[-1].record and not self.news:
            self._send(m.Ready(self.state))

    def close(self) -> None:
        self.receive()
        self.link.close()
