"""From this dialog, the person hosts an online table, joins one or returns to an earlier one."""

from functools import partial

from cardtable.art.theme import BODY, CRIMSON, ON_PAPER, SMALL
from cardtable.engine.errors import SetupError
from cardtable.language import _
from cardtable.online.invitation import Invitation, read_invitation
from cardtable.online.messages import PORT
from cardtable.online.seats import live_seats, seats
from cardtable.storage.settings import LONGEST_NAME, SavedSeat
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, dialog, label
from cardtable.ui.screens.common.settings import draw_portraits
from cardtable.ui.screens.online.lobby import LobbyScene

_SEATS_OFFERED, _LONGEST_LABEL = 3, 72


def enter(app: App, invitation: Invitation, hosting: bool = False) -> LobbyScene:
    """Open the invitation's lobby. With `hosting`, the lobby first starts a server here."""

    def on_failure(problem: str) -> None:
        app.open(OnlineDialog(app, "" if hosting else str(invitation), problem))

    app.open(lobby := LobbyScene(app, invitation, hosting, on_failure))
    return lobby


def rejoin(app: App, seat: SavedSeat) -> None:
    """Open the lobby of a table where the person has sat before."""
    enter(app, read_invitation(seat.invitation), seat.hosted)


def rejoin_label(seat: SavedSeat) -> tuple[str, str]:
    """Return the label for going back to a saved seat, and where its table is."""
    title = _("Host my table again") if seat.hosted else _("Back to my table")
    return title, seat.invitation.rpartition("/")[2] if seat.hosted else seat.invitation


class OnlineDialog(Dialog):
    """Asks for a name and an invitation, and offers to return to the latest tables."""

    def __init__(self, app: App, text: str = "", problem: str = "") -> None:
        super().__init__(app)
        self.text, self.problem = text, problem
        self._first = "invitation" if app.settings.name or text else "name"
        self._seats = list(dict.fromkeys(live_seats(app.store) + seats(app.store)))[:_SEATS_OFFERED]

    def type(self, text: str) -> None:
        """Take the edited invitation, and clear any error message about it."""
        self.text, self.problem = text, ""

    def enter(self, invitation: Invitation, hosting: bool) -> None:
        """Replace this dialog with the invitation's lobby."""
        self.close()
        enter(self.app, invitation, hosting)

    def rejoin(self, seat: SavedSeat) -> None:
        """Replace this dialog with the lobby of a saved seat's table."""
        self.close()
        rejoin(self.app, seat)

    def join(self) -> None:
        """Enter with the typed invitation, or show what is wrong with it."""
        try:
            self.enter(read_invitation(self.text), hosting=False)
        except SetupError as error:
            self.problem = str(error)

    def draw(self, ui: Frame) -> None:
        app = self.app
        box = dialog(ui, 680, 516 + 56 * len(self._seats), _("Play with friends"), self.close)
        label(ui, _("Your name"), (box.x, box.y + 6), 200)
        place, rename = Box(box.x, box.y + 20, 200, 46), lambda name: app.change("name", name)
        text_field(ui, "name", place, app.settings.name, rename, LONGEST_NAME)

        label(ui, _("Join a friend"), (box.x, box.y + 102), box.w)
        place, example = Box(box.x, box.y + 116, box.w - 176, 46), _("Paste the invitation")
        text_field(ui, "invitation", place, self.text, self.type, 300, example, self.join)
        beside = Box(box.right - 160, place.y, 160, 46)
        button(ui, "join", beside, _("Join"), self.join, kind="main")
        ui.paragraph(self.problem, Box(box.x, place.bottom + 8, box.w, 40), SMALL, CRIMSON)

        label(ui, _("Host a table"), (box.x, box.y + 232), box.w)
        warning = _(
            "Your computer will accept connections from the network on port {port} while the table "
            "is open. That is your local network, unless your router forwards the port."
        ).format(port=PORT)
        ui.paragraph(warning, Box(box.x, box.y + 248, box.w, 76), BODY, ON_PAPER.quiet)
        host = lambda: self.enter(Invitation("127.0.0.1", PORT), hosting=True)
        button(ui, "host", Box(box.x, box.y + 346, box.w, 50), _("Host"), host, "globe", "dark")
        for row, seat in enumerate(self._seats):
            place, back = Box(box.x, box.y + 408 + 56 * row, box.w, 46), partial(self.rejoin, seat)
            key = ("rejoin", row) if row else "rejoin"
            button(ui, key, place, " · ".join(rejoin_label(seat))[:_LONGEST_LABEL], back, "again")
        # Last, so that Tab goes straight from the name to the invitation.
        label(ui, _("Your portrait"), (box.x + 220, box.y + 6), box.w - 220)
        draw_portraits(ui, Box(box.x + 220, box.y + 22, box.w - 220, 42), app)
        ui.controls.prefer(self._first)
