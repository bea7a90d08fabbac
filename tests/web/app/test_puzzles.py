"""The puzzles in the app."""

import pytest

from cardtable.coach.puzzles import bank
from cardtable.games import GAMES
from cardtable.presenter.sittings import THEME_LENGTH, best_run
from tests.web.app.school import answer, asked, classed, earn_a_rating, keep_a_mistake, tag


@pytest.mark.parametrize("game", GAMES)
def test_a_missed_puzzle_has_its_lesson_and_only_the_first_try_counts(visitor, game):
    visitor.open(tag(visitor.open(f"puzzles-{game}"), "next-puzzle")["href"])
    first = asked(visitor).hand.record
    assert "Find a good move" in visitor.page.text and not visitor.page.named("hint")
    page = answer(visitor, right=False)
    assert "There is a better move" in page.text and classed(page, "so")
    assert classed(visitor.open(tag(page, "tab-moves")["href"]), "moves")
    visitor.submit(again="")
    assert "Only the first try counts" in answer(visitor, right=True).text
    assert [(a.solved, a.rated) for a in visitor.store.puzzles.attempts(game)] == [(False, True)]
    visitor.submit(onward="")
    second = asked(visitor).hand.record
    visitor.submit(onward="")
    assert asked(visitor).hand.record == second != first


def test_a_reload_neither_dodges_nor_redoes_a_rated_puzzle(visitor):
    visitor.open("puzzle-loveletter")
    first = asked(visitor).hand.record
    earn_a_rating(visitor.store, "loveletter", ["", ""])
    visitor.reload()
    assert asked(visitor).hand.record == first
    answer(visitor, right=False, wait=False)
    assert "There is a better move" in visitor.reload().text
    visitor.submit(onward="")
    assert asked(visitor).hand.record != first
    assert not visitor.store.puzzles.attempts("loveletter")[-1].solved


@pytest.mark.parametrize("query", ["", "?run", "?own"])
def test_a_lesson_outlasts_a_reload_and_counts_once(visitor, query):
    if query == "?own":
        keep_a_mistake(visitor.store, "loveletter")
    visitor.open(f"puzzle-loveletter{query}")
    lesson = visitor.open(tag(answer(visitor, right=False), "tab-moves")["href"]).text
    assert visitor.reload().text == lesson
    visitor.submit(again="")
    lesson = answer(visitor, right=True).text
    assert visitor.reload().text == lesson
    assert [each.solved for each in visitor.store.puzzles.attempts("loveletter")] == [False]
    assert not visitor.submit(onward="").named("onward")


def test_an_address_gives_no_lesson_for_an_unanswered_puzzle(visitor):
    earn_a_rating(visitor.store, "loveletter", ["", ""])
    visitor.open("puzzle-loveletter")
    table = asked(visitor)
    visitor.open(f"puzzle-loveletter?asked={table.sitting.name}&answer={table.verdict.played}")
    visitor.reload()
    assert asked(visitor).hand.record == table.hand.record and asked(visitor).counts


def test_a_run_outlasts_a_reload_but_not_a_miss(visitor):
    visitor.open("puzzle-loveletter?run")
    assert "your run ends at 1" in answer(visitor, right=True).text
    visitor.submit(onward="")
    second = asked(visitor).hand.record
    assert "1 in a row" in visitor.reload().text and asked(visitor).hand.record == second
    answer(visitor, right=False, wait=False)
    visitor.reload()
    visitor.submit(onward="")
    assert (visitor.address, best_run(visitor.store, "loveletter")) == ("puzzles-loveletter", 1)
    assert not visitor.store.settings().rated_puzzles


def test_a_run_does_not_count_the_answers_of_other_sittings(visitor):
    visitor.open("puzzle-loveletter?run")
    run = visitor.address
    visitor.open("puzzle-loveletter")
    answer(visitor, right=True, wait=False)
    visitor.open(run)
    assert visitor.address == "puzzles-loveletter"


def test_a_theme_has_five_puzzles_and_a_score(visitor):
    address = classed(visitor.open("puzzles-loveletter"), "box")[3]["href"]
    visitor.open(address)
    for left in range(THEME_LENGTH, 0, -1):
        assert f"{left} puzzle" in visitor.page.text
        answer(visitor, right=left > 1, wait=False)
        visitor.reload()
        visitor.submit(onward="")
    assert "4 of 5 Weak spot" in visitor.page.text and "4 solved today" in visitor.page.text
    ideas = {each.idea for each in visitor.store.puzzles.attempts("loveletter")}
    assert ideas == {address.partition("=")[2]}


def test_a_mistake_is_asked_when_due_and_by_its_idea_at_any_time(visitor):
    idea = keep_a_mistake(visitor.store, "loveletter")
    assert "1 due today" in visitor.open("puzzles-loveletter").text
    visitor.open("puzzle-loveletter?own")
    assert "Well played" in answer(visitor, right=True).text
    assert "0 due today" in visitor.submit(onward="").text
    visitor.open("puzzle-loveletter?own")
    assert visitor.address == "puzzles-loveletter" and "No puzzle is waiting" in visitor.app.notice
    visitor.open(f"puzzle-loveletter?own&idea={idea}")
    assert asked(visitor)


def test_the_earlier_tricks_show_every_card_that_was_played(visitor):
    puzzle = next(each for each in bank.bundled("jass") if len(each.moves) > 12)
    visitor.app.profile.change("rated_puzzles", {"jass": puzzle.id})
    visitor.open("puzzle-jass")
    asked(visitor)
    shown = visitor.page.html.partition('id="earlier"')[2]
    played = [move for move in puzzle.moves if any(move in hand for hand in puzzle.hands)]
    assert tag(visitor.page, "open-earlier")
    assert sorted(played, key=lambda card: shown.index(f"/{card}.svg")) == played


@pytest.mark.parametrize("address", ["puzzles-chess", "puzzle-jass-run", "puzzle-jass?theme=none"])
def test_an_unknown_sitting_leads_to_the_start(visitor, address):
    assert "There is no such page." in visitor.open(address).text
