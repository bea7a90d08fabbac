"""The first launch asks whether the person has played, and leads a newcomer to the course."""

from cardtable.art.theme import INK, Style
from cardtable.language import _
from cardtable.presenter import levels
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame, columns, draw_fan
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.study.learn import CourseScene


class WelcomeDialog(Dialog):
    """Asks the question. Closing it counts as having played, which changes no other setting."""

    def leave(self) -> None:
        self.app.change("has_played", True)
        self.close()

    def _teach(self) -> None:
        app = self.app
        app.profile.change_all(levels.for_a_newcomer(app.settings))
        self.close()
        app.open(CourseScene(app, app.usual_setup.game))

    def draw(self, ui: Frame) -> None:
        board = self.app.board(self.app.usual_setup.make_game())
        title = levels.welcome_question(board.teller.game)
        box = dialog(ui, 700, 340, title, self.leave)
        draw_fan(ui, Box(box.x, box.y, 220, 160), board.menu_cards(), 84)
        text = _(
            "If not, the course teaches you from the very first card. You also get gentle "
            "opponents, and trumps and points are marked on your cards. You can change both later."
        )
        ui.paragraph(text, Box(box.x + 244, box.y, box.w - 244, 160), Style(17), INK, middle=True)
        ui.controls.prefer("teach")
        left, right = columns(Box(box.x, box.bottom - 52, box.w, 52), 2, 14)
        button(ui, "played", left, _(levels.HAS_PLAYED), self.leave)
        button(ui, "teach", right, _(levels.TEACH_ME), self._teach, "learn", "main")


def welcome(app: App) -> None:
    """Ask the question above the menu, if this is the first launch."""
    if levels.is_first_launch(app.settings, app.store):
        app.open(WelcomeDialog(app))
