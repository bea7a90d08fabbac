"""This module keeps a client's state: what the server has sent one seat, in a window or a page."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.telling import EarlierHands, Update
from cardtable.language import _
from cardtable.online import messages as m


class PastMatch(NamedTuple):
    """Holds what one person played before their table went back to its lobby."""

    rules: m.Rules
    seat: int
    names: list[str]
    portraits: Sequence[int]
    last: m.Missed
    """This is the latest hand that they finished."""
    finished: list[m.Missed]
    """These are their hands of the latest match that was played to its end."""


@cache
def _any_view(game: AnyGame) -> SeatView:
    view: SeatView = game.view(game.deal(1, np.random.default_rng(0)), np.array([0]))
    return view


def spare_seats(seating: m.Seating) -> int:
    """Return how many seats newcomers can still get, which is negative if some wait in vain."""
    vacant = sum(seat.who == "computer" or seat.left for seat in seating.seats)
    return vacant - len(seating.waiting) - len(seating.waiting_away)


def comings_and_goings(before: m.Seating, now: m.Seating) -> list[str]:
    """Return a notice for each person who has come late, has left, or has lost the connection."""
    texts = {}
    for name in now.waiting:
        if name not in (*before.waiting, *before.waiting_away):
            joins, waits = _("{name} joins at the next deal."), _("{name} is waiting for a seat.")
            texts[name] = joins if spare_seats(now) >= 0 else waits
    same_match = before.playing and now.playing and before.rules == now.rules
    for was, seat in zip(before.seats, now.seats, strict=True) if same_match else ():
        if seat.left and not was.left:
            texts[seat.name] = _("{name} has left the table.")
        elif was.who == "person" and seat.who == "away" and not seat.idle:
            texts[seat.name] = _("{name} has lost the connection.")
    return [text.format(name=name) for name, text in texts.items()]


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
        self.match_number = 0
        """This counts the table's matches, and is 0 until this client is dealt into one."""
        self.match_over = False
        self.lost_seat = False
        """This is set while the person waits because the seat that was to be theirs has gone."""
        self.played_for_me: m.PlayedForYou | None = None
        """This is what a computer has played for this person, until the screen has told them."""
        self.progress: m.Progress | None = None
        self.clock: m.Clock | None = None
        self.updates: list[Update[SeatView]] = []
        """These are all the updates of the latest hand."""
        self.unread: list[Update[SeatView]] = []
        """These are the updates that the screen has not yet taken."""
        self._just_welcomed = False
        self._steps: list[m.Step] = []
        self.unanswered: m.Move | m.Ready | None = None
        """The request that has been sent, until the table has moved on."""
        self.last_played: m.Missed | None = None
        """The latest finished hand in which this person held the seat."""
        self._finished: dict[tuple[int, int], tuple[m.Missed, list[str]]] = {}
        """The latest match's finished hands and their players, by match and hand number."""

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
    def is_alone(self) -> bool:
        """Return whether no other person has a seat at the table, or waits for one."""
        assert self.seating
        people = sum(seat.who != "computer" for seat in self.seating.seats)
        return people + len(self.seating.waiting) + len(self.seating.waiting_away) == 1

    @property
    def choices_made(self) -> int:
        """Return how often this seat has chosen among several moves in the latest hand."""
        return sum(step.is_choice for step in self._steps[:-1])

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
                self.welcome, self.clock, self._just_welcomed = message, None, True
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
            case m.PlayedForYou():
                self.played_for_me = message
            case m.Progress():
                self.progress = message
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

    def keep(self, hand: m.Missed) -> None:
        """Note a finished hand in which this person held the seat. It may come more than once."""
        self.last_played = hand

    def reopen(self, match: int, hand: int) -> None:
        """Forget that a hand had finished, since it is played again from an earlier move."""
        del self._finished[match, hand]
        own = (
            each for each, _names in self._finished.values() if self.seat not in each.taken_later
        )
        self.last_played = max(own, key=lambda each: each.hand, default=None)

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
        reconnected, self._just_welcomed = self._just_welcomed, False
        if not before:
            return
        self.lost_seat = seating.seatless and (self.lost_seat or not before.seatless)
        same = (before.rules, before.you) == (seating.rules, seating.you)
        if self.updates and not (seating.playing or self.match_over or self.is_host):
            self.notices.append(_("The host has ended the match."))
        if before.playing and not (seating.playing and same):
            self.epoch, self.state, self.clock, self.match_over = self.epoch + 1, 0, None, False
            self._steps, self.updates, self.unread = [], [], []
            self.unanswered = self.last_played = self.played_for_me = self.progress = None
            self.match_number = 0
        if seating.you != NOBODY and not reconnected:  # after a restart, all seem to have gone
            self.notices += comings_and_goings(before, seating)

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
        if not step.record and (step.match, step.hand) in self._finished:
            self.reopen(step.match, step.hand)
        game, before = self.game, self.updates[-1].view if self.updates else None
        view = m.view_from(step, before or _any_view(game), game.move_names(self.seat))
        events, earlier = game.events(before, view), () if step.ply else self._earlier_hands(step)
        place, stood_in = (step.hand, step.ply), step.ply - 1 in step.stood_in
        update = Update(*place, view, events, step.record, step.past, earlier, stood_in)
        self.state, self.match_over = step.state, bool(step.match_winners)
        self.match_number, self.clock, self.unanswered = step.match, None, None
        self._steps.append(step)
        self.updates.append(update)
        self.unread.append(update)
        if step.record:
            help_had = step.stood_in, step.assisted
            self._apply_finished(m.Missed(step.match, step.hand, step.record, [], *help_had))
