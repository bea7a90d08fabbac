"""The menu's bottom row leads to the course, the daily deal, the puzzles and Progress."""

from collections.abc import Callable
from datetime import date
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER
from cardtable.coach.study_summary import StudySummary
from cardtable.presenter.menu import Tile, sparkline, study_tiles
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Frame, columns, stroke
from cardtable.ui.kit.widgets import chip
from cardtable.ui.screens.start.panels import MenuEntry, draw_panel
from cardtable.ui.screens.study.calendar import draw_open_day
from cardtable.ui.screens.study.daily import open_deal
from cardtable.ui.screens.study.learn import CourseScene
from cardtable.ui.screens.study.progress import ProgressScene
from cardtable.ui.screens.study.puzzle_hub import HubScene


def _draw_note(ui: Frame, box: Box, text: str) -> None:
    ui.text(text, box.midleft, theme.SMALL, ON_PAPER.quiet, width=box.w)


def _draw_label(ui: Frame, box: Box, text: str) -> float:
    """Write a short text at the box's right, and return the width that it takes."""
    return ui.text(text, (box.right, box.centery), theme.SMALL, ON_PAPER.quiet, "right", 124) + 12


def _draw_chapters(ui: Frame, foot: Box, tile: Tile) -> None:
    bar = Box(foot.x, foot.centery - 4, foot.w - _draw_label(ui, foot, tile.note), 8)
    for is_done, place in zip(tile.steps, columns(bar, len(tile.steps), 3), strict=True):
        ui.box(place, theme.BLUE if is_done else theme.CARD_EDGE, 4)


def _draw_week(ui: Frame, foot: Box, tile: Tile) -> None:
    if tile.note:
        _draw_label(ui, foot, tile.note)
    for index, is_played in enumerate(tile.steps):
        centre = foot.x + 9 + 23 * index, foot.centery
        if is_played:
            ui.disc(centre, 18, theme.GOLD)
            ui.icon("check", centre, theme.INK, 11)
        elif index == len(tile.steps) - 1:
            draw_open_day(ui, centre, 18)
        else:
            ui.disc(centre, 18, theme.CARD_EDGE)


def _draw_due(ui: Frame, foot: Box, tile: Tile) -> None:
    if not tile.badge:
        _draw_note(ui, foot, tile.note)
        return
    chip(ui, tile.badge, foot.midleft, theme.CRIMSON, theme.PAPER, align="left", most=140)
    _draw_label(ui, foot, tile.note)


class StudyRow:
    """Draws the row for one game. It reads the store once, when it is made."""

    def __init__(self, app: App, game: str) -> None:
        self.app, self.game = app, game
        self.teller = app.teller(app.usual_setup.make_game())
        self.summary = StudySummary(app.store, game)

    def open_deal(self) -> None:
        """Open today's deal of this game."""
        open_deal(self.app, self.game, date.today())

    def _open(self, scene: Callable[[App, str], Scene]) -> None:
        self.app.open(scene(self.app, self.game))

    def draw(self, ui: Frame, box: Box) -> None:
        """Draw a panel for each of the game's tiles."""
        kinds: dict[str, tuple[Callable[[], None], str, Callable[[Frame, Box, Tile], None]]] = {
            "learn": (partial(self._open, CourseScene), theme.BLUE, _draw_chapters),
            "daily": (self.open_deal, theme.ORANGE, _draw_week),
            "puzzles": (partial(self._open, HubScene), theme.VIOLET, _draw_due),
            "progress": (partial(self._open, ProgressScene), theme.TEAL, self._draw_trend),
        }
        tiles = study_tiles(self.summary, self.app.settings, self.teller)
        for tile, place in zip(tiles, columns(box, 4, 16), strict=False):
            show, colour, draw_foot = kinds[tile.name]
            entry = MenuEntry(tile.name, tile.icon, tile.title, tile.detail, show, colour)
            draw_foot(ui, draw_panel(ui, place, entry), tile)

    def _draw_trend(self, ui: Frame, foot: Box, tile: Tile) -> None:
        if not self.summary.series:
            _draw_note(ui, foot, tile.note)
            return
        foot.w -= _draw_label(ui, foot, tile.note)
        ui.vector(foot, stroke(sparkline(self.summary.series, foot.w, foot.h), theme.TEAL, 2.2))
