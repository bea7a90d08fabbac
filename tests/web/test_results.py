"""A result's sums and portraits."""

import re

import pytest

from cardtable.games import make_game
from tests.matches import SHORT, whole_match
from tests.web.seats import at_the_end_of, page


def result_of(hand, seat=0):
    _room, session = at_the_end_of(hand, seat)
    return page(session), session


def rows(html):
    """Returns the figures of each row of the sums, by its heading."""
    found = re.findall(r'<th scope="row">([^<]*)(?:<small>.*?</small>)?</th>(.*?)</tr>', html, re.S)
    figures = lambda cells: re.findall(r"<td[^>]*>\+?([−\d]+)", cells)
    return {name: [int(e.replace("−", "-")) for e in figures(cells)] for name, cells in found}


def portraits(html):
    return re.findall(r'alt="(.*?)"', re.search('class="winners">(.*?)</div>', html)[1])


def some_hands(name):
    hands = whole_match(SHORT[name])
    return hands[1], hands[-1]


def totals(hand):
    return hand.game.match_rule.totals(hand.states[-1])[0].tolist()


@pytest.mark.parametrize("name", ["jass", "coiffeur"])
def test_a_teams_rows_add_up_to_its_total(name):
    for hand in some_hands(name):
        sums = rows(result_of(hand)[0])
        before, (*sources, (title, gained), (_, total)) = sums.pop("Before"), sums.items()
        times = int(title.partition("×")[2])
        scored = [times * sum(points[team] for _, points in sources) for team in (0, 1)]
        assert scored == gained
        assert sum(sources[0][1]) == 157 or (name == "jass" and hand.winners)  # it can end early
        assert [a + b for a, b in zip(before, gained, strict=True)] == total == totals(hand)


def test_a_differenzler_result_adds_up_and_shows_whom_its_heading_is_about():
    for hand in some_hands("differenzler"):
        seat = next(seat for seat in range(4) if seat not in hand.winners)
        html, session = result_of(hand, seat)
        predicted, made, penalty, before, total = rows(html).values()
        assert [abs(a - b) for a, b in zip(predicted, made, strict=True)] == penalty
        assert [a + b for a, b in zip(before, penalty, strict=True)] == total
        assert total == totals(hand)[seat:] + totals(hand)[:seat]
        names = [session.table.names[each] for each in hand.winners]
        assert portraits(html) == (names or ["You"])
        assert not names or f"<h1>{names[0]} wins the match" in html


def test_a_match_that_the_spys_token_wins_shows_the_spys_player():
    hand = whole_match(make_game("loveletter", "2019", 3, {"target": 2}), seed=48)[-1]
    html, session = result_of(hand)
    assert (session.presenter.picture.ended.winners, hand.winners) == ((0,), [2])
    assert portraits(html) == ["Reto"]
    assert "<h1>Reto wins the match" in html
    before = hand.game.match_rule.totals(hand.states[0])[0].tolist()
    lines = re.findall("<li.*?</li>", html, re.S)[:3]
    gained = [sum(map(int, re.findall(r"<b>\+(\d)</b>", line))) for line in lines]
    assert [a + b for a, b in zip(before, gained, strict=True)] == totals(hand)
