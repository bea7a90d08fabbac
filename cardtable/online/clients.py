"""This module sends a table's news to its connected clients, each from their own seat's view."""

import time
from typing import Protocol

from msgspec.structs import replace

from cardtable.engine import plain
from cardtable.engine.batch import NOBODY
from cardtable.online import lobby, standings
from cardtable.online import messages as m
from cardtable.online.table_store import DealtHand, Member, TableRoster
from cardtable.online.timers import TableTimers
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits


class Client(Protocol):
    """A connected client, as a room sees it: a WebSocket or a browser's session."""

    @property
    def wants_plain_view(self) -> bool:
        """Return whether its steps need the view in plain words, which takes time to make."""

    def send(self, message: m.ServerMessage) -> None:
        """Queue a message for the client, without waiting."""

    def close(self, refusal: m.RefusalError | None) -> None:
        """Close the connection after sending what is queued, and the refusal if there is one."""


def send_step(client: Client, hand: DealtHand, match: Match, seat: int, ply: int | None) -> None:
    """Send a seat's view of the hand: the present one or, to catch up, that after `ply` moves."""
    past, ply = ply is not None, match.ply if ply is None else ply
    view = match.view(seat, ply)
    moves = view.legal[0].nonzero()[0] if ply == match.ply else []
    legal = [match.game.move_names(seat)[move] for move in moves]
    record = hand.record if view.finished[0] else None
    fields, winners = m.view_fields(view), match.winners if record else []
    known = plain.known(match.game, view) if client.wants_plain_view else {}
    place = hand.opening + ply, hand.match, hand.number, ply
    is_choice, stood_in = bool(view.legal.sum() > 1), hand.stood_in.get(seat, [])
    help_had = [each for each in stood_in if each < ply], hand.assisted
    client.send(m.Step(*place, past, legal, fields, record, winners, known, is_choice, *help_had))


class RoomClients(dict[str, Client]):
    """Holds a table's connected clients by their members' keys, and broadcasts to them."""

    def __init__(self, timers: TableTimers) -> None:
        self.timers = timers
        self.clock: tuple[float | None, list[int]] | None = None
        """This is the last clock that was broadcast: when it runs out, and the ready seats."""
        self.announced_host: Member | None = None

    @property
    def active(self) -> set[str]:
        """Return the keys of the connected people who are not idle."""
        return {key for key in self if not self.timers.is_idle(key)}

    def seated(self, roster: TableRoster) -> list[Member]:
        """Return the connected members who have a seat, in the order of their arrival."""
        return [each for each in roster.members if each.key in self]

    def host(self, roster: TableRoster) -> Member | None:
        """Return the member who arrived first, preferring one who is not idle.

        Someone whose phone is locked stays the host for a while, but not someone who has left.
        """
        timers = self.timers
        staying = (each for each in roster.members if not each.left)
        here = (e for e in staying if not timers.is_gone(e.key, timers.limits.host_timeout))
        return min(here, key=lambda each: timers.is_idle(each.key), default=None)

    def broadcast(self, message: m.ServerMessage) -> None:
        """Send a message to every client, including the latecomers who have no seat yet."""
        for client in self.values():
            client.send(message)

    def broadcast_clock(self, roster: TableRoster, seat: int, seconds: float | None) -> None:
        """Send everyone the clock, unless it is the one that they already have."""
        ready = [each.seat for each in roster.members if each.key in self.timers.ready]
        ends = None if seconds is None else time.monotonic() + seconds
        told_ends, told_ready = self.clock or (None, [])
        same_time = ends == told_ends or (ends and told_ends and abs(ends - told_ends) < 0.1)
        if not same_time or ready != told_ready:
            self.clock = ends, ready
            self.broadcast(m.Clock(seat, seconds and round(seconds, 1), ready))

    def broadcast_seating(self, roster: TableRoster, playing: bool) -> None:
        """Send everyone the rules and the seats, together with their own seat's number."""
        names, members, active = lobby.names(roster), roster.members, self.active
        faces = portraits(names, {each.seat: each.portrait for each in members})
        seats = [m.Seat(name, "computer", face) for name, face in zip(names, faces, strict=True)]
        for each in members:
            who = "person" if each.key in active else "away"
            idle = each.key in self and who == "away"
            seats[each.seat] = replace(seats[each.seat], who=who, idle=idle, left=each.left)
        self.announced_host = host = self.host(roster)
        seating = m.Seating(
            roster.rules,
            seats,
            NOBODY,
            host.seat if host else NOBODY,
            playing,
            waiting=[each.name for each in roster.waiting if each.key in self],
            waiting_away=[each.name for each in roster.waiting if each.key not in self],
            standings=standings.ranked(roster),
        )
        for each in (*members, *roster.waiting):
            if client := self.get(each.key):
                client.send(
                    replace(seating, you=each.seat, seatless=each in lobby.seatless(roster))
                )
