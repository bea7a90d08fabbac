"""In this dialog, the person says something to the others at an online table."""

from functools import partial

from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.remote import RemoteTable
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import button, dialog


class PhraseDialog(Dialog):
    """Offers the fixed phrases, which are all that can be said at a table."""

    def __init__(self, app: App, table: RemoteTable) -> None:
        super().__init__(app)
        self.table = table

    def say(self, phrase: m.Phrase) -> None:
        """Send the phrase. Its bubble appears when the server passes it back."""
        self.table.link.send(m.Say(phrase))
        self.close()

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 520, 330, _("Say something"), self.close)
        for index, (phrase, text) in enumerate(m.PHRASES.items()):
            place = columns(Box(box.x, box.y + 56 * (index // 2), box.w, 46), 2, 12)[index % 2]
            button(ui, phrase, place, _(text), partial(self.say, phrase))
        ui.controls.prefer("hello")
