"""A frame is the context that every drawing function gets as `ui`.

It is a canvas that records into a display list, with the time, the current theme and the controls
of the scene being drawn.
"""

import math
from collections.abc import Hashable
from typing import cast

from pygame import Surface

from cardtable.art.theme import GOLD, ON_PAPER
from cardtable.storage.settings import Settings
from cardtable.ui.kit.canvas import Box, Canvas
from cardtable.ui.kit.controls import Control, Controls
from cardtable.ui.kit.display_list import DisplayList


class Frame(Canvas):
    """Holds one frame while it is drawn. `now` is in seconds, and the same throughout."""

    def __init__(
        self, display_list: DisplayList, scale: float, now: float, settings: Settings
    ) -> None:
        super().__init__(cast(Surface, display_list), scale, flat=settings.look == "classic")
        self.display_list = display_list
        self.now, self.settings = now, settings
        self.theme = ON_PAPER
        self.controls = Controls()
        self.on_top = True
        """This is false while a scene is drawn beneath a dialog."""
        self.moving = False
        """An animation sets this to ask for another frame."""
        self.time_to_paint = math.inf
        """These seconds are left for rendering cards. After that, a card keeps its last image."""
        self.tip: tuple[str, Box] | None = None
        """This is the tooltip to show, with the box that it belongs to."""
        self.notice_top = 20.0
        """A notice's text begins here. What must stay readable at the top moves it down."""

    def focused(self, key: Hashable) -> bool:
        """Return whether that control has the focus, which is never so beneath a dialog."""
        return self.on_top and self.controls.focus == key

    def hovered(self, key: Hashable) -> bool:
        """Return whether the mouse is on that control, which is never so beneath a dialog."""
        return self.on_top and self.controls.hovered == key

    def control(self, control: Control, radius: float = 10) -> bool:
        """Add a control, draw any focus ring around it, and return whether the mouse is on it."""
        self.controls.add(control)
        if self.focused(control.key) and (self.controls.by_keyboard or control.row):
            self.ring(control.box, radius)
        return self.hovered(control.key)

    def ring(self, box: Box, radius: float, colour: str = GOLD) -> None:
        """Draw the focus ring just outside a box whose corners have that `radius`."""
        self.box(box.inflate(10, 10), None, radius + 5, colour, 3)
