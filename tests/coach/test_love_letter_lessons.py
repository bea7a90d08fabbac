"""Love Letter's lessons: each idea in its position, and its facts against the real cards."""

import re
from collections import Counter, defaultdict
from functools import cache

import pytest

from cardtable import language
from cardtable.engine.batch import pick
from cardtable.engine.lesson import spans
from cardtable.engine.verdict import MoveValue
from cardtable.games import make_game, make_player
from cardtable.games.loveletter.coach import count_facts, readings, rival_facts, table_facts
from cardtable.games.loveletter.coach.ideas import IDEAS
from cardtable.games.loveletter.coach.intents import intent
from cardtable.games.loveletter.coach.lessons import lesson
from cardtable.games.loveletter.coach.position import Position
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import MOVES
from tests.support import love_letter, rng, viewer

EVEN = {"out": 0, "hit": 0, "falls": 0.3, "top": 0.4, "next_hit": 0.1}
HIT, FALLS, TOP = {"hit": (0.1, 0.4)}, {"falls": (0.6, 0.2)}, {"top": (0.2, 0.6)}
OUT, NEXT = {"out": (0.7, 0), "falls": (0.8, 0.1)}, {"next_hit": (0.1, 0.4)}


def options(poor, better, facts):
    return [
        MoveValue(move, 10 * side, 1, 10 - 10 * side, 1, "mistake", 100, EVEN | own)
        for side, move in enumerate((poor, better))
        for own in [{name: values[side] for name, values in facts.items()}]
    ]


def taught(match, poor, better, facts):
    view = match.view(match.turn)
    moves = [match.game.read_move(text, match.turn) for text in (poor, better)]
    assert view.legal[0, moves].all()
    return lesson(view, *options(*moves, facts))


def idea_of(found):
    return found and found.idea.name


def holding(held, drawn, others="countess"):
    return love_letter(f"{held} {others}", drawn)


def late(held, drawn):
    """Seat 0 has its last turn, with one card in the pile. A Guard is still out."""
    pile = f"handmaid handmaid priest priest countess guard guard guard {drawn}"
    moves = "handmaid, handmaid, priest, priest 0, countess, guard 0 baron, guard 1 king"
    return love_letter(f"{held} baron", pile, f"{moves}, guard 0 baron")


SEEN = love_letter("priest king", "baron countess guard", "priest 1, countess")
SHOWN = love_letter("priest prince", "baron guard", "priest 1")
WATCHED = love_letter("priest king baron", "guard guard", "priest 1")
DUELLED = love_letter(
    "priest princess handmaid prince",
    "handmaid baron guard guard",
    "handmaid, baron 3, guard 1 countess",
)
AFTER_COUNTESS = love_letter("countess guard", "priest guard", "countess")
CHOOSING = love_letter("chancellor king", "princess handmaid guard", "chancellor", "2019")
AFTER_GUESSES = love_letter(
    "chancellor guard", "guard guard spy spy prince", "guard 1 king, guard 0 king, spy, spy", "2019"
)
CASES = [
    ("keep-the-princess", holding("princess", "priest"), "princess", "priest 1", OUT),
    ("use-what-you-know", SEEN, "guard 1 princess", "guard 1 king", {"hit": (0, 1)}),
    ("duel-with-a-high-card", holding("baron", "priest"), "baron 1", "priest 1", OUT),
    ("count-the-cards", holding("guard", "priest"), "guard 1 king", "guard 1 prince", HIT),
    ("guess-what-beats-you", late("king", "guard"), "guard 1 prince", "guard 1 princess", TOP),
    ("read-their-play", AFTER_COUNTESS, "guard 0 baron", "guard 0 king", HIT),
    ("guard-yourself", holding("guard", "priest"), "guard 1 prince", "guard 1 baron", FALLS),
    ("end-the-round", late("king", "prince"), "king 1", "prince 0", FALLS),
    ("shed-a-known-card", SHOWN, "guard 0 king", "prince 0", FALLS),
    ("take-shelter", holding("handmaid", "priest"), "priest 1", "handmaid", FALLS),
    ("hide-behind-a-guard", holding("guard", "priest"), "guard 1 king", "priest 1", FALLS),
    ("the-king-tells", holding("king", "priest"), "king 1", "priest 1", FALLS),
    ("a-duel-tells", holding("baron", "prince", "king guard"), "baron 1", "prince 1", FALLS),
    ("aim-at-the-threat", WATCHED, "guard 2 prince", "guard 0 prince", FALLS),
    ("attack", holding("baron", "king"), "king 1", "baron 1", HIT),
    ("keep-the-high-card", late("king", "guard"), "king 1", "guard 1 prince", TOP),
    ("trade-up", holding("prince", "priest"), "prince 1", "prince 0", TOP),
    ("set-up-your-next-move", holding("guard", "priest"), "guard 1 king", "priest 1", NEXT),
    ("name-your-own-card", holding("guard", "king"), "guard 1 prince", "guard 1 king", FALLS),
    ("use-the-chancellor", AFTER_GUESSES, "prince 1", "chancellor", TOP),
    ("princess-too-early", CHOOSING, "return guard handmaid", "return guard princess", FALLS),
]


