"""Which lessons are told, and what the window and the pages show of them."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from html import unescape

import msgspec
import pytest
from msgspec.structs import replace

from cardtable.coach import lessons, wording
from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach, mistakes_in
from cardtable.engine.lesson import CardGroup, Lesson, Step
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, make_game, review_model_of, teller_of
from cardtable.language import LazyText
from cardtable.presenter.lesson import TABS, LessonPresenter
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.practice import practise
from cardtable.ui.screens.study.puzzle import PuzzleScene
from tests.support import jass, love_letter, play_on, random_match, viewer
from tests.web.seats import at_the_end_of, page

LONG = (
    "Noemi hat im dritten Stich auf Trumpf eine Schelle verworfen und auch später nie mehr "
    "gestochen, *also liegen alle übrigen Trümpfe bei deinem Partner oder bei Mara.*"
)


@dataclass
class MadeUp:
    """Stands in for a game's fact."""

    text: str
    seat: int = 1

    def step(self):
        groups = [CardGroup([1, 2, 3], LazyText("gespielt"), ringed=[0])] * 3
        return Step(LazyText(self.text), [0], groups, self.seat, LazyText("Keine Trümpfe"))


@cache
def played(name):
    return random_match(make_game(name), seed=3)


@pytest.fixture
def teach(monkeypatch):
    """Return a function that makes a game's lessons from the texts given for a view."""

    def teach(game, texts_of):
        def lesson(view, poor, better):
            facts = [*map(MadeUp, texts_of(view))]
            idea, advice = review_model_of(game).ideas[0], LazyText("Also: Spiel das Schilten-Ass.")
            return Lesson(idea, facts, advice, LazyText(LONG)) if facts else None

        monkeypatch.setattr(review_model_of(game), "lesson", lesson)

    return teach


def blunder_at(match, ply, seat=0, best=None):
    """Return a verdict by which every move but one loses 40, the one played too."""
    game, move = match.game, match.game.read_move(match.record.moves[ply], seat)
    legal = match.view(seat, ply).legal[0].nonzero()[0].tolist()
    best = game.read_move(best, seat) if best else next(each for each in legal if each != move)
    options = [MoveValue(best, 30, 1, 0, 0, "good", 99, {})]
    options += [MoveValue(each, -10, 1, 40, 1, "blunder", 99, {}) for each in legal if each != best]
    truth = review_model_of(game).holders(match.states[ply])[0]
    return Verdict(options, move, truth.astype(float).tolist(), "judge")


def coach_of(match, plies, **verdict):
    names = local_names(match.game.players)
    coach = Coach(None, PastHand(match.record, 0, names, Setup.of(match.game)))
    coach.review.verdicts = {ply: blunder_at(match, ply, **verdict) for ply in plies}
    return coach


def presented(coach, ply):
    teller = teller_of(coach.review.game, Viewer(names=coach.hand.names))
    return LessonPresenter(coach, teller, ply)


def stored(store, match):
    match_id = store.add_match(Setup.of(match.game), 0, local_names(match.game.players))
    return store.save_hand(match_id, match.progress(0), None)


@pytest.mark.parametrize(("texts", "grade"), [(["a", "b"], "blunder"), ([], "inaccuracy")])
def test_a_stored_verdict_needs_a_lesson_for_its_grade_and_keeps_its_puzzle(
    sitter, store, teach, texts, grade
):
    match = played("loveletter")
    teach(match.game, lambda view: texts)
    hand, ply = stored(store, match), match.choices(0)[0]
    text = msgspec.json.encode(blunder_at(match, ply)).decode()
    store.reviews.save(hand, VerdictRow(ply, text, 40, True))
    store.puzzles.add(Puzzle(hand, ply), "loveletter", "")
    chosen = Coach(store, PastHand.stored(store.last_hand())).review.verdicts[ply].chosen
    assert (chosen.grade, chosen.loss, chosen.value) == (grade, 40, 0)
    assert mistakes_in(store, store.last_hand()) == (grade == "blunder")
    practise(sitter.app, "loveletter")
    assert isinstance(sitter.scene, PuzzleScene)


