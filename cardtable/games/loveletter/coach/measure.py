"""What a review measures in a playout, and where its grades begin."""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.games.loveletter.coach.reasons import reason
from cardtable.games.loveletter.computer.forecast import WINS
from cardtable.games.loveletter.computer.imagination import Forecast, LoveLetterImagination
from cardtable.games.loveletter.rules.cards import ONE_HOT
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View


class LoveLetterMeasure:
    """The chance to win the round, in per cent."""

    thresholds = (2.0, 5.0, 12.0)
    work = 16_000
    imagination, reason = LoveLetterImagination, staticmethod(reason)

    def unit(self, view: View) -> int:
        return 1

    def result(self, view: View, ends: Forecast) -> Array:
        return 100 * ends.expected[:, view.seat[0], WINS].astype(np.float64)

    def facts(self, view: View, ends: State) -> dict[str, Array]:
        out = np.where(view.to_return[0], NOBODY, ends.knocked_out[:, view.history_count[0]])
        return {"out": out == view.seat[0], "hit": (out != NOBODY) & (out != view.seat[0])}

    def holders(self, deals: State) -> Array:
        return ONE_HOT[deals.held] * deals.alive[..., None]
