"""Each idea of Schieber and Coiffeur where it must be given, and where it must not."""

import re
from itertools import permutations

import pytest

from cardtable import language
from cardtable.coach.evaluation import grade_thresholds
from cardtable.coach.lessons import lesson, lesson_of
from cardtable.engine.verdict import MoveValue, graded
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, make_game, review_model_of
from cardtable.games.jass.cards import CARD_NAMES
from tests.coach.test_review import judged
from tests.support import jass, random_match, viewer

LATER = {"card_points": (70, 85)}
TRICK = {"trick": (0.1, 0.9)}
PARTNER = {"partner": (0.1, 0.7)}
EVEN = {"trick": 0.5, "match": 0, "match_against": 0, "card_points": 70, "trick_points": 5}
EVEN |= {"partner": 0, "trumped": 0, "drawn": 0, "won": 0, "written": 300, "left_open": 0}
EVEN |= {f"home {card}": 0.5 for card in range(36)}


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


SPLIT = "SK S6 H8 H7 H6 C6 DQ DJ D8"
SECOND = jass([MINE, "", "", "H6"], "spades H6", "schieber", first=3)
SIGNAL = jass(
    ["S8 S7 S6 HA H7 C9 C8 C7 C6", "D6", "DA", "D7"], "obenabe D6 DA D7", "schieber", first=1
)
EQUALS = jass(["S8 S7 S6 HA H7 H6 C8 C7 C6", "", "", "CA"], "diamonds CA", "schieber", first=3)
OPEN_SUITS = jass([SPLIT], "obenabe", "schieber")
LONG_HEARTS = jass(
    ["HA HK HQ H7 H6 S7 S6 CJ C7", "D6", "DA", "D7"], "obenabe D6 DA D7", "schieber", first=1
)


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
    ("dont-lead-into-a-trump", VOID, "H10", "C7", {"trumped": (0.9, 0.1)} | home("H10")),
    ("cash-your-winners", NO_TRUMP, "C7", "HA", TRICK),
    ("find-your-partner", THROWN, "C7", "S6", PARTNER),
    ("force-their-trump", VOID, "C7", "H7", LATER | {"trumped": (0.1, 0.6)}),
    ("lead-low", NO_TRUMP, "H10", "C7", home("H10")),
    ("keep-an-entry", NO_TRUMP, "CA", "H7", LATER | home("H10")),
    ("cash-in-order", NO_TRUMP, "CA", "HA", LATER),
    (
        "work-on-your-long-suit",
        jass(["S6 S7 S8 S9 SK H6 C7 C8 DA"], "obenabe", "schieber"),
        "H6",
        "S6",
        LATER | home("S9"),
    ),
    ("trump-in", NO_DIAMONDS, "C7", "S6", TRICK),
    ("take-the-trick", THEIRS, "H7", "HA", TRICK),
    ("trump-only-when-it-pays", OURS, "S6", "H7", LATER),
    ("feed-your-partner", OURS, "H7", "H10", {"partner": (1, 1), "trick_points": (4, 14)}),
    ("give-nothing", THEIRS, "H10", "H7", {"trick": (0, 0)} | home("H10")),
    ("win-cheaply", last_seat("H9", "H6", "H8"), "HA", "H10", LATER | {"trick": (1, 1)}),
    ("hold-back", THEIRS, "HA", "H7", LATER),
    ("keep-your-winners", NO_DIAMONDS, "CA", "H10", LATER),
    ("keep-a-guard", GUARDED, "S6", "C6", home("SK")),
    ("unblock", OURS, "H7", "H10", LATER),
    ("take-the-lead", OURS, "H7", "HA", LATER | home("CA")),
    ("discard-with-care", GUARDED, "SK", "H6", LATER),
    (
        "stop-the-match",
        jass(
            ["S9 S6 H8 H7 H6 C9 C8 C7 C6", "DA DK", "D6 D7", "D8 D9"],
            "obenabe DA D6 D8 C7 DK D7 D9",
            "schieber",
            first=1,
        ),
        "S9",
        "H6",
        {"match_against": (0.6, 0.2)},
    ),
    ("play-for-the-match", VOID, "H7", "H10", {"match": (0.2, 0.6)}),
    ("take-your-row", ROWS, "pass", "spades", {"written": (0, 300)}),
    ("wait-for-a-hand", ROWS, "undenufe", "pass", {"left_open": (-500, 0)}),
    ("save-the-high-rows", ROWS, "joker 8 spades", "spades", {"left_open": (-900, -200)}),
    ("fit-the-row", ROWS, "diamonds", "spades", LATER | {"written": (70, 255)}),
    ("let-them-open", OPEN_SUITS, "S6", "H6", LATER | home("SK")),
    ("make-a-void", jass([SPLIT], "hearts"), "D8", "C6", LATER),
    ("mind-the-trump-behind", SECOND, "HA", "H7", {"trumped": (0.7, 0.2)}),
    ("bring-it-home", last_seat("H9", "H6", "H8"), "S6", "H10", {"trick": (1, 1)} | home("H10")),
    ("signal-with-a-discard", SIGNAL, "H7", "C7", LATER | home("HA")),
    ("force-out-the-top-card", OPEN_SUITS, "H6", "SK", LATER | {"trick": (0.3, 0.7)}),
    ("keep-your-long-suit", LONG_HEARTS, "H7", "C7", LATER),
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
    ideas = {each.name for game in ("jass", "coiffeur") for each in GAMES[game].review_model.ideas}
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
    "count-sure-tricks",
    "find-your-partner",
    "fit-the-row",
}
"""Here the rollouts alone tell which of two like moves is the better."""


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_lesson_is_two_or_three_steps_without_percentages(code):
    for _name, match, *case in CASES:
        found, reader = taught(match, *case), viewer(code, match.turn, deck="swiss")
        assert len(found.steps) in (2, 3)
        assert not re.search(r"[*%{}]", found.text(reader))


