"""This module stores a server's tables in a database that History and `export` never read."""

import logging
import sqlite3
import time
from pathlib import Path

import msgspec

from cardtable.engine.record import Record
from cardtable.online.messages import Rules, Standing
from cardtable.storage.database import Database, data_folder
from cardtable.storage.rows import is_over, require

log = logging.getLogger("cardtable.server")
MIGRATIONS = [
    [
        "CREATE TABLE tables (code TEXT PRIMARY KEY, roster TEXT NOT NULL, touched REAL NOT NULL)",
        """CREATE TABLE hands (
            code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            opening INTEGER NOT NULL,
            hand TEXT NOT NULL,
            PRIMARY KEY (code, opening)
        )""",
    ],
]
_CATCH_UP_HANDS = 100
_LATEST = "WHERE code = ? ORDER BY opening DESC LIMIT ?"


def default_path(port: int) -> Path:
    """Return the database's path. Each port has its own, so that two servers share no tables."""
    return data_folder() / f"server-{port}.sqlite3"


class Member(msgspec.Struct, frozen=True):
    """A person who holds a seat, whether connected or not."""

    name: str
    key: str
    """This is the hash of the seat's token."""
    seat: int
    portrait: int = 0
    """This is the portrait that the person asked for, which another may have got first."""
    left: bool = False
    """This is set once they have left in mid-match, so that a latecomer may have the seat."""
    since: int = 0
    """This is the state at which a latecomer sat down. Earlier hands are not theirs."""


class TableRoster(msgspec.Struct, frozen=True):
    """A table's rules and its people. Computers have the other seats."""

    rules: Rules
    members: list[Member]
    """These people have seats. They are listed in the order of their arrival."""
    waiting: list[Member] = []
    """These are the latecomers, whose seat is NOBODY until the next deal."""
    states: int = 0
    matches: int = 0
    """`states` and `matches` are the counts when the table last went back to its lobby."""
    standings: dict[str, Standing] = {}
    """These are by key, and include the people who have gone."""
    last_counted: int = 0
    """This is the number of the latest match that the `standings` count."""


class DealtHand(msgspec.Struct, frozen=True):
    """A table's hand so far. `match` counts the table's matches, and `number` that one's hands."""

    opening: int
    """This is the number of the state at the deal. Each move adds one."""
    match: int
    number: int
    record: Record
    final: bool = False
    """This is set if the hand has ended its match."""
    stood_in: dict[int, list[int]] = {}
    """This has, by seat, the plies at which a computer moved for a person."""
    assisted: bool = False
    """This is set once a person who plays alone has had a hint or a take-back."""

    @property
    def state(self) -> int:
        """Return the number of the hand's latest state, which a move must quote."""
        return self.opening + len(self.record.moves)


def _read_table(row: sqlite3.Row) -> tuple[str, TableRoster, float]:
    roster = msgspec.json.decode(row["roster"], type=TableRoster)
    game, seats = roster.rules.setup.make_game(), {member.seat for member in roster.members}
    require(roster.rules.game == game.name, "the game is unknown")
    require(len(seats & {*range(game.players)}) == len(roster.members), "the seats don't add up")
    return msgspec.convert(row["code"], str), roster, float(row["touched"])


def _read_hand(row: sqlite3.Row) -> DealtHand:
    hand = msgspec.json.decode(row["hand"], type=DealtHand)
    require(hand.opening == row["opening"], "the hand is out of place")
    return hand


class TableStore:
    """The table store. It sets a damaged table or hand aside, with a line in the log."""

    def __init__(self, path: Path | None) -> None:
        self.db = Database(path, MIGRATIONS, lambda notice: log.warning("%s", notice))

    def save_roster(self, code: str, roster: TableRoster, delete_hands: bool = False) -> None:
        """Insert or update a table. `delete_hands` clears its hands, before its rules change."""
        query = """INSERT INTO tables VALUES (?, ?, ?)
            ON CONFLICT (code) DO UPDATE SET roster = excluded.roster, touched = excluded.touched"""

        def save(db: sqlite3.Connection) -> None:
            db.execute(query, (code, msgspec.json.encode(roster).decode(), time.time()))
            if delete_hands:
                db.execute("DELETE FROM hands WHERE code = ?", (code,))

        self.db.transaction(save)

    def save_hand(self, code: str, hand: DealtHand, replaces: DealtHand | None = None) -> None:
        """Insert or update a hand, and note the time at which its table was last used.

        The hand that it `replaces` under another opening is deleted.
        """

        def save(db: sqlite3.Connection) -> None:
            if replaces:
                query = "DELETE FROM hands WHERE code = ? AND opening = ?"
                db.execute(query, (code, replaces.opening))
            values = code, hand.opening, msgspec.json.encode(hand).decode()
            db.execute("REPLACE INTO hands VALUES (?, ?, ?)", values)
            db.execute("UPDATE tables SET touched = ? WHERE code = ?", (time.time(), code))

        self.db.transaction(save)

    def hands(self, code: str, most: int = _CATCH_UP_HANDS) -> list[DealtHand]:
        """Return a table's latest hands, oldest first."""
        return self.db.read("hands", _LATEST, (code, most), _read_hand)[::-1]

    def hand_in_play(self, code: str, rules: Rules) -> DealtHand | None:
        """Return a table's latest hand that can be replayed under its rules, if there is one."""

        def read(row: sqlite3.Row) -> DealtHand:
            is_over((hand := _read_hand(row)).record, rules.setup.make_game())
            return hand

        return next(iter(self.db.read("hands", _LATEST, (code, 1), read)), None)

    def load_tables(self) -> list[tuple[str, TableRoster, float]]:
        """Return each table's code and roster, and the time at which it was last saved."""
        return self.db.read("tables", "", (), _read_table)

    def remove(self, code: str) -> None:
        """Delete a table with all its hands."""

        def remove(db: sqlite3.Connection) -> None:
            for table in ("hands", "tables"):
                db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

        self.db.transaction(remove)
