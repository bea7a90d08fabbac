"""The menu shows each game as a tile, with a picture and its name."""

import pygame

from cardtable.art.theme import GOLD, INK, PAPER, SMALL, TITLE, Style
from cardtable.language import _
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Frame, Pose, draw_card

RADIUS = 18
_BACKDROP = 364, 260
"""This is the size of the backdrop. A narrower tile shows its middle."""
_FULL_WIDTH = 272
"""From this width on, a tile has its cards at full size and its caption on one line."""
_CAPTION = Style(14)
# By the number of cards: each one's place among the menu's cards, its offset from the middle, its
# height above the band, its width and its tilt, in the order of drawing.
_FANS = {
    4: [(0, -68, 41, 94, -18), (1, -23, 51, 94, -6), (2, 23, 51, 94, 6), (3, 68, 41, 94, 18)],
    3: [(0, -60, 38, 100, -14), (2, 60, 38, 100, 14), (1, 0, 49, 128, 0)],
    2: [(0, -62, 38, 94, -18), (1, 62, 38, 94, 18)],
}


def _draw_picture(ui: Frame, box: Box, board: AnyBoard, lifted: bool) -> None:
    ui.surface.set_clip(ui.pixels(box))
    cover, zoom = max(box.w / _BACKDROP[0], 1), min(box.w / _FULL_WIDTH, 1)
    width, height = (cover * side for side in _BACKDROP)
    backdrop = Box(box.centerx - width / 2, box.y, width, height)
    ui.art(f"menu/tile-{board.teller.game.name}", backdrop)
    faces = board.menu_cards()
    for index, x, y, card, tilt in _FANS[len(faces)]:
        pose = Pose(box.centerx + x * zoom, box.bottom - y * zoom - 6 * lifted, card * zoom, tilt)
        draw_card(ui, faces[index], pose)
    board.draw_emblem(ui, box.midbottom, zoom)
    ui.surface.set_clip(None)


def draw_tile(ui: Frame, box: Box, board: AnyBoard, chosen: bool, lifted: bool) -> None:
    """Draw a backdrop, a fan of cards and the game's name. The box needs a margin of 8."""
    teller, narrow = board.teller, box.w < _FULL_WIDTH
    height = 104 if narrow else 88
    band = Box(box.x, box.bottom - height, box.w, height)
    _draw_picture(ui, Box(box.topleft, (box.w, box.h - height + 1)), board, lifted)
    ui.fill(band, board.band)
    ui.box(box.inflate(16, 16), None, RADIUS + 8, PAPER, 8)  # rounds the corners
    pale = pygame.Color(board.band).lerp(PAPER, 0.76)
    quiet = f"#{pale.r:02X}{pale.g:02X}{pale.b:02X}"
    if narrow:
        left, room, mark = box.x + 16, box.w - 32, (box.right - 27, box.y + 27)
        ui.text(teller.menu_name, (left, band.y + 29), Style(26, serif=True), PAPER, width=room)
        ui.paragraph(_(teller.tagline), Box(left, band.y + 50, room, 44), SMALL, quiet)
    else:
        left, room, mark = box.x + 20, box.w - 36, (box.right - 31, band.y + 32)
        ui.text(teller.menu_name, (left, band.y + 31), TITLE, PAPER, width=room - 36)
        ui.text(_(teller.tagline), (left, band.y + 61), _CAPTION, quiet, width=room)
    if chosen:
        ui.disc(mark, 34, GOLD, board.band, 2)
        ui.icon("check", mark, INK, 16)
