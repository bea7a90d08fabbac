"""Differenzler's lessons: each idea in its position, and its facts against the real cards."""

import re
from collections import defaultdict
from functools import cache

import pytest

from cardtable import language
from cardtable.engine.batch import pick
from cardtable.engine.verdict import MoveValue
from cardtable.games import make_game
from cardtable.games.jass.cards import suit_of
from cardtable.games.jass.deduction.hidden_cards import Beatable, Count, Void, Winner
from cardtable.games.jass.deduction.open_trick import Taking
from cardtable.games.jass.differenzler.coach import card_facts, prediction_facts
from cardtable.games.jass.differenzler.coach.ideas import IDEAS
from cardtable.games.jass.differenzler.coach.intents import intent
from cardtable.games.jass.differenzler.coach.knowledge import OwnKnowledge
from cardtable.games.jass.differenzler.coach.lessons import lesson
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from tests.support import at, jass, rng, viewer

EVEN = {"trick": 0, "card_points": 40, "over": 0.4, "under": 0.4, "exact": 0.1}
OVER = {"over": (0.9, 0.4), "card_points": (50, 40)}
UNDER = {"under": (0.9, 0.4), "card_points": (30, 40)}
TAKES, DUCKS = {"trick": (0, 1)}, {"trick": (1, 0)}


def position(prediction=None, trick=""):
    """Spades are trumps, and seat 0 plays after these cards."""
    played = trick.split()
    hands = jass(["SJ SK S6 HA H10 H7 CA C8 C7", *[""] * (3 - len(played)), *played]).record.hands
    moves = [] if prediction is None else [f"predict {prediction}"] * 4 + played
    fields = {"game": "differenzler", "rules": "secret", "trump": "spades", "hands": hands}
    return at(fields | {"first": -len(played) % 4, "moves": moves})


def options(poor, better, facts):
    return [
        MoveValue(move, 5 * side, 1, 5 - 5 * side, 1, "mistake", 100, EVEN | own)
        for side, move in enumerate((poor, better))
        for own in [{name: values[side] for name, values in facts.items()}]
    ]


def taught(match, poor, better, facts):
    moves = [MOVE_NAMES.index(poor), MOVE_NAMES.index(better)]
    assert match.view(0).legal[0, moves].all()
    return lesson(match.view(0), *options(*moves, facts))


def idea_of(found):
    return found and found.idea.name


CASES = [
    ("dont-overbid", position(), "predict 120", "predict 70", UNDER),
    ("count-your-trumps", position(), "predict 10", "predict 70", OVER),
    ("duck-in-time", position(10, "HK H6 H8"), "HA", "H7", OVER | DUCKS),
    ("take-points-in-time", position(90, "HK H6 H8"), "H7", "HA", UNDER | TAKES),
    ("shed-high-cards", position(20, "H6 S7 H8"), "H7", "HA", OVER),
    ("keep-what-you-need", position(90, "H6 S7 H8"), "HA", "H7", UNDER),
    ("take-a-cheap-trick", position(20, "D6 D7 D8"), "C7", "SJ", OVER | TAKES),
]


def test_every_idea_has_its_case():
    assert {idea.name for idea in IDEAS} == {case[0] for case in CASES}


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_an_idea_is_given_only_for_its_pair_and_only_if_the_rollouts_bear_it_out(case):
    name, match, poor, better, facts = case
    assert idea_of(taught(match, poor, better, facts)) == name
    assert idea_of(taught(match, better, poor, facts)) != name
    assert taught(match, poor, better, {}) is None


def test_a_whole_prediction_is_not_said_to_be_only_a_little():
    found = taught(position(45, "HK H6 H8"), "H10", "HA", UNDER | TAKES)
    assert found.text(viewer()).startswith(
        "You predicted 45 and have no points yet, so all 45 are still to be taken. The Ace of "
        "Hearts takes the trick with its 15 points, which is still within the prediction."
    )
    assert [list(step.moves) for step in found.steps] == [[3], [4, 5, 6], [4]]


def test_a_trick_that_fits_is_ducked_only_for_points_that_are_still_to_come():
    found = taught(position(30, "HK H6 H8"), "HA", "H7", OVER | DUCKS)
    assert "at least 20 more points will come anyway" in found.text(viewer())
    assert taught(position(150, "HK H6 H8"), "HA", "H7", OVER | DUCKS) is None


