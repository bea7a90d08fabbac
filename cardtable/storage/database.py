"""One SQLite file with a schema version, and what to do when it can't be used."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from cardtable.engine.errors import StorageError
from cardtable.language import _

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def data_folder() -> Path:
    return platformdirs.user_data_path("cardtable", appauthor=False)


class DamagedError(StorageError):
    """The file is no sound database."""


class Database:
    """`migrations` are scripts: the nth brings a file from schema version n to n + 1."""

    def __init__(self, path: Path | None, migrations: Sequence[str]) -> None:
        self.path = path
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path or ":memory:", timeout=2)
            try:
                self._prepare(migrations)
            except BaseException:
                self.close()
                raise

    def _prepare(self, migrations: Sequence[str]) -> None:
        db = self._connection
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            message = _("{path} is from a newer cardtable and was left alone. Update to open it.")
            raise StorageError(message.format(path=self.path))
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedError(_("{path} is damaged.").format(path=self.path))
        # A commit then survives a kill without waiting for the disk.
        db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=ON"
        )
        db.row_factory = sqlite3.Row
        if version < len(migrations):
            with db:
                # Another program may have got here first.
                db.execute("BEGIN IMMEDIATE")
                (version,) = db.execute("PRAGMA user_version").fetchone()
                for statement in ";".join(migrations[version:]).split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(migrations)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise DamagedError(_("{path} is damaged.").format(path=self.path)) from error
            message = _("{path} can't be used: {cause}.")
            raise StorageError(message.format(path=self.path, cause=error)) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connection:
            yield self._connection

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()

    def close(self) -> None:
        self._connection.close()


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.stem}-damaged-{time.time_ns()}{path.suffix}")
    for part in path.parent.glob(f"{path.name}*"):
        part.rename(aside.with_name(aside.name + part.name.removeprefix(path.name)))
    return aside


def open_or_improvise(path: Path, migrations: Sequence[str]) -> tuple[Database, str | None]:
    """A database to play with in any case, and what the person should know about it."""
    try:
        try:
            return Database(path, migrations), None
        except DamagedError:
            message = _("Your saved games were damaged. The file is kept as {path}.")
            notice = message.format(path=_set_aside(path))
            return Database(path, migrations), notice
    except (StorageError, OSError) as error:
        return Database(None, migrations), f"{error} {_('You can play, but nothing is saved.')}"
