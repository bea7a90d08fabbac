"""The logs of jass-kit and Swisslos."""

import json

import pytest

from cardtable.analysis.check import check
from cardtable.games import make_game
from cardtable.tables.match import Match
from tests.storage.reading import read, respelt
from tests.support import play, play_on, score

GAME = make_game("jass", "schieber")
HANDS = [
    play_on(play(play(Match.new(GAME, seed), "push"), "spades"), seed=seed) for seed in range(3)
]
SCORES = [score(hand) for hand in HANDS]


def logged(match, cards=36, held=True, **more):
    """Its seat s is our seat -s."""
    record, played = match.record, match.record.moves[2 : 2 + cards]
    tricks = [
        {"first": -int(match.states[2 + at].turn[0]) % 4, "cards": played[at : at + 4]}
        for at in range(0, cards, 4)
    ]
    left = [[c for c in record.hands[-seat % 4] if held and c not in played] for seat in range(4)]
    log = {"dealer": (1 - record.first) % 4, "trump": 2, "tss": 1, "tricks": tricks}
    return log | {"player": [{"hand": hand} for hand in left]} | more


def swisslos(*rounds):
    line = "01.01.20 10:00:00,000 | INFO |  |  |  |  | " + json.dumps({"rounds": rounds})
    return [entry.record for entry in read(line)]


@pytest.mark.parametrize("push", [{}, {"forehand": -1}, {"tss": None, "forehand": 0}])
@pytest.mark.parametrize("form", [dict, respelt, lambda log: respelt({"game": log})])
def test_a_hand_in_progress_with_its_push(push, form):
    (entry,) = read(json.dumps(form(logged(HANDS[0], 5, **push))))
    wanted = HANDS[0].record
    assert (entry.record.first, entry.record.moves) == (wanted.first, wanted.moves[:7])
    assert list(map(set, entry.record.hands)) == list(map(set, wanted.hands))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"obs": logged(HANDS[0], 5), "action": 3}, "single positions"),
        (logged(HANDS[0], 5, player=0, currenttrick=["S6"]), "single positions"),
        (logged(HANDS[0], 5, held=False, playerView=1), "single positions"),
        (logged(HANDS[0], forehand=1), "'tss' says"),
        (logged(HANDS[0], Trump=1), "'trump' and 'Trump'"),
        ({"rounds": [None]}, "holds no hand"),
    ],
)
def test_a_refusal_is_in_plain_words(fields, cause):
    (entry,) = read(json.dumps(fields))
    assert cause in str(entry.record)


def test_a_match_carries_its_totals_past_null_and_unfinished_rounds():
    first, second, cut, third = swisslos(
        logged(HANDS[0]), None, logged(HANDS[1]), logged(HANDS[2], 8, False), logged(HANDS[2], 8)
    )
    assert "round 4: the hand is unfinished" in str(cut)
    after_two = [a + b for a, b in zip(*SCORES[:2], strict=True)]
    assert [first.totals, second.totals, third.totals] == [[0, 0], SCORES[0], after_two]
    assert [verdict["score"] for verdict in check([first, second])] == SCORES[:2]


@pytest.mark.parametrize(
    ("kind", "rules", "options"),
    [
        ("SCHIEBER", "schieber", {}),
        ("SCHIEBER_1000", "schieber-simple", {}),
        ("SCHIEBER_1500", "schieber", {"target": 1500}),
    ],
)
def test_a_match_has_the_logs_target(kind, rules, options):
    (record,) = swisslos(logged(HANDS[0], jassTyp=kind))
    assert (record.rules, record.options) == (rules, options)


def test_no_card_is_lost_when_our_count_reaches_the_target_first():
    verdicts = check(swisslos(*(logged(hand, jassTyp="SCHIEBER_50") for hand in HANDS)))
    assert [(each["score"], each["match_winners"]) for each in verdicts] == [
        (s, []) for s in SCORES
    ]


def test_a_match_that_ends_with_its_log_has_winners():
    hand = next(h for h in HANDS if max(score(h)) > max(score(h.rewound(h.ply - 1))))
    (verdict,) = check(swisslos(logged(hand, jassTyp=f"SCHIEBER_{max(score(hand))}")))
    assert verdict["match_winners"]
