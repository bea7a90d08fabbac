"""These functions name cards, suits and seats in a course's texts, once the reader is known."""

from collections.abc import Callable
from typing import TypeAlias

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.telling.words import card_name, contract_name, rank_name

Word: TypeAlias = Callable[[Viewer], str]


def card(number: int, contract: int) -> Word:
    """Name a card in the reader's deck, such as "Puur of Roses"."""
    return lambda viewer: card_name(viewer, number, contract)


def suit(number: int) -> Word:
    """Name a suit in the reader's deck, or a contract without trumps."""
    return lambda viewer: contract_name(viewer, number)


def rank(number: int) -> Word:
    """Name a rank in the reader's deck."""
    return lambda viewer: rank_name(viewer, number)


def name(seat: int) -> Word:
    """Name a seat, which for the reader's own is "You"."""
    return lambda viewer: viewer.name(seat)


def points(count: int) -> Word:
    """Name a number of points."""
    return lambda viewer: viewer.counted("{count} point", "{count} points", count)
