"""These dialogs are for the host of an online table: its seats, its end, and its address."""

from collections.abc import Callable, Sequence
from functools import partial

from cardtable.art.theme import BODY, CRIMSON, INK, NAME, ON_PAPER, STRONG
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.addresses import Address
from cardtable.presenter import online as words
from cardtable.presenter.online import OnlinePresenter
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import button, dialog, label, stepper
from cardtable.ui.screens.common.question import Question, nothing

_ROW = 54


class TableDialog(Dialog):
    """Lets the host free the seats of absent people, and end the match after a question."""

    def __init__(
        self, app: App, online: OnlinePresenter, send: Callable[[m.ClientMessage], object]
    ) -> None:
        super().__init__(app)
        self.online, self.send = online, send

    def _ask_to_end(self) -> None:
        self.close()
        answers = {_("Play on"): nothing, _(words.END_MATCH): lambda: self.send(m.Lobby())}
        question = Question(self.app, _(words.END_QUESTION), _(words.END_WARNING), answers)
        question.usual = 0
        self.app.open(question)

    def draw(self, ui: Frame) -> None:
        names = self.online.freeable
        box = dialog(ui, 560, 170 + _ROW * max(len(names), 1), _("Your table"), self.close)
        if not names:
            ui.text(_("No seat can be freed."), (box.x, box.y + 22), BODY, INK, width=box.w)
        for row, name in enumerate(names):
            place = Box(box.right - 200, box.y + _ROW * row, 200, 44)
            text = _("{name} (away)").format(name=name)
            ui.text(text, (box.x, place.centery), NAME, INK, width=box.w - 216)
            button(ui, ("free", name), place, _("Free the seat"), partial(self.send, m.Free(name)))
        place = Box(box.x, box.bottom - 48, box.w, 48)
        button(ui, "end", place, _(words.END_MATCH), self._ask_to_end, "close")


class ConnectionDialog(Dialog):
    """Says what to try if friends can't connect, and lets the host choose among `addresses`."""

    def __init__(
        self,
        app: App,
        port: int,
        addresses: Sequence[Address],
        chosen: str,
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(app)
        self.port, self.addresses, self.choose = port, addresses, choose
        self._at = next((at for at, each in enumerate(addresses) if each.ip == chosen), 0)

    def _step(self, by: int) -> None:
        self._at = (self._at + by) % len(self.addresses)
        self.choose(self.addresses[self._at].ip)

    def draw(self, ui: Frame) -> None:
        passages, width, has_choice = words.connection_help(self.port), 760, len(self.addresses) > 1
        heights = [ui.height_of(text, BODY, width) for _title, text in passages]
        height = 108 + sum(heights) + 40 * len(passages) + 84 * has_choice
        box = dialog(ui, width + 64, height, _(words.CANT_CONNECT), self.close)
        y = box.y
        if has_choice:
            label(ui, _("The address in the invitation"), (box.x, y + 6), box.w)
            shown = " · ".join(filter(None, self.addresses[self._at]))
            stepper(ui, "address", Box(box.x, y + 20, box.w, 46), shown[:72], self._step)
            y += 84
        for (title, text), needed in zip(passages, heights, strict=True):
            ui.text(title, (box.x, y + 10), STRONG, CRIMSON, width=box.w)
            ui.paragraph(text, Box(box.x, y + 24, box.w, needed), BODY, ON_PAPER.text)
            y += needed + 40
