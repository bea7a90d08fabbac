"""This module writes and reads deal codes, by which people pass a deal on to each other.

A code is one number, written as 20 characters of Crockford's Base32 with the lowest digit first.
From its highest bits down, it holds the cards, the first seat (3 bits), the number of players (3),
the game's rule set (5) and a checksum (12). It spells out one shuffle, and not a seed, so it tells
nothing of any other deal.
"""

import zlib

from cardtable.engine.errors import CardtableError, RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import GAMES, make_game
from cardtable.language import _

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 20
_CHECKSUM_RANGE = 4096


def _with_checksum(number: int) -> int:
    return number * _CHECKSUM_RANGE + zlib.crc32(b"%d" % number) % _CHECKSUM_RANGE


def deal_code(game: AnyGame, record: Record, seat: int = 0) -> str:
    """Return the code of the record's deal. Whoever enters it sits where `seat` sat."""
    number = game.deal_number(record, seat)
    number = (number * 8 + (record.first - seat) % game.players) * 8 + game.players
    number = _with_checksum(number * 32 + GAMES[game.name].code_numbers[game.rule_set])
    text = "".join(_ALPHABET[number >> 5 * place & 31] for place in range(_LENGTH))
    return "-".join(text[start : start + 5] for start in range(0, _LENGTH, 5))


def read_code(code: str) -> Record:
    """Return a code's deal, however the code was typed or pasted, or raise a RecordError."""
    wrong = RecordError(_("That is not a deal's code. Check it for typing mistakes."))
    text = "".join(filter(str.isalnum, code)).upper().translate(_LOOKALIKES)
    if len(text) != _LENGTH or not set(text) <= set(_ALPHABET):
        raise wrong
    whole = sum(_ALPHABET.index(letter) << 5 * place for place, letter in enumerate(text))
    number = whole // _CHECKSUM_RANGE
    rule_sets = {
        n: (game, rules) for game in GAMES for rules, n in GAMES[game].code_numbers.items()
    }
    if whole != _with_checksum(number) or number & 31 not in rule_sets:
        raise wrong
    try:
        game = make_game(*rule_sets[number & 31], players=number >> 5 & 7)
        record = game.numbered_deal(number >> 11, (number >> 8 & 7) % game.players)
        game.check_deal(record)
    except CardtableError:
        raise wrong from None
    return record
