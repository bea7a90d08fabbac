"""This module renders SVGs, rounded boxes and shadows, and caches images that are slow to make.

All sizes are in pixels. The images share one least-recently-used (LRU) cache.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from io import BytesIO
from typing import ParamSpec

import pygame
from pygame import Surface

from cardtable.paths import ASSETS

Size = tuple[int, int]
_P = ParamSpec("_P")
_SCREENFULS = 11
"""The cache holds as many pixels as this many screens."""


class _ImageCache:
    """Holds images in the order of their last use, and evicts the oldest when out of `room`."""

    def __init__(self) -> None:
        self.reset((1280, 800))

    def reset(self, screen: Size) -> None:
        self.surfaces: OrderedDict[Hashable, Surface] = OrderedDict()
        self.room = _SCREENFULS * max(screen[0] * screen[1], 1280 * 800)

    def add(self, key: Hashable, surface: Surface) -> None:
        self.surfaces[key] = surface
        self.room -= surface.width * surface.height
        while self.room < 0:
            _, oldest = self.surfaces.popitem(last=False)
            self.room += oldest.width * oldest.height


_cache = _ImageCache()
clear_cache = _cache.reset


def cached(make: Callable[_P, Surface]) -> Callable[_P, Surface]:
    """Cache the images that a function makes. It must be called with positional arguments only."""

    @wraps(make)
    def look_up(*arguments: _P.args, **named: _P.kwargs) -> Surface:
        key = make, arguments
        if (surface := _cache.surfaces.get(key)) is None:
            _cache.add(key, surface := make(*arguments, **named))
        else:
            _cache.surfaces.move_to_end(key)
        return surface

    return look_up


def blank(size: Size) -> Surface:
    """Return a transparent image."""
    return Surface(size, pygame.SRCALPHA)


def _rasterised(source: bytes, size: Size) -> Surface:
    drawn = pygame.image.load_sized_svg(BytesIO(source), size)
    # The loader keeps the proportions, and its byte order would make every blit slow.
    return pygame.transform.smoothscale(drawn.convert(blank((1, 1))), size)


@cached
def vector(body: str, width: float, height: float, size: Size) -> Surface:
    """Render SVG elements, whose coordinates fill `width` by `height`, at that size."""
    return _rasterised(f'<svg width="{width}" height="{height}">{body}</svg>'.encode(), size)


@cached
def art(name: str, size: Size, tint: str | None = None, radius: int = 0) -> Surface:
    """Render an SVG from the assets. `tint` multiplies its colours; `radius` rounds its corners."""
    surface = _rasterised((ASSETS / f"{name}.svg").read_bytes(), size)
    if tint:
        surface.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    if radius:
        surface.blit(rounded(size, radius, "#FFFFFF"), special_flags=pygame.BLEND_RGBA_MIN)
    return surface


def _nine_slice(small: Surface, size: Size) -> Surface:
    """Enlarge an image by nine-slice scaling: keep its corners, and stretch what lies between."""

    def cuts(have: int, want: int) -> list[tuple[int, int, int, int]]:
        half, rest = have // 2, have - have // 2 - 1
        return [
            (0, half, 0, half),
            (half, 1, half, want - have + 1),
            (half + 1, rest, want - rest, rest),
        ]

    surface = blank(size)
    for x, width, to_x, to_width in cuts(small.width, size[0]):
        for y, height, to_y, to_height in cuts(small.height, size[1]):
            part = small.subsurface(x, y, width, height)
            place = surface.subsurface(to_x, to_y, to_width, to_height)
            pygame.transform.scale(part, place.size, place)
    return surface


def _paint(what: str, colour: str | None) -> str:
    if colour is None:
        return f'{what}="none"'
    return f'{what}="{colour[:7]}" {what}-opacity="{pygame.Color(colour).a / 255}"'


@cached
def rounded(
    size: Size, radius: int, fill: str | None, edge: str | None = None, thickness: float = 0
) -> Surface:
    """Render a box with round corners, whose `edge` lies inside the size."""
    radius = min(radius, min(size) // 2)
    width, height = (min(side, 2 * max(radius, int(thickness)) + 5) for side in size)
    inset = thickness / 2 if edge else 0
    body = (
        f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" '
        f'rx="{max(radius - inset, 0)}" {_paint("fill", fill)} {_paint("stroke", edge)} '
        f'stroke-width="{thickness}"/>'
    )
    return _nine_slice(vector(body, width, height, (width, height)), size)


@cached
def _soft_square(side: int, radius: int, blur: int) -> Surface:
    square = blank((side + 2 * blur, side + 2 * blur))
    square.blit(rounded((side, side), radius, "#00000061"), (blur, blur))
    return pygame.transform.box_blur(pygame.transform.box_blur(square, blur // 2), blur // 2)


@cached
def shadow(size: Size, radius: int, blur: int) -> Surface:
    """Render a box's drop shadow, which is larger than `size` by `blur` on every side."""
    square = _soft_square(min(*size, 2 * (radius + blur) + 1), radius, blur)
    return _nine_slice(square, (size[0] + 2 * blur, size[1] + 2 * blur))
