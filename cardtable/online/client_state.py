"""This module keeps a client's state: what the server has sent one seat, in a window or a page."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from queue import SimpleQueue

import numpy as np

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.telling import EarlierHands, Update
from cardtable.language import _
from cardtable.online import messages as m


@cache
def _any_view(game: AnyGame) -> SeatView:
    view: SeatView = game.view(game.deal(1, np.random.default_rng(0)), np.array([0]))
    return view


class ClientState:
    """The Table of a window or a browser that plays online.

    It has no game, seat or names until the first Seating has arrived.
    """

    def __init__(
        self, inbox: SimpleQueue[m.ServerMessage], request: Callable[[m.ClientMessage], None]
    ) -> None:
        """The server's messages arrive in the `inbox`, and `request` sends one to it."""
        self.inbox, self.request = inbox, request
        self.welcome: m.Welcome | None = None
        self.seating: m.Seating | None = None
        self.notices: list[str] = []
        self.said: list[m.Said] = []
        self.state = 0
        self.epoch = 0
        """This number goes up whenever the hands so far no longer fit the game or the seat."""
        self.match_over = False
        self.clock: m.Clock | None = None
        self.updates: list[Update[SeatView]] = []
        """These are all the updates of the latest hand."""
        self.unread: list[Update[SeatView]] = []
        """These are the updates that the screen has not yet taken."""
        self._steps: list[m.Step] = []
        self.unanswered: m.Move | m.Ready | None = None
        """The request that has been sent, until the table has moved on."""
        self.last_played: m.Missed | None = None
        """The latest finished hand in which this person held the seat."""
        self._finished: dict[tuple[int, int], tuple[m.Missed, list[str]]] = {}
        """The latest match's finished hands and their players, by match and hand number."""
        self._accepted: dict[tuple[int, int], set[int]] = defaultdict(set)
        """The plies of the moves that this client has sent, by match and hand number."""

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

    @property
    def is_host(self) -> bool:
        """Return whether this client is the host, which a waiting latecomer never is."""
        return bool(self.seating and self.seating.host == self.seat != NOBODY)

    @property
    def is_idle(self) -> bool:
        """Return whether a computer plays for this client until it says that it is back."""
        return bool(self.seating and self.seat != NOBODY and self.seating.seats[self.seat].idle)

    @property
    def is_on_turn(self) -> bool:
        """Whether the server waits for this seat's move, which the screen may not show yet."""
        return bool(self.updates and self.updates[-1].view.legal.any())

    def receive(self) -> bool:
        """Take in the messages that have arrived, and return whether there were any."""
        anything = not self.inbox.empty()
        while not self.inbox.empty():
            self.apply(self.inbox.get())
        return anything

    def poll(self) -> list[Update[SeatView]]:
        self.receive()
        updates, self.unread = self.unread, []
        return updates

    def submit(self, move: int) -> None:
        self._ask(m.Move(self.state - len(self.unread), self.game.move_names(self.seat)[move]))

    def go_on(self) -> None:
        if self.updates and self.updates[-1].record and not self.unread:
            self._ask(m.Ready(self.state))

    def close(self) -> None:
        self.receive()

    def _ask(self, request: m.Move | m.Ready) -> None:
        self.request(request)
        self.unanswered = request

    def apply(self, message: m.ServerMessage) -> None:
        """Apply one message from the server. Messages must come in the order of their arrival."""
        match message:
            case m.Welcome():
                self.welcome, self.clock = message, None
                if 0 < message.state < self.state:
                    self._roll_back()
                if self.unanswered:  # it may have been lost with the last connection
                    self.request(self.unanswered)
            case m.Seating():
                self._apply_seating(message)
            case m.Step():
                self._apply_step(message)
            case m.Missed():
                self._apply_finished(message)
            case m.Accepted() if self._steps:
                answered = self._steps[-1]
                self._accepted[answered.match, answered.hand].add(answered.ply)
            case m.Said():
                self.said.append(message)
            case m.Clock():
                self.clock = message
            case m.StoodIn(seat):
                mine, other = _("A computer played for you."), _("A computer played for {name}.")
                text = mine if seat == self.seat else other
                self.notices.append(text.format(name=self.names[seat]))
            case m.Refused(fault, reason) if fault not in ("stale", "too_fast"):
                self.notices.append(_(reason))
                if isinstance(self.unanswered, m.Move):  # the turn is to be offered again
                    self.unanswered = None
                    self.unread = [replace(update, past=True) for update in self.updates]

    def take_own_plies(self, hand: m.Missed) -> set[int] | None:
        """Return and forget the plies at which this person is known to have moved, or None for all.

        A computer stands in only while other people wait, and a record doesn't say where it did.
        """
        assert self.seating
        plies = self._accepted.pop((hand.match, hand.hand), set())
        return plies if sum(seat.who != "computer" for seat in self.seating.seats) > 1 else None

    def keep(self, hand: m.Missed) -> None:
        """Note a finished hand in which this person held the seat. It may come more than once."""
        self.last_played = hand

    def _apply_finished(self, hand: m.Missed) -> None:
        names = ["" if seat in hand.taken_later else name for seat, name in enumerate(self.names)]
        self._finished = {key: each for key, each in self._finished.items() if key[0] >= hand.match}
        self._finished[hand.match, hand.hand] = hand, names
        if self.seat not in hand.taken_later:
            self.keep(hand)

    def _earlier_hands(self, deal: m.Step) -> EarlierHands:
        keys = ((deal.match, number) for number in range(1, deal.hand))
        known = [self._finished[key] for key in keys if key in self._finished]
        records, names = [hand.record for hand, _names in known], [names for _hand, names in known]
        return EarlierHands(self.game, self.seat, records, names)

    def _roll_back(self) -> None:
        self.state, self._steps, self.updates, self.unanswered = 0, [], [], None
        self.notices.append(_("The server has lost its last moves. Play goes on from here."))

    def _apply_seating(self, seating: m.Seating) -> None:
        before, self.seating = self.seating, seating
        if not before:
            return
        same = (before.rules, before.you) == (seating.rules, seating.you)
        if before.playing and not (seating.playing and same):
            self.epoch, self.state, self.clock, self.match_over = self.epoch + 1, 0, None, False
            self._steps, self.updates, self.unread = [], [], []
            self.unanswered = self.last_played = None
        for name in seating.waiting if seating.you != NOBODY else ():
            if name not in before.waiting:
                self.notices.append(_("{name} joins at the next deal.").format(name=name))

    def _apply_step(self, step: m.Step) -> None:
        if step.state <= self.state:
            had = self._steps[step.ply] if step.ply < len(self._steps) else None
            if step.past and had and (had.state, had.view) == (step.state, step.view):
                return
            # The server has come back from before this step, and play has gone another way.
            del self._steps[step.ply :], self.updates[step.ply :]
            self.unread = [replace(update, past=True) for update in self.updates]
        if step.ply == 0:
            self._steps, self.updates = [], []
        game, before = self.game, self.updates[-1].view if self.updates else None
        view = m.view_from(step, before or _any_view(game), game.move_names(self.seat))
        events, earlier = game.events(before, view), () if step.ply else self._earlier_hands(step)
        update = Update(step.hand, step.ply, view, events, step.record, step.past, earlier)
        self.state, self.match_over = step.state, bool(step.match_winners)
        self.clock = self.unanswered = None
        self._steps.append(step)
        self.updates.append(update)
        self.unread.append(update)
        if step.record:
            self._apply_finished(m.Missed(step.match, step.hand, step.record))
