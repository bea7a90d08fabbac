"""A display list with dirty rectangles repaints only what has changed since the last frame.

A frame's fills and blits are recorded as commands. Those that differ from the last frame's give the
dirty rectangles, and the list is played back only within them.
"""

from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect, Surface

_MOST_PATCHES = 24
"""More dirty rectangles than this are merged into one."""


class _Stroke(NamedTuple):
    """Records a fill with a colour, or a blit of an image.

    Images are compared by identity, which is safe because the last frame keeps its own alive.
    """

    paint: Surface | str
    place: tuple[int, int, int, int]
    reach: tuple[int, int, int, int]
    """This is the part of its place that is neither clipped nor off the screen."""
    alpha: int | None


class Sketch:
    """Stands in for the window's pygame Surface, and only records what is drawn on it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self._clip = self._whole = Rect((0, 0), size)
        self._strokes: list[_Stroke] = []

    def set_clip(self, rect: Rect | None) -> None:
        """Clip later commands to the rectangle, or to the whole screen for None."""
        self._clip = self._whole.clip(rect) if rect else self._whole

    def _note(self, paint: Surface | str, place: Rect, alpha: int | None) -> None:
        if reach := self._clip.clip(place):
            stroke = _Stroke(
                paint, (*place.topleft, *place.size), (*reach.topleft, *reach.size), alpha
            )
            self._strokes.append(stroke)

    def fill(self, colour: str, rect: Rect | None = None) -> None:
        """Record a fill of the rectangle, or of the whole screen."""
        self._note(colour, rect or self._whole, None)

    def blit(self, picture: Surface, at: Rect | tuple[int, int] = (0, 0)) -> None:
        """Record a blit. The image must not be drawn on afterwards."""
        self._note(picture, Rect(at[0], at[1], *picture.size), picture.get_alpha())

    def _patches(self, before: "Sketch | None") -> list[Rect]:
        """Return rectangles that don't overlap and cover all that differs from the list `before`.
        """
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
        """Update a surface that shows the list `before`, if any. Return the dirty rectangles."""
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
