"""This module keeps a table's clocks: who keeps the others waiting, and for how long."""

import time
from collections import Counter
from collections.abc import Iterable

from cardtable.online.limits import Limits

_MAX_MISSED_TURNS = 2
"""After so many missed turns in a row, a computer plays on for the person."""


class TableTimers:
    """Tracks who is absent, idle or ready at one table, and how long the turn has taken.

    People are known by their members' keys. All times are from the monotonic clock.
    """

    def __init__(self, limits: Limits, absent: Iterable[str]) -> None:
        self.limits = limits
        self.gone_since = dict.fromkeys(absent, time.monotonic())
        self.missed: Counter[str] = Counter()
        self.ready: dict[str, float] = {}
        """This has the time since which each person has wanted the next deal."""
        self._used = 0.0
        self._running_since: float | None = None

    def is_idle(self, key: str) -> bool:
        """Return whether the person has missed too many turns, even if still connected."""
        return self.missed[key] >= _MAX_MISSED_TURNS

    def is_gone(self, key: str, seconds: float) -> bool:
        """Return whether the person has been disconnected for at least so many seconds."""
        return key in self.gone_since and time.monotonic() - self.gone_since[key] >= seconds

    def note_activity(self, key: str) -> None:
        """Give an idle person one more turn. Only a move resets the count of missed turns."""
        self.missed[key] = min(self.missed[key], _MAX_MISSED_TURNS - 1)

    def forget(self, key: str) -> None:
        """Drop what is known of a person who no longer holds a seat."""
        self.gone_since.pop(key, None)
        self.missed.pop(key, None)

    def note_ready(self, key: str) -> None:
        """Note that the person wants the next deal."""
        self.ready.setdefault(key, time.monotonic())

    def reset_clock(self) -> None:
        """Reset the turn's clock and who is ready, after a move or a deal."""
        self._used, self._running_since, self.ready = 0, None, {}

    def run_clock(self, running: bool) -> None:
        """Start or pause the turn's clock, which runs only while someone is kept waiting."""
        now = time.monotonic()
        if self._running_since is not None:
            self._used += now - self._running_since
        self._running_since = now if running else None

    def seconds_to_move(self, key: str) -> float:
        """Return the seconds until a computer moves for the person, if the clock keeps running."""
        left = 0 if self.is_idle(key) else self.limits.turn_timeout - self._used
        if key in self.gone_since:
            return min(left, self.gone_since[key] + self.limits.wait - time.monotonic())
        return left

    def seconds_to_deal(self, keys: Iterable[str], starter: str | None) -> float | None:
        """Return the seconds until these people's next deal, or None until somebody is ready.

        If there is a `starter`, only that person's being ready starts the clock.
        """
        since = self.ready.get(starter) if starter else min(self.ready.values(), default=None)
        if since is None:
            return None
        wait = self.limits.wait
        if all(k in self.ready or self.is_idle(k) or self.is_gone(k, wait) for k in keys):
            return 0
        return since + wait - time.monotonic()
