"""This module draws the tiles of the puzzles' themes, and has the screen that lists them all."""

from collections.abc import Sequence
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER
from cardtable.engine.idea import Idea
from cardtable.language import _
from cardtable.presenter.puzzle_hub import LATEST, PuzzleHub, Theme
from cardtable.presenter.sittings import ThemeSitting
from cardtable.storage.settings import Setup
from cardtable.ui.app import App, Scene
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Action, Box, Control, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import chip, meter, page
from cardtable.ui.screens.common.pager import Pager
from cardtable.ui.screens.study.puzzle import open_sitting

ACROSS = 4


def _draw_tile(ui: Frame, box: Box, board: AnyBoard, shown: Theme, start: Action) -> None:
    hovered = ui.control(Control(("theme", shown.idea.name), box, start), 14)
    ui.box(box, ON_PAPER.panel if hovered else theme.WHITE, 14, theme.CARD_EDGE, 1.5)
    ui.box(felt := Box(box.x + 10, box.y + 10, 104, box.h - 20), board.theme.ground, 10)
    faces = [*map(board.face, shown.cards)] or board.menu_cards()[:2]
    for index, face in enumerate(faces):
        side = 2 * index - len(faces) + 1
        draw_card(ui, face, Pose(felt.centerx + 15 * side, felt.centery, 50, 8 * side))
    x, width, y = felt.right + 14, box.right - felt.right - 30, box.bottom - 47
    ui.paragraph(
        _(shown.idea.title), Box(x, box.y + 15, width, y - box.y - 28), theme.NAME, theme.INK
    )
    colour = theme.CRIMSON if shown.is_weakest else theme.TEAL
    meter(ui, Box(x, y + 20, width, 8), shown.solved / max(shown.tried, 1), colour, ON_PAPER.raised)
    if not shown.tried:
        ui.text(_("Not tried yet"), (x, y), theme.SMALL, ON_PAPER.quiet, width=width)
        return
    if shown.is_weakest:
        width -= (
            chip(ui, _("Weak spot"), (x + width, y), theme.BAD_ROW, colour, align="right").w + 4
        )
    elif shown.solved == LATEST:
        ui.disc((x + width - 10, y), 20, theme.TEAL)
        ui.icon("check", (x + width - 10, y), theme.PAPER, 11)
    score = _("{part} of {whole}").format(part=shown.solved, whole=shown.tried)
    ui.text(score, (x, y), theme.STRONG, colour if shown.is_weakest else theme.INK, width=width)


def draw_themes(
    ui: Frame, app: App, first_row: Box, board: AnyBoard, usual: Setup, themes: Sequence[Theme]
) -> None:
    """Draw a tile for each theme, in rows as high as the first."""

    def start(idea: Idea) -> None:
        open_sitting(app, ThemeSitting(app.store, usual, idea))

    for index, each in enumerate(themes):
        row = first_row.move(0, (first_row.h + 16) * (index // ACROSS))
        place = columns(row, ACROSS, 16)[index % ACROSS]
        _draw_tile(ui, place, board, each, partial(start, each.idea))


class ThemesScene(Scene):
    """Lists all of a game's themes, a page at a time."""

    def __init__(self, app: App, usual: Setup) -> None:
        super().__init__(app)
        self.usual, self.board = usual, app.board(usual.make_game())
        self.uncovered()
        self.pager = Pager(len(self.themes), 4 * ACROSS)

    def uncovered(self) -> None:
        self.themes = PuzzleHub(self.app.store, self.usual).themes

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def draw(self, ui: Frame) -> None:
        box = page(ui, _("All themes"), self.leave)
        shown = [self.themes[index] for index in self.pager.shown]
        draw_themes(ui, self.app, Box(box.topleft, (box.w, 150)), self.board, self.usual, shown)
        self.pager.draw(ui, box.right - 186, box.y - 50)
