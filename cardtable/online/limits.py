"""What a server allows."""

import time
from dataclasses import dataclass
from ipaddress import ip_address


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
    """With someone connected, as for `master_tables`."""
    stored_tables: int = 10_000
    new_tables_an_hour: int = 20
    """For each address."""
    master_tables: int = 4
    wrong_guesses_a_minute: int = 6
    idle_lobby: float = 3600
    """Also for a table whose match is over."""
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


class Allowances(dict[str, Allowance]):
    """One for each address or client, made when it is first asked for."""

    def __init__(self, most: float, seconds_each: float) -> None:
        self.most, self.seconds_each = most, seconds_each

    def __missing__(self, key: str) -> Allowance:
        return self.setdefault(key, Allowance(self.most, self.seconds_each))

    def sweep(self) -> None:
        """Forgets those that have grown back."""
        for key in [key for key, each in self.items() if each.left == each.most]:
            del self[key]


def is_loopback(address: str) -> bool:
    """A proxy may name anything as its client."""
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
