"""This module adds a History file to the store, so that nothing is lost and nothing is doubled.

Ids differ between devices, so a match is known by its start and its set-up, and a hand by its deal
and its moves. If a match has gone on differently on two devices, the file's hands from there on
become a match of their own.
"""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.storage import history_file
from cardtable.storage.buffered import Changes
from cardtable.storage.database import PARSE_ERRORS
from cardtable.storage.history_file import FiledHand, FiledMatch, HistoryFile, hidden_name
from cardtable.storage.settings import Settings
from cardtable.storage.store import Store

_CLOCK_IDS = range(2**40, 2**34 * 10**6)
"""Ids in this range are times in microseconds. The first release counted from 1."""
_SPLIT = "+"
"""An online match's name must be unique, so this is appended for one that has been split off."""


@dataclass
class Added:
    """Counts what a file has added to the store, or has brought up to date."""

    matches: int = 0
    hands: int = 0
    reviews: int = 0
    puzzles: int = 0
    analyses: int = 0
    steps: int = 0
    """This counts the newly solved steps of the courses or, if that is more, their chapters."""
    best_runs: int = 0
    damaged: int = 0
    """This counts the file's rows that were left out."""


class _Played(NamedTuple):
    """Holds how far a hand has been played."""

    record: Record
    is_over: bool
    assisted: bool

    @property
    def rank(self) -> tuple[Any, ...]:
        """Return a key that is greater for the version of a deal that counts as the later."""
        return self.is_over, self.assisted, len(self.record.moves), self.record.moves

    def leads_to(self, other: "_Played") -> bool:
        """Tell whether the `other` hand is this one, as it is or after more play."""
        mine, theirs = self.record.moves, other.record.moves
        if self.record.with_moves(theirs) != other.record:
            return False
        shared = min(len(mine), len(theirs))
        if mine[:shared] == theirs[:shared]:
            return len(mine) <= len(theirs)
        # A take-back replaces moves, and marks its hand as assisted.
        return not self.is_over and other.assisted and self.rank < other.rank


class _Twin(NamedTuple):
    """Names the store's version of a hand in the file."""

    id: int
    match: int
    is_behind: bool


def _origin(match: sqlite3.Row) -> tuple[Any, ...]:
    """Return what a match has in common with its copies on other devices."""
    name = match["online"] and hidden_name(str(match["online"]).rstrip(_SPLIT))
    return name or match["started"], match["setup"], match["seat"], match["day"]


def _last_answer(schedule: str | None, solved: int) -> tuple[str, bool]:
    """Return a key that is greater for the puzzle's schedule that was answered later."""
    with suppress(*PARSE_ERRORS, RecursionError):
        return str(msgspec.json.decode(schedule or "")["last_review"]), False
    return "", bool(solved)


