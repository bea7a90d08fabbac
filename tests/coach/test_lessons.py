"""Each idea in a position where it must be given, and where it must not."""

import re
from itertools import permutations

import pytest

from cardtable import language
from cardtable.art.theme import Style
from cardtable.coach.evaluation import _Evaluation
from cardtable.coach.lessons import Lesson, case_for, lesson, lesson_of
from cardtable.engine.verdict import MoveValue, graded
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, make_game
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.loveletter.rules.cards import GUARD
from cardtable.language import LazyText
from cardtable.ui.kit.prose import prose
from cardtable.ui.screens.study.lesson import WORDS
from tests.coach.test_review import judged
from tests.support import at, jass, love_letter, random_match, viewer
from tests.ui.conftest import sitter  # noqa: F401

LATER = {"card_points": (70, 85)}
TRICK = {"trick": (0.1, 0.9)}
PARTNER = {"partner": (0.1, 0.7)}
HIT, FALLS, TOP = {"hit": (0.1, 0.4)}, {"falls": (0.6, 0.2)}, {"top": (0.2, 0.6)}
EVEN = {"trick": 0.5, "match": 0, "match_against": 0, "card_points": 70, "trick_points": 5}
EVEN |= {"partner": 0, "trumped": 0, "drawn": 0, "won": 0, "written": 300, "left_open": 0}
EVEN |= {"out": 0, "hit": 0, "falls": 0.3, "top": 0.4, "next_hit": 0.1, "over": 0.3, "under": 0.3}
EVEN |= {"exact": 0} | {f"home {card}": 0.5 for card in range(36)}


def home(card):
    return {f"home {CARD_NAMES.index(card)}": (0.1, 0.8)}


MINE = "SJ SK S6 HA H10 H7 CA C8 C7"
LEAD = jass([MINE], "spades")
NO_TRUMP = jass([MINE], "obenabe", "schieber")
NO_SPADES = "H6 H8 H9 HJ HQ HK C6 C9 C10"
DRAWN = jass([MINE, NO_SPADES, "S7 S8 S9 S10 SQ SA D6 D7 D8"], "spades SJ C6 S7 D9")
VOID = jass([MINE, "S7 S8 S9 D6 D7 D8 D9 D10 DJ", "H6", "H8"], "spades HA D6 H6 H8")
THROWN = jass([MINE, "H6", "S7 S8 S9 D6 D7 D8 C6 C9 C10", "H8"], "obenabe HA H6 C6 H8", "schieber")


def last_seat(*cards, call="spades"):
    return jass([MINE, *cards], " ".join([call, *cards]), "schieber", first=1)


OURS, THEIRS = last_seat("H6", "HK", "H8"), last_seat("HK", "H6", "H8")
NO_DIAMONDS = last_seat("DA", "D6", "D10")
GUARDED = jass(
    ["SK S6 H8 H7 H6 C6 C7 C8 C9", "DA", "D6", "D7"], "obenabe DA D6 D7", "schieber", first=1
)
CALL = jass(["SJ S9 S8 S7 HJ H6 H7 H8 CA"], rules="schieber")
SIXES = jass(["S6 S7 H6 H7 C6 D9 D10 DQ CK"], rules="schieber")
ROWS = jass([MINE], rules="eight", game="coiffeur")


def differenzler(*moves):
    fields = {
        "game": "differenzler",
        "rules": "secret",
        "trump": "spades",
        "first": 0,
        "hands": jass([MINE]).record.hands,
    }
    return at(fields | {"moves": list(moves)})


PREDICTING, PREDICTED = differenzler(), differenzler(*["predict 30"] * 4)
SEEN = love_letter("priest king", "baron countess guard", "priest 1, countess")
SHOWN = love_letter("priest prince", "baron guard", "priest 1")


def holding(held, drawn):
    return love_letter(f"{held} countess", drawn)


