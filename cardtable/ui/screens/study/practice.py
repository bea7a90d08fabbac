"""The person practises their past mistakes as puzzles."""

from cardtable.language import _
from cardtable.presenter.sittings import NONE_WAITING, MistakeSitting
from cardtable.ui.app import App
from cardtable.ui.screens.study.puzzle import open_sitting


def practise(app: App, game: str, idea: str | None = None) -> None:
    """Open the game's puzzles that are due today or, with an `idea`, any of that idea's."""
    if idea is None:
        sitting = MistakeSitting.due(app.store, game)
    else:
        sitting = MistakeSitting.of_idea(app.store, game, idea)
    if not open_sitting(app, sitting):
        app.tell(_(NONE_WAITING))
