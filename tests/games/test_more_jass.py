"""Slalom, Guschti, tournaments, Coiffeur and Differenzler, by cases worked out on paper.

A card is written as its suit's letter and its rank, such as HJ. The glossary in
docs/architecture.md explains the games and the calls.
"""

import numpy as np
import pytest

from cardtable.engine.errors import CardtableError, IllegalMoveError
from cardtable.games import make_game
from cardtable.games.jass.coiffeur.rules.moves import ROWS
from cardtable.games.jass.coiffeur.rules.sheet import FullSheet
from cardtable.games.jass.coiffeur.rules.state import OPEN, start
from cardtable.games.jass.differenzler.rules.play import scored
from cardtable.games.jass.schieber.telling.slate import chalked
from tests.support import jass, legal, play, play_on, score

TURNING = {"multipliers": {"slalom": 1, "guschti": 1}, "melds": False}
HEARTS = "H6 H7 H8 H9 H10 HJ HQ HK HA"
SUIT_EACH = [HEARTS.replace("H", suit) for suit in "HSCD"]
EIGHT = ROWS["eight"]


def coiffeur(moves="", hands=(), rules="eight", **more):
    return jass(hands, moves, rules, game="coiffeur", **more)


def differenzler(hands, moves="", **more):
    moves = "predict_0 " * 4 + moves
    return jass(hands, moves, "secret", game="differenzler", trump="diamonds", **more)


def column(*open_rows, total=0):
    """Return a Coiffeur column with these rows open, and the total spread over the others."""
    written = {}
    for factor, row in reversed(list(enumerate(EIGHT, 1))):
        if row not in open_rows:
            written[row] = min(total - sum(written.values()), 157 * factor)
    return written


@pytest.mark.parametrize(
    ("way", "opening", "taker", "points"),
    [("obenabe", "HQ H7 H9 HJ", 1, 29), ("undenufe", "H7 HQ H9 HJ", 0, 18)],
)
def test_slalom_turns_but_keeps_the_first_tricks_values(way, opening, taker, points):
    second = ["SA", "S7", "S8", "S10"]
    hands = [f"{a} {b}" for a, b in zip(opening.split(), second, strict=True)]
    match = jass(hands, f"slalom_{way} {opening}", "schieber", options=TURNING)
    before = sum(score(match))
    for card in second:
        match = play(match, card)
    assert (match.turn, sum(score(match)) - before) == (taker, points)


@pytest.mark.parametrize(("game", "tricks"), [("jass", 4), ("coiffeur", 5)])
def test_guschti_turns_once(game, tricks):
    rules = {"rules": "ten"} if game == "coiffeur" else {"rules": "schieber", "options": TURNING}
    match = jass([], "guschti_obenabe", game=game, **rules)
    for trick in range(8):
        leader, match = match.turn, play_on(match, 4, trick)
        cards = match.states[-1].plays[0, 4 * trick : 4 * trick + 4].tolist()
        best = (max if trick < tricks else min)(c for c in cards if c // 9 == cards[0] // 9)
        assert match.turn == (leader + cards.index(best)) % 4


@pytest.mark.parametrize(("call", "leader"), [("slalom_undenufe", 2), ("undenufe", 0)])
def test_whoever_calls_a_turning_contract_leads_after_a_push(call, leader):
    assert jass([], f"push {call}", "schieber", options=TURNING).turn == leader


def test_turning_calls_are_left_out_unless_asked_for():
    with pytest.raises(IllegalMoveError):
        play(jass([], rules="schieber"), "slalom obenabe")


def test_a_tournament_counts_the_cards_alone_and_ends_after_twelve_hands():
    for played, winners in ((10, []), (11, [0, 2])):
        match = play_on(jass([HEARTS], "hearts", "tournament", played=played, totals=[2000, 90]))
        assert (score(match), match.winners) == ([157, 0], winners)


def test_a_drawn_tournament_is_shared():
    match = play_on(jass([HEARTS], "hearts", "tournament", played=11, totals=[0, 157]))
    assert match.winners == [0, 1, 2, 3]


@pytest.mark.parametrize(("trick_first", "winners"), [(False, [1, 3]), (True, [0, 2])])
def test_the_trick_may_count_before_the_melds(trick_first, winners):
    hands = ["HA", "H6 SJ CJ DJ HJ", "H7", "H8"]
    options = {"trick_first": trick_first}
    match = jass(hands, "obenabe HA H6 H7 H8", "schieber", options=options, totals=[2499, 2499])
    assert match.winners == winners


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("jass", {"length": 4, "target": 500}, "not both"),
        ("jass", {"length": 49}, "from 1 to 48"),
        ("differenzler", {"length": 0}, "from 1 to 48"),
        ("differenzler", {"target": 5}, "length"),
        ("coiffeur", {"length": 4}, "no house rules"),
    ],
)
def test_wrong_house_rules_are_named(game, options, words):
    with pytest.raises(CardtableError, match=words):
        make_game(game, options=options)


