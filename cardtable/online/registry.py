"""This module holds all of a server's rooms, admits clients to them, and runs their computers."""

import asyncio
import itertools
import secrets
import time
from concurrent.futures import Future
from contextlib import suppress

from msgspec.structs import replace

from cardtable.engine.errors import CardtableError, ModelError, StorageError
from cardtable.games import player_for
from cardtable.language import N_
from cardtable.online import lobby, requests
from cardtable.online import messages as m
from cardtable.online.clients import Client
from cardtable.online.invitation import CODE_LENGTH, CODE_LETTERS, normalize_code
from cardtable.online.limits import Limits, TokenBuckets, is_loopback
from cardtable.online.messages import RefusalError
from cardtable.online.room import Room
from cardtable.online.table_store import TableRoster, TableStore, log
from cardtable.tables.computers import Computers

_SWEEP_SECONDS = 0.25
_SWEEPS_PER_CLEANUP = 8
_SECONDS_TO_RETRY = 5
_NO_MORE_TABLES = N_("This server takes no more tables just now.")


def refusal_for(error: Exception) -> RefusalError:
    """Log an error of the server's own, and return a refusal that reveals none of its paths."""
    log.error("%s", error, exc_info=not isinstance(error, CardtableError))
    if isinstance(error, StorageError):
        return RefusalError("storage", N_("The server could not store that. Try again."))
    if isinstance(error, ModelError):
        text = N_("The computers can’t play: a network file on the server is damaged or missing.")
        return RefusalError("setup", text)
    return RefusalError("not_now", m.SERVER_FAULT)


