"""Sampling importance resampling of the hidden cards, for Schieber's `master`.

The method is Rubin's ("Using the SIR Algorithm to Simulate Posterior Distributions", 1988). Deals
are proposed by the network's beliefs about single cards. Each is then weighted by how likely a
policy would have made the calls and cards so far with those hands, as in Rebstock, Solinas, Buro
and Sturtevant, "Policy Based Inference in Trick-Taking Card Games", 2019.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, Rng
from cardtable.games.jass.cards import NO_CONTRACT
from cardtable.games.jass.partnership.moves import CALLS, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.jass.schieber.computer.search_model import SchieberSearchModel
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.games.jass.search import belief_weights, log_belief
from cardtable.games.jass.state import NOT_YET, before_the_lead
from cardtable.players.network import Network, softmax
from cardtable.search.styles import systematic_resample

_STYLES = np.array([(1.3, 0.02), (2.5, 0.1), (4.0, 0.3)])
"""A seat may play as the network does, or more loosely. Each style is a softmax temperature and a
share of uniformly random moves."""
_TEMPERING = 0.7
"""This scales the log-weights, which keeps a few deals from taking all the weight."""
_OVERSAMPLING = 2


def as_dealt(deals: State) -> State:
    """Return the deals as they were before the hand's first move."""
    start = deals.draft()
    start.hands[:] = deals.dealt
    for name, array in before_the_lead(deals.first, np.full(len(deals), NO_CONTRACT)).items():
        getattr(start, name)[:] = array
    for gained in (start.pushed, start.multiplier, start.tricks, start.card_points):
        gained[:] = 0
    start.sums[:], start.score[:], start.announced[:], start.stoeck_seat[:] = 0, 0, NOT_YET, NOBODY
    return start.freeze()


def moves_so_far(view: View) -> list[int]:
    """Return all moves of the hand in a view of one row: any push, the call and the cards."""
    calls = [PUSH] * int(view.pushed[0]) + [CALLS[view.call[0]]] * int(view.contract[0] >= 0)
    return [*calls, *view.plays[0, : view.played_count[0]].tolist()]


def log_likelihoods(network: Network, view: View, deals: State) -> Array:
    """Return each deal's log-likelihood of the other seats' moves, replayed from the start."""
    state, turns, made = as_dealt(deals), [], []
    for move in moves_so_far(view):
        if state.turn[0] != view.seat[0]:
            turns.append(state)
            made.append(move)
        state = play.step(state, np.full(len(state), move))
    by_seat = np.zeros((len(_STYLES), len(deals), 4))
    if turns:
        before = State.joined(turns)
        seen = seat_view(before, before.turn)
        # A seat's choice depends on its own hand alone, which many deals share.
        keys = seen.hand * 64 + np.arange(len(turns)).repeat(len(deals))
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        chances = _chances(network, seen.take(firsts), np.repeat(made, len(deals))[firsts])
        by_turn = np.log(chances)[:, places].reshape(len(_STYLES), len(turns), -1)
        by_seat = by_turn.mT @ np.eye(4)[[each.turn[0] for each in turns]]
    return np.logaddexp.reduce(by_seat).sum(1)


def _chances(network: Network, seen: View, moves: Array) -> Array:
    """Return the chance of each row's move, as [style, row]."""
    chances, options = np.ones((len(_STYLES), len(seen))), seen.legal.sum(1)
    if len(rows := np.flatnonzero(options > 1)):
        temperature, epsilon = _STYLES.T[..., None]
        policy = softmax(network.logits(seen.take(rows)) / temperature[..., None])
        chosen = policy[:, np.arange(len(rows)), moves[rows]]
        chances[:, rows] = (1 - epsilon) * chosen + epsilon / options[rows]
    return chances


class ResamplingSearchModel(SchieberSearchModel):
    """Draws more deals than it needs by the beliefs, and keeps them by their likelihood.

    Beliefs give each card's chance alone. They miss that a caller holds the jack of trumps *or*
    many trumps.
    """

    def sample_deals(self, view: View, count: int, rng: Rng) -> State:
        weights = belief_weights(self.network, view)
        pool = sample_deals(view, _OVERSAMPLING * count, rng, weights)
        log_proposal = log_belief(weights, view, pool.hands)
        log_weights = log_likelihoods(self.small_policy, view, pool) - log_proposal
        return pool.take(systematic_resample(softmax(_TEMPERING * log_weights), count, rng))
