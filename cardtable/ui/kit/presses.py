"""Keeping a press that was meant for one moment out of the next."""

import math
from collections.abc import Hashable
from typing import Literal

from cardtable.ui.kit.canvas import Point

_REACTION = 0.45
"""Seconds. A press that comes sooner was decided on before the moment began."""
_DRUMMING = 0.3
"""Presses that follow each other as closely are all meant for the same thing."""
_SAME_SPOT = 12

Press = Point | Literal["confirm"]
"""A click's place, or Enter or Space."""


def _alike(one: Press, other: Press | None) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return math.dist(one, other) < _SAME_SPOT
    return one == other


class Presses:
    """A moment is a screen, a turn or a question: whatever a press would answer."""

    def __init__(self) -> None:
        self._moment: Hashable = None
        self._now = self._ready_at = 0.0
        self._unseen = False
        self._just_pressed: Press | None = None
        self._cause: Press | None = None
        """The press that brought this moment about. Only its echo is then suspect."""

    @property
    def wary(self) -> bool:
        """Whether the moment is so new that a press may have been meant for the last one."""
        return self._unseen or self._now < self._ready_at

    def tick(self, now: float) -> None:
        """Begins a turn of the loop, before its events. `now` is in seconds."""
        # The time counts from here, because the moment's first picture may have been slow.
        if self._unseen:
            self._unseen, self._ready_at = False, now + _REACTION
        self._now, self._just_pressed = now, None

    def show(self, moment: Hashable) -> None:
        """A frame has been drawn, and this is what a press would now answer."""
        if moment != self._moment:
            self._unseen = self._moment is not None
            self._moment, self._cause = moment, self._just_pressed

    def deliberate(self) -> None:
        """The person has moved the focus or typed, and so has seen this moment."""
        self._unseen, self._ready_at = False, 0

    def counts(self, press: Press, harmless: bool) -> bool:
        """Drumming may go on to do what is harmless, but never anything else."""
        if self.wary and (_alike(press, self._cause) or not (self._cause or harmless)):
            if not harmless:
                self._ready_at = max(self._ready_at, self._now + _DRUMMING)
            return False
        self._just_pressed = press
        return True
