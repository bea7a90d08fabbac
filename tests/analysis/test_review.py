import pytest

from cardtable.analysis.judge import judge
from cardtable.analysis.measures import MEASURES
from cardtable.analysis.verdict import grade
from cardtable.games import make_game
from tests.engine.test_hidden_cards import twins
from tests.support import jass, legal, love_letter, random_match, replies, run, score, some_tables


def judged(match, text=None):
    played = text and match.game.read_move(text, match.turn)
    return judge(match.game, match.view(match.turn), played, 1)


@pytest.mark.parametrize(
    ("game", "loss", "error", "expected"),
    [
        ("jass", 5.9, 0, "good"),
        ("jass", 6, 1, "inaccuracy"),
        ("jass", 15, 1, "mistake"),
        ("jass", 35, 1, "blunder"),
        ("jass", 40, 38, "good"),
        ("loveletter", 2, 1, "inaccuracy"),
        ("loveletter", 5, 1, "mistake"),
        ("loveletter", 12, 1, "blunder"),
    ],
)
def test_grades(game, loss, error, expected):
    assert grade(loss, error, MEASURES[game].thresholds) == expected


@some_tables
def test_a_verdict_covers_every_move_and_uses_no_hindsight(game):
    match, other, _ = next(twins(game, 1))
    verdict = judged(match)
    assert {game.move_names(match.turn)[each.move] for each in verdict.options} == legal(match)
    assert verdict == judged(other)


def test_a_sure_hand_is_valued_exactly_and_unmultiplied():
    match = jass(["S6 S7 S8 S9 S10 SJ SQ SK SA"], "spades", options={"melds": False})
    verdict = judged(match, "S6")
    assert {(each.value, each.error, each.grade) for each in verdict.options} == {(277, 0, "good")}
    assert verdict.best.move == verdict.played


def test_the_last_trick_is_worth_what_it_scores():
    whole = random_match(make_game("jass", "schieber"), seed=3)
    match = whole.rewound(whole.ply - 1)
    us, them = score(whole)[match.turn % 2], score(whole)[1 - match.turn % 2]
    assert judged(match).best.value * whole.states[-1].multiplier[0] == us - them


def test_missing_a_known_card_is_a_blunder():
    match = love_letter("priest king", "baron countess guard", "priest 1, countess")
    verdict = judged(match, "guard 1 princess")
    assert (verdict.best.value, verdict.chosen.grade) == (100, "blunder")


def test_the_command_answers_each_record():
    match = random_match(make_game("loveletter", "2019", 2), seed=1)
    text = match.record.to_json()
    result = run("review", "-", "--seat", 1, "--seed", 3, "--json", text=f"{text}\n{{}}\n{text}\n")
    first, broken, again = replies(result)
    assert (result.returncode, broken["ok"], again) == (1, False, first)
    assert [each["index"] for each in first["decisions"]] == match.choices(1) != []
    for each in first["decisions"]:
        assert each["played"] == match.record.moves[each["index"]]
        assert each["best"] == each["options"][0]["move"]
    assert "from 0 to 1" in run("review", "-", "--seat", 2, text=text).stdout
