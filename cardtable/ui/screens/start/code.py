"""This dialog starts a match with a friend's deal, given its code."""

from cardtable.art.theme import BODY, CRIMSON, INK
from cardtable.engine.errors import RecordError
from cardtable.games import game_of
from cardtable.games.codes import read_code
from cardtable.language import _
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.study.match import MatchScene


class CodeDialog(Dialog):
    """Asks for a deal's code, which also names the game and its rules."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.code = self.problem = ""

    def type(self, code: str) -> None:
        """Take the edited code, and clear any error message about it."""
        self.code, self.problem = code, ""

    def play(self) -> None:
        """Start a match with that deal at the person's usual levels, or show what is wrong."""
        try:
            deal = read_code(self.code)
        except RecordError as error:
            self.problem = str(error)
            return
        usual = self.app.settings.setup_for(deal.game)
        setup = Setup.of(game_of(deal)).changed(level=usual.level, partner=usual.partner)
        self.close()
        self.app.open(MatchScene(self.app, LocalTable.new(setup, self.app.store, deal)))

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 600, 280, _("Play a friend’s deal"), self.close)
        text = _(
            "Every result sheet shows its deal’s code. Type or paste one to get the same cards."
        )
        ui.paragraph(text, Box(box.topleft, (box.w, 44)), BODY, INK)
        place = Box(box.x, box.y + 60, box.w - 172, 48)
        example = "XXXXX-XXXXX-XXXXX-XXXXX"
        text_field(ui, "code", place, self.code, self.type, 60, example, self.play)
        beside = Box(box.right - 156, place.y, 156, 48)
        button(ui, "play", beside, _("Play"), self.play, "play", "main")
        ui.paragraph(self.problem, Box(box.x, place.bottom + 16, box.w, 44), BODY, CRIMSON)
        ui.controls.prefer("code")
