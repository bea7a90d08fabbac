"""This column of the analysis board sets a hand up: its game, rules, caller and score."""

from collections.abc import Callable
from functools import partial
from math import ceil

from cardtable.art.theme import BODY, BUTTON, CAPTION, CRIMSON, INK, NAME, SMALL
from cardtable.engine.entry import Field, Option
from cardtable.language import _
from cardtable.presenter.analysis.presenter import AnalysisPresenter, enterable_games
from cardtable.storage.settings import Setup
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Control, Frame, around, columns
from cardtable.ui.kit.text_field import text_field
from cardtable.ui.kit.widgets import button, dialog, label
from cardtable.ui.screens.common.setup import SetupDialog
from cardtable.ui.screens.study.analysis.lines import draw_steps

_TITLE, _GAP = 26, 12


def draw_setup(ui: Frame, column: Box, app: App, presenter: AnalysisPresenter) -> None:
    """Draw the questions from the column's top, and at its foot the way on or back to no cards."""
    box, teller = Box(column.x + 12, column.y + 14, column.w - 24, 0), presenter.situation.teller
    games = [app.settings.setup_for(name).make_game() for name in enterable_games()]
    games = [teller.game if each.name == teller.game.name else each for each in games]
    options = [
        Option(index, app.teller(each).menu_name, each is teller.game)
        for index, each in enumerate(games)
    ]
    choose_game = lambda index: presenter.set_rules(games[index])
    box.y = _draw_field(ui, box, Field("game", _("The game"), options), choose_game)

    label(ui, _("Rule set"), (box.x + 8, box.y + 10), box.w)
    change = lambda setup: presenter.set_rules(setup.make_game())
    show = lambda: app.open(SetupDialog(app, Setup.of(teller.game), change, partner=False))
    detail = _("House rules") if teller.game.options else teller.summary()
    box.y = _draw_opener(ui, "rules", box.move(0, _TITLE), teller.rules_name, detail, show)
    for field in presenter.fields:
        box.y = _draw_field(ui, box, field, partial(presenter.answer, field.name))
    ask = lambda: app.open(ScoreDialog(app, presenter))
    _draw_opener(ui, "score", box, _("Score"), presenter.score, ask)

    foot = Box(box.x, column.bottom - 61, box.w, 44)
    if presenter.can_step[1] or len(presenter.analysis.lines) > 1:
        draw_steps(ui, foot.center, presenter)
    else:
        button(ui, "clear", foot, _("Clear the cards"), presenter.new_hand, "close")


def _draw_opener(
    ui: Frame, key: str, top: Box, title: str, detail: str, show: Callable[[], object]
) -> float:
    """Draw a button of two lines that opens a dialog, and return where the next thing goes."""
    box, theme = Box(top.topleft, (top.w, 54)), ui.theme
    hovered = ui.control(Control(key, box, show))
    ui.box(box, theme.raised if hovered else theme.panel, 10, theme.line)
    ui.text(title, (box.x + 18, box.y + 18), NAME, theme.text, width=box.w - 56)
    ui.text(detail, (box.x + 18, box.y + 38), SMALL, theme.quiet, width=box.w - 56)
    ui.icon("down", (box.right - 22, box.centery), theme.text, 14)
    return box.bottom + _GAP


def _draw_field(ui: Frame, top: Box, field: Field, choose: Callable[[int], object]) -> float:
    """Draw a question's options as a list or a grid, and return where the next thing goes."""
    theme, is_list = ui.theme, field.columns == 1
    pitch, rows = 40 if is_list else 30, ceil(len(field.options) / field.columns)
    label(ui, field.title, (top.x + 8, top.y + 10), top.w)
    ui.box(box := Box(top.x, top.y + _TITLE, top.w, pitch * rows + 8), theme.panel, 10, theme.line)
    for index, option in enumerate(field.options):
        row = Box(box.x + 4, box.y + 4 + pitch * (index // field.columns), box.w - 8, pitch)
        place = columns(row, field.columns)[index % field.columns].inflate(-2, -2)
        hovered = ui.control(
            Control((field.name, option.value), place, partial(choose, option.value)), 8
        )
        if option.chosen or hovered:
            ui.box(place, theme.text if option.chosen else theme.raised, 8)
        style, colour = (BUTTON, theme.ground) if option.chosen else (BODY, theme.text)
        if option.art:
            ui.art(option.art, around((place.centerx - 7 * bool(option.figure), place.centery), 21))
            ui.text(option.figure, (place.centerx + 12, place.centery), CAPTION, colour, "centre")
            ui.tip = (option.label, place) if hovered else ui.tip
        elif is_list:
            ui.text(option.label, (place.x + 13, place.centery), style, colour, width=place.w - 42)
            if option.chosen:
                ui.icon("check", (place.right - 18, place.centery), colour, 15)
        else:
            ui.text(option.label, place.center, style, colour, "centre", place.w - 4)
    return box.bottom + _GAP


class ScoreDialog(Dialog):
    """Asks how the match stood before the hand."""

    def __init__(self, app: App, presenter: AnalysisPresenter) -> None:
        super().__init__(app)
        self.presenter, self.problem = presenter, ""
        self.texts = [str(each.value or "") for each in presenter.figures]

    def done(self) -> None:
        """Pass the numbers on and close, unless they are refused."""
        self.presenter.set_figures(self.texts)
        self.problem, self.presenter.notice = self.presenter.notice, ""
        if not self.problem:
            self.close()

    def draw(self, ui: Frame) -> None:
        figures = self.presenter.figures
        box = dialog(ui, 520, 164 + 56 * len(figures), _("Score before this hand"), self.close)
        for index, figure in enumerate(figures):
            place = Box(box.right - 180, box.y + 56 * index, 180, 46)
            ui.text(figure.title, (box.x, place.centery), BODY, INK, width=box.w - 200)
            change = partial(self.texts.__setitem__, index)
            text_field(ui, f"figure {index}", place, self.texts[index], change, 9, "0", self.done)
        place = Box(box.right - 180, box.bottom - 46, 180, 46)
        ui.text(self.problem, (box.x, place.centery), BODY, CRIMSON, width=box.w - 200)
        button(ui, "done", place, _("Done"), self.done, kind="dark")
        ui.controls.prefer("figure 0")
