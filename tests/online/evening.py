"""People at a room, without sockets and under a clock that the test turns."""

import json
import time
from types import SimpleNamespace

from cardtable.online import clients, room, table_store, timers
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.online.table_store import TableStore
from cardtable.web import session, sessions

DUEL = {"game": "loveletter", "players": 2, "options": {"target": 1}, "level": "easy"}


class Person(ClientState):
    wants_plain_view = False

    def __init__(self, evening, **hello):
        super().__init__(None, self.ask)
        self.evening, self.heard, self.refusal = evening, [], None
        self.hello = {"name": "Ada"} | hello
        self.connect()

    def connect(self):
        hello = self.hello | {"table": self.evening.room and self.evening.room.code}
        hello |= {"token": self.welcome and self.welcome.token}
        self.evening.room, self.key = self.evening.registry.join(
            self, "127.0.0.1", m.Hello(1, **hello)
        )

    def send(self, message):
        self.heard.append(json.loads(m.encode(message)))
        self.apply(message)

    def close(self, refusal):
        self.refusal = refusal

    def ask(self, request):
        self.evening.registry.handle(self.evening.room, self.key, request)

    def drop(self):
        self.evening.room.disconnect(self.key, self)

    def kinds(self, kind):
        return [each for each in self.heard if each["type"] == kind]

    def move(self):
        move = self.updates[-1].view.legal.argmax()
        self.ask(m.Move(self.state, self.game.move_names(self.seat)[move]))


class Evening:
    """A room registry whose clock the test turns."""

    def __init__(self):
        self.registry, self.room, self.now = RoomRegistry(TableStore(None), Limits()), None, 0.0

    def gather(self, count, **rules):
        people = [Person(self, name=name) for name in ("Ada", "Bo", "Cy", "Di")[:count]]
        people[0].ask(m.Configure(m.Rules(**{"level": "easy"} | rules)))
        people[0].ask(m.Start())
        return people

    def wait(self, seconds=0):
        """Lets the computers move too."""
        self.now += seconds
        state = -1
        while state != (state := self.room.hand and self.room.hand.state):
            self.registry._update(self.room)

    def play(self, people, until):
        self.wait()
        while not until():
            next(each for each in people if each.is_on_turn).move()
            self.wait()

    def finish_hand(self, *people):
        self.play(people, lambda: self.room.match.hand_over)


def on_a_fake_clock(monkeypatch):
    evening = Evening()
    clock = SimpleNamespace(monotonic=lambda: evening.now, time=lambda: time.time() + evening.now)
    for module in (timers, clients, table_store, room, session, sessions):
        monkeypatch.setattr(module, "time", clock)
    return evening
