"""Every answer to every step of every course, and how the course keeps its progress."""

import re
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

from cardtable.art.jass import face
from cardtable.art.primitives import Art, Twice
from cardtable.coach import course
from cardtable.engine.viewer import Person
from cardtable.games import GAMES, game_of
from cardtable.games.jass.course.display import Rung
from cardtable.games.jass.events import Played
from cardtable.games.jass.telling.words import DECK
from cardtable.games.loveletter.rules.cards import NAMES
from cardtable.language import LANGUAGES, catalogue
from cardtable.presenter.course import CoursePresenter, StepPresenter
from cardtable.storage.settings import Settings
from cardtable.tables.match import Match
from cardtable.ui.kit.surfaces import ASSETS

STEPS = {
    game: {f"{c.name}/{at}": step for c in package.course for at, step in enumerate(c.steps, 1)}
    for game, package in GAMES.items()
    if package.course
}
RELEASED = {
    "jass": "take-the-trick trump-in give-nothing feed-your-partner cash-your-winners draw-trumps "
    "leave-partners-trumps keep-your-winners choose-your-trump push-a-weak-hand",
    "coiffeur": "fit-the-row wait-for-a-hand",
    "differenzler": "count-your-trumps duck-in-time",
    "loveletter": "keep-the-high-card use-what-you-know count-the-cards duel-with-a-high-card "
    "shed-a-known-card",
}
every_course = pytest.mark.parametrize("game", STEPS)


def settle(step):
    step.skip_pause()
    step._shown.advance(0, at_once=True)
    return step


def opened(game, name, **person):
    return settle(StepPresenter(STEPS[game][name], Person(**person), 0, lambda: None))


def displays(step):
    """Yield what the step shows at each beat, in each deck, until nothing more happens."""
    while True:
        for deck in DECK.choices:
            with patch.object(step.viewer, "person", Person(preferences={"deck": deck})):
                yield deck, step.display
        step.skip_pause()
        if not step.advance(0).redraw:
            return


def art_in(value, deck):
    """Yield the name of each picture that a display's cards and symbols need."""
    if isinstance(value, Rung | Played):
        assert value.card in range(36)
        yield from art_in(face(value.card, deck, ""), deck)
    elif isinstance(value, Art | Twice):
        yield from art_in([*vars(value).values()], deck)
    elif isinstance(value, str) and "/" in value:
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from art_in(each, deck)


@pytest.mark.parametrize("game", ["jass", "coiffeur", "differenzler"])
def test_every_beat_of_every_step_has_its_art_in_both_decks(game):
    for name, written in STEPS[game].items():
        step = StepPresenter(written, Person(), 0, lambda: None)
        shown = [*displays(step)]
        if not written.whole_hand:
            step.choose(next(key for key, fault in step.faults.items() if fault is None))
            shown += displays(step)
        needed = {art for deck, display in shown for art in art_in(display, deck)}
        assert [art for art in needed if not (ASSETS / f"{art}.svg").exists()] == [], name


def answers(step):
    """Return what can be answered, by name: buttons or, at the table, every legal move."""
    if step.step.quiz:
        return {option.label: option.key for option in step.options}
    names = step.teller.game.move_names(0)
    return {names[key]: key for key in {*step.faults, *(each.key for each in step.options)}}


def right_answers(step):
    return {name for name, key in answers(step).items() if step.faults.get(key, "illegal") is None}


def wrong_keys(step):
    """Return every wrong answer, with the cards that the rules refuse."""
    keys, view = set(answers(step).values()), step._view
    if step.turn and hasattr(step.turn, "aimed"):
        keys |= {
            step.turn.aimed(card)
            for card in step.turn.hand
            if not step.turn.can_play(card) and not step.turn.returning
        }
    elif step.turn:
        keys |= {card for card in range(36) if view.hand[0] >> card & 1}
    return [key for key in keys if step.faults.get(key, "illegal") is not None]


