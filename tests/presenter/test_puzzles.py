"""The puzzles' hub, sittings and tables, as plain values and in the window."""

import re
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from cardtable.coach import daily
from cardtable.coach.continuations import told
from cardtable.coach.puzzles import bank
from cardtable.coach.puzzles.rating import PuzzleRating
from cardtable.coach.trend import recent_change
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, make_game, review_model_of, teller_of
from cardtable.games.loveletter import coach as love_letter_coach
from cardtable.presenter.lesson import LessonPresenter
from cardtable.presenter.puzzle import Outcome, PuzzlePresenter, PuzzleTable
from cardtable.presenter.puzzle_hub import PuzzleHub
from cardtable.presenter.sittings import RatedSitting, StreakRun, ThemeSitting
from cardtable.presenter.table import TablePresenter
from cardtable.storage.puzzles import Attempt
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.screens.study.daily import DailyScene
from tests.support import full_disk, jass, viewer
from tests.ui.puzzles import answer

USUAL, IDEAS = Setup("jass"), review_model_of(make_game("jass")).ideas


@pytest.fixture
def ladder(monkeypatch):
    """Replace the bank by 30 copies of a puzzle, rated from 800 in steps of 50, on ten ideas."""
    model = min(bank.bundled("jass"), key=lambda each: (each.rules != "chibre", len(each.moves)))
    puzzles = [
        replace(model, id=str(n), rating=800 + 50 * n, idea=IDEAS[n % 10].name) for n in range(30)
    ]
    monkeypatch.setattr(bank, "bundled", lambda game: puzzles * (game == "jass"))
    return puzzles


def attempt(solved, idea="", rated=True, days_ago=0):
    return Attempt("", idea, solved, rated, 1200, time.time() - days_ago * 86_400)


def asked(sitting, *answers):
    """Give these answers while the sitting has puzzles, and return those puzzles."""
    puzzles = []
    for right in answers:
        if sitting.go_on():
            puzzles.append(sitting.puzzle)
            sitting.answer(right)
    return puzzles


def test_the_rating_is_elos_and_counts_only_rated_attempts():
    assert PuzzleRating([attempt(True)]).value == 1280
    assert PuzzleRating([attempt(False), attempt(True, rated=False)]).value == 1120
    assert PuzzleRating([attempt(True)] * 9).since(0) == []
    rating = PuzzleRating([attempt(True, days_ago=40)] * 12 + [attempt(False)])
    assert rating.since(time.time() - 86_400) == [value for _when, value in rating.history[-2:]]


def test_the_next_puzzle_follows_the_rating_and_only_a_first_try_is_rated(store, ladder):
    sitting = RatedSitting(store, USUAL)
    assert sitting.upcoming().rating == 1200
    ratings = [each.rating for each in asked(sitting, True, True, True)]
    assert ratings == sorted(set(ratings))
    sitting.answer(False)
    assert sitting.standing(viewer()) == "7 more puzzles until your rating"
    sitting = RatedSitting(store, USUAL)
    assert len(asked(sitting, *[False] * 27)) == 27
    assert sitting.standing(viewer()).startswith("Puzzle rating: ")
    assert len({each.puzzle for each in store.puzzles.attempts("jass")}) == 30
    asked(sitting, True)
    assert [each.rated for each in store.puzzles.attempts("jass")] == [True] * 30 + [False]
    assert sitting.standing(viewer()) == "Seen before, so not rated"


def test_a_theme_asks_five_of_its_idea_and_rates_none(store, ladder):
    ladder[:7] = [replace(each, idea=IDEAS[0].name) for each in ladder[:7]]
    puzzles = asked(sitting := ThemeSitting(store, USUAL, IDEAS[0]), False, *[True] * 8)
    assert ({each.idea for each in puzzles}, len({p.id for p in puzzles})) == ({IDEAS[0].name}, 5)
    assert sitting.standing(viewer()) == "Solved at the first try: 4 of 5"
    assert PuzzleHub(store, USUAL).rating.history == []


def test_five_in_a_row_repeat_no_contract_and_no_answer_to_a_call(store, ladder):
    calls = ["undenufe"] * 10 + ["obenabe", "hearts", "spades", "clubs"]
    card = ladder[0].hands[0][0]
    for moves in (lambda call: ([], [call]), lambda call: (["push", call], [card])):
        ladder[:] = [
            replace(
                ladder[0],
                id=f"{moves(call)}{n}",
                idea=IDEAS[0].name,
                rules="schieber",
                rating=1200 + 10 * n,
                moves=moves(call)[0],
                accept=moves(call)[1],
            )
            for n, call in enumerate(calls)
        ]
        puzzles = asked(ThemeSitting(store, USUAL, IDEAS[0]), *[True] * 5)
        assert sorted(each.call for each in puzzles) == sorted(set(calls))


