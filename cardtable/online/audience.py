"""Those who are connected to a table, and what each of them is told."""

import time
from typing import Protocol

from msgspec.structs import replace

from cardtable.engine import plain
from cardtable.engine.batch import NOBODY
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.attendance import Attendance
from cardtable.online.ledger import DealtHand, Member, Roster
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits


class Guest(Protocol):
    """A connection, as a room sees it."""

    @property
    def reads_known(self) -> bool:
        """Whether its steps need the view in plain words, which takes time to make."""

    def send(self, message: m.News) -> None:
        """Never waits."""

    def dismiss(self, refusal: m.RefusalError | None) -> None:
        """Closes the connection after what is still unsent, and the refusal if there is one."""


def send_step(guest: Guest, hand: DealtHand, match: Match, seat: int, ply: int | None) -> None:
    """The hand as that seat may know it: now or, to catch up, after so many moves."""
    past, ply = ply is not None, match.ply if ply is None else ply
    view = match.view(seat, ply)
    moves = view.legal[0].nonzero()[0] if ply == match.ply else []
    legal = [match.game.move_names(seat)[move] for move in moves]
    record = hand.record if view.finished[0] else None
    fields, winners = m.view_fields(view), match.winners if record else []
    known = plain.known(match.game, view) if guest.reads_known else {}
    place = hand.opening + ply, hand.match, hand.number, ply
    guest.send(m.Step(*place, past, legal, fields, record, winners, known))


class Audience(dict[str, Guest]):
    """The guests, by their members' keys."""

    def __init__(self, attendance: Attendance) -> None:
        self.attendance = attendance
        self.clock: tuple[float, list[int]] | None = None
        """As all were last told: when it runs out, and who is ready."""

    @property
    def attentive(self) -> set[str]:
        """The keys of those who have not walked away."""
        return {key for key in self if not self.attendance.is_idle(key)}

    def seated(self, roster: Roster) -> list[Member]:
        """The guests who have a seat, in the order of their arrival."""
        return [each for each in roster.members if each.key in self]

    def host(self, roster: Roster) -> Member | None:
        """Whoever has been here longest, and is not idle."""
        return min(self.seated(roster), key=lambda e: self.attendance.is_idle(e.key), default=None)

    def tell(self, message: m.News) -> None:
        """To everyone, latecomers too."""
        for guest in self.values():
            guest.send(message)

    def tell_clock(self, roster: Roster, seat: int, seconds: float | None) -> None:
        """Only if it has changed."""
        ready = [each.seat for each in roster.members if each.key in self.attendance.ready]
        told, now = self.clock, None if seconds is None else (time.monotonic() + seconds, ready)
        if now != told and not (now and told and abs(now[0] - told[0]) < 0.1 and ready == told[1]):
            self.clock = now
            self.tell(m.Clock(seat, seconds and round(seconds, 1), ready))

    def tell_seating(self, roster: Roster, playing: bool) -> None:
        """Each learns their own seat with it."""
        names, members, attentive = lobby.names(roster), roster.members, self.attentive
        faces = portraits(names, {each.seat: each.portrait for each in members})
        seats = [m.Seat(name, "computer", face) for name, face in zip(names, faces, strict=True)]
        for each in members:
            who = "person" if each.key in attentive else "away"
            idle = each.key in self and who == "away"
            seats[each.seat] = replace(seats[each.seat], who=who, idle=idle)
        host, waiting = self.host(roster), [e.name for e in roster.waiting if e.key in self]
        for each in (*members, *roster.waiting):
            if guest := self.get(each.key):
                seat = host.seat if host else NOBODY
                guest.send(m.Seating(roster.rules, seats, each.seat, seat, playing, waiting))
