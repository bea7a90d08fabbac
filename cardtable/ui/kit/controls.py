"""What can be clicked or focused. A screen declares its controls anew with every frame."""

import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import Event, Vector2

from cardtable.ui.kit.canvas import Box, Point
from cardtable.ui.kit.editing import Editor

Action = Callable[[], object]
CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
_ARROWS = {
    pygame.K_LEFT: Vector2(-1, 0),
    pygame.K_RIGHT: Vector2(1, 0),
    pygame.K_UP: Vector2(0, -1),
    pygame.K_DOWN: Vector2(0, 1),
}
REPEATING = (
    *_ARROWS,
    pygame.K_TAB,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_BACKSPACE,
    pygame.K_DELETE,
)


def latin_key(event: Event) -> int:
    """A key's code. A letter of another alphabet counts as the Latin one in its place."""
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    foreign = event.key == pygame.K_UNKNOWN or 128 <= event.key <= sys.maxunicode
    return int(pygame.K_a + place if foreign and 0 <= place < 26 else event.key)


@dataclass
class Control:
    """A place that acts on a click or Enter. Its `key` names it from one frame to the next."""

    key: Hashable
    box: Box
    action: Action
    focusable: bool = True
    row: str | None = None
    """Left and right go round within a row, and the mouse takes the focus along."""
    angle: float = 0
    takes: Callable[[Event], bool] | None = None
    """Sees the keyboard first while it has the focus, and says whether it used the event."""
    drag: Callable[[Point], object] | None = None
    grab: Callable[[Point, bool], object] | None = None
    """The start of a drag, if that differs from the rest. It learns of a double click."""
    harmless: bool = False
    """Whether it does no damage if pressed by accident."""

    def covers(self, point: Point) -> bool:
        """Minds the `angle`, so that a tilted card is hit where it is seen."""
        centre = Vector2(self.box.center)
        return self.box.collidepoint(centre + (Vector2(point) - centre).rotate(-self.angle))


class Controls:
    """One scene's controls and shortcuts, with the focus and the mouse, which outlast a frame."""

    def __init__(self) -> None:
        self.all: dict[Hashable, Control] = {}
        self.shortcuts: dict[int, Action] = {}
        self.editors: dict[Hashable, Editor] = {}
        self.focus: Hashable = None
        self.hovered: Hashable = None
        self.by_keyboard = True
        self._occasion: Hashable = None
        self._preferred: Hashable = None
        self._dragged: Callable[[Point], object] | None = None

    def clear(self) -> None:
        """Begins a frame. The focus and what is being typed stay."""
        self.all, self.shortcuts = {}, {}

    def add(self, control: Control) -> None:
        """It lies above those that were added before it."""
        self.all[control.key] = control

    def prefer(self, key: Hashable, occasion: Hashable = None) -> None:
        """Gives `key` the focus whenever it or the occasion is new."""
        if (key, occasion) != (self._preferred, self._occasion):
            self.focus, self._preferred, self._occasion = key, key, occasion

    @property
    def question(self) -> Hashable:
        """Changes whenever Enter comes to answer something else."""
        return None if self._occasion is None else (self._preferred, self._occasion)

    def settle(self, mouse: Point) -> bool:
        """Ends a frame. Returns whether it must be drawn again."""
        before = self.focus, self.hovered
        keys = [control.key for control in self._focusable()]
        if self.focus not in keys:
            self.focus = self._preferred if self._preferred in keys else next(iter(keys), None)
        under = self.at(mouse)
        self.hovered = under and under.key
        return before != (self.focus, self.hovered)

    def _focusable(self) -> list[Control]:
        return [control for control in self.all.values() if control.focusable]

    def at(self, point: Point) -> Control | None:
        """The topmost one under the point, if any."""
        return next((each for each in reversed(self.all.values()) if each.covers(point)), None)

    def point_at(self, point: Point) -> bool:
        """Returns whether that changes the picture."""
        if self._dragged:
            self._dragged(point)
            return True
        under, before = self.at(point), (self.focus, self.hovered)
        self.hovered = under and under.key
        if under and under.row and under.focusable:
            self.focus = under.key
        return before != (self.focus, self.hovered)

    def press(self, point: Point, again: bool) -> None:
        """The mouse button has gone down; `again` is a double click."""
        self.by_keyboard = False
        if (under := self.at(point)) is None:
            return
        if under.takes:
            self.focus = under.key
        self._dragged = under.drag
        if under.grab:
            under.grab(point, again)
        elif under.drag:
            under.drag(point)
        else:
            under.action()

    def release(self) -> None:
        """Ends a drag."""
        self._dragged = None

    def key(self, event: Event) -> bool:
        """Returns whether the event was used."""
        focused = self.all.get(self.focus)
        if focused and focused.takes and focused.takes(event):
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in self.shortcuts:
            self.shortcuts[event.key]()
        elif focused and event.key in CONFIRM:
            focused.action()
        elif focused and event.key == pygame.K_TAB:
            self._cycle(focused, self._focusable(), -1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif focused and event.key in _ARROWS:
            self._move(focused, _ARROWS[event.key])
        else:
            return False
        return True

    def _cycle(self, focused: Control, ring: list[Control], step: int) -> None:
        self.by_keyboard = True
        self.focus = ring[(ring.index(focused) + step) % len(ring)].key

    def _move(self, focused: Control, way: Vector2) -> None:
        self.by_keyboard = True
        if focused.row and way.x:
            row = [each for each in self._focusable() if each.row == focused.row]
            self._cycle(focused, sorted(row, key=lambda each: each.box.x), int(way.x))
            return

        def offset(other: Control) -> Vector2:
            """Between the nearest points, so that wide controls are easy to reach."""
            a, b = focused.box, other.box
            return Vector2(
                max(b.left - a.right, 0) - max(a.left - b.right, 0),
                max(b.top - a.bottom, 0) - max(a.top - b.bottom, 0),
            )

        def cost(other: Control) -> float:
            gap, between = offset(other), Vector2(other.box.center) - focused.box.center
            return gap.dot(way) + 3 * abs(gap.cross(way)) + between.length() / 20

        ahead = [
            each
            for each in self._focusable()
            if (Vector2(each.box.center) - focused.box.center).dot(way)
            > max(abs(way.dot(focused.box.size)), abs(way.dot(each.box.size))) / 2
        ]
        self.focus = min(ahead, key=cost, default=focused).key
