"""The person practises their past mistakes as puzzles."""

from cardtable.coach import repetition
from cardtable.coach.review_queue import add_puzzles_on
from cardtable.language import _
from cardtable.presenter.sittings import MistakeSitting
from cardtable.ui.app import App
from cardtable.ui.screens.study.puzzle import open_sitting


def practise(app: App, game: str, idea: str | None = None) -> None:
    """Open the game's puzzles that are due today or, with an `idea`, any of that idea's.

    An idea that has cost only inaccuracies has no puzzles yet, and gets its latest as such.
    """
    if idea is None:
        sitting = MistakeSitting.due(app.store, game)
    else:
        puzzles = app.store.puzzles.of_idea(game, idea, repetition.SITTING)
        sitting = MistakeSitting(app.store, game, puzzles or add_puzzles_on(app.store, game, idea))
    if not open_sitting(app, sitting):
        app.tell(_("No puzzle is waiting. The mistakes in your reviewed hands become puzzles."))
