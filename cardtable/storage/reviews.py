"""The database keeps a verdict for each reviewed decision, and a report for each whole review."""

import sqlite3
from collections.abc import Callable, Mapping
from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np

from cardtable.engine.batch import Array
from cardtable.storage.buffered import BufferedDatabase
from cardtable.storage.database import T

GREATEST_LOSS = 100_000
"""A stored loss above this many points can only come from damage."""
_LATEST = "WHERE +game = ? ORDER BY hand DESC LIMIT ?"
"""These clauses pick a game's latest reports. Ids rise even if the clock goes back."""


def _costs(report: sqlite3.Row) -> dict[str, float]:
    return msgspec.json.decode(report["costs"], type=dict[str, float])


class VerdictRow(NamedTuple):
    """Holds one decision's verdict, with the figures that History needs without decoding it."""

    ply: int
    verdict: str
    """This is the encoded JSON of a `Verdict`."""
    loss: float
    is_mistake: bool


class ReviewStore:
    """Reads and writes verdicts and reports. A `hand` is a stored hand's id."""

    def __init__(self, database: BufferedDatabase) -> None:
        self.db = database

    def save(self, hand: int, judged: VerdictRow) -> None:
        """Store a verdict, unless the decision has one already or the hand is unknown."""
        query = "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, 0, ?)"
        self.db.change_hand(hand, query, judged.ply, judged.loss, judged.is_mistake, judged.verdict)

    def of(self, hand: int, parse: Callable[[int, str], T]) -> dict[int, T]:
        """Return the hand's verdicts by ply. `parse` gets a ply and its JSON, and may raise."""
        read = lambda row: (row["ply"], parse(row["ply"], row["verdict"]))
        return dict(self.db.read("verdicts", "WHERE hand = ? ORDER BY ply", [hand], read))

    def mistakes_in(self, hand: int) -> int | None:
        """Count the moves that were stored as mistakes, or return None if there is no review."""
        count = self.db.rows("SELECT sum(mistake = 1) FROM verdicts WHERE hand = ?", hand)[0][0]
        return None if count is None else int(count)

    def report(self, hand: int, judge: str, loss: float, costs: Mapping[str, float]) -> None:
        """Store a whole review's totals for Progress, unless the hand was played with help."""
        query = """INSERT OR IGNORE INTO reports SELECT ?1, game, ?2, finished, ?3, ?4
            FROM hands JOIN matches ON match = matches.id WHERE hands.id = ?1 AND NOT assisted"""
        self.db.change_hand(hand, query, judge, loss, msgspec.json.encode(costs).decode())

    def losses(self, game: str, judge: str) -> Array:
        """Return the id, finishing time and loss of that judge's reports, as [hand, field]."""
        query = """SELECT hand, finished, loss FROM reports WHERE game = ? AND judge = ?
            AND finished BETWEEN 0 AND ? AND loss BETWEEN 0 AND ?"""
        values = game, judge, 2**34, GREATEST_LOSS
        # Streamed, since a list of 50,000 rows keeps the garbage collector busy.
        read = lambda db: np.fromiter(chain.from_iterable(db.execute(query, values)), float)
        return self.db.transaction(read).reshape(-1, 3)

    def costs(self, game: str, most: int) -> list[dict[str, float]]:
        """Return the points lost by idea in each of the latest reported hands, newest first."""
        return self.db.read("reports", _LATEST, (game, most), _costs)

    def hands_with(self, game: str, idea: str, most: int) -> list[int]:
        """Return those of the `most` latest reported hands in which the idea cost, newest first."""
        read = lambda row: (row["hand"], _costs(row))
        reports = self.db.read("reports", _LATEST, (game, most), read)
        return [hand for hand, costs in reports if idea in costs]

    def average_losses(self, game: str, most: int) -> list[float]:
        """Return the mean loss a decision of the latest unassisted reviewed hands, oldest first."""
        # In the order of the indexes, so that it stops after `most` hands.
        query = """SELECT (SELECT avg(loss) FROM verdicts WHERE hand = hands.id) AS average
            FROM matches JOIN hands ON match = matches.id
            WHERE game = ? AND average BETWEEN 0 AND ? AND NOT assisted
            ORDER BY matches.id DESC, number DESC LIMIT ?"""
        return [row[0] for row in reversed(self.db.rows(query, game, GREATEST_LOSS, most))]
