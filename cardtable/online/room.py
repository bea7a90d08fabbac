"""This module runs one table on the server. Every change is stored before it is announced."""

import time
from contextlib import suppress

from msgspec.structs import replace

from cardtable.engine.batch import NOBODY
from cardtable.engine.errors import IllegalMoveError, RecordError, StorageError
from cardtable.language import N_
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.clients import Client, RoomClients, send_step
from cardtable.online.limits import Limits
from cardtable.online.messages import RefusalError
from cardtable.online.table_store import DealtHand, Member, TableRoster, TableStore
from cardtable.online.timers import TableTimers
from cardtable.tables.match import Match


class Room:
    """One table with its people, which is a lobby while `hand` is None.

    It never waits and knows no socket, so nothing changes in the middle of a request.
    """

    def __init__(
        self, code: str, roster: TableRoster, store: TableStore, limits: Limits, last_used: float
    ) -> None:
        self.code, self.roster, self.store, self.limits = code, roster, store, limits
        self.last_used, self._loaded_at = last_used, time.time()
        self.timers = TableTimers(limits, (e.key for e in (*roster.members, *roster.waiting)))
        self.clients = RoomClients(self.timers)
        self.hand = store.hand_in_play(code, roster.rules)
        self._match: Match | None = None
        self._stood_in: set[str] = set()

    @property
    def match(self) -> Match:
        """Return the match once a hand is dealt, replaying it if it is no longer in memory."""
        assert self.hand
        if self._match is None:
            game = self.roster.rules.setup.make_game()
            self._match = Match.at(game, self.hand.record, self.hand.number)
        return self._match

    def member(self, key: str) -> Member | None:
        """Return the member who holds or waits for a seat with that key, if there is one."""
        roster = self.roster
        return next((each for each in (*roster.members, *roster.waiting) if each.key == key), None)

    def admit(self, client: Client, hello: m.Hello, new_token: str, pages: str = "") -> str:
        """Seat a client, bring it up to date, and return its key.

        The caller must have checked the hello's token. A newcomer gets `new_token`.
        """
        token = hello.token
        known = self.member(lobby.token_hash(token)) if token is not None else None
        if token and known and (hello.take_over or self.hand or known.key not in self.clients):
            if known.left:
                self._save_roster_if_possible(lobby.changed(self.roster, known.key, left=False))
        else:
            if self.hand and not hello.wait:
                raise RefusalError("table_full", m.BEGUN)
            token = new_token
            self._save_roster(
                lobby.joined(self.roster, hello, lobby.token_hash(token), bool(self.hand))
            )
        key = lobby.token_hash(token)
        if earlier := self.clients.get(key):
            reason = N_("Your seat was taken from another window.")
            earlier.close(RefusalError("replaced", reason))
        self.clients[key], self.last_used, self.clients.clock = client, time.time(), None
        self.timers.gone_since.pop(key, None)
        self.timers.note_activity(key)
        self._stood_in.discard(key)
        state = self.hand.state if self.hand else 0
        client.send(m.Welcome(self.code, token, self.limits.wait, state, pages))
        self._broadcast_seating()
        if self.hand and (member := self.member(key)) and member.seat != NOBODY:
            self._send_missed_hands(member, hello.seen)
            for ply in range(self.match.ply + 1):
                send_step(client, self.hand, self.match, member.seat, ply)
        return key

    def _send_missed_hands(self, member: Member, seen: int) -> None:
        """Send the member's own hands since `seen`, and the rest of this match for the sheet."""
        assert self.hand
        for hand in self.store.hands(self.code)[:-1]:
            later = [each.seat for each in self.roster.members if each.since >= hand.state]
            if hand.state > seen and (member.seat not in later or hand.match == self.hand.match):
                self.clients[member.key].send(m.Missed(hand.match, hand.number, hand.record, later))

    def disconnect(self, key: str, client: Client) -> None:
        """Note that a connection has ended. Its seat is kept, and so is any newer connection."""
        if self.clients.get(key) is client:
            self._drop_client(key, time.monotonic())

    def _drop_client(self, key: str, since: float) -> None:
        del self.clients[key]
        self.timers.gone_since[key], self.last_used = since, time.time()
        if not self.member(key):
            self.timers.forget(key)
        if not self.clients:
            self._match = None
            self.timers.run_clock(False)
            self._save_roster_if_possible(self.roster)  # this stores the time from which it expires
        self._broadcast_seating()

    def _save_roster(self, roster: TableRoster, delete_hands: bool = False) -> None:
        self.store.save_roster(self.code, roster, delete_hands)
        self.roster = roster

    def _save_roster_if_possible(self, roster: TableRoster) -> None:
        """Change the roster even if it can't be stored, so a full disk locks nobody in or out."""
        with suppress(StorageError):
            self._save_roster(roster)
        self.roster = roster

    def _broadcast_seating(self) -> None:
        self.clients.broadcast_seating(self.roster, bool(self.hand))

    def _advance(self, hand: DealtHand, match: Match, mover: Client | None = None) -> None:
        hand = replace(hand, final=match.hand_over and bool(match.winners))
        self.store.save_hand(self.code, hand)
        starting = self.hand is None
        self.hand, self._match, self.last_used, self.clients.clock = hand, match, time.time(), None
        self.timers.reset_clock()
        if mover:
            mover.send(m.Accepted(hand.state - 1))
        if starting:
            self._broadcast_seating()
        for member in self.clients.seated(self.roster):
            send_step(self.clients[member.key], hand, match, member.seat, None)

    def play(self, move: int, mover: Client | None = None) -> None:
        """Make a move for the seat on turn, store it, and send everyone the new step."""
        assert self.hand
        match = self.match.after(move)
        self._advance(replace(self.hand, record=match.record), match, mover)

    def _mover(self) -> Member | None:
        return next((each for each in self.roster.members if each.seat == self.match.turn), None)

    def computer_plays(self, move: int) -> None:
        """Make a computer's move, in its own seat or for a person whose time has run out."""
        person, active = self._mover(), self.clients.active
        self.play(move)
        if person and (person.key in active or person.key not in self._stood_in):
            self._stood_in.add(person.key)
            self.clients.broadcast(m.StoodIn(person.seat))
        if person and person.key in active:
            self.timers.missed[person.key] += 1
            if self.timers.is_idle(person.key):
                self._broadcast_seating()

    def _deal(self) -> None:
        last, roster = self.hand, self.roster
        if last and not self.match.winners:
            match, number = self.match.next_hand(), last.match
        else:
            match = Match.new(roster.rules.setup.make_game())
            number = (last.match if last else roster.matches) + 1
        opening = (last.state if last else roster.states) + 1
        self._advance(DealtHand(opening, number, match.number, match.record), match)
        # Only now, so that nobody can be shown a hand that was dealt to another.
        if (seated := lobby.latecomers_seated(roster, self.clients, opening - 1)) != roster:
            self._save_roster_if_possible(seated)
            self._broadcast_seating()
            for member in (each for each in seated.members if each not in roster.members):
                assert self.hand
                self._send_missed_hands(member, seen=0)
                send_step(self.clients[member.key], self.hand, match, member.seat, None)

    def handle(self, key: str, request: m.ClientMessage) -> None:
        """Do what a member asks, or raise a RefusalError."""
        member, was_idle = self.member(key), self.timers.is_idle(key)
        assert member
        self.timers.note_activity(key)
        if was_idle:
            self._broadcast_seating()
        match request:
            case m.Leave():
                self.leave(member)
            case m.Hello():
                raise RefusalError("not_now", "This connection already has a seat.")
            case _ if member.seat == NOBODY:
                raise RefusalError("not_now", N_("You join at the next deal."))
            case m.Back():
                pass
            case m.Say(phrase):
                self.clients.broadcast(m.Said(member.seat, phrase))
            case m.Move() | m.Ready():
                self._handle_move_or_ready(member, request)
            case m.Lobby():
                self._return_to_lobby(member)
            case _:
                self._handle_lobby_request(member, request)

    def leave(self, member: Member) -> None:
        """Let a member give up their place, whether they are connected or not."""
        if self.hand and member.seat != NOBODY:
            self._save_roster_if_possible(lobby.changed(self.roster, member.key, left=True))
        else:
            self._save_roster(lobby.without(self.roster, member.key))
        since = time.monotonic() - self.limits.wait
        if member.key in self.clients:
            self.clients[member.key].close(None)
            self._drop_client(member.key, since)
            return
        self.timers.gone_since[member.key] = since
        if not self.member(member.key):
            self.timers.forget(member.key)
        self._broadcast_seating()

    def _require_host(self, member: Member) -> None:
        if member != self.clients.host(self.roster):
            raise RefusalError("not_host", N_("Only the host can do that."))

    def _return_to_lobby(self, member: Member) -> None:
        self._require_host(member)
        if not (self.hand and self.match.winners):
            raise RefusalError("not_now", N_("The match is not over yet."))
        self._save_roster(
            lobby.back_in_lobby(self.roster, self.hand.state, self.hand.match), delete_hands=True
        )
        self.hand, self._match = None, None
        self.timers.missed.clear()
        # Someone whose phone is locked gets the time that a lobby gives.
        absent = (each.key for each in self.roster.members if each.key not in self.clients)
        self.timers.gone_since = dict.fromkeys(absent, time.monotonic())
        self._broadcast_seating()

    def _handle_lobby_request(self, member: Member, request: m.LobbyRequest) -> None:
        if self.hand:
            raise RefusalError("not_now", m.BEGUN)
        if not isinstance(request, m.Sit | m.Introduce):
            self._require_host(member)
        match request:
            case m.Start():
                self._deal()
                return
            case m.Introduce(name, portrait):
                self._save_roster(lobby.introduced(self.roster, member.key, name, portrait))
            case m.Sit(seat):
                self._save_roster(lobby.moved(self.roster, member.key, seat))
            case m.Configure(rules):
                self._save_roster(lobby.configured(self.roster, rules))
            case m.Draw():
                self._save_roster(lobby.drawn(self.roster))
        self._broadcast_seating()

    def _handle_move_or_ready(self, member: Member, request: m.Move | m.Ready) -> None:
        if not self.hand:
            raise RefusalError("not_now", "The match has not begun.")
        if request.state != self.hand.state:
            reason = f"That answers state {request.state}, but the table is at {self.hand.state}."
            raise RefusalError("stale", reason)
        if isinstance(request, m.Ready):
            if not self.match.hand_over:
                raise RefusalError("not_now", "The hand is not over.")
            self.timers.ready.setdefault(member.key, time.monotonic())
        elif self.match.turn != member.seat:
            raise RefusalError("not_your_turn", N_("It is not your turn."))
        else:
            try:
                move = self.match.game.read_move(request.move, member.seat)
                self.play(move, self.clients[member.key])
            except (IllegalMoveError, RecordError) as error:
                raise RefusalError("illegal", str(error)) from error
            self.timers.missed.pop(member.key, None)

    def apply_timeouts(self) -> bool:
        """Free seats and deal hands when due, and return whether a computer is to move."""
        timers, roster = self.timers, self.roster
        if not self.clients:
            return False
        # Someone who has only gone to the menu keeps a place in a lobby or a line for a while.
        for each in roster.waiting if self.hand else roster.members:
            if timers.is_gone(each.key, self.limits.turn_timeout):
                self._save_roster(lobby.without(self.roster, each.key))
                timers.forget(each.key)
                self._broadcast_seating()
        if not self.hand:
            return False
        active, keys = self.clients.active, [each.key for each in roster.members]
        if self.match.hand_over:
            if active and active.isdisjoint(keys) and lobby.vacancies(roster):
                timers.ready.setdefault(min(active), time.monotonic())
            seconds = timers.seconds_to_deal(keys)
            if self._runs_out(NOBODY, seconds):
                self._deal()
            return False
        if (mover := self._mover()) is None:
            return bool(active)
        timers.run_clock(watched := bool(active - {mover.key}))
        seconds = timers.seconds_to_move(mover.key) if watched else None
        return self._runs_out(mover.seat, seconds)

    def _runs_out(self, seat: int, seconds: float | None) -> bool:
        """Return whether the time is up. If it is not, broadcast any change in the clock."""
        if seconds is not None and seconds <= 0:
            return True
        self.clients.broadcast_clock(self.roster, seat, seconds)
        return False

    @property
    def is_solo(self) -> bool:
        """Return whether only one person has a place here, or waits for one."""
        return len(self.roster.members) + len(self.roster.waiting) == 1

    @property
    def expired(self) -> bool:
        """Return whether the table can be deleted: all have left, or nobody came back in time."""
        if self.clients:
            return False
        under_way = self.hand and not self.hand.final
        if not under_way and all(each.left for each in self.roster.members):
            return True
        kept = self.limits.idle_solo_table if self.is_solo else self.limits.idle_table
        idle = kept if under_way else self.limits.idle_lobby
        # Clients may have been connected until a restart, however long ago the last write was.
        grace = min(idle, self.limits.idle_lobby)
        return time.time() > max(self.last_used + idle, self._loaded_at + grace)
