"""These helpers answer puzzles at the window, and show their screens for the tour."""

from cardtable.games import make_game, review_model_of
from cardtable.storage.puzzles import Attempt


def answer(s, move):
    """Answer the puzzle that is being opened, and wait for its lesson."""
    s.my_turn()
    s.scene.turn.play(move)
    s.until(lambda: "onward" in s.controls)


def puzzle_screens(s):
    """Yield the name of each screen of the puzzles, on a way from the menu and back to it."""
    s.click("puzzles")
    yield "puzzles"
    for idea in review_model_of(make_game("jass")).ideas:
        s.store.puzzles.add_attempt("jass", Attempt("", idea.name, False, True, 1500))
    s.scene.pick_game("jass")
    yield "puzzles-rated"
    s.click("run")
    answer(s, s.scene.table.verdict.played)
    yield "puzzle-missed"
    s.press("escape", "escape")
    s.click("daily")
    yield "daily-terms"
    s.press("escape")
