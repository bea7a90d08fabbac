"""This module writes and reads a History file, which takes a person's play to another device.

The file is a database in the saved games' own format, without anything that belongs to a device.
Anyone may have written one, so every row is checked before it is used.
"""

import hashlib
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.engine.verdict import Verdict
from cardtable.games import GAMES
from cardtable.language import N_, LazyText
from cardtable.storage import rows, salvage
from cardtable.storage.database import MAX_VERSION, PARSE_ERRORS, T
from cardtable.storage.export import unusable
from cardtable.storage.puzzles import Attempt, read_attempt
from cardtable.storage.reviews import GREATEST_LOSS
from cardtable.storage.rows import StoredHand, StoredMatch, UnixTime, require
from cardtable.storage.schema import connect, definitions, matches_schema, migrate, version_of
from cardtable.storage.store import MIGRATIONS, Store

PROGRESS = "learnt", "steps_done", "best_runs"
"""Only these settings go into the file."""
_TABLES = "matches", "hands", "verdicts", "practice", "reports", "analyses", "puzzle_attempts"
# The header's layout is that of https://sqlite.org/fileformat.html.
_MAGIC, _HEADER_SIZE = b"SQLite format 3\0", 100
_PAGE_SIZE, _JOURNAL_MODES, _PAGE_COUNT = slice(16, 18), slice(18, 20), slice(28, 32)
_REPLAYED_AT_ONCE = 1000
_EMPTY = N_("{name} is empty.")
_RECORDS = N_("{name} holds exported records, and is no History file. Save History as a file.")
_FOREIGN = N_("{name} is no History file of cardtable.")
_CUT = N_("{name} is incomplete. Copy or save it again.")
_NEWER = N_("{name} is from a newer cardtable. Update to add it.")
_DAMAGED = N_("{name} is damaged. Copy or save it again.")
_Loss = Annotated[float, msgspec.Meta(ge=-GREATEST_LOSS, le=GREATEST_LOSS)]


class Judged(NamedTuple):
    """Holds a row of the table `verdicts`, without its hand."""

    ply: int
    loss: _Loss
    mistake: int
    solved: int
    verdict: str


class Practised(NamedTuple):
    """Holds a row of the table `practice`, without its hand."""

    ply: int
    game: str
    idea: str
    due: Annotated[float, msgspec.Meta(ge=0, le=2**40)]
    solved: int
    schedule: str | None


class Report(NamedTuple):
    """Holds a row of the table `reports`, without its hand."""

    game: str
    judge: str
    finished: UnixTime
    loss: _Loss
    costs: str


class FiledAnalysis(NamedTuple):
    """Holds a row of the table `analyses`. Its code is checked when the analyses are listed."""

    id: int
    code: str
    changed: UnixTime


@dataclass
class FiledHand:
    """Holds a hand in a History file, with its review and its puzzles."""

    hand: StoredHand
    row: sqlite3.Row
    verdicts: list[Judged] = field(default_factory=list)
    practice: list[Practised] = field(default_factory=list)
    report: Report | None = None


class FiledMatch(NamedTuple):
    """Holds a match in a History file, with its sound hands in their order."""

    match: StoredMatch
    row: sqlite3.Row
    hands: list[FiledHand]


def hidden_name(online: object) -> str:
    """Return an online match's name without its table's code, which would let anyone join."""
    name = str(online)
    return name if name.startswith("#") else f"#{hashlib.sha256(name.encode()).hexdigest()}"


def contents(store: Store) -> bytes:
    """Return the store's History file, with all that is not saved yet."""

    def copy(db: sqlite3.Connection) -> bytes:
        db.execute("BEGIN")  # another window may be playing on
        with closing(migrate(connect(), MIGRATIONS)) as file, file:
            for name in PROGRESS:
                saved = db.execute("SELECT * FROM settings WHERE name = ?", [name])
                file.executemany("INSERT INTO settings VALUES (?, ?)", saved)
            file.create_function("hidden", 1, lambda name: name and hidden_name(name))
            for table in _TABLES:
                found = db.execute(f"SELECT * FROM {table}")
                marks = ["hidden(?)" if name == "online" else "?" for name, *_ in found.description]
                file.executemany(f"INSERT INTO {table} VALUES ({', '.join(marks)})", found)
            file.commit()
            return file.serialize()

    return store.db.transaction(copy)


def read_bytes(path: Path) -> bytes:
    """Return a file's contents for `HistoryFile`, with what a database still has in its log."""
    try:
        if salvage.has_log(path):
            with closing(salvage.copy_of_file(path)) as db:
                return db.serialize()
        with path.open("rb") as file:
            header = file.read(_HEADER_SIZE)  # anything else may be huge, and is refused anyway
            return header + file.read() if header.startswith(_MAGIC) else header
    except OSError as error:
        raise unusable(path, error) from error
    except salvage.READ_ERRORS as error:
        raise StorageError(LazyText(_DAMAGED, name=path.name)) from error


