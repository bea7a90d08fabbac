"""The verdicts on stored hands."""

from typing import NamedTuple

from cardtable.storage.database import Database


class Judged(NamedTuple):
    ply: int
    verdict: str
    """As JSON."""
    loss: float
    is_mistake: bool


class Reviews:
    def __init__(self, database: Database) -> None:
        self.db = database

    def save(self, hand: int, judged: Judged) -> None:
        with self.db.transaction() as db:
            db.execute(
                "INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?, ?, 0, ?)",
                (hand, judged.ply, judged.loss, judged.is_mistake, judged.verdict),
            )

    def of(self, hand: int) -> dict[int, str]:
        query = "SELECT ply, verdict FROM verdicts WHERE hand = ? ORDER BY ply"
        return {row["ply"]: row["verdict"] for row in self.db.rows(query, hand)}

    def mistakes_in(self, hand: int) -> int | None:
        """None for a hand without a review."""
        count = self.db.rows("SELECT sum(mistake) FROM verdicts WHERE hand = ?", hand)[0][0]
        return None if count is None else int(count)

    def puzzles(self) -> list[tuple[int, int]]:
        """The hand and ply of each mistake not yet put right, the newest first."""
        query = (
            "SELECT hand, ply FROM verdicts WHERE mistake AND NOT solved ORDER BY hand DESC, ply"
        )
        return [(hand, ply) for hand, ply in self.db.rows(query)]

    def solve(self, hand: int, ply: int) -> None:
        with self.db.transaction() as db:
            db.execute("UPDATE verdicts SET solved = 1 WHERE hand = ? AND ply = ?", (hand, ply))

    def average_losses(self, game: str, most: int) -> list[float]:
        """The loss a decision in each of the latest reviewed hands played unaided, oldest first."""
        query = """SELECT avg(loss) FROM verdicts JOIN hands ON hands.id = hand
            JOIN matches ON matches.id = match WHERE game = ? AND NOT assisted
            GROUP BY hand ORDER BY hand DESC LIMIT ?"""
        return [row[0] for row in reversed(self.db.rows(query, game, most))]
