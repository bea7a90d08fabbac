"""This module draws the players' round portraits, or avatars. A portrait is known by its number."""

import pygame
from pygame import Surface

from cardtable.art.theme import GREY, INK, PAPER
from cardtable.engine.viewer import Viewer
from cardtable.tables.portraits import portraits_of
from cardtable.ui.kit import Frame, Point, around, surfaces


@surfaces.cached
def _render(portrait: int, side: int, greyed: bool) -> Surface:
    large = surfaces.art(f"people/portrait-{portrait}", (2 * side, 2 * side))
    image = pygame.transform.smoothscale(large, (side, side))
    if greyed:
        image = pygame.transform.grayscale(image)
        image.fill((150, 145, 155), special_flags=pygame.BLEND_RGB_MULT)
    disc = surfaces.vector('<circle cx="50" cy="50" r="50" fill="#fff"/>', 100, 100, (side, side))
    image.blit(disc, special_flags=pygame.BLEND_RGBA_MIN)
    return image


def draw_portrait(
    ui: Frame, portrait: int, centre: Point, size: float, fill: str | None = None
) -> None:
    """Draw a portrait that is `size` across. A `fill` of GREY greys it, and any other rings it."""
    place = ui.pixels(around(centre, size))
    if fill and fill != GREY:
        ui.disc(centre, size, fill)
        ring = max(round(min(size / 16, 3) * ui.scale), 1)
        place.inflate_ip(-2 * ring, -2 * ring)
    ui.surface.blit(_render(portrait, max(place.w, 1), fill == GREY), place)


def draw_avatar(
    ui: Frame, viewer: Viewer, seat: int, centre: Point, size: float = 40, fill: str | None = None
) -> None:
    """Draw a seat's portrait. A `fill` of GREY says that it is out, and any other is a ring."""
    draw_portrait(ui, portraits_of(viewer)[seat], centre, size, fill)
    if seat in viewer.computers:
        draw_computer_mark(ui, centre, size)


def draw_computer_mark(ui: Frame, centre: Point, size: float) -> None:
    """Draw the sign of a computer player on the edge of a portrait of that `size`."""
    at, across = (centre[0] + 0.36 * size, centre[1] + 0.36 * size), 6 + size / 3.5
    ui.disc(at, across, INK, PAPER, 1)
    ui.icon("computer", at, PAPER, 0.66 * across)
