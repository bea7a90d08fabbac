"""This module is the review's second stage, which measures a decision's losses again.

The first stage, in `coach.evaluation`, finds the best move among players who are like the network.
Its losses are too large for two reasons: the best of many noisy moves looks better than it is, and
a move can gain from a quirk of the network that no other player has. So here every move is measured
against that best one on fresh deals, among the styles of play that fit each seat's moves so far.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.verdict import MISTAKES, MoveValue, graded
from cardtable.games import review_model_of
from cardtable.intervals import critical_value
from cardtable.search.styles import StylePosterior

_FEWEST_DEALS, _MOST_DEALS = 24, 2000
_SHARES, _MOST_CLOSE = (0.3, 0.25, 0.45), 6
"""The budget's shares go to all moves, to up to so many close ones, and to the move in question."""
_STYLE_CHECK_SHARE = 0.1
"""Trying a mistake against one style costs this share of the budget."""
_style_model = lru_cache(maxsize=8)(lambda game: review_model_of(game).style_model(game))


class _Results(NamedTuple):
    """Holds a move's result, and the best move's lead over it, on deals of these origins."""

    own: Array
    lead: Array
    origins: Array


def clustered_margin(values: Array, clusters: Array) -> float:
    """Return half the width of the mean's 95% interval, where a cluster's values hang together."""
    _, places = np.unique(clusters, return_inverse=True)
    sums = np.bincount(places, values - values.mean())
    count = max(len(sums), 2)
    variance = (sums**2).sum() * count / (count - 1) / len(values) ** 2
    return critical_value(count) * float(variance) ** 0.5


class _Confirmation:
    """Measures moves against one that was chosen as the best beforehand."""

    def __init__(self, game: AnyGame, view: SeatView, best: int, rng: Rng) -> None:
        self.view, self.best, self.result = view, best, review_model_of(game).result
        self.model = _style_model(game)
        self.posterior = StylePosterior(self.model, view, rng)

    def run(self, moves: Sequence[int], share: float, style: int | None = None) -> list[_Results]:
        """Spend that share of the budget. Return the best move's results, and then the others'."""
        moves = [self.best, *moves]
        affordable = share * self.model.budget / (len(moves) * self.model.moves_left(self.view))
        sample = self.posterior.sample(int(np.clip(affordable, _FEWEST_DEALS, _MOST_DEALS)), style)
        ends = self.posterior.roll_out(sample, moves)
        results = self.result(self.view, ends).reshape(len(moves), -1)
        return [_Results(own, results[0] - own, sample.origins) for own in results]

    def measure(self, moves: Sequence[int], focus: int, small: float) -> dict[int, _Results]:
        """Return each move's results. `focus`, and moves whose loss may be `small`, get more."""
        found = dict(zip([self.best, *moves], self.run(moves, _SHARES[0]), strict=True))
        least = {
            move: found[move].lead.mean() - clustered_margin(found[move].lead, found[move].origins)
            for move in moves
        }
        close = sorted((m for m in moves if m != focus and least[m] < small), key=least.__getitem__)
        for tried, share in ([focus, *close[:_MOST_CLOSE]], _SHARES[1]), ([focus], _SHARES[2]):
            for move, more in zip([self.best, *tried], self.run(tried, share), strict=True):
                found[move] = _Results(*map(np.append, found[move], more))
        return found

    def loses_to_every_style(self, move: int) -> bool:
        """Tell whether the best move leads this one against each plausible style alone."""
        return all(
            self.run([move], _STYLE_CHECK_SHARE, style)[1].lead.mean() > 0
            for style in self.posterior.plausible_styles()
        )


def confirmed(
    game: AnyGame,
    view: SeatView,
    options: Sequence[MoveValue],
    focus: int,
    equivalent: Sequence[int],
    thresholds: tuple[float, ...],
    rng: Rng,
) -> list[MoveValue]:
    """Return the first stage's options with new figures and grades, in their new order.

    The best move stays the first, since choosing again would flatter the new choice. A move that
    does better than it has no loss. `focus` is the move to measure most closely, and is no mistake
    unless it loses against every plausible style. `equivalent` gives the move that stands for each.
    """
    best, tried = equivalent[options[0].move], equivalent[focus]
    others = [m for m in dict.fromkeys(equivalent[each.move] for each in options) if m != best]
    confirmation = _Confirmation(game, view, best, rng)
    results = confirmation.measure(others, tried, thresholds[0])
    top = results[best]

    def measured(option: MoveValue) -> MoveValue:
        own, lead, origins = results[equivalent[option.move]]
        loss = round(max(float(lead.mean()), 0), 2)
        return replace(
            option,
            value=round(float(top.own.mean()) - loss, 2),
            error=round(clustered_margin(own, origins), 2),
            loss=loss,
            loss_error=round(clustered_margin(lead, origins), 2),
            deals=len(own),
        )

    faulted = {each.move for each in options if each.faulty}
    options = graded(sorted(map(measured, options), key=lambda each: each.loss), thresholds)
    # A few lucky deals don't clear a move that the first stage has faulted.
    options = [
        replace(each, unclear=True)
        if each.sound and each.move in faulted and each.loss + each.loss_error >= thresholds[1]
        else each
        for each in options
    ]
    chosen = next(each for each in options if each.move == focus)
    if chosen.grade in MISTAKES and chosen.faulty and not confirmation.loses_to_every_style(tried):
        # No move may have a harsher grade than one that loses more.
        return [
            replace(each, grade="inaccuracy", caveat="styles")
            if each.grade in MISTAKES and each.loss <= chosen.loss
            else each
            for each in options
        ]
    return options
