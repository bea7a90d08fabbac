"""The store keeps one person's matches, hands and settings."""

import math
import sqlite3
import time
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.engine.record import Record
from cardtable.games import preferences
from cardtable.language import LazyText, _
from cardtable.storage import rows
from cardtable.storage.analyses import AnalysisStore
from cardtable.storage.buffered import BufferedDatabase, new_id
from cardtable.storage.database import data_folder
from cardtable.storage.puzzles import PuzzleStore
from cardtable.storage.reviews import ReviewStore
from cardtable.storage.rows import StoredHand, StoredMatch
from cardtable.storage.settings import Settings, Setup

MIGRATIONS = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE matches (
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
        )""",
        "CREATE INDEX matches_by_game ON matches (game, id)",
        """CREATE TABLE hands (
            id INTEGER PRIMARY KEY,
            match INTEGER NOT NULL REFERENCES matches,
            number INTEGER NOT NULL,
            record TEXT NOT NULL,
            assisted INTEGER NOT NULL,
            score TEXT,
            finished REAL,
            UNIQUE (match, number)
        )""",
        "CREATE INDEX hands_by_finish ON hands (finished)",
        """CREATE TABLE verdicts (
            hand INTEGER NOT NULL REFERENCES hands,
            ply INTEGER NOT NULL,
            loss REAL NOT NULL,
            mistake INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            verdict TEXT NOT NULL,
            PRIMARY KEY (hand, ply)
        )""",
    ],
    [
        """CREATE INDEX puzzles ON verdicts (hand DESC, ply, mistake, solved)
            WHERE mistake AND NOT solved""",
        "CREATE INDEX assisted_hands ON hands (match, assisted) WHERE assisted",
    ],
    [
        """CREATE TABLE practice (
            hand INTEGER NOT NULL REFERENCES hands,
            ply INTEGER NOT NULL,
            game TEXT NOT NULL,
            idea TEXT NOT NULL,
            due REAL NOT NULL,
            solved INTEGER NOT NULL,
            schedule TEXT,
            PRIMARY KEY (hand, ply)
        )""",
        """INSERT INTO practice
            SELECT hand, ply, game, '',
                (solved = 1) * (strftime('%s') + 7 * 86400), solved = 1, NULL
            FROM verdicts JOIN hands ON hand = hands.id JOIN matches ON match = matches.id
            WHERE mistake""",
        "CREATE INDEX practice_by_game ON practice (game, due, idea, solved)",
        "DROP INDEX puzzles",
        """CREATE TABLE reports (
            hand INTEGER PRIMARY KEY REFERENCES hands,
            game TEXT NOT NULL,
            judge TEXT NOT NULL,
            finished REAL NOT NULL,
            loss REAL NOT NULL,
            costs TEXT NOT NULL
        )""",
        "CREATE INDEX reports_by_game ON reports (game, judge, finished, loss)",
        "CREATE INDEX latest_reports ON reports (game, finished)",
        "ALTER TABLE matches ADD COLUMN day TEXT",
        "CREATE INDEX daily_matches ON matches (game, day) WHERE day IS NOT NULL",
    ],
    [
        """CREATE TABLE analyses (
            id INTEGER PRIMARY KEY,
            code TEXT NOT NULL,
            changed REAL NOT NULL
        )""",
        """CREATE TABLE puzzle_attempts (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            idea TEXT NOT NULL,
            solved INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            puzzle_rating REAL NOT NULL,
            time REAL NOT NULL
        )""",
        "CREATE INDEX puzzle_attempts_by_game ON puzzle_attempts (game, id)",
    ],
]
_ASSISTED = "EXISTS (SELECT 1 FROM hands WHERE match = matches.id AND assisted)"
_HAS_FINISHED = "EXISTS (SELECT 1 FROM hands WHERE match = matches.id AND finished IS NOT NULL)"


def default_path() -> Path:
    """Return the path of the file that all of this person's windows and commands share."""
    return data_folder() / "cardtable.sqlite3"


class HandSnapshot(NamedTuple):
    """Holds what is saved after each move: the state of the hand and of its match."""

    number: int
    record: Record
    assisted: bool
    score: list[int] | None
    totals: list[int]
    won: bool | None


class WriteConflictError(StorageError):
    """Another program has played on in the same match."""


