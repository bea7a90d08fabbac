"""The input of JassFormer, the transformer that calls and plays cards in two teams.

A seat's view becomes five tokens: one for each suit and one for the table. A suit's token lists its
cards strongest first and its seats from the viewer on, so that what is learnt of one suit or seat
holds for all. Pairs are the viewer's team, then the other. Any change here needs a new VERSION. In
Slalom and Guschti, "strongest" and the direction are those of the open trick, while card points are
those of the first. The glossary in docs/architecture.md explains the Jass terms.

A suit's token starts with ORDER_COLUMNS and the 21 planes of `Plane`, in columns 3-191. Then:

    192      led               this suit was led to the open trick
    193      offered           before the call: its multiplier over the stake
    194      stoeck            the hand holds its Stöck, or would if it were called
    195-196  lengths           of the hand and of the cards left, over 4
    197-202  own_length        one-hot, to 5
    203-208  others_length     one-hot, to 5: the cards in the three other hands
    209-211  void              by other seat: it can hold none
    212-214  expected_length   by other seat, over 3
    215-218  has_led           by seat
    219-222  has_discarded     by seat
    223-226  played_count      by seat, over 3
    227      own_points        the hand's card points, over 20

All five tokens go on with these:

    228      before_call
    229      pushed
    230      obenabe           the open trick's direction
    231      undenufe
    232      must_overtrump
    233      melds_on
    234-237  caller            one-hot seat
    238-241  place             one-hot: the cards in the open trick
    242-245  taker             one-hot seat: who is taking it
    246-254  trick             one-hot: the tricks done
    255      pot               the open trick's card points, over 20
    256-257  no_trick_yet      by team
    258-259  card_points       by team, over 80
    260-261  goal_in_a_trick   by team: nearness to the target, on three scales
    262-263  goal_in_a_hand
    264-265  goal_in_sight
    266-269  announced_20      by seat
    270-273  announced_50
    274-277  announced_100     or more
    278-279  no_trump_offered  as `offered`, for Obenabe and Undenufe
    280      best_offered      the highest of all
    281      own_melds         in the first trick: their points, over 100
    282      own_trumps        over 4
    283      others_trumps     over 4
    284-286  may_hold_trump    by other seat

Column 287 marks the table's token, and there version 1 ends. Under the rules that it knew, the
rest is 0. A suit's token has these in Slalom and Guschti, where "the other way" is upside down:

    288-296  hand_other_way    the hand with the gaps closed, from the weakest card left
    297-305  boss_other_way    a plane: the weakest card left
    306-314  hand_points       a plane: what each card of the hand counts, over 11
    315-316  winners           the hand's run from the top of the cards left, and the bottom, over 2

All five tokens end with these:

    317      slalom
    318      guschti
    319      turned            the open trick goes against the first
    320-327  turns_ahead       by trick to come: it goes against the open one
    328-329  tricks_ahead      how many go this way and the other, over 4; 0 in a plain contract
    330-331  turning_offered   as `offered`, for Slalom and Guschti
    332      caller_led        after a push, in place of the forehand
    333      no_match_bonus
    334      callers_only      Coiffeur: only the caller's team scores
    335      no_target         the match is a number of hands; and if so:
    336      last_hand
    337      last_but_one
    338-339  match_lead        in those two hands: with this one's score so far, on two scales
    340-341  all_winners       in Slalom and Guschti: the sums of `winners`, over 2
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import calls, cards, holdings, tricks
from cardtable.games.jass.cards import by_suit, unpack
from cardtable.games.jass.holdings import columns, one_hot, trick_contract, turns_ahead
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.state import NO_TARGET, Public, View

VERSION = "2"
FIRST_VERSION = "1"
TOKENS = 5
WIDTH = 342
FIRST_WIDTH = 288
ORDER_COLUMNS = slice(0, 3)
"""These say which of ORDERS a suit's token follows, so that the network can undo it."""


class Plane:
    """Numbers the planes of a suit's token. A plane has a column for each of the nine cards."""

    HAND = 0
    LEFT = 1  # in anyone's hand
    PLAYED = slice(2, 6)  # by seat
    LED = 6  # opened a trick
    DISCARDED = 7  # played to another suit's lead
    IN_TRICK = slice(8, 11)  # by other seat: its card in the open trick
    WINNING = 11  # is taking the open trick
    BEATING = 12  # left, and would take it
    LEGAL = 13
    SHOWN = 14  # in the viewer's scored melds
    HAND_AMONG_LEFT = 15  # the hand, with the played cards' gaps closed
    BOSS = 16  # the strongest card left
    PLAYED_WHEN = 17  # 1 in the first trick, down to 1/9 in the last
    CHANCE = slice(18, 21)  # by other seat: that it holds the card


