"""Who keeps a table waiting, and for how long."""

import time
from collections import Counter
from collections.abc import Iterable

from cardtable.online.limits import Limits

_PATIENCE = 2
"""The turns in a row that someone may miss before a computer plays on for them."""


class Attendance:
    """People are known by their keys, and times are those of the monotonic clock."""

    def __init__(self, limits: Limits, absent: Iterable[str]) -> None:
        self.limits = limits
        self.gone_since = dict.fromkeys(absent, time.monotonic())
        self.missed: Counter[str] = Counter()
        self.ready: dict[str, float] = {}
        """Since when each has wanted the next deal."""
        self._used = 0.0
        self._running_since: float | None = None

    def is_idle(self, key: str) -> bool:
        """Whether they have walked away, though they may be connected."""
        return self.missed[key] >= _PATIENCE

    def is_gone(self, key: str, seconds: float) -> bool:
        """Whether they have been without a connection for so long."""
        return key in self.gone_since and time.monotonic() - self.gone_since[key] >= seconds

    def stir(self, key: str) -> None:
        """A sign of life earns one more turn. Only a move wipes the slate."""
        self.missed[key] = min(self.missed[key], _PATIENCE - 1)

    def forget(self, key: str) -> None:
        """They hold no seat any more."""
        self.gone_since.pop(key, None)
        self.missed.pop(key, None)

    def new_state(self) -> None:
        """A move has been made or a hand dealt."""
        self._used, self._running_since, self.ready = 0, None, {}

    def run_clock(self, running: bool) -> None:
        """A turn's clock runs while it keeps someone waiting, and otherwise stands still."""
        now = time.monotonic()
        if self._running_since is not None:
            self._used += now - self._running_since
        self._running_since = now if running else None

    def seconds_to_move(self, key: str) -> float:
        """Until a computer moves for the person on turn, if the clock goes on running."""
        left = 0 if self.is_idle(key) else self.limits.thinking_time - self._used
        if key in self.gone_since:
            return min(left, self.gone_since[key] + self.limits.wait - time.monotonic())
        return left

    def seconds_to_deal(self, keys: Iterable[str]) -> float | None:
        """After a hand among those people. None until somebody is ready."""
        if not self.ready:
            return None
        wait = self.limits.wait
        if all(k in self.ready or self.is_idle(k) or self.is_gone(k, wait) for k in keys):
            return 0
        return min(self.ready.values()) + wait - time.monotonic()
