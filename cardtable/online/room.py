"""One table on the server. Whatever changes is stored first, and announced after."""

import secrets
import time
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from cardtable.engine.errors import IllegalMoveError, RecordError, StorageError
from cardtable.language import N_
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.ledger import DealtHand, Ledger, Member, Roster
from cardtable.online.limits import Limits
from cardtable.online.messages import RefusalError
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits


class Guest(Protocol):
    """A connection, as a room sees it."""

    def send(self, message: m.Message) -> None:
        """Never waits."""

    def dismiss(self, refusal: RefusalError | None) -> None:
        """Closes the connection after what is still unsent, and the refusal if there is one."""


class Room:
    """A lobby until its first deal, while `hand` is None. It never waits, and knows no socket."""

    def __init__(
        self, code: str, roster: Roster, ledger: Ledger, limits: Limits, touched: float
    ) -> None:
        self.code, self.roster, self.ledger, self.limits = code, roster, ledger, limits
        self.touched = touched
        self.guests: dict[str, Guest] = {}
        """By their members' keys."""
        self.hand = ledger.hand_in_play(code, roster.rules)
        self._match: Match | None = None
        self._changed = time.monotonic()
        self._gone_since = {member.key: self._changed for member in roster.members}
        self._ready: dict[str, float] = {}

    @property
    def match(self) -> Match:
        """Only once a hand is dealt. After a restart it is replayed when it is first needed."""
        assert self.hand
        if self._match is None:
            game = self.roster.rules.setup.make_game()
            self._match = Match.at(game, self.hand.record, self.hand.number)
        return self._match

    def member(self, key: str) -> Member | None:
        """None if that key holds no seat here."""
        return next((member for member in self.roster.members if member.key == key), None)

    def _present(self) -> list[tuple[Member, Guest]]:
        guests = self.guests
        return [(each, guests[each.key]) for each in self.roster.members if each.key in guests]

    def admit(self, guest: Guest, hello: m.Hello) -> str:
        """Returns the guest's key. A token must have been checked."""
        token = hello.token
        if token is None or not (
            hello.take_over or self.hand or lobby.key_of(token) not in self.guests
        ):
            lobby.require_generation(self.roster, hello.generation)
            if self.hand:
                raise RefusalError("table_full", N_("The match at this table has already begun."))
            token = secrets.token_urlsafe(24)
            self._store(lobby.joined(self.roster, hello, lobby.key_of(token)))
        elif (roster := lobby.returned(self.roster, hello, lobby.key_of(token))) != self.roster:
            with suppress(StorageError):  # a full disk must not keep anyone from their seat
                self.ledger.save_roster(self.code, roster)
            self.roster = roster
        key = lobby.key_of(token)
        if earlier := self.guests.get(key):
            reason = N_("Your seat was taken from another window.")
            earlier.dismiss(RefusalError("replaced", reason))
        self.guests[key], self.touched = guest, time.time()
        self._gone_since.pop(key, None)
        self._changed = time.monotonic()
        guest.send(m.Welcome(self.code, token, self.limits.wait, m.GENERATION))
        self._tell_seating()
        if self.hand and (member := self.member(key)):
            for hand in self.ledger.hands(self.code)[:-1]:
                if hand.state > hello.seen:
                    guest.send(m.Missed(hand.match, hand.number, hand.record))
            for ply in range(self.match.ply + 1):
                guest.send(self._step(member.seat, ply, past=True))
        return key

    def part(self, key: str, guest: Guest) -> None:
        """A connection has ended. The seat is kept, and a newer connection to it is left alone."""
        if self.guests.get(key) is guest:
            del self.guests[key]
            self._gone_since[key], self.touched = time.monotonic(), time.time()
            self._tell_seating()

    def _store(self, roster: Roster) -> None:
        self.ledger.save_roster(self.code, roster)
        self.roster = roster

    def _tell_seating(self) -> None:
        names, members = lobby.names(self.roster), self.roster.members
        faces = portraits(names, {each.seat: each.portrait for each in members})
        seats = [m.Seat(name, "computer", face) for name, face in zip(names, faces, strict=True)]
        for each in members:
            who = "person" if each.key in self.guests else "away"
            seats[each.seat] = replace(seats[each.seat], who=who, generation=each.generation)
        for member, guest in (present := self._present()):
            host = present[0][0].seat
            guest.send(m.Seating(self.roster.rules, seats, member.seat, host, bool(self.hand)))

    def _step(self, seat: int, ply: int, past: bool = False) -> m.Step:
        assert self.hand
        hand, view = self.hand, self.match.view(seat, ply)
        moves = view.legal[0].nonzero()[0] if ply == self.match.ply else []
        legal = [self.match.game.move_names(seat)[move] for move in moves]
        record = hand.record if view.finished[0] else None
        fields, winners = m.view_fields(view), self.match.winners if record else []
        return m.Step(
            hand.opening + ply, hand.match, hand.number, ply, past, legal, fields, record, winners
        )

    def _advance(self, hand: DealtHand, match: Match, mover: Guest | None = None) -> None:
        self.ledger.save_hand(self.code, hand)
        starting = self.hand is None
        self.hand, self._match, self._ready = hand, match, {}
        self._changed, self.touched = time.monotonic(), time.time()
        if mover:
            mover.send(m.Accepted(hand.state - 1))
        if starting:
            self._tell_seating()
        for member, guest in self._present():
            guest.send(self._step(member.seat, match.ply))

    def play(self, move: int, mover: Guest | None = None) -> None:
        """Makes a move for the seat on turn. `mover` is None for a computer."""
        assert self.hand
        match = self.match.after(move)
        self._advance(replace(self.hand, record=match.record), match, mover)

    def _deal(self) -> None:
        last = self.hand
        if last and not self.match.winners:
            match, number = self.match.next_hand(), last.match
        else:
            match = Match.new(self.roster.rules.setup.make_game())
            number = last.match + 1 if last else 1
        opening = last.state + 1 if last else 1
        self._advance(DealtHand(opening, number, match.number, match.record), match)

    def handle(self, key: str, request: m.Request) -> None:
        """Does what a member asks, or raises a RefusalError."""
        member = self.member(key)
        assert member
        match request:
            case m.Say(phrase):
                for _member, guest in self._present():
                    guest.send(m.Said(member.seat, phrase))
            case m.Leave():
                self._leave(key)
            case m.Move() | m.Ready():
                self._answer(member, request)
            case m.Hello():
                raise RefusalError("not_now", "This connection already has a seat.")
            case _:
                self._arrange(member, request)

    def _leave(self, key: str) -> None:
        if not self.hand:
            self._store(lobby.without(self.roster, key))
        self.guests.pop(key).dismiss(None)
        self._gone_since[key] = time.monotonic() - self.limits.wait
        self._tell_seating()

    def _arrange(self, member: Member, request: m.Configure | m.Sit | m.Draw | m.Start) -> None:
        if self.hand:
            raise RefusalError("not_now", N_("The match at this table has already begun."))
        if not isinstance(request, m.Sit) and member != self._present()[0][0]:
            raise RefusalError("not_host", N_("Only the host can do that."))
        match request:
            case m.Start():
                self._deal()
                return
            case m.Sit(seat):
                self._store(lobby.moved(self.roster, member.key, seat))
            case m.Configure(rules):
                self._configure(member, rules)
            case m.Draw():
                self._store(lobby.drawn(self.roster))
        self._tell_seating()

    def _configure(self, host: Member, rules: m.Rules) -> None:
        before = {member.key for member in self.roster.members}
        self._store(lobby.configured(self.roster, rules, host.key))
        for key in before - {member.key for member in self.roster.members}:
            self._gone_since.pop(key, None)
            if guest := self.guests.pop(key, None):
                guest.dismiss(RefusalError("version", m.CLIENT_TOO_OLD))

    def _answer(self, member: Member, request: m.Move | m.Ready) -> None:
        if not self.hand:
            raise RefusalError("not_now", "The match has not begun.")
        if request.state != self.hand.state:
            reason = f"That answers state {request.state}, but the table is at {self.hand.state}."
            raise RefusalError("stale", reason)
        if isinstance(request, m.Ready):
            if not self.match.hand_over:
                raise RefusalError("not_now", "The hand is not over.")
            self._ready.setdefault(member.key, time.monotonic())
        elif self.match.turn != member.seat:
            raise RefusalError("not_your_turn", N_("It is not your turn."))
        else:
            try:
                move = self.match.game.read_move(request.move, member.seat)
                self.play(move, self.guests[member.key])
            except (IllegalMoveError, RecordError) as error:
                raise RefusalError("illegal", str(error)) from error

    def keep_time(self) -> bool:
        """Does what has come due. Returns whether a computer is to move."""
        now, wait = time.monotonic(), self.limits.wait
        if not self.guests:
            return False
        gone = {key for key, since in self._gone_since.items() if now - since >= wait}
        if not self.hand:
            # Someone who has only gone to the menu keeps the seat for a while.
            for key in [k for k in gone if now - self._gone_since[k] >= self.limits.thinking_time]:
                self._store(lobby.without(self.roster, key))
                del self._gone_since[key]
                self._tell_seating()
            return False
        if self.match.hand_over:
            awaited = {member.key for member in self.roster.members} - gone - set(self._ready)
            if self._ready and (not awaited or now - min(self._ready.values()) >= wait):
                self._deal()
            return False
        mover = next((each for each in self.roster.members if each.seat == self.match.turn), None)
        dawdling = len(self.guests) > 1 and now - self._changed >= self.limits.thinking_time
        return mover is None or mover.key in gone or dawdling

    @property
    def abandoned(self) -> bool:
        """Whether nobody is here, and nobody holds a seat or has come back in time."""
        idle = self.limits.idle_table if self.hand else self.limits.idle_lobby
        return not self.guests and (not self.roster.members or time.time() - self.touched > idle)
