"""This module defines and parses the record of one hand: its rules, its deal and its moves.

Files, the database and the Python API all hold hands as records, in JSON. docs/commands.md
describes the fields, and `engine.referee` checks them against a game's rules.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from cardtable.engine.errors import RecordError

FORMAT = 1
_T = TypeVar("_T")
_NEEDED = {
    "game": "the name of the game",
    "rules": "the name of that game's rule set",
    "first": "the number of the seat that moves first",
}


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Holds a hand as a file has it. Nothing in it has been checked against the rules."""

    format: int
    game: str
    rules: str
    """This names the rule set, and `options` has any house rules that change it."""
    players: int | None = None
    options: dict[str, Any] = {}
    first: int
    """This is the seat that moves first."""
    totals: list[int] | None = None
    """This is the match's score before this hand."""
    hands: Sequence[list[str] | None] | None = None
    """A game deals either each seat's cards, here, or a whole `deck` from the top.

    A seat's are None if they are unknown, which makes the record a partly known one.
    """
    deck: list[str] | None = None
    # Only a game that reads one of these checks it. To the others it is an unknown key.
    played: Any = None
    """In a match of so many hands, this counts those before this one."""
    sheet: Any = None
    """This has what each team has written on its score sheet, by row."""
    trump: Any = None
    """Where nobody calls, this is the trump suit, or `shown` is the dealer's card that sets it."""
    shown: Any = None
    melds: Any = None
    """In a partly known record, this has by seat the cards that it has shown."""
    moves: list[str] = []

    @property
    def unknown_seats(self) -> list[int]:
        """Return the seats whose cards the record doesn't list."""
        return [seat for seat, hand in enumerate(self.hands or ()) if hand is None]

    def with_moves(self, moves: list[str]) -> "Record":
        """Return the same deal with other moves."""
        return msgspec.structs.replace(self, moves=moves)

    def to_json(self) -> str:
        """Return the record as one line of JSON, which has `moves` even if there are none."""
        return msgspec.json.encode(msgspec.to_builtins(self) | {"moves": self.moves}).decode()


@lru_cache(maxsize=256)
def tidy(word: str) -> str:
    """Return a name as it is looked up: in lower case, with single spaces between its words."""
    return " ".join(word.lower().split())


def known_keys(
    fields: Mapping[Any, Any], known: Collection[str], spell: Callable[[str], str] = tidy
) -> dict[str, Any]:
    """Return the fields whose keys are known, under the proper spellings that `spell` gives.

    Two spellings of one key with different values raise a RecordError.
    """
    found: dict[str, Any] = {}
    for key, value in fields.items():
        if (name := key if key in known else spell(str(key))) in known:
            if name in found and found[name] != value:
                first = next(each for each in fields if spell(str(each)) == name)
                raise RecordError(f"{first!r} and {key!r} are one key, but differ; keep only one")
            found[name] = value
    return found


def convert(fields: object, kind: type[_T], what: str) -> _T:
    """Convert JSON values to that type, or raise a RecordError that calls the type `what`.

    Numbers in quotes are accepted.
    """
    try:
        return msgspec.convert(fields, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"not {what}: {error}") from error


def parse_record(fields: Mapping[str, Any]) -> Record:
    """Make a Record of a JSON object. Case and spaces in keys don't matter, and unknown keys go."""
    known = {"format": FORMAT} | known_keys(fields, Record.__struct_fields__)
    if (version := known["format"]) not in (FORMAT, str(FORMAT)):
        raise RecordError(f"this cardtable reads records of format {FORMAT}, not {version!r}")
    if missing := [f"{key!r} ({what})" for key, what in _NEEDED.items() if key not in known]:
        raise RecordError(f"not a record: it needs {' and '.join(missing)}")
    if type(known.get("rules")) is int:  # A rule set may be named after a year.
        known["rules"] = str(known["rules"])
    return convert(known, Record, "a record")
