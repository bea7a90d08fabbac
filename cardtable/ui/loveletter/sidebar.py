"""The tracker of unseen cards, and the log."""

from cardtable.games.loveletter.rules import Edition
from cardtable.language import _
from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, BUTTON, CAPTION, GOLD, PALE_GOLD
from cardtable.ui.kit.widgets import label
from cardtable.ui.log import Log
from cardtable.ui.loveletter import words
from cardtable.ui.loveletter.faces import draw_portrait
from cardtable.ui.loveletter.story import Picture

WIDTH = 288


def draw_sidebar(
    ui: Frame, box: Box, p: Picture, edition: Edition, company: Company, log: Log
) -> None:
    theme, aids = ui.theme, ui.settings.memory_aids
    ui.fill(box, theme.panel)
    ui.fill(Box(box.x, box.y, 1, box.h), theme.raised)
    left, right, y = box.x + 20, box.right - 20, box.y + 26
    unseen = p.view.unseen[0].tolist() if aids else edition.copies
    label(ui, _("Unseen cards") if aids else _("The deck"), (left, y), 180)
    count = _("{part} of {whole}").format(part=sum(unseen), whole=sum(edition.copies))
    ui.text(count, (right, y), CAPTION, theme.quiet, "right")
    for card in edition.cards:
        y += 34
        gone, row = not unseen[card], Box(left, y - 17, right - left, 34)
        ui.controls.add(Control(("tracker", card), row, lambda: None, focusable=False))
        if ui.hovered(("tracker", card)):
            ui.tip = words.effect(card), row
        draw_portrait(ui, card, around((left + 15, y), 30), gone)
        ui.text(
            str(edition.values[card]),
            (left + 46, y),
            BUTTON,
            "#8E6572" if gone else PALE_GOLD,
            "centre",
        )
        ui.text(
            words.card_name(card), (left + 62, y), BODY, "#8E6572" if gone else theme.text, width=96
        )
        for copy in range(edition.copies[card]):
            place = around((right - 5 - 15 * (edition.copies[card] - 1 - copy), y), 11, 16)
            ui.box(
                place,
                GOLD if copy < unseen[card] else None,
                3,
                GOLD if copy < unseen[card] else theme.line,
            )
    ui.fill(Box(left, y + 28, right - left, 1), theme.raised)
    label(ui, _("This round"), (left, y + 50), 240)
    lines = Box(left - 8, y + 66, right - left + 16, box.bottom - y - 72)
    log.draw(ui, lines, words.log(p.log, company, aids), company)