def test_other_rules_come_late_and_are_announced(store, ladder):
    ladder[14] = replace(ladder[14], rules="schieber")
    sitting = RatedSitting(store, Setup("jass", "schieber"))
    warnings = []
    for _ in range(2):
        (puzzle,) = asked(sitting, True)
        warnings.append(sitting.other_rules(teller_of(make_game("jass", puzzle.rules), viewer())))
    assert warnings == ["", "Other rules than yours: Chibre"]


def test_a_rated_puzzle_that_was_left_waits_for_its_answer(store, ladder):
    ladder[9] = replace(ladder[9], rules="schieber")
    assert (first := RatedSitting(store, USUAL)).go_on()
    assert first.puzzle not in StreakRun(store, USUAL).unasked
    again = asked(RatedSitting(Store(), Setup("jass", "schieber")), True, True)
    assert again == [first.puzzle, ladder[9]]


def test_a_young_rating_claims_no_month():
    assert PuzzleRating([attempt(True)] * 9).first_shown is None
    said = [
        recent_change(-22, PuzzleRating([attempt(True, days_ago=days)] * 10).first_shown)
        for days in (0, 3, 31)
    ]
    assert re.fullmatch(r"−22 today −22 since \d\d\.\d\d\. −22 in 30 days", " ".join(said))


def test_no_lesson_calls_the_worse_move_the_readers():
    folder = Path(love_letter_coach.__file__).parent
    for path in (*folder.glob("*_lessons.py"), folder / "pair.py"):
        assert not re.findall(r"(?i)your (move|guess|duel|swap)\b|\byours\b", path.read_text()), (
            path
        )


def test_the_comparison_of_todays_deal_knows_that_a_low_score_can_be_good():
    own, level = daily.Result([136, 0, 4, 9], -136), daily.Result([35, 0, 4, 9], -35)
    assert level.figure(make_game("differenzler")) == "35"
    words = [a.compared(viewer(), b) for a, b in ((level, own), (own, level), (own, own))]
    assert words == ["Better than you", "Worse than you", "Same as you"]


def opened(store, wanted):
    """Return the table of the first bundled puzzle whose verdict is `wanted`, and its teller."""
    sitting = RatedSitting(store, USUAL)
    sitting.unasked = [next(each for each in sitting.unasked if wanted(each))]
    sitting.go_on()
    table = PuzzleTable(sitting)
    return table, teller_of(table.game, Viewer(names=table.names, me=table.seat))


def test_a_second_right_card_is_never_told_of_a_better_one(store):
    table, teller = opened(
        store,
        lambda p: (
            p.rules == "schieber"
            and len(p.accept) > 1
            and p.call == "undenufe"
            and len(p.moves) > 16
        ),
    )
    table.submit([each.move for each in table.verdict.options if each.sound][-1])
    outcome = Outcome(table)
    outcome.reword(lesson := LessonPresenter(outcome.coach, teller, outcome.ply))
    assert lesson.lines[1].word == ("Also good" if outcome.is_third_move else "Played")
    assert lesson.verdict.best.loss == 0
    assert lesson.measure.endswith("before the ×3") and lesson.lines_key.endswith("the ×3.")


def test_the_sheet_of_tricks_closes_easily_and_a_run_only_when_asked(sitter, store, ladder):
    model = next(p for p in bank.read(bank.path_of("jass", bank.FOLDER)) if len(p.moves) == 28)
    ladder[:] = [replace(model, id=each.id) for each in ladder]
    sitter.click("puzzles")
    sitter.click("run")
    sitter.my_turn()
    puzzle = sitter.scene
    for close in (lambda: sitter.press("e"), lambda: sitter.click("outside", across=0.01)):
        sitter.press("e")
        assert "Trick 7" in sitter.texts
        sitter.click("sheet")
        assert sitter.scene is not puzzle
        close()
        assert sitter.scene is puzzle
    answer(sitter, puzzle.table.verdict.best.move)
    sitter.press("e")
    assert sitter.scene.tricks.open
    sitter.press("escape", "escape")
    assert "your run ends at 1" in sitter.texts
    sitter.press("escape", "return", "escape")
    assert "your run ends at 1" in sitter.texts
    sitter.click(("answer", 1))
    assert "run" in sitter.controls


def test_the_sheet_has_the_melds_and_a_single_hand_no_goal(sitter):
    match = jass(["SA HA DA CA S6 S7 H6 H7 D6"], "hearts", "schieber")
    while match.ply < 6:
        match = match.after(int(match.view(match.turn).legal[0].argmax()))
    board = sitter.app.board(match.game, ["", "a", "b", "c"])
    picture = told(match, board.teller).pictures[-1]
    assert [(name, len(cards)) for name, cards in board.shown_cards(picture)] == [
        ("You · Meld 100", 4)
    ]
    sitter.app.open(DailyScene(sitter.app, daily.table(sitter.store, USUAL, daily.FIRST_DAY)))
    sitter.wait()
    assert sitter.scene.teller.summary() not in sitter.texts