def test_only_the_choosers_team_writes_and_times_its_factor():
    match = play_on(coiffeur("pass clubs"))
    assert score(match) == [0, 4 * match.states[-1].card_points[0, 1]]
    assert score(play_on(coiffeur("joker_8_hearts", [HEARTS]))) == [2056, 0]


@pytest.mark.parametrize(("row", "decided"), [("spades", True), ("clubs", False)])
def test_coiffeur_ends_once_the_lead_is_out_of_reach(row, decided):
    columns = [column(total=3900), column(row, total=3000)]
    sheet = np.array([[[each.get(name, OPEN) for name in EIGHT] for each in columns]])
    state = start(np.zeros((1, 4)), np.zeros(1, int), sheet)
    assert FullSheet(EIGHT).winners(state).tolist() == [[decided, False]]


def test_a_drawn_coiffeur_is_shared():
    sheet = [column("hearts", total=4120 - 514), column(total=4120)]
    assert play_on(coiffeur("hearts", [HEARTS], sheet=sheet)).winners == [0, 1, 2, 3]


def test_a_team_with_a_full_column_is_not_asked():
    match = coiffeur(sheet=[column(total=900), column("clubs", total=800)])
    asked = []
    while "pass" in legal(match):
        asked.append(match.turn)
        match = play(match, "pass")
    assert (asked, match.turn, legal(match)) == ([1, 3], 1, {"clubs"})


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"sheet": [{"hearts": 240}, {}], "totals": [0, 0]}, "sums of the sheet"),
        ({"sheet": [{"slalom": 240}, {}]}, "slalom"),
        ({"sheet": [{"diamonds": 258}, {}]}, "from 0 to 257"),
        ({"sheet": [{"hearts": 240}, {}], "moves": "hearts"}, "already"),
    ],
)
def test_a_wrong_sheet_is_named(more, words):
    with pytest.raises(CardtableError, match=words):
        coiffeur(**more)


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [
        ("D6 S6 S7 S8 S9 S10 SJ SQ SK", "D6 S6 S7 S8 S9 S10 SJ SQ SK"),
        ("D6 D9 CK S6 S7 S8 S9 S10 SJ", "CK D9"),
    ],
)
def test_in_differenzler_only_a_void_may_undertrump(hand, allowed):
    assert legal(differenzler(["C6", "DA", hand], "C6 DA")) == set(allowed.split())


@pytest.mark.parametrize(
    ("secret", "expected"), [(True, [12, 0, 0, 0]), (False, [12, -10, 0, -10])]
)
def test_an_exact_hit_pays_in_the_open_game_unless_it_is_nothing(secret, expected):
    predicted, taken = np.array([[60, 40, 0, 45], [72, 40, 0, 45]])
    assert scored(predicted, taken, np.array(secret)).tolist() == expected


def test_the_lowest_totals_share_a_differenzler():
    match = play_on(differenzler(SUIT_EACH, played=7, totals=[9, 30, 9, 0]))
    assert (score(match), match.winners) == ([0, 0, 0, 157], [0, 2])


def test_chalk_is_never_wiped():
    hands = [87, 257, 66]
    assert [chalked(hands[:n]) for n in (1, 2, 3)] == [(0, 1, 1, 17), (2, 2, 2, 4), (2, 3, 3, 0)]