def test_every_idea_has_its_case():
    assert {idea.name for idea in IDEAS} == {case[0] for case in CASES}


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_an_idea_is_given_only_for_its_pair_and_only_if_the_rollouts_bear_it_out(case):
    name, match, poor, better, facts = case
    assert idea_of(taught(match, poor, better, facts)) == name
    assert idea_of(taught(match, better, poor, facts)) != name
    assert idea_of(taught(match, poor, better, {})) != name


def test_a_duel_and_a_missed_guess_leave_two_cards():
    found = taught(DUELLED, "guard 2 baron", "guard 1 king", HIT)
    assert found.text(viewer()) == (
        "Reto’s card beat the Prince in a Baron’s duel, which leaves only the King, the Countess "
        "or the Princess. A Guard guessed at Reto’s card and missed, which rules out the Countess. "
        "No new card has reached that hand since: Reto holds the King or the Princess. So: ask "
        "Reto for the King. By the count, that guess hits 1 of 2 cards, and the other 1 of 10."
    )
    assert [list(step.moves) for step in found.steps] == [[1], [2], []]


def test_a_gain_that_nothing_at_the_table_explains_has_no_lesson():
    match = holding("guard", "priest")
    assert taught(match, "guard 1 prince", "guard 1 handmaid", HIT) is None
    assert taught(match, "guard 1 prince", "guard 1 king", FALLS) is None


def told(match, poor, better, facts):
    found = taught(match, poor, better, facts)
    return found.text(viewer(me=match.turn)) if found else ""


def test_a_new_card_is_a_better_hope_only_if_most_cards_are_higher():
    assert taught(holding("prince", "baron"), "prince 1", "prince 0", TOP) is None
    middling = love_letter("prince king", "baron", rules="2019")
    assert taught(middling, "prince 1", "prince 0", TOP) is None


def test_a_discarded_spy_is_said_to_earn_a_token():
    match = love_letter("prince king", "spy", rules="2019")
    assert "earn you a token" in told(match, "prince 1", "prince 0", TOP)


def test_a_weak_reading_beats_neither_the_count_nor_another_weak_reading():
    match = love_letter("priest guard", "king baron", "priest 1")
    assert idea_of(taught(match, "guard 0 countess", "guard 0 baron", HIT)) is not None
    assert idea_of(taught(match, "guard 0 princess", "guard 0 baron", HIT)) != "read-their-play"
    assert idea_of(taught(match, "guard 0 countess", "guard 0 princess", HIT)) == "read-their-play"
    assert taught(match, "guard 0 prince", "guard 0 princess", HIT) is None


