"""The database keeps the person's analyses, apart from the hands that they have played."""

import sqlite3
import time
from collections.abc import Callable
from typing import Generic, NamedTuple

import msgspec

from cardtable.storage.buffered import BufferedDatabase, new_id
from cardtable.storage.database import T
from cardtable.storage.rows import UnixTime


class StoredAnalysis(NamedTuple, Generic[T]):
    """Holds an analysis with its id, and the Unix time of its last change."""

    id: int
    changed: float
    analysis: T


class AnalysisStore:
    """Reads and writes analyses. Each is stored as its code, the line of text that people send."""

    def __init__(self, database: BufferedDatabase) -> None:
        self.db = database

    def save(self, code: str, saved_as: int | None = None, before: str | None = None) -> int:
        """Save an analysis and return its id.

        It replaces the row `saved_as` only if that still has the code `before`. So if two windows
        change one analysis, both versions are kept.
        """

        def save(db: sqlite3.Connection) -> int:
            query = "SELECT id FROM analyses WHERE id = ? AND code = ?"
            own = db.execute(query, (saved_as, before)).fetchone()
            row = int(own[0]) if own else new_id(db, "analyses")
            db.execute("REPLACE INTO analyses VALUES (?, ?, ?)", (row, code, time.time()))
            return row

        return self.db.change_row("analyses", save)

    def delete(self, analysis: int) -> None:
        """Delete the analysis with that id, if it is there."""

        def delete(db: sqlite3.Connection) -> int:
            db.execute("DELETE FROM analyses WHERE id = ?", [analysis])
            return analysis

        self.db.change_row("analyses", delete)

    def find(self, code: str) -> int | None:
        """Return the id of an analysis with exactly that code, or None."""
        found = self.db.rows("SELECT id FROM analyses WHERE code = ?", code)
        return int(found[0][0]) if found else None

    def count(self) -> int:
        """Count the analyses of all games."""
        return int(self.db.rows("SELECT count(*) FROM analyses")[0][0])

    def latest(self, skip: int, count: int, parse: Callable[[str], T]) -> list[StoredAnalysis[T]]:
        """Return `count` analyses, the last changed first, after skipping `skip`.

        A row whose code `parse` refuses is set aside as damaged.
        """

        def read(row: sqlite3.Row) -> StoredAnalysis[T]:
            changed = msgspec.convert(row["changed"], UnixTime)
            return StoredAnalysis(row["id"], changed, parse(msgspec.convert(row["code"], str)))

        clauses = "ORDER BY changed DESC, id DESC LIMIT ? OFFSET ?"
        return self.db.read("analyses", clauses, (count, skip), read)
