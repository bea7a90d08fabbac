"""One Jass hand or one Love Letter round: the deal and the moves."""

from typing import Any

import msgspec

from cardtable.engine.errors import RecordError

FORMAT = 1


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    rules: str
    players: int | None = None
    options: dict[str, Any] = {}
    first: int
    totals: list[int] | None = None
    hands: list[list[str]] | None = None
    deck: list[str] | None = None
    moves: list[str] = []

    def with_moves(self, moves: list[str]) -> "Record":
        return msgspec.structs.replace(self, moves=moves)

    def to_json(self) -> str:
        return msgspec.json.encode(msgspec.to_builtins(self) | {"moves": self.moves}).decode()


def parse_record(fields: dict[str, Any]) -> Record:
    version = fields.get("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        raise RecordError(f"this cardtable reads records of format {FORMAT}, not {version!r}")
    if type(fields.get("rules")) is int:
        fields = fields | {"rules": str(fields["rules"])}
    try:
        return msgspec.convert({"format": FORMAT} | fields, Record, strict=False)
    except msgspec.ValidationError as error:
        raise RecordError(f"not a record: {error}") from error


def tidy(word: str) -> str:
    """A name as it is looked up, however it was typed."""
    return " ".join(word.lower().split())
