"""The decisions that the person practises, and when each is due."""

from typing import NamedTuple

from cardtable.storage.backlog import BackloggedDatabase


class Puzzle(NamedTuple):
    """A decision of a stored hand."""

    hand: int
    ply: int


class Puzzles:
    """Times are Unix times. A puzzle without an idea has an empty name for it."""

    def __init__(self, database: BackloggedDatabase) -> None:
        self.db = database

    def add(self, puzzle: Puzzle, game: str, idea: str) -> None:
        """It is due at once. One that is there already keeps its schedule."""
        query = "INSERT OR IGNORE INTO practice VALUES (?, ?, ?, ?, 0, 0, NULL)"
        self.db.change_hand(puzzle.hand, query, puzzle.ply, game, idea)

    def drop(self, puzzle: Puzzle) -> None:
        """For good."""
        self.db.rows("DELETE FROM practice WHERE hand = ? AND ply = ?", *puzzle)

    def __contains__(self, puzzle: Puzzle) -> bool:
        return bool(self.db.rows("SELECT 1 FROM practice WHERE hand = ? AND ply = ?", *puzzle))

    def due(self, game: str, by: float, most: int) -> list[Puzzle]:
        """Repetitions first, and then the new ones from the latest hand back."""
        query = """SELECT hand, ply FROM practice WHERE game = ? AND due <= ?
            ORDER BY due = 0, due, hand DESC, ply LIMIT ?"""
        return [Puzzle(*row) for row in self.db.rows(query, game, by, most)]

    def of_idea(self, game: str, idea: str, most: int) -> list[Puzzle]:
        """Due or not, the soonest first."""
        query = """SELECT hand, ply FROM practice WHERE game = ? AND idea = ?
            ORDER BY due, hand DESC LIMIT ?"""
        return [Puzzle(*row) for row in self.db.rows(query, game, idea, most)]

    def counts(self, game: str, by: float) -> dict[str, int]:
        """How many are due by then, by idea."""
        query = "SELECT idea, count(*) FROM practice WHERE game = ? AND due <= ? GROUP BY idea"
        return {row[0]: row[1] for row in self.db.rows(query, game, by)}

    def coming(self, game: str, after: float, by: float) -> int:
        """How many fall due in that time."""
        query = "SELECT count(*) FROM practice WHERE game = ? AND due > ? AND due <= ?"
        return int(self.db.rows(query, game, after, by)[0][0])

    def solved(self, game: str) -> int:
        """How many have ever been answered rightly at the first try."""
        return int(
            self.db.rows("SELECT count(*) FROM practice WHERE game = ? AND solved", game)[0][0]
        )

    def schedule(self, puzzle: Puzzle) -> str | None:
        """What the scheduler last stored."""
        query = "SELECT schedule FROM practice WHERE hand = ? AND ply = ?"
        return next((row[0] for row in self.db.rows(query, *puzzle)), None)

    def reschedule(self, puzzle: Puzzle, solved: bool, due: float, schedule: str) -> None:
        """After an answer."""
        query = """UPDATE practice SET solved = solved OR ?3, due = ?4, schedule = ?5
            WHERE hand = ?1 AND ply = ?2"""
        self.db.change_hand(puzzle.hand, query, puzzle.ply, solved, due, schedule)
