"""The verdicts on stored hands."""

from collections.abc import Callable
from typing import NamedTuple

from cardtable.storage.backlog import BackloggedDatabase
from cardtable.storage.database import T

_PUZZLES = "verdicts WHERE mistake AND NOT solved"
_GREATEST_LOSS = 100_000
"""Only damage makes a greater one."""


class Judged(NamedTuple):
    """One decision's verdict, with the figures that History needs without reading it."""

    ply: int
    verdict: str
    """As JSON."""
    loss: float
    is_mistake: bool


class Reviews:
    """Hands are given by their ids. A mistake is a puzzle until it is solved."""

    def __init__(self, database: BackloggedDatabase) -> None:
        self.db = database

    def _change(self, hand: int, query: str, *values: object) -> None:
        for (match,) in self.db.rows("SELECT match FROM hands WHERE id = ?", hand):
            self.db.change_match(match, lambda db: db.execute(query, (hand, *values)))

    def save(self, hand: int, judged: Judged) -> None:
        """A decision that has a verdict keeps it, and an unknown hand is passed over."""
        query = "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, 0, ?)"
        self._change(hand, query, judged.ply, judged.loss, judged.is_mistake, judged.verdict)

    def of(self, hand: int, parse: Callable[[int, str], T]) -> dict[int, T]:
        """By ply. `parse` gets a ply and its verdict's JSON, and raises if that is damaged."""
        read = lambda row: (row["ply"], parse(row["ply"], row["verdict"]))
        return dict(self.db.read("verdicts", "WHERE hand = ? ORDER BY ply", [hand], read))

    def mistakes_in(self, hand: int) -> int | None:
        """None for a hand without a review."""
        count = self.db.rows("SELECT sum(mistake = 1) FROM verdicts WHERE hand = ?", hand)[0][0]
        return None if count is None else int(count)

    def puzzle_count(self) -> int:
        """How many `puzzles` would list, without fetching them."""
        return int(self.db.rows(f"SELECT count(*) FROM {_PUZZLES}")[0][0])

    def puzzles(self) -> list[tuple[int, int]]:
        """The hand and ply of each mistake not yet put right, the newest first."""
        query = f"SELECT hand, ply FROM {_PUZZLES} ORDER BY hand DESC, ply"
        return [(hand, ply) for hand, ply in self.db.rows(query)]

    def solve(self, hand: int, ply: int) -> None:
        """Takes a mistake off the puzzles. It still counts in its hand's review."""
        self._change(hand, "UPDATE verdicts SET solved = 1 WHERE hand = ? AND ply = ?", ply)

    def average_losses(self, game: str, most: int) -> list[float]:
        """The loss a decision in each of the latest reviewed hands played unaided, oldest first."""
        # In the order of the indexes, so that it stops after `most` hands.
        query = """SELECT (SELECT avg(loss) FROM verdicts WHERE hand = hands.id) AS average
            FROM matches JOIN hands ON match = matches.id
            WHERE game = ? AND average BETWEEN 0 AND ? AND NOT assisted
            ORDER BY matches.id DESC, number DESC LIMIT ?"""
        return [row[0] for row in reversed(self.db.rows(query, game, _GREATEST_LOSS, most))]