class Tally(NamedTuple):
    """Counts the finished matches against one level of one game, without online ones."""

    game: str
    level: str
    matches: int
    won: int
    """This counts only the wins in which no hand was assisted."""
    won_with_help: int


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    """Reads and writes the saved games. Trouble with the file is put in `notices`, not raised."""

    def __init__(self, path: Path | None = None) -> None:
        self.notices: list[LazyText] = []
        self.db = BufferedDatabase(path or default_path(), MIGRATIONS, self.notices.append)
        self.reviews, self.puzzles = ReviewStore(self.db), PuzzleStore(self.db)
        self.analyses = AnalysisStore(self.db)

    def saved_settings(self) -> dict[str, object]:
        """Return the settings that have ever been saved, as plain JSON by name."""
        return dict(self.db.read("settings", "", (), rows.read_setting))

    def settings(self) -> Settings:
        """Read the settings afresh, with the defaults for those that were never saved."""
        chosen = self.saved_settings()
        games = {name: chosen.get(name, each.default) for name, each in preferences().items()}
        settings = msgspec.convert(chosen | {"preferences": games}, Settings)
        settings.last_stored.update(chosen)
        return settings

    def save_settings(self, settings: Settings, *names: str) -> None:
        """Save what has changed in the named settings, so that no window undoes another's."""
        values = {name: msgspec.json.decode(_json(settings.get(name))) for name in names}
        self.db.change_settings(settings.last_stored, values)
        settings.last_stored.update(values)

    def add_match(
        self,
        setup: Setup,
        seat: int,
        names: list[str],
        online: str | None = None,
        day: date | None = None,
    ) -> int:
        """Store a new match and return its id.

        `online` is the server's name for the match, and adding that again returns the same id. With
        a `day`, the match is that day's deal.
        """
        for (known,) in self.db.rows("SELECT id FROM matches WHERE online = ?", online):
            return int(known)
        match = self.db.transaction(lambda db: new_id(db, "matches"))
        values = match, setup.game, setup.level, _json(setup), seat, _json(names), online
        query = "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, '[]', NULL, ?)"
        dates = time.time(), day and str(day)
        self.db.change_match(match, lambda db: db.execute(query, (*values, *dates)))
        return match

    def save_hand(self, match: int, now: HandSnapshot, before: Record | None) -> int:
        """Save a hand and its match's totals, and return the hand's id.

        `before` is what this program last saved of the hand. If another has played on since,
        nothing is saved and a WriteConflictError is raised.
        """
        over = now.score is not None
        values = {
            "match": match,
            "number": now.number,
            "record": now.record.to_json(),
            "before": before and before.to_json(),
            "assisted": now.assisted,
            "score": _json(now.score) if over else None,
            "finished": time.time() if over else None,
            "totals": _json(now.totals),
            "won": now.won,
        }
        standing = """UPDATE matches SET totals = :totals, won = :won WHERE id = :match
            AND NOT EXISTS (SELECT 1 FROM hands WHERE match = :match AND number > :number)"""
        hand = """INSERT INTO hands
            VALUES (:id, :match, :number, :record, :assisted, :score, :finished)
            ON CONFLICT (match, number) DO UPDATE SET record = :record, score = :score,
                finished = :finished, assisted = assisted OR :assisted
            WHERE record IN (:before, :record) RETURNING id"""

        def save(db: sqlite3.Connection) -> int:
            if db.execute(standing, values).rowcount:
                for (saved,) in db.execute(hand, values | {"id": new_id(db, "hands")}).fetchall():
                    return int(saved)
            raise WriteConflictError(_("This match has gone on in another window."))

        return self.db.change_match(match, save)

    def hand_id(self, match: int, number: int) -> int | None:
        """Return the id of the match's hand with that number, or None if there is none."""
        query = "SELECT id FROM hands WHERE match = ? AND number = ?"
        return next((row[0] for row in self.db.rows(query, match, number)), None)

    def _matches(self, clauses: str, *values: object) -> list[StoredMatch]:
        def read(row: sqlite3.Row) -> StoredMatch:
            query = f"SELECT 1 FROM matches WHERE id = ? AND {_ASSISTED}"
            return rows.read_match(row, bool(self.db.rows(query, row["id"])))

        return self.db.read("matches", clauses, values, read)

    def _hands(self, where: str, *values: object) -> list[StoredHand]:
        def read(row: sqlite3.Row) -> StoredHand | None:
            matches = self._matches("WHERE id = ?", row["match"])
            return rows.read_hand(row, matches[0]) if matches else None

        # The hands of a match that was set aside are still exported, but not listed.
        clauses = f"WHERE EXISTS (SELECT 1 FROM matches WHERE id = match) AND {where}"
        hands = self.db.read("hands", clauses, values, read)
        if None in hands:
            hands = self.db.read("hands", clauses, values, read)
        return [hand for hand in hands if hand]

    def hand(self, hand: int) -> StoredHand | None:
        """Return the hand with that id, or None if it is gone or it or its match is damaged."""
        return next(iter(self._hands("id = ?", hand)), None)

    def hands_of(self, match: int, last: int = -1) -> list[StoredHand]:
        """Return the match's hands, or its `last` few, in their order, with the unfinished one."""
        return self._hands("match = ? ORDER BY number DESC LIMIT ?", match, last)[::-1]

    def records_before(self, match: int | None, number: int) -> list[Record]:
        """Return the match's finished hands before that number, without checking their moves."""
        clauses = "WHERE match = ? AND number < ? AND finished IS NOT NULL ORDER BY number"
        return self.db.read("hands", clauses, (match, number), rows.read_record)

    def latest_hand_of(self, match: int) -> StoredHand | None:
        """Return the match's latest sound hand, finished or not, or None if it has none."""
        return next(iter(self._hands("match = ? ORDER BY number DESC LIMIT 1", match)), None)

    def last_hand(self) -> StoredHand | None:
        """Return the hand that was finished last. Replaying an open one would show its cards."""
        # After the clock is set back, older hands seem to be finished later than the newest.
        newest = "SELECT finished FROM hands WHERE +finished IS NOT NULL ORDER BY id DESC LIMIT 1"
        where = f"finished <= max(?, ({newest})) ORDER BY finished DESC LIMIT 1"
        return next(iter(self._hands(where, time.time())), None)

    def hand_to_continue(self, game: str, before: float = math.inf) -> StoredHand | None:
        """Return the last hand of the game's latest match against computers, if that goes on.

        Only the matches with an id `before` that one count.
        """
        latest = """WHERE game = ? AND id < ? AND +online IS NULL AND +day IS NULL
            AND EXISTS (SELECT 1 FROM hands WHERE match = matches.id) ORDER BY id DESC LIMIT 1"""
        matches = self._matches(latest, game, before)
        return self.latest_hand_of(matches[0].id) if matches and matches[0].won is None else None

    def daily_hand(self, game: str, day: date) -> StoredHand | None:
        """Return the first try at that day's deal, finished or not.

        Of the tries that several devices have made, a finished one comes before any other.
        """
        clauses = f"WHERE game = ? AND day = ? ORDER BY {_HAS_FINISHED} DESC, id LIMIT 1"
        matches = self._matches(clauses, game, str(day))
        return self.latest_hand_of(matches[0].id) if matches else None

    def days_played(self, game: str) -> set[date]:
        """Return the days whose deal of this game was played to its end."""
        clauses = f"WHERE game = ? AND day IS NOT NULL AND {_HAS_FINISHED}"
        return set(self.db.read("matches", clauses, [game], lambda r: date.fromisoformat(r["day"])))

    def match_count(self) -> int:
        """Count the matches of all games, with the unfinished and the online ones."""
        return int(self.db.rows("SELECT count(*) FROM matches")[0][0])

    def match(self, match: int) -> StoredMatch | None:
        """Return the match with that id, or None if it is gone or damaged."""
        return next(iter(self._matches("WHERE id = ?", match)), None)

    def newer_matches(self, match: int) -> int:
        """Count the matches that `matches` lists before that one."""
        return int(self.db.rows("SELECT count(*) FROM matches WHERE id > ?", match)[0][0])

    def matches(self, skip: int, count: int) -> list[StoredMatch]:
        """Return `count` matches, newest first, after skipping the newest `skip`."""
        return self._matches("ORDER BY id DESC LIMIT ? OFFSET ?", count, skip)

    def tallies(self) -> list[Tally]:
        """Return a tally for each game and level at which a match has been finished."""
        query = f"""SELECT game, level, count(*), sum(won AND NOT helped), sum(won AND helped)
            FROM (SELECT *, {_ASSISTED} AS helped FROM matches)
            WHERE won IS NOT NULL AND online IS NULL GROUP BY game, level"""
        return [Tally(*row) for row in self.db.rows(query)]

    def _legal_hands(self, match: int | None) -> Iterator[tuple[sqlite3.Row, Record]]:
        """Yield the hands of one match or of all, oldest first. Damaged ones are set aside."""
        of_match = "match = ?2" if match else "?2 IS NULL"
        clauses = f"WHERE id > ?1 AND {of_match} ORDER BY id LIMIT 1000"
        last, read = -1, lambda row: (row, rows.read_record(row))
        while hands := self.db.read("hands", clauses, (last, match), read):
            faults = rows.replay_faults(hands)
            for index, (row, record) in enumerate(hands):
                if index in faults:
                    self.db.quarantine("hands", row, faults[index])
                else:
                    yield row, record
            last = hands[-1][0]["id"]

    def records(self) -> Iterator[str]:
        """Yield every hand as JSON, oldest first. What a person gets to see comes from `export`."""
        return (record.to_json() for _row, record in self._legal_hands(None))

    def export(self, match: int | None = None) -> Iterator[str]:
        """Yield the hands of one match or of all as JSON, oldest first.

        A record shows everyone's cards, so an unfinished hand is marked as assisted.
        """
        for row, record in self._legal_hands(match):
            if row["finished"] is None and not row["assisted"]:
                self.db.change_hand(row["id"], "UPDATE hands SET assisted = 1 WHERE id = ?")
            yield record.to_json()
