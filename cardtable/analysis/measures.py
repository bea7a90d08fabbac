"""For each game: what a review measures in a playout, and where its grades begin."""

from typing import Any, Protocol

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.jass.cards import unpack
from cardtable.games.loveletter.cards import ONE_HOT


class Measure(Protocol):
    """The view has one row, and `ends` are playouts from it."""

    thresholds: tuple[float, float, float]
    """The losses that make an inaccuracy, a mistake and a blunder."""
    work: int
    """Network decisions in one pass over a position."""

    def unit(self, view: Any) -> int:
        """The points of the score that one point of the result stands for."""

    def result(self, view: Any, ends: Any) -> Array: ...

    def facts(self, view: Any, ends: Any) -> dict[str, Array]:
        """What a reason may be built from."""

    def holders(self, deals: Any) -> Array:
        """Rows by seats by cards: who holds what."""


class JassMeasure:
    thresholds = (6.0, 15.0, 35.0)
    work = 6000

    def unit(self, view: Any) -> int:
        return max(int(view.multiplier[0]), 1)

    def result(self, view: Any, ends: Any) -> Array:
        team = view.seat[0] & 1
        return (ends.score[:, team] - ends.score[:, 1 - team]) / self.unit(view)

    def facts(self, view: Any, ends: Any) -> dict[str, Array]:
        team, next_lead = view.seat[0] & 1, (view.played_count[0] & ~3) + 4
        taker = np.where(ends.played_count > next_lead, ends.players[:, next_lead % 36], ends.taker)
        return {
            "trick": taker & 1 == team,
            "match": ends.tricks[:, team] == 9,
            "match_against": ends.tricks[:, 1 - team] == 9,
            "card_points": ends.card_points[:, team],
        }

    def holders(self, deals: Any) -> Array:
        return unpack(deals.hands)


class LoveLetterMeasure:
    thresholds = (2.0, 5.0, 12.0)
    work = 16_000

    def unit(self, view: Any) -> int:
        return 1

    def result(self, view: Any, ends: Any) -> Array:
        return 100.0 * ends.winners[:, view.seat[0]]

    def facts(self, view: Any, ends: Any) -> dict[str, Array]:
        out = np.where(view.to_return[0], NOBODY, ends.knocked_out[:, view.history_count[0]])
        return {"out": out == view.seat[0], "hit": (out != NOBODY) & (out != view.seat[0])}

    def holders(self, deals: Any) -> Array:
        return ONE_HOT[deals.held] * deals.alive[..., None]


MEASURES: dict[str, Measure] = {"jass": JassMeasure(), "loveletter": LoveLetterMeasure()}
