"""Play goes on in memory while the database file can't be written, and is saved once it can."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.language import N_, LazyText
from cardtable.storage.database import DamagedError, Database, T, UnusableError
from cardtable.storage.salvage import copy_of_file
from cardtable.storage.schema import Migrations, connect
from cardtable.storage.settings import merged

_SECONDS_BETWEEN_TRIES = 2


def new_id(db: sqlite3.Connection, table: str) -> int:
    """Return an id above all in the table, which another window's unsaved rows won't have.

    It comes from the clock or, if that has been set back, from a random step.
    """
    (last,) = db.execute(f"SELECT ifnull(max(id), 0) FROM {table}").fetchone()
    now = time.time_ns() // 1000
    return now if now > last else int(last) + 1 + secrets.randbelow(2**20)


def _last_hand(db: sqlite3.Connection, match: int) -> tuple[Any, ...]:
    query = "SELECT number, record FROM hands WHERE match = ? ORDER BY number DESC"
    return tuple(db.execute(query, (match,)).fetchone() or ())


def _replace_row(db: sqlite3.Connection, table: str, row: sqlite3.Row, **changes: object) -> None:
    values = dict(row) | changes
    db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", [*values.values()])


def _setting(db: sqlite3.Connection, name: str) -> Any:
    """Return a stored setting as plain JSON, or None if it is missing or damaged."""
    with suppress(msgspec.DecodeError, TypeError):
        for (value,) in db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchall():
            return msgspec.json.decode(value)
    return None


def _merge_setting(db: sqlite3.Connection, name: str, before: Any, after: Any) -> None:
    value = msgspec.json.encode(merged(name, before, after, _setting(db, name))).decode()
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


class Changes:
    """Writes within one transaction, and notes which matches and other rows that has changed."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.matches: dict[int, tuple[Any, ...]] = {}
        """These are the changed matches by id, each with the last hand that it had before."""
        self.rows: set[tuple[str, int]] = set()

    def write(self, match: int, query: str, *values: object) -> bool:
        """Write the match, its hands or their reviews, and return whether any row has changed."""
        before = self.matches[match] if match in self.matches else _last_hand(self.db, match)
        if changed := self.db.execute(query, values).rowcount > 0:
            self.matches[match] = before
        return changed

    def add_row(self, table: str, row: int, *values: object) -> None:
        """Add a row with that id, which belongs to no match."""
        self.db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(values)})", (row, *values))
        self.rows.add((table, row))


