"""This module gives the window's screens a table that runs on a server."""

from contextlib import suppress
from typing import TYPE_CHECKING

from cardtable.engine.errors import CardtableError, IllegalMoveError, RecordError
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState
from cardtable.online.invitation import read_invitation
from cardtable.storage.store import Store, WriteConflictError
from cardtable.tables.match import Match

if TYPE_CHECKING:
    from cardtable.online.connection import ServerConnection


class RemoteTable(ClientState):
    """The window's online table. It saves the person's finished hands in History."""

    def __init__(self, link: "ServerConnection", store: Store) -> None:
        super().__init__(link.inbox, self._send)
        self.link, self.store = link, store
        self.stored: dict[str, int] = {}
        """The history's id of each finished hand, by its record."""

    def _send(self, request: m.ClientMessage) -> None:
        if self.link.failure:
            raise CardtableError(self.link.failure)
        self.link.send(request)

    def invitation_url(self, host: str) -> str:
        """Return the invitation for friends, with the server's public address or else `host`."""
        assert self.welcome
        table, invitation = self.welcome.table, self.link.invitation._replace(host=host)
        if self.welcome.pages:
            with suppress(CardtableError):
                invitation = read_invitation(self.welcome.pages)
        return str(invitation._replace(table=table))

    def keep(self, hand: m.Missed) -> None:
        assert self.seating and self.welcome
        try:
            played = Match.at(self.game, hand.record, hand.hand)
        except (RecordError, IllegalMoveError):  # it was damaged on the server
            return
        assisted = not hand.own_plies.issuperset(played.choices(self.seat))
        snapshot = played.progress(self.seat, assisted)
        name = f"{self.welcome.table}/{hand.match}/{self.seat}"
        match = self.store.add_match(self.seating.rules.setup, self.seat, self.names, name)
        with suppress(WriteConflictError):  # another window at this seat has saved it
            saved = self.store.hand_id(match, hand.hand)
            saved = saved or self.store.save_hand(match, snapshot, None)
            self.stored[hand.record.to_json()] = saved

    def close(self) -> None:
        super().close()
        self.link.close()
