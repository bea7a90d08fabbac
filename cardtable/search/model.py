"""What determinized Monte Carlo search needs from a game.

The search is of the family of perfect information Monte Carlo, or PIMC (Long, Sturtevant, Buro and
Furtak, "Understanding the Success of Perfect Information Monte Carlo Sampling in Game Tree Search",
2010). It samples deals from the seat's information set and tries each move on all of them. Unlike
plain PIMC it doesn't solve a deal with open cards: in a rollout, each seat plays from its own view.
"""

from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame
from cardtable.search import rollouts
from cardtable.search.rollouts import Horizon, Policy

BELIEF_FLOOR = 0.03
"""This is added to every believed chance, since people play cards that the network never would."""


class SearchModel(Protocol):
    """Samples the hidden cards, plays them on, and values the positions that it reaches.

    Every `view` has one row, and its seat is on turn. Views and states are typed `Any`, so that a
    game can ask for its own kind.
    """

    game: AnyGame
    network: Policy
    """Its logits rank the candidate moves."""

    def for_decision(self, view: Any, rng: Rng) -> "SearchModel":
        """Return the model for `master`'s passes on this view, with any work that they share."""
        return self

    def sample_deals(self, view: Any, count: int, rng: Rng) -> Any:
        """Return so many determinizations: whole states that fit the view, drawn by its beliefs.

        They are a batch of states, unless the model's own `roll_out` needs more for each deal.
        """

    def roll_out(self, view: Any, deals: Any, moves: Array, rng: Rng) -> Any:
        """Return the evaluated leaf of each move on each deal. The rows run as [move, deal]."""
        policy, horizon = self.rollout_policy(view), self.horizon(view)
        return self.evaluate_leaves(
            rollouts.roll_out(self.game, policy, deals, moves, horizon, rng)
        )

    def evaluate_leaves(self, leaves: Any) -> Any:
        """Return the leaves with what a value network expects of those that are unfinished."""
        return leaves

    def rollout_policy(self, view: Any) -> Policy:
        """Return the policy that plays every seat in the rollouts."""
        return self.network

    def horizon(self, view: Any) -> Horizon:
        """Return the test for where a rollout stops. By default it plays the hand to its end."""
        return lambda state: state.finished

    def utility(self, view: Any, leaves: Any) -> Array:
        """Return what each evaluated leaf is worth to the viewer, with the match in mind."""

    def rollout_length(self, view: Any) -> float:
        """Return about how many unforced moves a rollout from here takes."""

    def is_last_move(self, view: Any) -> bool:
        """Return whether the hand ends with this move, so that every move is cheap to try."""
        return False

    def equivalent_moves(self, view: Any) -> Array:
        """Return for each move the one that stands for all moves with the same outcome."""
        return np.arange(view.legal.shape[1])

    def convention_prior(self, view: Any) -> Array:
        """Return a bonus in points for each move that follows a convention."""
        return np.zeros(view.legal.shape[1])