@cache
def taken(game, name):
    """Give every answer. Return the presenter, and every reason that a wrong one has had."""
    step, reasons = opened(game, name), []
    before = step._shown.picture
    for key in wrong_keys(step):
        step.choose(key)
        assert (step.task.status, step.solved) == ("wrong", False), name
        assert settle(step)._shown.picture is before, name
        reasons.append(step._fault)
    for key in [key for key, fault in step.faults.items() if fault is None]:
        step = opened(game, name) if step.solved else step
        step.choose(key)
        assert (settle(step).task.status, step.turn) == ("right", None), name
    return step, reasons


def words(game, name, **person):
    """Return all that the step says to that person, from its sentence to its reasons."""
    step, reasons = taken(game, name)
    texts = [step.step.text, step.step.task, step.step.praise]
    with patch.object(step.viewer, "person", Person(**person)):
        told = [*map(step._say, texts), *map(step.viewer.say, reasons)]
        return [*told, *(option.label for option in step.options), *labels(step.display)]


def labels(value):
    """Yield the texts in a display, which is made of tuples, lists and dictionaries."""
    if isinstance(value, str) and "/" not in value:
        yield value
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from labels(each)


@every_course
def test_every_step_has_a_right_and_a_wrong_answer_and_each_is_told_so(game):
    for name, written in STEPS[game].items():
        step, reasons = taken(game, name)
        if written.whole_hand:
            table = step.whole_hand()
            assert (table.match.ply, table.match.turn, table.store) == (0, 0, None), name
            continue
        assert step.solved, name
        assert reasons, name
        if not written.quiz and (count := getattr(step._view, "played_count", [0])[0]):
            assert step._table.match.states[-1].played_count[0] == count // 4 * 4 + 4, name
            assert len(step.display.picture.trick) == 4, "the trick stays in sight"
            assert step.display.taker == step.display.picture.trick[-1].taker, name


@every_course
def test_each_part_ends_in_a_whole_hand_and_each_step_has_one_sentence(game):
    assert all(c.steps[-1].whole_hand for c in {c.part: c for c in GAMES[game].course}.values())
    assert [name for name, step in STEPS[game].items() if re.search(r"[.!?] ", step.text)] == []


@every_course
def test_no_term_is_used_before_it_is_taught(game):
    said = ""
    for name, step in STEPS[game].items():
        # A Love Letter card may lie in the hand before its own step, since it says what it does.
        for term in {*re.findall(r"\*(.+?)\*", step.text)} - {*map(str.title, NAMES)}:
            assert not re.search(rf"\b{term.removesuffix('s')}(s|ed|ing)?\b", said, re.I), (
                name,
                term,
            )
        # A thing "is called" by its name long before anyone calls a trump.
        said += " ".join(words(game, name)).replace(", called ", " ") + " "


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_is_filled_in_and_swiss_cards_keep_their_names(code):
    french = ["Jack", "Queen", "jacks", "queens", "Spades", "Hearts", "Clubs", "Diamonds"]
    french = re.compile(rf"\b({'|'.join(map(catalogue(code).gettext, french))})\b")
    for game, steps in STEPS.items():
        for name, step in steps.items():
            told = words(game, name, language=code, preferences={"deck": "swiss"})
            assert told[0].count("*") == step.text.count("*"), name
            assert not re.search("[{}]", " ".join(told)), name
            assert game == "loveletter" or not french.search(" ".join(told)), name


@pytest.mark.parametrize("game", ["jass", "differenzler"])
def test_the_cards_that_nobody_has_seen_change_no_verdict(game):
    for name, step in STEPS[game].items():
        if step.goal and step.stage.hidden_tricks:
            other = replace(step, stage=replace(step.stage, seed=7))
            record = other.stage.record
            faults = course.judge(other, Match.at(game_of(record), record))
            assert record.hands != step.stage.record.hands
            right = lambda faults: {move for move in faults if faults[move] is None}
            assert right(faults) == right(taken(game, name)[0].faults), name


