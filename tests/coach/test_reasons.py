"""The sentence of why, given what the rollouts found."""

import pytest

from cardtable.coach.wording import why
from cardtable.engine.verdict import MoveValue
from tests.coach.test_review import judged
from tests.support import jass, love_letter

HANDS = ["HA H6 S6 CA", "H10 H7 S7", "HK H8", "HQ H9"]
LEADING, FOLLOWING = jass(HANDS, "spades"), jass(HANDS, "spades HA")
CALLING = jass(HANDS)
GUARDING, ROYAL = love_letter("guard priest", "baron"), love_letter("guard priest", "king")


def option(match, text, /, grade="mistake", **facts):
    facts = {"trick": 0.5, "match": 0, "match_against": 0, "card_points": 70} | facts
    facts = {"out": 0, "hit": 0} | facts
    return MoveValue(match.game.read_move(text, match.turn), 0, 1, 20, 1, grade, 100, facts)


def reason(match, mine, best):
    return (said := why(match.game, match.view(match.turn), mine, best)) and str(said)


@pytest.mark.parametrize(
    ("match", "mine", "best", "chances", "expected"),
    [
        (LEADING, "H6", "HA", (0.1, 0.9), "wins this trick for you in 90% of deals, yours in 10%"),
        (LEADING, "H6", "S6", (0.5, 0.5), "the better card draws them"),
        (FOLLOWING, "S7", "H7", (0.9, 0.1), "You spent a trump"),
        (
            FOLLOWING,
            "H10",
            "H7",
            (0.2, 0.2),
            "10 more points in a trick that your side wins in 20%",
        ),
        (FOLLOWING, "H7", "H10", (0.8, 0.8), "in 80% of deals, and the better card adds 10 points"),
    ],
)
def test_jass(match, mine, best, chances, expected):
    options = option(match, mine, trick=chances[0]), option(match, best, trick=chances[1])
    assert expected in reason(match, *options)


@pytest.mark.parametrize(
    ("match", "mine", "best", "fact", "values", "expected"),
    [
        (LEADING, "H6", "HA", "match", (0.6, 0.9), "all nine tricks in 90% of deals, yours in 60%"),
        (LEADING, "H6", "HA", "match_against", (0.7, 0.1), "in 70% of deals, otherwise in 10%"),
        (CALLING, "hearts", "spades", "card_points", (70, 95), "95 card points for your side"),
        (GUARDING, "baron 1", "guard 1 king", "out", (0.8, 0), "you out in 80% of deals"),
        (GUARDING, "guard 1 king", "baron 1", "hit", (0.1, 0.6), "in 60% of deals, yours in 10%"),
        (ROYAL, "guard 1 king", "guard 1 baron", "hit", (0, 0.2), "could not be in that hand"),
    ],
)
def test_a_wide_gap_is_a_reason_in_the_better_moves_favour_only(
    match, mine, best, fact, values, expected
):
    def said(own, better):
        return reason(
            match, option(match, mine, **{fact: own}), option(match, best, **{fact: better})
        )

    assert expected in said(*values)
    assert said(*reversed(values)) is None
    assert said(values[1], values[1]) is None


def test_drawing_trumps_is_no_reason_when_only_the_partner_has_any():
    hands = ["SJ S6 H6", "H7 H8 H9 H10 HJ HQ HK HA C6", "S7 S8 S9 S10 SQ SK SA", "D6 C7"]
    match = jass(hands, "spades SJ C6 S7 D6")
    assert reason(match, option(match, "H6"), option(match, "S6")) is None


def test_keeping_a_card_that_a_rival_saw():
    match = love_letter("priest king", "baron handmaid", "priest 1")
    keeps, plays = option(match, "handmaid"), option(match, "king 0")
    assert reason(match, keeps, plays) == "You kept the card that a rival knew."
    assert reason(match, plays, keeps) is None


def test_an_open_trick_is_no_reason():
    assert reason(FOLLOWING, option(FOLLOWING, "H7"), option(FOLLOWING, "H10")) is None


def test_a_good_move_needs_none():
    good = option(LEADING, "H6", "good", trick=0)
    assert reason(LEADING, good, option(LEADING, "HA", trick=1)) is None


def test_a_known_card_is_named_as_the_reason():
    match = love_letter("priest king", "baron countess guard", "priest 1, countess")
    verdict = judged(match, "guard 1 princess")
    assert "already known" in reason(match, verdict.chosen, verdict.best)


@pytest.mark.parametrize("contract", ["diamonds", "obenabe"])
def test_a_side_card_is_no_spent_trump(contract):
    match = jass(HANDS, contract, "schieber")
    assert reason(match, option(match, "H6"), option(match, "CA")) is None
