"""The server's own database. History and `export` never read it."""

import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from cardtable.engine.record import Record
from cardtable.online.messages import Rules
from cardtable.storage.database import Database, data_folder

MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY, roster TEXT NOT NULL, touched REAL NOT NULL);
    CREATE TABLE hands (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        opening INTEGER NOT NULL,
        hand TEXT NOT NULL,
        PRIMARY KEY (code, opening)
    )
    """,
)
_CAUGHT_UP = 100


def default_path(port: int) -> Path:
    return data_folder() / f"server-{port}.sqlite3"


class Member(msgspec.Struct, frozen=True):
    name: str
    key: str
    """The hash of the seat's token."""
    seat: int


class Roster(msgspec.Struct, frozen=True):
    rules: Rules
    members: list[Member]
    """In the order of their arrival."""


class Hand(msgspec.Struct, frozen=True):
    opening: int
    """The number of the state at its deal. Each move adds one."""
    match: int
    number: int
    record: Record

    @property
    def state(self) -> int:
        return self.opening + len(self.record.moves)


class Ledger:
    def __init__(self, path: Path | None) -> None:
        self.db = Database(path, MIGRATIONS)

    def save_roster(self, code: str, roster: Roster) -> None:
        query = """INSERT INTO tables VALUES (?, ?, ?)
            ON CONFLICT (code) DO UPDATE SET roster = excluded.roster, touched = excluded.touched"""
        with self.db.transaction() as db:
            db.execute(query, (code, msgspec.json.encode(roster).decode(), time.time()))

    def save_hand(self, code: str, hand: Hand) -> None:
        with self.db.transaction() as db:
            values = code, hand.opening, msgspec.json.encode(hand).decode()
            db.execute("REPLACE INTO hands VALUES (?, ?, ?)", values)
            db.execute("UPDATE tables SET touched = ? WHERE code = ?", (time.time(), code))

    def hands(self, code: str, most: int = _CAUGHT_UP) -> list[Hand]:
        """The latest ones, oldest first."""
        query = "SELECT hand FROM hands WHERE code = ? ORDER BY opening DESC LIMIT ?"
        rows = reversed(self.db.rows(query, code, most))
        return [msgspec.json.decode(row[0], type=Hand) for row in rows]

    def tables(self) -> Iterator[tuple[str, Roster, float]]:
        for code, roster, touched in self.db.rows("SELECT * FROM tables"):
            yield code, msgspec.json.decode(roster, type=Roster), touched

    def remove(self, code: str) -> None:
        with self.db.transaction() as db:
            db.execute("DELETE FROM tables WHERE code = ?", (code,))
