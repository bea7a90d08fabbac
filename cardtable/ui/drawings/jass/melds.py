"""This module draws Schieber's melds, which are scoring combinations of cards, and Stöck.

Stöck is the king and queen of trumps in one hand.
"""

from cardtable.art.theme import HEADING, INK, NAME, PALE_GOLD, PAPER
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.ui.drawings.jass.faces import Card
from cardtable.ui.kit import Control, Frame, Point, Pose, around, draw_card
from cardtable.ui.kit.widgets import chip

CHIPS = [("melds", seat) for seat in range(4)]
"""These are the keys of the seats' meld chips. Pointing at one shows the melds again."""


def draw_claims(ui: Frame, p: Picture, viewer: Viewer, seat: int, at: Point) -> None:
    """Draw chips for the seat's melds and Stöck, in a row from `at`."""
    x = at[0]
    if text := table.meld(p, viewer, seat):
        box = chip(ui, text, at, ui.theme.panel, PALE_GOLD, align="left")
        x = box.right + 6
        if p.melds:
            ui.control(Control(CHIPS[seat], box, lambda: None), 12)
    if p.stoeck == seat:
        chip(ui, viewer.say(table.STOECK), (x, at[1]), ui.theme.panel, PALE_GOLD, align="left")


def draw_melds(ui: Frame, centre: Point, p: Picture, viewer: Viewer) -> None:
    """Draw a panel over the trick with the cards of the melds that score."""
    shown = [(seat, melds) for seat, melds in enumerate(p.melds) if melds]
    widths = [sum(42 + 24 * len(meld.cards) + 14 for meld in melds) for _seat, melds in shown]
    box = around(centre, max(*widths, 220) + 150, 58 + 112 * len(shown))
    ui.box(box, PAPER, 16, blur=14)
    ui.text(table.whose_melds(p, viewer), (box.x + 20, box.y + 30), HEADING, INK, width=box.w - 40)
    for row, (seat, melds) in enumerate(shown):
        x, y = box.x + 140, box.y + 104 + 112 * row
        ui.text(viewer.name(seat), (box.x + 20, y - 14), NAME, INK, width=110)
        points = " + ".join(str(meld.points) for meld in melds)
        ui.text(points, (box.x + 20, y + 12), NAME, INK, width=110)
        for meld in melds:
            for card in meld.cards:
                draw_card(ui, Card.of(card, viewer), Pose(x + 32, y, 64))
                x += 24
            x += 56
