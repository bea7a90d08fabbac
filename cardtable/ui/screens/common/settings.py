"""These dialogs change the settings, the aids at the table, and the person's name and portrait."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cardtable.art.theme import BODY, INK, NAME, ON_PAPER, PAPER, SMALL
from cardtable.language import _
from cardtable.presenter import settings as offered
from cardtable.storage.settings import LONGEST_NAME
from cardtable.tables.portraits import FOR_PEOPLE, own_portrait
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Control, Frame, around, columns
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, choice, dialog, label
from cardtable.ui.portraits import draw_portrait


def _change_all(app: App, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        app.change(name, value)


def _draw_choice(ui: Frame, box: Box, app: App, row: offered.Row) -> None:
    choose = lambda value: _change_all(app, offered.changes_for(row.name, value))
    choice(ui, row.name, box, row.labels, offered.value_of(app.settings, row.name), choose)


def draw_portraits(ui: Frame, box: Box, app: App) -> None:
    """Draw a row of portraits to choose from. Their keys are `("portrait", number)`."""
    size, chosen = box.h, own_portrait(app.settings.portrait)
    pitch = (box.w - size) / (len(FOR_PEOPLE) - 1)
    for index, portrait in enumerate(FOR_PEOPLE):
        place = around((box.x + size / 2 + index * pitch, box.centery), size)
        choose = partial(app.change, "portrait", portrait)
        hovered = ui.control(Control(("portrait", portrait), place, choose), size)
        ring = INK if portrait == chosen else ui.theme.line if hovered else None
        draw_portrait(ui, portrait, place.center, size, ring)
        if portrait == chosen:
            mark, across = (place.right - size / 7, place.bottom - size / 7), 10 + size / 6
            ui.disc(mark, across, INK, PAPER, 1.5)
            ui.icon("check", mark, PAPER, 0.62 * across)


def draw_profile(ui: Frame, pill: Box, detail: str, width: float) -> None:
    """Draw the person's portrait and name on a pill, above a `detail` of at most that width."""
    draw_portrait(ui, own_portrait(ui.settings.portrait), (pill.x + 28, pill.centery), 48)
    name, left = ui.settings.name.strip() or _("You"), pill.x + 62
    ui.text(name, (left, pill.centery - 9), NAME, INK, width=122)
    ui.text(detail, (left, pill.centery + 10), SMALL, ON_PAPER.quiet, width=width)


class ProfileDialog(Dialog):
    """Edits the name and the portrait that the person has at every table."""

    def draw(self, ui: Frame) -> None:
        app, box = self.app, dialog(ui, 780, 420, _("Name and portrait"), self.close)
        draw_portrait(ui, own_portrait(app.settings.portrait), (box.x + 52, box.y + 52), 104)
        place, rename = Box(box.x + 128, box.y + 38, box.w - 128, 48), partial(app.change, "name")
        label(ui, _("Your name"), (place.x, place.y - 14), place.w)
        text_field(ui, "name", place, app.settings.name, rename, LONGEST_NAME, _("You"), self.close)
        label(ui, _("Your portrait"), (box.x, box.y + 136), box.w)
        draw_portraits(ui, Box(box.x, box.y + 154, box.w, 78), app)
        done = Box(box.right - 200, box.bottom - 46, 200, 46)
        button(ui, "done", done, _("Done"), self.close, kind="dark")
        ui.controls.prefer("name")


class AidsDialog(Dialog):
    """Switches the aids that nobody has at a real table, one by one or all at once."""

    def draw(self, ui: Frame) -> None:
        app, rows = self.app, offered.aid_rows()
        box = dialog(ui, 680, 176 + 53 * len(rows), _(offered.AIDS), self.close)
        for index, row in enumerate(rows):
            place = Box(box.right - 220, box.y + 53 * index, 220, 44)
            ui.text(row.title, (box.x, place.centery), BODY, INK, width=box.w - 236)
            _draw_choice(ui, place, app, row)
        left, right = columns(Box(box.x, box.bottom - 46, box.w, 46), 2, 12)
        for key, place, on in (("helped", left, True), ("club", right, False)):
            switch = partial(_change_all, app, offered.changes_for_all_aids(on))
            button(ui, key, place, _(offered.ALL_AIDS[on]), switch)
        ui.controls.prefer("close")


class SettingsDialog(Dialog):
    """Edits the shared settings and every game's own. A change holds at once, and is saved."""

    def draw(self, ui: Frame) -> None:
        app, box = self.app, dialog(ui, 780, 732, _("Settings"), self.close)
        rows = offered.general_rows()
        pitch = min(53, 636 / (len(rows) + 3))
        place = Box(box.x + 256, box.y, box.w - 256, pitch - 9)

        def row(name: str) -> Box:
            ui.text(name, (box.x, place.centery), BODY, INK, width=244)
            place.y += pitch
            return place.move(0, -pitch)

        rename = partial(app.change, "name")
        name_box = row(_("Your name"))
        text_field(ui, "name", name_box, app.settings.name, rename, LONGEST_NAME, _("You"))
        draw_portraits(ui, row(_("Your portrait")), app)
        for each in rows:
            _draw_choice(ui, row(each.title), app, each)
        aids = lambda: app.open(AidsDialog(app))
        button(ui, "aids", row(_("Aids at the table")), _(offered.AIDS), aids, "eye")
        ui.controls.prefer("close")
