"""The menu's picture of a game."""

from cardtable.language import _
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.cards import Spot, draw_card
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, GOLD, HEADLINE, INK, PAPER

_WIDE = 588
"""The backdrop's own width. A narrower tile shows its middle."""
# By the number of cards: each one's offset, top, width and tilt, in the order of drawing.
_FANS = {
    4: [
        (0, -140, 262, 140, -21),
        (1, -48, 236, 140, -7),
        (2, 48, 236, 140, 7),
        (3, 140, 262, 140, 21),
    ],
    3: [(0, -118, 258, 152, -15), (2, 118, 258, 152, 15), (1, 0, 242, 196, 0)],
}


def draw_tile(ui: Frame, box: Box, board: AnyBoard, chosen: bool, lifted: bool) -> None:
    """A backdrop, a fan of cards, and a band with the name."""
    theme, teller, faces, narrow = board.theme, board.teller, board.showpiece(), box.w < _WIDE
    radius, zoom = 4 if ui.flat else 18, min(box.w / 500, 1)
    ui.surface.set_clip(ui.pixels(box))
    ui.art(
        f"menu/tile-{teller.game.name}", around(box.center, max(box.w, _WIDE), box.h), None, radius
    )
    ui.surface.set_clip(ui.pixels(Box(box.topleft, (box.w, 316))))
    for index, x, y, width, tilt in _FANS[len(faces)]:
        spot = Spot(box.centerx + x * zoom, box.y + y - 6 * lifted, width * zoom, tilt)
        draw_card(ui, faces[index], spot)
    ui.surface.set_clip(ui.pixels(Box(box.x, box.y + 315, box.w, 106)))
    ui.box(Box(box.x, box.y + 280, box.w, 140), theme.panel, 18)
    ui.surface.set_clip(None)
    left, mark = box.x + 28, (box.right - 46, box.y + (46 if narrow else 368))
    ui.text(teller.game.title, (left, box.y + 353 - 8 * narrow), HEADLINE, PAPER, width=box.w - 56)
    if narrow:
        ui.box(box.inflate(16, 16), None, radius + 8, PAPER, 8)  # rounds the cut corners
        ui.paragraph(_(teller.tagline), Box(left, box.y + 370, box.w - 56, 44), BODY, theme.quiet)
    else:
        ui.text(_(teller.tagline), (left, box.y + 394), BODY, theme.quiet, width=box.w - 110)
    ui.disc(mark, 38, GOLD if chosen else None, None if chosen else theme.line, 2)
    if chosen:
        ui.icon("check", mark, INK)
