"""Ratings, the costs of ideas, spaced repetition and the daily deal."""

import time
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from cardtable.coach import costs, daily, rating, repetition
from cardtable.games import GAMES, make_game, review_model_of
from cardtable.games.codes import deal_code
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.settings import Setup
from tests.support import jass, play_on

DAY = date(2027, 1, 1)


def stored_hand(store, assisted=False):
    match = store.add_match(Setup("jass"), 0, ["", "A", "B", "C"])
    return store.save_hand(match, FINISHED.progress(0, assisted), None)


FINISHED = play_on(jass([]))


def test_a_stricter_judge_leaves_the_rating_where_it_was(store, monkeypatch):
    scales = {"jass": {"old": {"easy": 20}, "new": {"easy": 40}}}
    monkeypatch.setattr(rating, "calibration", lambda: scales)
    for judge_name, loss in (("old", 10), ("new", 20), ("unknown", 99)):
        for _ in range(19):
            store.reviews.report(stored_hand(store), judge_name, loss, {})
        store.reviews.report(stored_hand(store, assisted=True), judge_name, 0, {})
        ratings = rating.Ratings.stored(store, "jass")
        assert ratings.provisional == (judge_name == "old")
        assert ratings.provisional or ratings.at() == (1500, 0)
    assert len(ratings.hands) == 38


@pytest.mark.parametrize("name", GAMES)
def test_the_bundled_networks_have_a_scale_on_which_the_levels_rise(name):
    lines = rating.level_ratings(make_game(name))
    assert 1200 == lines["easy"] < lines["medium"] < lines["hard"] < lines["master"] < 1800


def test_a_rating_is_of_the_last_hundred_hands_before_its_time():
    ratings = rating.Ratings(np.arange(300.0), np.repeat([1000.0, 1400, 1600], 100))
    assert [ratings.at(time).value for time in (99, 149, 299)] == [1000, 1200, 1600]
    assert ratings.change(since=199) == 200
    assert ratings.change(since=-5) == 600


@pytest.mark.parametrize("true", [1100, 1200, 1450, 1700])
@pytest.mark.parametrize("count", [1, 2, 5, 12, 19])
def test_a_provisional_ratings_band_holds_the_true_rating(true, count):
    # The levels' losses in a hand have a deviation of about 1.15 times their mean.
    losses = np.random.default_rng(0).gamma(0.75, (1800 - true) / 0.75, (400, count))
    found = [rating.Rating.of(1800 - hands) for hands in losses]
    assert np.mean([abs(value - true) <= error for value, error in found]) > 0.88


def test_a_few_flawless_hands_prove_little():
    ratings = rating.Ratings(np.arange(2.0), np.full(2, 1800.0))
    value, error = ratings.at()
    assert (ratings.provisional, ratings.change(0), ratings.at(-1)) == (True, None, None)
    assert value - error < 1200 < value < 1700


def test_one_disaster_counts_as_two_blunders():
    blunder = review_model_of(game := make_game("jass")).thresholds[-1]
    verdicts = [SimpleNamespace(rated_loss=loss) for loss in (3, 9 * blunder)]
    assert rating.rated_loss(game, verdicts) == 3 + 2 * blunder


def test_a_ratings_interval_is_that_of_a_mean():
    # The standard deviation is 100.5, and Student's t for 99 degrees of freedom is 1.984.
    value, error = rating.Rating.of(np.tile([1400.0, 1600.0], 50))
    assert (value, error) == (1500, pytest.approx(19.94, abs=0.1))


@pytest.mark.parametrize("clock_runs", [1, -1], ids=["forward", "back"])
def test_hands_are_rated_in_the_order_of_play(store, monkeypatch, clock_runs):
    scales = {"jass": {"old": {"easy": 600}, "new": {"easy": 600}}}
    monkeypatch.setattr(rating, "calibration", lambda: scales)
    for loss, judge_name in enumerate(["new", "old"] * 3):
        monkeypatch.setattr(time, "time", lambda loss=loss: 1e9 + clock_runs * loss)
        store.reviews.report(stored_hand(store), judge_name, loss, {"idea": loss})
    ratings = rating.Ratings.stored(store, "jass")
    assert ratings.hands.tolist() == [1800, 1799, 1798, 1797, 1796, 1795]
    assert ratings.times.tolist() == sorted(ratings.times)
    assert ratings.times[-1] <= time.time()
    assert store.reviews.costs("jass", 2) == [{"idea": 5}, {"idea": 4}]