class _Merger:
    """Adds one file's rows within one transaction."""

    def __init__(self, changes: Changes, file: HistoryFile) -> None:
        self.changes, self.db, self.added = changes, changes.db, Added(damaged=file.damaged)
        self._copies: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        self._online_names: set[str | None] = set()
        for row in self.db.execute("SELECT * FROM matches ORDER BY id"):
            self._online_names.add(row["online"] and hidden_name(row["online"]))
            self._copies[_origin(row)].append(row["id"])
        for match in file.matches:
            self._add_match(match)
        self._add_analyses(file)
        self._add_attempts(file)

    def _has(self, table: str, where: str, *values: object) -> bool:
        return bool(self.db.execute(f"SELECT 1 FROM {table} WHERE {where}", values).fetchone())

    def _free_id(self, table: str, wanted: int, when: float) -> int:
        """Return an unused id that keeps the table in the order of time."""
        free = wanted if wanted in _CLOCK_IDS else round(when * 10**6)
        while not free or self._has(table, "id = ?", free):
            free += 1
        return free

    def _twin(self, filed: FiledHand, copies: list[int]) -> _Twin | None:
        """Return the closest version of a hand among those matches, or None if it is new."""
        hand, found = filed.hand, []
        theirs = _Played(hand.record, bool(hand.score), hand.assisted)
        query = "SELECT * FROM hands WHERE match = ? AND number = ?"
        for row in (row for each in copies for row in self.db.execute(query, (each, hand.number))):
            with suppress(*PARSE_ERRORS):  # a damaged hand is no version of anything
                record = msgspec.json.decode(row["record"], type=Record)
                mine = _Played(record, row["finished"] is not None, bool(row["assisted"]))
                if (has_all := theirs.leads_to(mine)) or mine.leads_to(theirs):
                    distance = record != hand.record, not has_all, row["id"] != hand.id
                    found.append((distance, _Twin(row["id"], row["match"], not has_all)))
        return min(found)[1] if found else None

    def _add_match(self, filed: FiledMatch) -> None:
        copies = self._copies[_origin(filed.row)]
        pairs = [(each, self._twin(each, copies)) for each in filed.hands]
        new = [each.hand.number for each, twin in pairs if not twin]
        # New hands go on from the last one that the store has, unless others have done so here.
        homes = [twin.match for _each, twin in pairs if twin][-1:] or copies
        taken = f"match = ? AND number IN ({', '.join(map(str, new))})"
        home = next((each for each in homes if not self._has("hands", taken, each)), None)
        if home is None:
            copies.append(home := self._insert_match(filed))
        when = filed.match.started
        for each, twin in pairs:
            when = each.row["finished"] or when
            match = twin.match if twin else home
            hand = twin.id if twin else self._free_id("hands", each.hand.id, when)
            if not twin or twin.is_behind:
                self._write_hand(match, hand, each)
                if each is filed.hands[-1]:
                    self._write_standing(match, filed)
            if each.hand.assisted:
                query = "UPDATE hands SET assisted = 1 WHERE id = ? AND NOT assisted"
                self.changes.write(match, query, hand)
            self._add_review(match, hand, each)

    def _insert_match(self, filed: FiledMatch) -> int:
        row, match = filed.row, filed.match
        own = self._free_id("matches", match.id, match.started)
        name = hidden_name(row["online"]) if match.online else None
        while name and name in self._online_names:
            name += _SPLIT
        self._online_names.add(name)
        values = own, match.setup.game, match.setup.level, row["setup"], match.seat, row["names"]
        query = "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        day = match.day and str(match.day)
        self.changes.write(own, query, *values, name, match.started, row["totals"], match.won, day)
        self.added.matches += 1
        return own

    def _write_hand(self, match: int, hand: int, filed: FiledHand) -> None:
        query = """INSERT INTO hands VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6)
            ON CONFLICT (id) DO UPDATE SET record = ?4, score = ?5, finished = ?6"""
        # The next move is saved only over a record that is written in this release's way.
        number, record, row = filed.hand.number, filed.hand.record.to_json(), filed.row
        score = row["score"] if filed.hand.score else None
        self.changes.write(match, query, hand, match, number, record, score, row["finished"])
        self.added.hands += 1

    def _write_standing(self, match: int, filed: FiledMatch) -> None:
        if not self._has("hands", "match = ? AND number > ?", match, filed.hands[-1].hand.number):
            query = "UPDATE matches SET totals = ?, won = ? WHERE id = ?"
            self.changes.write(match, query, filed.row["totals"], filed.match.won, match)

    def _add_review(self, match: int, hand: int, filed: FiledHand) -> None:
        write = self.changes.write
        query = "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, ?, ?)"
        news = [write(match, query, hand, *each) for each in filed.verdicts]
        if filed.report and not self._has("hands", "id = ? AND assisted", hand):
            query = "INSERT OR IGNORE INTO reports VALUES (?, ?, ?, ?, ?, ?)"
            news.append(write(match, query, hand, *filed.report))
        self.added.reviews += any(news)
        for theirs in filed.practice:
            query = "SELECT * FROM practice WHERE hand = ? AND ply = ?"
            mine = self.db.execute(query, (hand, theirs.ply)).fetchone()
            solved = bool(theirs.solved or (mine and mine["solved"]))
            answered = _last_answer(theirs.schedule, theirs.solved)
            if not mine or answered > _last_answer(mine["schedule"], mine["solved"]):
                query = "REPLACE INTO practice VALUES (?, ?, ?, ?, ?, ?, ?)"
                self.added.puzzles += write(match, query, hand, *theirs._replace(solved=solved))
            elif solved and not mine["solved"]:
                query = "UPDATE practice SET solved = 1 WHERE hand = ? AND ply = ?"
                self.added.puzzles += write(match, query, hand, theirs.ply)

    def _add_analyses(self, file: HistoryFile) -> None:
        known = {code for (code,) in self.db.execute("SELECT code FROM analyses")}
        for wanted, code, changed in file.analyses:
            if code not in known:
                own = self._free_id("analyses", wanted, changed)
                self.changes.add_row("analyses", own, code, changed)
                self.added.analyses += 1

    def _add_attempts(self, file: HistoryFile) -> None:
        table = "puzzle_attempts"
        known = {tuple(row) for row in self.db.execute(f"SELECT game, puzzle, time FROM {table}")}
        for wanted, game, attempt in file.attempts:
            if (game, attempt.puzzle, attempt.time) not in known:
                own = self._free_id(table, wanted, attempt.time)
                self.changes.add_row(table, own, game, *attempt)
                self.added.puzzles += 1


def _add_progress(store: Store, settings: Settings, name: str, theirs: dict[str, Any]) -> int:
    """Add to a setting that has a list or a best figure by game, and count what is new in it."""
    mine, news = store.settings().get(name), 0
    for game, value in theirs.items():
        if isinstance(value, list):
            news += len({*value} - {*mine.get(game, ())})
            mine[game] = sorted({*value, *mine.get(game, ())})
        elif value > mine.get(game, 0):
            mine[game], news = value, news + 1
    if news:
        setattr(settings, name, mine)
        store.save_settings(settings, name)
    return news


def add(store: Store, settings: Settings, name: str, content: bytes) -> Added:
    """Add the History file of that `name` to the store, and its progress to the `settings` in use.

    A file that is none raises a StorageError, and changes nothing.
    """
    file = HistoryFile(name, content)

    def merge(changes: Changes) -> Added:
        if not (store.db.on_disk or store.db.whole):  # what is there already can't be told
            raise StorageError(_("Nothing can be added while your saved games can’t be read."))
        return _Merger(changes, file).added

    added = store.db.change_many(merge)
    chapters, steps, added.best_runs = (
        _add_progress(store, settings, each, file.progress.get(each, {}))
        for each in history_file.PROGRESS
    )
    added.steps = max(chapters, steps)
    return added


def add_file(store: Store, settings: Settings, path: Path) -> Added:
    """Add the History file at that path, as `add` does."""
    with suppress(OSError):
        # Opening and closing the store's own file would release SQLite's locks on it.
        if store.db.path and path.samefile(store.db.path):
            return Added()
    return add(store, settings, path.name, history_file.read_bytes(path))
