"""Melds (Weis, annonces): the runs and fours of a kind that score extra points in a Jass hand.

Each seat announces the points of its best meld, and the team with the best one shows and scores all
of its own. `melds_in` is the plain definition for one hand. The functions for batches read tables
that are built from the same definitions. A hand is a 36-bit mask, and a holding is the nine bits of
one suit.

`schieber` chooses Schieber's melds over Chibre's, where a run stops at five cards and four sixes,
sevens or eights count nothing. In the contract Undenufe, low cards rank above high ones.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import JACK, NINE, SUIT_SHIFTS, TEN, UNDENUFE, by_suit, card_of

_EVERY_SUIT = int((1 << SUIT_SHIFTS).sum())
_POINTS_SHIFT = 9


class Meld(NamedTuple):
    """A meld is a run in one suit, or four of a rank. The more valuable meld sorts higher."""

    points: int
    cards: tuple[int, ...]

    @property
    def is_four(self) -> bool:
        """Return whether the meld is four of a rank."""
        return self.cards[1] - self.cards[0] == 9


def run_points(length: int) -> int:
    """Return the points of a run of three or more cards."""
    return 20 if length == 3 else 50 * (length - 3)


def four_points(rank: int, schieber: bool) -> int:
    """Return the points of four of that rank, or 0 if they are no meld under these rules."""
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


def _sort_key(meld: Meld, schieber: bool, undenufe: bool) -> int:
    """Return a number that orders melds by points, kind and rank. Its lowest bit is for trump."""
    kind = len(meld.cards) if schieber else meld.is_four
    rank = meld.cards[-1] % 9
    return meld.points << _POINTS_SHIFT | kind << 5 | (8 - rank if undenufe else rank) << 1


def melds_in(hand: int, schieber: bool) -> list[Meld]:
    """Return one hand's melds, the most valuable first."""
    holdings = by_suit(np.array(hand))
    found = _fours(int(np.bitwise_and.reduce(holdings)), schieber)
    for suit, holding in enumerate(holdings.tolist()):
        found += _runs(holding, schieber, suit)
    return sorted(found, reverse=True)


@cache
def masks_with_points(points: int, schieber: bool) -> list[int]:
    """Return the mask of every single meld that counts exactly these points."""
    spans = [(1 << top + 1) - (1 << low) for top in range(9) for low in range(top)]
    runs = [meld for suit in range(4) for span in spans for meld in _runs(span, schieber, suit)]
    found = {meld.cards for meld in runs + _fours(511, schieber) if meld.points == points}
    return sorted(sum(1 << card for card in cards) for cards in found)


class _Table(NamedTuple):
    """Describes the melds of every holding, as [schieber, holding]."""

    points: Array
    ranks: Array
    standing: Array
    """This is the best meld's `_sort_key`. It has a last axis for whether Undenufe is played."""


@cache
def _table(find: Callable[[int, bool], list[Meld]]) -> _Table:
    table = _Table(*(np.zeros(shape, np.int64) for shape in ((2, 512), (2, 512), (2, 512, 2))))
    for schieber in (False, True):
        for holding in range(512):
            at = int(schieber), holding
            for meld in find(holding, schieber):
                table.points[at] += meld.points
                table.ranks[at] |= sum({1 << card % 9 for card in meld.cards})
                standings = [_sort_key(meld, schieber, low) for low in (False, True)]
                table.standing[at] = np.maximum(table.standing[at], standings)
    return table


@cache
def _beside_runs() -> Array:
    """Return the ranks that would have changed a suit's runs, as [schieber, ranks shown]."""
    possible = np.zeros((2, 512), np.int64)
    for style, shown in enumerate(_table(_runs).ranks):
        np.bitwise_or.at(possible[style], shown, np.arange(512))
    return 511 & ~possible


def _split(hands: Array, schieber: Array) -> tuple[Array, Array]:
    """Return flat indices into a _Table for each suit's holding, and for the ranks held in all."""
    holdings = by_suit(hands) | 512 * schieber[:, None]
    return holdings, np.bitwise_and.reduce(holdings)


def _joined(holdings: Array) -> Array:
    return (holdings << SUIT_SHIFTS[:, None, None]).sum(0)


def best_meld(hands: Array, schieber: Array, contract: Array) -> Array:
    """Return a number, as [row, seat], that is higher for the better best meld, and 0 for none."""
    holdings, fours = _split(hands, schieber)
    low = (contract == UNDENUFE)[:, None]
    runs = _table(_runs).standing.take(2 * holdings + low)
    runs += (runs > 0) & (np.arange(4)[:, None] == contract)[..., None]
    return np.maximum(runs.max(0), _table(_fours).standing.take(2 * fours + low))


def announcement(best: Array) -> Array:
    """Return the points of a meld, given its number from `best_meld`."""
    return best >> _POINTS_SHIFT


def meld_points(hands: Array, schieber: Array) -> Array:
    """Return the points of all melds in each hand, as [row, seat]."""
    holdings, fours = _split(hands, schieber)
    return _table(_runs).points.take(holdings).sum(0) + _table(_fours).points.take(fours)


def show(hands: Array, schieber: Array) -> tuple[Array, Array]:
    """Return masks, as [row, seat], of all melds' cards and of the cards that they rule out."""
    holdings, fours = _split(hands, schieber)
    runs = _table(_runs).ranks.take(holdings)
    cards = _joined(runs) | _table(_fours).ranks.take(fours) * _EVERY_SUIT
    return cards, _joined(_beside_runs().take(runs | holdings & 512))