def test_the_only_card_that_beats_yours_is_worth_a_guess_two_turns_before_the_end():
    pile = "handmaid handmaid priest priest guard guard guard"
    moves = "handmaid, handmaid, priest, priest 0, guard 1 king, guard 0 baron"
    match = love_letter("countess baron", pile, moves)
    found = taught(match, "guard 1 prince", "guard 1 princess", HIT)
    assert idea_of(found) == "guess-what-beats-you"


def test_cards_under_the_pile_are_not_counted_as_a_rivals():
    moves = "chancellor, return guard guard, spy"
    match = love_letter("chancellor king", "prince guard guard spy priest", moves, "2019")
    assert taught(match, "prince 1", "priest 1", TOP) is None


def test_a_lesson_for_or_against_a_duel_has_its_odds():
    three = holding("baron", "prince", "king guard")
    assert "the Prince beats" in told(three, "baron 1", "prince 1", FALLS)
    assert "the King beats" in told(holding("baron", "king"), "king 1", "baron 1", FALLS)


def test_a_kept_guard_and_a_known_card_are_explained_in_full():
    match = holding("guard", "handmaid")
    assert "more cards lie face up" in told(match, "guard 1 king", "handmaid", NEXT)
    twice = love_letter("priest priest prince", "king baron guard", "priest 2, priest 2")
    assert told(twice, "guard 0 king", "prince 0", FALLS).count("knows who has") == 2


def test_a_count_and_a_swap_are_told_in_plain_words():
    assert "two of those are Princes" in told(
        holding("guard", "priest"), "guard 1 king", "guard 1 prince", HIT
    )
    match = love_letter("priest baron", "guard priest guard", "priest 1, priest 0")
    gone = count_facts.Gone(Position(match.view(0)), 1, cards.PRIEST)
    assert spans(viewer(), gone.step().text)[0][0] == "Both Priests lie face up, "
    match = love_letter("king guard", "baron priest prince", "king 1, priest 0")
    text = told(match, "guard 1 prince", "guard 1 baron", {"hit": (0, 1)})
    assert "You handed the Baron over in a King’s swap, so that card is known" in text


@pytest.mark.parametrize(
    ("match", "poor", "better", "facts", "weighed"),
    [
        (holding("baron", "prince"), "prince 1", "baron 1", HIT, "Princess, one of 11 possible"),
        (holding("baron", "king"), "king 1", "baron 1", HIT, "The swap gives a rival the Baron"),
        (holding("baron", "guard"), "baron 1", "guard 1 prince", OUT, "and hits 2 of 11 cards"),
        (holding("guard", "handmaid"), "guard 1 king", "handmaid", FALLS, "move hits 1 of 11"),
        (holding("king", "guard"), "king 1", "guard 1 prince", FALLS, "which can put you out"),
        (SEEN, "guard 1 princess", "guard 1 king", {"hit": (0, 1)}, "other move can’t hit"),
    ],
)
def test_a_lesson_weighs_both_moves(match, poor, better, facts, weighed):
    assert weighed in told(match, poor, better, facts)


def test_a_guess_that_cannot_hit_is_no_long_shot():
    match = holding("guard", "countess", "king")
    assert "long shot" in told(match, "guard 1 king", "countess", NEXT)
    assert "can’t hit" in told(match, "guard 1 countess", "countess", NEXT)


def test_a_prince_is_no_better_attack_than_a_guess_with_better_odds():
    match = love_letter("priest prince", "king guard", "priest 1")
    assert idea_of(taught(match, "guard 0 princess", "prince 0", NEXT)) == "set-up-your-next-move"
    assert "the other move hits 1 of" in told(match, "guard 0 countess", "prince 0", HIT)
    assert taught(match, "guard 0 baron", "prince 0", HIT) is None


def test_the_showdown_is_no_reason_early_in_a_round():
    assert taught(holding("handmaid", "priest"), "handmaid", "priest 1", TOP) is None
    text = told(holding("prince", "priest"), "prince 1", "prince 0", TOP)
    assert "loses a duel" in text
    assert "pile" not in text