def test_only_a_rule_that_a_player_would_have_used_has_an_exception():
    one_is_out = jass([MINE, NO_SPADES, "S7 S8", "S9 S10"], "spades SJ C6 S7 S9")
    assert "exception to drawing trumps" in taught(one_is_out, "SK", "CA", LATER).text(viewer())
    assert "exception" not in taught(LEAD, "HA", "SJ", LATER).text(viewer())


def said(match, poor, better, facts):
    found = taught(match, poor, better, facts)
    return found.text(viewer(me=match.turn)) if found else ""


@pytest.mark.parametrize(
    ("hand", "call", "expected"),
    [
        ("HA HK HQ H7 H6 S7 S8 C9 D6", "obenabe", "a long suit of five Hearts"),
        ("C6 C7 C8 C10 CQ CK CA HK DA", "undenufe", "a long suit of seven Clubs"),
        ("HA HK H7 H6 S7 S8 C9 C6 D6", "obenabe", "a long suit of four Hearts"),
        ("HA H7 H6 SK S8 C9 C6 D7 D6", "obenabe", "among the top three of its suit"),
        ("HA H7 H6 S9 S8 C9 C6 D7 D6", "obenabe", "the rest is below the top three"),
    ],
)
def test_a_call_without_trumps_counts_its_long_suit(hand, call, expected):
    assert expected in said(jass([hand], rules="schieber"), "push", call, LATER)


def test_a_bare_card_that_beats_nothing_is_not_promised_a_trick():
    facts = LATER | home("SJ")
    bare = jass(["SJ H8 H7 H6 C6 C7 DQ DJ D8", "SA SK SQ", "", ""], "obenabe", "schieber")
    assert "If others lead Spades" in said(bare, "SJ", "H6", facts)
    hands = ["SJ HA H7 H6 C6 C7 DQ DJ D8", "SA SK SQ H8 C8 C10 D6 D9 DK", "H9", "H10"]
    melded = jass(hands, "obenabe HA H8 H9 H10", "schieber")
    assert "If others lead" not in said(melded, "SJ", "C6", facts)


