"""A database's tables, as its migrations build them."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

Migrations = Sequence[str]
"""The script at index n brings a database from schema version n to n + 1."""


def connect(where: Path | str = ":memory:", uri: bool = False) -> sqlite3.Connection:
    """Rows are read by column name, and a locked file is awaited for two seconds."""
    db = sqlite3.connect(where, timeout=2, uri=uri)
    db.row_factory = sqlite3.Row
    # A damaged byte then spoils its own row, and not the whole query.
    db.text_factory = lambda text: text.decode(errors="backslashreplace")
    return db


def version_of(db: sqlite3.Connection) -> int:
    """How many migrations it has been through."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, migrations: Migrations) -> sqlite3.Connection:
    """`migrations` are scripts: the nth brings a file from schema version n to n + 1."""
    if version_of(db) < len(migrations):
        with db:
            # Another program may have got here first.
            db.execute("BEGIN IMMEDIATE")
            for statement in ";".join(migrations[version_of(db) :]).split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(migrations)}")
    return db


def definitions(db: sqlite3.Connection) -> list[tuple[str, str, str, str | None]]:
    """The kind, name, table and SQL of each table and index."""
    return [tuple(row) for row in db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")]


def is_built_by(db: sqlite3.Connection, migrations: Migrations) -> bool:
    """Whether it has all that these migrations make. Without any, it must be empty."""
    with closing(migrate(connect(), migrations)) as model:
        found, wanted = set(definitions(db)), set(definitions(model))
    return found >= wanted if wanted else not found