def test_no_count_ignores_a_played_countess():
    assert taught(AFTER_COUNTESS, "guard 0 king", "guard 0 baron", HIT) is None
    assert "played the Countess" in told(AFTER_COUNTESS, "guard 0 priest", "guard 0 prince", HIT)
    match = love_letter("countess baron", "priest prince", "countess")
    assert "riskier than the count says" in told(match, "prince 0", "baron 0", HIT)


def test_a_known_card_that_the_king_gives_away_is_not_said_to_be_kept():
    match = love_letter("priest prince baron", "guard king", "priest 1")
    assert idea_of(taught(match, "king 2", "prince 1", FALLS)) == "the-king-tells"


def test_a_verdict_of_the_first_release_gets_the_lessons_that_its_facts_bear_out():
    view = SEEN.view(0)
    moves = [SEEN.game.read_move(f"guard 1 {card}", 0) for card in ("princess", "king")]
    pair = [
        MoveValue(move, 50 * hit, 1, 0, 1, "mistake", 9, {"out": 0, "hit": hit})
        for hit, move in enumerate(moves)
    ]
    assert idea_of(lesson(view, *pair)) == "use-what-you-know"
    assert lesson(view, *reversed(pair)) is None


def meant(match, move, me):
    own = options(0, match.game.read_move(move, match.turn), {})[1]
    return intent(match.view(match.turn), own).text(viewer(me=me))


def test_an_intent_reads_rightly_for_the_mover_and_for_its_target():
    assert "since: Reto holds the King. A sure knock-out." in meant(SEEN, "guard 1 king", 0)
    assert meant(SEEN, "guard 1 king", 1).startswith("A Priest looked at your card, and saw the K")
    assert "you know who has the Prince" in meant(SHOWN, "prince 0", 0)
    assert "Getting rid of a known card." in meant(SHOWN, "prince 0", 0)
    assert "A bluff." in meant(holding("guard", "king"), "guard 1 king", 1)
    assert "best odds" in meant(holding("guard", "king"), "guard 1 baron", 1)
    assert "best odds" not in meant(holding("guard", "king"), "guard 1 princess", 1)
    assert "The only legal move." in meant(holding("king", "countess", "guard"), "countess", 1)


def test_an_intent_gives_the_reason_for_a_move_against_the_count():
    assert "would beat the King in the end" in meant(
        holding("guard", "king"), "guard 1 countess", 0
    )
    assert "Most cards are lower than the King" in meant(holding("prince", "king"), "prince 0", 0)
    assert "a better card than the Guard" in meant(holding("prince", "guard"), "prince 0", 0)


def test_the_likeliest_card_of_one_rival_is_no_guess_against_the_count():
    missed = love_letter("guard guard king", "prince countess", "guard 2 baron")
    assert "best odds" in meant(missed, "guard 2 priest", 1)
    assert "no other guess at that hand hits more often" in meant(missed, "guard 0 priest", 1)
    assert "Half a bluff." in meant(holding("guard", "priest"), "guard 1 priest", 0)


def test_a_poor_duel_with_a_baron_that_was_seen_is_meant_to_be_rid_of_it():
    low = love_letter("priest baron", "prince guard", "priest 1")
    high = love_letter("priest baron", "prince king", "priest 1")
    assert "Getting rid of a known card." in meant(low, "baron 0", 1)
    assert "A duel with the odds." in meant(high, "baron 0", 1)


def test_a_bluff_is_weighed_against_a_chance_to_hit_only_if_it_gives_one_up():
    dead = taught(holding("guard", "king"), "guard 1 prince", "guard 1 king", FALLS)
    assert "worth more than a chance to hit of 2" in dead.text(viewer())
    even = taught(holding("guard", "baron"), "guard 1 king", "guard 1 baron", FALLS)
    assert "hits no less often" in even.text(viewer())