def last_guess():
    """A last turn with a Guard beside a middling card."""
    for seed in range(999):
        whole = random_match(make_game("loveletter", "classic", 2), seed=seed)
        view = (match := whole.rewound(whole.ply - 1)).view(match.turn)
        low, high = sorted(view.hand[0, :2])
        if view.pile_size[0] == 0 and low == GUARD and 3 < high < 8 and not view.protected.any():
            return match, *(f"guard {1 - match.turn} {card}" for card in ("priest", "princess"))
    raise AssertionError("no such round")


CASES = [
    (
        "count-to-the-target",
        jass([MINE], "spades", totals=[1450, 1400]),
        "C7",
        "SJ",
        {"won": (0.4, 0.8)},
    ),
    ("mind-the-multiplier", CALL, "hearts", "spades", {"card_points": (100, 102)}),
    ("push-a-weak-hand", CALL, "diamonds", "push", LATER),
    ("call-a-strong-hand", CALL, "push", "spades", LATER),
    ("count-sure-tricks", SIXES, "diamonds", "undenufe", LATER),
    ("choose-your-trump", CALL, "clubs", "spades", LATER),
    (
        "mind-the-turn",
        jass([MINE], "slalom_obenabe", options={"multipliers": {"slalom": 1}}),
        "S6",
        "H10",
        LATER,
    ),
    ("leave-partners-trumps", DRAWN, "SK", "CA", LATER),
    ("draw-trumps", LEAD, "HA", "SJ", {"trumped": (0.3, 0)}),
    ("keep-your-trumps", LEAD, "S6", "HA", LATER),
    ("lead-the-top-trump", LEAD, "S6", "SJ", TRICK),
    ("force-with-a-low-trump", LEAD, "SK", "S6", home("SK")),
    ("dont-lead-into-a-trump", VOID, "H10", "C7", {"trumped": (0.9, 0.1)}),
    ("cash-your-winners", NO_TRUMP, "C7", "HA", TRICK),
    ("find-your-partner", THROWN, "C7", "S6", PARTNER),
    ("force-their-trump", VOID, "C7", "H7", {"drawn": (0, 0.5)}),
    ("lead-low", NO_TRUMP, "H10", "C7", home("H10")),
    ("keep-an-entry", NO_TRUMP, "CA", "H7", LATER),
    ("cash-in-order", NO_TRUMP, "CA", "HA", LATER),
    (
        "work-on-your-long-suit",
        jass(["S6 S7 S8 S9 SK H6 C7 C8 DA"], "obenabe", "schieber"),
        "H6",
        "S6",
        LATER,
    ),
    ("trump-in", NO_DIAMONDS, "C7", "S6", TRICK),
    ("take-the-trick", THEIRS, "H7", "HA", TRICK),
    ("trump-only-when-it-pays", OURS, "S6", "H7", LATER),
    ("feed-your-partner", OURS, "H7", "H10", {"partner": (1, 1), "trick_points": (4, 14)}),
    ("give-nothing", THEIRS, "H10", "H7", home("H10")),
    ("win-cheaply", last_seat("H9", "H6", "H8"), "HA", "H10", LATER),
    ("hold-back", THEIRS, "HA", "H7", LATER),
    ("keep-your-winners", NO_DIAMONDS, "CA", "H10", LATER),
    ("keep-a-guard", GUARDED, "S6", "C6", home("SK")),
    ("unblock", OURS, "H7", "H10", LATER),
    ("take-the-lead", OURS, "H7", "HA", LATER),
    ("discard-with-care", GUARDED, "SK", "H6", LATER),
    (
        "stop-the-match",
        jass(
            [MINE, "DA DK", "D6 D7", "D8 D9"], "obenabe DA D6 D8 C7 DK D7 D9", "schieber", first=1
        ),
        "S6",
        "C8",
        {"match_against": (0.6, 0.2)},
    ),
    ("play-for-the-match", VOID, "H7", "H10", {"match": (0.2, 0.6)}),
    ("take-your-row", ROWS, "pass", "spades", {"written": (0, 300)}),
    ("wait-for-a-hand", ROWS, "undenufe", "pass", {"left_open": (-500, 0)}),
    ("save-the-high-rows", ROWS, "joker 8 spades", "spades", {"left_open": (-900, -200)}),
    ("fit-the-row", ROWS, "diamonds", "spades", LATER | {"written": (70, 255)}),
    ("dont-overbid", PREDICTING, "predict 120", "predict 70", {"under": (0.9, 0.4)}),
    ("count-your-trumps", PREDICTING, "predict 10", "predict 70", {"over": (0.9, 0.4)}),
    ("duck-in-time", PREDICTED, "SJ", "C7", {"trick": (1, 0), "over": (0.9, 0.4)}),
    ("take-points-in-time", PREDICTED, "C7", "CA", TRICK | {"under": (0.9, 0.4)}),
    ("shed-high-cards", PREDICTED, "H7", "H10", {"over": (0.9, 0.4)}),
    ("keep-what-you-need", PREDICTED, "H10", "H7", {"under": (0.9, 0.4)}),
    ("keep-the-princess", holding("princess", "priest"), "princess", "priest 1", {"out": (1, 0)}),
    ("use-what-you-know", SEEN, "guard 1 princess", "guard 1 king", {"hit": (0, 1)}),
    ("duel-with-a-high-card", holding("baron", "priest"), "baron 1", "priest 1", {"out": (0.7, 0)}),
    ("count-the-cards", holding("guard", "priest"), "guard 1 king", "guard 1 prince", HIT),
    (
        "read-their-play",
        love_letter("countess guard", "priest guard", "countess"),
        "guard 0 princess",
        "guard 0 king",
        HIT,
    ),
    ("guard-yourself", holding("guard", "priest"), "guard 1 prince", "guard 1 baron", FALLS),
    ("shed-a-known-card", SHOWN, "guard 0 king", "prince 0", FALLS),
    ("take-shelter", holding("handmaid", "priest"), "priest 1", "handmaid", FALLS),
    ("the-king-tells", holding("king", "priest"), "king 1", "priest 1", FALLS),
    ("attack", holding("baron", "prince"), "prince 0", "baron 1", HIT),
    ("keep-the-high-card", holding("handmaid", "priest"), "handmaid", "priest 1", TOP),
    ("trade-up", holding("king", "priest"), "priest 1", "king 1", TOP),
    (
        "set-up-your-next-move",
        holding("guard", "priest"),
        "guard 1 king",
        "priest 1",
        {"next_hit": (0.1, 0.4)},
    ),
    ("guess-what-beats-you", *last_guess(), TOP),
]
cases = pytest.mark.parametrize(
    ("name", "match", "poor", "better", "facts"), CASES, ids=[c[0] for c in CASES]
)


