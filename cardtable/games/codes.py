"""This module writes and reads deal codes, by which people pass a deal on to each other.

A code is one number, written as 20 characters of Crockford's Base32 with the lowest digit first.
From its highest bits down, it holds the cards, the first seat (3 bits), the number of players (3),
the game's rule set (5) and a checksum (12). It spells out one shuffle, and not a seed, so it tells
nothing of any other deal. An analysis's code is spelt in the same way, but is longer.
"""

import math
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cardtable.engine.errors import CardtableError, RecordError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import GAMES, make_game
from cardtable.language import _

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 20
_CHECKSUM_BITS = 12
_FOUR_GROUPS = re.compile(r"(?<![^\W_])(?=((?:[^\W_]{5}[\W_]*){3}[^\W_]{5})(?![^\W_]))")
"""This finds overlapping matches, since a word of five letters looks like a code's first group."""


def spelt(number: int, checksum_bits: int, shortest: int) -> str:
    """Return a number and its checksum in groups of five characters, at least `shortest` in all."""
    whole = number << checksum_bits | zlib.crc32(b"%d" % number) % (1 << checksum_bits)
    length = max(shortest, 5 * math.ceil(whole.bit_length() / 25))
    text = "".join(_ALPHABET[whole >> 5 * place & 31] for place in range(length))
    return "-".join(text[start : start + 5] for start in range(0, length, 5))


def characters(code: str) -> str:
    """Return a code without its dashes, quotes and spaces, and with look-alikes put right."""
    return "".join(filter(str.isalnum, code)).upper().translate(_LOOKALIKES)


def number_in(code: str, checksum_bits: int) -> int | None:
    """Return the number that was `spelt`, however it was typed or pasted, or None for a mistake."""
    if not set(text := characters(code)) <= set(_ALPHABET):
        return None
    number = sum(_ALPHABET.index(each) << 5 * at for at, each in enumerate(text)) >> checksum_bits
    return number if characters(spelt(number, checksum_bits, len(text))) == text else None


def numbered_game(number: int, players: int, options: Mapping[str, Any] | None = None) -> AnyGame:
    """Return the game whose rule set has that number in codes, or raise a SetupError."""
    for name, package in GAMES.items():
        for rules, own in package.code_numbers.items():
            if own == number:
                return make_game(name, rules, players, options)
    raise SetupError(f"no rule set has the number {number}")


def deal_code(game: AnyGame, record: Record, seat: int = 0) -> str:
    """Return the code of the record's deal. Whoever enters it sits where `seat` sat."""
    number = game.deal_number(record, seat)
    number = (number * 8 + (record.first - seat) % game.players) * 8 + game.players
    return spelt(
        number * 32 + GAMES[game.name].code_numbers[game.rule_set], _CHECKSUM_BITS, _LENGTH
    )


def read_code(code: str) -> Record:
    """Return a code's deal, however the code was typed or pasted, or raise a RecordError."""
    wrong = RecordError(_("That is not a deal's code. Check it for typing mistakes."))
    if len(characters(code)) != _LENGTH or (number := number_in(code, _CHECKSUM_BITS)) is None:
        raise wrong
    try:
        game = numbered_game(number & 31, players=number >> 5 & 7)
        record = game.numbered_deal(number >> 11, (number >> 8 & 7) % game.players)
        game.check_deal(record)
    except CardtableError:
        raise wrong from None
    return record


def find_deal(text: str) -> Record:
    """Return the deal of the first code in a text, such as a message, or raise a RecordError."""
    for code in _FOUR_GROUPS.findall(text):
        with suppress(RecordError):
            return read_code(code)
    return read_code(text)
