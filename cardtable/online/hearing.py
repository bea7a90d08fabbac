"""This module keeps a client's state: what the server has sent one seat, in a window or a page."""

import time
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Update
from cardtable.engine.viewer import Viewer
from cardtable.language import N_, _
from cardtable.online import messages as m
from cardtable.tables.portraits import portraits

WARNING_SECONDS = 30
"""A clock is shown only for so many seconds before it runs out."""
REMARK_SECONDS = 4
RESULT_SECONDS = 3
"""A result is shown for at least so many seconds, even if the next hand has been dealt."""
LOST = N_("The connection is lost. Trying again…")


@cache
def _any_view(game: AnyGame) -> SeatView:
    view: SeatView = game.view(game.deal(1, np.random.default_rng(0)), np.array([0]))
    return view


class Countdown(NamedTuple):
    """A clock's sentence, split into the words before its seconds and those after them."""

    before: str
    seconds: float
    after: str


class Hearing:
    """Builds one seat's picture of a table from the server's messages.

    It has no game, seat or names until the first Seating has arrived.
    """

    def __init__(self) -> None:
        self.welcome: m.Welcome | None = None
        self.seating: m.Seating | None = None
        self.notices: list[str] = []
        self.remarks: list[m.Said] = []
        self.state = 0
        self.sitting = 0
        """This number goes up whenever the hands so far no longer fit the game or the seat."""
        self.match_over = False
        self.clock: m.Clock | None = None
        self.told: list[Update[SeatView]] = []
        """These are all the updates of the latest hand."""
        self.news: list[Update[SeatView]] = []
        """These are the updates that the screen has not yet taken."""
        self._steps: list[m.Step] = []
        self._clock_set = 0.0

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

    def portraits(self, own: int) -> list[int]:
        """Return each seat's portrait, with `own` for this person if the server names none."""
        assert self.seating
        seats = enumerate(self.seating.seats)
        wishes = {number: seat.portrait for number, seat in seats if seat.who != "computer"}
        if self.seat != NOBODY:
            wishes[self.seat] = wishes.get(self.seat) or own
        return portraits(self.names, wishes)

    def show_to(self, viewer: Viewer, own_portrait: int) -> None:
        """Update the viewer's names and portraits, and which seats are absent or computers."""
        assert self.seating
        who = [seat.who for seat in self.seating.seats]
        viewer.names, viewer.portraits = self.names, self.portraits(own_portrait)
        viewer.absent = {seat for seat, each in enumerate(who) if each == "away"}
        viewer.computers = {seat for seat, each in enumerate(who) if each == "computer"}

    def about(self, number: int) -> list[str]:
        """Return the labels that the lobby shows under that seat's name."""
        assert self.seating
        seat, sides, mine = self.seating.seats[number], self.game.sides, number == self.seat
        facts = {
            _("You"): mine,
            _("Your partner"): not mine and self.seat >= 0 and sides[number] == sides[self.seat],
            _("Hosting"): number == self.seating.host,
            _("Computer"): seat.who == "computer",
            _("Away"): seat.who == "away",
        }
        return [fact for fact, holds in facts.items() if holds]

    def countdown(self) -> Countdown | None:
        """Return the running clock as a sentence, or None if no clock is running."""
        if not (clock := self.clock) or clock.seconds is None:
            return None
        if clock.seat == NOBODY:
            text = _("The next deal is in {seconds} s")
        elif clock.seat == self.seat:
            text = _("A computer plays for you in {seconds} s")
        else:
            text = _("A computer plays for {name} in {seconds} s")
        before, after = (
            part.format(name=self.names[clock.seat]) for part in text.split("{seconds}")
        )
        return Countdown(before, max(self._clock_set + clock.seconds - time.monotonic(), 0), after)

    def take(self, news: m.News) -> None:
        """Apply one message from the server. Messages must come in the order of their arrival."""
        match news:
            case m.Welcome():
                self.welcome, self.clock = news, None
                if 0 < news.state < self.state:
                    self._roll_back()
            case m.Seating():
                self._take_seating(news)
            case m.Step():
                self._take_step(news)
            case m.Missed(match, hand, record):
                self.finished(match, hand, record)
            case m.Said():
                self.remarks.append(news)
            case m.Clock():
                self.clock, self._clock_set = news, time.monotonic()
            case m.StoodIn(seat):
                mine, other = _("A computer played for you."), _("A computer played for {name}.")
                self.notices.append(
                    mine if seat == self.seat else other.format(name=self.names[seat])
                )
            case m.Refused(fault, reason) if fault not in ("stale", "too_fast"):
                self.notices.append(_(reason))

    def finished(self, match: int, number: int, record: Record) -> None:
        """Let a subclass keep a finished hand. It may be called more than once for a hand."""

    def _roll_back(self) -> None:
        self.state, self._steps, self.told = 0, [], []
        self.notices.append(_("The server has lost its last moves. Play goes on from here."))

    def _take_seating(self, seating: m.Seating) -> None:
        before, self.seating = self.seating, seating
        if not before:
            return
        same = (before.rules, before.you) == (seating.rules, seating.you)
        if before.playing and not (seating.playing and same):
            self.sitting, self.state, self.clock, self.match_over = self.sitting + 1, 0, None, False
            self._steps, self.told, self.news = [], [], []
        for name in seating.waiting if seating.you != NOBODY else ():
            if name not in before.waiting:
                self.notices.append(_("{name} joins at the next deal.").format(name=name))

    def _take_step(self, step: m.Step) -> None:
        if step.state <= self.state:
            had = self._steps[step.ply] if step.ply < len(self._steps) else None
            if step.past and had and (had.state, had.view) == (step.state, step.view):
                return
            # The server has come back from before this step, and play has gone another way.
            del self._steps[step.ply :], self.told[step.ply :]
            self.news = [replace(update, past=True) for update in self.told]
        if step.ply == 0:
            self._steps, self.told = [], []
        game, before = self.game, self.told[-1].view if self.told else None
        view = m.view_from(step, before or _any_view(game), game.move_names(self.seat))
        update = Update(
            step.hand, step.ply, view, game.events(before, view), step.record, step.past
        )
        self.state, self.match_over = step.state, bool(step.match_winners)
        self.clock = None
        self._steps.append(step)
        self.told.append(update)
        self.news.append(update)
        if step.record:
            self.finished(step.match, step.hand, step.record)
