"""A display list with dirty rectangles repaints only what has changed since the last frame.

A frame's fills and blits are recorded as commands. Those that differ from the last frame's give the
dirty rectangles, and the list is played back only within them.
"""

from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect, Surface

_MAX_DIRTY_RECTS = 24
"""More dirty rectangles than this are merged into one."""


class _Command(NamedTuple):
    """Records a fill with a colour, or a blit of an image.

    Images are compared by identity, which is safe because the last frame keeps its own alive.
    """

    paint: Surface | str
    place: tuple[int, int, int, int]
    visible: tuple[int, int, int, int]
    """This is the part of its place that is neither clipped nor off the screen."""
    alpha: int | None


class DisplayList:
    """Stands in for the window's pygame Surface, and only records what is drawn on it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self._clip = self._whole = Rect((0, 0), size)
        self._strokes: list[_Command] = []

    def set_clip(self, rect: Rect | None) -> None:
        """Clip later commands to the rectangle, or to the whole screen for None."""
        self._clip = self._whole.clip(rect) if rect else self._whole

    def _record(self, paint: Surface | str, place: Rect, alpha: int | None) -> None:
        if visible := self._clip.clip(place):
            rects = (*place.topleft, *place.size), (*visible.topleft, *visible.size)
            self._strokes.append(_Command(paint, *rects, alpha))

    def fill(self, colour: str, rect: Rect | None = None) -> None:
        """Record a fill of the rectangle, or of the whole screen."""
        self._record(colour, rect or self._whole, None)

    def blit(self, image: Surface, at: Rect | tuple[int, int] = (0, 0)) -> None:
        """Record a blit. The image must not be drawn on afterwards."""
        self._record(image, Rect(at[0], at[1], *image.size), image.get_alpha())

    def _dirty_rects(self, before: "DisplayList | None") -> list[Rect]:
        """Return disjoint rectangles that cover all that differs from the list `before`."""
        if before is None or before.size != self.size:
            return [self._whole]
        then, now = set(before._strokes), set(self._strokes)
        changed = then ^ now
        kept = [s for s in before._strokes if s in now], [s for s in self._strokes if s in then]
        if kept[0] != kept[1]:  # one lies above another now, or is drawn once more
            changed |= {s for pair in zip_longest(*kept) if pair[0] != pair[1] for s in pair if s}
        dirty_rects: list[Rect] = []
        for command in changed:
            rect = Rect(command.visible)
            while (touched := rect.collidelist(dirty_rects)) >= 0:
                rect.union_ip(dirty_rects.pop(touched))
            dirty_rects.append(rect)
        if len(dirty_rects) > _MAX_DIRTY_RECTS:
            return [dirty_rects[0].unionall(dirty_rects)]
        return dirty_rects

    def paint(self, surface: Surface, before: "DisplayList | None") -> list[Rect]:
        """Update a surface that shows the list `before`, if any. Return the dirty rectangles."""
        dirty_rects = self._dirty_rects(before)
        areas = [command.visible for command in self._strokes]
        for rect in dirty_rects:
            for index in rect.collidelistall(areas):
                paint, place, visible, alpha = self._strokes[index]
                surface.set_clip(rect.clip(visible))
                if isinstance(paint, str):
                    surface.fill(paint)
                else:
                    if alpha is not None:
                        paint.set_alpha(alpha)
                    surface.blit(paint, place)
        surface.set_clip(None)
        return dirty_rects
