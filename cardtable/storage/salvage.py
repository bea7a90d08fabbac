"""Getting the contents out of a file that is damaged or can't be written."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from cardtable.storage.schema import connect, definitions, migrate, version_of

BROKEN = (sqlite3.Error, UnicodeError, MemoryError)
"""SQLite's own messages may quote damaged bytes, and a damaged length may be huge."""


def copy_of(db: sqlite3.Connection) -> sqlite3.Connection:
    """In memory."""
    version_of(db)  # a locked file fails here, where a backup would wait for ever
    db.backup(copy := connect())
    return copy


def copy_of_file(path: Path) -> sqlite3.Connection:
    """Needs neither room nor the right to write in the file's folder."""
    uri, log = path.resolve().as_uri(), path.with_name(f"{path.name}-wal")
    # Reading the log of the latest commits takes an index, which a sole reader keeps in memory.
    has_log = log.exists() and log.stat().st_size
    uri += "?mode=ro" if has_log else "?immutable=1"
    with suppress(sqlite3.OperationalError), closing(connect(uri, uri=True)) as db:
        return copy_of(db)
    with closing(connect(path)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return copy_of(db)


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
    """From both ends up to the damage, one at a time because a cursor reads ahead."""
    for beyond, order, last in ((">", "ASC", -(2**63)), ("<", "DESC", 2**63 - 1)):
        clauses = f"WHERE rowid {beyond} ? ORDER BY rowid {order} LIMIT 1"
        query, seen = f"SELECT rowid, * FROM {table} {clauses}", set()
        with suppress(*BROKEN):
            while last not in seen and (row := db.execute(query, (last,)).fetchone()):
                yield row
                seen.add(last)
                last = row[0]


def salvage(damaged: sqlite3.Connection, migrations: Sequence[str]) -> sqlite3.Connection:
    """A sound database with every row that can be read. Both are in memory."""
    sound = migrate(connect(), migrations[: max(version_of(damaged), 1)])
    damaged.execute("PRAGMA writable_schema = ON")
    for definition in definitions(sound):
        with suppress(*BROKEN), damaged:
            damaged.execute(
                "UPDATE sqlite_master SET (type, name, tbl_name, sql) = (?1, ?2, ?3, ?4)"
                " WHERE name = ?2 OR sql = ?4",
                definition,
            )
    damaged.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")
    for table in [name for kind, name, *_ in definitions(sound) if kind == "table"]:
        for row in _readable_rows(damaged, table):
            with suppress(*BROKEN), sound:
                marks = ", ".join("?" * (len(row) - 1))
                sound.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row[1:])
    return migrate(sound, migrations)
