"""This module animates cards by tweening.

A screen only says where each card belongs in this frame. If that differs from the last frame, the
card glides there with a cubic ease-out. It flips when it is turned over, and fades in place of
gliding if the person wants reduced motion.
"""

import math
import time
from collections.abc import Hashable
from dataclasses import dataclass

from pygame import Surface

from cardtable.engine.telling import PACE
from cardtable.ui.kit import cards
from cardtable.ui.kit.cards import NO_EFFECTS, Effects, Face, Pose
from cardtable.ui.kit.frame import Frame

_GLIDE, _NUDGE, _FLIP, _FADE, _SHAKE = 0.28, 0.09, 0.22, 0.12, 0.18
"""These are the animations' durations in seconds. A nudge is a glide over a short way."""


@dataclass
class _Sprite:
    """Holds one card's tween from `start` to `end`, and its last image."""

    face: Face
    start: Pose
    end: Pose
    since: float
    duration: float
    turned_from: Face | None = None
    turned_at: float = -math.inf
    image: Surface | None = None
    look: object = None
    """This says what the image shows, so that it is rendered again only on a change."""

    def at(self, now: float) -> Pose:
        if now >= self.since + self.duration:
            return self.end
        eased = 1 - (1 - max(now - self.since, 0) / self.duration) ** 3
        return Pose(*(a + (b - a) * eased for a, b in zip(self.start, self.end, strict=True)))


class Sprites:
    """Remembers each card by a key, so that it can glide from where the last frame had it."""

    def __init__(self) -> None:
        self._now: dict[Hashable, _Sprite] = {}
        self._before: dict[Hashable, _Sprite] = {}
        self._shaken: tuple[Hashable, float] = None, 0
        self._to_shake: Hashable = None
        self._jumping = False
        self._area = (0.0, 0.0)

    def begin(self, ui: Frame) -> None:
        """Start a frame. A card that the last one didn't show is forgotten."""
        self._jumping = self._area != ui.area.size
        self._area = ui.area.size
        if self._to_shake is not None:
            self._shaken, self._to_shake = (self._to_shake, ui.now), None
        self._before, self._now = {} if self._jumping else self._now, {}

    def jump(self) -> None:
        """Make the next frame show every card in its place at once."""
        self._area = (0, 0)

    def shake(self, key: Hashable) -> None:
        """Shake that card from the next frame on, to show that it is refused."""
        self._to_shake = key

    def show(
        self,
        ui: Frame,
        key: Hashable,
        face: Face,
        pose: Pose,
        effects: Effects = NO_EFFECTS,
        origin: Pose | None = None,
        delay: float = 0,
    ) -> None:
        """Draw a card on its way to `pose`. A new card starts from `origin`, after `delay`."""
        reduced, pace = ui.settings.reduced_motion, min(PACE[ui.settings.speed] ** 0.5, 1.2)
        sprite = self._before.get(key)
        if ui.flat or (sprite is None and (origin is None or self._jumping)):
            sprite = _Sprite(face, pose, pose, ui.now, 0)
        elif sprite is None or sprite.end != pose:
            start = sprite.at(ui.now) if sprite else origin or pose
            near = math.dist(start.centre, pose.centre) < 26
            if reduced:
                faded = pose if near else pose._replace(opacity=0)
                sprite = _Sprite(face, faded, pose, ui.now, _FADE)
            elif sprite:
                sprite.start, sprite.end, sprite.since = start, pose, ui.now
                sprite.duration = _NUDGE if near else _GLIDE * pace
            else:
                sprite = _Sprite(face, start, pose, ui.now + delay * pace, _GLIDE * pace)
        if sprite.face.is_back != face.is_back and not reduced:
            sprite.turned_from, sprite.turned_at = sprite.face, ui.now
        sprite.face = face
        if last := self._before.get(key):
            sprite.image, sprite.look = last.image, last.look
        self._now[key] = sprite
        self._draw(ui, key, sprite, effects)

    def _draw(self, ui: Frame, key: Hashable, sprite: _Sprite, effects: Effects) -> None:
        pose, flip = sprite.at(ui.now), min((ui.now - sprite.turned_at) / _FLIP, 1)
        shake = (ui.now - self._shaken[1]) / _SHAKE
        if key == self._shaken[0] and shake < 1 and not (ui.flat or ui.settings.reduced_motion):
            pose = pose._replace(x=pose.x + 4 * math.sin(6 * math.pi * shake))
            ui.moving = True
        ui.moving |= flip < 1 or ui.now < sprite.since + sprite.duration
        if ui.now < sprite.since:
            return
        end = sprite.end
        # Nobody sees a card turn by a few degrees, as all in a hand do when one is played.
        settled = flip == 1 and pose.width == end.width and abs(pose.angle - end.angle) < 3
        shape = (end.width, end.angle) if settled else (pose.width, pose.angle, flip)
        look = sprite.face, shape, effects, ui.scale, ui.flat
        if look != sprite.look and pose.opacity > 0:
            if ui.time_to_paint > 0:
                began = time.perf_counter()
                sprite.look = look
                if settled:
                    sprite.image = cards.resting_image(ui, sprite.face, end, effects)
                else:
                    sprite.image = _render_moving(ui, sprite, pose, effects, flip)
                ui.time_to_paint -= time.perf_counter() - began
            else:
                ui.moving = True
        if sprite.image and pose.opacity > 0:
            cards.draw_image(ui, sprite.image, pose)


def _render_moving(
    ui: Frame, sprite: _Sprite, pose: Pose, effects: Effects, flip: float
) -> Surface:
    """Render a card whose size or angle is changing, or that is part way through a `flip`."""
    face = sprite.turned_from if flip < 0.5 and sprite.turned_from else sprite.face
    largest = sprite.end.width
    if sprite.start.width > 1.5 * largest:
        largest *= 2
    return cards.moving_image(ui, face, pose, effects, largest, abs(1 - 2 * flip))
