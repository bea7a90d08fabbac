"""This is cardtable's Python API. Every other module is internal, and may change in any release.

`deal`, `from_record` and `read` give a `Hand`, which is played one move at a time. `batch` plays
many hands at once on NumPy arrays, and `env` makes a PettingZoo environment. The games are "jass"
(Schieber and Chibre), "coiffeur", "differenzler" and "loveletter". Seats count from 0, and bad
input raises a `CardtableError`.
"""

from collections.abc import Iterator, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from cardtable.analysis.advice import NOBODY_ON_TURN
from cardtable.engine import errors, plain, referee
from cardtable.engine.errors import CardtableError, IllegalMoveError, SetupError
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
    """Return the argument if it is of that type, or raise a SetupError that says what is wanted."""
    if not isinstance(value, kind):
        raise SetupError(f"{name} must be {wanted}, not {repr(value)[:60]}")
    return value


def _number(name: str, value: int | None) -> int | None:
    """Return the argument as an int or None. NumPy's integers are accepted too."""
    _checked(name, value, Integral | None, "a whole number or None")
    return None if value is None else int(value)


def _game(game: str, rules: object, players: int | None, options: object) -> AnyGame:
    _checked("game", game, str, "a name such as 'jass' or 'loveletter'")
    _checked("rules", rules, str | int | None, "a rule set's name, or None")
    _checked("options", options, Mapping | None, "a dictionary such as {'target': 1000}")
    given: Any = rules, _number("players", players), options and dict(options)  # type: ignore[call-overload]
    return make_game(game, *given)


