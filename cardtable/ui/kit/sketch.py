"""Painting only what has changed since the last frame."""

from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect, Surface

_MOST_PATCHES = 24


class _Stroke(NamedTuple):
    """Pictures are equal only to themselves, and the last frame keeps its own alive."""

    paint: Surface | str
    place: tuple[int, int, int, int]
    reach: tuple[int, int, int, int]
    """The part of its place that is neither clipped nor off the screen."""
    alpha: int | None


class Sketch:
    """Stands in for the window's surface, and only notes what is drawn on it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self._clip = self._whole = Rect((0, 0), size)
        self._strokes: list[_Stroke] = []

    def set_clip(self, rect: Rect | None) -> None:
        self._clip = self._whole.clip(rect) if rect else self._whole

    def _note(self, paint: Surface | str, place: Rect, alpha: int | None) -> None:
        if reach := self._clip.clip(place):
            stroke = _Stroke(
                paint, (*place.topleft, *place.size), (*reach.topleft, *reach.size), alpha
            )
            self._strokes.append(stroke)

    def fill(self, colour: str, rect: Rect | None = None) -> None:
        self._note(colour, rect or self._whole, None)

    def blit(self, picture: Surface, at: Rect | tuple[int, int] = (0, 0)) -> None:
        """The picture must not be drawn on again."""
        self._note(picture, Rect(at[0], at[1], *picture.size), picture.get_alpha())

    def _patches(self, before: "Sketch | None") -> list[Rect]:
        if before is None or before.size != self.size:
            return [self._whole]
        then, now = set(before._strokes), set(self._strokes)
        changed = then ^ now
        kept = [s for s in before._strokes if s in now], [s for s in self._strokes if s in then]
        if kept[0] != kept[1]:  # one lies above another now, or is drawn once more
            changed |= {s for pair in zip_longest(*kept) if pair[0] != pair[1] for s in pair if s}
        patches: list[Rect] = []
        for stroke in changed:
            patch = Rect(stroke.reach)
            while (touched := patch.collidelist(patches)) >= 0:
                patch.union_ip(patches.pop(touched))
            patches.append(patch)
        return patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches)]

    def paint(self, surface: Surface, before: "Sketch | None") -> list[Rect]:
        """On a surface that shows the sketch `before`, if any. Returns what has changed."""
        patches, reaches = self._patches(before), [stroke.reach for stroke in self._strokes]
        for patch in patches:
            for index in patch.collidelistall(reaches):
                paint, place, reach, alpha = self._strokes[index]
                surface.set_clip(patch.clip(reach))
                if isinstance(paint, str):
                    surface.fill(paint)
                else:
                    if alpha is not None:
                        paint.set_alpha(alpha)
                    surface.blit(paint, place)
        surface.set_clip(None)
        return patches
