"""All of a server's tables: finding a seat, and keeping the computers moving."""

import asyncio
import secrets
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address

from msgspec.structs import replace

from cardtable.engine.errors import CardtableError
from cardtable.language import N_
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.ledger import Ledger, Roster, log
from cardtable.online.limits import Allowance, Limits
from cardtable.online.messages import RefusalError
from cardtable.online.room import Guest, Room
from cardtable.tables.computers import Computers

_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTVWXYZ23456789", 16
_ROUND = 0.25


class Hall:
    """Opens, finds and clears away rooms. It starts with those that the ledger has kept."""

    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self.ledger, self.limits, self.computers = ledger, limits, Computers(searches=1)
        self.rooms = {
            code: Room(code, roster, ledger, limits, touched)
            for code, roster, touched in ledger.tables()
        }
        guesses, tables = limits.wrong_guesses_a_minute, limits.new_tables_an_hour
        self._guesses: dict[str, Allowance] = defaultdict(lambda: Allowance(guesses, 60 / guesses))
        self._openings: dict[str, Allowance] = defaultdict(lambda: Allowance(tables, 3600 / tables))
        self._due: dict[Room, None] = {}
        self._thinking: dict[Room, tuple[int, Future[int]]] = {}
        self._woken = asyncio.Event()

    def seat(self, guest: Guest, address: str, hello: m.Hello) -> tuple[Room, str]:
        """Returns the guest's room and key, or refuses. Limits are counted by `address`."""
        room = self._open(address) if hello.table is None else self._find(address, hello)
        key = room.admit(guest, hello if hello.table else replace(hello, token=None))
        self.rooms[room.code] = room
        self.wake(room)
        return room, key

    def _open(self, address: str) -> Room:
        allowed = ip_address(address).is_loopback or self._openings[address].spend()
        if len(self.rooms) >= self.limits.tables or not allowed:
            raise RefusalError("server_full", N_("This server takes no more tables just now."))
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        roster = lobby.configured(Roster(m.Rules(), []), m.Rules())
        return Room(code, roster, self.ledger, self.limits, time.time())

    def _find(self, address: str, hello: m.Hello) -> Room:
        room = self.rooms.get(str(hello.table).strip().upper())
        # Nobody can lock a seated player out by guessing from the same address.
        if room and hello.token is not None and room.member(lobby.key_of(hello.token)):
            return room
        if self._guesses[address].left < 1:
            raise RefusalError("too_many_guesses", N_("Too many wrong invitations. Wait a minute."))
        if room is None or hello.token is not None:
            self._guesses[address].spend()
            if room:  # a newer table may be why the seat is gone
                lobby.require_generation(room.roster, hello.generation)
            text = N_("There is no such table or seat. Check the invitation: it may have expired.")
            raise RefusalError("unknown_table", text)
        return room

    def handle(self, room: Room, key: str, request: m.Request) -> None:
        """Passes a request on to its room, unless the server has too many masters already."""
        if isinstance(request, m.Configure) and request.rules.level == "master":
            levels = [each.roster.rules.level for each in self.rooms.values() if each is not room]
            if levels.count("master") >= self.limits.master_tables:
                raise RefusalError("server_full", N_("This server has no room for another master."))
        room.handle(key, request)
        self.wake(room)

    def wake(self, room: Room) -> None:
        """Puts the room in line to be looked at, since a move or a deal may be due."""
        self._due[room] = None
        self._woken.set()

    def _attend(self, room: Room) -> None:
        before = room.hand
        if not room.keep_time():
            self._thinking.pop(room, None)
        elif room.hand:
            state, thought = self._thinking.get(room, (None, None))
            if thought is None or state != room.hand.state:
                setup, match = room.roster.rules.setup, room.match
                thought = self.computers.ask(setup.level, setup, match.view(match.turn))
                self._thinking[room] = room.hand.state, thought
            if thought.done():
                del self._thinking[room]
                room.play(thought.result())
        if room.hand is not before:
            self.wake(room)

    def _sweep(self) -> None:
        for room in list(self.rooms.values()):
            if room.guests:
                self.wake(room)
            elif room.abandoned:
                with suppress(CardtableError):
                    self.ledger.remove(room.code)
                    del self.rooms[room.code]
                    self._thinking.pop(room, None)
        for allowances in (self._guesses, self._openings):
            for address in [a for a, each in allowances.items() if each.left == each.most]:
                del allowances[address]

    async def run(self) -> None:
        """Attends to the rooms in turn, until it is cancelled."""
        swept = 0.0
        while True:
            if time.monotonic() - swept >= _ROUND:
                swept = time.monotonic()
                self._sweep()
            if not self._due:
                self._woken.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _ROUND)
                continue
            del self._due[room := next(iter(self._due))]
            try:
                self._attend(room)
            except Exception:  # one table's trouble must not stop the others
                log.exception("a table could not go on")
            # One move at a time, so that people's moves are answered in between.
            await asyncio.sleep(0)
