"""This module reads and writes Love Letter's decks and moves as text, and explains refusals.

A move is written as its card, its target's seat and its guess ("guard 2 priest"), or as the cards
put back after a Chancellor ("return spy king"). A move's number counts its target from the mover,
so its text depends on who makes it.
"""

from collections import Counter
from functools import cache

import numpy as np

from cardtable.engine.errors import IllegalMoveError, RecordError
from cardtable.engine.record import Record, tidy
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BIT, MOVES, NAMES, NO_CARD, Move
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.play import must_play_countess
from cardtable.games.loveletter.rules.view import View
from cardtable.language import LazyText


def _name(move: Move, players: int, seat: int) -> str:
    if move.returned:
        return " ".join(["return", *(NAMES[card] for card in move.returned)])
    words = [NAMES[move.card]]
    if move.offset >= 0:
        words.append(str((seat + move.offset) % players))
    if move.guess != NO_CARD:
        words.append(NAMES[move.guess])
    return " ".join(words)


@cache
def move_names(players: int, seat: int) -> tuple[str, ...]:
    """Return each move's text when this seat makes it, or "" if the table lacks its target."""
    return tuple(_name(move, players, seat) if move.offset < players else "" for move in MOVES)


@cache
def _moves(players: int, seat: int) -> dict[str, int]:
    return {name: move for move, name in enumerate(move_names(players, seat)) if name}


def read_move(text: str, players: int, seat: int) -> int:
    """Return the move's number when that seat makes it, or raise an error that names the fault."""
    if (move := _moves(players, seat).get(tidy(text))) is not None:
        return move
    name, *rest = tidy(text).split() or [""]
    if name == "return":
        raise RecordError("'return' takes the names of one or two cards")
    if name not in NAMES:
        raise RecordError(f"no such move; a move starts with return, {', '.join(NAMES)}")
    card = NAMES.index(name)
    if card not in (*cards.AIMED_AT_RIVALS, cards.PRINCE):
        raise IllegalMoveError(f"The {name.title()} takes no target.")
    if not rest or rest[0] not in map(str, range(players)):
        raise IllegalMoveError(f"The {name.title()} needs a target, from seat 0 to {players - 1}.")
    if rest[0] == str(seat) and card != cards.PRINCE:
        raise IllegalMoveError("Only the Prince may target its own player.")
    if card != cards.GUARD:
        raise RecordError(f"nothing follows the target of a {name.title()}")
    if rest[1:] == ["guard"]:
        raise IllegalMoveError("A Guard may not name Guard.")
    raise RecordError("a Guard names a target and one card, such as 'guard 2 priest'")


def read_deal(edition: Edition, record: Record) -> list[int]:
    """Return the record's deck as numbers, or raise a RecordError unless it is this edition's."""
    if record.deck is None:
        raise RecordError("a Love Letter record needs a 'deck'")
    names = [tidy(name) for name in record.deck]
    found, wanted = Counter(names), Counter(NAMES[card] for card in edition.deck)
    faults = [f"{count} {name!r} too many" for name, count in (found - wanted).items()]
    faults += [f"{count} {name!r} too few" for name, count in (wanted - found).items()]
    if faults:
        raise RecordError(f"'deck' is not this edition's: it has {', '.join(faults[:4])}")
    return [NAMES.index(name) for name in names]


def refusal(view: View, move: Move) -> LazyText:
    """Return a sentence with the rule that an illegal move breaks, for a view of one row."""
    if to_return := int(view.to_return[0]):
        if len(move.returned) != to_return:
            return LazyText("After a Chancellor, keep one card and return all the others.")
        return LazyText("Only cards in the player's hand can be returned.")
    if move.returned:
        return LazyText("Cards are returned only after a Chancellor.")
    if move.card not in view.hand[0]:
        return LazyText("That card is not in the player's hand.")
    if move.card != cards.COUNTESS and must_play_countess(np.bitwise_or.reduce(BIT[view.hand[0]])):
        return LazyText("Held with the King or a Prince, the Countess must be played.")
    if move.offset < 0:
        return LazyText("A rival is open, so this card needs a target.")
    target = (view.seat[0] + move.offset) % view.players
    if move.offset >= view.players or not view.alive[0, target]:
        return LazyText("That player is out of the round.")
    if view.protected[0, target]:
        return LazyText("That player is protected by the Handmaid.")
    return LazyText("This edition has no such card to name.")