@pytest.mark.parametrize(
    ("match", "poor", "better", "name", "more"),
    [
        (SECOND, "HA", "H7", "trick", LATER),
        (SECOND, "S6", "H7", "trick", LATER),
        (SECOND, "H7", "H10", "partner", home("H10")),
    ],
)
def test_an_even_chance_is_not_called_likely(match, poor, better, name, more):
    claim = re.compile("Your (side|partner) likely")
    assert claim.search(said(match, poor, better, more | {name: (0.8, 0.8)}))
    assert not claim.search(said(match, poor, better, more | {name: (0.58, 0.58)}))


def test_a_discard_says_nothing_of_a_seat_that_called_obenabe():
    hands = [MINE, "H6", "S7 S8 S9 D6 D7 D8 C6 C9 C10", "H8"]
    called = jass(hands, "push obenabe HA H6 C6 H8", "schieber")
    assert "likely lacks" in said(THROWN, "C7", "S6", PARTNER)
    assert "likely lacks" not in said(called, "C7", "S6", PARTNER)


def test_a_suit_is_likelier_to_be_led_only_if_the_next_leader_is_likelier_to_hold_it():
    facts = LATER | home("SA")
    table = "obenabe DA D6 D7"
    near = jass(["SA S6 S7 HA H6 H7 H8 C6 C7", "DA", "D6", "D7"], table, "schieber", first=1)
    far = jass(["SA HA H6 H7 H8 H9 H10 HJ HQ", "DA", "D6", "D7"], table, "schieber", first=1)
    assert "its suit is led" in said(far, "SA", "HA", facts)
    assert "its suit is led" not in said(near, "SA", "HA", facts)


def test_a_card_that_a_rival_may_trump_is_not_said_to_stay_a_winner():
    text = said(SECOND, "HA", "SJ", TRICK)
    assert "So: trump" in text
    assert "stays a winner" not in text


def test_a_trick_is_given_up_only_for_a_named_gain():
    assert "the Ten of Hearts may win later" in said(NO_TRUMP, "CA", "H7", LATER | home("H10"))
    assert "Give up" not in said(NO_TRUMP, "CA", "H7", LATER)
    partners = LATER | home("H10") | {"partner": (0.3, 0.5)}
    assert "Your partner may take" in said(NO_TRUMP, "CA", "H7", partners)


def test_the_bonus_is_named_if_it_is_the_cost_and_only_if_it_is_within_reach():
    hands = [MINE, "H6 D7", "H8 D6", "H9 DA"]
    facts = {"match": (0.1, 0.8)}
    match = jass(
        ["SJ SK S6 H10 H7 CA C8 C7 H6", "H8 D7", "HA D6", "H9 DA"],
        "spades H6 H8 HA H9 D6 DA",
        "schieber-simple",
    )
    assert "with it the bonus" in said(match, "C7", "SJ", facts | TRICK)
    first = jass(hands, "spades HA H6 H8 H9", "schieber-simple")
    assert "better chance of all nine tricks" in said(first, "S6", "SJ", facts | TRICK)
    assert "all nine" not in said(VOID, "H7", "H10", {"match": (0.02, 0.15)})


def test_nobody_is_told_to_give_up_a_trick_for_the_sake_of_all_nine():
    assert idea_of(taught(THROWN, "SK", "C7", home("SK"))) == "lead-low"
    assert idea_of(taught(THROWN, "SK", "C7", home("SK") | {"match": (0.1, 0.6)})) != "lead-low"


