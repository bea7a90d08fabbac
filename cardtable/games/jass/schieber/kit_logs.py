"""Reads other programs' logs of Schieber hands as our records.

It knows the JSON logs of the library jass-kit, and the match logs of Swisslos's online Jass that
those were made from. The forehand is the seat after the dealer, which calls the contract or pushes
that choice to its partner.
"""

import re
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from cardtable.engine import referee
from cardtable.engine.errors import RecordError
from cardtable.engine.record import FORMAT, Record, convert, known_keys, tidy
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.presets import PRESETS, TARGETS

TRUMP_NAMES = ("diamonds", "hearts", "spades", "clubs", "obenabe", "undenufe")
_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]
_PART_KEYS = {"first", "cards", "win", "points", "hand"}
_ONLY_POSITIONS = "this log holds single positions, not whole hands; only whole hands can be read"


class _Trick(msgspec.Struct):
    first: _Seat | None = None
    cards: list[str] = []


class _Player(msgspec.Struct):
    hand: list[str] = []


class _Hand(msgspec.Struct):
    dealer: _Seat
    tricks: list[_Trick]
    trump: Annotated[int, msgspec.Meta(ge=-1, le=5)] = -1
    forehand: int | bool | None = None
    """This is 1 if the forehand called, and 0 if it pushed."""
    tss: int | bool | None = None
    """This is 1 for a push, where later logs have a `forehand` of 0."""
    player: Annotated[list[_Player], msgspec.Meta(max_length=4)] = []
    jasstyp: Any = None
    """This names a Swisslos match's target, as in SCHIEBER_1000."""
    playerview: Any = None
    """This is a seat if the entry has only what that seat saw."""


def read_log(fields: dict[str, Any]) -> Sequence[Record | RecordError]:
    """Return the hands of one entry of a log, and none if it is something else.

    A match's bad hand comes back as an error in its place, and any other fault is raised.
    """
    keys = known_keys(fields, ("game", "tricks", "rounds", "obs", "currenttrick"))
    if "game" in keys:
        return [_read_kit_hand(keys["game"])] if isinstance(keys["game"], dict) else []
    if "obs" in keys or ("currenttrick" in keys and not isinstance(fields.get("player"), list)):
        raise RecordError(_ONLY_POSITIONS)
    if "tricks" in keys:
        return [_read_kit_hand(fields)]
    return _read_match(keys["rounds"]) if isinstance(keys.get("rounds"), list) else []


def _normalize_keys(fields: object) -> object:
    """Return a trick or a player with its keys spelt as we read them."""
    # Checking first is much quicker, since nearly all keys are right and logs are long.
    if isinstance(fields, dict) and not fields.keys() <= _PART_KEYS:
        return known_keys(fields, _PART_KEYS)
    return fields


def _parse_hand(fields: object) -> _Hand:
    """Check the types of a logged hand's fields, or raise a RecordError."""
    if isinstance(fields, dict):
        fields = known = known_keys(fields, _Hand.__struct_fields__)
        for key in ("tricks", "player"):
            if isinstance(known.get(key), list):
                known[key] = list(map(_normalize_keys, known[key]))
    return convert(fields, _Hand, "a jass-kit hand")


def _to_record(log: _Hand) -> Record:
    """Rebuild the deal and the moves from the logged tricks and the cards still held."""
    if log.tss == log.forehand == 1:
        raise RecordError("'tss' says that the forehand pushed, and 'forehand' that it called")
    # Its seats play in the order 0, 3, 2, 1, so its seat s is our seat -s.
    hands: list[list[str]] = [[], [], [], []]
    for seat, player in enumerate(log.player):
        hands[-seat % 4] += player.hand
    pushed = log.forehand == 0 or log.tss == 1
    moves = ["push"] * pushed + [TRUMP_NAMES[log.trump]] * (log.trump >= 0)
    for trick in log.tricks:
        if trick.first is None and trick.cards:
            raise RecordError("not a jass-kit hand: a trick with cards lacks 'first'")
        for seat, card in enumerate(trick.cards, -(trick.first or 0)):
            hands[seat % 4].append(card)
        moves += trick.cards
    if (cards := sum(map(len, hands))) < 36:
        if log.playerview in range(4):
            raise RecordError(_ONLY_POSITIONS)
        raise RecordError(f"the hand is unfinished, and the log names only {cards} of its 36 cards")
    if any(len(hand) != 9 for hand in hands):
        raise RecordError("the tricks and hands of this jass-kit hand don't make nine cards each")
    first = (1 - log.dealer) % 4
    return Record(
        format=FORMAT, game="jass", rules="schieber", first=first, hands=hands, moves=moves
    )


def _read_kit_hand(fields: object) -> Record:
    """Read a hand of jass-kit, with the house rule `kit_undertrumps` if it may need that.

    By that rule the last seat may play a trump that beats only the lower of two in the trick.
    """
    record = _to_record(log := _parse_hand(fields))
    # Few hands have three cards of trumps after another suit's lead, and replaying is slow.
    trump = TRUMP_NAMES[log.trump][0]
    suits = ["".join(tidy(card)[:1] for card in trick.cards) for trick in log.tricks]
    if not any(each[1:] == 3 * trump and each[0] != trump for each in suits):
        return record
    _, refused = referee.replay(Schieber(record.rules, None, {}), [record])
    return replace(record, options={"kit_undertrumps": True}) if refused else record


def _read_match(rounds: list[Any]) -> list[Record | RecordError]:
    """Read the rounds of a Swisslos match."""
    hands: list[Record | RecordError] = []
    target = PRESETS["schieber"].target
    for number, fields in enumerate(rounds, 1):
        try:
            if fields:
                log = _parse_hand(fields)
                if kind := re.fullmatch(r"schieber_([1-9]\d{0,4})", tidy(str(log.jasstyp))):
                    target = int(kind[1])
                hands.append(_to_record(log))
        except RecordError as error:
            hands.append(RecordError(f"round {number}: {error}"))
    if not hands:
        raise RecordError("this match holds no hand")
    return _with_totals(hands, target)


def _with_totals(hands: list[Record | RecordError], target: int) -> list[Record | RecordError]:
    """Give each hand of a match its rules, and the totals that replaying those before it gives."""
    # Swisslos plays to 1000 with every contract counting the same.
    rules = "schieber-simple" if target == 1000 else "schieber"
    records = {at: hand for at, hand in enumerate(hands) if isinstance(hand, Record)}
    endless = Schieber(rules, None, {"target": TARGETS[-1]})
    ends, _ = referee.replay(endless, list(records.values()))
    scores: dict[int, list[int]] = {}
    for rows, end in ends:
        scores.update(zip(rows, end.score.tolist(), strict=True))
    game, totals = Schieber(rules, None, {"target": target}), [0, 0]
    for row, (at, record) in enumerate(records.items()):
        record, goal = replace(record, rules=rules, totals=totals), target
        totals = [sum(pair) for pair in zip(totals, scores.get(row, (0, 0)), strict=True)]
        # We count every meld, and people only those that they announce. Where the log plays on
        # after our count has ended the match, the log is right and the target is raised past it.
        if max(totals) >= target and (at < len(hands) - 1 or referee.replay(game, [record])[1]):
            goal = max(totals) + 1
        hands[at] = replace(record, options=Schieber(rules, None, {"target": goal}).options)
    return hands