class Hand:
    """A Hand is one position in a Jass hand or a Love Letter round.

    Get one from `deal`, `from_record` or `read`. It never changes: `play` returns a new one.
    """

    def __init__(self, _match: Match, _seed: int | None = None) -> None:
        self._match = _checked("a Hand", _match, Match, "made by deal(), from_record() or read()")
        self._seed = _seed

    def __repr__(self) -> str:
        record = self._match.record
        return f"<Hand of {record.game}, {record.rules}, moves made: {len(record.moves)}>"

    @property
    def turn(self) -> int | None:
        """Return the seat that is to move, or None once the hand is over."""
        return None if self._match.hand_over else self._match.turn

    @property
    def legal_moves(self) -> list[str]:
        """Return the moves of the seat on turn, written as `play` takes them.

        The list is empty once the hand is over. A seat whose cards are unknown has all those that
        it may hold and play.
        """
        game, record = self._match.game, self._match.record
        moves = self._match.legal.nonzero()[0].tolist()
        if self.turn in record.unknown_seats:
            moves = referee.possible_moves(game, referee.partial_positions(game, record)[-1])
        names = game.move_names(max(self._match.turn, 0))
        return [names[move] for move in moves]

    @property
    def score(self) -> list[int]:
        """Return what has been gained in this hand so far.

        The list runs by team, or by seat in Differenzler and Love Letter.
        """
        return list(self._match.game.score(self._match.states[-1])[0].tolist())

    @property
    def record(self) -> dict[str, Any]:
        """Return the deal and the moves so far, as `from_record` takes them.

        A record shows every hidden card, unless it was partly known from the start.
        """
        return dict(msgspec.json.decode(self._match.record.to_json()))

    @property
    def match_winners(self) -> list[int]:
        """Return the seats that have won the match, or an empty list while it goes on."""
        return self._match.winners

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """Return all that a seat may know, as plain values. By default it is the seat on turn."""
        game, seat = self._match.game, self.turn if seat is None else _number("seat", seat)
        if seat is None or not 0 <= seat < game.players:
            why = "nobody is on turn" if seat is None else f"there is no seat {seat}"
            raise SetupError(f"{why}; pass a seat from 0 to {game.players - 1}")
        referee.require_known(game, self._match.record, seat)
        return plain.known(game, self._match.view(seat))

    def play(self, move: str) -> "Hand":
        """Return the hand after this move, which must be one of `legal_moves`.

        A move that the rules forbid raises an IllegalMoveError, which names the rule.
        """
        _checked("move", move, str, "one of legal_moves, which are strings")
        match = self._match
        game, record, seat = match.game, match.record, max(match.turn, 0)
        number = game.read_move(move, seat)
        if record.unknown_seats:  # the unknown cards must be filled in anew, to fit this move too
            longer = record.with_moves([*record.moves, game.move_names(seat)[number]])
            return Hand(Match.at(game, longer), self._seed)
        return Hand(match.after(number), self._seed)

    def next_hand(self) -> "Hand":
        """Return the match's next deal, once this hand is over. A seeded match stays repeatable."""
        if self.turn is not None:
            raise SetupError("the hand is not over: play until turn is None")
        if self.match_winners:
            raise SetupError("the match is over: deal() begins another")
        return Hand(self._match.next_hand(self._seed), self._seed)

    def advise(self, player: str = DEFAULT_LEVEL, seed: int | None = None) -> str:
        """Return the move that a computer player would make, from what the seat on turn may know.

        `player` is a level ("easy", "medium", "hard" or "master") or any other player that the
        commands take, such as an .onnx file or "bot.py:play". A seed makes the move repeatable.
        """
        _checked("player", player, str, "a name such as 'hard' or 'bot.py:play'")
        if self.turn is None:
            raise errors.RecordError(NOBODY_ON_TURN)
        game, view = self._match.game, self._match.view(self.turn)
        referee.require_known(game, self._match.record, self.turn)
        try:
            choice = decide(player_for(player, game), view, _number("seed", seed))
        except errors.BotError as error:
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
    """Start a match, and return its first hand.

    `game` is "jass", "coiffeur", "differenzler" or "loveletter". `rules` names one of its rule
    sets, such as "schieber" or "2019", and None is the game's default. `players` is the number of
    seats, where the rules leave a choice. `options` holds house rules, such as {"target": 1000}. A
    seed makes all deals of the match repeatable.
    """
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
    """Return an environment that plays `size` hands side by side, on NumPy arrays.

    Call its `reset`, and then `step` until the result is `done`. The other arguments are those of
    `deal`.
    """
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
    """Return the game as a PettingZoo AEC environment, whose observations have an `action_mask`.

    It needs the extra `pettingzoo`. With `render_mode="ansi"`, `render` returns the hand's record.
    The other arguments are those of `deal`.
    """
    table = _game(game, rules, players, options)
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from cardtable.envs.pettingzoo_env import Environment
    except ModuleNotFoundError as error:
        raise SetupError('env() needs PettingZoo: pip install ".[pettingzoo]"') from error
    return OrderEnforcingWrapper(Environment(table, render_mode))


def from_record(record: Mapping[str, Any]) -> Hand:
    """Return the hand after the record's last move, or raise a CardtableError that says why not.

    In a Jass, a seat of `hands` may be None. Its cards are then whatever it plays, and it has no
    `view` until it has played all nine.
    """
    _checked("record", record, Mapping, "a dictionary, as json.loads gives")
    parsed = parse_record(dict(record))
    try:
        return Hand(Match.at(game_of(parsed), parsed))
    except CardtableError as error:
        raise explained(error, parsed) from None


def read(path: str | PathLike[str]) -> Iterator[Hand]:
    """Yield each hand in a file of records or a Jass log, as it stands after its last move.

    The first record that is refused raises a CardtableError with the file's name and the line.
    """
    with open_records(Path(_checked("path", path, str | PathLike, "a file's path"))) as file:
        for entry in (entry for entries in read_records(file) for entry in entries):
            try:
                if isinstance(entry.record, CardtableError):
                    raise entry.record
                yield Hand(Match.at(game_of(entry.record), entry.record))
            except CardtableError as error:
                raise entry.refusal(path, error) from None
