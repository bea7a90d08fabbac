"""The Python API. Every other module is internal, and may change in any release."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from cardtable.engine.errors import CardtableError, IllegalMoveError, RecordError
from cardtable.engine.record import parse_record
from cardtable.games import explained, game_of, make_game
from cardtable.players.base import decide
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.storage.files import open_records, read_records
from cardtable.tables.computers import player as load_player
from cardtable.tables.match import Match

__all__ = ["CardtableError", "Hand", "IllegalMoveError", "deal", "from_record", "read"]


class Hand:
    """A Jass hand or Love Letter round, from `deal`, `from_record` or `read`. It never changes."""

    def __init__(self, _match: Match) -> None:
        self._match = _match

    def __repr__(self) -> str:
        record = self._match.record
        return f"<Hand of {record.game}, {record.rules}, moves made: {len(record.moves)}>"

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the hand is over."""
        return None if self._match.hand_over else self._match.turn

    @property
    def legal_moves(self) -> list[str]:
        """For the seat on turn, written as `play` takes them. Empty once the hand is over."""
        if self.turn is None:
            return []
        names = self._match.game.move_names(self.turn)
        return [names[move] for move in self._match.view(self.turn).legal[0].nonzero()[0]]

    @property
    def score(self) -> list[int]:
        """Gained so far: by team, or by seat in Differenzler and Love Letter."""
        return list(self._match.game.score(self._match.states[-1])[0].tolist())

    @property
    def record(self) -> dict[str, Any]:
        """The deal and the moves so far, with every hidden card, as `from_record` takes them."""
        return dict(msgspec.json.decode(self._match.record.to_json()))

    def play(self, move: str) -> "Hand":
        """The hand after the move."""
        return Hand(self._match.after(self._match.game.read_move(move, self.turn or 0)))

    def advise(self, player: str = DEFAULT_LEVEL, seed: int | None = None) -> str:
        """That player's move, from what the seat on turn may know."""
        if self.turn is None:
            raise RecordError("the hand is over, so nobody is on turn")
        game = self._match.game
        choice = decide(load_player(player, game), self._match.view(self.turn), seed)
        return game.move_names(self.turn)[choice]


def deal(
    game: str,
    rules: str | None = None,
    *,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Hand:
    """The first hand of a match."""
    return Hand(Match.new(make_game(game, rules, players, options), seed))


def from_record(record: Mapping[str, Any]) -> Hand:
    """The hand after the record's last move. A CardtableError says why a record is refused."""
    parsed = parse_record(dict(record))
    try:
        return Hand(Match.at(game_of(parsed), parsed))
    except CardtableError as error:
        raise explained(error, parsed) from None


def read(path: str | PathLike[str]) -> Iterator[Hand]:
    """The hands of a file of records or a Jass log. Stops at the first that is refused."""
    with open_records(Path(path)) as file:
        for entry in (entry for entries in read_records(file) for entry in entries):
            try:
                if isinstance(entry.record, CardtableError):
                    raise entry.record
                yield Hand(Match.at(game_of(entry.record), entry.record))
            except CardtableError as error:
                raise entry.refusal(path, error) from None
