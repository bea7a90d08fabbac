"""The report after a match must be honest about luck and decisions."""

from concurrent.futures import Future
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from cardtable.coach import baseline, rating
from cardtable.coach.baseline import Baseline, baseline_scores
from cardtable.coach.evaluation import judge_name
from cardtable.coach.match_review import MatchReview
from cardtable.coach.review_queue import ReviewQueue
from cardtable.games import make_game, player_for, teller_of
from cardtable.players.base import decide
from cardtable.presenter.report import ReportPresenter
from cardtable.tables.match import Match
from tests.matches import SHORT, reviewed, whole_match
from tests.support import jass, love_letter, play_on, score, viewer


def report_of(hands, cards=None, reviews=None, ticks=99):
    """Return a report whose baseline is given. By default it is the real scores."""
    review = MatchReview(hands, reviews or ReviewQueue(None))
    review.baseline.stop()
    review.baseline.scores = review.scores if cards is None else cards
    teller = teller_of(review.game, viewer(me=hands[0].hand.seat))
    report = ReportPresenter(review, teller, online=False)
    for _ in range(ticks):
        report.tick()
    return report


def usual(game):
    return rating.calibration()[game.name][judge_name(game)]["hard"]


def number(text):
    return float(text.replace("−", "-"))


def by_hard(match):
    while not match.hand_over:
        match = match.after(decide(player_for("hard", match.game), match.view(match.turn), 0))
    return match


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("name", SHORT)
def test_the_figures_shown_add_up_to_the_final_lead(name, seat):
    matches = whole_match(game := SHORT[name])
    hands = [reviewed(each, dict.fromkeys(range(9), 3.37), seat=seat) for each in matches]
    totals = matches[-1].progress(seat).totals
    report = report_of(hands, np.random.default_rng(0).uniform(0, 9, (len(hands), len(totals))))
    mine = totals.pop(game.sides[seat])
    lead = min(totals) - mine if name == "differenzler" else mine - max(totals)
    assert number(report.final_lead[1]) == lead == report.review.leads[len(hands)]
    assert sum(number(bar.figure) for bar in report.luck.bars) == pytest.approx(lead)
    assert (lead >= 0) == (seat in report.review.winners)


@pytest.mark.parametrize("name", ["jass", "coiffeur", "differenzler"])
def test_the_cards_are_what_hard_makes_of_the_deals_whatever_was_played(name):
    # Coiffeur gets more hands, so that the sheet of the random moves comes to differ from hard's.
    real = whole_match(SHORT[name])[: 6 if name == "coiffeur" else 1]
    played = [by_hard(real[0].rewound(0))]
    for _ in real[1:]:
        played.append(by_hard(played[-1].next_hand(1)))
    found = baseline_scores({each.number: each.record for each in real})
    assert found.tolist() == [score(each) for each in played]


def test_love_letters_cards_are_a_mean_over_replays():
    found = baseline_scores({each.number: each.record for each in whole_match(SHORT["loveletter"])})
    assert (found % 1 > 0).any()
    assert found.sum(1) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize(("call", "multiplier"), [("hearts", 1), ("spades", 2), ("obenabe", 3)])
def test_a_cards_loss_is_multiplied_as_on_the_slate_and_a_calls_is_not_again(call, multiplier):
    match = play_on(jass([], call, "schieber", options={"length": 1}))
    report = report_of([reviewed(match, {0: 10.0, 1: 20.0})])
    expected = (usual(match.game) - 20) * multiplier - 10
    assert report.review.split.decisions == round(expected)
    assert report.review.accuracy.own == 30


def test_a_coiffeur_card_counts_with_its_rows_factor():
    matches = whole_match(SHORT["coiffeur"])
    hands = [reviewed(each, {each.choices(0)[-1]: 9.0}) for each in matches]
    factors = sum(int(each.states[-1].row[0]) + 1 for each in matches)
    decisions = report_of(hands).review.split.decisions
    assert decisions == round((usual(matches[0].game) - 9) * factors)


@pytest.mark.parametrize(("cards", "tokens"), [("priest king", 2), ("priest king baron", 1.5)])
def test_a_lost_round_costs_a_token_and_may_give_one_to_the_rival(cards, tokens):
    match = play_on(love_letter(cards, "handmaid", options={"target": 1}))
    review = report_of([hand := reviewed(match, {0: usual(match.game) + 50})]).review
    assert review.decisions_in(hand) == pytest.approx(-tokens / 2)


def test_a_low_score_is_good_luck_in_differenzler():
    hands = [reviewed(each) for each in whole_match(SHORT["differenzler"])]
    report = report_of(hands, np.tile([2, 12, 12, 12], (4, 1)))
    assert report.luck.bars[0].figure == "+40"
    assert report.review.split.decisions == round(4 * usual(report.game))


