"""Coiffeur's `ReviewModel`: what a review measures in its rollouts, and where its grades begin.

A review plays each move on over sampled deals, and grades it by its loss against the best. The
thresholds are the losses that make an inaccuracy, a mistake and a blunder. A move is a card, or
else a pass or the choice of a row of the score sheet. Each team plays a row once, at a factor of
`row + 1`, so a choice also changes what the open rows will bring.
"""

from functools import cache

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.coiffeur.coach import ideas
from cardtable.games.jass.coiffeur.coach.row_facts import SheetKnowledge
from cardtable.games.jass.coiffeur.computer.network import NETWORK, CoiffeurNetwork, Values
from cardtable.games.jass.coiffeur.computer.search_model import CoiffeurSearchModel, lead
from cardtable.games.jass.coiffeur.computer.style_model import CoiffeurStyleModel
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import ROWS
from cardtable.games.jass.coiffeur.rules.play import seat_view
from cardtable.games.jass.coiffeur.rules.state import OPEN, State, View, start
from cardtable.games.jass.partnership import network as cards
from cardtable.games.jass.partnership.coach.intents import card_intent
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.games.jass.partnership.coach.rollout_facts import trick_facts
from cardtable.games.jass.review import JassReviewModel

_EXPECTATION_WEIGHT = 0.5
"""This share of a choice's points is the network's expectation, which lowers the variance."""


@cache
def _network(size: int) -> CoiffeurNetwork:
    rule_set = next(name for name, rows in ROWS.items() if len(rows) == size)
    return CoiffeurNetwork.bundled(NETWORK, Coiffeur(rule_set, None, {}))


def _values(hands: Array, first: Array, sheet: Array, seats: Array) -> Values:
    return _network(sheet.shape[2]).values(seat_view(start(hands, first, sheet), seats))


def _outlook_gained(view: View, ends: State) -> Array:
    """Return how much more the rows left open will bring than those that are open now."""
    after = _values(ends.played, (ends.first + 1) & 3, ends.sheet, view.seat.repeat(len(ends)))
    return after.outlook - _network(view.sheet.shape[2]).values(view).outlook


class CoiffeurReviewModel(JassReviewModel):
    """Measures a card by the chooser's unmultiplied points, which count against the other team.

    It measures a choice by what the hand scores plus the change in the value of the open rows, over
    the highest open factor.
    """

    thresholds = (4.0, 9.0, 20.0)
    budget = 5000
    convention_allowance, networks, ideas = (
        0.5,
        (NETWORK, cards.NETWORK, cards.ROLLOUT_POLICY),
        ideas.IDEAS,
    )
    search_model = CoiffeurSearchModel
    style_model = CoiffeurStyleModel

    def unit(self, view: View) -> int:
        row = view.row[0] if view.row[0] >= 0 else (view.sheet[0] == OPEN).nonzero()[1].max()
        return int(row) + 1

    def result(self, view: View, ends: State) -> Array:
        written = lead(view, ends.score)
        if view.row[0] >= 0:
            return written / self.unit(view)
        points = _values(ends.played, ends.first, ends.sheet, ends.chooser).points
        sign = 1 - 2 * ((ends.chooser ^ view.seat) & 1)
        expected = points[np.arange(len(ends)), ends.call] * (ends.row + 1) * sign
        steadied = written + _EXPECTATION_WEIGHT * (expected - written)
        return (steadied + _outlook_gained(view, ends)) / self.unit(view)

    def facts(self, view: View, ends: State) -> dict[str, Array]:
        facts = trick_facts(view, ends, ends.tricks == 9)
        if view.row[0] < 0:
            facts |= {"written": lead(view, ends.score), "left_open": _outlook_gained(view, ends)}
        return facts

    def knowledge(self, view: View) -> SheetKnowledge:
        """Return what the seat on turn can work out."""
        return SheetKnowledge(view)

    def pair(self, view: View, poor: MoveValue, better: MoveValue) -> JassPair:
        return (ideas.RowPair if view.row[0] < 0 else JassPair)(self.knowledge(view), poor, better)

    def lesson(self, view: View, poor: MoveValue, better: MoveValue) -> Lesson | None:
        return ideas.lesson(self.pair(view, poor, better))

    def intent(self, view: View, move: MoveValue) -> Lesson:
        k = self.knowledge(view)
        return ideas.choice_intent(k, move.move) if k.contract < 0 else card_intent(k, move)