def test_a_partner_who_cannot_follow_is_said_to_need_a_trump():
    hands = ["SJ SK S6 DA D10 H7 CA C8 C7", "H6", "S7 S8 S9 D6 D7 D8 C6 C9 C10", "HK HQ"]
    match = jass(hands, "spades H7 H6 C6 HK HQ", "schieber-simple")
    assert "must trump" in said(match, "C7", "CA", {"partner": (0.9, 0.9)} | home("CA"))


def test_a_discard_names_the_suit_the_partners_trick_and_no_winner_as_spare():
    assert "not to lead Hearts" in said(SIGNAL, "H7", "C7", LATER | home("HA"))
    assert "brings its points home" in said(SIGNAL, "H7", "C8", LATER | {"partner": (1, 1)})
    assert "You will miss" not in said(NO_DIAMONDS, "H7", "CA", LATER)


def test_a_trump_is_not_saved_for_a_better_trick_without_a_reason():
    assert "richer" not in said(SECOND, "S6", "HA", LATER | {"trick": (0.9, 0.5)})


LAST_TRUMP = "spades SJ S7 S8 S10 S9 SQ SK D6"
ONE_TRUMP_OUT = jass(
    ["SJ S9 SA HA H7 C8 C7 D8 D7", "S7 SQ S6", "S8 SK", "S10 D6"], LAST_TRUMP, "tournament"
)
SEVENS = jass(["S7 H7 C7 D7 S6 H6 C9 D9 DK"], rules="schieber")
JACKS = jass(["SJ HJ CJ DJ H9 H7 SA CA D6"], rules="schieber")
SEQUENCE = jass(
    ["HA HK H6 CA C7 C6 S8 S7 S6", "D6", "DA", "D7"], "obenabe D6 DA D7", "schieber", first=1
)
UNDER_THE_QUEEN = jass(
    ["HA HK HJ C8 C7 C6 S8 S7 S6", "H6", "HQ", "H7"], "obenabe H6 HQ H7", "schieber", first=1
)
PUSHED = jass([MINE], "push obenabe", "schieber")
SMEARED = {"partner": (1, 1), "trick_points": (11, 22)}
EVEN_CALLS = {"card_points": (100, 100)}


@pytest.mark.parametrize(
    ("match", "poor", "better", "facts", "expected"),
    [
        (JACKS, "hearts", "obenabe", EVEN_CALLS, "can bring 600 points, and in Hearts only 200"),
        (JACKS, "hearts", "push", EVEN_CALLS, "Your melds count in your partner’s call too"),
        (SEVENS, "push", "undenufe", EVEN_CALLS, "can bring 300 points"),
        (SIXES, "diamonds", "undenufe", LATER, "85 of the 157 points in Undenufe, and 70 in"),
        (SIXES, "spades", "undenufe", LATER, "the opponents may well have more"),
        (SEQUENCE, "S6", "HA", SMEARED, "as the King of Hearts tops that suit too"),
        (SEQUENCE, "S6", "CA", SMEARED | home("CA"), "would likely go to the opponents"),
        (ONE_TRUMP_OUT, "C7", "SA", LATER, "draws the last trump"),
        (
            ONE_TRUMP_OUT,
            "HA",
            "D7",
            {"trumped": (0.4, 0.1)} | home("HA"),
            "until the Ace of Spades has drawn the last trump",
        ),
        (PUSHED, "CA", "H7", LATER | PARTNER, "once it is played, the King of Clubs tops the suit"),
        (PUSHED, "CA", "H7", LATER | PARTNER, "called Obenabe, so that hand likely holds"),
        (OURS, "S6", "H7", LATER, "too cheap for a trump"),
        (OURS, "S6", "H7", LATER | {"trick": (1, 1)}, "The trick is your side’s without"),
        (NO_DIAMONDS, "CA", "C7", LATER | {"trick": (0, 0)}, "Ace of Clubs just feeds"),
        (UNDER_THE_QUEEN, "HJ", "HA", home("HA"), "so both cards take a trick"),
        (NO_DIAMONDS, "SJ", "H10", LATER, "wins the lead back"),
        (OPEN_SUITS, "H6", "S6", LATER | home("SK"), "If the Ace of Spades falls on this trick"),
    ],
)
def test_a_lesson_names_what_the_better_move_achieves(match, poor, better, facts, expected):
    assert expected in said(match, poor, better, facts)