@pytest.mark.parametrize("texts", [["a", "b"], []])
def test_only_a_mistake_with_a_lesson_becomes_a_puzzle(store, teach, monkeypatch, texts):
    match = played("jass")
    teach(match.game, lambda view: texts)
    stored(store, match)
    coach, ply = Coach(store, PastHand.stored(store.last_hand())), match.choices(0)[1]
    coach.review.decisions = {ply: coach.review.decisions[ply]}
    monkeypatch.setattr(
        "cardtable.coach.review.evaluate_decision", lambda *_: blunder_at(match, ply)
    )
    with ThreadPoolExecutor(1) as workers:
        coach.review.start(workers)
    coach.collect()
    assert coach.is_puzzle(ply) == bool(texts) == bool(coach.counts["blunder"])


def stored_review(store, match, verdict, ply):
    hand = stored(store, match)
    store.reviews.save(hand, VerdictRow(ply, msgspec.json.encode(verdict).decode(), 40, False))
    return hand


def test_a_stored_verdict_is_read_with_one_lesson_and_not_one_for_each_move(store, teach):
    match, asked = played("jass"), []
    teach(match.game, lambda view: asked.append(view) or ["a", "b"])
    ply = match.choices(0)[1]
    stored_review(store, match, verdict := blunder_at(match, ply), ply)
    Coach(store, PastHand.stored(store.last_hand()))
    assert len(verdict.options) > 2 > len(asked)


def test_an_idea_that_cost_only_an_inaccuracy_can_be_practised(sitter, store, teach):
    match = played("loveletter")
    teach(match.game, lambda view: ["a", "b"])
    ply, idea = match.choices(0)[0], review_model_of(match.game).ideas[0].name
    best, *rest = (verdict := blunder_at(match, ply)).options
    options = [best, *(replace(each, grade="inaccuracy") for each in rest)]
    hand = stored_review(store, match, replace(verdict, options=options), ply)
    store.reviews.report(hand, "judge", 3, {idea: 3})
    practise(sitter.app, "loveletter", idea)
    sitting = sitter.scene.table.sitting
    assert (sitting.puzzle, sitting.has_more) == (Puzzle(hand, ply), False)


def test_a_review_names_both_moves_before_its_reason_and_a_puzzle_keeps_the_answer(teach):
    match = played("jass")
    teach(match.game, lambda view: ["Clue one.", "Clue two."])
    shown = presented(coach_of(match, [ply := match.choices(0)[-1]]), ply)
    teller, view, verdict = shown.teller, shown.view, shown.verdict
    assert wording.commentary(teller, view, verdict, shown.picture).startswith(
        f"Played: {shown.lines[0].name}. That costs 40 points on average. Also: Spiel"
    )
    asked = wording.comment(teller, view, verdict.chosen, verdict.best)
    assert asked == "This move costs 40 points on average. Clue one. Clue two."


@pytest.mark.parametrize(("totals", "is_said"), [([0, 0], False), ([200, 1490], True)])
def test_a_good_move_is_put_down_to_the_match_only_when_that_is_at_stake(totals, is_said):
    match = jass(["SJ SK S6 HA H10 H7 CA C8 C7"], "spades", totals=totals)
    good, teller = MoveValue(0, 0, 1, 1, 1, "good", 9, {}), teller_of(match.game, viewer())
    assert ("nearly won or lost" in wording.comment(teller, match.view(0), good, good)) == is_said


@pytest.mark.parametrize(
    ("name", "shown"), [("jass", ["+11", "+8"]), ("loveletter", ["11%", "8%"])]
)
def test_a_shown_value_is_the_best_one_less_the_shown_loss(name, shown):
    best, other = (MoveValue(0, 10.6 - loss, 1, loss, 1, "good", 9, {}) for loss in (0, 3.4))
    assert [wording.value_of(each, best, played(name).game) for each in (best, other)] == shown


def test_how_it_goes_on_reaches_the_ninth_trick(sitter, teach):
    match = played("jass")
    teach(match.game, lambda view: ["a", "b"])
    ply = match.choices(0)[0]
    sitter.app.open(scene := LessonScene(sitter.app, coach_of(match, [ply]), ply))
    scene.show("lines")
    sitter.wait(0)
    assert sitter.app.frame.texts.count("9.") == 2
    assert not sitter.overflows


def test_the_windows_lesson_says_who_pushed(sitter, teach):
    match = play_on(jass(["SJ SK S6 HA H10 H7 CA C8 C7"], "push hearts"))
    teach(match.game, lambda view: ["a", "b"])
    sitter.app.open(LessonScene(sitter.app, coach_of(match, [2]), 2))
    sitter.wait(0)
    assert "You pushed" in sitter.texts