@pytest.mark.parametrize(
    ("game", "name", "right"),
    [
        ("jass", "follow-suit/3", "Mara"),
        ("jass", "puur-and-nell/4", "C6, D7"),
        ("jass", "give-nothing/1", "25"),
        ("jass", "give-nothing/2", "45"),
        ("jass", "push-a-weak-hand/1", "push"),
        ("jass", "melds/3", "Them"),
        ("jass", "the-slate/3", "270"),
        ("jass", "the-slate/5", "257"),
        ("jass", "draw-trumps/1", "H9, HJ"),
        ("jass", "leave-partners-trumps/2", "Queen"),
        ("jass", "leave-partners-trumps/4", "CA, SA"),
        ("jass", "read-the-discards/2", "DA"),
        ("jass", "signals/2", "C7, C9"),
        ("coiffeur", "fit-the-row/2", "diamonds"),
        ("differenzler", "count-your-trumps/2", "predict 51"),
        ("loveletter", "count-the-cards/1", "guard 1 prince"),
        ("loveletter", "read-the-rivals/1", "guard 1 princess"),
        ("loveletter", "shed-a-known-card/1", "priest 1, priest 2, prince 0"),
    ],
)
def test_exactly_the_answers_that_do_the_task_are_right(game, name, right):
    assert right_answers(taken(game, name)[0]) == set(right.split(", "))


@pytest.mark.parametrize(
    ("game", "name", "wrong", "reason"),
    [
        ("jass", "puur-and-nell/2", "HJ", "Puur of Hearts wins too, but the Nell of Hearts is"),
        ("jass", "puur-and-nell/2", "DA", "King of Hearts is a trump, and your Ace of Diamonds is"),
        ("jass", "trump-in/3", "H8", "No undertrumping"),
        ("jass", "signals/2", "D7", "Your partner threw the Six of Diamonds"),
        ("loveletter", "use-what-you-know/2", "guard 2 baron", "that needs luck"),
        ("loveletter", "use-what-you-know/2", "guard 2 king", "it is elsewhere"),
        ("loveletter", "the-highest-three/4", "prince 2", "Princess: you know that it is else"),
        ("loveletter", "count-the-cards/2", "guard 1 baron", "that guess has just failed"),
        ("loveletter", "read-the-rivals/1", "guard 1 prince", "would have lost the comparison"),
    ],
)
def test_a_wrong_move_gets_its_own_reason(game, name, wrong, reason):
    (step := opened(game, name)).turn.play(step.teller.game.read_move(wrong, 0))
    assert reason in step.task.text


def test_a_factor_is_asked_of_a_hand_without_a_bonus():
    step = taken("coiffeur", "fit-the-row/3")[0]
    assert right_answers(step) == {str(3 * step._view.card_points[0, 0])}


def test_adding_up_the_melds_gives_the_wrong_side():
    assert taken("jass", "melds/3")[0]._view.announced[0].tolist() == [100, 150, 100, 0]


def test_a_wrong_card_lands_and_comes_back():
    (step := opened("jass", "take-the-trick/1")).turn.play(six := answers(step)["H6"])
    step.advance(0.5)
    assert (step.display.picture.trick[-1].card, step.turn) == (six, None)
    assert step.advance(1).redraw
    assert six in step.display.picture.hand
    assert step.turn


def test_a_quiz_hides_who_wins_and_a_forced_card_is_left_to_the_learner():
    quiz = opened("jass", "follow-suit/3")
    assert (quiz.display.winning, "Takes the trick" in labels(quiz.display)) == (None, False)
    assert "Takes the trick" in labels(taken("jass", "follow-suit/3")[0].display)
    assert not opened("jass", "follow-suit/1", play_forced=True).solved


def at_course(store, game="jass"):
    settings = store.settings()

    def change(name, value):
        setattr(settings, name, value)
        store.save_settings(settings, name)

    return CoursePresenter(game, Person(), settings, change, 0)


def test_progress_is_kept_at_each_step_and_a_skipped_one_keeps_the_chapter_open(store):
    first, second = at_course(store), at_course(store)
    first.step.finish()
    second.open(second.chapter, 0, 2)
    second.step.finish()
    later = at_course(store)
    assert (later.index, later.row.steps, later.row.finished) == (1, [True, False, True], False)
    later.step.finish()
    assert at_course(store).chapter.name == "follow-suit"


@every_course
def test_a_chapter_that_a_release_has_ticked_stays_so(game):
    names = RELEASED[game].split()
    left = course.unfinished(Settings(learnt={game: names}), game)
    assert len(left) == len(GAMES[game].course) - len(names)
