"""The scripted partners and rivals that JassFormer, Schieber's network, trains with.

Pure self-play invents signals that no person shares, and with a scripted seat they don't pay. Each
seat of a hand has a role: the learning network, a script, a careless script, or (from FIRST_RIVAL
on) an earlier snapshot of the network.
"""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.human_prior import human_prior
from cardtable.games.jass.partnership.moves import MOVE_NAMES
from cardtable.games.jass.partnership.state import View

LEARNER, SCRIPT, CARELESS, FIRST_RIVAL = range(4)
_RANDOM_CARDS = 0.1
"""A careless seat follows the script, but plays this share of its cards at random."""
_PRIOR_WEIGHT = 2.5
"""The human prior's log-odds are multiplied by this before a card is drawn."""


def draw_roles(hands: int, careless: float, scripted: float, rng: Rng) -> Array:
    """Return roles as [hand, seat], with these shares of careless rivals and scripted partners."""
    roles = np.full((hands, 4), LEARNER)
    roles[rng.random(hands) < careless, 1::2] = CARELESS
    roles[rng.random(hands) < scripted, 2] = SCRIPT
    return roles


class ScriptedSeats:
    """Half of the hands follow the conventions strictly, and half sample from the human prior.

    The random numbers are drawn once for each hand, so two lines of play in it meet the same luck.
    """

    def __init__(self, roles: Array, rng: Rng) -> None:
        self.roles, self.scripted = roles, np.isin(roles, (SCRIPT, CARELESS))
        self.by_prior = rng.random(len(roles)) < 0.5
        careless = (roles == CARELESS)[:, None]
        self.at_random = rng.random((len(roles), 9, 4)) < _RANDOM_CARDS * careless
        self.noise = rng.gumbel(size=(len(roles), len(MOVE_NAMES)))

    def moves(self, view: View, hands: Array) -> Array:
        """Return a move for each view of a scripted seat. `hands` gives each row's hand."""
        playing, noise = view.contract >= 0, self.noise[hands]
        at_random = playing & self.at_random[hands, view.played_count // 4, view.seat]
        by_prior = playing & self.by_prior[hands] & ~at_random
        if by_prior.any():
            noise[by_prior] += _PRIOR_WEIGHT * human_prior(view.take(by_prior))
        if (by_conventions := ~by_prior & ~at_random).any():
            noise[by_conventions] = conventions.preferences(view.take(by_conventions))
        return np.where(view.legal, noise, -np.inf).argmax(1)
