"""All of a server's tables: finding a seat, and keeping the computers moving."""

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
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.audience import Guest
from cardtable.online.invitation import CODE_LENGTH, CODE_LETTERS, tidy_code
from cardtable.online.ledger import Ledger, Roster, log
from cardtable.online.limits import Allowances, Limits, is_loopback
from cardtable.online.messages import RefusalError
from cardtable.online.room import Room
from cardtable.tables.computers import Computers

_ROUND = 0.25
_ROUNDS_TO_CLEAR = 8
_SECONDS_TO_RETRY = 5
_NO_MORE_TABLES = N_("This server takes no more tables just now.")


def refusal_for(error: Exception) -> RefusalError:
    """What a table is told of the server's own trouble. The cause, with its paths, is logged."""
    log.error("%s", error, exc_info=not isinstance(error, CardtableError))
    if isinstance(error, StorageError):
        return RefusalError("storage", N_("The server could not store that. Try again."))
    if isinstance(error, ModelError):
        text = N_("The computers can’t play: a network file on the server is damaged or missing.")
        return RefusalError("setup", text)
    return RefusalError("not_now", N_("The server has run into a fault, and keeps trying."))


class Hall:
    """Opens, finds and clears away rooms. It starts with those that the ledger has kept."""

    def __init__(self, ledger: Ledger, limits: Limits, public_url: str = "") -> None:
        self.ledger, self.limits, self.computers = ledger, limits, Computers(searches=1)
        self.public_url = public_url
        self.rooms = {
            code: Room(code, roster, ledger, limits, touched)
            for code, roster, touched in ledger.tables()
        }
        guesses, tables = limits.wrong_guesses_a_minute, limits.new_tables_an_hour
        self._guesses = Allowances(guesses, 60 / guesses)
        self._openings = Allowances(tables, 3600 / tables)
        self._live: set[Room] = set()
        self._due: dict[Room, None] = {}
        self._thinking: dict[Room, tuple[int, Future[int]]] = {}
        self._stuck_until: dict[Room, float] = {}
        self._woken = asyncio.Event()

    def seat(self, guest: Guest, address: str, hello: m.Hello) -> tuple[Room, str]:
        """Returns the guest's room and key, or refuses. Limits are counted by `address`."""
        if hello.table is None:
            room, hello = self.new_room(address), replace(hello, token=None)
        else:
            room = self.find(address, hello.table)
            if hello.token is not None and not room.member(lobby.key_of(hello.token)):
                raise self._wrong_guess(address)
        return room, self.admit(room, guest, address, hello, lobby.new_token())

    def admit(self, room: Room, guest: Guest, address: str, hello: m.Hello, new_token: str) -> str:
        """As `Room.admit`, and from now on the room is looked after."""
        if not room.guests:  # only a table with guests counts, so this one now needs a place
            self._check_capacity(room, room.roster.rules)
        try:
            key = room.admit(guest, hello, new_token, self.public_url)
        except StorageError as error:
            raise refusal_for(error) from error
        self.rooms[room.code] = room
        self._live.add(room)
        self._stuck_until.pop(room, None)
        self.wake(room)
        log.info("%r is seated, from %s", hello.name[:40], address)
        return key

    def _check_capacity(self, room: Room | None, rules: m.Rules) -> None:
        """Refuse unless the other tables with guests leave a place for one under these rules."""
        levels = [each.roster.rules.level for each in self._live - {room} if each.guests]
        if len(levels) >= self.limits.tables:
            raise RefusalError("server_full", _NO_MORE_TABLES)
        if rules.level == "master" and levels.count("master") >= self.limits.master_tables:
            raise RefusalError("server_full", N_("This server has no room for another master."))

    def new_room(self, address: str) -> Room:
        """It counts once someone is admitted."""
        self._check_capacity(None, m.Rules())
        full = len(self.rooms) >= self.limits.stored_tables
        if full or not (is_loopback(address) or self._openings[address].spend()):
            raise RefusalError("server_full", _NO_MORE_TABLES)
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        roster = lobby.configured(Roster(m.Rules(), []), m.Rules())
        return Room(code, roster, self.ledger, self.limits, time.time())

    def find(self, address: str, code: str) -> Room:
        """A right code always gets in, so that nobody's typing locks out a neighbour."""
        if room := self.rooms.get(tidy_code(code)):
            return room
        raise self._wrong_guess(address)

    def _wrong_guess(self, address: str) -> RefusalError:
        if self._guesses[address].spend():
            return RefusalError("unknown_table", m.NO_SUCH_TABLE)
        return RefusalError("too_many_guesses", N_("Too many wrong invitations. Check yours."))

    def handle(self, room: Room, key: str, request: m.Request) -> None:
        """Passes a request on to its room, unless the server can't supply the computers."""
        if isinstance(request, m.Configure):
            self._check_capacity(room, request.rules)
        try:
            if isinstance(request, m.Start) and lobby.room_left(room.roster):
                player_for(room.roster.rules.level, room.roster.rules.setup.make_game())
            room.handle(key, request)
        except (StorageError, ModelError) as error:
            raise refusal_for(error) from error
        finally:
            self.wake(room)

    def wake(self, room: Room) -> None:
        """Puts the room in line to be looked at, since a move or a deal may be due."""
        self._due[room] = None
        self._woken.set()

    def _cancel_search(self, room: Room) -> None:
        """Take the room's search out of the queue, where it would delay the other tables'."""
        if room in self._thinking:
            self._thinking.pop(room)[1].cancel()

    def _attend(self, room: Room) -> None:
        before = room.hand
        if not room.keep_time():
            self._cancel_search(room)
        elif room.hand:
            state, thought = self._thinking.get(room, (None, None))
            if thought is None or state != room.hand.state:
                self._cancel_search(room)
                setup, match = room.roster.rules.setup, room.match
                thought = self.computers.ask(setup.level, setup, match.view(match.turn))
                self._thinking[room] = room.hand.state, thought
            if thought.done():
                del self._thinking[room]
                room.computer_plays(thought.result())
        if room.hand is not before:
            self.wake(room)

    def _clear_away(self, room: Room) -> None:
        if room.abandoned:
            with suppress(CardtableError):
                self.ledger.remove(room.code)
                del self.rooms[room.code]

    def _sweep(self, thoroughly: bool) -> None:
        for room in list(self._live):
            if room.guests:
                self.wake(room)
            else:
                self._live.remove(room)
                self._cancel_search(room)
                self._stuck_until.pop(room, None)
                self._clear_away(room)
        if thoroughly:
            for room in list(self.rooms.values()):
                self._clear_away(room)
            self._guesses.sweep()
            self._openings.sweep()

    async def run(self) -> None:
        """Attends to the rooms in turn, until it is cancelled."""
        swept, rounds = 0.0, itertools.count()
        while True:
            if time.monotonic() - swept >= _ROUND:
                swept = time.monotonic()
                self._sweep(thoroughly=next(rounds) % _ROUNDS_TO_CLEAR == 0)
            if not self._due:
                self._woken.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _ROUND)
                continue
            del self._due[room := next(iter(self._due))]
            try:
                if time.monotonic() >= self._stuck_until.get(room, 0):
                    self._attend(room)
            except Exception as error:  # one table's trouble must not stop the others
                self._stuck_until[room] = time.monotonic() + _SECONDS_TO_RETRY
                refusal = refusal_for(error)
                room.guests.tell(m.Refused(refusal.fault, str(refusal)))
            # One move at a time, so that people's moves are answered in between.
            await asyncio.sleep(0)