@pytest.mark.parametrize("why", ["help", "stand-in", "stopped", "unknown judge", "joined later"])
def test_a_hand_that_is_not_the_persons_own_or_not_reviewed_is_left_out(why, monkeypatch):
    first, *others = whole_match(game := SHORT["differenzler"])
    if why == "unknown judge":
        monkeypatch.setattr("tests.matches.judge_name", lambda game: "")
    hand, reviews = reviewed(first, {first.choices(0)[0]: 50.0}), ReviewQueue(None)
    monkeypatch.undo()
    hand.own_plies = {"help": (), "stand-in": first.choices(0)[:-1]}.get(why)
    if why == "stopped":
        hand.coach.review.verdicts.popitem()
    report = report_of([hand] * (why != "joined later") + [*map(reviewed, others)], None, reviews)
    if why == "stopped":
        assert (report.review.split, report.cards, report.accuracy.bars) == (None, [], [])
        assert report.accuracy.note == "Hands reviewed: 3 of 4"
        reviews.cancel(hand.coach)
        report.tick()
    assert report.review.split.decisions == round(3 * usual(game))
    assert (report.review.accuracy.own, report.cards, reviews.queue) == (0, [], [])
    assert report.left_out_note.startswith("Hands left out: 1 of 4")


def test_a_match_with_help_throughout_claims_nothing_about_decisions():
    hands = [reviewed(each, gap=20.0) for each in whole_match(SHORT["jass"])]
    for hand in hands:
        hand.own_plies = ()
    report = report_of(hands, np.zeros((len(hands), 2)))
    assert (report.luck.heading, report.luck.bars[1].figure) == ("Too little to tell", "–")
    assert (report.accuracy.heading, report.cards) == ("Nothing to measure", [])


def test_the_turning_points_are_the_costliest_faults_in_the_order_of_play():
    matches = whole_match(SHORT["differenzler"])
    losses = zip(matches, (6.0, 5.0, 30.0, 12.0), (5.0, 9.0, 0.0, 0.0), strict=True)
    report = report_of([reviewed(each, {each.choices(0)[1]: n}, gap) for each, n, gap in losses])
    shown = [(card.letter, card.move.hand.number, card.cost.figure) for card in report.cards]
    assert shown == [("A", 1, 6), ("B", 3, 30), ("C", 4, 12), ("", 2, 9)]
    assert report.accuracy.heading == "Room to improve"
    assert "The turning points are measured again" in report.accuracy.note


def test_flawless_play_has_no_turning_point_and_no_praise_without_a_clear_gap():
    report = report_of([reviewed(each, gap=0.5) for each in whole_match(SHORT["jass"])])
    assert (report.cards, report.accuracy.heading) == ([], "Better than Easy")
    assert report.without_faults == "The coach found nothing to correct."


@pytest.mark.parametrize(
    ("count", "heading"),
    [(1, "Too few hands to tell"), (12, "Better than Medium"), (20, "Better than Master")],
)
def test_flawless_play_beats_a_level_only_over_enough_hands(count, heading):
    report = report_of([reviewed(each) for each in whole_match(SHORT["jass"])])
    flawless = next(iter(report.review.counted.values()))
    report.review.counted = dict.fromkeys(range(count), flawless)
    assert report.accuracy.heading == heading


def test_an_unclear_move_is_not_praised():
    hands = [reviewed(each, gap=40.0) for each in whole_match(SHORT["jass"])]
    for verdict in (each for hand in hands for each in hand.coach.review.verdicts.values()):
        verdict.options[0] = replace(verdict.chosen, unclear=True)
    report = report_of(hands)
    assert report.cards == []
    assert report.without_faults == "No clear fault, but not every move could be graded."


def test_the_graphs_heading_says_since_when_the_lead_held():
    match = Match.new(make_game("jass", "schieber", options={"length": 1}), 1)
    report = report_of([reviewed(play_on(match))])
    report.review.lead = 5
    heading = lambda *leads: report._chart_heading(dict(enumerate([0, *leads])))
    assert heading(3, -1, 5) == heading(3, 0, 5) == "Decided in the last hand"
    assert (heading(-3, 1, 5), heading(3, 1, 5)) == ("Ahead from hand 2 on", "Ahead from hand 1 on")


def test_a_report_queues_two_reviews_at_most_and_none_without_room():
    hands = [reviewed(each) for each in whole_match(SHORT["differenzler"])]
    for hand in hands:
        hand.coach = None
    report = report_of(hands, reviews=(reviews := ReviewQueue(None)), ticks=0)
    for may_queue, queued in ((False, 0), (True, 2)):
        for _ in range(9):
            report.tick(may_queue)
        assert len(reviews.queue) == queued


def test_one_baseline_runs_at_a_time_and_a_failure_ends_only_its_own(monkeypatch):
    futures = []
    submit = lambda *job: futures.append(Future()) or futures[-1]
    pool = SimpleNamespace(submit=submit, abandon=lambda: None)
    monkeypatch.setattr(baseline, "Workers", lambda *count, **priority: pool)
    monkeypatch.setattr(Baseline, "_running", None)
    first, second = Baseline({}), Baseline({})
    first.tick()
    second.tick()
    assert len(futures) == 1
    futures[0].set_exception(MemoryError())
    second.tick()
    futures[1].set_result("scores")
    second.tick()
    assert (first.pending, first.scores, second.scores) == (False, None, "scores")
