"""Ranges in Love Letter for two: how likely each hand is, to a rival who knows how a seat plays.

A range is kept as one weight for each card that the seat may hold, by which the count of that
card's copies is multiplied. It starts at 1, and follows the seat's moves by Bayes's rule.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import CARD, IN_MASK, OFFSET, ONE_HOT
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View

_TINY = 1e-9


@dataclass(frozen=True)
class Hands:
    """Lists every hand that the seats on turn may have. `state` has a row for each."""

    state: State
    rows: Array
    """This is the round that each hand belongs to."""
    chances: Array
    """These add up to 1 within a round."""
    real: Array
    """This gives for each round the index of the hand that is really held."""
    copies: Array
    """These are the cards that the mover may have been dealt, counted as [round, card]."""

    def kept(self, moves: Array) -> Array:
        """Return the card that each hand keeps, for moves given as [hand, any]."""
        both = self.state.held[np.arange(len(self.rows)), self.state.turn] + self.state.drawn[:, 0]
        return (both[:, None] - CARD[moves]).clip(0, cards.PRINCESS)

    def tells(self, moves: Array, policy: Array) -> Array:
        """Return, as [hand, move], how many times likelier a move makes the card that is kept.

        That is against a count of the copies alone. `policy` is given as [hand, move] too.
        """
        joint = self.chances[:, None] * policy
        first_hands = np.searchsorted(self.rows, np.arange(len(self.real)))
        posterior = joint / (np.add.reduceat(joint, first_hands)[self.rows] + _TINY**2)
        kept, copies = self.kept(moves[None]), self.copies[self.rows]
        counted = np.take_along_axis(copies, kept, 1) - (kept == CARD[moves])
        return posterior * (copies.sum(1, keepdims=True) - 1) / counted.clip(1)


def possible_hands(state: State, view: View, ranges: Array) -> Hands:
    """List the two-card hands of the seats on turn. `ranges` is given as [round, seat, card].

    A Chancellor's player, who has more cards, gets its real hand alone.
    """
    rounds, returning = np.arange(len(state)), state.to_return > 0
    held, drawn = state.held[rounds, state.turn], state.drawn[:, 0]
    copies = view.unseen + cards.card_counts(view.hand)
    known = state.possible[rounds, 1 - state.turn, state.turn]
    weights = (ranges[rounds, state.turn] + _TINY) * IN_MASK[known] * copies * ~returning[:, None]
    ordered = weights[:, :, None] * (copies[:, None] - ONE_HOT[:10]).clip(0)
    ordered[rounds, held, drawn] += _TINY
    # Which of two cards was drawn matters only where a rival knows the other, so pairs are merged.
    merged = np.triu(ordered) + np.tril(ordered, -1).swapaxes(1, 2)
    rows, low, high = merged.nonzero()
    low_is_held = ordered[rows, low, high] >= ordered[rows, high, low]
    hands = state.take(rows).draft(("held", "drawn"))
    hands.held[np.arange(len(rows)), hands.turn] = np.where(low_is_held, low, high)
    hands.drawn[:, 0] = np.where(low_is_held, high, low)
    is_real = (low == np.minimum(held, drawn)[rows]) & (high == np.maximum(held, drawn)[rows])
    chances = merged[rows, low, high] / merged.sum((1, 2))[rows]
    return Hands(hands.freeze(), rows, chances, np.flatnonzero(is_real), copies)


def after_moves(ranges: Array, state: State, hands: Hands, moves: Array, tells: Array) -> Array:
    """Return the ranges after each round's move. `tells` is that move's, for each hand."""
    rounds, seat, ranges = np.arange(len(state)), state.turn, ranges.copy()
    ranges[rounds, seat] = 0
    kept = hands.kept(moves[hands.rows, None])[:, 0]
    np.add.at(ranges, (hands.rows, seat[hands.rows], kept), tells)
    # A new card has no range yet, and after a King both cards are known to the rules engine.
    prince, returning = CARD[moves] == cards.PRINCE, state.to_return > 0
    ranges[prince, (seat + OFFSET[moves])[prince] % 2] = 1
    ranges[returning, seat[returning]] = 1
    ranges[(CARD[moves] == cards.KING) & (OFFSET[moves] > 0)] = 1
    return ranges
