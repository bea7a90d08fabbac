"""Opponent modelling: each seat of a sampled deal gets a style of play that fits its moves so far.

Whole histories of the hand are proposed and replayed, and each is weighted by how likely the styles
would have made its moves. That is Bayesian opponent modelling (Southey et al., "Bayes' Bluff:
Opponent Modelling in Poker", 2005), by sampling importance resampling. So the beliefs about the
cards follow the styles, and a rollout goes on in the styles that explain its deal.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from cardtable.engine.batch import Array, Batch, Rng, pick
from cardtable.engine.game import AnyGame, SeatView
from cardtable.search.rollouts import Horizon, play_on

HIDDEN = -1
"""In a history, this stands for a move that the viewer hasn't seen. The styles then supply one."""
_PLAUSIBLE = 0.1
"""A style is plausible for a seat if it has at least this posterior probability."""
_FEWEST_EFFECTIVE, _MOST_ROUNDS = 100, 3
"""More histories are proposed, in up to so many rounds, until they are worth so many equal ones."""


class Style(NamedTuple):
    """A style draws its moves from the softmax of a weighted sum of the game's policies."""

    weights: tuple[float, ...]
    """There is one for each policy. The smaller they are, the looser the play."""
    slips: float
    """So many of a seat's past moves are put down to chance, so that none rules a deal out."""


class Histories(NamedTuple):
    """Holds ways in which the hand could have come to the viewer's position."""

    start: Batch
    """These are the states before the first move."""
    moves: Array
    """These are the moves since then, as [ply, deal]."""
    log_proposal: Array
    """This says how much likelier each was to be proposed than by a fair shuffle, as a log."""


class StyleModel(Protocol):
    """Names a game's styles of play, and proposes histories for a view of one row."""

    game: AnyGame
    policies: Sequence[Callable[[Any], Array]]
    """Each returns logits as [row, move], with minus infinity for a move that it rules out."""
    styles: Sequence[Style]
    """Before a seat has moved, all are equally likely."""
    proposals: int
    """So many histories are proposed at a time."""
    tempering: float
    """This scales the log-weights. Below 1, it keeps a few histories from taking all the weight."""
    budget: int
    """The rollouts for a decision may cost about so many moves."""

    def sample_histories(self, view: Any, count: int, rng: Rng) -> Histories:
        """Return up to so many histories that fit the view, and at least one."""

    def moves_left(self, view: Any) -> float:
        """Return about how many unforced moves it takes to finish the hand."""

    def reshuffled(self, deals: Any, rng: Rng) -> Batch:
        """Return the deals with a new order of any cards that no seat has seen."""
        return deals


def _log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def _distinct(view: SeatView) -> tuple[SeatView, Array]:
    """Return each view once, and every row's place among those. Many deals give a seat one hand."""
    varying = [a.reshape(len(a), -1) for a in vars(view).values() if (a != a[0]).any()]
    rows = np.hstack([np.ascontiguousarray(a).view(np.uint8) for a in [view.legal, *varying]])
    keys = rows.view(f"V{rows.shape[1]}").ravel()
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return view.take(firsts), places


def _move_chances(model: StyleModel, view: SeatView) -> Array:
    """Return each style's chance of each move, without slips, as [row, style, move]."""
    by_policy = [policy(view) for policy in model.policies]
    logits = [
        sum(weight * each for weight, each in zip(style.weights, by_policy, strict=True) if weight)
        for style in model.styles
    ]
    return np.exp(_log_softmax(np.stack(logits, 1)))


def _replayed(model: StyleModel, histories: Histories, rng: Rng) -> tuple[Batch, Array]:
    """Return the states after the histories, and their log-likelihoods as [deal, seat, style]."""
    game, state = model.game, histories.start
    rows, slips = np.arange(len(state)), np.array([style.slips for style in model.styles])
    log_likelihoods = np.zeros((len(state), game.players, len(slips)))
    for moves in histories.moves:
        view = game.view(state, state.turn)
        options = view.legal.sum(1, keepdims=True)
        if (options > 1).any():
            distinct, places = _distinct(view)
            chances = _move_chances(model, distinct)
            if moves[0] == HIDDEN:
                # It is drawn from the styles' mean, so it tells styles apart, but not deals.
                moves = pick(chances.mean(1)[places], rng)
                made = chances[places, :, moves] + 1e-9
                made /= made.mean(1, keepdims=True)
            else:
                made = (1 - slips) * chances[places, :, moves] + slips / options
            log_likelihoods[rows, state.turn] += np.log(made)
        state = game.step(state, moves)
    return state, log_likelihoods


