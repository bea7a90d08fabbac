"""The server's own database. History and `export` never read it."""

import logging
import sqlite3
import time
from pathlib import Path

import msgspec

from cardtable.engine.record import Record
from cardtable.online.messages import Rules
from cardtable.storage.database import Database, data_folder
from cardtable.storage.rows import is_over, require

log = logging.getLogger("cardtable.server")
MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY, roster TEXT NOT NULL, touched REAL NOT NULL);
    CREATE TABLE hands (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        opening INTEGER NOT NULL,
        hand TEXT NOT NULL,
        PRIMARY KEY (code, opening)
    )
    """,
)
_CAUGHT_UP = 100
_LATEST = "WHERE code = ? ORDER BY opening DESC LIMIT ?"


def default_path(port: int) -> Path:
    """Each port has its own file, so that two servers on one machine don't share tables."""
    return data_folder() / f"server-{port}.sqlite3"


class Member(msgspec.Struct, frozen=True):
    """A person who holds a seat, whether connected or not."""

    name: str
    key: str
    """The hash of the seat's token."""
    seat: int
    portrait: int = 0
    """The one that was asked for."""
    left: bool = False
    """Whether they have said goodbye in mid-match, so that a latecomer may have the seat."""
    since: int = 0
    """The state at which a latecomer sat down. Earlier hands are not theirs."""


class Roster(msgspec.Struct, frozen=True):
    """A table's rules and its people. Computers have the other seats."""

    rules: Rules
    members: list[Member]
    """In the order of their arrival."""
    waiting: list[Member] = []
    """Latecomers, whose seat is NOBODY."""
    states: int = 0
    matches: int = 0
    """These two had been counted when the table last went back to its lobby."""


class DealtHand(msgspec.Struct, frozen=True):
    """A table's hand so far. `match` counts the table's matches, and `number` that one's hands."""

    opening: int
    """The number of the state at its deal. Each move adds one."""
    match: int
    number: int
    record: Record
    final: bool = False
    """Whether it has ended its match."""

    @property
    def state(self) -> int:
        """The number of its latest state, which a move must quote."""
        return self.opening + len(self.record.moves)


def _read_table(row: sqlite3.Row) -> tuple[str, Roster, float]:
    roster = msgspec.json.decode(row["roster"], type=Roster)
    game, seats = roster.rules.setup.make_game(), {member.seat for member in roster.members}
    require(roster.rules.game == game.name, "the game is unknown")
    require(len(seats & {*range(game.players)}) == len(roster.members), "the seats don't add up")
    return msgspec.convert(row["code"], str), roster, float(row["touched"])


def _read_hand(row: sqlite3.Row) -> DealtHand:
    hand = msgspec.json.decode(row["hand"], type=DealtHand)
    require(hand.opening == row["opening"], "the hand is out of place")
    return hand


class Ledger:
    """A damaged table or hand is set aside, with a line in the log."""

    def __init__(self, path: Path | None) -> None:
        self.db = Database(path, MIGRATIONS, lambda notice: log.warning("%s", notice))

    def save_roster(self, code: str, roster: Roster, afresh: bool = False) -> None:
        """Adds the table if it is new. `afresh` forgets its hands, as the rules may now change."""
        query = """INSERT INTO tables VALUES (?, ?, ?)
            ON CONFLICT (code) DO UPDATE SET roster = excluded.roster, touched = excluded.touched"""

        def save(db: sqlite3.Connection) -> None:
            db.execute(query, (code, msgspec.json.encode(roster).decode(), time.time()))
            if afresh:
                db.execute("DELETE FROM hands WHERE code = ?", (code,))

        self.db.transaction(save)

    def save_hand(self, code: str, hand: DealtHand) -> None:
        """Replaces what was stored of the same hand, and notes that the table is in use."""

        def save(db: sqlite3.Connection) -> None:
            values = code, hand.opening, msgspec.json.encode(hand).decode()
            db.execute("REPLACE INTO hands VALUES (?, ?, ?)", values)
            db.execute("UPDATE tables SET touched = ? WHERE code = ?", (time.time(), code))

        self.db.transaction(save)

    def hands(self, code: str, most: int = _CAUGHT_UP) -> list[DealtHand]:
        """The latest ones, oldest first."""
        return self.db.read("hands", _LATEST, (code, most), _read_hand)[::-1]

    def hand_in_play(self, code: str, rules: Rules) -> DealtHand | None:
        """The latest one that replays under the table's rules."""

        def read(row: sqlite3.Row) -> DealtHand:
            is_over((hand := _read_hand(row)).record, rules.setup.make_game())
            return hand

        return next(iter(self.db.read("hands", _LATEST, (code, 1), read)), None)

    def tables(self) -> list[tuple[str, Roster, float]]:
        """Each one's code and roster, and the time when it was last saved."""
        return self.db.read("tables", "", (), _read_table)

    def remove(self, code: str) -> None:
        """Forgets a table with all its hands."""

        def remove(db: sqlite3.Connection) -> None:
            for table in ("hands", "tables"):
                db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

        self.db.transaction(remove)
