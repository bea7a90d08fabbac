"""The sentence of why in Schieber and Coiffeur, which is the reason of the move's lesson."""

import pytest

from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import hint, lesson, lesson_of
from cardtable.engine.verdict import MoveValue, Verdict
from tests.coach.test_lessons import EVEN, LATER, LEAD, NO_TRUMP, OURS, ROWS, THEIRS, TRICK, home
from tests.support import jass, love_letter, viewer


def reason(match, mine, best, facts, grade="mistake"):
    def option(text, side):
        own = EVEN | {name: values[side] for name, values in facts.items()}
        return MoveValue(match.game.read_move(text, 0), 0, 1, 20, 1, grade, 100, own)

    verdict = Verdict([option(best, 1), played := option(mine, 0)], played.move, [])
    found = lesson_of(match.game, match.view(0), verdict)
    said = found and found.reason
    return said and viewer().say(said)


@pytest.mark.parametrize(
    ("match", "mine", "best", "facts", "expected"),
    [
        (NO_TRUMP, "C7", "HA", TRICK, "With the Seven of Clubs the opponents may win the trick"),
        (LEAD, "HA", "SJ", {"trumped": (0.4, 0)}, "Led now, the Ace of Hearts may be trumped"),
        (THEIRS, "S6", "H7", LATER, "keep the Six of Spades for a richer one"),
        (OURS, "H7", "H10", {"partner": (1, 1)} | home("H10"), "those points are safe"),
        (ROWS, "undenufe", "pass", {"left_open": (-500, 0)}, "a later one makes more of that row"),
    ],
)
def test_a_wide_gap_is_a_reason_in_the_better_moves_favour_only(match, mine, best, facts, expected):
    assert expected in reason(match, mine, best, facts)
    assert reason(match, mine, best, {name: both[::-1] for name, both in facts.items()}) is None
    assert reason(match, mine, best, {}) is None


def test_a_trick_that_an_opponent_can_still_take_is_not_called_safe():
    match = jass(["SJ SK S6 HA H10 H7 CA C8 C7", "", "HK", "H6"], "spades HK H6", first=2)
    said = reason(match, "H7", "H10", {"partner": (0.8, 0.8)} | home("H10"))
    assert "likely takes this trick" in said
    assert "safe" not in said


def test_a_good_move_needs_none():
    assert reason(NO_TRUMP, "C7", "HA", TRICK, "good") is None


def test_a_hint_scolds_no_move_before_one_is_made():
    match = love_letter("princess countess", "priest")
    verdict = evaluate_decision(match.game, view := match.view(0), None, 1)
    assert "the other move" in lesson(match.game, view, verdict.options[-1], verdict.best).text(
        viewer()
    )
    assert "other move" not in hint(match.game, view, verdict).lesson.text(viewer())


@pytest.mark.parametrize(("close_moves", "is_compared"), [(1, True), (2, False)])
def test_a_hint_compares_only_with_one_of_the_next_best_moves(close_moves, is_compared):
    def option(text, loss, side):
        own = EVEN | {name: values[side] for name, values in TRICK.items()}
        return MoveValue(NO_TRUMP.game.read_move(text, 0), -loss, 1, loss, 1, "good", 100, own)

    game, view = NO_TRUMP.game, NO_TRUMP.view(0)
    names = [game.move_names(0)[move] for move in view.legal[0].nonzero()[0]]
    close = [name for name in names if name not in ("HA", "C7")][:close_moves]
    options = [option(name, 0.1 * (1 + place), 1) for place, name in enumerate(close)]
    verdict = Verdict([option("HA", 0, 1), *options, option("C7", 20, 0)], None, [])
    found = hint(game, view, verdict)
    assert found.alternative == verdict.options[-1 if is_compared else 1]
    assert found.alternative.as_good != is_compared
    conclusion = "With the Seven of Clubs the opponents may win the trick"
    assert (conclusion in found.lesson.text(viewer())) == is_compared