def test_melds_are_no_reason_where_the_rules_have_none():
    plain = jass(["SJ HJ CJ DJ H9 H7 SA CA D6"], rules="schieber", options={"melds": False})
    assert "meld" not in said(plain, "hearts", "obenabe", EVEN_CALLS)


def test_a_few_points_for_the_partner_yield_to_the_winner_that_is_kept():
    hands = ["S8 S7 S6 HA H7 CQ C9 C7 C6", "D6", "DA", "D7"]
    match = jass(hands, "obenabe D6 DA D7", "schieber", first=1)
    facts = LATER | {"partner": (1, 1)} | home("CQ")
    assert idea_of(taught(match, "S6", "CQ", facts)) == "feed-your-partner"
    assert idea_of(taught(match, "H7", "CQ", facts | home("HA"))) == "signal-with-a-discard"


def test_a_name_stays_text():
    found = taught(DRAWN, "SK", "CA", LATER)
    spans = found.spans(Viewer(Person(), ["", "b*{a}*", "c", "d"]))
    assert spans[:2] == [
        ("b*{a}* did not follow Spades in trick 1, ", False),
        ("so b*{a}* has no trumps.", True),
    ]


def test_two_voids_and_a_count_place_the_last_trumps():
    hands = ["SJ S9 SA S7 HA H7 C8 CQ D7", "SQ H6 H8 H9 C6 C7 D6 D8 D9", "SK S10 S8 S6", "C9 C10"]
    match = jass(hands, "spades SJ SQ S10 C9 S9 C7 SK C10", "schieber-simple")
    found = taught(match, "SA", "HA", LATER)
    assert found.text(Viewer(Person(), ["", "Noemi", "Reto", "Mara"])).startswith(
        "Mara did not follow Spades in trick 1, so Mara has no trumps. "
        "Noemi did not follow Spades in trick 2, so Noemi has no trumps. "
        "Two trumps are still out, and only Reto can have any. So: lead the Ace of Hearts."
    )
    assert [step.moves for step in found.steps] == [[1, 4], [5, 6], [1, 2, 3, 5, 7]]


def test_a_seat_that_did_not_follow_trumps_may_have_kept_the_puur():
    hands = ["S9 SK S6 HA H10 H7 CA C8 C7", NO_SPADES, "S7 S8 S10 SQ SA", "DA"]
    text = taught(jass(hands, "spades S9 C6 S7 DA"), "SK", "CA", LATER).text(viewer())
    assert text.count("unless it is the Puur") == 2
    assert "has no trumps" not in text


def test_a_meld_is_not_overlooked_in_the_search_for_the_partner():
    hands = [
        "SJ SA SQ S6 H7 H8 C10 C7 D6",
        "CA CK CQ S7 H6 H9 D7 D9 DJ",
        "SK S9 HJ HK D8 DQ C6 C9 HA",
    ]
    match = jass(hands, "spades SJ S7 SK S8", "schieber")
    text = taught(match, "H7", "C10", PARTNER).text(viewer())
    assert "showed the Ace of Clubs in a meld" in text
    assert "can trump" in text


def test_only_the_side_that_chose_a_row_plays_for_the_bonus():
    hands = ["SA HA S6 H7 H6 C8 C7 D7 D6", "S8", "S9", "S10"]
    facts = {"match": (0.1, 0.6), "trick": (0.1, 0.9)}
    ours = jass(hands, "obenabe SA S8 S9 S10", "eight", game="coiffeur")
    theirs = jass(hands, "obenabe S10 SA S8 S9", "eight", 3, game="coiffeur")
    assert "all nine" in taught(ours, "D6", "HA", facts).text(viewer())
    assert "all nine" not in taught(theirs, "D6", "HA", facts).text(viewer())


