"""This module has a server's limits, and the token buckets that enforce its rates."""

import time
from dataclasses import dataclass
from ipaddress import ip_address

DAY = 24 * 3600


@dataclass(frozen=True)
class Limits:
    """A server's limits and timeouts. All times are in seconds."""

    wait: float = 30
    """After so long a computer stands in for someone who is gone, or the next hand is dealt."""
    message_bytes: int = 4096
    messages_a_second: float = 50
    message_burst: int = 300
    unsent_messages: int = 1000
    request_timeout: float = 10
    connections: int = 900
    connections_an_address: int = 32
    tables: int = 400
    """This and `master_tables` count only the tables at which someone is connected."""
    stored_tables: int = 10_000
    new_tables_an_hour: int = 20
    """This is counted for each client address."""
    master_tables: int = 4
    wrong_guesses_a_minute: int = 6
    idle_lobby: float = 3600
    """A lobby or a finished match is deleted after so long without clients."""
    idle_table: float = DAY
    """A match that is under way is deleted after so long without clients."""
    idle_solo_table: float = 30 * DAY
    """One person's match against the computers is kept this long instead."""

    @property
    def turn_timeout(self) -> float:
        """Return the seconds until a computer moves for someone who keeps other people waiting."""
        return 4 * self.wait

    @property
    def host_timeout(self) -> float:
        """Return the seconds for which a host without a connection stays the host."""
        return 10 * self.wait


class TokenBucket:
    """A token bucket, which holds up to `capacity` tokens and gains one every `seconds_each`."""

    def __init__(self, capacity: float, seconds_each: float) -> None:
        self.capacity, self.seconds_each = capacity, seconds_each
        self._left, self._at = capacity, time.monotonic()

    @property
    def left(self) -> float:
        """Return how many tokens the bucket holds now."""
        return min(self._left + (time.monotonic() - self._at) / self.seconds_each, self.capacity)

    def take(self) -> bool:
        """Take one token and return True, or return False if less than one is left."""
        if (left := self.left) < 1:
            return False
        self._left, self._at = left - 1, time.monotonic()
        return True


class TokenBuckets(dict[str, TokenBucket]):
    """Holds a token bucket for each address or client, which is made when it is first used."""

    def __init__(self, capacity: float, seconds_each: float) -> None:
        self.capacity, self.seconds_each = capacity, seconds_each

    def __missing__(self, key: str) -> TokenBucket:
        return self.setdefault(key, TokenBucket(self.capacity, self.seconds_each))

    def sweep(self) -> None:
        """Drop the buckets that are full again, to free their memory."""
        for key in [key for key, each in self.items() if each.left == each.capacity]:
            del self[key]


def is_loopback(address: str) -> bool:
    """Return whether the text is a loopback address. A proxy may pass on any text as an address."""
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
