"""The coach, the background review, puzzles, the daily deal and Progress."""

import time
from dataclasses import replace
from datetime import date, timedelta

import pygame
import pytest

from cardtable.coach import daily, repetition, study_summary
from cardtable.coach.hand import PastHand
from cardtable.coach.repetition import end_of_day
from cardtable.games import GAMES
from cardtable.storage.puzzles import Puzzle
from cardtable.ui.kit.frame import Frame
from cardtable.ui.screens.start import study_row
from cardtable.ui.screens.study import calendar, progress
from cardtable.ui.screens.study.daily import DailyDialog
from cardtable.ui.screens.study.history import MatchDialog
from cardtable.ui.screens.study.practice import practise
from cardtable.ui.screens.study.replay import ReplayScene
from tests.ui.puzzles import answer
from tests.ui.test_looking_back import MISSED
from tests.ui.tour import with_a_past


def blunder(sitter, assisted=False):
    """Plays a round that misses a known card, and waits for its review."""
    sitter.app.change("auto_review", True)
    table = sitter.sit_at(MISSED).table
    if assisted:
        table.mark_assisted()
    table.submit(table.game.read_move("guard 1 princess", 0))
    sitter.wait()
    sitter.play_hand()
    sitter.wait(0)
    assert "looking at your moves" in sitter.texts
    sitter.until(lambda: "lesson" in sitter.controls, 0.01)
    return table


