"""This module shows where the unseen cards probably were at a decision, and where they were."""

from collections.abc import Sequence
from typing import Any

from cardtable.art.theme import BODY, ON_PAPER
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.presenter.lesson import CHANCES_KEY
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Frame
from cardtable.ui.kit.widgets import dialog


class WhereaboutsDialog(Dialog):
    """Shows the chances for all hidden cards. `everyone` has each seat's picture, as the truth."""

    def __init__(
        self, app: App, board: AnyBoard, verdict: Verdict, everyone: Sequence[Any]
    ) -> None:
        super().__init__(app)
        self.board, self.verdict, self.everyone = board, verdict, everyone

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 1020, 540, _("Where the cards were"), self.close)
        ui.text(_(CHANCES_KEY), (box.x, box.y + 2), BODY, ON_PAPER.quiet, width=box.w)
        self.board.draw_whereabouts(ui, box.move(0, 36), self.verdict.whereabouts, self.everyone)