def test_a_run_gets_harder_until_a_miss_and_keeps_its_best(store, ladder):
    run = StreakRun(store, USUAL)
    ratings = [each.rating for each in asked(run, *[True] * 4, False, True)]
    assert ratings == sorted(set(ratings)) and len(ratings) == 5
    assert run.standing(viewer()) == "The run is over · 4 in a row · A new best"
    asked(run := StreakRun(store, USUAL), True)
    assert run.standing(viewer()) == "1 in a row · Best: 4"
    hub = PuzzleHub(Store(), USUAL)
    assert (hub.best_run, hub.solved_today) == (4, 5)


def test_themes_come_weakest_first_by_their_last_ten(store, ladder):
    results = {3: [False] * 9 + [True] * 10, 5: [True, False], 7: [False, False, True]}
    for number, solved in results.items():
        for each in solved:
            store.puzzles.add_attempt("jass", attempt(each, IDEAS[number].name, days_ago=2))
    hub = PuzzleHub(store, USUAL)
    shown = [(IDEAS.index(t.idea), t.solved, t.tried, t.is_weakest) for t in hub.themes[:4]]
    assert shown == [(7, 1, 3, True), (5, 1, 2, False), (3, 10, 10, False), (0, 0, 0, False)]
    assert (len(hub.themes), hub.solved_today) == (10, 0)


def test_a_damaged_attempt_is_set_aside_and_a_full_disk_loses_none(store):
    for _ in range(2):
        store.puzzles.add_attempt("jass", attempt(True))
    first = "(SELECT min(id) FROM puzzle_attempts)"
    store.db.rows(f"UPDATE puzzle_attempts SET puzzle_rating = 'x' WHERE id = {first}")
    assert len(store.puzzles.attempts("jass")) == len(store.notices) == 1
    with full_disk():
        store.puzzles.add_attempt("jass", attempt(False))
        assert store.db.unsaved
    store.db.flush(at_once=True)
    assert [each.solved for each in Store().puzzles.attempts("jass")] == [True, False]


@pytest.mark.parametrize(("moves", "shown"), [("push hearts", ""), ("push hearts S6 S7", "S6 S7")])
def test_the_preview_has_the_open_trick_and_no_call(store, ladder, moves, shown):
    match = jass(["S6", "S7"], moves)
    ladder[:] = [replace(ladder[0], hands=match.record.hands, first=0, moves=match.record.moves)]
    cards = {seat: match.game.read_move(card, seat) for seat, card in enumerate(shown.split())}
    assert PuzzleHub(store, USUAL).preview.moves == cards


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("right", [True, False])
def test_an_answer_is_played_out_and_gets_its_lesson(store, name, right):
    sitting = RatedSitting(store, Setup(name))
    sitting.unasked = [max(sitting.unasked, key=lambda each: len(each.moves))]
    assert sitting.go_on()
    table = PuzzleTable(sitting)
    teller = teller_of(table.game, Viewer(names=table.names, me=table.seat))
    puzzle = PuzzlePresenter(table, shown := TablePresenter(table, teller, 0))
    shown.advance(1)
    move = table.verdict.best.move if right else table.verdict.played
    shown.turn.play(move)
    pictures = []
    for now in range(10, 400, 10):
        pictures.append(shown.picture)
        shown.advance(now)
        assert shown.turn is None
    assert puzzle.is_played_out
    assert any(map(teller.highlight, pictures))
    assert table.match.ply - table.asked.ply <= table.game.players
    assert [each.solved for each in store.puzzles.attempts(name)] == [right]
    outcome = Outcome(table)
    outcome.reword(lesson := LessonPresenter(outcome.coach, teller, outcome.ply))
    assert outcome.coach.lesson(outcome.ply).idea.name == sitting.puzzle.idea
    assert [line.word for line in lesson.lines][right] == "Played"
    assert lesson.verdict.played == move
    assert lesson.cost_name == ("You gain" if right else "Cost")
    assert not (right and "better move" in outcome.remark(lesson))
    assert f"Estimated difficulty: {sitting.puzzle.rating}" in outcome.standing(teller.viewer)


def test_enter_leads_from_the_hub_through_a_lesson_to_the_next_puzzle(sitter, store, ladder):
    sitter.click("puzzles")
    assert "No rating yet" in sitter.texts
    assert "mistakes" not in sitter.controls
    sitter.press("return")
    answer(sitter, sitter.scene.table.verdict.best.move)
    assert "Well played" in sitter.texts
    sitter.press("return")
    assert sitter.scene.table.sitting.puzzle.rating > 1200
    assert len(sitter.app.scenes) == 3
    sitter.press("escape")
    assert "1 solved today" in sitter.texts
    sitter.click("themes")
    sitter.click(("theme", IDEAS[9].name))
    assert "3 puzzles left" in sitter.texts
    sitter.press("escape", "escape")
    sitter.click(("game", "coiffeur"))
    assert not {"next", "run"} & set(sitter.controls)
