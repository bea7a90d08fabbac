"""Deals of the 36 Jass cards among four seats: shuffled, numbered, or sampled to fit a view.

A hand is a 36-bit mask. A deal's number goes into the codes by which people share deals. Sampling
the unseen cards (determinization) is the first step of every search.
"""

from collections.abc import Sequence

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.cards import BIT, cards_in, unpack
from cardtable.games.jass.state import TrickView


def hand_masks(cards: Array) -> Array:
    """Turn cards as [deal, 36], nine for each seat in turn, into masks as [deal, seat]."""
    return BIT.take(cards).reshape(-1, 4, 9) @ np.ones(9, np.int64)


def shuffled_hands(count: int, rng: Rng) -> Array:
    """Return random hands as [deal, seat]."""
    return hand_masks(rng.permuted(np.tile(np.arange(36), (count, 1)), axis=1))


def deal_number(cards: Sequence[int], seat: int) -> int:
    """Return the deal as a number, with two bits for each card's owner, counted from `seat`."""
    return sum((place // 9 - seat) % 4 << 2 * card for place, card in enumerate(cards))


def numbered_hands(number: int) -> Array:
    """Return the four masks that a `deal_number` stands for. It reads the lowest 72 bits."""
    owners = np.array([number >> 2 * card & 3 for card in range(36)])
    return (owners == np.arange(4)[:, None]) @ BIT


def deal_unseen(view: TrickView, count: int, rng: Rng, weights: Array | None = None) -> Array:
    """Return `count` deals as [deal, seat], drawn uniformly from those that fit a view of one row.

    With `weights`, as [card, other seat], a deal's chance is proportional to the product of its
    weights. If no deal fits, the result is empty.
    """
    seat = int(view.seat[0])
    others = (seat + np.arange(1, 4)) % 4
    possible, sizes = view.possible[0, others], view.hand_sizes[0, others]
    cards = cards_in(int(np.bitwise_or.reduce(possible)))
    fits = unpack(possible).T[cards] * (1.0 if weights is None else weights[cards])

    # ways[10 * a + b] weighs the ways to deal the cards so far with a to the first seat and b to
    # the second. Dealing backwards by those weights is exact, and never meets a dead end.
    ways = np.zeros(110)
    ways[10] = 1
    thresholds = np.zeros((len(cards), 2, 110), np.float32)
    for index, (first, second, third) in enumerate(fits):
        by_first, by_second = np.zeros((2, 110))
        by_first[10:], by_second[1:] = first * ways[:-10], second * ways[:-1]
        by_second[::10] = 0
        ways = by_first + by_second + third * ways
        thresholds[index] = [by_first, by_first + by_second] / np.where(ways > 0, ways, 1)

    goal = 10 + 10 * sizes[0] + sizes[1]
    if not ways[goal] or len(cards) != sizes.sum():
        return np.zeros((0, 4), np.int64)
    hands, owed = np.zeros((4, count), np.int64), np.full(count, goal)
    draws = rng.random((len(cards), count), np.float32)
    for index in reversed(range(len(cards))):
        to_first = draws[index] < thresholds[index, 0, owed]
        to_second = (draws[index] < thresholds[index, 1, owed]) & ~to_first
        hands[others[0]] += to_first * BIT[cards[index]]
        hands[others[1]] += to_second * BIT[cards[index]]
        owed -= to_first * np.int8(10) + to_second
    hands[others[2]] = BIT[cards].sum() - hands[others[0]] - hands[others[1]]
    hands[seat] = view.hand[0]
    return hands.T
