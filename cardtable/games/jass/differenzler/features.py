"""The input of Differenzler's network, in a game where each seat predicts its own card points.

A view becomes one vector, with a token for each suit, the table, and a slot for each legal card.
A suit's token lists its cards strongest first and its seats from the viewer on. Any change here
needs a new VERSION. A token starts with the planes of PLANES, nine columns each. Then:

    99       trump
    100      led               this suit was led to the open trick
    101-105  own_length        one-hot, to 4
    106-107  lengths           of the hand and of the unseen cards, over 4
    108-109  points            of the same, over 16
    110-112  void              by other seat: it can hold none

The table follows the four tokens:

    0        secret
    1-4      predicted         one-hot: the seats that have predicted, if not all
    5-8      place             one-hot: the cards in the open trick
    9-11     taker             one-hot other seat: who is taking it
    12-19    trick             one-hot: the tricks done
    20       pot               the open trick's card points, over 16
    21-22    points_left       in the hand and unseen, over 64
    23-24    trumps_left       the same, over 4
    25-27    taken             by other seat: its card points, over 32
    28-30    no_trick_yet      by other seat
    31-33    heard             by other seat: its prediction is known
    34-36    prediction        by other seat, over 32
    37-39    short             by other seat: the points that it still needs, over 32
    40-42    nearly_there      by other seat: from 1, for needing nothing, to 0 for 16 or more
    43-45    has_enough        by other seat
    46-48    pot_too_big       by other seat: the open trick would take it over
    49       unclaimed         once all are heard: the points left that no rival needs, over 32

Nine slots come next, one for each legal card in the deck's order. The others are zero:

    0-17     strength          one-hot, strongest first: nine for a side suit, nine for trump
    18       on_top            it would be taking the trick
    19       takes             and nobody plays after it
    20       follows           it is of the suit led
    21-24    unseen_above      one-hot, to 3: the unseen cards of its suit that beat it
    25-28    unseen_below      one-hot, to 3
    29-30    own_around        the hand's cards above and below it, over 2
    31       stake             the pot with this card, over 16
    32       card              its number plus 1

The last column is the `need`: the points that the viewer still lacks of its `goal`. Like `card`, it
is an index, and no layer reads it.
"""

from functools import cache

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import cards, tricks
from cardtable.games.jass.cards import ABOVE, BIT_OR_0, POINTS, by_suit
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.holdings import BITS, close_gaps, columns, one_hot, ranked
from cardtable.games.jass.state import NOT_YET

VERSION = "1"
PLANES = (
    *("hand", "unseen", "played_by_next", "played_by_opposite", "played_by_previous"),
    *("shown", "led", "recent", "winning", "beating", "hand_among_left"),
)
"""`recent` is this trick and the last; `hand_among_left` closes the played cards' gaps."""
TRUMP_COLUMN = 9 * len(PLANES)
SUIT_WIDTH, TABLE_WIDTH, SLOT_WIDTH = TRUMP_COLUMN + 14, 50, 33
SUIT_COLUMNS = slice(0, 4 * SUIT_WIDTH)
TABLE_COLUMNS = slice(SUIT_COLUMNS.stop, SUIT_COLUMNS.stop + TABLE_WIDTH)
SLOT_COLUMNS = slice(TABLE_COLUMNS.stop, TABLE_COLUMNS.stop + 9 * SLOT_WIDTH)
ON_TOP, TAKES, STAKE, CARD = 18, 19, 31, 32
"""These are columns of a slot."""
POINT_SCALE = 16
AS_FEW_AS_POSSIBLE = -1
"""This is the goal of a seat that has predicted 0. Nobody can hit it, so it earns no bonus."""

_BELOW = cards.WHOLE_SUIT & ~ABOVE & ~cards.BIT
_SUIT_POINTS = POINTS[:4].reshape(4, 4, 9) @ BITS.T


@cache
def _among() -> Array:
    return close_gaps(*np.indices((512, 512), np.int16)).ravel()


def goal(predictions: Array) -> Array:
    """Return the points that a seat with this prediction plays for."""
    return np.where(predictions > 0, predictions, AS_FEW_AS_POSSIBLE)


def taken(view: View) -> Array:
    """Return for each row the viewer's card points so far."""
    return view.card_points[np.arange(len(view)), view.seat]


def unseen(view: View) -> Array:
    """Return for each row the 36-bit mask of the cards in the three other hands."""
    return cards.DECK & ~view.hand & ~np.bitwise_or.reduce(view.played, 1)


def suit_points(mask: Array, trump: Array) -> Array:
    """Return what the cards of each row's mask count, as [row, suit]."""
    return _SUIT_POINTS[trump, np.arange(4)[:, None], by_suit(mask)].T


def _others(view: View, by_seat: Array) -> Array:
    return np.take_along_axis(by_seat, seats_from(view.seat, 4)[:, 1:], 1)


