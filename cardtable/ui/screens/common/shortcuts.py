"""This dialog lists the keyboard shortcuts."""

from cardtable.art.theme import BODY, INK, ON_PAPER, STRONG
from cardtable.language import _
from cardtable.ui.app import Dialog
from cardtable.ui.kit import Box, Frame, columns
from cardtable.ui.kit.widgets import dialog, label


def _keys() -> dict[str, list[tuple[str, str]]]:
    return {
        _("Everywhere"): [
            (_("Arrows"), _("Move the focus")),
            (_("Tab"), _("Next control")),
            (_("Enter"), _("Confirm, or skip a pause")),
            (_("Esc"), _("Cancel, or go back")),
            ("F1  ?", _("Shortcuts")),
            ("F11", _("Full screen")),
        ],
        _("At the table"): [
            ("H", _("Hint")),
            ("U", _("Take back")),
            ("S", _("Finish a decided hand")),
            ("T", _("Say something")),
            ("L", _("The hands so far")),
            ("R", _("Rules")),
            ("M", _("Sound")),
        ],
        _("In a replay"): [
            (_("Arrows"), _("Step back or on")),
            (_("Space"), _("Play or pause")),
            (_("Home, End"), _("First or last step")),
            ("A", _("All hands")),
            ("V", _("Review my moves")),
            ("N", _("Next mistake")),
            ("E", _("Analyse")),
        ],
        _("In a lesson"): [
            (_("Arrows"), _("Previous or next lesson")),
            ("1 – 4", _("Open a tab")),
            (_("Enter"), _("Try it again")),
        ],
        _("In the match report"): [("A  B  C", _("A turning point’s lesson"))],
        _("In a puzzle"): [("E", _("The tricks so far"))],
        _("In an analysis"): [
            ("T", _("Type cards")),
            (_("PgUp, PgDn"), _("Step back or on")),
            (_("Home, End"), _("First or last step")),
            ("U", _("Take back")),
            (_("Del"), _("Delete this side line")),
            ("C", _("Copy the code")),
        ],
    }


class ShortcutsDialog(Dialog):
    """Only lists the keys. Each is bound by the screen where it works."""

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 1080, 732, _("Shortcuts"), self.close)
        places = [*columns(box, 3, 20), *columns(box.move(0, 342), 3, 20)]
        places.insert(5, places[4].move(0, 84))  # two short lists share a column
        for place, (title, keys) in zip(places, _keys().items(), strict=True):
            label(ui, title, (place.x, place.y + 10), place.w)
            for row, (key, effect) in enumerate(keys):
                cap = Box(place.x, place.y + 32 + 42 * row, 92, 30)
                ui.box(cap, ON_PAPER.panel, 7, ON_PAPER.line)
                ui.text(key, cap.center, STRONG, INK, "centre", cap.w - 8)
                ui.text(effect, (cap.right + 12, cap.centery), BODY, INK, width=place.w - 104)
