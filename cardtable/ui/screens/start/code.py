"""This dialog starts a match with a friend's deal, or opens their analysis, given its code."""

from cardtable.art.theme import BODY, CRIMSON, INK
from cardtable.coach.analyses.code import LONGEST, SHORTEST, read_analysis
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import RecordError
from cardtable.engine.record import Record
from cardtable.games import game_of
from cardtable.games.codes import characters, read_code
from cardtable.language import _
from cardtable.presenter.analysis.presenter import TITLE
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, dialog
from cardtable.ui.screens.study.analysis.scene import open_received
from cardtable.ui.screens.study.match import MatchScene


class CodeDialog(Dialog):
    """Asks for the code of a deal or an analysis, which also names the game and its rules."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.code = self.problem = ""

    def type(self, code: str) -> None:
        """Take the edited code, and clear any error message about it."""
        self.code, self.problem = code, ""

    def play(self) -> None:
        """Start a match with that deal at the person's usual levels, or open the analysis.

        If the code is neither, show what is wrong.
        """
        try:
            if self._is_analysis:
                self._open_analysis(read_analysis(self.code))
            else:
                self._start_match(read_code(self.code))
        except RecordError as error:
            self.problem = str(error)

    @property
    def _is_analysis(self) -> bool:
        return len(characters(self.code)) >= SHORTEST

    def _open_analysis(self, analysis: Analysis) -> None:
        self.close()
        open_received(self.app, analysis)

    def _start_match(self, deal: Record) -> None:
        usual = self.app.settings.setup_for(deal.game)
        setup = Setup.of(game_of(deal)).changed(level=usual.level, partner=usual.partner)
        self.close()
        self.app.open(MatchScene(self.app, LocalTable.new(setup, self.app.store, deal)))

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 600, 280, _("Play a friend’s deal"), self.close)
        text = _(
            "Every result sheet shows its deal’s code. Type or paste one to get the same cards."
        )
        text += " " + _("The code of an analysis opens here too.")
        ui.paragraph(text, Box(box.topleft, (box.w, 44)), BODY, INK)
        place = Box(box.x, box.y + 60, box.w - 172, 48)
        example = "XXXXX-XXXXX-XXXXX-XXXXX"
        text_field(ui, "code", place, self.code, self.type, LONGEST, example, self.play)
        beside = Box(box.right - 156, place.y, 156, 48)
        text, icon = (_(TITLE), "eye") if self._is_analysis else (_("Play"), "play")
        button(ui, "play", beside, text, self.play, icon, "main")
        ui.paragraph(self.problem, Box(box.x, place.bottom + 16, box.w, 44), BODY, CRIMSON)
        ui.controls.prefer("code")
