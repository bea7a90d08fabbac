"""Every kind of fact in Schieber's and Coiffeur's lessons, against the real cards."""

import random
import re
from functools import cache

import pytest

from cardtable import language
from cardtable.engine.lesson import spans
from cardtable.engine.verdict import MoveValue
from cardtable.games import make_game, review_model_of
from cardtable.games.jass.cards import suit_of
from cardtable.games.jass.deduction.hidden_cards import Count
from tests.coach.jass_facts import KINDS, checked, facts_of, played_positions
from tests.support import jass, viewer

TURNING = {"multipliers": {"slalom": 1, "guschti": 1}}
TABLES = [
    (("jass", "schieber"), "hard", 800),
    (("jass", "chibre"), "easy", 500),
    (("jass", "schieber-simple", 4, TURNING), "random", 400),
    (("coiffeur", "ten"), "easy", 400),
]


@cache
def positions():
    tables = (played_positions(make_game(*rules), level, hands) for rules, level, hands in TABLES)
    return [each for table in tables for each in table]


def test_a_certain_fact_never_fails_and_a_likely_one_holds_in_most():
    counts = checked(positions())
    assert {kind for kind, _certain, _holds in counts} == KINDS
    assert not [kind for kind, certain, holds in counts if certain and not holds]
    for kind in {kind for kind, certain, _holds in counts if not certain}:
        assert counts[kind, False, True] > 1.2 * counts[kind, False, False], kind


def is_evidence(fact, told, history):
    """Tell whether `told`, as (seat, move), are the earlier moves that the fact speaks of."""
    k, moves, name = fact.k, [move for _seat, move in told], type(fact).__name__
    cards = [(seat, move) for seat, move in history if move < 36]
    if isinstance(fact, Count) or name == "MayHoldBest":
        return told == [each for each in cards if suit_of(each[1]) == fact.suit]
    match name:
        case "Void":
            is_lead = cards.index(told[0]) == cards.index(told[1]) & ~3
            return (
                is_lead
                and told[1][0] == fact.seat
                and suit_of(moves[0]) == fact.suit != suit_of(moves[1])
            )
        case "Threw" | "Led":
            is_lead = cards.index(told[0]) % 4 == 0
            return (told[0][0], suit_of(moves[0]), is_lead) == (fact.seat, fact.suit, name == "Led")
        case "Melded" | "MeldedAbove":
            return told == [each for each in cards[:4] if each[0] == fact.seat]
        case "Threat" | "TrumpThreat" if "meld" in viewer().say(fact.step().text):
            shown = fact.step().evidence[0]
            card = shown.cards[shown.ringed[0]]
            beats = (k.shown[fact.seat] & k.beating(fact.card)) >> card & 1
            return beats and told == [each for each in cards[:4] if each[0] == fact.seat]
        case "Threat":
            return not told and not fact.cards & k.shown[fact.seat] & ~k.trumps
        case "Placed":
            return all(seat not in (fact.seat, k.seat) for seat, _move in told)
        case "Winner" | "Beatable" | "Guard" | "AfterTheTurn":
            way = -1 if name == "AfterTheTurn" else 1
            suit = [card for _seat, card in cards if suit_of(card) == suit_of(fact.card)]
            return moves == [c for c in suit if way * k.strength(c) > way * k.strength(fact.card)]
        case "NoThreat":
            return all(k.beating(fact.card) >> card & 1 for card in moves)
        case "Taking":
            return told == cards[len(cards) & ~3 :]
        case "Choice":
            return told == cards[len(cards) & ~3 :][:1]
        case "Called" | "CalledHigh":
            return told == [history[-len(cards) - 1]] and told[0][0] == k.caller
        case "EveryTrick":
            tricks = [cards.index(each) // 4 for each in told]
            return tricks == [*range(k.trick)] and all(seat & 1 == fact.team for seat, _ in told)
        case "Pushed" | "AfterAPass":
            return told == [each for each in history if each[0] == k.partner]
    return not told


def test_a_step_points_at_the_moves_that_it_speaks_of_and_shows_few_cards():
    dice, seen = random.Random(1), set()
    for position in positions()[::3]:
        for fact in facts_of(position, dice):
            step, history = fact.step(), position.history
            assert all(0 <= ply < len(history) for ply in step.moves), fact
            assert is_evidence(fact, [history[ply] for ply in step.moves], history), fact
            assert len(step.evidence) <= 3
            assert sum(len(group.cards) for group in step.evidence) <= 9, fact
            assert all(group.cards for group in step.evidence), fact
            seen.add(type(fact))
    assert seen == KINDS


def guessed(move, dice):
    """Return a move's value with random measurements, so that any rule may apply."""
    names = "trick", "partner", "trumped", "drawn", "match", "match_against"
    facts = {name: dice.random() for name in (*names, *(f"home {card}" for card in range(36)))}
    sizes = {"card_points": 157, "trick_points": 20, "written": 500, "left_open": 500, "won": 0.07}
    facts |= {name: size * dice.random() for name, size in sizes.items()}
    return MoveValue(move, 0, 1, 20, 1, "mistake", 9, facts)


def test_every_lesson_and_intent_has_only_facts_that_its_view_bears_out_and_can_be_said():
    dice, lessons = random.Random(2), 0
    for game, state, _history in positions()[::2]:
        model, view = review_model_of(game), game.view(state, state.turn)
        legal = view.legal[0].nonzero()[0].tolist()
        moves = [guessed(move, dice) for move in dice.sample(legal, min(len(legal), 2))]
        taught = model.lesson(view, *moves) if len(moves) > 1 else None
        lessons += taught is not None
        for found, fewest in ((model.intent(view, moves[0]), 1), (taught, 2))[: 1 + bool(taught)]:
            reader = viewer(dice.choice([*language.LANGUAGES]), dice.randrange(4))
            assert fewest <= len(found.facts) <= 3
            assert all(fact.is_known() for fact in found.facts), found.text(reader)
            assert all(fact.holds(state) for fact in found.facts if fact.certain)
            assert all(len(spans(reader, step.text)) == 3 for step in found.steps)
            assert not re.search(r"[*%{}]", found.text(reader))
    assert lessons > 300


@pytest.mark.parametrize(("cards", "share"), [(1, 1 / 3), (2, 1 - 18 * 17 / (27 * 26))])
def test_a_chance_is_the_share_of_the_deals(cards, share):
    match = jass(["S6 S7 S8 S9 S10 SJ SQ SK SA"], "spades")
    k = review_model_of(match.game).knowledge(match.view(0))
    assert k.chance(1, (1 << cards) - 1 << 9) == pytest.approx(share)
