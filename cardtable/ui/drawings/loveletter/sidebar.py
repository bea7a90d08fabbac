"""The sidebar of the Love Letter table counts the unseen cards, and has the round's log."""

from cardtable.art.theme import BODY, BUTTON, CAPTION, GOLD, PALE_GOLD
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling import table, words
from cardtable.games.loveletter.telling.story import Picture
from cardtable.ui.drawings.loveletter.faces import draw_portrait
from cardtable.ui.kit import Box, Control, Frame, around
from cardtable.ui.kit.widgets import label
from cardtable.ui.log import Log

WIDTH = 288


def draw_sidebar(
    ui: Frame, box: Box, p: Picture, edition: Edition, viewer: Viewer, log: Log
) -> None:
    """Draw the sidebar. Pointing at a card in it shows that card's effect."""
    theme, aids = ui.theme, viewer.prefers(table.AIDS)
    ui.fill(box, theme.panel)
    ui.fill(Box(box.x, box.y, 1, box.h), theme.raised)
    left, right, y = box.x + 20, box.right - 20, box.y + 26
    title, count, unseen = table.tracker(p, viewer, edition)
    label(ui, title, (left, y), 180)
    ui.text(count, (right, y), CAPTION, theme.quiet, "right")
    for card in edition.cards:
        y += 34
        gone, row = not unseen[card], Box(left, y - 17, right - left, 34)
        ui.controls.add(Control(("tracker", card), row, lambda: None, focusable=False))
        if ui.hovered(("tracker", card)):
            ui.tip = words.effect(viewer, card), row
        draw_portrait(ui, card, around((left + 15, y), 30), gone)
        value, name = ("#8E6572",) * 2 if gone else (PALE_GOLD, theme.text)
        ui.text(str(edition.values[card]), (left + 46, y), BUTTON, value, "centre")
        ui.text(words.card_name(viewer, card), (left + 62, y), BODY, name, width=96)
        for copy in range(edition.copies[card]):
            place = around((right - 5 - 15 * (edition.copies[card] - 1 - copy), y), 11, 16)
            fill = GOLD if copy < unseen[card] else None
            ui.box(place, fill, 3, fill or theme.line)
    ui.fill(Box(left, y + 28, right - left, 1), theme.raised)
    label(ui, viewer.say(table.THIS_ROUND), (left, y + 50), 240)
    lines = Box(left - 8, y + 66, right - left + 16, box.bottom - y - 72)
    log.draw(ui, lines, words.log(p.log, viewer, aids), viewer)
