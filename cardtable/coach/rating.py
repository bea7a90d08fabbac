"""The rating measures the quality of decisions, so that the luck of the cards stays out.

A hand without any loss rates 1800, and one that loses what `easy` does on average rates 1200. A
judge is the set of networks that reviewed a hand. Each judge has its own figure for `easy`, so a
new network leaves a rating where it was.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from cardtable.coach.evaluation import judge_name
from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame
from cardtable.engine.verdict import Verdict
from cardtable.games import review_model_of
from cardtable.intervals import critical_value, margin
from cardtable.paths import MODELS
from cardtable.storage.store import Store

FEWEST_HANDS, WINDOW = 20, 100
"""A rating is provisional with fewer hands than the first, and is over the second's last hands."""
PEOPLE = "people"
"""The calibration has the average online player under this name, beside the levels."""
CALIBRATION = MODELS / "ratings.json"
FLAWLESS, _EASY = 1800, 1200
_PRIOR_RATING, _PRIOR_HANDS, _PRIOR_DEVIATION = 1400, 2, 700
"""A provisional rating starts as if after so many middling hands, which vary as `easy`'s do."""


def rated_loss(game: AnyGame, verdicts: Iterable[Verdict]) -> float:
    """Return the sum of a hand's losses, in which one move counts as two blunders at most."""
    most = 2 * review_model_of(game).thresholds[-1]
    return sum(min(each.rated_loss, most) for each in verdicts)


@cache
def calibration() -> dict[str, dict[str, dict[str, float]]]:
    """Load the mean loss a hand of each computer level, by game, judge and level."""
    return msgspec.json.decode(
        CALIBRATION.read_bytes(), type=dict[str, dict[str, dict[str, float]]]
    )


def scaled(loss: Array | float, levels: dict[str, float]) -> Array:
    """Convert a hand's loss into a rating, given what the levels lose under the same judge."""
    return np.asarray(FLAWLESS - (FLAWLESS - _EASY) * loss / levels["easy"])


def level_ratings(game: AnyGame) -> dict[str, float]:
    """Return the ratings of the levels and any PEOPLE, or none if the judge is not calibrated."""
    levels = calibration().get(game.name, {}).get(judge_name(game), {})
    return {level: float(scaled(loss, levels)) for level, loss in levels.items()}


class Rating(NamedTuple):
    """Holds a rating's value, and half the width of its 95% interval as `error`."""

    value: float
    error: float

    @classmethod
    def of(cls, hands: Array) -> "Rating":
        """Return the mean of single hands' ratings, with its error.

        A few hands say little about their own spread: two flawless ones would give 1800 ± 0. So a
        prior is mixed in, which fades out until there are FEWEST_HANDS.
        """
        if (missing := FEWEST_HANDS - len(hands)) <= 0:
            return cls(float(hands.mean()), margin(hands))
        prior = _PRIOR_HANDS * missing / (FEWEST_HANDS - 1)
        value = (hands.sum() + prior * _PRIOR_RATING) / (len(hands) + prior)
        variance = (len(hands) * hands.var() + missing * _PRIOR_DEVIATION**2) / (FEWEST_HANDS - 1)
        error = critical_value(FEWEST_HANDS) * (variance / (len(hands) + prior)) ** 0.5
        return cls(float(value), float(error))


@dataclass(frozen=True)
class Ratings:
    """Holds the Unix time and the rating of each rated hand of one game, oldest first."""

    times: Array
    hands: Array

    @classmethod
    def stored(cls, store: Store, game: str) -> "Ratings":
        """Read the game's rated hands. Those whose judge was never calibrated are left out."""
        parts = [np.zeros((0, 3))]
        for judge, levels in calibration().get(game, {}).items():
            ids, times, losses = store.reviews.losses(game, judge).T
            parts.append(np.column_stack([ids, times, scaled(losses, levels)]))
        ids, times, hands = np.vstack(parts).T
        # The clock may have been set back, so the order of play comes from the ids.
        return cls(np.sort(times).clip(max=time.time()), hands[ids.argsort()])

    @property
    def provisional(self) -> bool:
        """Tell whether there are too few hands for a rating that rests on them alone."""
        return len(self.hands) < FEWEST_HANDS

    def at(self, when: float = np.inf) -> Rating | None:
        """Return the rating over the last WINDOW hands up to that time, or None without any."""
        count = int(self.times.searchsorted(when, "right"))
        return Rating.of(self.hands[:count][-WINDOW:]) if count else None

    def change(self, since: float) -> float | None:
        """Return the rating's gain since that time, or since it ceased to be provisional."""
        if self.provisional or (now := self.at()) is None:
            return None
        then = self.at(max(since, self.times[FEWEST_HANDS - 1]))
        return now.value - (then or now).value
