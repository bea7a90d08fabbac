"""This person's matches, hands and settings."""

import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.engine.record import Record
from cardtable.language import _
from cardtable.storage.database import Database, data_folder, open_or_improvise
from cardtable.storage.reviews import Reviews
from cardtable.storage.settings import Settings, Setup

MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        setup TEXT NOT NULL,
        seat INTEGER NOT NULL,
        names TEXT NOT NULL,
        online TEXT UNIQUE,
        started REAL NOT NULL,
        totals TEXT NOT NULL,
        won INTEGER
    );
    CREATE INDEX matches_by_game ON matches (game, id);
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        score TEXT,
        finished REAL,
        UNIQUE (match, number)
    );
    CREATE INDEX hands_by_finish ON hands (finished);
    CREATE TABLE verdicts (
        hand INTEGER NOT NULL REFERENCES hands,
        ply INTEGER NOT NULL,
        loss REAL NOT NULL,
        mistake INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        verdict TEXT NOT NULL,
        PRIMARY KEY (hand, ply)
    )
    """,
)


def default_path() -> Path:
    return data_folder() / "cardtable.sqlite3"


@dataclass(frozen=True)
class StoredMatch:
    id: int
    setup: Setup
    seat: int
    names: list[str]
    online: bool
    started: float
    totals: list[int]
    won: bool | None
    """None until the match is over."""


@dataclass(frozen=True)
class StoredHand:
    id: int
    match: StoredMatch
    number: int
    record: Record
    assisted: bool
    score: list[int] | None
    """None until the hand is over."""


class Progress(NamedTuple):
    """A hand as it stands, and the match with it."""

    number: int
    record: Record
    assisted: bool
    score: list[int] | None
    totals: list[int]
    won: bool | None


class OvertakenError(StorageError):
    """Another program has played on in the same match."""


class Tally(NamedTuple):
    game: str
    level: str
    matches: int
    won: int


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _match(row: sqlite3.Row) -> StoredMatch:
    return StoredMatch(
        id=row["id"],
        setup=msgspec.json.decode(row["setup"], type=Setup),
        seat=row["seat"],
        names=msgspec.json.decode(row["names"]),
        online=row["online"] is not None,
        started=row["started"],
        totals=msgspec.json.decode(row["totals"]),
        won=None if row["won"] is None else bool(row["won"]),
    )


class Store:
    def __init__(self, database: Database, notice: str | None = None) -> None:
        self.db, self.notice = database, notice
        self.reviews = Reviews(database)

    @classmethod
    def open(cls, path: Path | None = None) -> "Store":
        """Raises a StorageError if the file can't be used."""
        return cls(Database(path or default_path(), MIGRATIONS))

    @classmethod
    def open_for_play(cls, path: Path | None = None) -> "Store":
        """Never fails: `notice` tells of any trouble."""
        return cls(*open_or_improvise(path or default_path(), MIGRATIONS))

    def settings(self) -> Settings:
        stored = {
            name: msgspec.json.decode(value)
            for name, value in self.db.rows("SELECT * FROM settings")
        }
        return msgspec.convert(stored, Settings)

    def save_settings(self, settings: Settings, *names: str) -> None:
        """Writes the named ones only, so that two windows don't undo each other."""
        rows = [(name, _json(getattr(settings, name))) for name in names]
        with self.db.transaction() as db:
            db.executemany("REPLACE INTO settings VALUES (?, ?)", rows)

    def add_match(
        self, setup: Setup, seat: int, names: list[str], online: str | None = None
    ) -> int:
        """`online` is the server's name for the match: adding it again finds the first."""
        values = setup.game, setup.level, _json(setup), seat, _json(names), online, time.time()
        with self.db.transaction() as db:
            query = """INSERT INTO matches
                (game, level, setup, seat, names, online, started, totals)
                VALUES (?, ?, ?, ?, ?, ?, ?, '[]') ON CONFLICT (online) DO UPDATE SET seat = seat
                RETURNING id"""
            return int(db.execute(query, values).fetchone()[0])

    def save_hand(self, match: int, now: Progress, before: Record | None) -> int:
        """`before` is what this program last saved of the hand. Returns the hand's id."""
        over = now.score is not None
        values = {
            "match": match,
            "number": now.number,
            "record": now.record.to_json(),
            "before": before and before.to_json(),
            "assisted": now.assisted,
            "score": _json(now.score) if over else None,
            "finished": time.time() if over else None,
        }
        query = """INSERT INTO hands (match, number, record, assisted, score, finished)
            VALUES (:match, :number, :record, :assisted, :score, :finished)
            ON CONFLICT (match, number) DO UPDATE
            SET record = :record, assisted = :assisted, score = :score, finished = :finished
            WHERE record IN (:before, :record) RETURNING id"""
        with self.db.transaction() as db:
            if (row := db.execute(query, values).fetchone()) is None:
                raise OvertakenError(_("This match has gone on in another window."))
            query = "UPDATE matches SET totals = ?, won = ? WHERE id = ?"
            db.execute(query, (_json(now.totals), now.won, match))
        return int(row[0])

    def _hands(self, where: str, *values: object) -> list[StoredHand]:
        query = f"""SELECT hands.id AS hand, number, record, assisted, score, matches.*
            FROM hands JOIN matches ON matches.id = match WHERE {where}"""
        return [
            StoredHand(
                id=row["hand"],
                match=_match(row),
                number=row["number"],
                record=msgspec.json.decode(row["record"], type=Record),
                assisted=bool(row["assisted"]),
                score=row["score"] and msgspec.json.decode(row["score"]),
            )
            for row in self.db.rows(query, *values)
        ]

    def hand(self, hand: int) -> StoredHand:
        return self._hands("hands.id = ?", hand)[0]

    def hands_of(self, match: int) -> list[StoredHand]:
        return self._hands("match = ? ORDER BY number", match)

    def last_hand(self) -> StoredHand | None:
        """The latest finished one: replaying another would show cards still in play."""
        return next(iter(self._hands("finished IS NOT NULL ORDER BY finished DESC LIMIT 1")), None)

    def hand_to_continue(self, game: str) -> StoredHand | None:
        latest = """match = (SELECT max(id) FROM matches WHERE game = ? AND online IS NULL
            AND EXISTS (SELECT 1 FROM hands WHERE match = matches.id))"""
        hands = self._hands(f"{latest} AND won IS NULL ORDER BY number DESC LIMIT 1", game)
        return next(iter(hands), None)

    def match_count(self) -> int:
        return int(self.db.rows("SELECT count(*) FROM matches")[0][0])

    def matches(self, skip: int, count: int) -> list[StoredMatch]:
        """The newest first."""
        query = "SELECT * FROM matches ORDER BY id DESC LIMIT ? OFFSET ?"
        return [_match(row) for row in self.db.rows(query, count, skip)]

    def tallies(self) -> list[Tally]:
        query = """SELECT game, level, count(*), sum(won) FROM matches
            WHERE won IS NOT NULL AND online IS NULL GROUP BY game, level"""
        return [Tally(*row) for row in self.db.rows(query)]

    def records(self) -> Iterator[str]:
        """Every hand as JSON, oldest first."""
        last = 0
        while rows := self.db.rows(
            "SELECT id, record FROM hands WHERE id > ? ORDER BY id LIMIT 1000", last
        ):
            yield from (row["record"] for row in rows)
            last = rows[-1]["id"]
