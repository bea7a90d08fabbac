"""What a server allows."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Times are in seconds. A table without guests is forgotten after its `idle_` time."""

    wait: float = 30
    """Seconds until a computer stands in for someone who is gone, or the next hand is dealt."""
    message_bytes: int = 4096
    messages_a_second: float = 50
    message_burst: int = 300
    unsent_messages: int = 1000
    seconds_for_hello: float = 10
    connections: int = 900
    connections_an_address: int = 32
    tables: int = 400
    new_tables_an_hour: int = 20
    """For each address."""
    master_tables: int = 4
    wrong_guesses_a_minute: int = 6
    idle_lobby: float = 3600
    idle_table: float = 24 * 3600

    @property
    def thinking_time(self) -> float:
        """Until a computer makes one move for someone who keeps other people waiting."""
        return 4 * self.wait


class Allowance:
    """A token bucket."""

    def __init__(self, most: float, seconds_each: float) -> None:
        self.most, self.seconds_each = most, seconds_each
        self._left, self._at = most, time.monotonic()

    @property
    def left(self) -> float:
        """It grows back by one every `seconds_each`, up to `most`."""
        return min(self._left + (time.monotonic() - self._at) / self.seconds_each, self.most)

    def spend(self) -> bool:
        """Takes one. Returns False, and takes nothing, if less than one is left."""
        if (left := self.left) < 1:
            return False
        self._left, self._at = left - 1, time.monotonic()
        return True