@pytest.mark.parametrize(
    ("match", "move", "trick", "expected"),
    [
        (LEAD, "SJ", 1, "draws trumps"),
        (NO_TRUMP, "HA", 1, "cashes a winner"),
        (VOID, "H7", 0, "asks the other side for a trump"),
        (OURS, "H10", 1, "smears points"),
        (OURS, "HA", 1, "the lead moves to this hand"),
        (THEIRS, "HA", 1, "takes the trick"),
        (THEIRS, "H7", 0, "stays under"),
        (NO_DIAMONDS, "S6", 1, "cuts the trick"),
        (GUARDED, "H6", 0, "a request not to lead this suit"),
        (EQUALS, "C7", 0, "one of equals"),
        (ONE_TRUMP_OUT, "SA", 1, "draws the last trump"),
        (last_seat("H9", "H6", "H8"), "H10", 1, "A stronger card is kept"),
        (SEVENS, "undenufe", 1, "100 points in melds"),
        (CALL, "push", 1, "leaves the call to the partner"),
        (CALL, "spades", 1, "with the Puur and the Nell"),
        (ROWS, "pass", 1, "waits for a better hand"),
    ],
)
def test_a_move_is_told_by_what_it_means(match, move, trick, expected):
    value = MoveValue(match.game.read_move(move, 0), 0, 1, 0, 0, "good", 9, {"trick": trick})
    found = review_model_of(match.game).intent(match.view(0), value)
    assert all(expected in found.text(viewer(me=seat)) for seat in range(4))


@pytest.mark.parametrize(
    ("moves", "first", "card", "trick", "expected"),
    [
        ("HA H6 H7", 1, "D9", 0, "as little as possible. The trick goes to the other side."),
        ("HA", 3, "D9", 0, "as little as possible. The trick goes to the other side."),
        ("H8", 3, "D9", 0.3, "as little as possible. The trick likely goes to the other side."),
        ("HA H6 H7", 1, "CK", 0, "gives up some points."),
        ("H8 HK H7", 1, "D10", 1, "The trick goes to the partner"),
        ("HK H7", 2, "D10", 0.6, "The trick likely goes to the partner"),
    ],
)
def test_a_discard_claims_no_more_and_no_less_than_is_known(moves, first, card, trick, expected):
    others = ["", "", "", ""]
    for place, each in enumerate(moves.split()):
        others[(first + place) % 4] = each
    match = jass(
        ["SA SK SQ CA CK DA DK D10 D9", *others[1:]], f"obenabe {moves}", "schieber", first
    )
    value = MoveValue(match.game.read_move(card, 0), 0, 1, 0, 0, "good", 9, {"trick": trick})
    assert expected in review_model_of(match.game).intent(match.view(0), value).text(viewer())


@pytest.mark.parametrize(
    ("clubs", "may_have_more"), [("C6 C7 C10 D9 D10", 1), ("C6 C7 C10 CQ CA", 0)]
)
def test_opponents_are_said_to_have_more_trumps_only_against_a_few(clubs, may_have_more):
    match = jass([f"S8 SA H6 H8 {clubs}"], "", "schieber")
    text = taught(match, "clubs", "undenufe", LATER).text(viewer())
    assert ("may well have more" in text) == may_have_more


def test_of_two_equally_strong_cards_a_lesson_can_speak_only_by_their_points():
    match, facts = jass(["HA HK H6 C8 C7 C6 D7 D6 S6"], "spades"), LATER | {"trumped": (0.2, 0.6)}
    assert idea_of(taught(match, "C7", "HA", facts)) == "force-their-trump"
    assert taught(match, "HK", "HA", facts) is None
    assert idea_of(taught(match, "HK", "HA", facts | home("HA"))) == "cash-your-winners"


