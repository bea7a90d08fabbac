"""The critic of Schieber's PPO: a value network, and the features that it reads.

It sees all four hands, which takes luck out of the advantages, so it is never exported. It predicts
only the points still to come. What a team has taken, and its bonus from melds and Stöck (the king
and queen of trump), is known and added by `secured_lead`. A call's multiplier is left out too.
"""

import numpy as np
import torch
from torch import Tensor, nn

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass import holdings, tricks
from cardtable.games.jass.cards import STOECK_POINTS, SUIT_ORDER
from cardtable.games.jass.partnership import features, melds
from cardtable.games.jass.partnership.state import Sum
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.training.layers import allow_widening, mlp

SCALE = 80.0
"""One unit of the critic's output is so many unmultiplied points."""
_SUIT_WIDTH = 132
_TABLE_WIDTH = 80


class Critic(nn.Module):
    """The critic estimates the lead still to come for the team on turn."""

    def __init__(self) -> None:
        super().__init__()
        self.suit = mlp(_SUIT_WIDTH, 96)
        self.body = mlp(4 * 96 + _TABLE_WIDTH, 256, 256).append(nn.Linear(256, 1))
        allow_widening(self.suit[0], self.body[0])

    def forward(self, inputs: Tensor) -> Tensor:
        """Return values as [row], in units of SCALE."""
        suits = self.suit(inputs[:, : 4 * _SUIT_WIDTH].reshape(-1, 4, _SUIT_WIDTH)).flatten(1)
        table = inputs[:, 4 * _SUIT_WIDTH :].to(suits.dtype)
        return self.body(torch.cat([suits, table], 1))[:, 0].float()


def critic_features(state: State, scripted: Array) -> Array:
    """Return the input as [row, feature]. `scripted` flags the scripted seats, as [row, seat]."""
    count = len(state)
    rows, seats = np.arange(count)[:, None], seats_from(state.turn, 4)
    contract, situation = holdings.trick_contract(state), state.situation
    beating = tricks.BEATING[situation] * (state.played_count & 3 > 0)
    masks = holdings.ranked(np.column_stack([state.hands[rows, seats], beating]), contract)
    hands = masks[..., :4]
    left = np.bitwise_or.reduce(hands, axis=2, keepdims=True)
    trump, led = SUIT_ORDER[contract] == 1, holdings.one_hot(tricks.LED[situation], 4)
    offered = features.offers(state)
    lengths = np.bitwise_count(hands)
    turns = (state.turned != 0)[:, None, None]
    from_below = holdings.close_gaps(holdings.REVERSED[hands], holdings.REVERSED[left]) * turns
    by_suit: list[Array] = [
        holdings.BITS[masks].reshape(count, 4, -1),
        holdings.BITS[holdings.close_gaps(hands, left)].reshape(count, 4, -1),
        lengths / 3,
        lengths == 0,
        holdings.one_hot(SUIT_ORDER[contract], 3),
        np.stack([led, offered[:, :4], *_bonus_by_trump(state)], 2),
        holdings.BITS[from_below].reshape(count, 4, -1),
    ]
    suits = np.concatenate(by_suit, axis=2, dtype=np.float32)
    # Trump first, then the suit led, then by length: one position, one input.
    order = np.argsort(-(1000 * trump + 500 * led + 10.0 * lengths[..., 0] + lengths[..., 2]), 1)
    extra = {"no_trump_offered": offered[:, 4:6], "scripted": scripted[rows, seats]}
    extra |= features.rule_facts(state, state.turn)
    table = holdings.columns(features.table_facts(state, state.turn) | extra)
    out = np.zeros((count, 4 * _SUIT_WIDTH + _TABLE_WIDTH), np.float32)
    out[:, : 4 * _SUIT_WIDTH] = suits[rows, order].reshape(count, -1)
    out[:, 4 * _SUIT_WIDTH :][:, : table.shape[1]] = table
    return out


def _bonus_by_trump(state: State) -> Array:
    """Return the mover's lead in melds and in Stöck if a suit became trump, as [2, row, suit].

    After the call it is 0.
    """
    leads = np.zeros((2, len(state), 4))
    if len(rows := np.flatnonzero(state.contract < 0)):
        trial = state.take(rows.repeat(4)).draft()
        trial.contract[:] = np.tile(np.arange(4), len(rows))
        sign = 1 - 2 * (trial.turn & 1)
        leads[:, rows] = (np.stack(_bonus_leads(trial)) * sign / SCALE).reshape(2, -1, 4)
    return leads


def _bonus_leads(state: State) -> tuple[Array, Array]:
    """Return team 0's lead in melds and in Stöck, which the call settles before they are scored."""
    rows = np.arange(len(state))
    points = melds.meld_points(state.dealt, state.schieber_melds) * play.meld_scorers(state, rows)
    holder = play.stoeck_holder(state, rows)
    return points @ [1, -1, 1, -1], STOECK_POINTS * (holder >= 0) * (1 - 2 * (holder & 1))


def point_unit(state: State) -> Array:
    """Return team 0's lead from one unmultiplied point for the team on turn, as [row]."""
    return features.stake(state) * (1 - 2 * (state.turn & 1))


def bonus_lead(state: State) -> Array:
    """Return team 0's lead in melds and Stöck together, multiplied."""
    return sum(_bonus_leads(state)) * state.multiplier


def secured_lead(state: State, bonus: Array) -> Array:
    """Return team 0's lead so far, counting the `bonus` that `bonus_lead` returned."""
    taken = state.sums[:, :, Sum.CARDS :].sum(2) @ [1, -1]
    return (taken * state.multiplier + bonus) * (state.contract >= 0)