class StyledDeals(NamedTuple):
    """Holds sampled deals, with a style for each seat."""

    deals: Batch
    styles: Array
    """These are indices into the model's styles, as [deal, seat]."""
    origins: Array
    """This is each deal's history. Deals that share one aren't independent."""


class StylePosterior:
    """Holds weighted histories for a view of one row, and samples deals and styles from them."""

    def __init__(self, model: StyleModel, view: SeatView, rng: Rng) -> None:
        self.model, self.rng = model, rng
        rounds = []
        for _ in range(_MOST_ROUNDS):
            histories = model.sample_histories(view, model.proposals, rng)
            rounds.append((*_replayed(model, histories, rng), histories.log_proposal))
            deals, *logs = zip(*rounds, strict=True)
            self.log_likelihoods, self.log_proposal = map(np.concatenate, logs)
            weights = self._weights(self.log_likelihoods)
            if 1 / (weights @ weights) >= _FEWEST_EFFECTIVE:
                break
        self.deals = type(deals[0]).joined(deals)
        given_deal = np.exp(_log_softmax(self.log_likelihoods))
        self.shares = np.tensordot(weights, given_deal, 1)
        """This is the posterior probability that a seat has a style, as [seat, style]."""

    def _weights(self, log_likelihoods: Array) -> Array:
        log_weights = np.logaddexp.reduce(log_likelihoods, 2).sum(1) - self.log_proposal
        return np.exp(_log_softmax(self.model.tempering * log_weights))

    def plausible_styles(self) -> list[int]:
        """Return the styles that are plausible for some seat."""
        return [*np.flatnonzero((self.shares >= _PLAUSIBLE).any(0)).tolist()]

    def sample(self, count: int, style: int | None = None) -> StyledDeals:
        """Return so many deals. A given style goes to every seat for which it is plausible."""
        log_likelihoods, kinds = self.log_likelihoods, np.arange(len(self.model.styles))
        if style is not None:
            barred = (self.shares[:, [style]] >= _PLAUSIBLE) & (kinds != style)
            log_likelihoods = np.where(barred, -np.inf, log_likelihoods)
        origins = systematic_resample(self._weights(log_likelihoods), count, self.rng)
        given_deal = np.exp(_log_softmax(log_likelihoods[origins])).reshape(-1, len(kinds))
        styles = pick(given_deal, self.rng).reshape(count, -1)
        deals = self.model.reshuffled(self.deals.take(origins), self.rng)
        return StyledDeals(deals, styles, origins)

    def roll_out(
        self,
        sample: StyledDeals,
        moves: Sequence[int],
        horizon: Horizon = lambda state: state.finished,
    ) -> Batch:
        """Make each move on each deal, and let each seat play on in its style.

        The rows run as [move, deal]. By default the hand is finished, since every value network
        assumes that the network plays on.
        """
        model = self.model
        weights = np.array([style.weights for style in model.styles], np.float32)

        def logits(view: Any, deal: Array) -> Array:
            total = np.zeros(view.legal.shape, np.float32)
            by_policy = weights[sample.styles[deal, view.seat]].T
            for policy, weight in zip(model.policies, by_policy, strict=True):
                if (used := weight > 0).any():
                    distinct, places = _distinct(view.take(used))
                    total[used] += weight[used, None] * policy(distinct)[places]
            return total

        noise = self.rng.gumbel(size=(len(sample.deals), model.game.move_count))
        return play_on(model.game, logits, sample.deals, np.array(moves), horizon, noise)


def systematic_resample(shares: Array, count: int, rng: Rng) -> Array:
    """Return so many indices, in proportion to shares that add up to 1, by evenly spaced marks."""
    marks = (np.arange(count) + rng.random()) / count
    return shares.cumsum().searchsorted(marks).clip(max=len(shares) - 1)
