"""What an online table adds to any other: who is there, what they say, and the clocks."""

from math import ceil
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.engine.viewer import Viewer
from cardtable.language import N_, _
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState

LOST = N_("The connection is lost. Trying again…")
WARNING_SECONDS = 30
"""A countdown is shown only for this long before it runs out."""
_PHRASE_SECONDS = 4


class Countdown(NamedTuple):
    """A sentence with the seconds that are left in its middle."""

    before: str
    seconds: float
    after: str

    def __str__(self) -> str:
        return f"{self.before}{ceil(self.seconds)}{self.after}"


class OnlinePresenter:
    """Presents the people at an online table, in its lobby and during a match.

    It keeps the viewer's names, portraits and absent seats as the server has last told them.
    """

    def __init__(self, table: ClientState, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer
        self.phrases: dict[int, m.Phrase] = {}
        """What each seat is saying just now."""
        self.phrases_end: dict[int, float] = {}
        self._seating: m.Seating | None = None
        self._clock: m.Clock | None = None
        self._clock_started = 0.0

    def advance(self, now: float, seats_hidden: bool = False) -> bool:
        """Follow the table up to that time, and return whether anything looks different.

        On a screen where the `seats_hidden` can't show a phrase, it becomes a notice.
        """
        table, before = self.table, (self._seating, self._clock, self.phrases)
        if table.seating and table.seating != self._seating:
            self._show_seating(table.seating)
        if table.clock is not self._clock:
            self._clock, self._clock_started = table.clock, now
        self.phrases_end = {seat: end for seat, end in self.phrases_end.items() if end > now}
        self.phrases = {seat: self.phrases[seat] for seat in self.phrases_end}
        while table.said:
            said = table.said.pop(0)
            self.phrases[said.seat] = said.phrase
            self.phrases_end[said.seat] = now + _PHRASE_SECONDS
            if seats_hidden:
                table.notices.append(f"{table.names[said.seat]}: {self.phrase(said.seat)}")
        return before != (self._seating, self._clock, self.phrases)

    def _show_seating(self, seating: m.Seating) -> None:
        viewer, seats, self._seating = self.viewer, seating.seats, seating
        viewer.names, viewer.portraits = self.table.names, [each.portrait for each in seats]
        viewer.absent = {seat for seat, each in enumerate(seats) if each.who == "away"}
        viewer.computers = {seat for seat, each in enumerate(seats) if each.who == "computer"}

    def phrase(self, seat: int) -> str:
        """Return what that seat is saying, or an empty text."""
        return _(m.PHRASES[self.phrases[seat]]) if seat in self.phrases else ""

    @property
    def status(self) -> str:
        """The reason why the person has nothing to do, or an empty text."""
        if self.table.is_idle:
            return _("A computer plays for you.")
        return _("Waiting for the others…") if isinstance(self.table.unanswered, m.Ready) else ""

    @property
    def may_change_game(self) -> bool:
        """Whether the person may take the table back to its lobby."""
        return self.table.match_over and self.table.is_host

    def about(self, seat: int) -> str:
        """Return the line under a seat's name in the lobby."""
        table, viewer = self.table, self.viewer
        assert table.seating
        sides, mine = table.game.sides, seat == table.seat
        facts = {
            _("You"): mine,
            _("Your partner"): not mine and table.seat >= 0 and sides[seat] == sides[table.seat],
            _("Hosting"): seat == table.seating.host,
            _("Computer"): seat in viewer.computers,
            _("Away"): seat in viewer.absent,
        }
        return " · ".join(fact for fact, holds in facts.items() if holds)

    def countdown(self, now: float) -> Countdown | None:
        """Return the clock that is running, however long it still has."""
        if not (clock := self._clock) or clock.seconds is None:
            return None
        if clock.seat == NOBODY:
            text = _("The next deal is in {seconds} s")
        elif clock.seat == self.table.seat:
            text = _("A computer plays for you in {seconds} s")
        else:
            text = _("A computer plays for {name} in {seconds} s")
        name = self.table.names[clock.seat]
        before, after = (part.format(name=name) for part in text.split("{seconds}"))
        return Countdown(before, max(self._clock_started + clock.seconds - now, 0), after)