class BufferedDatabase(Database):
    """Holds the saved games, in a copy in memory while their file can't be written."""

    def __init__(
        self, path: Path, migrations: Migrations, notify: Callable[[LazyText], object]
    ) -> None:
        self._unsaved_settings: dict[str, Any] = {}
        """These are the unsaved settings by name, each with the value that the file had."""
        self._unsaved_matches: dict[int, tuple[Any, ...]] = {}
        """These are the unsaved matches by id, each with the last hand that the file had."""
        self._unsaved_rows: set[tuple[str, int]] = set()
        """These are the unsaved rows that belong to no match, each by its table and id."""
        self._last_try = 0.0
        super().__init__(path, migrations, notify)

    @property
    def unsaved(self) -> bool:
        """Tell whether there are changes that only the copy in memory has."""
        return bool(self._unsaved_settings or self._unsaved_matches or self._unsaved_rows)

    def _open(self) -> None:
        try:
            super()._open()
        except UnusableError as error:
            self._continue_in_memory(error)

    def transaction(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return super().transaction(work)
        except UnusableError as error:
            if not self.on_disk:
                raise
            self._continue_in_memory(error)
        return super().transaction(work)

    def _continue_in_memory(self, error: UnusableError) -> None:
        assert self.path
        self.on_disk, self._last_try = False, time.monotonic()
        self._connection.close()
        try:
            with self._translate_errors():
                self._use_connection(copy_of_file(self.path) if self.path.exists() else connect())
        except DamagedError:
            with suppress(UnusableError):  # the damage may be why the file refused
                self.on_disk = True
                self._rebuild()
                return
            self.on_disk = False
            self._rebuild()
        except UnusableError:
            self.whole = False
            self._use_connection(connect())
        text = N_("{cause} You can play on, but nothing is saved until that is put right.")
        self.notify(LazyText(text, cause=error))

    def change_settings(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """Save the settings in `after`, which this window last knew as `before`, as plain JSON."""

        def save(db: sqlite3.Connection) -> None:
            db.execute("BEGIN IMMEDIATE")
            for name, value in after.items():
                if not self.on_disk:
                    self._unsaved_settings.setdefault(name, _setting(db, name))
                _merge_setting(db, name, before.get(name), value)

        self.transaction(save)

    def change_match(self, match: int, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` as a transaction that may write this match, its hands and their reviews."""

        def noted(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            before, result = _last_hand(db, match), work(db)
            if not self.on_disk:
                self._unsaved_matches.setdefault(match, before)
            return result

        return self.transaction(noted)

    def change_hand(self, hand: int, query: str, *values: object) -> None:
        """Run a query whose first value is the hand's id. Nothing happens for an unknown hand."""
        for (match,) in self.rows("SELECT match FROM hands WHERE id = ?", hand):
            self.change_match(match, lambda db: db.execute(query, (hand, *values)))

    def change_row(self, table: str, work: Callable[[sqlite3.Connection], int]) -> int:
        """Run `work`, which writes or deletes one row that belongs to no match and returns its id.

        Return that id. A new row should take its id from `new_id`.
        """

        def noted(db: sqlite3.Connection) -> int:
            db.execute("BEGIN IMMEDIATE")
            row = work(db)
            if not self.on_disk:
                self._unsaved_rows.add((table, row))
            return row

        return self.transaction(noted)

    def change_many(self, work: Callable[[Changes], T]) -> T:
        """Run `work` as one transaction that may write any number of matches and other rows."""

        def noted(db: sqlite3.Connection) -> T:
            db.execute("BEGIN IMMEDIATE")
            result = work(changes := Changes(db))
            if not self.on_disk:
                self._unsaved_matches = changes.matches | self._unsaved_matches
                self._unsaved_rows |= changes.rows
            return result

        return self.transaction(noted)

    def flush(self, at_once: bool = False) -> None:
        """Try to save the unsaved changes, at most every two seconds unless `at_once`."""
        due = at_once or time.monotonic() - self._last_try >= _SECONDS_BETWEEN_TRIES
        if not (self.unsaved and due):
            return
        self._last_try = time.monotonic()
        with suppress(StorageError):
            with closing(Database(self.path, self.migrations, self.notify)) as file:
                file.transaction(self._write_unsaved)
                self._unsaved_settings, self._unsaved_matches, self.on_disk = {}, {}, True
                self._unsaved_rows = set()
                self._open()
            self.notify(LazyText("Everything is saved again."))

    def _write_unsaved(self, file: sqlite3.Connection) -> None:
        file.execute("BEGIN IMMEDIATE")
        for name, before in self._unsaved_settings.items():
            _merge_setting(file, name, before, _setting(self._connection, name))
        for table, changed in self._unsaved_rows:
            file.execute(f"DELETE FROM {table} WHERE id = ?", [changed])
            for row in self.rows(f"SELECT * FROM {table} WHERE id = ?", changed):
                _replace_row(file, table, row)
        for match, before in self._unsaved_matches.items():
            mine, theirs = _last_hand(self._connection, match), _last_hand(file, match)
            # If another window has gone on with it meanwhile, ours becomes a match of its own.
            played, split = mine != before or not theirs, len({before, mine, theirs}) == 3
            saved_as = new_id(file, "matches") if split else match
            for row in self.rows("SELECT * FROM matches WHERE id = ?", match) if played else ():
                _replace_row(file, "matches", row, id=saved_as)
            for row in self.rows("SELECT * FROM hands WHERE match = ? ORDER BY id", match):
                hand = new_id(file, "hands") if split else row["id"]
                query = "SELECT 1 FROM hands WHERE id = ? AND assisted"
                assisted = bool(row["assisted"] or file.execute(query, [row["id"]]).fetchone())
                query = "SELECT 1 FROM hands WHERE match = ? AND number = ?"
                if played or not file.execute(query, (match, row["number"])).fetchone():
                    _replace_row(file, "hands", row, id=hand, match=saved_as)
                if assisted:
                    file.execute("UPDATE hands SET assisted = 1 WHERE id = ?", [hand])
                for table in ("verdicts", "practice", "reports"):
                    for each in self.rows(f"SELECT * FROM {table} WHERE hand = ?", row["id"]):
                        _replace_row(file, table, each, hand=hand)

    def close(self) -> None:
        """Try once more to save the unsaved changes, which are otherwise lost, and close."""
        self.flush(at_once=True)
        super().close()
