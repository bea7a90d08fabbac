"""This dialog shows a finished hand's score and deal code, and offers what to do next."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pygame

from cardtable.art.theme import ON_PAPER, SMALL
from cardtable.language import _
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Action, Box, Frame, columns
from cardtable.ui.kit.widgets import button, dialog, icon_button


class DialogButton(NamedTuple):
    """Describes a button of the result dialog."""

    key: str
    label: str
    action: Action


def copy(app: App, text: str) -> None:
    """Put the text on the clipboard, and say so."""
    pygame.scrap.put_text(text)
    app.tell(_("Copied."))


class ResultDialog(Dialog):
    """Shows the result. The last offer is the main button, and Esc takes the first."""

    def __init__(
        self,
        app: App,
        board: AnyBoard,
        picture: Any,
        offers: Sequence[DialogButton],
        note: str,
        code: str,
    ) -> None:
        super().__init__(app)
        self.board, self.picture, self.offers = board, picture, offers
        self.note, self.code = note, code
        self.strip: Callable[[Frame, Box], object] | None = None
        """This draws a line under the score, such as the hand's lesson."""
        self.extras: Callable[[], Sequence[DialogButton]] = tuple
        """This returns a row of buttons to show above the others."""
        self.reopen: Action | None = None
        """This opens the dialog anew, which a change of language needs for the buttons' labels."""
        self._language = app.person.language

    def tick(self) -> None:
        if self.reopen and self._language != self.app.person.language:
            self.close()
            self.reopen()

    def escape(self) -> None:
        self.offers[0].action()

    def draw(self, ui: Frame) -> None:
        extras = self.extras()
        row_more = 48 * bool(extras)
        height = self.board.result_height(self.picture) + 206 + 56 * bool(self.strip) + row_more
        box = dialog(ui, 680, height, self.board.teller.heading(self.picture), None)
        self.board.draw_result(ui, box, self.picture)
        if self.strip:
            self.strip(ui, Box(box.x, box.bottom - 146 - row_more, box.w, 46))
        y, share = box.bottom - 76 - row_more, lambda: copy(self.app, self.code)
        text = _("Deal {code}").format(code=self.code)
        room = box.w - 56 - ui.text(text, (box.right - 40, y), SMALL, ON_PAPER.quiet, "right")
        icon_button(ui, "copy", (box.right - 16, y), _("Copy the code"), share)
        ui.text(self.note, (box.x, y), SMALL, ON_PAPER.quiet, width=room)
        *others, main = self.offers
        row = Box(box.x, box.bottom - 48, box.w - 212, 48)
        for offer, place in zip(others, columns(row, len(others), 12), strict=True):
            button(ui, offer.key, place, offer.label, offer.action)
        above = columns(Box(box.x, row.y - 50, box.w, 40), len(extras), 12)
        for offer, place in zip(extras, above, strict=True):
            button(ui, offer.key, place, offer.label, offer.action)
        place = Box(box.right - 200, row.y, 200, 48)
        button(ui, main.key, place, main.label, main.action, kind="main")
        ui.controls.prefer(main.key)