def test_an_intent_says_what_a_swap_or_a_prince_is_for():
    assert "Trading up." in meant(holding("king", "guard"), "king 1", 1)
    assert "A swap without the odds." in meant(holding("king", "prince"), "king 1", 1)
    assert "A forced swap." in meant(holding("king", "princess"), "king 1", 1)
    assert "A try for the Princess." in meant(holding("prince", "guard"), "prince 1", 1)
    pile = "handmaid handmaid priest priest countess guard guard guard prince"
    moves = "handmaid, handmaid, priest, priest 0, countess, guard 0 baron, guard 1 baron"
    last = love_letter("guard king", pile, f"{moves}, guard 0 baron")
    assert "Ending the round." in meant(last, "prince 0", 1)


LEVELS = ("random", "easy", "medium", "hard")
TABLES = [("classic", 2), ("classic", 4), ("2019", 2), ("2019", 3), ("2019", 6)]


@cache
def decisions():
    """Return a decision from each of 3,000 rounds, with the level, earlier states and moves."""
    found, dice = [], rng()
    for table in TABLES:
        game = make_game("loveletter", *table)
        for level in LEVELS:
            player, states, moves = make_player(level, game), [game.deal(150, dice)], []
            while not (state := states[-1]).finished.all():
                move, live = pick(game.legal(state), dice), ~state.finished
                move[live] = player.choose(game.view(state.take(live), state.turn[live]), dice)
                moves.append(move)
                states.append(game.step(state, move))
            lengths = sum(~each.finished for each in states)
            for row, length in enumerate(lengths):
                ply = max(dice.integers(length, size=2))
                state = states[ply].take([row])
                past = [
                    (int(states[at].turn[row]), MOVES[moves[at][row]], states[at + 1].held[row])
                    for at in range(ply)
                ]
                found.append((level, game.view(state, state.turn), state, past))
    return found


def one_of(items, dice):
    """Numpy's own choice is many times slower for a short list."""
    return items[int(dice.random() * len(items))]


def facts_of(at, dice):
    card, own = one_of(at.unseen, dice), one_of(at.hand, dice)
    play = at.play(one_of(at.view.legal[0].nonzero()[0].tolist(), dice))
    for seat in at.rivals:
        for kind in WITHOUT_FIELDS:
            yield kind.find(at, seat)
        for kind in (count_facts.GuessOdds, count_facts.Single, readings.KeptHigh):
            yield kind.find(at, seat, card)
        yield count_facts.DuelOdds.find(at, seat, own)
        yield count_facts.Gone.find(at, seat, own)
        yield rival_facts.Missed.find(at, seat, cards.ANY_CARD)
        yield readings.Picked.find(at, seat, False)
        yield readings.NoHandmaid.find(at, seat, cards.HANDMAID)
        for low in (cards.SPY, cards.PRIEST, cards.BARON):
            yield readings.NotLower.find(at, seat, low)
        yield table_facts.Exposed.find(at, seat)
    for kind in ("PileLeft", "LastDraw", "AllProtected", "DuelTells", "PrincessBinds"):
        yield getattr(table_facts, kind).find(at)
    yield table_facts.Danger.find(at, one_of([cards.GUARD, cards.BARON, cards.PRINCE], dice), own)
    yield table_facts.Rank.find(at, own)
    yield table_facts.Effect.find(at, play)
    yield table_facts.Rule.find(at, one_of([cards.GUARD, cards.COUNTESS, cards.PRINCESS], dice))


WITHOUT_FIELDS = [
    *(rival_facts.Duelled, rival_facts.NoCountess, rival_facts.Seen, rival_facts.Narrowed),
    *(readings.Unchosen, *readings.SIGNS),
]


@cache
def found_facts():
    dice, found = rng(), defaultdict(list)
    for level, view, state, past in decisions():
        for fact in filter(None, facts_of(Position(view), dice)):
            found[type(fact).__name__].append((fact, level, state, past))
    return found