def _planes(view: View, hidden: Array) -> Array:
    last_two = (view.played_count[:, None] & ~3) + np.arange(-4, 3)
    recent = np.take_along_axis(view.plays, last_two.clip(0, 35), 1)
    masks = [
        view.hand,
        hidden,
        *_others(view, view.played).T,
        np.bitwise_or.reduce(view.shown, 1) & hidden,
        BIT_OR_0[view.plays[:, ::4]].sum(1),
        np.bitwise_or.reduce(BIT_OR_0[recent], 1),
        BIT_OR_0[tricks.TOP[view.situation]],
        tricks.BEATING[view.situation] & (view.hand | hidden) * (view.played_count & 3 > 0),
    ]
    holdings = ranked(np.column_stack(masks), view.contract)
    hand, left = holdings[..., 0].astype(np.intp), holdings[..., 0] | holdings[..., 1]
    planes = np.dstack([holdings, _among().take(512 * hand + left)])
    return BITS.take(planes, 0).reshape(len(view), 4, -1)


def _suit_facts(view: View, hidden: Array) -> dict[str, Array]:
    """Return each fact as [row, suit, column]."""
    both = np.column_stack([view.hand, hidden])
    lengths = np.bitwise_count(by_suit(both)).transpose(1, 0, 2)
    return {
        "trump": one_hot(view.contract, 4)[..., None],
        "led": one_hot(tricks.LED[view.situation], 4)[..., None],
        "own_length": one_hot(lengths[..., 0].clip(max=4), 5),
        "lengths": lengths / 4,
        "points": np.dstack([suit_points(each, view.contract) for each in both.T]) / POINT_SCALE,
        "void": by_suit(_others(view, view.possible)).transpose(1, 0, 2) == 0,
    }


def _table_facts(view: View, hidden: Array) -> dict[str, Array]:
    place, points = view.played_count & 3, _others(view, view.card_points)
    heard = (predictions := _others(view, view.heard)) != NOT_YET
    short = heard * (predictions - points)
    left = np.column_stack([suit_points(c, view.contract).sum(1) for c in (view.hand, hidden)])
    trumps = np.column_stack([view.hand, hidden]) & cards.TRUMPS[view.contract, None]
    return {
        "secret": view.secret,
        "predicted": one_hot(view.predicted_count, 4),
        "place": one_hot(place, 4),
        "taker": one_hot((view.taker - view.seat) % 4 * (place > 0) - 1, 3),
        "trick": one_hot(view.played_count >> 2, 8),
        "pot": view.pot / POINT_SCALE,
        "points_left": left / 64,
        "trumps_left": np.bitwise_count(trumps) / 4,
        "taken": points / 32,
        "no_trick_yet": _others(view, view.tricks) == 0,
        "heard": heard,
        "prediction": heard * predictions / 32,
        "short": short.clip(0) / 32,
        "nearly_there": heard * (1 - short / 16).clip(0, 1),
        "has_enough": heard & (short <= 0),
        "pot_too_big": heard & (short < view.pot[:, None]),
        "unclaimed": heard.all(1) * (left.sum(1) + view.pot - short.clip(0).sum(1)) / 32,
    }


def _slot_facts(view: View, hidden: Array, rows: Array, card: Array) -> dict[str, Array]:
    """Return each fact with one entry for each legal card, which `rows` and `card` list."""
    trump, situation = view.contract[rows], view.situation[rows]
    around = np.column_stack([ABOVE[trump, card], _BELOW[trump, card]])
    others = np.bitwise_count(around & hidden[rows, None]).clip(max=3)
    on_top = tricks.BEATING[situation] >> card & 1
    return {
        "strength": one_hot(8 - cards.STRENGTHS[trump, card] + 9 * (card // 9 == trump), 18),
        "on_top": on_top,
        "takes": on_top * (view.played_count[rows] & 3 == 3),
        "follows": tricks.LED[situation] == card // 9,
        "unseen_above": one_hot(others[:, 0], 4),
        "unseen_below": one_hot(others[:, 1], 4),
        "own_around": np.bitwise_count(around & view.hand[rows, None]) / 2,
        "stake": (view.pot[rows] + POINTS[trump, card]) / POINT_SCALE,
        "card": card + 1,
    }


def features(view: View) -> Array:
    """Return the network's input as [row, column]."""
    count, hidden = len(view), unseen(view)
    out = np.zeros((count, SLOT_COLUMNS.stop + 1), np.float32)
    suits = out[:, SUIT_COLUMNS].reshape(count, 4, SUIT_WIDTH)
    np.concatenate([_planes(view, hidden), *_suit_facts(view, hidden).values()], 2, out=suits)
    out[:, TABLE_COLUMNS] = columns(_table_facts(view, hidden))
    rows, card = view.legal[:, :PREDICT].nonzero()
    slot = np.arange(len(rows)) - np.searchsorted(rows, rows)
    slots = out[:, SLOT_COLUMNS].reshape(count, 9, SLOT_WIDTH)
    slots[rows, slot] = columns(_slot_facts(view, hidden, rows, card))
    out[:, -1] = goal(view.prediction) - taken(view)
    return out
