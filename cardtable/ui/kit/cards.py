"""This module renders playing cards.

A face is painted once at a large size. Every image on screen is made from that one by scaling,
dimming, outlining and rotating, and is cached unless the card is in motion.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pygame
from pygame import Surface

from cardtable.art.primitives import (
    HEIGHT,
    WIDTH,
    Art,
    Line,
    Paragraph,
    Primitive,
    RoundedRect,
    Twice,
)
from cardtable.ui.kit.canvas import Box, Canvas, Point, around
from cardtable.ui.kit.surfaces import blank, cached, rounded, shadow

RATIO = HEIGHT / WIDTH


class Face(Protocol):
    """A face paints one side of a card. It is hashable, and equal only to faces that look alike."""

    @property
    def height(self) -> float:
        """Return the card's height at a width of WIDTH."""

    @property
    def is_back(self) -> bool:
        """Return whether this is a back. A card is shown flipping when that changes."""

    def paint(self, canvas: Canvas) -> None:
        """Paint the face on a transparent canvas of WIDTH by `height`."""


@dataclass(frozen=True)
class Back:
    """Implements `Face` for the back of a card, which is one image from the assets."""

    art: str
    height = HEIGHT
    is_back = True

    def paint(self, canvas: Canvas) -> None:
        canvas.art(self.art, Box(0, 0, WIDTH, HEIGHT))


def paint(canvas: Canvas, marks: Sequence[Primitive]) -> None:
    """Paint the drawing primitives of a face that the browser pages show too."""
    for mark in marks:
        match mark:
            case RoundedRect(place, fill, radius, edge, thickness):
                canvas.box(Box(place), fill, radius, edge, thickness)
            case Art(name, place, radius):
                canvas.art(name, Box(place), radius=radius)
            case Line(text, at, style, colour, align, width):
                canvas.text(text, at, style, colour, align, width)
            case Paragraph(text, place, style, colour):
                canvas.paragraph(text, Box(place), style, colour, "centre", middle=True)
            case Twice(inner):
                paint(half := Canvas(blank(canvas.surface.size), canvas.scale), inner)
                canvas.surface.blit(half.surface)
                canvas.surface.blit(pygame.transform.flip(half.surface, True, True))


class Pose(NamedTuple):
    """Says where and how a card lies. `x` and `y` are its centre."""

    x: float
    y: float
    width: float
    angle: float = 0
    """The card is turned clockwise by this many degrees."""
    opacity: float = 1

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def box(self) -> Box:
        """Return the box of a card of the usual shape, as if it were not turned."""
        return around(self.centre, self.width, self.width * RATIO)


class Effects(NamedTuple):
    """Says how a card is marked: dimmed, or with a ring of that colour."""

    dimmed: bool = False
    ring: str | None = None


NO_EFFECTS = Effects()


@cached
def master_image(face: Face, scale: float) -> Surface:
    """Return the large image of a face, from which all its sizes are scaled."""
    zoom = max(1.2, 0.75 * scale)
    surface = blank((round(WIDTH * zoom), round(face.height * zoom)))
    face.paint(Canvas(surface, zoom))
    return surface


def _density(scale: float) -> float:
    """Return the scale at which cards are rotated, which is supersampled to keep them sharp."""
    return max(scale, min(2 * scale, 2.5))


@cached
def _with_effects(face: Face, width: float, effects: Effects, scale: float, flat: bool) -> Surface:
    """Return a card's supersampled image with its effects and its shadow."""
    zoom = _density(scale)
    size = round(width * zoom), round(width * zoom * face.height / WIDTH)
    card = pygame.transform.smoothscale(master_image(face, scale), size)
    if effects.dimmed:
        grey = pygame.transform.grayscale(card)
        grey.set_alpha(115)
        card.blit(grey)
        card.fill((140, 140, 140), special_flags=pygame.BLEND_RGB_MULT)
        card.fill((14, 18, 20), special_flags=pygame.BLEND_RGB_ADD)
    margin, blur, radius = round(9 * zoom), round(5 * zoom), round(0.064 * size[0])
    surface = blank((size[0] + 2 * margin, size[1] + 2 * margin))
    if not flat:
        surface.blit(shadow(size, radius, blur), (margin - blur, margin - blur // 2))
    if effects.ring:
        gap = round(5 * zoom)
        outer = size[0] + 2 * gap, size[1] + 2 * gap
        ring = rounded(outer, radius + gap, None, effects.ring, 3 * zoom)
        surface.blit(ring, (margin - gap, margin - gap))
    surface.blit(card, (margin, margin))
    return surface


@cached
def _resting_image(
    face: Face, width: float, angle: float, effects: Effects, scale: float, flat: bool
) -> Surface:
    large = _with_effects(face, width, effects, scale, flat)
    if angle:
        return pygame.transform.rotozoom(large, -angle, scale / _density(scale))
    return pygame.transform.smoothscale_by(large, scale / _density(scale))


def draw_image(canvas: Canvas, image: Surface, pose: Pose) -> None:
    """Draw an image at the pose's centre, with the pose's opacity."""
    centre = round(pose.x * canvas.scale), round(pose.y * canvas.scale)
    image.set_alpha(round(255 * pose.opacity))
    canvas.surface.blit(image, image.get_rect(center=centre))


def resting_image(canvas: Canvas, face: Face, pose: Pose, effects: Effects) -> Surface:
    """Return the cached image of a card that lies still."""
    return _resting_image(face, pose.width, pose.angle, effects, canvas.scale, canvas.flat)


def draw_card(canvas: Canvas, face: Face, pose: Pose, effects: Effects = NO_EFFECTS) -> None:
    """Draw a card that doesn't move. Cards that do are drawn by `Sprites`."""
    if pose.opacity > 0:
        draw_image(canvas, resting_image(canvas, face, pose, effects), pose)


def draw_fan(canvas: Canvas, box: Box, faces: Sequence[Face], width: float = 40) -> None:
    """Draw up to three cards of that width as a fan."""
    faces = faces[:3]
    for index, face in enumerate(faces):
        side = index - (len(faces) - 1) / 2
        y = box.centery + width / 20 * abs(side)
        pose = Pose(box.centerx + 0.6 * width * side, y, width, 8 * side)
        draw_card(canvas, face, pose)


def moving_image(
    canvas: Canvas, face: Face, pose: Pose, effects: Effects, largest: float, squeeze: float
) -> Surface:
    """Return an uncached image of a moving card, scaled from one of the `largest` width.

    `squeeze` narrows it, and is below 1 while the card flips.
    """
    large = _with_effects(face, largest, effects, canvas.scale, canvas.flat)
    zoom = pose.width / largest * canvas.scale / _density(canvas.scale)
    image = pygame.transform.rotozoom(large, -pose.angle, zoom)
    return pygame.transform.scale_by(image, (squeeze, 1)) if squeeze < 1 else image
