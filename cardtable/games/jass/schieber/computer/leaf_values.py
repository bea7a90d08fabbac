"""Leaf values for Schieber's search: how a sampled hand will end, by the value network.

A rollout stops between two tricks, and this module makes the network's input and turns its output
into an expected score. The network reads all four hands, so it is only ever shown sampled deals. It
has a token for each suit, with a slot for each card still in play, the strongest first. Seats count
from the leader. It gives the logits that the leader's team takes each slot's card, the last trick,
and all nine (a "match"). Stöck is the king and queen of trumps in one hand.

Any change to the features needs a new VERSION.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.jass import cards, holdings
from cardtable.games.jass.cards import POINTS, TRUMPS, unpack
from cardtable.games.jass.holdings import close_gaps, columns, one_hot, ranked, trick_contract
from cardtable.games.jass.partnership import features
from cardtable.games.jass.schieber.rules.play import stoeck_holder
from cardtable.games.jass.schieber.rules.state import State

VERSION = "values-1"
WIDTH = 136
LAST_TRICK, MATCH = 36, slice(37, 39)
"""These columns of `chances` follow those of the cards."""
LAST_LEAF_TRICK = 7
"""After more tricks than these, the rest is as quickly played as estimated."""
_SLOTS = np.argsort(1 - holdings.BITS, axis=1, kind="stable")
"""This lists, for each ranked holding of a suit, the places of its cards and then the empty
ones."""


def cards_left(state: State) -> Array:
    """Return for each row the mask of the cards in anyone's hand."""
    return np.bitwise_or.reduce(state.hands, axis=1)


def slots(state: State) -> Array:
    """Return the card in each slot, as [row, slot]. Played cards fill a suit's last slots."""
    contract = trick_contract(state)
    places = _SLOTS[ranked(cards_left(state)[:, None], contract)[..., 0]]
    ranked_cards = holdings.CARD_AT[contract].reshape(-1, 4, 9)
    return np.take_along_axis(ranked_cards, places, 2).reshape(-1, 36)


def _signals(state: State) -> tuple[Array, Array]:
    """Return masks, as [row, seat], of the cards led and of those played to another suit's lead."""
    plays = state.plays.reshape(-1, 9, 4)
    led = cards.BIT_OR_0[plays[..., 0]].sum(1, keepdims=True)
    thrown = (cards.BIT_OR_0[plays] & ~cards.SUIT_OR_0[plays[..., :1]]).sum((1, 2))[:, None]
    return state.played & led, state.played & thrown


def value_features(state: State, scripted: Array) -> Array:
    """Return the value network's input as [row, suit, column].

    `scripted`, as [row, seat], says who plays as a person might.
    """
    count, contract = len(state), trick_contract(state)
    in_turn = np.arange(count)[:, None], seats_from(state.turn, 4)
    by_seat = [masks[in_turn] for masks in (state.hands, ~state.lacks, *_signals(state))]
    hands, may_hold, led, thrown = np.split(ranked(np.hstack(by_seat), contract), 4, axis=2)
    left = np.bitwise_or.reduce(hands, axis=2, keepdims=True)
    from_below = close_gaps(holdings.REVERSED[hands], holdings.REVERSED[left])
    points = POINTS[state.contract[:, None], slots(state)].reshape(-1, 4, 9)
    of_suit = [
        holdings.BITS[close_gaps(hands, left)].reshape(count, 4, 36),
        holdings.BITS[from_below * (state.turned != 0)[:, None, None]].reshape(count, 4, 36),
        points * (np.arange(9) < np.bitwise_count(left)) / 10,
        holdings.ORDER_FLAGS[contract],
        np.bitwise_count(hands) / 3,
        hands == 0,
        may_hold & left == 0,
        led != 0,
        thrown != 0,
    ]
    of_table = {
        "trick": one_hot(state.played_count // 4 - 1, LAST_LEAF_TRICK),
        "caller": one_hot((state.caller - state.turn) & 3, 4),
        "pushed": state.pushed,
        "every_trick_ours": state.tricks.min(1) == 0,
        "turns_ahead": unpack(holdings.turns_ahead(state)[1], 7),
        "trumps": np.bitwise_count(by_seat[0] & TRUMPS[state.contract, None]) / 3,
        "no_trump": TRUMPS[state.contract] == 0,
        "no_match_bonus": state.no_match_bonus,
        "callers_only": features.callers_only(state),
        "must_overtrump": state.must_overtrump,
        "scripted": scripted[in_turn],
    }
    table = columns(of_table)[:, None].repeat(4, axis=1)
    return np.concatenate([*of_suit, table], axis=2, dtype=np.float32)


def takes_the_rest(state: State) -> Array:
    """Return whether the leader has only winners and can draw all trumps, so that it takes all."""
    own = state.hands[np.arange(len(state)), state.turn]
    both = ranked(np.column_stack([own, cards_left(state)]), trick_contract(state))
    packed = close_gaps(both[..., 0], both[..., 1])
    trumps = np.bitwise_count(state.hands & TRUMPS[state.contract, None])
    draws_all = np.bitwise_count(own & TRUMPS[state.contract]) == trumps.max(1)
    return (packed & packed + 1 == 0).all(1) & draws_all & (state.turned == 0)


def chances(state: State, logits: Array) -> Array:
    """Turn the network's logits into probabilities, as [row, column].

    The columns say that team 0 takes each card and the last trick, and that each team takes all
    nine tricks.
    """
    rows, team = np.arange(len(state)), state.turn & 1
    leaders = (1 + np.tanh(logits / 2)) / 2
    team_0 = np.where(team[:, None], 1 - leaders, leaders)
    out = np.zeros((len(state), MATCH.stop), np.float32)
    out[rows[:, None], slots(state)] = team_0[:, :LAST_TRICK]
    out[:, LAST_TRICK] = team_0[:, LAST_TRICK]
    out[rows, MATCH.start + team] = leaders[:, MATCH.start] * (state.tricks.min(1) == 0)
    return out


@dataclass(frozen=True, eq=False)
class LeafValues(State):
    """Holds a state whose `score` and `card_points` are those expected at the hand's end."""

    match: Array
    """This is the chance of all nine tricks, as [row, team]."""
    owners: Array
    """This is the chance that team 0 takes a card that is still in a hand, as [row, card]."""


def leaf_values(state: State, chance: Array) -> LeafValues:
    """Return the ends that the rows' `chances` let expect. A finished row keeps its own result."""
    rows, going_on = np.arange(len(state)), ~state.finished[:, None]
    to_take = POINTS[state.contract] * unpack(cards_left(state))
    to_take = np.column_stack([to_take, np.full(len(state), cards.LAST_TRICK_BONUS)]) * going_on
    team_0 = (to_take * chance[:, : MATCH.start]).sum(1)
    taken = np.column_stack([team_0, to_take.sum(1) - team_0])
    match = np.where(going_on, chance[:, MATCH], state.tricks == 9)
    holder = np.where(state.stoeck_seat == NOBODY, stoeck_holder(state, rows), NOBODY)
    stoeck = cards.STOECK_POINTS * one_hot(np.where(holder < 0, NOBODY, holder & 1), 2)
    match_bonus = cards.MATCH_BONUS * match * ~state.no_match_bonus[:, None]
    to_come = taken + going_on * (stoeck + match_bonus)
    score = state.score + to_come * state.multiplier[:, None]
    expected = {"score": score, "card_points": state.card_points + taken}
    return LeafValues(**vars(state) | expected, match=match, owners=chance[:, :LAST_TRICK])