def test_a_repeated_lesson_points_to_the_first_and_is_left_out_of_the_leafing(sitter, teach):
    match = played("jass")
    first, other, again, none = match.choices(0)[1:5]
    texts = {first: ["a", "b"], other: ["a", "c"], again: ["b", "a"], none: []}
    by_count = {int(match.view(0, ply).played_count[0]): each for ply, each in texts.items()}
    teach(match.game, lambda view: by_count[int(view.played_count[0])])
    coach = coach_of(match, texts)
    repeat = presented(coach, again)
    assert (repeat.first, repeat.steps, repeat.plies) == (first, [], [first, other, again])
    assert repeat.note.startswith("The same lesson as before (Trick ")
    sitter.app.open(scene := LessonScene(sitter.app, coach, again))
    sitter.wait(0)
    sitter.click("first")
    assert scene.lesson.plies == [first, other]
    for key, ply, label in (("right", other, "Back to the result"), ("left", first, "Next lesson")):
        sitter.press(key)
        assert (scene.lesson.ply, label in sitter.texts) == (ply, True)


@pytest.mark.parametrize(
    ("made", "better", "title"),
    [("prince", "king", "pays off this time too"), ("king", "prince", "was unlucky this time")],
)
def test_the_honest_line_follows_the_real_cards(teach, made, better, title):
    cards = "priest king", "baron countess guard guard"
    match = play_on(love_letter(*cards, f"priest 1, countess, guard 1 {made}"))
    teach(match.game, lambda view: ["a", "b"])
    lesson = presented(coach_of(match, [2], best=f"guard 1 {better}"), 2)
    assert lesson.this_time[0] == f"The better move {title}"
    assert (lesson.cost, lesson.clues) == ((40, "wins", "in 100 rounds"), {1})


def test_a_hint_without_a_lesson_says_what_the_move_means(teach, monkeypatch):
    match = played("jass")
    ply = match.choices(0)[1]
    teach(match.game, lambda view: [])
    monkeypatch.setattr(review_model_of(match.game), "intent", lambda view, move: move)
    verdict = blunder_at(match, ply)
    assert lessons.hint(match.game, match.view(0, ply), verdict).lesson is verdict.best


@pytest.mark.parametrize("name", GAMES)
def test_both_clients_show_three_long_steps_and_every_tab(sitter, teach, name):
    match = played(name)
    teach(match.game, lambda view: [f"{number}. {LONG}" for number in range(3)])
    ply = match.choices(0)[-1]
    coach = coach_of(match, [ply])
    _room, session = at_the_end_of(match, 0, "de")
    session.last.coach = coach
    coach.review.decisions = {ply: coach.review.decisions[ply]}
    sitter.app.change("language", "de")
    sitter.app.open(LessonScene(sitter.app, coach, ply))
    for number, tab in enumerate(TABS, 1):
        sitter.wait(0)
        sitter.press(str(number))
        html = page(session, show="review", tab=tab).partition("<main")[2]
        for shown in (sitter.texts, unescape(re.sub("<.*?>", "", html))):
            assert f"2. {LONG.replace('*', '')}" in shown
            assert ("Keine Trümpfe" in shown) == (tab == "position")
            assert ("±" in shown) == (tab == "moves")
    assert not sitter.overflows


def test_the_pages_replay_asks_why_and_one_question_waits_at_a_time():
    match = play_on(
        love_letter("priest king", "baron countess guard", "priest 1, countess, guard 1 king")
    )
    _room, session = at_the_end_of(match, 1)
    at = {stop.ply: str(index) for index, stop in enumerate(session.last.stops)}
    assert "show=why" not in page(session, show="replay", at=at[2])
    assert f"show=why&amp;at={at[3]}" in page(session, show="replay", at=at[3])
    for ply in (3, 1, 3):
        assert "Thinking…" in page(session, show="why", at=at[ply])
    (coach,) = session.reviews.queue
    coach.review.verdicts = {2: blunder_at(match, 2)}
    session.reviews.tick()
    answer = page(session, show="why", at=at[3])
    assert 'class="steps"' in answer
    assert "Played · Blunder · −40" in answer
    assert not session.await_answer()
