"""This module shows the guide's tips in the window, at a table of any kind."""

from cardtable.language import N_, _
from cardtable.presenter import guide
from cardtable.ui.screens.common.question import Advice, nothing
from cardtable.ui.screens.table.scene import TableScene

_POINTERS = {"rules": N_("The book at the top has all the rules.")}
_HINT_POINTER = {"hint": N_("H gives a hint.")}


def start_guide(scene: TableScene) -> None:
    """Give the scene a guide, unless the person has seen or skipped this game's."""
    app, game = scene.app, scene.game.name
    if game not in app.settings.guided:
        pointers = _POINTERS if scene.presenter.online else _POINTERS | _HINT_POINTER
        remember = lambda: app.change("guided", [*app.settings.guided, game])
        scene.presenter.guide = guide.Guide(pointers, remember)


def show_tip(scene: TableScene) -> None:
    """Open the guide's tip above the scene, if one is due."""
    presenter = scene.presenter
    if presenter.guide and (tip := presenter.tip):
        presenter.guide.dismiss()
        answers = {_(guide.SKIP): presenter.end_guide, _(guide.GOT_IT): nothing}
        scene.app.open(Advice(scene.app, tip.title, tip.text, answers))
