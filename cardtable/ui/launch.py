"""These are the window's entry points, which the command line calls.

Each opens the menu with some screen above it, and returns when the window is closed.
"""

from collections.abc import Callable
from pathlib import Path

import pygame

from cardtable.coach.hand import PastHand
from cardtable.engine.errors import CardtableError
from cardtable.language import _
from cardtable.online.invitation import Invitation
from cardtable.presenter.history import added_note
from cardtable.storage import transfer
from cardtable.storage.error_log import log_error
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Question, nothing
from cardtable.ui.screens.common.settings import ProfileDialog
from cardtable.ui.screens.common.shortcuts import ShortcutsDialog
from cardtable.ui.screens.online.join import enter
from cardtable.ui.screens.start.menu import MenuScene
from cardtable.ui.screens.start.welcome import welcome
from cardtable.ui.screens.study.calendar import DatedScene
from cardtable.ui.screens.study.file import FileHand, FileScene
from cardtable.ui.screens.study.history import HistoryScene, MatchDialog
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.progress import ProgressScene
from cardtable.ui.screens.study.replay import ReplayScene


def at_menu(store: Store, size: tuple[int, int] | None = None) -> App:
    """Open the window at the menu, but leave the loop to `run`. Raise if there is no display."""
    try:
        app = App(store, size)
    except pygame.error as error:
        raise CardtableError(f"no window can be opened: {error}") from error

    def shortcuts() -> None:
        if isinstance(app.scenes[-1], ShortcutsDialog):
            app.scenes[-1].close()
        else:
            app.open(ShortcutsDialog(app))

    def ask_to_quit() -> None:
        if not isinstance(app.scenes[-1], Question) or app.scenes[-1].title != _("Not saved"):
            text = _("What you have played since saving failed is lost if you quit now.")
            answers = {_("Stay"): nothing, _("Quit"): app.quit}
            app.open(Question(app, _("Not saved"), text, answers))

    def add_file(path: Path) -> None:
        app.tell(added_note(transfer.add_file(store, app.settings, path)))
        # These list what is stored. Those beneath read the store when they are uncovered.
        if isinstance(top := app.scenes[-1], DatedScene | HistoryScene | MatchDialog):
            top.uncovered()

    app.ask_to_quit, app.add_file = ask_to_quit, add_file
    app.open_progress = lambda game: app.open(ProgressScene(app, game))
    app.shortcuts = {
        pygame.K_F1: shortcuts,
        pygame.K_F11: lambda: app.change("full_screen", not app.settings.full_screen),
    }
    app.open(MenuScene(app))
    return app


def run(app: App) -> None:
    """Run the loop. After an unexpected error, show the menu unless the screen can recover."""
    while app.scenes:
        try:
            app.run()
        except Exception as error:
            if len(app.scenes) < 2:
                raise
            if not app.scenes[-1].recover():
                app.close(app.scenes[1])
            app.tell(log_error(error))


def _run(store: Store, begin: Callable[[App], object]) -> None:
    app = at_menu(store)
    try:
        begin(app)
        run(app)
    finally:
        app.quit()
        pygame.quit()


def menu(store: Store) -> None:
    """Run the window from the menu. The first launch asks whether the person has played."""
    _run(store, welcome)


def play(store: Store, setup: Setup) -> None:
    """Run the window from a new match, without the guide."""
    _run(store, lambda app: app.open(MatchScene(app, LocalTable.new(setup, store), guided=False)))


def join(store: Store, invitation: Invitation) -> None:
    """Run the window from a table's lobby. Someone without a name is asked for one meanwhile."""

    def begin(app: App) -> None:
        enter(app, invitation)
        if not app.settings.name:
            app.open(ProfileDialog(app))

    _run(store, begin)


def replay_stored(store: Store, hand: StoredHand) -> None:
    """Run the window from the replay of a stored hand."""
    _run(store, lambda app: app.open(ReplayScene(app, PastHand.stored(hand))))


def replay_file(store: Store, name: str, hands: list[FileHand], refused: int) -> None:
    """Run the window from a file's list of hands, or its only one. `refused` counts bad ones."""

    def begin(app: App) -> None:
        if len(hands) == 1:
            hands[0].open(app)
        else:
            app.open(FileScene(app, Path(name).name, hands))
        if refused:
            app.tell(_("Records that could not be read: {count}").format(count=refused))

    _run(store, begin)
