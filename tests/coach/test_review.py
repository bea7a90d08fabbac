from functools import cache

import numpy as np
import pytest

from cardtable.coach.evaluation import evaluate_decision, first_stage
from cardtable.engine.verdict import grade
from cardtable.games import GAMES, make_game, make_player
from cardtable.players.base import play_hands
from tests.benchmarks.review import decisions
from tests.engine.test_hidden_cards import indistinguishable_matches
from tests.players.test_search import JASS, last_choices
from tests.support import (
    jass,
    legal,
    love_letter,
    random_match,
    replies,
    rng,
    run,
    score,
    some_tables,
)


def judged(match, text=None, evaluate=evaluate_decision):
    played = text and match.game.read_move(text, match.turn)
    return evaluate(match.game, match.view(match.turn), played, 1)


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
    assert grade(loss, error, GAMES[game].review_model.thresholds) == expected


@some_tables
def test_a_verdict_covers_every_move_and_uses_no_hindsight(game):
    match, other, _ = next(indistinguishable_matches(game, 1))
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


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(GAMES["jass"].review_model, "budget", 0)


def test_with_every_card_known_a_value_is_what_hard_players_make_of_the_move(few_deals):
    states, hard = last_choices(JASS, (0, 0), played=28), [make_player("hard", JASS)]
    for row in range(12):
        state = states.take([row])
        for option in first_stage(JASS, JASS.view(state, state.turn), None, 1).options:
            after = JASS.step(state, np.array([option.move]))
            end = play_hands(JASS, after, hard, np.zeros((1, 4), int), rng())
            assert option.value == JASS.payoff(end)[0, state.turn[0]]


@pytest.mark.parametrize("seat", [2, 3])
def test_a_card_is_credited_with_its_own_trick(seat, few_deals):
    hands = [f"H{rank}" for rank in (7, 8, 10, "Q")]
    hands[seat], before = "HJ H6", hands[:seat]
    match = jass(hands, " ".join(["hearts", *before]))
    verdict = judged(match)
    puur, six = (verdict.option(match.game.read_move(card, seat)) for card in ("HJ", "H6"))
    assert (puur.facts["trick"], puur.facts["match_against"]) == (1, 0)
    assert six.facts["trick"] < 1


@cache
def last_guess():
    """A round's last move, with a best and a second-best guess that both depend on luck."""
    for seed in range(100):
        whole = random_match(make_game("loveletter", "classic", 2), seed=seed)
        match = whole.rewound(whole.ply - 1)
        view = match.view(match.turn)
        if view.pile_size[0] == 0 and "guard" in min(legal(match)) and len(legal(match)) > 6:
            options = judged(match, evaluate=first_stage).options
            if options[0].error > 1 and options[1].loss > 10 and options[1].error > 1:
                return match.game, view, options[0].move, options[1].move
    raise AssertionError("no such round")


def test_errors_are_as_wide_as_the_scatter_between_seeds():
    game, view, best, second = last_guess()
    verdicts = [first_stage(game, view, None, seed) for seed in range(40)]
    for move, figure, error in (
        (best, "value", "error"),
        (second, "value", "error"),
        (second, "loss", "loss_error"),
    ):
        options = [verdict.option(move) for verdict in verdicts]
        figures, errors = ([getattr(each, name) for each in options] for name in (figure, error))
        assert np.mean(errors) == pytest.approx(1.96 * np.std(figures), rel=0.25)


def test_deals_go_to_the_move_played_and_to_a_grade_in_the_balance(monkeypatch):
    game, view, _, second = last_guess()
    monkeypatch.setattr(GAMES["loveletter"].review_model, "thresholds", (1, 2, 3))
    verdict = first_stage(game, view, second, 1)
    clear = verdict.chosen
    assert clear.deals > verdict.options[-1].deals
    monkeypatch.setattr(GAMES["loveletter"].review_model, "thresholds", (1, 2, clear.loss))
    assert first_stage(game, view, second, 1).chosen.deals > clear.deals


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
        assert each["steps"] or each["grade"] in ("good", "inaccuracy")
    assert "from 0 to 1" in run("review", "-", "--seat", 2, text=text).stdout


def test_the_trick_that_ends_the_match_is_credited_too(few_deals):
    match = jass(["HJ"], "hearts", options={"melds": False, "stoeck": False}, totals=[1499, 0])
    assert judged(match, "HJ").chosen.facts["trick"] == 1


def test_the_last_tricks_are_judged_closely():
    game = make_game("jass")
    late = [view for view, _ in decisions(game, "medium", 45) if view.played_count[0] >= 24]
    assert (
        np.mean([o.error for view in late for o in evaluate_decision(game, view, None, 1).options])
        < 2.5
    )


def test_the_command_gives_a_lessons_steps_with_their_evidence():
    match = love_letter("priest king", "baron countess guard", "priest 1, countess, guard 1 prince")
    result = run("review", "-", "--seat", 0, "--seed", 1, "--json", text=match.record.to_json())
    last = replies(result)[0]["decisions"][-1]
    assert (last["grade"], set(last["steps"][0])) == ("blunder", {"text", "moves"})
    assert last["steps"][0]["moves"] == [0]
    assert last["lesson"].startswith(" ".join(step["text"] for step in last["steps"]))
    assert last["lesson"].endswith(last["why"])
    assert "*" not in last["lesson"]


def test_a_chance_is_never_negative_even_if_its_loss_comes_from_luckier_deals(monkeypatch):
    match = love_letter("priest king", "baron countess guard", "priest 1, countess")
    lucky = lambda self, move, best: (0.0 if move == best else 104.0, 1.0)
    monkeypatch.setattr("cardtable.coach.evaluation.Evaluation.loss", lucky)
    figures = {(each.value, each.loss) for each in judged(match, None, first_stage).options}
    assert figures == {(100, 0), (0, 104)}