def taught(match, poor, better, facts):
    def option(text, side):
        own = EVEN | {name: values[side] for name, values in facts.items()}
        move = match.game.read_move(text, match.turn)
        assert match.view(match.turn).legal[0, move]
        return MoveValue(move, 20 * side, 1, 20 - 20 * side, 1, "mistake", 100, own)

    return lesson(match.game, match.view(match.turn), option(poor, 0), option(better, 1))


def idea_of(found):
    return found and found.idea and found.idea.name


def test_nobody_is_told_to_draw_trumps_that_the_rivals_lack():
    facts = {"trumped": (0.3, 0)} | LATER
    assert idea_of(taught(LEAD, "HA", "SJ", facts)) == "draw-trumps"
    assert idea_of(taught(DRAWN, "HA", "SK", facts)) != "draw-trumps"


def test_every_idea_has_its_case():
    ideas = {each.name for package in GAMES.values() for each in package.review_model.ideas}
    assert ideas == {case[0] for case in CASES}


@cases
def test_an_idea_is_given_only_for_its_pair_and_only_if_the_rollouts_bear_it_out(
    name, match, poor, better, facts
):
    assert idea_of(taught(match, poor, better, facts)) == name
    assert idea_of(taught(match, better, poor, facts)) != name or name in EITHER_WAY
    if name != "mind-the-multiplier":  # its cause is the values themselves
        assert idea_of(taught(match, poor, better, {})) != name


