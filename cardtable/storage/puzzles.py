"""The database keeps the decisions that the person practises, and every first try at a puzzle."""

import sqlite3
import time
from typing import Annotated, NamedTuple

import msgspec

from cardtable.storage.buffered import BufferedDatabase, new_id
from cardtable.storage.rows import UnixTime


class Puzzle(NamedTuple):
    """Names a decision by its stored hand's id and the number of moves made before it."""

    hand: int
    ply: int


class Attempt(NamedTuple):
    """Holds the first try at a puzzle, on one occasion on which it was asked."""

    puzzle: str
    """This is its id in the bank, and empty for one of the person's own mistakes."""
    idea: str
    solved: bool
    rated: bool
    puzzle_rating: Annotated[float, msgspec.Meta(ge=0, le=10_000)]
    time: UnixTime = 0
    """The store fills this in if it is 0."""


def read_attempt(row: sqlite3.Row) -> Attempt:
    """Check and return the attempt in a row."""
    return msgspec.convert(row[-len(Attempt._fields) :], Attempt, strict=False)


class PuzzleStore:
    """Reads and writes the puzzles. Times are Unix times, and an `idea` of "" means none."""

    def __init__(self, database: BufferedDatabase) -> None:
        self.db = database

    def add(self, puzzle: Puzzle, game: str, idea: str) -> None:
        """Add a puzzle that is due at once. One that is there already keeps its schedule."""
        query = "INSERT OR IGNORE INTO practice VALUES (?, ?, ?, ?, 0, 0, NULL)"
        self.db.change_hand(puzzle.hand, query, puzzle.ply, game, idea)

    def drop(self, puzzle: Puzzle) -> None:
        """Delete the puzzle and its schedule."""
        self.db.rows("DELETE FROM practice WHERE hand = ? AND ply = ?", *puzzle)

    def __contains__(self, puzzle: Puzzle) -> bool:
        return bool(self.db.rows("SELECT 1 FROM practice WHERE hand = ? AND ply = ?", *puzzle))

    def due(self, game: str, by: float, most: int) -> list[Puzzle]:
        """Return the puzzles due by that time: repetitions first, then the newest hands'."""
        query = """SELECT hand, ply FROM practice WHERE game = ? AND due <= ?
            ORDER BY due = 0, due, hand DESC, ply LIMIT ?"""
        return [Puzzle(*row) for row in self.db.rows(query, game, by, most)]

    def of_idea(self, game: str, idea: str, most: int) -> list[Puzzle]:
        """Return an idea's puzzles whether they are due or not, the soonest first."""
        query = """SELECT hand, ply FROM practice WHERE game = ? AND idea = ?
            ORDER BY due, hand DESC LIMIT ?"""
        return [Puzzle(*row) for row in self.db.rows(query, game, idea, most)]

    def counts(self, game: str, by: float) -> dict[str, int]:
        """Count the puzzles that are due by that time, for each idea."""
        query = "SELECT idea, count(*) FROM practice WHERE game = ? AND due <= ? GROUP BY idea"
        return {row[0]: row[1] for row in self.db.rows(query, game, by)}

    def coming(self, game: str, after: float, by: float) -> int:
        """Count the puzzles that fall due between the two times."""
        query = "SELECT count(*) FROM practice WHERE game = ? AND due > ? AND due <= ?"
        return int(self.db.rows(query, game, after, by)[0][0])

    def solved(self, game: str) -> int:
        """Count the puzzles that have ever been answered rightly at the first try."""
        query = "SELECT count(*) FROM practice WHERE game = ? AND solved"
        return int(self.db.rows(query, game)[0][0])

    def schedule(self, puzzle: Puzzle) -> str | None:
        """Return the puzzle's spaced-repetition state as JSON, or None before its first answer."""
        query = "SELECT schedule FROM practice WHERE hand = ? AND ply = ?"
        return next((row[0] for row in self.db.rows(query, *puzzle)), None)

    def reschedule(self, puzzle: Puzzle, solved: bool, due: float, schedule: str) -> None:
        """Store an answer's outcome, the next due time and the new spaced-repetition state."""
        query = """UPDATE practice SET solved = solved OR ?3, due = ?4, schedule = ?5
            WHERE hand = ?1 AND ply = ?2"""
        self.db.change_hand(puzzle.hand, query, puzzle.ply, solved, due, schedule)

    def add_attempt(self, game: str, attempt: Attempt) -> None:
        """Store an attempt as the game's latest."""
        attempt = attempt._replace(time=attempt.time or time.time())

        def add(db: sqlite3.Connection) -> int:
            query = "INSERT INTO puzzle_attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            db.execute(query, (row := new_id(db, "puzzle_attempts"), game, *attempt))
            return row

        self.db.change_row("puzzle_attempts", add)

    def attempts(self, game: str) -> list[Attempt]:
        """Return the game's attempts, oldest first. A damaged one is set aside."""
        return self.db.read("puzzle_attempts", "WHERE game = ? ORDER BY id", [game], read_attempt)
