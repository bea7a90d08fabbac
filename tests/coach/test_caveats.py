"""Only a move that is known to be good passes as good, and a mild grade says why it is mild."""

import msgspec
import pytest

from cardtable.coach import wording
from cardtable.coach.caveats import with_allowances, with_doubts
from cardtable.coach.hand import PastHand
from cardtable.coach.lessons import explained
from cardtable.coach.review import _evaluate
from cardtable.coach.review_queue import Coach
from cardtable.engine.verdict import MoveValue, Verdict, graded
from cardtable.games import make_game, review_model_of, teller_of
from cardtable.storage.settings import Setup
from cardtable.ui.screens.study import verdicts
from tests.support import jass, love_letter, play, viewer


def duel(kept, best=1.5, loss=0.0, error=0.1):
    """Return a Baron's position, and a verdict in which playing it has that loss."""
    match = love_letter(f"{kept} king", "baron")
    view, baron = match.view(0), match.game.read_move("baron 1", 0)
    others = [move for move in view.legal[0].nonzero()[0].tolist() if move != baron]
    options = [MoveValue(move, best, 1, 0, 0, "good", 99, {}) for move in others]
    options.append(MoveValue(baron, best - loss, 1, loss, error, "good", 99, {}))
    options = graded(options, review_model_of(match.game).thresholds)
    return match, Verdict(options, baron, [[0.1] * 10] * 2, "judge")


@pytest.mark.parametrize(
    ("figures", "note", "summary"),
    [
        (("guard", 1.5, 0), "Dubious · the cards rule it out", "known cards ruled out a move"),
        (("priest", 2, 1.6), "Dubious · −2 · wastes a slim chance", "wasted a slim chance"),
        (("priest", 40, 9, 8), "Unclear · −9 · too uncertain to grade", "not every move"),
        (("priest", 40, 1.6), "Good · −2", "nothing to correct"),
        (("priest", 2, 1.6, 1.5), "Good · −2", "nothing to correct"),
    ],
)
def test_a_stored_move_passes_as_good_only_if_nothing_speaks_against_it(figures, note, summary):
    match, stored = duel(*figures)
    game, is_good = match.game, note.startswith("Good")
    coach = Coach(None, PastHand(play(match, "baron 1").record, 0, ["", "Reto"], Setup.of(game)))
    verdict = coach.review.read_verdict(0, msgspec.json.encode(stored).decode())
    coach.review.verdicts = {0: verdict}
    teller = teller_of(game, viewer())
    assert wording.standing(teller, verdict.chosen, verdict) == f"Played · {note}"
    assert summary in wording.without_faults(teller.viewer, [verdict])
    assert (coach.counts["good"], coach.faults) == (is_good, [])
    assert (verdicts.UNGRADED in verdicts.marks(verdict)[verdict.played]) != is_good
    assert verdict.rated_loss == stored.rated_loss


def test_a_fresh_verdict_has_its_doubts_too(monkeypatch):
    match, found = duel("guard")
    monkeypatch.setattr("cardtable.coach.review.evaluate_decision", lambda *_: found)
    view = match.view(0)
    verdict = _evaluate(Setup.of(match.game), view, found.played)
    comment = wording.commentary(teller_of(match.game, viewer()), view, verdict, None)
    assert comment == "Little is lost, but the known cards rule the move out."


def test_passing_up_a_sure_win_of_the_match_is_dubious():
    hands = ["SJ H6 H7 H8 C6 C7 D6 D7 D9"]
    match = jass(hands, "spades", options={"target": 1000, "melds": False}, totals=[995, 0])
    moves = [match.game.read_move(card, 0) for card in ("SJ", "H6")]
    options = [MoveValue(move, 0, 0, 0, 0, "good", 99, {}) for move in moves]
    found = with_doubts(match.game, match.view(0), options)
    assert [each.caveat for each in found] == ["", "ruled out"]


def test_a_grade_without_a_lesson_says_so(monkeypatch):
    match, verdict = duel("priest", 60, 54)
    monkeypatch.setattr("cardtable.coach.lessons.lesson", lambda *_: None)
    verdict = explained(match.game, match.view(0), verdict)
    note = wording.standing(teller_of(match.game, viewer()), verdict.chosen, verdict)
    assert note == "Played · Inaccuracy · −54 · no simple reason"


def test_grades_that_are_out_of_order_say_why_even_without_a_stored_caveat():
    grades = {0: "good", 3: "inaccuracy", 43: "blunder", 54: "inaccuracy"}
    options = [MoveValue(n, 0, 0, n, 0, grade, 99, {}) for n, grade in grades.items()]
    notes = [wording.caveat_of(each, Verdict(options, None, [])) for each in options]
    assert notes == ["", "", "", "no simple reason"]


def test_a_grade_that_a_convention_has_made_milder_says_so():
    options = [MoveValue(n, 0, 0, n, 0, "good", 99, {}) for n in (0, 9, 13, 18, 40)]
    found = with_allowances(make_game("jass"), graded(options, (12, 21, 35)))
    assert [each.caveat for each in found] == ["", "convention", "", "convention", ""]
