"""Hosting a table, or joining one."""

from cardtable.engine.errors import SetupError
from cardtable.language import _
from cardtable.online.invitation import Invitation, read_invitation
from cardtable.online.messages import PORT
from cardtable.storage.settings import LONGEST_NAME
from cardtable.ui.app import App, Sheet
from cardtable.ui.kit.canvas import Box
from cardtable.ui.kit.field import field
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, CRIMSON, ON_PAPER, SMALL
from cardtable.ui.kit.widgets import button, label, sheet
from cardtable.ui.screens.common.settings import draw_portraits
from cardtable.ui.screens.online.lobby import LobbyScene


class OnlineSheet(Sheet):
    """Asks for a name and an invitation, and offers the way back to the last table."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.text = self.fault = ""
        self._first = "invitation" if app.settings.name else "name"

    def type(self, text: str) -> None:
        """The invitation has been edited, so any complaint about it goes."""
        self.text, self.fault = text, ""

    def enter(self, invitation: Invitation, hosting: bool) -> None:
        """On to the lobby. With `hosting`, that starts a server here first."""
        self.close()
        self.app.open(LobbyScene(self.app, invitation, hosting))

    def join(self) -> None:
        """Enters with the typed invitation, or says what is wrong with it."""
        try:
            self.enter(read_invitation(self.text), hosting=False)
        except SetupError as error:
            self.fault = str(error)

    def draw(self, ui: Frame) -> None:
        app, last = self.app, self.app.settings.last_table
        box = sheet(ui, 680, 500 + 64 * bool(last), _("Play with friends"), self.close)
        label(ui, _("Your name"), (box.x, box.y + 6), 200)
        place, rename = Box(box.x, box.y + 20, 200, 46), lambda name: app.change("name", name)
        field(ui, "name", place, app.settings.name, rename, LONGEST_NAME)

        label(ui, _("Join a friend"), (box.x, box.y + 102), box.w)
        place, example = Box(box.x, box.y + 116, box.w - 176, 46), _("Paste the invitation")
        field(ui, "invitation", place, self.text, self.type, 300, example, self.join)
        beside = Box(box.right - 160, place.y, 160, 46)
        button(ui, "join", beside, _("Join"), self.join, kind="main")
        ui.text(self.fault, (box.x, place.bottom + 18), SMALL, CRIMSON, width=box.w)

        label(ui, _("Host a table"), (box.x, box.y + 216), box.w)
        warning = _(
            "Your computer will accept connections from the network on port {port} while the table "
            "is open. That is your local network, unless your router forwards the port."
        ).format(port=PORT)
        ui.paragraph(warning, Box(box.x, box.y + 232, box.w, 76), BODY, ON_PAPER.quiet)
        host = lambda: self.enter(Invitation("127.0.0.1", PORT), hosting=True)
        button(ui, "host", Box(box.x, box.y + 330, box.w, 50), _("Host"), host, "globe", "dark")
        if last:
            back = lambda: self.enter(read_invitation(last.invitation), last.hosted)
            text = _("Host my last table again") if last.hosted else _("Back to my last table")
            button(ui, "rejoin", Box(box.x, box.y + 394, box.w, 50), text, back, "again")
        # Last, so that Tab goes straight from the name to the invitation.
        label(ui, _("Your portrait"), (box.x + 220, box.y + 6), box.w - 220)
        draw_portraits(ui, Box(box.x + 220, box.y + 22, box.w - 220, 42), app)
        ui.controls.prefer(self._first)
