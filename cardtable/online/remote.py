"""A table on a server, as the screens and the history need it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from cardtable.engine.errors import CardtableError, IllegalMoveError, RecordError
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Update
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.link import Link
from cardtable.storage.settings import Setup
from cardtable.storage.store import OvertakenError, Store
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits


class RemoteTable:
    """Has no game, seat or names until the first Seating. Finished hands go into History."""

    def __init__(self, link: Link, store: Store) -> None:
        self.link, self.store = link, store
        self.welcome: m.Welcome | None = None
        self.seating: m.Seating | None = None
        self.notices: list[str] = []
        self.remarks: list[m.Said] = []
        self.stored: dict[str, int] = {}
        """The history's id of each finished hand, by its record."""
        self.state = 0
        self._match_id: int | None = None
        self.unanswered: m.Move | m.Ready | None = None
        self._told: list[Update[SeatView]] = []
        self._news: list[Update[SeatView]] = []

    @property
    def game(self) -> AnyGame:
        assert self.seating
        return self.seating.rules.setup.make_game()

    @property
    def seat(self) -> int:
        assert self.seating
        return self.seating.you

    @property
    def names(self) -> list[str]:
        assert self.seating
        return [seat.name for seat in self.seating.seats]

    def portraits(self, own: int) -> list[int]:
        """By seat. At a server that gives out none, the person's is `own`."""
        assert self.seating
        seats = enumerate(self.seating.seats)
        wishes = {number: seat.portrait for number, seat in seats if seat.who != "computer"}
        wishes[self.seat] = wishes.get(self.seat) or own
        return portraits(self.names, wishes)

    def can_run(self, setup: Setup) -> bool:
        """Whether the server is new enough for that table. Only once it has welcomed us."""
        assert self.welcome
        return setup.make_game().generation <= self.welcome.generation

    def configure(self, setup: Setup) -> None:
        """Asks for these rules, as only the host may. Raises if the server is too old for them."""
        if not self.can_run(setup):
            text = _(
                "This server is too old for that game or rule. Its host must update cardtable."
            )
            raise CardtableError(text)
        self.link.send(m.Configure(m.Rules.of(setup)))

    def _take_seating(self, seating: m.Seating) -> None:
        before, self.seating = self.seating, seating
        for seat in before.seats if before and before.rules != seating.rules else ():
            if seat.generation is not None and seat.generation < self.game.generation:
                here = [each.name for each in seating.seats if each.who != "computer"]
                if seat.name not in here:
                    text = _("{name} had to leave: their cardtable is too old for this table.")
                    self.notices.append(text.format(name=seat.name))

    def receive(self) -> bool:
        """Takes in what has arrived. Returns whether there was anything."""
        anything = not self.link.inbox.empty()
        while not self.link.inbox.empty():
            match news := self.link.inbox.get():
                case m.Welcome():
                    self.welcome = news
                    if self.unanswered:
                        self.link.send(self.unanswered)
                case m.Seating():
                    self._take_seating(news)
                case m.Step() if news.state > self.state:
                    self._take_step(news)
                case m.Missed(match, hand, record):
                    with suppress(RecordError, IllegalMoveError):  # damaged on the server
                        self._keep(match, hand, record)
                case m.Said():
                    self.remarks.append(news)
                case m.Refused(fault, reason) if fault not in ("stale", "too_fast"):
                    self.notices.append(_(reason))
                    if isinstance(self.unanswered, m.Move):
                        self.unanswered = None
                        self._news = [replace(update, past=True) for update in self._told]
        return anything

    def _take_step(self, step: m.Step) -> None:
        game, self.state, self.unanswered = self.game, step.state, None
        if step.ply == 0:
            self._told = []
        before = self._told[-1].view if self._told else None
        like = before or game.view(game.deal(1, np.random.default_rng(0)), np.array([0]))
        view = m.view_from(step, like, list(game.move_names(self.seat)))
        events = game.events(before, view)
        update = Update(step.hand, step.ply, view, events, step.record, step.past)
        self._told.append(update)
        self._news.append(update)
        if step.record:
            self._keep(step.match, step.hand, step.record)

    def _keep(self, match: int, number: int, record: Record) -> None:
        assert self.seating and self.welcome
        progress = Match.at(self.game, record, number).progress(self.seat)
        name = f"{self.welcome.table}/{match}/{self.seat}"
        stored = self.store.add_match(self.seating.rules.setup, self.seat, self.names, name)
        self._match_id = stored
        with suppress(OvertakenError):  # another window at this seat has kept it
            hand = self.store.hand_id(stored, number)
            self.stored[record.to_json()] = hand or self.store.save_hand(stored, progress, None)

    @property
    def has_news(self) -> bool:
        """Whether `poll` has updates waiting, which in a lobby means that play has begun."""
        return bool(self._news)

    def poll(self) -> list[Update[SeatView]]:
        self.receive()
        news, self._news = self._news, []
        return news

    def _ask(self, request: m.Move | m.Ready) -> None:
        if self.link.failure:
            raise CardtableError(self.link.failure)
        self.unanswered = request
        self.link.send(request)

    def earlier(self, number: int) -> list[Record]:
        return self.store.records_before(self._match_id, number)

    def submit(self, move: int) -> None:
        self._ask(m.Move(self.state - len(self._news), self.game.move_names(self.seat)[move]))

    def go_on(self) -> None:
        if self._told[-1].record and not self._news:
            self._ask(m.Ready(self.state))

    def close(self) -> None:
        self.receive()
        self.link.close()
