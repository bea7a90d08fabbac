"""These functions turn database rows into settings, matches and hands, and raise at damage."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any

import msgspec

from cardtable.engine import options as check
from cardtable.engine import referee
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import GAMES, check_player, game_of, preferences
from cardtable.storage.settings import Settings, Setup

UnixTime = Annotated[float, msgspec.Meta(ge=0, le=2**34)]
_MISMATCH = "its moves and score disagree"


@dataclass(frozen=True)
class StoredMatch:
    """Describes a match. `seat` is the person's, `started` a Unix time, `totals` by side."""

    id: int
    setup: Setup
    seat: int
    names: list[str]
    online: bool
    started: float
    totals: list[int]
    won: bool | None
    """This is None until the match is over."""
    assisted: bool
    """This is true if any of the match's hands was assisted."""
    day: date | None = None
    """A daily deal, which is a match of one hand, has its date here."""

    @property
    def local_start(self) -> datetime:
        """Return when the match began, in local time."""
        return datetime.fromtimestamp(self.started)


@dataclass(frozen=True)
class StoredHand:
    """Describes a hand, whose `number` counts from 1 in its match.

    It is `assisted` after a hint, a take-back, an export while it was unfinished, or a stand-in.
    """

    id: int
    match: StoredMatch
    number: int
    record: Record
    assisted: bool
    score: list[int] | None
    """This is by side, or None until the hand is over."""


def require(holds: object, fault: str) -> None:
    """Raise a ValueError unless the condition holds, so that `Database.read` sets the row aside."""
    if not holds:
        raise ValueError(fault)


def _by_side(text: str, game: AnyGame) -> list[int]:
    points = msgspec.json.decode(text, type=list[int])
    require(len(points) in (0, len(set(game.sides))), "the score is not one number a side")
    return points


def read_setting(row: sqlite3.Row) -> tuple[str, Any]:
    """Return a setting's name and its value as plain JSON. An unknown name passes unchecked."""
    name, value = row["name"], msgspec.json.decode(row["value"])
    settings = msgspec.convert({name: value}, Settings)
    if preference := preferences().get(name):
        require(value in preference.choices, "the choice is unknown")
    require(settings.game in GAMES, "the game is unknown")
    for game, setup in settings.setups.items():
        require(setup.game == game == setup.make_game().name, "a set-up is another game's")
        require(setup.has_only_levels, "a level is unknown")
    return name, value


def read_match(row: sqlite3.Row, assisted: bool) -> StoredMatch:
    """Check and return a match. The caller says whether any of its hands was `assisted`."""
    setup = msgspec.json.decode(row["setup"], type=Setup)
    game, names = setup.make_game(), msgspec.json.decode(row["names"], type=list[str])
    seat = check.number("the seat", row["seat"], range(game.players))
    require(row["game"] == setup.game == game.name, "the set-up is another game's")
    require(len(names) == game.players and all(names[:seat] + names[seat + 1 :]), "a name is lost")
    for player in (setup.level, setup.partner or setup.level):
        check_player(player, game)
    day = None if row["day"] is None else date.fromisoformat(row["day"])
    require(day not in (date.min, date.max), "the day is at the calendar's end")
    # A daily deal's comparison runs its computers without asking.
    require(not day or setup.has_only_levels, "a daily deal has another player")
    return StoredMatch(
        id=row["id"],
        setup=setup,
        seat=seat,
        names=names,
        online=row["online"] is not None,
        started=msgspec.convert(row["started"], UnixTime),
        totals=_by_side(row["totals"], game),
        won=None if row["won"] is None else bool(row["won"]),
        assisted=assisted,
        day=day,
    )


def read_record(row: sqlite3.Row) -> Record:
    """Return the record in a hand's row. Its deal is checked, but its moves are not."""
    record = msgspec.json.decode(row["record"], type=Record)
    game_of(record).check_deal(record)
    return record


def _check_rules(record: Record, game: AnyGame) -> None:
    own = game_of(record)
    require((record.game, own.players) == (game.name, game.players), "the hand is another game's")
    require((own.rule_set, own.options) == (game.rule_set, game.options), "its rules differ")


def is_over(record: Record, game: AnyGame) -> bool:
    """Return whether the hand is finished. Raise unless it is a legal hand of that game."""
    _check_rules(record, game)
    return bool(referee.positions(game, record)[-1].finished[0])


def replay_faults(hands: Sequence[tuple[sqlite3.Row, Record]]) -> dict[int, object]:
    """Replay many hands at once, and return what is wrong with the damaged ones, by index."""
    by_game: dict[AnyGame, list[int]] = defaultdict(list)
    for index, (_row, record) in enumerate(hands):
        by_game[game_of(record)].append(index)
    faults: dict[int, object] = {}
    for game, indices in by_game.items():
        ends, refusals = referee.replay(game, [hands[index][1] for index in indices])
        faults |= {indices[place]: error for place, error in refusals.items()}
        for places, state in ends:
            for place, over in zip(places, state.finished, strict=True):
                row, _record = hands[indices[place]]
                if over != (row["finished"] is not None):
                    faults[indices[place]] = _MISMATCH
    return faults


def read_hand_unplayed(row: sqlite3.Row, match: StoredMatch) -> StoredHand:
    """Return a hand, with all checked but its moves, which are left to `replay_faults`."""
    record, game = read_record(row), match.setup.make_game()
    score = None if row["score"] is None else _by_side(row["score"], game)
    _check_rules(record, game)
    require(bool(score) == (row["finished"] is not None), _MISMATCH)
    number = check.number("the hand's number", row["number"], range(1, 2**31))
    return StoredHand(row["id"], match, number, record, bool(row["assisted"]), score)


def read_hand(row: sqlite3.Row, match: StoredMatch) -> StoredHand:
    """Return a hand, after replaying its moves under the match's rules to check them."""
    hand = read_hand_unplayed(row, match)
    require(is_over(hand.record, match.setup.make_game()) == bool(hand.score), _MISMATCH)
    return hand