def test_a_puzzle_answered_with_the_clock_set_back_comes_again_by_that_clock(store):
    puzzle, now = Puzzle(stored_hand(store), 3), datetime(2027, 1, 1, tzinfo=UTC)
    store.puzzles.add(puzzle, "jass", "")
    for when in (now, now - timedelta(365)):
        repetition.answer(store.puzzles, puzzle, True, when)
    assert store.puzzles.due("jass", (now - timedelta(335)).timestamp(), 1) == [puzzle]


def test_the_ideas_sum_to_the_total_and_noise_is_no_change():
    dice = np.random.default_rng(0)
    hands = [
        {"a": dice.exponential(4 if back < 100 else 1), "b": dice.exponential(2), "c": 0.5, "": 1}
        for back in range(200)
    ]
    ideas = costs.by_idea(hands, ["c", "b", "a", "never"], most=2)
    assert list(ideas) == ["a", "b", costs.OTHERS]
    total = costs.cost([sum(hand.values()) for hand in hands]).now
    assert sum(each.now for each in ideas.values()) == pytest.approx(total)
    assert [each.clear for each in ideas.values()] == [True, False, False]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_solved_puzzle_comes_ever_later_and_a_failed_one_soon(store, damaged):
    puzzle, now, gaps = Puzzle(stored_hand(store), 3), datetime(2027, 1, 1, tzinfo=UTC), []
    store.puzzles.add(puzzle, "jass", "draw-trumps")
    if damaged:
        store.puzzles.reschedule(puzzle, False, 0, '{"card_id": 0, "sta')
    for right in (True, True, True, False):
        repetition.answer(store.puzzles, puzzle, right, now)
        due = lambda days, now=now: store.puzzles.due(
            "jass", (now + timedelta(days)).timestamp(), 1
        )
        gaps.append(next(days for days in range(400) if due(days)))
        now += timedelta(gaps[-1])
    assert 0 < gaps[0] < gaps[1] < gaps[2]
    assert gaps[3] < gaps[1]
    assert store.puzzles.solved("jass") == 1


def test_a_puzzle_is_due_today_or_comes_tomorrow_but_not_both(store):
    hand = stored_hand(store)
    for ply, due in enumerate((0, 100, 101, 200, 201)):
        store.puzzles.add(Puzzle(hand, ply), "jass", "")
        store.puzzles.reschedule(Puzzle(hand, ply), False, due, "")
    assert store.puzzles.counts("jass", 100) == {"": 2}
    assert store.puzzles.coming("jass", 100, 200) == 2


@pytest.mark.parametrize(
    ("game", "code"),
    [
        ("jass", "6N2GB-97YD7-8R5YF-H3A20"),
        ("coiffeur", "EZYG2-MVBPE-0XM9F-SHGB0"),
        ("differenzler", "GF7H2-XBAV6-3KE8C-2YFG3"),
        ("loveletter", "AWKGR-GQN5X-RG6T8-00000"),
    ],
)
def test_without_a_list_a_date_keeps_its_shuffle(game, code, tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.coach.puzzles.bank.FOLDER", tmp_path)
    setup = daily.setup_for(Setup(game, level="easy"), DAY)
    codes = [deal_code(setup.make_game(), daily.deal(setup, DAY + timedelta(n))) for n in (0, 1)]
    assert codes[0] == code != codes[1]


def test_house_rules_and_the_level_stay_out_of_the_daily_deal():
    usual = Setup("jass", "schieber", options={"melds": False}, level="easy")
    assert daily.setup_for(usual, DAY) == daily.setup_for(Setup("jass", "schieber"), DAY)


def test_a_streak_waits_for_today_but_not_for_yesterday():
    days = {DAY - timedelta(back) for back in (1, 2, 4, 5, 6)}
    assert len(daily.streak(days, DAY)) == 2
    assert len(daily.streak(days | {DAY}, DAY)) == 3
    assert daily.streak(days, DAY + timedelta(1)) == []
    assert (daily.best_streak(days), daily.best_streak(set())) == (3, 0)