KINDS = [
    name
    for module in (rival_facts, count_facts, readings, table_facts)
    for name, kind in vars(module).items()
    if getattr(kind, "__module__", "") == module.__name__ and hasattr(kind, "find")
    if not kind.__subclasses__()
]
CITED = {
    "Duelled": {cards.BARON},
    "Missed": {cards.GUARD},
    "NoCountess": {cards.KING, cards.PRINCE},
    "Seen": {cards.PRIEST, cards.BARON, cards.KING},
    "Exposed": {cards.PRIEST, cards.BARON, cards.KING},
    "Unchosen": {cards.PRINCE},
    "AllProtected": {cards.HANDMAID},
}


def check_moves(name, fact, moves, state, past):
    for ply in moves:
        seat, move, held = past[ply]
        assert move.card in CITED.get(name, range(10))
        if isinstance(fact, readings.Reading):
            assert (seat, move.card) == (fact.seat, fact.played)
            assert move.card == cards.CHANCELLOR or held[seat] == fact.real(state)
        elif name in ("Duelled", "Missed", "Seen", "Exposed"):
            pair = held[[seat, (seat + move.offset) % len(held)]]
            card = fact.at.hand[0] if name == "Exposed" else fact.real(state)
            assert card in (pair[1:] if move.card in (cards.GUARD, cards.PRIEST) else pair)
        elif name == "Picked":
            assert seat == fact.seat
        elif name in ("Gone", "Single", "Danger"):
            card = fact.attacker if name == "Danger" else fact.card
            assert card == move.card or move.card in (cards.GUARD, cards.BARON, cards.PRINCE, 9)


@pytest.mark.parametrize("name", KINDS)
def test_a_certain_fact_never_fails_and_a_likely_one_holds_in_most_rounds(name):
    found, held = found_facts()[name], defaultdict(Counter)
    assert len(found) >= 20
    for fact, level, state, _past in found:
        held[level][fact.holds(state)] += 1
    for level, counts in held.items():
        assert not counts[False] if found[0][0].certain else counts[True] > counts[False], level
    for fact, _level, state, past in found[:: len(found) // 400 + 1]:
        step = fact.step()
        check_moves(name, fact, step.moves, state, past)
        groups = step.evidence
        assert len(groups) <= 3
        assert sum(len(group.cards) for group in groups) <= 9


def real_over_counted(kind, meant):
    """Return how often thinking players held the cards meant, over how often the count says."""
    found = [each for each in found_facts()[kind.__name__] if each[1] != "random"]
    by_count = sum(
        fact.count.count(card) / len(fact.count) for fact, *_ in found for card in meant(fact)
    )
    return sum(fact.real(state) in meant(fact) for fact, _level, state, _past in found) / by_count


@pytest.mark.parametrize("kind", readings.SIGNS)
def test_a_sign_makes_its_cards_likelier_than_their_count(kind):
    assert real_over_counted(kind, lambda fact: {*fact.suggested}) > 1.1


@pytest.mark.parametrize("kind", readings.DOUBTS)
def test_a_doubt_makes_its_card_less_likely_than_its_count(kind):
    assert real_over_counted(kind, lambda fact: [fact.card]) < 0.9


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_any_pair_of_moves_gets_a_sound_lesson_or_none_and_any_move_its_intent(code):
    dice, said = rng(len(code) + ord(code[0])), 0
    for _level, view, state, _past in decisions()[list(language.LANGUAGES).index(code) :: 8]:
        poor, better = dice.choice(view.legal[0].nonzero()[0], 2).tolist()
        pair = options(poor, better, [HIT, FALLS, TOP, OUT, NEXT][dice.integers(5)])
        found = lesson(view, *pair) if poor != better else None
        said += bool(found)
        for each, fewest, me in ((found, 2, view.seat[0]), (intent(view, pair[1]), 1, 0)):
            if each:
                assert fewest <= len(each.facts) <= 3
                assert all(fact.holds(state) for fact in each.facts if fact.certain)
                assert not re.search(r"[%*{]", each.text(viewer(code, me)))
    assert said > 30


def test_the_princess_is_not_said_to_force_the_countess_by_rule():
    text = taught(AFTER_COUNTESS, "guard 0 baron", "guard 0 king", HIT).text(viewer(me=1))
    assert "in effect the Princess" in text
