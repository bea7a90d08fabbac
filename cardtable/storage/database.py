"""This module opens one versioned SQLite file, and recovers from damage to it or to its rows."""

import json
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from cardtable.engine.errors import CardtableError, StorageError
from cardtable.language import N_, LazyText
from cardtable.storage import salvage
from cardtable.storage.schema import Migrations, connect, matches_schema, migrate, version_of

T = TypeVar("T")
_MEGABYTE = 1 << 20
_INTEGRITY_CHECK_LIMIT = 16 * _MEGABYTE
"""A larger file isn't checked when it is opened, since that would delay the launch."""
MAX_VERSION = 255
"""A higher schema version comes from a damaged header, and not from a newer cardtable."""
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_WRITE_ERRORS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)
PARSE_ERRORS = (CardtableError, msgspec.DecodeError, ValueError, TypeError, LookupError)
_CORRUPTION_ERRORS = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)


def data_folder() -> Path:
    """Return this system's folder for a person's cardtable data. It may not exist yet."""
    return platformdirs.user_data_path("cardtable", appauthor=False)


class DamagedError(StorageError):
    """The file is no sound database."""


class UnusableError(StorageError):
    """The file may be sound, but it can't be written just now, or not by this version."""


def _write_error_text(path: Path) -> LazyText:
    with suppress(OSError):
        existing = next(folder for folder in path.parents if folder.exists())
        if shutil.disk_usage(existing).free < _MEGABYTE:
            return LazyText("The disk is full.")
    return LazyText("The folder {path} is read-only or full.", path=path.parent)


class Database:
    """Wraps a SQLite file or, without a path, a database in memory.

    `notify` is called with each notice that the person should see.
    """

    def __init__(
        self, path: Path | None, migrations: Migrations, notify: Callable[[LazyText], object]
    ) -> None:
        self.path, self.migrations, self.notify = path, migrations, notify
        self.on_disk = path is not None
        self.whole = True
        """This stays true until some stored data can't be read."""
        self._connection = connect()
        self._open()

    def _open(self) -> None:
        try:
            with self._translate_errors():
                self._use_connection(self._connect() if self.on_disk else connect())
        except DamagedError:
            self._rebuild()

    def _connect(self) -> sqlite3.Connection:
        assert self.path
        self.path.parent.mkdir(parents=True, exist_ok=True)
        salvage.protect_log(self.path)
        return connect(self.path)

    def _use_connection(self, db: sqlite3.Connection) -> None:
        """Make `db` the connection, check that it is sound, and migrate it."""
        self._connection.close()
        self._connection = db
        with db:
            db.execute("BEGIN")  # another program may be migrating it
            if len(self.migrations) < (version := version_of(db)) <= MAX_VERSION:
                text = N_("{path} is from a newer cardtable and was left alone. Update to open it.")
                raise UnusableError(LazyText(text, path=self.path))
            try:
                (size,) = db.execute(_SIZE).fetchone()
                known = 0 <= version <= len(self.migrations)
                sound = known and matches_schema(db, self.migrations[:version])
                sound = sound and (
                    size > _INTEGRITY_CHECK_LIMIT
                    or db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
                )
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                    raise
                sound = False
        if not sound:
            raise self._damaged()
        # A commit then survives a kill without waiting for the disk.
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
        migrate(db, self.migrations)

    def _rebuild(self) -> None:
        """Go on with the rows that can be read, and keep the damaged file beside the new one."""
        self.whole, path = False, self.path if self.on_disk else None
        if path:
            with self._translate_errors():
                self._connection.close()  # this moves the write-ahead log into the file
                self._connection = salvage.copy_with_new_header(path)
        try:
            with closing(self._connection) as damaged:
                sound = salvage.salvage(damaged, self.migrations)
        except salvage.READ_ERRORS:
            sound = migrate(connect(), self.migrations)
        self._connection = sound
        if path:
            with self._translate_errors():
                aside = _replace(path, sound)
                self._use_connection(self._connect())
            text = N_(
                "Your saved games were damaged. What could be read is still here, "
                "and the old file is kept as {path}."
            )
            self.notify(LazyText(text, path=aside))

    def _damaged(self) -> DamagedError:
        return DamagedError(LazyText("{path} is damaged.", path=self.path))

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Turn SQLite's and the system's errors into a DamagedError or an UnusableError."""
        try:
            yield
        except (*salvage.READ_ERRORS, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _CORRUPTION_ERRORS or isinstance(error, UnicodeError | MemoryError):
                raise self._damaged() from error
            if (
                self.path
                and code == sqlite3.SQLITE_READONLY
                and salvage.header_forbids_writing(self.path)
            ):
                raise self._damaged() from error
            if self.path and (code in _WRITE_ERRORS or isinstance(error, OSError)):
                raise UnusableError(_write_error_text(self.path)) from error
            text = N_("{path} can't be used: {cause}.")
            raise UnusableError(LazyText(text, path=self.path, cause=error)) from error

    def transaction(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` as one transaction. If it meets damage, rebuild and run it again."""
        try:
            with self._translate_errors(), self._connection:
                return work(self._connection)
        except DamagedError:
            self._rebuild()
        with self._translate_errors(), self._connection:
            return work(self._connection)

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Run one statement, which may also write, as a transaction, and return its rows."""
        return self.transaction(lambda db: db.execute(query, values).fetchall())

    def read(
        self, table: str, clauses: str, values: Iterable[object], parse: Callable[[sqlite3.Row], T]
    ) -> list[T]:
        """Return the selected rows, parsed. A row for which `parse` raises is set aside."""
        query, values = f"SELECT rowid, * FROM {table} {clauses}", tuple(values)
        parsed: dict[int, T] = {}
        while True:
            rows = self.rows(query, *values)
            for row in (row for row in rows if row[0] not in parsed):
                try:
                    parsed[row[0]] = parse(row)
                except StorageError:
                    raise
                except PARSE_ERRORS as cause:
                    self.quarantine(table, row, cause)
            # Otherwise a LIMIT now reaches further.
            if all(row[0] in parsed for row in rows):
                return [parsed[row[0]] for row in rows]

    def quarantine(self, table: str, row: sqlite3.Row, cause: object) -> None:
        """Move a row, whose first column is its rowid, to a text file beside the database."""

        def move(db: sqlite3.Connection) -> None:
            if not db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row[0],)).rowcount:
                raise self._damaged()  # an index lists a row that its table lacks
            if self.path and self.on_disk:
                kept = self.path.with_name(f"{self.path.stem}-damaged.jsonl")
                entry = {"table": table, "cause": str(cause), "row": dict(row)}
                with kept.open("a", encoding="utf-8") as file:
                    print(json.dumps(entry, default=repr), file=file)
                text = N_("Something in your saved games was damaged. It is set aside in {path}.")
                if self.whole:
                    self.notify(LazyText(text, path=kept))

        with suppress(DamagedError):
            self.transaction(move)
        self.whole = False

    def checkpoint(self) -> None:
        """Move the write-ahead log into the file if that works, so that the file alone is whole."""
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close the connection. A database in memory is lost."""
        self._connection.close()


def _replace(path: Path, sound: sqlite3.Connection) -> Path:
    """Write `sound` to the path, and return where the old file went. On failure that stays."""
    aside = path.with_name(f"{path.stem}-damaged-{time.time_ns()}{path.suffix}")
    new = aside.with_suffix(".new")
    try:
        with closing(connect(new)) as file:
            sound.backup(file)
        for part in ("-shm", "-wal", "-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{part}").rename(f"{aside}{part}")
        new.rename(path)
    finally:
        new.unlink(missing_ok=True)
    return aside
