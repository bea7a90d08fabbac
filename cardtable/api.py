"""The Python API. Every other module is internal, and may change in any release."""

from collections.abc import Iterator, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from cardtable.analysis.advice import NOBODY_ON_TURN
from cardtable.engine import plain
from cardtable.engine.errors import (
    BotError,
    CardtableError,
    IllegalMoveError,
    RecordError,
    SetupError,
)
from cardtable.engine.game import AnyGame
from cardtable.engine.record import parse_record
from cardtable.envs.vector import VectorEnv
from cardtable.games import explained, game_of, make_game, player_for
from cardtable.players.base import decide
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.storage.record_files import open_records, read_records
from cardtable.tables.match import Match

__all__ = [
    "CardtableError",
    "Hand",
    "IllegalMoveError",
    "batch",
    "deal",
    "env",
    "from_record",
    "read",
]
_T = TypeVar("_T")


def _checked(name: str, value: _T, kind: Any, wanted: str) -> _T:
    if not isinstance(value, kind):
        raise SetupError(f"{name} must be {wanted}, not {repr(value)[:60]}")
    return value


def _number(name: str, value: int | None) -> int | None:
    """NumPy's whole numbers will do."""
    _checked(name, value, Integral | None, "a whole number or None")
    return None if value is None else int(value)


def _game(game: str, rules: object, players: int | None, options: object) -> AnyGame:
    _checked("game", game, str, "a name such as 'jass' or 'loveletter'")
    _checked("rules", rules, str | int | None, "a rule set's name, or None")
    _checked("options", options, Mapping | None, "a dictionary such as {'target': 1000}")
    given: Any = rules, _number("players", players), options and dict(options)  # type: ignore[call-overload]
    return make_game(game, *given)


class Hand:
    """A Jass hand or Love Letter round, from `deal`, `from_record` or `read`. It never changes."""

    def __init__(self, _match: Match, _seed: int | None = None) -> None:
        self._match = _checked("a Hand", _match, Match, "made by deal(), from_record() or read()")
        self._seed = _seed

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
        names = self._match.game.move_names(max(self._match.turn, 0))
        return [names[move] for move in self._match.legal.nonzero()[0].tolist()]

    @property
    def score(self) -> list[int]:
        """Gained so far: by team, or by seat in Differenzler and Love Letter."""
        return list(self._match.game.score(self._match.states[-1])[0].tolist())

    @property
    def record(self) -> dict[str, Any]:
        """The deal and the moves so far, with every hidden card, as `from_record` takes them."""
        return dict(msgspec.json.decode(self._match.record.to_json()))

    @property
    def match_winners(self) -> list[int]:
        """The seats that have won the match. Empty while it goes on."""
        return self._match.winners

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """All that the seat may know, in plain values. By default that of the seat on turn."""
        game, seat = self._match.game, self.turn if seat is None else _number("seat", seat)
        if seat is None or not 0 <= seat < game.players:
            why = "nobody is on turn" if seat is None else f"there is no seat {seat}"
            raise SetupError(f"{why}; pass a seat from 0 to {game.players - 1}")
        return plain.known(game, self._match.view(seat))

    def play(self, move: str) -> "Hand":
        """The hand after the move."""
        _checked("move", move, str, "one of legal_moves, which are strings")
        match = self._match
        return Hand(match.after(match.game.read_move(move, max(match.turn, 0))), self._seed)

    def next_hand(self) -> "Hand":
        """The match's next deal, once this hand is over. A seeded match stays repeatable."""
        if self.turn is not None:
            raise SetupError("the hand is not over: play until turn is None")
        if self.match_winners:
            raise SetupError("the match is over: deal() begins another")
        return Hand(self._match.next_hand(self._seed), self._seed)

    def advise(self, player: str = DEFAULT_LEVEL, seed: int | None = None) -> str:
        """That player's move, from what the seat on turn may know."""
        _checked("player", player, str, "a name such as 'hard' or 'bot.py:play'")
        if self.turn is None:
            raise RecordError(NOBODY_ON_TURN)
        game, view = self._match.game, self._match.view(self.turn)
        try:
            choice = decide(player_for(player, game), view, _number("seed", seed))
        except BotError as error:
            raise error.at(self._match.record.to_json()) from None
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
    seed = _number("seed", seed)
    return Hand(Match.new(_game(game, rules, players, options), seed), seed)


def batch(
    game: str,
    rules: str | None = None,
    *,
    size: int = 1024,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> VectorEnv:
    """So many hands side by side, with NumPy observations, masks and rewards."""
    count, seed = _number("size", size), _number("seed", seed)
    if count is None or count < 1:
        raise SetupError(f"size must be 1 or more, not {size}")
    return VectorEnv(_game(game, rules, players, options), count, seed and abs(seed))


def env(
    game: str,
    rules: str | None = None,
    *,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment with an `action_mask`. It needs the extra `pettingzoo`."""
    table = _game(game, rules, players, options)
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from cardtable.envs.pettingzoo_env import Environment
    except ModuleNotFoundError as error:
        raise SetupError('env() needs PettingZoo: pip install ".[pettingzoo]"') from error
    return OrderEnforcingWrapper(Environment(table, render_mode))


def from_record(record: Mapping[str, Any]) -> Hand:
    """The hand after the record's last move. A CardtableError says why a record is refused."""
    parsed = parse_record(
        dict(_checked("record", record, Mapping, "a dictionary, as json.loads gives"))
    )
    try:
        return Hand(Match.at(game_of(parsed), parsed))
    except CardtableError as error:
        raise explained(error, parsed) from None


def read(path: str | PathLike[str]) -> Iterator[Hand]:
    """The hands of a file of records or a Jass log. Stops at the first that is refused."""
    with open_records(Path(_checked("path", path, str | PathLike, "a file's path"))) as file:
        for entry in (entry for entries in read_records(file) for entry in entries):
            try:
                if isinstance(entry.record, CardtableError):
                    raise entry.record
                yield Hand(Match.at(game_of(entry.record), entry.record))
            except CardtableError as error:
                raise entry.refusal(path, error) from None
