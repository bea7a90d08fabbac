"""This module runs one table on the server. Every change is stored before it is announced."""

import time
from contextlib import suppress

from msgspec.structs import replace

from cardtable.engine.batch import NOBODY
from cardtable.engine.errors import StorageError
from cardtable.language import N_
from cardtable.online import catch_up, lobby, standings
from cardtable.online import messages as m
from cardtable.online.client_state import PastMatch
from cardtable.online.clients import Client, RoomClients, send_step
from cardtable.online.limits import Limits
from cardtable.online.messages import RefusalError
from cardtable.online.table_store import DealtHand, Member, TableRoster, TableStore
from cardtable.online.timers import TableTimers
from cardtable.tables.match import Match


class Room:
    """One table with its people, which is a lobby while `hand` is None.

    It never waits and knows no socket, so nothing changes in the middle of a request. What a member
    may ask of it is decided in `requests`.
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
        """The table has been told that a computer plays for the people with these keys."""
        self._present_at: dict[str, int] = {}
        """This has the latest state at which each member is known to have been at the table."""
        self._progress = catch_up.HandProgress()
        self.past_matches: dict[str, PastMatch] = {}
        """In the lobby, this has by key what each member has played before. It is not stored."""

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
                self._save_roster_if_possible(lobby.returned(self.roster, known))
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
        self._send_progress()
        if self.hand and (member := self.member(key)) and member.seat != NOBODY:
            self._send_missed_hands(member, hello.seen)
            for ply in range(self.match.ply + 1):
                send_step(client, self.hand, self.match, member.seat, ply)
            self._present_at.setdefault(key, hello.seen)
            self._send_stand_in_moves(member)
        return key

    def _send_missed_hands(self, member: Member, seen: int) -> None:
        for hand in catch_up.missed_hands(self.store.hands(self.code), self.roster, member, seen):
            self.clients[member.key].send(hand)

    def _send_stand_in_moves(self, member: Member) -> None:
        """Tell a member what a computer has played for them since they were last at the table."""
        assert self.hand
        since, self._present_at[member.key] = self._present_at.get(member.key, 0), self.hand.state
        hands = [*self.store.hands(self.code)[:-1], self.hand]
        if played := catch_up.played_for(hands, member, since):
            self.clients[member.key].send(played)

    def _send_progress(self) -> None:
        for each in self.roster.waiting:
            if self.hand and (client := self.clients.get(each.key)):
                client.send(self._progress.message(self.hand, self.match))

    def note_activity(self, member: Member) -> None:
        """Note that a connected member has sent something, and so is back if they were idle."""
        was_idle = self.timers.is_idle(member.key)
        self.timers.note_activity(member.key)
        if was_idle:
            self._broadcast_seating()
            self._send_stand_in_moves(member)
        if self.hand:
            self._present_at[member.key] = self.hand.state

    def disconnect(self, key: str, client: Client) -> None:
        """Note that a connection has ended. Its seat is kept, and so is any newer connection."""
        if self.clients.get(key) is client:
            self._drop_client(key, time.monotonic())

    def _drop_client(self, key: str, since: float) -> None:
        del self.clients[key]
        self.timers.gone_since[key], self.last_used = since, time.time()
        if not self.member(key):
            self._forget(key)
        if not self.clients:
            self._match = None
            self.timers.run_clock(False)
            self._save_roster_if_possible(self.roster)  # this stores the time from which it expires
        self._broadcast_seating()

    def _forget(self, key: str) -> None:
        self.timers.forget(key)
        self._present_at.pop(key, None)
        self._stood_in.discard(key)
        self.past_matches.pop(key, None)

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
        hand = replace(hand, record=match.record, final=match.hand_over and bool(match.winners))
        self.store.save_hand(self.code, hand)
        starting = self.hand is None
        self.hand, self._match, self.last_used, self.clients.clock = hand, match, time.time(), None
        self.timers.reset_clock()
        if mover:
            mover.send(m.Accepted(hand.state - 1))
        if starting:
            self.past_matches = {}
            self._broadcast_seating()
        for member in self.clients.seated(self.roster):
            send_step(self.clients[member.key], hand, match, member.seat, None)
        self._send_progress()

    def play(self, move: int, mover: Client | None = None) -> None:
        """Make a move for the seat on turn, store it, and send everyone the new step."""
        assert self.hand
        self._advance(self.hand, self.match.after(move), mover)

    def _mover(self) -> Member | None:
        return next((each for each in self.roster.members if each.seat == self.match.turn), None)

    def computer_plays(self, move: int) -> None:
        """Make a computer's move, in its own seat or for a person whose time has run out."""
        assert self.hand
        person, active, hand = self._mover(), self.clients.active, self.hand
        if person:
            plies = [*hand.stood_in.get(person.seat, []), self.match.ply]
            hand = replace(hand, stood_in=hand.stood_in | {person.seat: plies})
        self._advance(hand, self.match.after(move))
        if person and (person.key in active or person.key not in self._stood_in):
            self._stood_in.add(person.key)
            self.clients.broadcast(m.StoodIn(person.seat))
        if person and person.key in active:
            self.timers.missed[person.key] += 1
            if self.timers.is_idle(person.key):
                self._broadcast_seating()

    def deal(self) -> None:
        """Deal the match's next hand, or the first of a new match, and seat the latecomers."""
        if (last := self.hand) and last.final:
            self._save_roster(standings.with_match(self.roster, last, self.match.winners))
        roster = self.roster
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

    def mark_assisted(self) -> None:
        """Note for good that the person had help in this hand."""
        assert self.hand
        self.store.save_hand(self.code, hand := replace(self.hand, assisted=True))
        self.hand = hand

    def take_back(self, member: Member) -> None:
        """Go back to the member's last choice in this hand, if any, which then counts as assisted.

        The hand gets a new opening, so that no state's number ever stands for two positions.
        """
        assert self.hand
        if not (choices := self.match.choices(member.seat)):
            return
        match, old = self.match.rewound(choices[-1]), self.hand
        stood_in = {s: [p for p in plies if p < match.ply] for s, plies in old.stood_in.items()}
        hand = DealtHand(old.state + 1, old.match, old.number, match.record, False, stood_in, True)
        self.store.save_hand(self.code, hand, replaces=old)
        self.hand, self._match, self._present_at[member.key] = hand, match, hand.state
        self.timers.reset_clock()
        for ply in range(match.ply + 1):
            send_step(self.clients[member.key], hand, match, member.seat, ply)

    def leave(self, member: Member, reason: RefusalError | None = None) -> None:
        """Take a member's place from them. One who is connected is told the `reason`, if any."""
        if self.hand and member.seat != NOBODY:
            roster = lobby.changed(self.roster, member.key, left=True)
            self._save_roster_if_possible(lobby.second_self_first(roster, member))
        else:
            roster = lobby.second_self_first(lobby.without(self.roster, member.key), member)
            self._save_roster(roster if self.hand else lobby.line_seated(roster))
        since = time.monotonic() - self.limits.wait
        if member.key in self.clients:
            self.clients[member.key].close(reason)
            self._drop_client(member.key, since)
            return
        self.timers.gone_since[member.key] = since
        if not self.member(member.key):
            self._forget(member.key)
        self._broadcast_seating()

    def change_lobby(self, roster: TableRoster) -> None:
        """Store and announce the lobby's new rules, seats or names."""
        self._save_roster(lobby.line_seated(roster))
        self._broadcast_seating()

    def return_to_lobby(self) -> None:
        """End the match if there is one. Only a finished match counts in the standings."""
        if not (last := self.hand):
            return
        roster = standings.with_match(self.roster, last, self.match.winners if last.final else [])
        hands = [*self.store.hands(self.code)[:-1], *[last] * self.match.hand_over]
        self._save_roster(lobby.back_in_lobby(roster, last.state, last.match), delete_hands=True)
        self.past_matches = catch_up.past_matches(hands, roster)
        self.hand, self._match = None, None
        self.timers.missed.clear()
        for each in roster.members:
            if each.left:
                self._forget(each.key)
        self._broadcast_seating()

    def apply_timeouts(self) -> bool:
        """Pass on the host's role and deal when due, and return whether a computer is to move."""
        timers, roster = self.timers, self.roster
        if not self.clients:
            return False
        if (host := self.clients.host(roster)) != self.clients.announced_host:
            self._broadcast_seating()
        if not self.hand:
            return False
        active, keys = self.clients.active, [each.key for each in roster.members]
        if self.match.hand_over:
            next_in = active - {each.key for each in lobby.seatless(roster)}
            if next_in and active.isdisjoint(keys):  # only latecomers are here to ask for a deal
                timers.note_ready(min(next_in))
            starter = host.key if host and self.hand.final else None
            if self._runs_out(NOBODY, timers.seconds_to_deal(keys, starter)):
                self.deal()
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
        roster, under_way = self.roster, self.hand and not self.hand.final
        if not under_way and all(each.left for each in (*roster.members, *roster.waiting)):
            return True
        kept = self.limits.idle_solo_table if self.is_solo else self.limits.idle_table
        idle = kept if under_way else self.limits.idle_lobby
        # Clients may have been connected until a restart, however long ago the last write was.
        grace = min(idle, self.limits.idle_lobby)
        return time.time() > max(self.last_used + idle, self._loaded_at + grace)
