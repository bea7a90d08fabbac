"""Hands in the log format of jass-kit."""

from typing import Annotated, Any

import msgspec

from cardtable.engine.errors import RecordError
from cardtable.engine.record import FORMAT, Record

_CONTRACTS = ("diamonds", "hearts", "spades", "clubs", "obenabe", "undenufe")
_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]


class _Trick(msgspec.Struct):
    first: _Seat | None = None
    cards: list[str] = []


class _Player(msgspec.Struct):
    hand: list[str] = []


class _Hand(msgspec.Struct):
    dealer: _Seat
    tricks: list[_Trick]
    trump: Annotated[int, msgspec.Meta(ge=-1, le=5)] = -1
    forehand: int = 1
    player: Annotated[list[_Player], msgspec.Meta(max_length=4)] = []


def is_log(fields: dict[str, Any]) -> bool:
    return isinstance(fields.get("game"), dict) or ("tricks" in fields and "game" not in fields)


def to_record(fields: dict[str, Any]) -> Record:
    try:
        log = msgspec.convert(fields.get("game", fields), _Hand, strict=False)
    except msgspec.ValidationError as error:
        raise RecordError(f"not a jass-kit hand: {error}") from error
    # Its seats play in the order 0, 3, 2, 1, so its seat s is our seat -s.
    hands: list[list[str]] = [[], [], [], []]
    for seat, player in enumerate(log.player):
        hands[-seat % 4] += player.hand
    moves = ["push"] * (log.forehand == 0) + [_CONTRACTS[log.trump]] * (log.trump >= 0)
    for trick in log.tricks:
        for place, card in enumerate(trick.cards):
            if trick.first is None:
                raise RecordError("not a jass-kit hand: a trick with cards lacks 'first'")
            hands[(place - trick.first) % 4].append(card)
            moves.append(card)
    if any(len(hand) != 9 for hand in hands):
        raise RecordError("the tricks and hands of this jass-kit hand don't make nine cards each")
    first = (1 - log.dealer) % 4
    return Record(
        format=FORMAT, game="jass", rules="schieber", first=first, hands=hands, moves=moves
    )
