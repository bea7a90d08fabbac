"""This dialog starts a match with a friend's deal, or opens their analysis, given its code."""

from cardtable.art.theme import BODY, CRIMSON, INK
from cardtable.coach.analyses.code import LONGEST, read_analysis
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import RecordError
from cardtable.language import _
from cardtable.presenter import friends_code
from cardtable.presenter.analysis.presenter import TITLE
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
                self._start_match(
                    friends_code.table_for(self.code, self.app.settings, self.app.store)
                )
        except RecordError as error:
            self.problem = str(error)

    @property
    def _is_analysis(self) -> bool:
        return friends_code.is_analysis(self.code)

    def _open_analysis(self, analysis: Analysis) -> None:
        self.close()
        open_received(self.app, analysis)

    def _start_match(self, table: LocalTable) -> None:
        self.close()
        self.app.open(MatchScene(self.app, table))

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 600, 280, _(friends_code.TITLE), self.close)
        ui.paragraph(friends_code.explanation(), Box(box.topleft, (box.w, 44)), BODY, INK)
        place = Box(box.x, box.y + 60, box.w - 172, 48)
        example = friends_code.EXAMPLE
        text_field(ui, "code", place, self.code, self.type, LONGEST, example, self.play)
        beside = Box(box.right - 156, place.y, 156, 48)
        text, icon = (_(TITLE), "eye") if self._is_analysis else (_("Play"), "play")
        button(ui, "play", beside, text, self.play, icon, "main")
        ui.paragraph(self.problem, Box(box.x, place.bottom + 16, box.w, 44), BODY, CRIMSON)
        ui.controls.prefer("code")
