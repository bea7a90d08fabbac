"""A short text with a few answers."""

from collections.abc import Mapping
from functools import partial

from cardtable.ui.app import App, Scene
from cardtable.ui.kit.canvas import Box, columns
from cardtable.ui.kit.controls import Action
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import GOLD, HEADING, INK, ON_PAPER, PAPER, Style
from cardtable.ui.kit.widgets import button

_TEXT, _WIDTH = Style(16), 520


def nothing() -> None:
    """The answer that only closes the question."""


class Question(Scene):
    """The last answer has the focus, and Esc gives the first. The table stays in plain sight."""

    is_sheet = True

    def __init__(self, app: App, title: str, text: str, answers: Mapping[str, Action]) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers

    def answer(self, action: Action) -> None:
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
        places = columns(Box(box.x + 24, box.bottom - 66, _WIDTH - 48, 44), len(self.answers), 14)
        for index, (place, (text, action)) in enumerate(
            zip(places, self.answers.items(), strict=True)
        ):
            last = index == len(places) - 1
            button(
                ui,
                ("answer", index),
                place,
                text,
                partial(self.answer, action),
                kind="dark" if last else "plain",
            )
        ui.controls.prefer(("answer", len(places) - 1))
