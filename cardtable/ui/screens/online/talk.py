"""Saying the fixed phrases, and hearing them."""

from functools import partial

from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.hearing import REMARK_SECONDS
from cardtable.online.remote import RemoteTable
from cardtable.ui.app import App, Sheet
from cardtable.ui.kit.canvas import Box, columns
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import button, sheet


class PhraseSheet(Sheet):
    """The fixed phrases, which are all that can be said at a table."""

    def __init__(self, app: App, table: RemoteTable) -> None:
        super().__init__(app)
        self.table = table

    def say(self, phrase: m.Phrase) -> None:
        """The bubble appears when the server passes the phrase back."""
        self.table.link.send(m.Say(phrase))
        self.close()

    def draw(self, ui: Frame) -> None:
        box = sheet(ui, 520, 330, _("Say something"), self.close)
        for index, (phrase, text) in enumerate(m.PHRASES.items()):
            place = columns(Box(box.x, box.y + 56 * (index // 2), box.w, 46), 2, 12)[index % 2]
            button(ui, phrase, place, _(text), partial(self.say, phrase))
        ui.controls.prefer("hello")


class Remarks(dict[int, str]):
    """What is in the air just now, by seat."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._until: dict[int, float] = {}

    def listen(self, table: RemoteTable, aloud: bool) -> None:
        """`aloud` is for a screen that hides the seats, and shows each as a notice."""
        app = self.app
        for seat in [seat for seat in self if self._until[seat] <= app.now]:
            del self[seat]
            app.stale = True
        while table.remarks:
            seat, phrase = (said := table.remarks.pop(0)).seat, _(m.PHRASES[said.phrase])
            self[seat], self._until[seat], app.stale = phrase, app.now + REMARK_SECONDS, True
            if aloud:
                app.tell(f"{table.names[seat]}: {phrase}")