_BIT_PLANES = Plane.PLAYED_WHEN
"""So many planes, from the first, hold only 0 and 1."""
PLANE_COLUMNS = slice(ORDER_COLUMNS.stop, ORDER_COLUMNS.stop + 9 * Plane.CHANCE.stop)
_SUIT_COLUMNS = slice(PLANE_COLUMNS.stop, PLANE_COLUMNS.stop + 36)
_TURNING_COLUMNS = slice(FIRST_WIDTH, FIRST_WIDTH + 29)

_RUN = holdings.BITS.cumprod(1).sum(1)
_SUIT_POINTS = cards.POINTS.reshape(-1, 4, 9) @ holdings.BITS.T / 20
_LENGTHS = np.arange(6, dtype=np.uint8)[:, None, None]
# The seven sets of other seats that a card may be with.
_HOLDER_SETS = unpack(np.arange(1, 8), 3).astype(np.float32)


def _by_kind(table: Public) -> Array:
    return np.concatenate([table.multipliers, table.turning_multipliers], 1)


def callers_only(table: Public) -> Array:
    """Return which hands stand for Coiffeur's, and score so: those with no target and no length."""
    return (table.target == NO_TARGET) & (table.hands_left == 0)


def stake(table: Public) -> Array:
    """Return the multiplier, or before the call the mean of those on offer."""
    kinds = _by_kind(table)
    offered = (kinds @ np.ones(8)) / ((kinds > 0) @ np.ones(8))
    return np.where(table.contract < 0, offered, table.multiplier)


def offers(table: Public) -> Array:
    """Return the multipliers over the stake, as [row, kind of call]. They are 0 after the call."""
    return (_by_kind(table).T * ((table.contract < 0) / stake(table))).T