def _fault_in_header(content: bytes) -> str | None:
    if not content:
        return _EMPTY
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _RECORDS
    if not _MAGIC.startswith(content[: len(_MAGIC)]):
        return _FOREIGN
    size = int.from_bytes(content[_PAGE_SIZE]) * int.from_bytes(content[_PAGE_COUNT])
    return _CUT if len(content) < max(size, _HEADER_SIZE) else None


def _fault_in_database(db: sqlite3.Connection) -> str | None:
    version, names = version_of(db), {name for _kind, name, *_ in definitions(db)}
    if not names >= {"settings", "matches", "hands", "verdicts"}:
        return _FOREIGN
    if len(MIGRATIONS) < version <= MAX_VERSION:
        return _NEWER
    if not (0 < version <= len(MIGRATIONS) and matches_schema(db, MIGRATIONS[:version])):
        return _DAMAGED
    return None if db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok" else _DAMAGED


class HistoryFile:
    """Holds the sound rows of a History file, or of any release's own database."""

    def __init__(self, name: str, content: bytes) -> None:
        """Read the file of that `name`, or raise a StorageError that says why it is none."""
        self.damaged = 0
        """This counts the rows that were left out."""
        if fault := _fault_in_header(content):
            raise StorageError(LazyText(fault, name=name))
        copy = bytearray(content)
        copy[_JOURNAL_MODES] = b"\1\1"  # a database in memory can't have a write-ahead log
        try:
            with closing(connect()) as self._db:
                self._db.deserialize(copy)
                self._db.execute("PRAGMA trusted_schema = OFF")
                if fault := _fault_in_database(self._db):
                    raise StorageError(LazyText(fault, name=name))
                migrate(self._db, MIGRATIONS)
                self.matches = self._read_matches()
                self.analyses = self._read("analyses", _analysis)
                self.attempts = self._read("puzzle_attempts", _attempt)
                only_progress = f"WHERE name IN {PROGRESS}"
                self.progress: dict[str, Any] = dict(
                    self._read("settings", rows.read_setting, only_progress)
                )
        except salvage.READ_ERRORS as error:
            raise StorageError(LazyText(_DAMAGED, name=name)) from error

    def _read(self, table: str, parse: Callable[[sqlite3.Row], T], where: str = "") -> list[T]:
        parsed = []
        for row in self._db.execute(f"SELECT * FROM {table} {where} ORDER BY rowid"):
            try:
                parsed.append(parse(row))
            except (*PARSE_ERRORS, OverflowError, RecursionError):
                self.damaged += 1
        return parsed

    def _read_matches(self) -> list[FiledMatch]:
        read = self._read("matches", lambda row: FiledMatch(rows.read_match(row, False), row, []))
        matches = {each.match.id: each for each in read}

        def hand(row: sqlite3.Row) -> FiledHand:
            msgspec.convert((row["record"], row["finished"]), tuple[str, UnixTime | None])
            return FiledHand(rows.read_hand_unplayed(row, matches[row["match"]].match), row)

        hands = self._legal(self._read("hands", hand))
        for each in sorted(hands, key=lambda each: each.hand.number):
            matches[each.hand.match.id].hands.append(each)
        # A puzzle from an unfinished hand would show its cards.
        self._read_reviews({each.hand.id: each for each in hands if each.hand.score})
        return [each for each in read if each.hands]

    def _legal(self, hands: list[FiledHand]) -> list[FiledHand]:
        legal = []
        for start in range(0, len(hands), _REPLAYED_AT_ONCE):
            some = hands[start : start + _REPLAYED_AT_ONCE]
            faults = rows.replay_faults([(each.row, each.hand.record) for each in some])
            legal += [each for index, each in enumerate(some) if index not in faults]
            self.damaged += len(faults)
        return legal

    def _read_reviews(self, hands: dict[int, FiledHand]) -> None:
        def verdict(row: sqlite3.Row) -> None:
            own, judged = hands[row["hand"]], msgspec.convert(row[1:], Judged)
            require(0 <= judged.ply < len(own.hand.record.moves), "there is no such move")
            msgspec.json.decode(judged.verdict, type=Verdict)
            own.verdicts.append(judged)

        def puzzle(row: sqlite3.Row) -> None:
            own, practised = hands[row["hand"]], msgspec.convert(row[1:], Practised)
            require(0 <= practised.ply < len(own.hand.record.moves), "there is no such move")
            require(practised.game == own.hand.record.game, "the puzzle is another game's")
            own.practice.append(practised)

        def report(row: sqlite3.Row) -> None:
            own, found = hands[row["hand"]], msgspec.convert(row[1:], Report)
            require(found.game == own.hand.record.game, "the report is another game's")
            msgspec.json.decode(found.costs, type=dict[str, _Loss])
            own.report = found

        for table, parse in {"verdicts": verdict, "practice": puzzle, "reports": report}.items():
            self._read(table, parse)


def _analysis(row: sqlite3.Row) -> FiledAnalysis:
    return msgspec.convert(tuple(row), FiledAnalysis)


def _attempt(row: sqlite3.Row) -> tuple[int, str, Attempt]:
    require(row["game"] in GAMES, "the game is unknown")
    return row["id"], row["game"], read_attempt(row)
