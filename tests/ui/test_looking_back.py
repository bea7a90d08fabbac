"""Replay, review, hints, puzzles and history."""

import multiprocessing

import pytest

from cardtable.coach.repetition import end_of_day
from cardtable.games import make_game
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.screens.study.file import FileHand, FileScene
from cardtable.ui.screens.study.puzzle import open_sitting
from cardtable.ui.screens.study.replay import ReplayScene
from tests.support import jass, love_letter, random_match

# I have seen the King and drawn a Guard.
MISSED = love_letter("priest king", "baron countess guard", "priest 1, countess")


@pytest.mark.parametrize("game", ["jass", "loveletter"])
def test_the_last_hand_is_stepped_played_and_scrubbed(sitter, game):
    sitter.sit(Setup(game, seed=4))
    sitter.play_hand()
    sitter.press("escape")
    sitter.click("replay")
    replay = sitter.scene
    sitter.press("right", "right", "left")
    assert replay.stop == 1
    open_hands = sitter.picture().get_view().raw
    sitter.press("a")
    assert sitter.picture().get_view().raw != open_hands
    sitter.click("timeline", across=0.75)
    assert replay.stop == pytest.approx(0.75 * len(replay.stops), abs=1.5)
    sitter.press("space", "space")
    paused = replay.at
    sitter.wait()
    assert replay.at == paused
    sitter.press("space")
    sitter.until(lambda: replay.stop == len(replay.stops) - 1)


def test_a_file_of_many_hands_is_a_list(sitter):
    records = [random_match(make_game("jass"), 3 * line, line).record for line in range(14)]
    hands = [FileHand(line, record.to_json(), [0, 0]) for line, record in enumerate(records)]
    sitter.app.open(FileScene(sitter.app, "<b>%s{0}.jsonl", hands))
    sitter.wait()
    sitter.press("return", "end", "escape", "page down", "down", "return")
    assert isinstance(sitter.scene, ReplayScene)
    assert sitter.scene.hand.record == records[13]
    sitter.click(("seat", 2))
    assert sitter.scene.hand.seat == 2


def test_a_mistake_is_reviewed_stored_retried_and_practised(sitter, store):
    table = sitter.sit_at(MISSED).table
    table.submit(table.game.read_move("guard 1 princess", 0))
    sitter.wait()
    sitter.play_hand()
    real = list(store.records())
    sitter.click("review")
    replay = sitter.scene
    sitter.until(lambda: replay.coach.review.complete, 0.01)
    while replay.moments[replay.at].ply != 2:
        sitter.press("n")
    assert "Blunder" in sitter.texts
    cost = round(replay.coach.review.verdicts[2].chosen.loss)
    assert replay.coach.lesson(2).reason
    for shown in (f"That costs {cost} wins in 100", f"Blunder · −{cost} |", f"| −{cost} |"):
        assert shown in sitter.texts
    counts = replay.coach.counts
    assert store.reviews.mistakes_in(table.hand_id) == counts["mistake"] + counts["blunder"]
    sitter.click("whereabouts")
    assert "100%" in sitter.texts
    sitter.press("escape")

    sitter.click("again")
    sitter.play_hand()
    assert "You win the round" in sitter.texts
    sitter.press("return")
    sitter.click("master")
    assert not sitter.my_turn(0.01)
    assert list(store.records()) == real

    sitter.app.close(sitter.app.scenes[1])
    sitter.wait()
    sitter.click(("game", "loveletter"))
    due = lambda: set(store.puzzles.due("loveletter", end_of_day(), 9))
    puzzles = due()
    sitter.click("puzzles")
    sitter.click("mistakes")
    while (sitting := sitter.scene.table.sitting).puzzle.ply != 2:
        sitter.scene.close()
        assert open_sitting(sitter.app, sitting)
    sitter.my_turn()
    sitter.press("return", "return")
    sitter.until(lambda: "onward" in sitter.controls)
    assert "Well played" in sitter.texts
    assert puzzles - due() == {(table.hand_id, 2)}


def test_a_review_can_be_cancelled(sitter):
    sitter.sit(Setup("jass", seed=4))
    sitter.play_hand()
    sitter.click("review")
    sitter.click("stop")
    assert not sitter.scene.coach.review.running
    assert "review" in sitter.controls


def test_a_hint_moves_the_focus_and_marks_the_hand(sitter, store):
    scene = sitter.sit_at(MISSED)
    sitter.press("h")
    sitter.until(lambda: scene.turn.hint is not None, 0.01)
    assert "Guard on Noemi: King?" in sitter.texts
    assert "Noemi holds the King" in sitter.texts
    assert store.hand_to_continue("loveletter").assisted
    scene.turn.play(scene.game.read_move("guard 1 princess", 0))
    sitter.wait(0.01)
    assert "Hint:" not in sitter.texts


def test_a_hinted_call_is_drawn_with_the_focus_that_enter_will_use(sitter):
    scene = sitter.sit_at(jass(["S6 S7 S8 S9 S10 SJ SQ SK SA"], "", "schieber"))
    sitter.wait()
    scene.turn.hint, sitter.app.dirty = scene.game.read_move("undenufe", 0), True
    sitter.wait()
    assert (scene.controls.focus, sitter.app.dirty) == (("move", scene.turn.hint), True)


def test_enter_follows_a_hint_to_pass(sitter):
    scene = sitter.sit_at(jass(["S6 S7 S8 S9 S10 SJ SQ SK SA"], "", "eight", game="coiffeur"))
    scene.turn.hint, sitter.app.dirty = scene.game.read_move("pass", 0), True
    sitter.wait()
    sitter.press("return")
    assert scene.table.match.record.moves[0] == "pass"


def test_a_table_out_of_sight_frees_its_searches_and_plays_on_afterwards(sitter):
    before = set(multiprocessing.active_children())
    scene = sitter.sit_at(MISSED, "master")
    sitter.press("h")
    assert set(multiprocessing.active_children()) - before
    sitter.app.open(FileScene(sitter.app, "a.json", [FileHand(1, MISSED.record.to_json(), [0, 0])]))
    sitter.until(lambda: not set(multiprocessing.active_children()) - before, 0.01)
    sitter.press("escape", "h")
    sitter.until(lambda: scene.turn.hint is not None, 0.01)


def test_history_opens_and_exports_a_hand(sitter, store, tmp_path):
    sitter.sit(Setup("jass", seed=4))
    sitter.play_hand()
    sitter.press("escape")
    sitter.click("history")
    sitter.press("return")
    sitter.click("export")
    (file,) = tmp_path.rglob("*.jsonl")
    assert file.read_text().splitlines() == list(store.records())
    sitter.click(("hand", 0))
    assert sitter.scene.hand.record == store.last_hand().record


@pytest.mark.parametrize(("one_match", "marked"), [(True, [True, False]), (False, [True, True])])
def test_history_marks_the_unfinished_hands_that_it_exports(sitter, store, one_match, marked):
    for game in ("jass", "loveletter"):
        LocalTable.new(Setup(game, level="random"), store).close()
    sitter.click("history")
    if one_match:
        sitter.press("return")
    assert not any(match.assisted for match in store.matches(0, 2))
    sitter.click("export")
    assert [match.assisted for match in store.matches(0, 2)] == marked
    if one_match:
        sitter.click("continue")
        assert sitter.scene.table.assisted
