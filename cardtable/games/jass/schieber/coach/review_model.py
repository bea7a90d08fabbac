"""Schieber's `ReviewModel`: what a review measures in its rollouts, and where its grades begin.

A review plays each move on over sampled deals, and grades it by its loss against the best. The
thresholds are the losses that make an inaccuracy, a mistake and a blunder.
"""

from cardtable.engine.batch import Array
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.partnership.coach.intents import card_intent
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.games.jass.partnership.coach.rollout_facts import trick_facts
from cardtable.games.jass.partnership.forced_wins import undominated
from cardtable.games.jass.partnership.network import NETWORK, ROLLOUT_POLICY, VALUES
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.review import JassReviewModel
from cardtable.games.jass.schieber.coach import ideas
from cardtable.games.jass.schieber.coach.calling import CallPair, call_intent
from cardtable.games.jass.schieber.computer.leaf_values import LeafValues
from cardtable.games.jass.schieber.computer.match_equity import hand_equity, match_at_stake
from cardtable.games.jass.schieber.computer.search_model import SchieberSearchModel
from cardtable.games.jass.schieber.computer.style_model import SchieberStyleModel
from cardtable.games.jass.schieber.rules.state import State

_MORE_DEALS = (1, 1, 1, 1, 1.5, 2, 4, 4, 4)
"""Each trick gets so many times the usual deals. Late rollouts end in a real score, which is
noisier than a leaf value, and deals that repeat cost nothing."""


class _ReviewSearchModel(SchieberSearchModel):
    """Samples more deals late in a hand."""

    def rollout_length(self, view: View) -> float:
        return super().rollout_length(view) / _MORE_DEALS[int(view.played_count[0]) // 4]


class SchieberReviewModel(JassReviewModel):
    """Measures the team's lead in unmultiplied points or, with the match at stake, its equity."""

    thresholds = (6.0, 15.0, 35.0)
    budget = 1600
    convention_allowance, networks, ideas = 1.0, (NETWORK, ROLLOUT_POLICY, VALUES), ideas.IDEAS
    search_model = _ReviewSearchModel
    style_model = SchieberStyleModel

    def undominated(self, view: View) -> Array:
        return undominated(view)

    def unit(self, view: View) -> int:
        return max(int(view.multiplier[0]), 1)

    def result(self, view: View, ends: State) -> Array:
        lead = hand_equity(view, ends.score) if match_at_stake(view)[0] else ends.score @ [1, -1]
        return lead * (1 - 2 * (view.seat & 1)) / self.unit(view)

    def facts(self, view: View, ends: LeafValues) -> dict[str, Array]:
        team = view.seat[0] & 1
        won = ends.finished & ((ends.totals + ends.score)[:, team] >= ends.target)
        return trick_facts(view, ends, ends.match, ends.owners) | {"won": won}

    def knowledge(self, view: View) -> TeamKnowledge:
        """Return what the seat on turn can work out."""
        return TeamKnowledge(view, first_ply=1 + int(view.pushed[0]))

    def pair(self, view: View, poor: MoveValue, better: MoveValue) -> JassPair:
        return (CallPair if view.contract[0] < 0 else JassPair)(self.knowledge(view), poor, better)

    def lesson(self, view: View, poor: MoveValue, better: MoveValue) -> Lesson | None:
        return ideas.lesson(self.pair(view, poor, better))

    def intent(self, view: View, move: MoveValue) -> Lesson:
        k = self.knowledge(view)
        return call_intent(k, move.move) if k.contract < 0 else card_intent(k, move)
