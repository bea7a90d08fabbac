"""These dialogs are message boxes: a short text with a button for each answer."""

from collections.abc import Mapping
from functools import partial

from cardtable.art.theme import GOLD, HEADING, INK, ON_PAPER, PAPER, Style
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Action, Box, Frame, columns
from cardtable.ui.kit.widgets import Kind, button

_TEXT, _WIDTH = Style(16), 520


def nothing() -> None:
    """Do nothing, as the action of an answer that only closes the question."""


class Question(Dialog):
    """Asks a question whose `answers` map labels to actions. Esc gives the first answer."""

    def __init__(self, app: App, title: str, text: str, answers: Mapping[str, Action]) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers
        self.usual = len(answers) - 1
        """The answer with this index has the focus at first."""

    def answer(self, action: Action) -> None:
        """Close the question and then act, so that the action finds the scene beneath on top."""
        self.close()
        action()

    def escape(self) -> None:
        self.answer(next(iter(self.answers.values())))

    def draw(self, ui: Frame) -> None:
        ui.theme, height = ON_PAPER, ui.height_of(self.text, _TEXT, _WIDTH - 48)
        ui.fill(ui.area, "#0A0E1833")
        box = Box(ui.area.centerx - _WIDTH / 2, 64, _WIDTH, height + 140)
        ui.box(box, PAPER, 16, GOLD, 2, blur=14)
        ui.text(self.title, (box.x + 24, box.y + 34), HEADING, INK, width=_WIDTH - 48)
        ui.paragraph(self.text, Box(box.x + 24, box.y + 58, _WIDTH - 48, height), _TEXT, INK)
        row = Box(box.x + 24, box.bottom - 66, _WIDTH - 48, 44)
        self._draw_answers(ui, columns(row, len(self.answers), 14))

    def _draw_answers(self, ui: Frame, places: list[Box]) -> None:
        last = len(places) - 1
        for index, (text, action) in enumerate(self.answers.items()):
            kind: Kind = "dark" if index == last else "plain"
            answer = partial(self.answer, action)
            button(ui, ("answer", index), places[index], text, answer, kind=kind)
        ui.controls.prefer(("answer", self.usual))
