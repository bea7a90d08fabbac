"""This module shows the guide's tips in the window, at a table of any kind.

A tip lies in the top bar, in place of the title. So it covers nothing on the table, and the person
can take their turn while it is shown. Computers on this machine wait for it.
"""

from cardtable.art.theme import BODY, GOLD, INK, ON_PAPER, PAPER
from cardtable.language import N_, _
from cardtable.presenter import guide
from cardtable.presenter.table import TablePresenter
from cardtable.ui.app import App
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.prose import prose
from cardtable.ui.kit.widgets import button, chip, icon_button

_POINTERS = {"rules": N_("The book at the top has all the rules.")}
_HINT_POINTER = {"hint": N_("H gives a hint.")}


def start_guide(app: App, presenter: TablePresenter, practice: bool = False) -> None:
    """Give the table a guide, unless the person has seen or skipped this game's.

    It goes on where it was left. A hand for `practice` has it whole, and doesn't use it up.
    """
    settings, game = app.settings, presenter.table.game.name
    if game in settings.guided:
        return
    offers_hints = practice or (settings.hints and not presenter.online)
    pointers = _POINTERS | _HINT_POINTER if offers_hints else _POINTERS
    presenter.guide = guide.Guide(pointers) if practice else app.profile.guide(game, pointers)


def tip_box(ui: Frame) -> Box:
    """Return the box of a tip, between the bar's arrow and its buttons."""
    return Box(58, 0, ui.area.w - 248, 58)


def draw_tip(ui: Frame, presenter: TablePresenter) -> None:
    """Draw the guide's tip, if one is due. Its button has the key "tip"."""
    if not (presenter.guide and (tip := presenter.tip)):
        return
    table_theme, ui.theme, box = ui.theme, ON_PAPER, tip_box(ui)
    ui.box(box, PAPER, 12, GOLD, 2)
    ui.notice_top = box.bottom + 16
    spans = [(f"{tip.title}  ", True), (tip.text, False)]
    prose(ui, spans, Box(box.x + 14, box.y + 1, box.w - 184, box.h - 2), BODY, INK, middle=True)
    place = Box(box.right - 162, box.centery - 19, 114, 38)
    button(ui, "tip", place, _(guide.GOT_IT), presenter.guide.dismiss, kind="dark")
    at = box.right - 24, box.centery
    icon_button(ui, "close", at, _(guide.SKIP), presenter.end_guide, key="skip guide")
    if presenter.waits_for_tip:
        text = f"{_(guide.PAUSED)} · {_('Enter goes on')}"
        chip(ui, text, (box.right - 12, box.bottom + 2), GOLD, INK, None, "right", box.w)
    ui.theme = table_theme