def table_facts(table: Public, seat: Array) -> dict[str, Array]:
    """Return the facts that belong to no suit, as that seat counts them."""
    rows = np.arange(len(table))
    teams = 2 * rows + seats_from(seat, 2).T
    called, place = table.contract >= 0, table.played_count & 3
    missing = (table.target - (table.totals + table.score).take(teams)) / stake(table)
    missing = missing.T.astype(np.float32)
    announced = table.announced.take(4 * rows + seats_from(seat, 4).T).T
    return {
        "before_call": ~called,
        "pushed": table.pushed,
        "obenabe": trick_contract(table) == cards.OBENABE,
        "undenufe": trick_contract(table) == cards.UNDENUFE,
        "must_overtrump": table.must_overtrump,
        "melds_on": table.melds_on,
        "caller": one_hot((table.caller - seat) & 3, 4),
        "place": one_hot(np.where(called, place, -1), 4),
        "taker": one_hot(np.where(place > 0, (table.taker - seat) & 3, -1), 4),
        "trick": one_hot(table.played_count // 4, 9),
        "pot": table.pot / 20,
        "no_trick_yet": table.tricks.take(teams).T == 0,
        "card_points": table.card_points.take(teams).T / 80,
        "goal_in_a_trick": np.exp(-missing / 25),
        "goal_in_a_hand": np.exp(-missing / 100),
        "goal_in_sight": np.maximum(1 - missing / 500, 0),
        "announced_20": announced == 20,
        "announced_50": announced == 50,
        "announced_100": announced >= 100,
    }


def rule_facts(table: Public, seat: Array) -> dict[str, Array]:
    """Return the facts on turns of direction, and on the ways to score that version 1 lacks."""
    kind, turning = calls.KIND[table.call] * (table.contract >= 0), table.turned != 0
    same, other = turns_ahead(table)
    closing = (table.hands_left == 1) | (table.hands_left == 2)
    lead = (table.totals + table.score) @ [1, -1] * (1 - 2 * (seat & 1)) * closing / stake(table)
    return {
        "slalom": kind == calls.SLALOM,
        "guschti": kind == calls.GUSCHTI,
        "turned": trick_contract(table) != table.contract,
        "turns_ahead": unpack(other, 8),
        "tricks_ahead": (np.bitwise_count([same, other]) * turning).T / 4,
        "turning_offered": offers(table)[:, calls.SLALOM :],
        "caller_led": table.pushed & turning,
        "no_match_bonus": table.no_match_bonus,
        "callers_only": callers_only(table),
        "no_target": table.hands_left > 0,
        "last_hand": table.hands_left == 1,
        "last_but_one": table.hands_left == 2,
        "match_lead": np.tanh(lead[:, None] / [40, 160]),
    }


def holder_chances(possible: Array, sizes: Array) -> Array:
    """Return the chance that each other seat holds each card, as [row, other seat, card].

    Iterative proportional fitting puts each card somewhere, and makes each hand about as full as it
    is. `possible` has masks and `sizes` numbers of cards, both as [row, other seat].
    """
    possible, sizes = possible.T.copy(), sizes.T.astype(np.float32)
    flip_outsiders = _HOLDER_SETS[..., None].astype(np.int64) - 1
    by_set = np.bitwise_and.reduce(possible ^ flip_outsiders, axis=1)
    counts = np.bitwise_count(by_set)
    weight = sizes / np.maximum(np.bitwise_count(possible), 1)
    for _ in range(3):
        share = counts / np.maximum(_HOLDER_SETS @ weight, 1e-6)
        weight = sizes / np.maximum(_HOLDER_SETS.T @ share, 1e-6)
    claims = unpack(possible) * weight[..., None]
    claims /= np.maximum(claims.sum(0), 1e-6)
    return claims.swapaxes(0, 1)


def _tokens_with(planes: Array) -> Array:
    """Return tokens that are empty but for these first planes, written in one pass.

    The whole array is read as runs of nine, shifted so that each plane is one of them.
    """
    runs = np.zeros(len(planes) * TOKENS * WIDTH // 9 + 1, np.intp)
    runs[1:].reshape(-1, TOKENS, WIDTH // 9)[:, :4, : planes.shape[2]] = planes
    shift = ORDER_COLUMNS.stop
    return holdings.BITS.take(runs, 0).ravel()[9 - shift : -shift].reshape(-1, TOKENS, WIDTH)


def _masks(view: View, played: Array, possible: Array) -> Array:
    """Return the bit planes' cards as [plane, row], but for the two that need the ranking first."""
    rows, situation = np.arange(len(view)), view.situation
    by_trick = view.plays.T.copy().reshape(9, 4, len(view))
    bits = cards.BIT_OR_0.take(by_trick)
    whole_tricks = bits.sum(1)
    masks = np.zeros((_BIT_PLANES, len(view)), np.int64)
    masks[Plane.HAND] = view.hand
    masks[Plane.LEFT] = left = np.bitwise_or.reduce(possible)
    masks[Plane.PLAYED] = played
    masks[Plane.LED] = bits[:, 0].sum(0)
    masks[Plane.DISCARDED] = (whole_tricks & ~cards.SUIT_OR_0.take(by_trick[:, 0])).sum(0)
    masks[Plane.IN_TRICK] = played[1:] & whole_tricks[np.minimum(view.played_count // 4, 8), rows]
    masks[Plane.WINNING] = cards.BIT_OR_0[tricks.TOP[situation]]
    masks[Plane.BEATING] = tricks.BEATING[situation] * (view.played_count & 3 > 0) & left
    masks[Plane.LEGAL] = view.legal[:, :36] @ cards.BIT
    masks[Plane.SHOWN] = view.shown[rows, view.seat]
    return masks


def _played_when(view: View) -> Array:
    starts = 37 * np.arange(len(view))[:, None]
    when = np.zeros(37 * len(view), np.float32)
    when[starts + view.plays] = 1 - np.arange(36, dtype=np.float32) // 4 / 9
    return when.take(starts + holdings.CARD_AT.take(trick_contract(view), 0)).reshape(-1, 4, 9)


def _suit_facts(
    view: View, bit_planes: Array, others: Array, chance: Array, offered: Array
) -> dict[str, Array]:
    """Return each fact as [column, row, suit], so that a column is one long run in memory."""
    planes = bit_planes[..., : Plane.DISCARDED + 1].transpose(2, 0, 1).copy()
    played, lengths = planes[Plane.PLAYED], np.bitwise_count(planes[Plane.HAND : Plane.LEFT + 1])
    own_length, left_length = lengths
    hand = by_suit(view.hand).T
    every_pair = np.bitwise_or.reduce(cards.STOECK)
    pairs = np.where(view.contract < 0, every_pair, cards.STOECK[view.contract])
    expected_length = chance.reshape(-1, 9) @ np.full(9, 1 / 3, np.float32)
    return {
        "led": one_hot(tricks.LED[view.situation], 4)[None],
        "offered": offered[None, :, :4],
        "stoeck": np.bitwise_count(by_suit(view.hand & pairs * view.stoeck_on)).T[None] == 2,
        "lengths": lengths / np.float32(4),
        "own_length": np.minimum(own_length, 5) == _LENGTHS,
        "others_length": np.minimum(left_length - own_length, 5) == _LENGTHS,
        "void": (others == 0).transpose(2, 0, 1),
        "expected_length": expected_length.reshape(3, -1, 4),
        "has_led": played & planes[Plane.LED] != 0,
        "has_discarded": played & planes[Plane.DISCARDED] != 0,
        "played_count": np.bitwise_count(played) / np.float32(3),
        "own_points": _SUIT_POINTS[view.contract[:, None], np.arange(4), hand][None],
    }


def _own_facts(view: View, possible: Array, offered: Array) -> dict[str, Array]:
    own_melds = melds.meld_points(view.hand[:, None], view.schieber_melds)[:, 0] * view.melds_on
    trumps = cards.TRUMPS[view.contract]
    others_trumps = possible[1:] & trumps
    return {
        "no_trump_offered": offered[:, 4:6],
        "best_offered": offered.T.copy().max(0),
        "own_melds": np.minimum(own_melds, 200) / 100 * (view.played_count < 4),
        "own_trumps": np.bitwise_count(view.hand & trumps) / 4,
        "others_trumps": np.bitwise_count(np.bitwise_or.reduce(others_trumps) & ~view.hand) / 4,
        "may_hold_trump": (others_trumps != 0).T,
    }


def _turning_facts(view: View, bit_planes: Array) -> dict[str, Array]:
    """Return each suit's facts for Slalom and Guschti, as [row, suit, column]."""
    hand = holdings.REVERSED[bit_planes[..., Plane.HAND]]
    left = holdings.REVERSED[bit_planes[..., Plane.LEFT]]
    from_below = holdings.close_gaps(hand, left)
    ranked_cards = holdings.CARD_AT[trick_contract(view)]
    points = cards.POINTS[view.contract[:, None], ranked_cards].reshape(-1, 4, 9)
    return {
        "hand_other_way": holdings.BITS[from_below],
        "boss_other_way": holdings.BITS[holdings.REVERSED[left & -left]],
        "hand_points": holdings.BITS[bit_planes[..., Plane.HAND]] * points / 11,
        "winners": _RUN[np.stack([bit_planes[..., Plane.HAND_AMONG_LEFT], from_below], 2)] / 2,
    }


def _all_winners(suits: Array) -> dict[str, Array]:
    return {"all_winners": suits[..., _TURNING_COLUMNS][..., -2:].sum(1) / 2}


def first_features(view: View) -> Array:
    """Return version 1 of the input, which knows no Slalom, Guschti, tournament or Coiffeur."""
    return features(view)[..., :FIRST_WIDTH].copy()


def features(view: View) -> Array:
    """Return the network's input as [row, token, column], with the table's token last."""
    in_turn = 4 * np.arange(len(view)) + seats_from(view.seat, 4).T
    played, possible = view.played.take(in_turn), view.possible.take(in_turn)
    masks = np.vstack([_masks(view, played, possible), possible[1:]])
    bit_planes = holdings.ranked(masks.T, trick_contract(view))
    bit_planes, others = bit_planes[..., :_BIT_PLANES], bit_planes[..., _BIT_PLANES:].copy()
    left = bit_planes[..., Plane.LEFT]
    bit_planes[..., Plane.HAND_AMONG_LEFT] = holdings.close_gaps(bit_planes[..., Plane.HAND], left)
    bit_planes[..., Plane.BOSS] = left & -left
    chance = holder_chances((1 << cards.SUIT_SHIFTS) @ others, 9 - np.bitwise_count(played[1:]).T)
    chance = chance.swapaxes(0, 1).reshape(3, -1, 4, 9)

    out = _tokens_with(bit_planes)
    suits, offered = out[:, :4], offers(view)
    suits[..., ORDER_COLUMNS] = holdings.ORDER_FLAGS.take(trick_contract(view), 0)
    planes = suits[..., PLANE_COLUMNS].reshape(-1, 4, Plane.CHANCE.stop, 9)
    planes[:, :, Plane.PLAYED_WHEN] = _played_when(view)
    planes[:, :, Plane.CHANCE] = chance.transpose(1, 2, 0, 3)
    by_column = list(_suit_facts(view, bit_planes, others, chance, offered).values())
    suits[..., _SUIT_COLUMNS] = np.concatenate(by_column, dtype=np.float32).transpose(1, 2, 0)
    facts = columns(table_facts(view, view.seat) | _own_facts(view, possible, offered))
    out[..., _SUIT_COLUMNS.stop : FIRST_WIDTH - 1] = facts.copy()[:, None]
    out[:, -1, FIRST_WIDTH - 1] = 1
    if view.turned.any():
        turning = np.concatenate(list(_turning_facts(view, bit_planes).values()), 2)
        suits[..., _TURNING_COLUMNS] = turning * (view.turned != 0)[:, None, None]
    facts = columns(rule_facts(view, view.seat) | _all_winners(suits))
    out[..., _TURNING_COLUMNS.stop :] = facts.copy()[:, None]
    return out