def test_a_top_trump_is_not_led_while_it_would_make_winners_of_the_small_ones():
    found = taught(position(40), "SJ", "C7", OVER | DUCKS)
    assert "draws the trumps that could beat your small ones" in found.text(viewer())


def test_an_intent_reads_rightly_for_any_seat():
    def meant(match, move, me):
        return intent(match.view(0), options(0, MOVE_NAMES.index(move), {})[1]).text(viewer(me=me))

    assert meant(position(0, "HK H6 H8"), "H7", 0).startswith("You predicted 0")
    assert re.match("Noemi predicted 0.*Ducking", meant(position(0, "HK H6 H8"), "H7", 2))
    assert "Going for points" in meant(position(90, "HK H6 H8"), "HA", 2)
    assert "Going for points" in meant(position(90, "H8"), "HA", 2)
    assert "Shedding a high card" in meant(position(20, "H6 S7 H8"), "HA", 2)
    assert "The rule of thumb gives 70" in meant(position(), "predict 66", 2)


@cache
def decisions():
    """Return one decision from each of 2,000 hands of random cards, with the moves before it."""
    found, dice = [], rng()
    for rules in ("secret", "open"):
        game = make_game("differenzler", rules)
        state, moves = game.deal(1000, dice), []
        for ply in range(40):
            for row in range(ply, 1000, 40):
                one = state.take([row])
                found.append((game.view(one, one.turn), one, [(s[row], m[row]) for s, m in moves]))
            move = (
                PREDICT + dice.integers(90, size=1000) if ply < 4 else pick(game.legal(state), dice)
            )
            moves.append((state.turn, move))
            state = game.step(state, move)
    return found


def facts_of(k, dice):
    if k.prediction < 0:
        for kind in ("TrumpPoints", "SideAces", "LongTrumps"):
            yield getattr(prediction_facts, kind).find(k)
        yield from (prediction_facts.LowCards.find(k, many) for many in (True, False))
        return
    card = int(dice.choice(k.legal))
    for kind in ("TrickWorth", "InTheTrick", "Standing", "IsTrump", "SureTrumps", "Reserve"):
        yield getattr(card_facts, kind).find(k, card)
    yield from (card_facts.Need.find(k), Taking.find(k), Count.find(k, suit_of(card)))
    yield from (Winner.find(k, card), Beatable.find(k, card))
    yield Void.find(k, k.others[0], suit_of(card))


def test_each_kind_of_fact_occurs_never_fails_and_cites_the_right_moves():
    dice, found = rng(), defaultdict(int)
    for view, state, past in decisions():
        for fact in filter(None, facts_of(k := OwnKnowledge(view), dice)):
            found[name := type(fact).__name__] += 1
            assert fact.certain
            assert fact.holds(state), name
            step = fact.step()
            assert len(step.evidence) <= 3
            assert sum(len(group.cards) for group in step.evidence) <= 9
            cited = [past[ply][1] for ply in step.moves]
            if name == "Need":
                assert [past[ply] for ply in step.moves] == [(k.seat, PREDICT + k.prediction)]
            elif name in ("TrickWorth", "InTheTrick"):
                assert cited == (k.table if name == "TrickWorth" else [k.top])
            elif name in ("Standing", "SureTrumps"):
                suit = suit_of(fact.card) if name == "Standing" else k.contract
                assert all(suit_of(card) == suit for card in cited)
    assert len(found) == 16
    assert min(found.values()) >= 20


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_any_pair_of_moves_gets_a_sound_lesson_or_none_and_any_move_its_intent(code):
    dice, said = rng(ord(code[0])), 0
    for view, state, _past in decisions()[list(language.LANGUAGES).index(code) :: 6]:
        poor, better = dice.choice(view.legal[0].nonzero()[0], 2).tolist()
        facts = [OVER, UNDER][dice.integers(2)] | [TAKES, DUCKS, {}][dice.integers(3)]
        pair = options(poor, better, facts)
        found = lesson(view, *pair) if poor != better else None
        said += bool(found)
        for each, fewest, me in ((found, 2, view.seat[0]), (intent(view, pair[1]), 1, 0)):
            if each:
                assert fewest <= len(each.facts) <= 3
                assert all(fact.holds(state) for fact in each.facts)
                assert not re.search(r"[%*{]|\. [a-z]", each.text(viewer(code, me)))
    assert said > 20
