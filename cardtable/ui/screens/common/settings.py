"""The settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cardtable.games import GAMES, preferences
from cardtable.language import LANGUAGES, _
from cardtable.storage.settings import LONGEST_NAME
from cardtable.ui.app import Sheet
from cardtable.ui.kit.canvas import Box
from cardtable.ui.kit.field import field
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, INK
from cardtable.ui.kit.widgets import choice, sheet


def _rows() -> dict[str, tuple[str, Mapping[Any, str]]]:
    switch = {False: _("Off"), True: _("On")}
    rows: dict[str, tuple[str, Mapping[Any, str]]] = {
        "language": (_("Language"), {"": _("System"), **LANGUAGES}),
        "look": (_("Look"), {"modern": _("Modern"), "classic": _("Classic")}),
        "speed": (_("Speed"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}),
        "sound": (_("Sound"), switch),
        "reduced_motion": (_("Reduced motion"), switch),
        "full_screen": (_("Full screen"), switch),
        "play_forced": (_("Play a forced card for me"), switch),
    }
    for name, each in preferences().items():
        rows[name] = _(each.title), {value: _(label) for value, label in each.choices.items()}
    return rows


class SettingsSheet(Sheet):
    """The shared settings and every game's own. A change holds at once, and is saved."""

    def draw(self, ui: Frame) -> None:
        app, box = self.app, sheet(ui, 780, 732, _("Settings"), self.close)
        rows = _rows()
        pitch = min(53, 636 / (len(rows) + 2))
        place = Box(box.x + 256, box.y, box.w - 256, pitch - 9)

        def row(name: str) -> Box:
            ui.text(name, (box.x, place.centery), BODY, INK, width=244)
            place.y += pitch
            return place.move(0, -pitch)

        rename = partial(app.change, "name")
        field(ui, "name", row(_("Your name")), app.settings.name, rename, LONGEST_NAME, _("You"))
        for name, (title, labels) in rows.items():
            choice(ui, name, row(title), labels, app.settings.get(name), partial(app.change, name))
        guides = {False: _("Off"), True: _("On")}
        wanted = len(app.settings.guided) < len(GAMES)
        choice(ui, "guide", row(_("Guide for a first hand")), guides, wanted, self._guide)
        ui.controls.prefer("close")

    def _guide(self, wanted: bool) -> None:
        self.app.change("guided", [] if wanted else list(GAMES))