def test_with_two_cards_left_the_only_trump_is_kept_for_the_last_trick():
    match = jass(["SJ S9 SA SK SQ S10 S8 S6 C6", "S7"], "spades", "schieber")
    for trump in ("SJ", "S9", "SA", "SK", "SQ", "S10", "S8"):
        match = match.after(match.game.read_move(trump, 0))
        while match.turn:
            match = match.after(int(match.view(match.turn).legal[0].argmax()))
    assert "is sure of the last trick" in taught(match, "S6", "C6", LATER).text(viewer())


def test_giving_the_ten_says_that_the_cheaper_king_is_the_stronger_trump():
    match = jass(
        ["SK S10 HA H7 H6 C8 C7 D7 D6", "SJ", "S6", "S7"], "spades SJ S6 S7", "schieber", 1
    )
    value = MoveValue(match.game.read_move("S10", 0), 0, 1, 0, 0, "good", 9, {"trick": 0})
    text = review_model_of(match.game).intent(match.view(0), value).text(viewer())
    assert "The cheaper card is the stronger one" in text


def test_an_intent_speaks_to_its_own_seat_and_about_any_other():
    value = MoveValue(CALL.game.read_move("spades", 0), 0, 1, 0, 0, "good", 9, {})
    found, names = review_model_of(CALL.game).intent(CALL.view(0), value), ["Reto", "b", "c", "d"]
    assert found.text(Viewer(Person(), names, 0)).startswith("You hold four Spades")
    assert found.text(Viewer(Person(), names, 2)).startswith("Reto holds four Spades")


def test_the_rollouts_teach_the_mock_ups_lesson():
    hands = [
        "HJ H9 HK H7 DA DK D10 D8 S7",
        "H6 HQ SA S10 S8 CK C9 C7 C6",
        "H10 D6 D9 SK S9 S6 CA CJ C8",
    ]
    match = jass(hands, "hearts HJ H6 H10 H8", "schieber")
    verdict, view = judged(match, "DA"), match.view(0)
    assert idea_of(lesson_of(match.game, view, verdict)) == "draw-trumps"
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
    trump, side_card = (LEAD.game.read_move(card, 0) for card in ("SJ", "HA"))
    assert grade_thresholds(LEAD.game, LEAD.view(0), trump) == (6, 15, 35)
    assert grade_thresholds(LEAD.game, LEAD.view(0), side_card) == (12, 21, 35)


def test_a_verdict_of_the_first_release_lacks_facts_and_still_gets_its_lessons():
    released = "trick", "match", "match_against", "card_points"
    poor = {name: EVEN[name] for name in released}
    better = poor | {"trick": 0.9, "card_points": 90}
    game, texts = make_game("jass", "schieber"), []
    for seed in range(6):
        match = random_match(game, seed=seed)
        for ply in match.choices(0):
            view = match.view(0, ply)
            for a, b in permutations(view.legal[0].nonzero()[0].tolist()[:5], 2):
                pair = (
                    MoveValue(a, 0, 1, 20, 1, "mistake", 9, poor),
                    MoveValue(b, 20, 1, 0, 0, "good", 9, better),
                )
                texts += [found.text(viewer())] if (found := lesson(game, view, *pair)) else []
    assert texts
    assert not re.search(r"\bnan\b", " ".join(texts))


@pytest.mark.parametrize(("call", "cashed"), [("obenabe", "Queen"), ("spades", None)])
def test_only_a_top_card_that_will_hardly_be_trumped_is_one_to_cash(call, cashed):
    hands = ["HA HQ HJ H7 C6 C7 C8 D6 D7", "H6", "HK", "H8"]
    match = jass(hands, f"{call} H6 HK H8", "schieber", first=1)
    found = taught(
        match, "H7", "HA", LATER | home("HQ") | {f"home {CARD_NAMES.index('HJ')}": (0, 1)}
    )
    said = re.findall(r"cash the (\w+)", found.text(viewer()) if found else "")
    assert said == [cashed] * bool(cashed)