EITHER_WAY = {
    "count-to-the-target",
    "cash-in-order",
    "stop-the-match",
    "play-for-the-match",
    "read-their-play",
    "count-sure-tricks",
    "find-your-partner",
    "fit-the-row",
    "duck-in-time",
    "take-points-in-time",
}
"""Here the rollouts alone tell which of two like moves is the better."""


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_lesson_has_at_most_three_sentences_and_fits_the_panel(sitter, code):  # noqa: F811
    ui = sitter.app.frame
    for _name, *case in CASES:
        found, reader = taught(*case), viewer(code, case[0].turn, deck="swiss")
        found.sentences.insert(
            0, LazyText("An exception to “{rule}”:", rule=reader.say(found.idea.title))
        )
        assert len(re.findall(r"\.( |$)", found.text(reader))) <= 3
        assert "*" not in found.text(reader)
        prose(ui, found.spans(reader), WORDS, Style(16), "#000000")
    assert not ui.overflows


def test_a_best_move_that_breaks_a_rule_of_thumb_is_called_an_exception():
    text = taught(LEAD, "SJ", "HA", LATER).text(viewer())
    assert text.startswith("An exception to “Draw trumps first”: Another round of trumps")
    assert "exception" not in taught(LEAD, "HA", "SJ", LATER).text(viewer())


def test_a_name_stays_text():
    found = Lesson(None, [LazyText("*{name}* holds it.", name=lambda reader: reader.names[1])])
    spans = found.spans(Viewer(Person(), ["", "*{a}*b"]))
    assert spans == [("", False), ("*{a}*b", True), (" holds it. ", False)]


def test_the_rollouts_teach_the_mock_ups_lesson():
    hands = [
        "HJ H9 HK H7 DA DK D10 D8 S7",
        "H6 HQ SA S10 S8 CK C9 C7 C6",
        "H10 D6 D9 SK S9 S6 CA CJ C8",
    ]
    match = jass(hands, "hearts HJ H6 H10 H8", "schieber")
    verdict, view = judged(match, "DA"), match.view(0)
    assert idea_of(lesson_of(match.game, view, verdict)) == "draw-trumps"
    assert idea_of(case_for(match.game, view, verdict, verdict.best)) == "draw-trumps"
    assert lesson_of(match.game, view, judged(match, "H9")) is None


def test_no_move_gets_a_kinder_grade_than_a_better_one():
    losses = [(0, 0), (8, 9), (16, 2), (17, 20), (50, 3)]
    options = graded(
        [MoveValue(0, -loss, 1, loss, error, "good", 9, {}) for loss, error in losses], (6, 15, 35)
    )
    assert [each.grade for each in options] == ["good", "good", "mistake", "mistake", "blunder"]
    assert [each.unclear for each in options] == [False, True, False, True, False]
    assert [each.sound for each in options] == [True, False, False, False, False]


def test_a_convention_that_costs_little_is_let_off():
    evaluation = _Evaluation(LEAD.game, LEAD.view(0), None)
    trump, side_card = (LEAD.game.read_move(card, 0) for card in ("SJ", "HA"))
    assert evaluation.thresholds(trump) == (6, 15, 35)
    assert evaluation.thresholds(side_card) == (12, 21, 35)


@pytest.mark.parametrize("rules", [("jass", "schieber"), ("loveletter", "2019")])
def test_a_verdict_of_the_first_release_lacks_facts_and_still_gets_its_lessons(rules):
    released = "trick", "match", "match_against", "card_points", "out", "hit"
    poor = {name: EVEN[name] for name in released}
    better = poor | {"trick": 0.9, "card_points": 90, "hit": 0.4}
    game, said = make_game(*rules), []
    for seed in range(6):
        match = random_match(game, seed=seed)
        for ply in match.choices(0):
            view = match.view(0, ply)
            for a, b in permutations(view.legal[0].nonzero()[0].tolist()[:5], 2):
                pair = (
                    MoveValue(a, 0, 1, 20, 1, "mistake", 9, poor),
                    MoveValue(b, 20, 1, 0, 0, "good", 9, better),
                )
                said += [found.text(viewer())] if (found := lesson(game, view, *pair)) else []
    assert said
    assert not re.search(r"\bnan\b", " ".join(said))