def test_the_result_sheet_names_the_costliest_lesson_and_leads_to_the_coach(sitter, store):
    table = blunder(sitter)
    assert "Use what you know" in sitter.texts
    assert store.reviews.costs("loveletter", 9)[0]["use-what-you-know"] > 12
    sitter.click("lesson")
    coach = sitter.scene
    assert "Noemi holds the King" in sitter.texts
    assert "In your puzzles" in sitter.texts
    assert "The better move pays off this time too" in sitter.texts
    assert not {"%", "±"} & set(sitter.texts)
    for key, shown in (("2", "±"), ("3", "100%"), ("4", "You win the round"), ("1", "Clue")):
        sitter.press(key)
        assert shown in sitter.texts
    left_half = lambda image: image.subsurface(0, 0, image.width // 2, image.height).copy()
    unlit = left_half(sitter.picture()).get_view().raw
    sitter.click(("step", 0))
    assert left_half(sitter.picture()).get_view().raw != unlit
    assert sitter.scene is coach
    sitter.press("return")
    assert sitter.scene.table.match.ply == 2
    assert sitter.scene.offers(table.match.record)[-1].label == "Back to the lesson"
    assert Puzzle(table.hand_id, 2) in store.puzzles


def test_a_hand_played_with_help_is_taught_but_not_rated(sitter, store):
    blunder(sitter, assisted=True)
    assert store.reviews.costs("loveletter", 9) == []


def test_the_switch_turns_the_background_review_off(sitter):
    sitter.sit_at(MISSED)
    sitter.play_hand()
    sitter.wait()
    assert not sitter.app.reviews.queue
    assert "coach" not in sitter.texts


def test_only_the_first_try_at_a_puzzle_counts(sitter, store):
    puzzle = Puzzle(blunder(sitter).hand_id, 2)
    practise(sitter.app, "loveletter", "use-what-you-know")
    sitter.my_turn()
    verdict = sitter.scene.table.verdict
    answer(sitter, verdict.played)
    assert "There is a better move" in sitter.texts
    sitter.click("again")
    answer(sitter, verdict.best.move)
    assert "Well played" in sitter.texts
    assert "Only the first try counts" in sitter.texts
    assert store.puzzles.solved("loveletter") == 0
    assert puzzle not in store.puzzles.due("loveletter", time.time(), 9)
    assert puzzle in store.puzzles.due("loveletter", end_of_day(1), 9)


def test_a_computer_is_asked_why(sitter, store):
    sitter.sit_at(MISSED)
    sitter.play_hand()
    hand = PastHand.stored(store.last_hand())
    sitter.app.open(replay := ReplayScene(sitter.app, replace(hand, seat=1, names=["Urs", "Mara"])))
    replay.go(replay.stop_of[2])
    sitter.picture()
    assert "why" not in sitter.controls
    replay.go(replay.stop_of[3])
    sitter.picture()
    sitter.click("why")
    sitter.until(lambda: "What Urs knew" in sitter.texts, 0.01)
    assert "Urs: Guard on Mara" in sitter.texts
    assert "you hold the King" in sitter.texts.replace("You", "you")
    assert "±" in sitter.texts


def test_the_first_try_at_todays_deal_counts(sitter, store):
    sitter.app.change("game", "loveletter")
    sitter.app.change("guided", list(GAMES))
    sitter.wait()
    sitter.click("daily")
    assert "Your first try counts" in sitter.texts
    sitter.press("escape")
    assert store.match_count() == 0
    sitter.click("daily")
    sitter.press("return")
    match = sitter.scene.table.match
    assert match.record.deck == daily.deal(sitter.scene.table.setup, date.today()).deck
    sitter.app.close(sitter.scene)
    sitter.wait()
    assert store.hand_to_continue("loveletter") is None
    assert "Begun, and waiting for you" in sitter.texts
    sitter.click("begun deal")
    assert "first to" not in sitter.texts
    sitter.play_hand()
    sitter.press("return")
    sheet = sitter.scene
    sitter.until(lambda: len(sheet.comparison.scores) == 4, 0.01)
    sitter.press("return")
    assert pygame.scrap.get_text().startswith(f"cardtable {date.today()} · Love Letter")
    sitter.press("escape")
    sitter.click("daily")
    assert isinstance(sitter.scene, DailyDialog)
    assert (store.match_count(), store.days_played("loveletter")) == (1, {date.today()})
    sitter.app.open(MatchDialog(sitter.app, store.last_hand().match))
    sitter.wait()
    assert "export" in sitter.controls and "continue" not in sitter.controls


def test_progress_makes_sense_with_no_hands_and_with_many(sitter):
    sitter.click("progress")
    assert "This begins with your first hand" in sitter.texts
    with_a_past(sitter, hands=210)
    sitter.scene.uncovered()
    sitter.picture()
    assert "Provisional" not in sitter.texts
    assert "worse" in sitter.texts
    assert "better" in sitter.texts
    assert "12 | days in a row" in sitter.texts


@pytest.mark.parametrize("code", ["en", "de", "fr", "it"])
def test_progress_begins_with_the_first_hand(sitter, code):
    sitter.app.change("language", code)
    with_a_past(sitter, hands=1)
    sitter.picture()
    say = sitter.app.teller(MISSED.game).viewer.say
    assert say("Provisional rating") in sitter.texts
    sitter.click("progress")
    for text in ("Provisional", "your first hand", "Practise", "People"):
        assert say(text) in sitter.app.frame.texts


def test_love_letter_moves_with_one_card_look_different(sitter):
    board, signs = sitter.sit_at(MISSED).board, set()
    for name in ("guard 1 king", "guard 1 princess", "prince 0", "prince 1"):
        ui = Frame(pygame.Surface((62, 90)), 1, 0, sitter.app.settings)
        board.draw_move(ui, board.game.read_move(name, 0), ui.area)
        signs.add(ui.surface.get_view().raw)
    assert len(signs) == 4


def test_the_menu_and_progress_open_with_the_clock_set_back(sitter, monkeypatch):
    with_a_past(sitter, hands=30)
    a_year_ago = time.time() - 365 * 86_400
    monkeypatch.setattr(time, "time", lambda: a_year_ago)
    sitter.picture()
    sitter.click("progress")
    assert "30 hands rated" in sitter.texts
    sitter.press("escape")
    assert "+0 today" in sitter.texts


@pytest.mark.parametrize("screen", [None, "progress"])
def test_a_screen_left_open_over_midnight_shows_the_new_day(sitter, store, monkeypatch, screen):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(1)

    with_a_past(sitter, hands=1)
    (puzzle,) = store.puzzles.due("jass", 0, 9)
    store.puzzles.reschedule(puzzle, False, end_of_day() + 60, "")
    sitter.scene.uncovered()
    if screen:
        sitter.click(screen)
    sitter.picture()
    sitter.wait()
    assert "1 day" in sitter.texts.replace(" | ", " ")
    assert "1 due today" not in sitter.texts.replace(" | ", " ")
    for module in (calendar, progress, repetition, study_row, study_summary):
        monkeypatch.setattr(module, "date", Tomorrow)
    sitter.wait()
    assert "1 day" not in sitter.texts.replace(" | ", " ")
    assert "1 due today" in sitter.texts.replace(" | ", " ")
