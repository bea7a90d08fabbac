"""Melds (Weis, annonces): plain definitions, and tables built from them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import JACK, NINE, SUIT_SHIFTS, TEN, UNDENUFE, by_suit, card_of

_EVERY_SUIT = int((1 << SUIT_SHIFTS).sum())
_POINTS_SHIFT = 9


class Meld(NamedTuple):
    """A run in one suit, or four of a rank. The more valuable sorts higher."""

    points: int
    cards: tuple[int, ...]

    @property
    def is_four(self) -> bool:
        return self.cards[1] - self.cards[0] == 9


def run_points(length: int) -> int:
    return 20 if length == 3 else 50 * (length - 3)


def four_points(rank: int, schieber: bool) -> int:
    """0 for a rank whose four is no meld under these rules."""
    return {JACK: 200, NINE: 150}.get(rank, 100 if schieber or rank >= TEN else 0)


def _runs(holding: int, schieber: bool, suit: int = 0) -> list[Meld]:
    longest = 9 if schieber else 5
    runs, top = [], 8
    while top >= 0:
        length = 0
        while length < min(longest, top + 1) and holding >> (top - length) & 1:
            length += 1
        if length >= 3:
            ranks = range(top - length + 1, top + 1)
            runs.append(Meld(run_points(length), tuple(card_of(suit, rank) for rank in ranks)))
        top -= max(length, 1)
    return runs


def _fours(ranks: int, schieber: bool) -> list[Meld]:
    return [
        Meld(four_points(rank, schieber), tuple(card_of(suit, rank) for suit in range(4)))
        for rank in range(9)
        if ranks >> rank & 1 and four_points(rank, schieber)
    ]


def _standing(meld: Meld, schieber: bool, undenufe: bool) -> int:
    """Orders melds by points, kind and rank. The lowest bit is left free for trump."""
    kind = len(meld.cards) if schieber else meld.is_four
    rank = meld.cards[-1] % 9
    return meld.points << _POINTS_SHIFT | kind << 5 | (8 - rank if undenufe else rank) << 1


def melds_in(hand: int, schieber: bool) -> list[Meld]:
    """One hand's melds, the most valuable first."""
    holdings = by_suit(np.array(hand))
    found = _fours(int(np.bitwise_and.reduce(holdings)), schieber)
    for suit, holding in enumerate(holdings.tolist()):
        found += _runs(holding, schieber, suit)
    return sorted(found, reverse=True)


@cache
def worth_exactly(points: int, schieber: bool) -> list[int]:
    """Every single meld of these points, as a mask."""
    spans = [(1 << top + 1) - (1 << low) for top in range(9) for low in range(top)]
    runs = [meld for suit in range(4) for span in spans for meld in _runs(span, schieber, suit)]
    found = {meld.cards for meld in runs + _fours(511, schieber) if meld.points == points}
    return sorted(sum(1 << card for card in cards) for cards in found)


class _Table(NamedTuple):
    """By meld table (Chibre, Schieber) and 9-bit holding."""

    points: Array
    ranks: Array
    standing: Array
    """Has a last axis for Undenufe."""


@cache
def _table(find: Callable[[int, bool], list[Meld]]) -> _Table:
    table = _Table(*(np.zeros(shape, np.int64) for shape in ((2, 512), (2, 512), (2, 512, 2))))
    for schieber in (False, True):
        for holding in range(512):
            at = int(schieber), holding
            for meld in find(holding, schieber):
                table.points[at] += meld.points
                table.ranks[at] |= sum({1 << card % 9 for card in meld.cards})
                standings = [_standing(meld, schieber, low) for low in (False, True)]
                table.standing[at] = np.maximum(table.standing[at], standings)
    return table


@cache
def _beside_runs() -> Array:
    """By the ranks shown in a suit's runs: the ranks that would have changed those runs."""
    possible = np.zeros((2, 512), np.int64)
    for style, shown in enumerate(_table(_runs).ranks):
        np.bitwise_or.at(possible[style], shown, np.arange(512))
    return 511 & ~possible


def _split(hands: Array, schieber: Array) -> tuple[Array, Array]:
    """Flat places in a _Table: of each suit's holding, and of the ranks held in every suit."""
    holdings = by_suit(hands) | 512 * schieber[:, None]
    return holdings, np.bitwise_and.reduce(holdings)


def _joined(holdings: Array) -> Array:
    return (holdings << SUIT_SHIFTS[:, None, None]).sum(0)


def best_meld(hands: Array, schieber: Array, contract: Array) -> Array:
    """For rows by seats: a number that is higher for the better best meld, and 0 for none."""
    holdings, fours = _split(hands, schieber)
    low = (contract == UNDENUFE)[:, None]
    runs = _table(_runs).standing.take(2 * holdings + low)
    runs += (runs > 0) & (np.arange(4)[:, None] == contract)[..., None]
    return np.maximum(runs.max(0), _table(_fours).standing.take(2 * fours + low))


def announcement(best: Array) -> Array:
    """The points of a best meld."""
    return best >> _POINTS_SHIFT


def meld_points(hands: Array, schieber: Array) -> Array:
    """For rows by seats: the points of all melds."""
    holdings, fours = _split(hands, schieber)
    return _table(_runs).points.take(holdings).sum(0) + _table(_fours).points.take(fours)


def show(hands: Array, schieber: Array) -> tuple[Array, Array]:
    """For rows by seats: the cards of all melds, and the cards that showing them rules out."""
    holdings, fours = _split(hands, schieber)
    runs = _table(_runs).ranks.take(holdings)
    cards = _joined(runs) | _table(_fours).ranks.take(fours) * _EVERY_SUIT
    return cards, _joined(_beside_runs().take(runs | holdings & 512))
