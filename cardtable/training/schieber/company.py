"""The scripted partners and rivals that JassFormer trains with, so that no private signal pays."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.moves import MOVE_NAMES
from cardtable.games.jass.partnership.state import View

LEARNER, SCRIPT, CARELESS, FIRST_RIVAL = range(4)
_SLIPS = 0.1
"""A careless seat follows the script, but plays this share of its cards at random."""
_HABITS_POWER = 2.5


def seating(hands: int, careless: float, scripted: float, rng: Rng) -> Array:
    """Rows by seats, with these shares of careless rivals and of a scripted partner."""
    who = np.full((hands, 4), LEARNER)
    who[rng.random(hands) < careless, 1::2] = CARELESS
    who[rng.random(hands) < scripted, 2] = SCRIPT
    return who


class Company:
    """Plays by the book, or loosely as people do.

    The dice are cast once for each hand, so two lines of play in it meet the same luck.
    """

    def __init__(self, who: Array, rng: Rng) -> None:
        self.who, self.scripted = who, np.isin(who, (SCRIPT, CARELESS))
        self.by_habit = rng.random(len(who)) < 0.5
        self.slips = rng.random((len(who), 9, 4)) < _SLIPS * (who == CARELESS)[:, None]
        self.dice = rng.gumbel(size=(len(who), len(MOVE_NAMES)))

    def moves(self, view: View, hands: Array) -> Array:
        """For views of scripted seats, each in that hand of the batch."""
        playing, dice = view.contract >= 0, self.dice[hands]
        slips = playing & self.slips[hands, view.played_count // 4, view.seat]
        by_habit = playing & self.by_habit[hands] & ~slips
        if by_habit.any():
            dice[by_habit] += _HABITS_POWER * human_prior(view.take(by_habit))
        if (by_book := ~by_habit & ~slips).any():
            dice[by_book] = conventions.preferences(view.take(by_book))
        return np.where(view.legal, dice, -np.inf).argmax(1)
