"""The parts of search that all Jass games share: beliefs, equivalent cards and random rollouts.

The games' search models use the first two. The rollouts serve the `montecarlo` players, and bypass
the rules engine for speed. A mask is a set of cards as 36 bits. A situation numbers the state of
the open trick (see tricks.py), and the forehand is the seat that leads to the first.
"""

from collections.abc import Callable, Iterator

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import direction
from cardtable.games.jass.cards import (
    ABOVE,
    BIT,
    CARD_NAMES,
    LAST_TRICK_BONUS,
    POINTS,
    suit_of,
    unpack,
)
from cardtable.games.jass.state import TrickView
from cardtable.players.network import Network, softmax
from cardtable.search.model import BELIEF_FLOOR

_NTH = np.argsort(~np.arange(4096)[:, None] >> np.arange(12) & 1, stable=True).astype(np.int8)
"""This lists, for each mask of twelve cards, first the cards that it holds."""


def random_cards(cards: Array, rng: Rng) -> Array:
    """Return one card of each mask, drawn uniformly."""
    nth = (rng.random(len(cards), np.float32) * np.bitwise_count(cards)).astype(np.uint8)
    low, lower_two = np.bitwise_count(cards & 0xFFF), np.bitwise_count(cards & 0xFFFFFF)
    past_low, past_two = nth >= low, nth >= lower_two
    shift = (past_low.view(np.uint8) + past_two) * np.uint8(12)
    nth -= past_low * low + past_two * (lower_two - low)
    return (_NTH.take((cards >> shift & 0xFFF) * 12 + nth) + shift).astype(np.intp)


def random_tricks(
    view: TrickView,
    hands: Array,
    opening: Array | None,
    legal_cards: Callable[[Array, Array], Array],
    rng: Rng,
    called: tuple[Array, Array] | None = None,
) -> Iterator[tuple[Array, Array]]:
    """Play `hands`, as [deal, seat], at random from a view of one row to the end.

    For each trick, yield by deal who takes it and its points. The viewer plays each deal's
    `opening` card first; without that, the forehand leads. `legal_cards` gets hands and situations.
    `called` gives each deal a contract and turned tricks in place of the view's.
    """
    count, done = len(hands), int(view.played_count[0])
    contract, turned = called or (view.contract.repeat(count), view.turned)
    hands, starts = hands.flatten(), 4 * np.arange(count)
    seat = (view.first if opening is None else view.seat).repeat(count)
    taker, pot = view.taker.repeat(count), view.pot.repeat(count)
    situation = view.situation.repeat(count) if done else tricks.empty_trick(contract)
    for played in range(done, 36):
        hand = hands.take(at := starts + seat)
        given = opening if played == done else None
        card = random_cards(legal_cards(hand, situation), rng) if given is None else given
        hands[at] = hand ^ BIT.take(card)
        situation, on_top = tricks.add_card(situation, card)
        pot += POINTS.take(36 * contract + card)
        taker = taker + on_top * (seat - taker)
        seat = (seat + 1) & 3
        if played & 3 == 3:
            yield taker, pot + LAST_TRICK_BONUS * (played == 35)
            way = direction(contract, turned, played // 4 + 1)
            seat, situation = taker, tricks.empty_trick(way)
            pot[:] = 0


def belief_weights(network: Network, view: TrickView) -> Array:
    """Return how likely the network thinks each holder of each card, as [card, other seat]."""
    could_hold = unpack(np.roll(view.possible[0], -view.seat[0])[1:]).T
    beliefs = softmax(np.where(could_hold, network.run(view)[1][0], -1e4))
    return beliefs.astype(np.float64) + BELIEF_FLOOR


def log_belief(weights: Array, view: TrickView, hands: Array) -> Array:
    """Return the log of the product of `belief_weights` for each of `hands`, as [deal, seat]."""
    others = unpack(np.roll(hands, -view.seat[0], 1)[:, 1:])
    return (others * np.log(weights.T)).sum((1, 2))


def equivalent_cards(view: TrickView) -> Array:
    """Return for each move the first that is equivalent to it, in a view of one row.

    Two legal cards of a suit are equivalent if they score alike and nothing in play lies between.
    """
    equivalent, contract = np.arange(view.legal.shape[1]), view.contract[0]
    unseen = np.bitwise_or.reduce(view.possible[0]) & ~view.hand[0]
    above, beats = ABOVE[contract] & unseen, unpack(tricks.BEATING[view.situation])[0]
    groups: dict[tuple[int, ...], int] = {}
    for card in view.legal[0, : len(CARD_NAMES)].nonzero()[0].tolist():
        alike = suit_of(card), POINTS[contract, card], above[card], beats[card]
        equivalent[card] = groups.setdefault(alike, card)
    return equivalent
