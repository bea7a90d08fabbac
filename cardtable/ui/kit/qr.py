"""This module draws a QR code, for a phone to read off the screen."""

import pygame
from pygame import Surface

from cardtable.art.theme import INK, WHITE
from cardtable.ui.kit.canvas import Box, Canvas
from cardtable.ui.kit.surfaces import cached

_QUIET = 3
"""The white quiet zone around the code is this many modules, or squares, wide."""


@cached
def _render(text: str, most: int) -> Surface:
    import segno  # the menu must not wait for it

    rows = list(segno.make_qr(text).matrix_iter(border=_QUIET))
    small = Surface((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            small.set_at((x, y), INK if dark else WHITE)
    return pygame.transform.scale_by(small, max(most // len(rows), 1))


def draw_qr(canvas: Canvas, box: Box, text: str) -> None:
    """Draw the text's QR code, with every square a whole number of pixels wide."""
    image, place = _render(text, canvas.pixels(box).w), canvas.pixels(box)
    canvas.box(box, WHITE, 10)
    canvas.surface.blit(image, image.get_rect(center=place.center))
