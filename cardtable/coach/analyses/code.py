"""This module writes an analysis as one line of text, its code, and reads it back.

Codes are sent to friends, kept in the database and put into the pages' addresses, so their format
must never change. A code is one number in mixed radix, spelt as a deal's code is (`games.codes`)
with a checksum of 20 bits. `analysis_code` lists its digits from the lowest. What few hands have,
such as a score or house rules, goes in as JSON that is deflated with a preset dictionary.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import msgspec
from msgspec.structs import replace

from cardtable.coach.analyses.tree import MOST_LINES, Analysis, Line, is_entered
from cardtable.engine import referee
from cardtable.engine.errors import CardtableError, RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import FORMAT, Record
from cardtable.games import GAMES, codes
from cardtable.language import _
from cardtable.storage.rows import require

SHORTEST, LONGEST = 25, 1500
"""A code has at least so many characters, which is more than a deal's, and never as many."""
_VERSION, _CHECKSUM_BITS = 0, 20
_SEATS, _RULE_SETS, _PLIES, _LINES, _BYTES, _DEALS = 8, 32, 128, 16, 512, 2**77
_DICTIONARY = (
    b'{"options":{"target":1000,"length":12,"melds":false,"stoeck":false,"match_bonus":false,'
    b'"trick_first":true,"multipliers":{"slalom":4,"guschti":4}},"sheet":[{"joker 7":0,"joker 8":0,'
    b'"obenabe":0,"undenufe":0},{"diamonds":0,"hearts":0,"spades":0,"clubs":0}],"shown":"'
    b'"played":{"trump":"{"totals":[0,0]}'
)
_DASHED = re.compile(r"[0-9A-Za-z]{5}(?:[-\u2010-\u2015\u2212][0-9A-Za-z]{5}){4,}")
_WORDS = re.compile(r"\b[0-9A-Za-z]{5}(?:\W+[0-9A-Za-z]{5}\b){4,}")
_STRAY_GROUPS = 3
"""So many words of five letters may stand on each side of a code, and look like parts of it."""
_Digit = tuple[int, int]
"""A digit is a value and its radix."""


class _Extras(msgspec.Struct, omit_defaults=True):
    """Holds the fields of a record that a code has as JSON."""

    options: dict[str, Any] = {}
    totals: list[int] | None = None
    played: int | None = None
    sheet: tuple[dict[str, int], dict[str, int]] | None = None
    trump: str | None = None
    shown: str | None = None


def _packed_extras(draft: Record) -> bytes:
    extras = _Extras(draft.options, draft.totals if any(draft.totals or ()) else None)
    for name, kind in _Extras.__annotations__.items():
        if name not in ("options", "totals") and (value := getattr(draft, name)):
            try:
                setattr(extras, name, msgspec.convert(value, kind, strict=False))
            except msgspec.ValidationError:
                continue  # it is another game's key, which this one ignores
    if extras == _Extras():
        return b""
    deflater = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY)
    return deflater.compress(msgspec.json.encode(extras)) + deflater.flush()


def _card_count(game: AnyGame) -> int:
    entry = GAMES[game.name].entry
    return sum(map(len, entry.grid)) if entry else 0


def _card_digits(game: AnyGame, by_seat: Sequence[Iterable[str] | None]) -> Iterator[_Digit]:
    for cards in by_seat:
        yield int(cards is not None), 2
        if cards is not None:
            yield sum({1 << game.read_move(card, 0) for card in cards}), 2 ** _card_count(game)


def analysis_code(analysis: Analysis) -> str:
    """Return the analysis as one line, which has its rules, cards, lines and the place shown."""
    game, draft = analysis.game, analysis.draft
    extras = _packed_extras(draft)
    digits = [
        (_VERSION, 8),
        (GAMES[game.name].code_numbers[game.rule_set], _RULE_SETS),
        *((each, _SEATS) for each in (game.players, draft.first, analysis.seat)),
        (len(extras), _BYTES),
        *((byte, 256) for byte in extras),
        (int(bool(draft.unknown_seats)), 2),
    ]
    if draft.hands and draft.unknown_seats:
        shown = draft.melds or [None] * game.players
        digits += _card_digits(game, [*draft.hands, *(cards or None for cards in shown)])
    else:
        digits.append((game.deal_number(draft, 0), _DEALS))
    digits += (analysis.line, _LINES), (analysis.ply, _PLIES), (len(analysis.lines) - 1, _LINES)
    for index, line in enumerate(analysis.lines):
        base, shared = analysis.closest(index)
        digits += [(base, _LINES), (shared, _PLIES)] if index else []
        digits += (len(line) - shared, _PLIES), *((move, game.move_count) for move in line[shared:])
    number = 0
    for value, radix in reversed(digits):
        number = number * radix + value
    return codes.spelt(number, _CHECKSUM_BITS, SHORTEST)