class RoomRegistry:
    """The room registry: it opens, finds and deletes rooms, starting with the stored ones."""

    def __init__(self, store: TableStore, limits: Limits, public_url: str = "") -> None:
        self.store, self.limits, self.computers = store, limits, Computers(searches=1)
        self.public_url = public_url
        self.rooms = {
            code: Room(code, roster, store, limits, last_used)
            for code, roster, last_used in store.load_tables()
        }
        guesses, tables = limits.wrong_guesses_a_minute, limits.new_tables_an_hour
        self._guess_buckets = TokenBuckets(guesses, 60 / guesses)
        self._new_table_buckets = TokenBuckets(tables, 3600 / tables)
        self._active: set[Room] = set()
        self._queue: dict[Room, None] = {}
        self._searches: dict[Room, tuple[int, Future[int]]] = {}
        self._retry_at: dict[Room, float] = {}
        self._scheduled = asyncio.Event()

    def join(self, client: Client, address: str, hello: m.Hello) -> tuple[Room, str]:
        """Admit a client to the room that its hello asks for, and return the room and its key.

        Raises a RefusalError. The rate limits are counted by the client's `address`.
        """
        if hello.table is None and hello.token:
            raise m.TechnicalRefusalError("unknown_table", "A token needs the code of its table.")
        if hello.table is None:
            room, hello = self.new_room(address), replace(hello, token=None)
        else:
            room = self.find(address, hello.table)
            if hello.token is not None and not room.member(lobby.token_hash(hello.token)):
                raise self._wrong_guess(address)
        return room, self.admit(room, client, address, hello, lobby.new_token())

    def admit(
        self, room: Room, client: Client, address: str, hello: m.Hello, new_token: str
    ) -> str:
        """Admit a client to that room, start running the room, and return the member's key."""
        if not room.clients:  # only a table with clients counts, so this one now needs a place
            self._check_capacity(room, room.roster.rules)
        try:
            key = room.admit(client, hello, new_token, self.public_url)
        except StorageError as error:
            raise refusal_for(error) from error
        self.rooms[room.code] = room
        self._active.add(room)
        self._retry_at.pop(room, None)
        self._schedule(room)
        log.info("%r is seated, from %s", hello.name[:40], address)
        return key

    def _check_capacity(self, room: Room | None, rules: m.Rules) -> None:
        """Refuse unless the other tables with clients leave a place for one under these rules."""
        levels = [each.roster.rules.level for each in self._active - {room} if each.clients]
        if len(levels) >= self.limits.tables:
            raise RefusalError("server_full", _NO_MORE_TABLES)
        if rules.level == "master" and levels.count("master") >= self.limits.master_tables:
            raise RefusalError("server_full", N_("This server has no room for another master."))

    def new_room(self, address: str) -> Room:
        """Return an empty room with a new code. It is registered once someone is admitted."""
        self._check_capacity(None, m.Rules())
        full = len(self.rooms) >= self.limits.stored_tables
        if full or not (is_loopback(address) or self._new_table_buckets[address].take()):
            raise RefusalError("server_full", _NO_MORE_TABLES)
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        roster = lobby.configured(TableRoster(m.Rules(), []), m.Rules())
        return Room(code, roster, self.store, self.limits, time.time())

    def find(self, address: str, code: str) -> Room:
        """Return the room with that code, or raise a RefusalError.

        A right code is never rate-limited, so nobody's typing locks out a neighbour.
        """
        if room := self.rooms.get(normalize_code(code)):
            return room
        raise self._wrong_guess(address)

    def _wrong_guess(self, address: str) -> RefusalError:
        if self._guess_buckets[address].take():
            return RefusalError("unknown_table", m.NO_SUCH_TABLE)
        return RefusalError("too_many_guesses", N_("Too many wrong invitations. Check yours."))

    def handle(self, room: Room, key: str, request: m.ClientMessage) -> None:
        """Pass a request on to its room, or refuse it if the server can't supply the computers."""
        if isinstance(request, m.Configure):
            self._check_capacity(room, request.rules)
        try:
            if isinstance(request, m.Start) and lobby.free_places(room.roster):
                player_for(room.roster.rules.level, room.roster.rules.setup.make_game())
            requests.handle(room, key, request)
        except (StorageError, ModelError) as error:
            raise refusal_for(error) from error
        finally:
            self._schedule(room)

    def withdraw(self, room: Room, key: str) -> None:
        """Let the member with that key leave, and delete the table if it was theirs alone."""
        if member := room.member(key):
            was_solo = room.is_solo
            try:
                room.leave(member)
                if was_solo:
                    self._delete(room)
            except StorageError as error:
                raise refusal_for(error) from error

    def _schedule(self, room: Room) -> None:
        """Queue the room for an update, since a move or a deal may be due."""
        self._queue[room] = None
        self._scheduled.set()

    def _cancel_search(self, room: Room) -> None:
        """Take the room's search out of the queue, where it would delay the other tables'."""
        if room in self._searches:
            self._searches.pop(room)[1].cancel()

    def _update(self, room: Room) -> None:
        before = room.hand
        if not room.apply_timeouts():
            self._cancel_search(room)
        elif room.hand:
            state, search = self._searches.get(room, (None, None))
            if search is None or state != room.hand.state:
                self._cancel_search(room)
                setup, match = room.roster.rules.setup, room.match
                search = self.computers.ask(setup.level, setup, match.view(match.turn))
                self._searches[room] = room.hand.state, search
            if search.done():
                del self._searches[room]
                room.computer_plays(search.result())
        if room.hand is not before:
            self._schedule(room)

    def _delete(self, room: Room) -> None:
        self.store.remove(room.code)
        self.rooms.pop(room.code, None)  # the sweep may come upon a room that is deleted already

    def _delete_if_expired(self, room: Room) -> None:
        if room.expired:
            with suppress(CardtableError):
                self._delete(room)

    def _sweep(self, thoroughly: bool) -> None:
        for room in list(self._active):
            if room.clients:
                self._schedule(room)
            else:
                self._active.remove(room)
                self._cancel_search(room)
                self._retry_at.pop(room, None)
                self._delete_if_expired(room)
        if thoroughly:
            for room in list(self.rooms.values()):
                self._delete_if_expired(room)
            self._guess_buckets.sweep()
            self._new_table_buckets.sweep()

    async def run(self) -> None:
        """Update the queued rooms in turn and delete the expired ones, until cancelled."""
        swept, sweeps = 0.0, itertools.count()
        while True:
            if time.monotonic() - swept >= _SWEEP_SECONDS:
                swept = time.monotonic()
                self._sweep(thoroughly=next(sweeps) % _SWEEPS_PER_CLEANUP == 0)
            if not self._queue:
                self._scheduled.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._scheduled.wait(), _SWEEP_SECONDS)
                continue
            del self._queue[room := next(iter(self._queue))]
            try:
                if time.monotonic() >= self._retry_at.get(room, 0):
                    self._update(room)
            except Exception as error:  # one table's trouble must not stop the others
                self._retry_at[room] = time.monotonic() + _SECONDS_TO_RETRY
                refusal = refusal_for(error)
                room.clients.broadcast(m.Refused(refusal.fault, str(refusal)))
            # One move at a time, so that people's moves are answered in between.
            await asyncio.sleep(0)
