"""This module routes the mouse and the keyboard: hit testing, focus, dragging and shortcuts.

A control is an area that can be clicked or focused. As in any immediate-mode GUI, a scene declares
its controls anew in every frame, and a key identifies each from one frame to the next.
"""

import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import Event, Vector2

from cardtable.ui.kit.canvas import Box, Point
from cardtable.ui.kit.editing import Editor

Action = Callable[[], object]
CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
ARROWS = {
    pygame.K_LEFT: Vector2(-1, 0),
    pygame.K_RIGHT: Vector2(1, 0),
    pygame.K_UP: Vector2(0, -1),
    pygame.K_DOWN: Vector2(0, 1),
}
REPEATING = (
    *ARROWS,
    pygame.K_TAB,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
    pygame.K_BACKSPACE,
    pygame.K_DELETE,
)
"""Only these keys repeat while they are held."""


def latin_key(event: Event) -> int:
    """Return a key's code. A letter of another alphabet counts as the Latin one in its place."""
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    foreign = event.key == pygame.K_UNKNOWN or 128 <= event.key <= sys.maxunicode
    return int(pygame.K_a + place if foreign and 0 <= place < 26 else event.key)


@dataclass
class Control:
    """Describes an area whose `action` is called on a click, or on Enter while it has the focus."""

    key: Hashable
    box: Box
    action: Action
    focusable: bool = True
    row: str | None = None
    """Left and Right cycle among the controls of one row, and hovering over one focuses it."""
    angle: float = 0
    on_key: Callable[[Event], bool] | None = None
    """This sees key events first while the control has the focus, and says whether it used one."""
    drag: Callable[[Point], object] | None = None
    grab: Callable[[Point, bool], object] | None = None
    """This handles the press that starts a drag, and is told whether it was a double click."""
    harmless: bool = False
    """This is true if an accidental press does no damage, so the input guard lets it pass."""

    def covers(self, point: Point) -> bool:
        """Return whether the point hits the control, which is rotated by its `angle`."""
        centre = Vector2(self.box.center)
        return self.box.collidepoint(centre + (Vector2(point) - centre).rotate(-self.angle))


class Controls:
    """Holds one scene's controls and shortcuts, and the focus and hover, which outlast a frame."""

    def __init__(self) -> None:
        self.all: dict[Hashable, Control] = {}
        self.shortcuts: dict[int, Action] = {}
        self.editors: dict[Hashable, Editor] = {}
        self.focus: Hashable = None
        self.hovered: Hashable = None
        self.by_keyboard = True
        self._occasion: Hashable = None
        self._preferred: Hashable = None
        self._insisting = False
        self._focus_at_start: Hashable = None
        self._dragged: Callable[[Point], object] | None = None

    def clear(self) -> None:
        """Begin a frame. The focus and what is being typed stay."""
        self.all, self.shortcuts, self._insisting = {}, {}, False
        self._focus_at_start = self.focus

    def add(self, control: Control) -> None:
        """Add a control above those that were added before it."""
        self.all[control.key] = control

    def prefer(self, key: Hashable, occasion: Hashable = None) -> None:
        """Focus `key` by default: whenever it, or the `occasion` for asking, is new."""
        if not self._insisting and (key, occasion) != (self._preferred, self._occasion):
            self.focus, self._preferred, self._occasion = key, key, occasion

    def insist(self, key: Hashable, occasion: Hashable = None) -> None:
        """Prefer `key`, and ignore whatever else is preferred later in this frame."""
        self.prefer(key, occasion)
        self._insisting = True

    @property
    def question(self) -> Hashable:
        """Return a value that changes whenever Enter comes to answer something else."""
        return None if self._occasion is None else (self._preferred, self._occasion)

    def settle(self, mouse: Point) -> bool:
        """End a frame by updating the focus and hover, and return whether either changed.

        The focus may have moved within the frame, after its old place had been drawn with a ring.
        """
        before = self._focus_at_start, self.hovered
        keys = [control.key for control in self._focusable()]
        if self.focus not in keys:
            self.focus = self._preferred if self._preferred in keys else next(iter(keys), None)
        under = self.at(mouse)
        self.hovered = under and under.key
        return before != (self.focus, self.hovered)

    def _focusable(self) -> list[Control]:
        return [control for control in self.all.values() if control.focusable]

    def at(self, point: Point) -> Control | None:
        """Return the topmost control under the point, if any."""
        return next((each for each in reversed(self.all.values()) if each.covers(point)), None)

    def mouse_moved(self, point: Point) -> bool:
        """Handle a move of the mouse, and return whether the frame must be drawn again."""
        if self._dragged:
            self._dragged(point)
            return True
        under, before = self.at(point), (self.focus, self.hovered)
        self.hovered = under and under.key
        if under and under.row and under.focusable:
            self.focus = under.key
        return before != (self.focus, self.hovered)

    def press(self, point: Point, again: bool) -> None:
        """Handle a press of the mouse button. `again` is true for a double click."""
        self.by_keyboard = False
        if (under := self.at(point)) is None:
            return
        if under.on_key:
            self.focus = under.key
        self._dragged = under.drag
        if under.grab:
            under.grab(point, again)
        elif under.drag:
            under.drag(point)
        else:
            under.action()

    def release(self) -> None:
        """End any drag."""
        self._dragged = None

    def key(self, event: Event) -> bool:
        """Handle a key or typed text, and return whether the event was used."""
        focused = self.all.get(self.focus)
        if focused and focused.on_key and focused.on_key(event):
            return True
        if event.type != pygame.KEYDOWN:
            return False
        if event.key in self.shortcuts:
            self.shortcuts[event.key]()
        elif focused and event.key in CONFIRM:
            focused.action()
        elif focused and event.key == pygame.K_TAB:
            self._cycle(focused, self._focusable(), -1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif focused and event.key in ARROWS:
            self._move(focused, ARROWS[event.key])
        else:
            return False
        return True

    def _cycle(self, focused: Control, ring: list[Control], step: int) -> None:
        self.by_keyboard = True
        self.focus = ring[(ring.index(focused) + step) % len(ring)].key

    def _move(self, focused: Control, way: Vector2) -> None:
        """Move the focus along its row, or else to the nearest control in an arrow's direction."""
        self.by_keyboard = True
        if focused.row and way.x:
            row = [each for each in self._focusable() if each.row == focused.row]
            self._cycle(focused, sorted(row, key=lambda each: each.box.x), int(way.x))
            return

        def offset(other: Control) -> Vector2:
            """Return the gap between the boxes' edges, so that wide controls are easy to reach."""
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
