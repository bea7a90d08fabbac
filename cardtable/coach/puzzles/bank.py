"""The bank holds the bundled puzzles, in one file of records for each game."""

import gzip
import zlib
from functools import cache
from pathlib import Path

import msgspec

from cardtable.engine.errors import StorageError
from cardtable.engine.record import Record
from cardtable.engine.verdict import Verdict
from cardtable.paths import ASSETS

FOLDER = ASSETS / "puzzles"


class BankPuzzle(Record, frozen=True, kw_only=True, omit_defaults=True):
    """Holds a record that stops at a decision, and all that is needed to judge an answer."""

    moves: list[str]
    id: str
    """This depends on the record alone, so attempts still name the puzzle in a later bank."""
    idea: str
    accept: list[str]
    """These are the moves that solve it."""
    rating: int
    """This is an estimate of its difficulty, on the scale of a person's puzzle rating."""
    cards: list[int]
    """These are up to two cards of its lesson's evidence, by which a theme is pictured."""
    solved: dict[str, float]
    """This says how often each level solves it, from which `rating` can be worked out again."""
    review: msgspec.Raw
    """This is the verdict as JSON. It is most of the file, so it is read only when asked for."""

    @property
    def record(self) -> Record:
        """Return the record alone."""
        return Record(**{name: getattr(self, name) for name in Record.__struct_fields__})

    @property
    def call(self) -> str:
        """Return the last move up to the answer that plays no card of the deal.

        In a game of tricks that names the contract, or is the answer to a puzzle on the call.
        """
        dealt = {card for hand in self.hands or () for card in hand or ()}
        return next((m for m in reversed([*self.moves, self.accept[0]]) if m not in dealt), "")

    @property
    def asks_call(self) -> bool:
        """Tell whether the answer is a call, and no card of the deal."""
        return self.call == self.accept[0]

    @property
    def verdict(self) -> Verdict:
        """Return the review's verdict. Its played move is the tempting one, which is wrong."""
        return msgspec.json.decode(self.review, type=Verdict)


def path_of(game: str, folder: Path) -> Path:
    """Return the path of a game's bank in that folder."""
    return folder / f"{game}.jsonl.gz"


def read(path: Path) -> list[BankPuzzle]:
    """Return the puzzles of a file, or none if there is no file. Damage raises a StorageError."""
    if not path.exists():
        return []
    try:
        return msgspec.json.Decoder(BankPuzzle).decode_lines(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, zlib.error, msgspec.MsgspecError) as error:
        raise StorageError(f"the puzzles in {path} are damaged: {error}") from error


@cache
def bundled(game: str) -> list[BankPuzzle]:
    """Return the puzzles that come with cardtable for that game."""
    return read(path_of(game, FOLDER))
