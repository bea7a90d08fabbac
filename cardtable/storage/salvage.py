"""These functions read what they can from a database file that is damaged or can't be written."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from cardtable.storage.schema import Migrations, connect, definitions, migrate, version_of

READ_ERRORS = (sqlite3.Error, UnicodeError, MemoryError)
"""SQLite's own messages may quote damaged bytes, and a damaged length may be huge."""
# The header's layout is that of https://sqlite.org/fileformat.html.
_HEADER_SIZE, _PAGE_COUNT = 100, slice(28, 32)
_LAST_ROWID = 2**63 - 1


def _copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    # Without this, SQLite refuses a file that has fewer pages than its header says.
    db.execute("PRAGMA writable_schema = ON")
    version_of(db)  # a locked file fails here, where a backup would wait for ever
    db.backup(copy := connect())
    return copy


def has_log(path: Path) -> bool:
    """Return whether a write-ahead log beside the file holds its latest commits."""
    log = path.with_name(f"{path.name}-wal")
    return log.exists() and log.stat().st_size > 0


def protect_log(path: Path) -> None:
    """Give an emptied database a few bytes, or SQLite would delete the log that has its data."""
    if has_log(path) and not (path.exists() and path.stat().st_size > 1):
        path.write_bytes(bytes(_HEADER_SIZE))


def copy_of_file(path: Path) -> sqlite3.Connection:
    """Copy a database into memory, even from a folder that is full or read-only."""
    uri = path.resolve().as_uri() + ("?mode=ro" if has_log(path) else "?immutable=1")
    with suppress(sqlite3.OperationalError), closing(connect(uri, uri=True)) as db:
        return _copy_in_memory(db)
    # Reading the log takes an index, which a sole reader keeps in memory.
    with closing(connect(path)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return _copy_in_memory(db)


def header_forbids_writing(path: Path) -> bool:
    """Return whether a damaged bit in its header makes the file, and each copy, read-only."""
    with suppress(*READ_ERRORS, OSError), closing(copy_of_file(path)) as copy:
        try:
            copy.execute("PRAGMA user_version = 0")
        except sqlite3.OperationalError:
            return True
    return False


def copy_with_new_header(path: Path) -> sqlite3.Connection:
    """Copy a damaged file into memory, under a header that trusts nothing of the old one."""
    data = path.read_bytes()
    if has_log(path):
        with suppress(*READ_ERRORS), closing(copy_of_file(path)) as logged:
            data = logged.serialize()
    with closing(connect()) as model:  # all our files are made with SQLite's defaults
        model.execute("CREATE TABLE any (value)")
        header = bytearray(model.serialize()[:_HEADER_SIZE])
    header[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size
    (copy := connect()).deserialize(header + data[_HEADER_SIZE:])
    return copy


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
    """Yield the table's rows, rowid first, and skip the pages that are lost."""
    seen: set[int] = set()

    def walk(rowid: int, beyond: str, order: str) -> Iterator[sqlite3.Row]:
        # Each row has its own query, because a cursor reads ahead into the damage.
        query = f"SELECT rowid, * FROM {table} WHERE rowid {beyond} ? ORDER BY rowid {order}"
        query += " LIMIT 1"
        with suppress(*READ_ERRORS):
            while (row := db.execute(query, [rowid]).fetchone()) and row[0] not in seen:
                seen.add(rowid := row[0])
                yield row

    # From where a walk got stuck, probe ever further ahead, and walk both ways from each probe.
    start, step = 0, 0
    while (probe := start + step) < _LAST_ROWID:
        yield from walk(probe + 1, "<", "DESC")
        step += step // 4 + 1
        for row in walk(probe, ">", "ASC"):
            start, step = max(row[0], probe), 1
            yield row


def _names(db: sqlite3.Connection) -> set[str]:
    return {name for _kind, name, *_rest in definitions(db)}


def _likeliest_version(damaged: sqlite3.Connection, migrations: Migrations) -> int:
    """Tell the schema version by the names of the tables and indexes, as the header may lie."""
    found = _names(damaged)
    differences = lambda version: len(found ^ _names(migrate(connect(), migrations[:version])))
    return min(range(len(migrations), 0, -1), key=differences)


def salvage(damaged: sqlite3.Connection, migrations: Migrations) -> sqlite3.Connection:
    """Return a sound database with every row that can be read. Both databases are in memory."""
    damaged.execute("PRAGMA writable_schema = ON")
    sound = migrate(connect(), migrations[: _likeliest_version(damaged, migrations)])
    # A damaged definition is found by its name or, if that is what is damaged, by its SQL.
    bare = "replace(replace({}, ' ', ''), char(10), '')".format
    for definition in definitions(sound):
        with suppress(*READ_ERRORS), damaged:
            damaged.execute(
                "UPDATE sqlite_master SET (type, name, tbl_name, sql) = (?1, ?2, ?3, ?4)"
                f" WHERE name = ?2 OR {bare('sql')} = {bare('?4')}",
                definition,
            )
    damaged.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")
    for table in [name for kind, name, *_ in definitions(sound) if kind == "table"]:
        for row in _readable_rows(damaged, table):
            with suppress(*READ_ERRORS), sound:
                marks = ", ".join("?" * (len(row) - 1))
                sound.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row[1:])
    return migrate(sound, migrations)
