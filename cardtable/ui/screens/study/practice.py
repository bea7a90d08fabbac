"""The person practises their past mistakes as puzzles."""

from collections.abc import Sequence

from cardtable.coach import repetition
from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach, add_puzzles_on
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.storage.puzzles import Puzzle
from cardtable.ui.app import App
from cardtable.ui.screens.study.exercise import Exercise


class PuzzleScene(Exercise):
    """Asks the first of `puzzles`. The first answer decides when it comes again."""

    def __init__(
        self, app: App, puzzles: Sequence[Puzzle], hand: PastHand, verdict: Verdict
    ) -> None:
        super().__init__(app, hand, puzzles[0].ply, verdict, len(puzzles))
        self.puzzles = puzzles

    def answered(self, right: bool) -> None:
        repetition.answer(self.app.store.puzzles, self.puzzles[0], right)

    def go_on(self) -> None:
        self.close()
        _open_first(self.app, self.puzzles[1:])


def _open_first(app: App, puzzles: Sequence[Puzzle]) -> bool:
    """Open the first puzzle that is undamaged, and return whether there was one."""
    for index, puzzle in enumerate(puzzles):
        if stored := app.store.hand(puzzle.hand):
            hand = PastHand.stored(stored)
            if verdict := Coach(app.store, hand).review.verdicts.get(puzzle.ply):
                app.open(PuzzleScene(app, puzzles[index:], hand, verdict))
                return True
        app.store.puzzles.drop(puzzle)  # its hand or verdict was damaged, and has been set aside
    return False


def practise(app: App, game: str, idea: str | None = None) -> None:
    """Open the game's puzzles that are due today or, with an `idea`, any of that idea's.

    An idea that has cost only inaccuracies has no puzzles yet, and gets its latest as such.
    """
    store = app.store.puzzles
    if idea is None:
        puzzles = store.due(game, repetition.end_of_day(), repetition.SITTING)
    else:
        puzzles = store.of_idea(game, idea, repetition.SITTING)
        puzzles = puzzles or add_puzzles_on(app.store, game, idea)
    if not _open_first(app, puzzles):
        app.tell(_("No puzzle is waiting. The mistakes in your reviewed hands become puzzles."))
