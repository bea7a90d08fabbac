"""How an imagined hand will end, as the value network sees it between two tricks.

The network reads all four hands, so it is only ever shown imagined deals. It has a token for each
suit, with a slot for each card still in play, the strongest first. Seats count from the leader.
It gives the logits that the leader's team takes each slot's card, the last trick, and all nine.

Any change to the features needs a new VERSION.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import NOBODY, Array, seats_from
from cardtable.games.jass.cards import (
    BIT_OR_0,
    LAST_TRICK_BONUS,
    MATCH_BONUS,
    POINTS,
    STOECK_POINTS,
    SUIT_OR_0,
    TRUMPS,
    unpack,
)
from cardtable.games.jass.holdings import (
    BITS,
    CARD_AT,
    ORDER_FLAGS,
    UPSIDE_DOWN,
    among,
    columns,
    one_hot,
    ranked,
    trick_contract,
    turns_ahead,
)
from cardtable.games.jass.partnership import features
from cardtable.games.jass.schieber.rules.play import stoeck_holder
from cardtable.games.jass.schieber.rules.state import State

VERSION = "values-1"
WIDTH = 136
LAST_TRICK, MATCH = 36, slice(37, 39)
"""The columns of `chances` that follow the cards."""
LAST_STOP = 7
"""After more tricks than these, the rest is as quickly played."""
_SLOTS = np.argsort(1 - BITS, axis=1, kind="stable")
"""By ranked holding: its places, and then the empty ones."""


def cards_left(state: State) -> Array:
    """The mask of the cards in anyone's hand."""
    return np.bitwise_or.reduce(state.hands, axis=1)


def slots(state: State) -> Array:
    """Rows by slots: the card in each. Played cards fill a suit's last slots."""
    contract = trick_contract(state)
    places = _SLOTS[ranked(cards_left(state)[:, None], contract)[..., 0]]
    return np.take_along_axis(CARD_AT[contract].reshape(-1, 4, 9), places, 2).reshape(-1, 36)


def _signals(state: State) -> tuple[Array, Array]:
    """Rows by seats: the cards that each has led, and has played to another suit's lead."""
    plays = state.plays.reshape(-1, 9, 4)
    led = BIT_OR_0[plays[..., 0]].sum(1, keepdims=True)
    thrown = (BIT_OR_0[plays] & ~SUIT_OR_0[plays[..., :1]]).sum((1, 2))[:, None]
    return state.played & led, state.played & thrown


def value_features(state: State, scripted: Array) -> Array:
    """Rows by suits by WIDTH. `scripted` is rows by seats: who plays as a person might."""
    count, contract = len(state), trick_contract(state)
    in_turn = np.arange(count)[:, None], seats_from(state.turn, 4)
    by_seat = [masks[in_turn] for masks in (state.hands, ~state.lacks, *_signals(state))]
    hands, may_hold, led, thrown = np.split(ranked(np.hstack(by_seat), contract), 4, axis=2)
    left = np.bitwise_or.reduce(hands, axis=2, keepdims=True)
    from_below = among(UPSIDE_DOWN[hands], UPSIDE_DOWN[left])
    points = POINTS[state.contract[:, None], slots(state)].reshape(-1, 4, 9)
    of_suit = [
        BITS[among(hands, left)].reshape(count, 4, 36),
        BITS[from_below * (state.turned != 0)[:, None, None]].reshape(count, 4, 36),
        points * (np.arange(9) < np.bitwise_count(left)) / 10,
        ORDER_FLAGS[contract],
        np.bitwise_count(hands) / 3,
        hands == 0,
        may_hold & left == 0,
        led != 0,
        thrown != 0,
    ]
    of_table = {
        "trick": one_hot(state.played_count // 4 - 1, LAST_STOP),
        "caller": one_hot((state.caller - state.turn) & 3, 4),
        "pushed": state.pushed,
        "every_trick_ours": state.tricks.min(1) == 0,
        "turns_ahead": unpack(turns_ahead(state)[1], 7),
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
    """Whether the leader holds nothing but winners, and can draw all trumps, which is certain."""
    own = state.hands[np.arange(len(state)), state.turn]
    holdings = ranked(np.column_stack([own, cards_left(state)]), trick_contract(state))
    packed = among(holdings[..., 0], holdings[..., 1])
    trumps = np.bitwise_count(state.hands & TRUMPS[state.contract, None])
    draws_all = np.bitwise_count(own & TRUMPS[state.contract]) == trumps.max(1)
    return (packed & packed + 1 == 0).all(1) & draws_all & (state.turned == 0)


def chances(state: State, logits: Array) -> Array:
    """Rows by: that team 0 takes each card and the last trick, and that each team makes match."""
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
    """A hand whose `score` and `card_points` are those expected at its end."""

    match: Array
    """By team: the chance of all nine tricks."""
    owners: Array
    """By card still in hand: the chance that team 0 takes it."""


def leaf_values(state: State, odds: Array) -> LeafValues:
    """From the `chances` of the unfinished rows. A finished row gives its own result."""
    rows, going_on = np.arange(len(state)), ~state.finished[:, None]
    to_take = POINTS[state.contract] * unpack(cards_left(state))
    to_take = np.column_stack([to_take, np.full(len(state), LAST_TRICK_BONUS)]) * going_on
    team_0 = (to_take * odds[:, : MATCH.start]).sum(1)
    cards = np.column_stack([team_0, to_take.sum(1) - team_0])
    match = np.where(going_on, odds[:, MATCH], state.tricks == 9)
    holder = np.where(state.stoeck_seat == NOBODY, stoeck_holder(state, rows), NOBODY)
    stoeck = STOECK_POINTS * one_hot(np.where(holder < 0, NOBODY, holder & 1), 2)
    to_come = cards + going_on * (stoeck + MATCH_BONUS * match * ~state.no_match_bonus[:, None])
    score = state.score + to_come * state.multiplier[:, None]
    expected = {"score": score, "card_points": state.card_points + cards}
    return LeafValues(**vars(state) | expected, match=match, owners=odds[:, :LAST_TRICK])
