"""What an online table adds to any other: who is there, what they say, and the clocks."""

from math import ceil
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.engine.telling import Passage
from cardtable.engine.viewer import Viewer
from cardtable.language import N_, _
from cardtable.online import messages as m
from cardtable.online.client_state import ClientState, spare_seats
from cardtable.presenter.table import TablePresenter

LOST = N_("The connection is lost. Trying again…")
END_MATCH, END_QUESTION = N_("End the match"), N_("End the match for everyone?")
END_WARNING = N_("It has no winner, and all go back to the lobby.")
CANT_CONNECT = N_("Friends can’t connect?")
NO_NETWORK = N_("This address works only on this computer, so friends can’t use it.")
LINE = N_("Waiting for a seat")
NEXT_FREE = N_("Every seat is taken. You get the next one that is free.")
OTHER_BROWSER = N_("Is one of them yours, from another browser? Ask the host to free it.")
WARNING_SECONDS = 30
"""A countdown is shown only for this long before it runs out."""
_PHRASE_SECONDS = 4


def connection_help(port: int) -> list[Passage]:
    """Return what a host can try if friends can't open the invitation to a server on that port."""
    network = _(
        "Everyone must be in the same Wi-Fi as the computer with the table, and not on mobile data "
        "or in a VPN. If that computer has several addresses, try another."
    )
    guests = _(
        "A guest network, like that of a hotel, keeps its devices apart. Use the main network, or "
        "let everyone join one phone’s hotspot."
    )
    firewall = _(
        "The computer with the table must let cardtable accept connections on port {port}. On "
        "Windows, allow it for private networks, and mark your Wi-Fi as private."
    )
    tunnel = _(
        "Friends elsewhere need a tunnel. Run “{tunnel}”, which prints an address, and open the "
        "table at that address after starting “{serve}”."
    ).format(
        tunnel=f"cloudflared tunnel --url http://127.0.0.1:{m.PORT}",
        serve="cardtable serve --trusted-proxy 127.0.0.1 --public-url https://…",
    )
    return [
        Passage(_("The same network"), network),
        Passage(_("Guest networks"), guests),
        Passage(_("The firewall"), firewall.format(port=port)),
        Passage(_("Over the internet"), tunnel),
    ]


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
                table.notices.append(self.named_phrase(said.seat))
        return before != (self._seating, self._clock, self.phrases)

    def _show_seating(self, seating: m.Seating) -> None:
        viewer, seats, self._seating = self.viewer, seating.seats, seating
        viewer.names, viewer.portraits = self.table.names, [each.portrait for each in seats]
        viewer.absent = {seat for seat, each in enumerate(seats) if each.who == "away"}
        viewer.left = {seat for seat, each in enumerate(seats) if each.left}
        viewer.computers = {seat for seat, each in enumerate(seats) if each.who == "computer"}

    def phrase(self, seat: int) -> str:
        """Return what that seat is saying, or an empty text."""
        return _(m.PHRASES[self.phrases[seat]]) if seat in self.phrases else ""

    def named_phrase(self, seat: int) -> str:
        """Return what that seat is saying, after its name."""
        return _("{label}: {value}").format(label=self.viewer.name(seat), value=self.phrase(seat))

    def tell_stand_in_moves(self, shown: TablePresenter) -> None:
        """Add a notice of what a computer has played for the person, once the hand is shown."""
        table, viewer = self.table, self.viewer
        if not (played := table.played_for_me) or shown.picture is None:
            return
        moves = (table.game.read_move(text, table.seat) for text in played.moves)
        names = ", ".join(shown.teller.move_name(move, shown.picture) for move in moves)
        earlier = viewer.counted(
            "A computer played for you in {count} earlier hand.",
            "A computer played for you in {count} earlier hands.",
            played.earlier_hands,
        )
        present = viewer.say("In this hand a computer played for you: {moves}.", moves=names)
        texts = [earlier] * bool(played.earlier_hands) + [present] * bool(names)
        table.notices.append(" ".join(texts))
        table.played_for_me = None

    @property
    def _host_name(self) -> str:
        seating = self.table.seating
        return self.table.names[seating.host] if seating and seating.host != NOBODY else ""

    @property
    def status(self) -> str:
        """The reason why the person has nothing to do, or an empty text."""
        table = self.table
        if table.is_idle:
            return _("A computer plays for you.")
        if not isinstance(table.unanswered, m.Ready):
            return ""
        is_starting = table.clock and table.clock.seconds is not None
        if table.match_over and not (table.is_host or is_starting):
            return _("{name} starts the rematch").format(name=self._host_name)
        return _("Waiting for the others…")

    @property
    def lobby_status(self) -> str:
        """What someone in the lobby who is not the host waits for."""
        table, seating = self.table, self.table.seating
        assert seating
        if table.seat != NOBODY:
            return _("{name} starts the game").format(name=self._host_name)
        if table.lost_seat:
            return _("Your seat was taken back. You get the next one that is free.")
        return _(NEXT_FREE) if seating.seatless else _("You join at the next deal.")

    @property
    def line(self) -> list[str]:
        """The names of the people who wait for a seat."""
        seating = self.table.seating
        assert seating
        away = (_("{name} (away)").format(name=name) for name in seating.waiting_away)
        return [*seating.waiting, *away]

    @property
    def newcomers_prospect(self) -> str:
        """What someone can expect who follows the invitation during a match."""
        seating = self.table.seating
        assert seating
        if spare_seats(seating) > 0:
            return _("Whoever comes now gets a seat from the next deal on.")
        return _("Every seat is taken. Whoever comes now waits for one to be freed.")

    @property
    def progress(self) -> str:
        """How far the hand has come that a latecomer waits for, or an empty text."""
        progress = self.table.progress
        return progress.text.get(self.viewer.person.language, "") if progress else ""

    @property
    def may_change_game(self) -> bool:
        """Whether the person may take the table back to its lobby without ending a match."""
        return self.table.match_over and self.table.is_host

    @property
    def freeable(self) -> list[str]:
        """The names of the absent people whose places the person may free, as the host."""
        if not (self.table.is_host and (seating := self.table.seating)):
            return []
        away = [each.name for each in seating.seats if each.who == "away" and not each.left]
        return [name for name in (*away, *seating.waiting_away) if name != self._host_name]

    @property
    def partners(self) -> dict[int, bool]:
        """The seats among which the host may choose a partner, and whether each is that now."""
        table, seating = self.table, self.table.seating
        if not (seating and table.is_host and table.game.in_teams) or seating.playing:
            return {}
        people = [seat for seat, each in enumerate(seating.seats) if each.who != "computer"]
        sides, others = table.game.sides, [seat for seat in people if seat != table.seat]
        # Two people can sit wherever they like.
        return {seat: sides[seat] == sides[table.seat] for seat in others if len(others) > 1}

    @property
    def standings(self) -> list[tuple[str, str]]:
        """Each person's name and their count of matches at this table, with the most wins first."""
        assert self.table.seating
        text = _("{won} of {played} won")
        rows = self.table.seating.standings
        return [(each.name, text.format(won=each.won, played=each.played)) for each in rows]

    def absence(self, seat: int) -> str:
        """Return whether a seat's person has left or is only away, or else an empty text."""
        if seat in self.viewer.left:
            return _("Has left")
        return _("Away") if seat in self.viewer.absent else ""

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
            self.absence(seat): seat in viewer.absent,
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
