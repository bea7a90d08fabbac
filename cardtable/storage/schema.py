"""These functions connect to a database, migrate its schema, and check that schema."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

Migrations = Sequence[list[str]]
"""The SQL statements at index n bring a database from schema version n to n + 1."""


def connect(where: Path | str = ":memory:", uri: bool = False) -> sqlite3.Connection:
    """Open a connection whose rows have column names, and which waits two seconds for a lock."""
    db = sqlite3.connect(where, timeout=2, uri=uri)
    db.row_factory = sqlite3.Row
    # A damaged byte then spoils its own row, and not the whole query.
    db.text_factory = lambda text: text.decode(errors="backslashreplace")
    return db


def version_of(db: sqlite3.Connection) -> int:
    """Return the schema version, which counts the migrations that have been applied."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, migrations: Migrations) -> sqlite3.Connection:
    """Apply the migrations that the database still lacks, as one transaction, and return it."""
    if version_of(db) < len(migrations):
        with db:
            # Another program may have got here first.
            db.execute("BEGIN IMMEDIATE")
            for statement in chain.from_iterable(migrations[version_of(db) :]):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(migrations)}")
    return db


def definitions(db: sqlite3.Connection) -> list[tuple[str, str, str, str | None]]:
    """Return the kind, name, table and SQL of each table and index."""
    return [tuple(row) for row in db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")]


def _definitions_without_spaces(db: sqlite3.Connection) -> set[tuple[str, ...]]:
    # SQLite stores a statement as it was typed, and releases have indented theirs differently.
    return {(*names, "".join(str(sql).split())) for *names, sql in definitions(db)}


def matches_schema(db: sqlite3.Connection, migrations: Migrations) -> bool:
    """Tell whether the database has all that the migrations make, or is empty if they make none."""
    with closing(migrate(connect(), migrations)) as model:
        found, wanted = _definitions_without_spaces(db), _definitions_without_spaces(model)
    return found >= wanted if wanted else not found
