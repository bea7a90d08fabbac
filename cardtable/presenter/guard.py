"""The guard that keeps a press which was meant for one moment from acting on the next."""

import math
from collections.abc import Hashable
from typing import Literal

REACTION_SECONDS = 0.45
"""A press that comes sooner than this was decided on before the moment began."""
_DRUMMING_SECONDS = 0.3
"""Presses that follow each other as closely as this are all meant for the same thing."""

Press = tuple[float, float] | Literal["confirm"]
"""The place of a click or a tap, or "confirm" for Enter and Space."""


class InputGuard:
    """Decides whether a press counts. A moment is whatever a press would answer, such as a turn."""

    def __init__(self, same_spot: float) -> None:
        """Two presses that are less than `same_spot` apart may be a double press."""
        self._same_spot = same_spot
        self._moment: Hashable = None
        self._now = self._ready_at = 0.0
        self._unseen = False
        self._just_pressed: Press | None = None
        self._cause: Press | None = None
        """The press that brought this moment about. Only a repeat of it is then suspect."""

    @property
    def wary(self) -> bool:
        """Whether the moment is so new that a press may have been meant for the last one."""
        return self._unseen or self._now < self._ready_at

    def tick(self, now: float) -> None:
        """Set the time, before any presses are judged."""
        # The time counts from here, because the moment's first picture may have been slow.
        if self._unseen:
            self._unseen, self._ready_at = False, now + REACTION_SECONDS
        self._now, self._just_pressed = now, None

    def show(self, moment: Hashable) -> None:
        """Note what a press would answer in the picture that has just been drawn."""
        if moment != self._moment:
            self._unseen = self._moment is not None
            self._moment, self._cause = moment, self._just_pressed

    def deliberate(self) -> None:
        """Note that the person has moved the focus or typed, and so has seen this moment."""
        self._unseen, self._ready_at = False, 0

    def counts(self, press: Press, harmless: bool) -> bool:
        """Return whether to act on a press. Drumming may go on to do only what is `harmless`."""
        if self.wary and (self._repeats_cause(press) or not (self._cause or harmless)):
            if not harmless:
                self._ready_at = max(self._ready_at, self._now + _DRUMMING_SECONDS)
            return False
        self._just_pressed = press
        return True

    def _repeats_cause(self, press: Press) -> bool:
        if isinstance(press, tuple) and isinstance(self._cause, tuple):
            return math.dist(press, self._cause) < self._same_spot
        return press == self._cause
