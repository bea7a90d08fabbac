"""The critic: it sees all four hands to take the luck out of training, and is never shipped."""

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import STOECK_POINTS, SUIT_ORDER
from cardtable.games.jass.holdings import (
    BITS,
    UPSIDE_DOWN,
    among,
    columns,
    one_hot,
    ranked,
    trick_contract,
)
from cardtable.games.jass.partnership import features, melds
from cardtable.games.jass.partnership.state import Sum
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.training.learner import let_grow

SCALE = 80.0
"""Unmultiplied points to one unit of the critic's output."""
_SUIT_WIDTH = 132
_TABLE_WIDTH = 80


class Critic(nn.Module):
    """Estimates the points still to come for the team on turn."""

    def __init__(self) -> None:
        super().__init__()
        self.suit = nn.Sequential(nn.Linear(_SUIT_WIDTH, 96), nn.ReLU())
        self.body = nn.Sequential(
            nn.Linear(4 * 96 + _TABLE_WIDTH, 256),
            nn.ReLU(),
            nn.Linear(256, 256),
            nn.ReLU(),
            nn.Linear(256, 1),
        )
        let_grow(self.suit[0], self.body[0])

    def forward(self, inputs: Tensor) -> Tensor:
        """One value for each row, in units of SCALE."""
        suits = self.suit(inputs[:, : 4 * _SUIT_WIDTH].reshape(-1, 4, _SUIT_WIDTH)).flatten(1)
        table = inputs[:, 4 * _SUIT_WIDTH :].to(suits.dtype)
        return self.body(torch.cat([suits, table], 1))[:, 0].float()


def critic_features(state: State, scripted: Array) -> Array:
    """`scripted` is rows by seats: who plays by the script instead of the network."""
    count = len(state)
    rows, seats = np.arange(count)[:, None], seats_from(state.turn, 4)
    contract, situation = trick_contract(state), state.situation
    beating = tricks.BEATING[situation] * (state.played_count & 3 > 0)
    holdings = ranked(np.column_stack([state.hands[rows, seats], beating]), contract)
    hands = holdings[..., :4]
    left = np.bitwise_or.reduce(hands, axis=2, keepdims=True)
    trump, led = SUIT_ORDER[contract] == 1, one_hot(tricks.LED[situation], 4)
    offered = features.offers(state)
    lengths = np.bitwise_count(hands)
    from_below = among(UPSIDE_DOWN[hands], UPSIDE_DOWN[left]) * (state.turned != 0)[:, None, None]
    by_suit: list[Array] = [
        BITS[holdings].reshape(count, 4, -1),
        BITS[among(hands, left)].reshape(count, 4, -1),
        lengths / 3,
        lengths == 0,
        one_hot(SUIT_ORDER[contract], 3),
        np.stack([led, offered[:, :4], *_meld_hopes(state)], 2),
        BITS[from_below].reshape(count, 4, -1),
    ]
    suits = np.concatenate(by_suit, axis=2, dtype=np.float32)
    # Trump first, then the suit led, then by length: one position, one input.
    order = np.argsort(-(1000 * trump + 500 * led + 10.0 * lengths[..., 0] + lengths[..., 2]), 1)
    extra = {"no_trump_offered": offered[:, 4:6], "scripted": scripted[rows, seats]}
    extra |= features.rule_facts(state, state.turn)
    table = columns(features.table_facts(state, state.turn) | extra)
    out = np.zeros((count, 4 * _SUIT_WIDTH + _TABLE_WIDTH), np.float32)
    out[:, : 4 * _SUIT_WIDTH] = suits[rows, order].reshape(count, -1)
    out[:, 4 * _SUIT_WIDTH :][:, : table.shape[1]] = table
    return out


def _meld_hopes(state: State) -> Array:
    """Before the call, by suit: the mover's lead in melds and Stöck if it became trump."""
    hopes = np.zeros((2, len(state), 4))
    if len(rows := np.flatnonzero(state.contract < 0)):
        trial = state.take(rows.repeat(4)).draft()
        trial.contract[:] = np.tile(np.arange(4), len(rows))
        sign = 1 - 2 * (trial.turn & 1)
        hopes[:, rows] = (np.stack(_promised(trial)) * sign / SCALE).reshape(2, -1, 4)
    return hopes


def _promised(state: State) -> tuple[Array, Array]:
    """Team 0's lead in melds and in Stöck, which the call settles before they are scored."""
    rows = np.arange(len(state))
    points = melds.meld_points(state.dealt, state.schieber_melds) * play.meld_scorers(state, rows)
    holder = play.stoeck_holder(state, rows)
    return points @ [1, -1, 1, -1], STOECK_POINTS * (holder >= 0) * (1 - 2 * (holder & 1))


def promised(state: State) -> Array:
    """Team 0's lead in melds and Stöck together, multiplied."""
    return sum(_promised(state)) * state.multiplier


def banked(state: State, promise: Array) -> Array:
    """Team 0's lead so far, counting what the call promised."""
    taken = state.sums[:, :, Sum.CARDS :].sum(2) @ [1, -1]
    return (taken * state.multiplier + promise) * (state.contract >= 0)
