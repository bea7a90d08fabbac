import numpy as np
import pytest

from cardtable.analysis.arena import Arena, Pairing, duplicate, summarise
from cardtable.games import make_game
from tests.support import rng

JASS, LOVE_LETTER = make_game("jass"), make_game("loveletter")


def results(payoffs):
    """Of deals whose two plays lie 50 points either side of these payoffs."""
    plays = np.add.outer(payoffs, [50, -50])
    ones = np.ones(plays.shape)
    return np.stack([plays, plays > 0, 100 + plays / 2, 200 * ones, ones], axis=2)


@pytest.mark.parametrize(("name", "fair"), [("jass", 0), ("loveletter", 0.25)])
def test_the_arena_is_fair_and_repeatable(name, fair):
    pairing = Pairing(make_game(name), "random", "random")
    result = arena(pairing, 600, seed=1)
    assert result.low < fair < result.high
    assert result.hands == 600 * (2 if name == "jass" else 4)
    assert arena(pairing, 600, seed=1, jobs=2) == result


def arena(pairing, deals, seed, **more):
    return summarise(Arena(deals, seed, **more).play([pairing])[0])


def test_equal_players_cancel_out_on_duplicate_deals():
    assert arena(Pairing(JASS, "hard", "jassformer"), 10, seed=0).mean == 0


@pytest.mark.parametrize(
    ("deals", "t"), [(2, 12.706), (3, 4.303), (5, 2.776), (11, 2.228), (31, 2.042), (10**5, 1.960)]
)
def test_the_interval_is_students_over_deals(deals, t):
    payoffs = rng().normal(size=deals)
    payoffs = 7 + 3 * deals**0.5 * (payoffs - payoffs.mean()) / payoffs.std(ddof=1)
    result = summarise(results(payoffs))
    assert (result.low, result.high) == pytest.approx((7 - 3 * t, 7 + 3 * t), abs=0.002)


def test_the_interval_of_four_deals_holds_the_truth_95_times_in_100():
    runs = [summarise(results(payoffs)) for payoffs in rng().normal(10, 40, (2000, 4))]
    assert np.mean([run.low < 10 < run.high for run in runs]) == pytest.approx(0.95, abs=0.015)


def test_the_interval_of_a_share_stays_between_nothing_and_all():
    result = arena(Pairing(LOVE_LETTER, "counter", "random"), 2, seed=0)
    assert (result.low, result.high) == (0, 1)


def test_the_shares_of_hands_and_points():
    result = summarise(results(np.array([60, 20])))
    assert (result.hands, result.mean, result.won, result.points) == (4, 40, 0.75, 0.6)


@pytest.mark.parametrize(("game", "even"), [(JASS, 0), (LOVE_LETTER, 0.25)], ids=["jass", "love"])
def test_the_stronger_player_leads_by_every_measure(game, even):
    strong, weak = (
        arena(Pairing(game, *names), 200, seed=0)
        for names in (("easy", "random"), ("random", "easy"))
    )
    fair = 1 / len(set(game.sides))
    assert weak.high < even < strong.low
    assert 0 < weak.won < fair < strong.won < 1
    assert 0 < weak.points < fair < strong.points < 1


class Witness:
    """Notes the hands that it was dealt, with their seats."""

    def __init__(self):
        self.seen = set()

    def choose(self, view, rng):
        dealt = view.hand | view.played[np.arange(len(view)), view.seat]
        self.seen |= set(zip(dealt.tolist(), view.seat.tolist(), strict=True))
        return view.legal.argmax(1)


def test_a_takes_every_seat_beside_its_partner_and_b_gets_the_same_cards():
    a, b, partner = lineup = [Witness() for _ in range(3)]
    duplicate(JASS, lineup, 6, [0])
    assert sorted(seat for _, seat in a.seen) == sorted([0, 1, 2, 3] * 3)
    assert not a.seen & partner.seen
    assert a.seen | partner.seen == b.seen


def test_every_deal_is_new_and_counted():
    pairing, done = Pairing(JASS, "random", "random"), []
    whole = arena(pairing, 500, seed=1, progress=done.append)
    assert (done[0] < 500, done[-1]) == (True, 500)
    assert whole.mean not in (arena(pairing, done[0], 1).mean, arena(pairing, 500, 2).mean)


@pytest.mark.parametrize("deals", [1, 5])
def test_equal_deals_have_no_interval(deals):
    result = summarise(results(np.full(deals, 20)))
    assert (result.mean, result.low, result.high) == (20, None, None)
