"""One frame in the making: a canvas with the time, a theme and the controls."""

import math
from collections.abc import Hashable
from typing import cast

from pygame import Surface

from cardtable.art.theme import GOLD, ON_PAPER
from cardtable.storage.settings import Settings
from cardtable.ui.kit.canvas import Box, Canvas
from cardtable.ui.kit.controls import Control, Controls
from cardtable.ui.kit.sketch import Sketch


class Frame(Canvas):
    """What a scene draws on. `now` is in seconds, and the same for all of the frame."""

    def __init__(self, sketch: Sketch, scale: float, now: float, settings: Settings) -> None:
        super().__init__(cast(Surface, sketch), scale, flat=settings.look == "classic")
        self.sketch = sketch
        self.now, self.settings = now, settings
        self.theme = ON_PAPER
        self.controls = Controls()
        self.on_top = True
        """False while a screen is drawn beneath a sheet."""
        self.moving = False
        """Set by whatever needs another frame."""
        self.time_to_paint = math.inf
        """Seconds left for new pictures of cards. After that a card keeps its last one."""
        self.tip: tuple[str, Box] | None = None

    def focused(self, key: Hashable) -> bool:
        """Never true beneath a sheet."""
        return self.on_top and self.controls.focus == key

    def hovered(self, key: Hashable) -> bool:
        """Whether the mouse is on that control. Never true beneath a sheet."""
        return self.on_top and self.controls.hovered == key

    def control(self, control: Control, radius: float = 10) -> bool:
        """Adds a control and rings it if it has the focus. Returns whether the mouse is on it."""
        self.controls.add(control)
        if self.focused(control.key) and (self.controls.by_keyboard or control.row):
            self.ring(control.box, radius)
        return self.hovered(control.key)

    def ring(self, box: Box, radius: float, colour: str = GOLD) -> None:
        """The mark of the focus, just outside a box whose corners have that `radius`."""
        self.box(box.inflate(10, 10), None, radius + 5, colour, 3)
