"""Differenzler's review: its values, its equivalent moves and its lessons."""

import numpy as np
import pytest

from cardtable.coach.evaluation import evaluate_decision
from cardtable.games.jass.differenzler.coach.review_model import DifferenzlerReviewModel
from cardtable.games.jass.differenzler.computer.search_model import DifferenzlerSearchModel
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from tests.players.test_differenzler_players import SECRET, last_to_play, on_turn, table
from tests.support import viewer

HAND = ["SJ S7 HA H7 CK C9 C8 D10 D6"]


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr("cardtable.coach.evaluation._FEWEST_DEALS", 8)
    monkeypatch.setattr(DifferenzlerReviewModel, "budget", 400)


def told(view, verdict):
    return DifferenzlerReviewModel.lesson(view, verdict.chosen, verdict.best).text(viewer())


def test_a_wild_prediction_is_a_blunder_worth_minus_its_difference():
    view = on_turn(table(["H6 H7 H8 C6 C7 C8 D6 D7 D8"]))
    verdict = evaluate_decision(SECRET, view, PREDICT + 120, 0)
    assert (len(verdict.options), verdict.best.move) == (158, PREDICT)
    assert verdict.chosen.grade == "blunder"
    missed = 120 - verdict.chosen.facts["card_points"]
    assert verdict.chosen.value == pytest.approx(-missed, abs=2)
    assert "With 120 you will likely fall short" in told(view, verdict)


def test_taking_a_trick_after_predicting_nothing_is_a_blunder():
    view = on_turn(last_to_play(0))
    verdict = evaluate_decision(SECRET, view, MOVE_NAMES.index("HA"), 0)
    assert (verdict.chosen.grade, verdict.chosen.facts["trick"]) == ("blunder", 1)
    assert verdict.chosen.value == pytest.approx(-20, abs=1)
    assert "every further point is one too many" in told(view, verdict)


def test_a_prediction_is_tried_within_a_point_and_exactly_near_the_best():
    model, view = DifferenzlerSearchModel(SECRET), on_turn(table(HAND))
    equivalent_moves, best = model.equivalent_moves(view), model.network.logits(view).argmax()
    offsets = equivalent_moves - np.arange(len(equivalent_moves))
    assert abs(offsets).max() == 1
    assert not offsets[[PREDICT, *range(best - 4, best + 5)]].any()
    assert (equivalent_moves[equivalent_moves] == equivalent_moves).all()
    assert len(set(equivalent_moves[PREDICT:])) < 64


def test_cards_are_equivalent_if_they_count_alike_with_nothing_between():
    view = on_turn(table(["H6 H7 H9 H10 C6 C7 C8 D6 D7"], [0] * 4))
    equivalent_moves = DifferenzlerSearchModel(SECRET).equivalent_moves(view)
    named = [
        MOVE_NAMES[equivalent_moves[MOVE_NAMES.index(card)]] for card in ("H7", "H9", "H10", "C8")
    ]
    assert named == ["H6", "H9", "H10", "C6"]