class _Reader:
    """Takes the digits off a code's number. What can't be an analysis raises."""

    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, radix: int) -> int:
        self.rest, value = divmod(self.rest, radix)
        return value

    def extras(self) -> _Extras:
        packed = bytes(self.take(256) for _ in range(self.take(_BYTES)))
        text = zlib.decompressobj(-15, zdict=_DICTIONARY).decompress(packed, 4 * _BYTES)
        return msgspec.json.decode(text or b"{}", type=_Extras)

    def cards(self, game: AnyGame) -> list[str] | None:
        if not self.take(2):
            return None
        names, mask = game.move_names(0)[: _card_count(game)], self.take(2 ** _card_count(game))
        return [name for card, name in enumerate(names) if mask >> card & 1]

    def partial_draft(self, game: AnyGame, first: int) -> Record:
        hands, melds = ([self.cards(game) for _ in range(game.players)] for _ in range(2))
        entry = GAMES[game.name].entry
        require(entry and None in hands, "the cards must be known")
        sizes = [len(cards) for cards in (*hands, *melds) if cards]
        require(entry and max(sizes, default=0) <= entry.hand_size, "too many cards")
        shown = [cards or [] for cards in melds] if any(melds) else None
        return Record(
            format=FORMAT,
            game=game.name,
            rules=game.rule_set,
            first=first,
            hands=hands,
            melds=shown,
        )

    def lines(self, game: AnyGame) -> tuple[Line, ...]:
        lines: list[Line] = []
        for _index in range(self.take(_LINES) + 1):
            start = lines[self.take(_LINES)][: self.take(_PLIES)] if lines else ()
            lines.append((*start, *(self.take(game.move_count) for _ in range(self.take(_PLIES)))))
        require(len(lines) <= MOST_LINES and max(map(len, lines)) < _PLIES, "too many moves")
        return tuple(lines)

    def analysis(self) -> Analysis:
        rules, (players, first, seat) = self.take(_RULE_SETS), map(self.take, [_SEATS] * 3)
        extras = self.extras()
        game = codes.numbered_game(rules, players, extras.options)
        require(max(first, seat) < players, "no such seat")
        require(not extras.totals or len(extras.totals) == len(set(game.sides)), "wrong totals")
        if self.take(2):
            draft = self.partial_draft(game, first)
        else:
            draft = game.numbered_deal(self.take(_DEALS), first)
        draft = replace(draft, **msgspec.to_builtins(extras) | {"options": game.options})
        if not is_entered(draft, seat):
            referee.start(game, draft)
        line, ply = self.take(_LINES), self.take(_PLIES)
        analysis = Analysis(draft, seat, self.lines(game)).at(line, ply)
        require(not self.rest, "it goes on")
        return analysis


def _dashed_runs(text: str) -> list[str]:
    return _DASHED.findall(re.sub(r"[\s>]", "", text))


def _candidates(text: str) -> Iterator[str]:
    """Yield the parts of a text that may be a code. Lines may be broken and quoted anywhere."""
    yield text
    for run in (*_dashed_runs(text), *_WORDS.findall(text)):
        letters = codes.characters(run)
        for before, after in product(range(_STRAY_GROUPS + 1), repeat=2):
            yield letters[5 * before : len(letters) - 5 * after]


def _numbers_in(text: str) -> Iterator[int]:
    """Yield the number of each part of a text that has a code's length and the right checksum."""
    for code in dict.fromkeys(_candidates(text[: 2 * LONGEST])):
        is_of_length = SHORTEST <= len(codes.characters(code)) <= LONGEST
        if is_of_length and (number := codes.number_in(code, _CHECKSUM_BITS)) is not None:
            yield number


def has_code(text: str) -> bool:
    """Tell whether a text holds the whole code of an analysis."""
    return next(_numbers_in(text), None) is not None


def resembles_code(text: str) -> bool:
    """Tell whether a text has more groups than a deal's code, or is one word of a code's length."""
    is_one_word = text.strip().isalnum() and len(text.strip()) >= SHORTEST
    return is_one_word or bool(_dashed_runs(text))


def read_analysis(text: str) -> Analysis:
    """Return the analysis whose code is in the text, such as a chat message or a page's address.

    Raise a RecordError if there is none.
    """
    for number in _numbers_in(text):
        if (reader := _Reader(number)).take(8) != _VERSION:
            raise RecordError(_("That analysis is from a newer cardtable. Update to open it."))
        try:
            return reader.analysis()
        except (CardtableError, ValueError, LookupError, zlib.error, msgspec.DecodeError):
            break
    raise RecordError(_("That is not the code of an analysis. Check that you have all of it."))
