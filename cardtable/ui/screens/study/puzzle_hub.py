"""The hub leads to the next puzzle by rating, one's own mistakes, a streak run and the themes."""

from functools import partial
from math import cos, pi, sin

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.puzzles.rating import FEWEST
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.presenter import puzzle_hub
from cardtable.presenter.puzzle_hub import RUN_BARS, PuzzleHub
from cardtable.presenter.sittings import (
    BankSitting,
    MistakeSitting,
    RatedSitting,
    StreakRun,
)
from cardtable.ui.app import App
from cardtable.ui.kit import Box, Frame, around, columns, stroke
from cardtable.ui.kit.prose import figure_with
from cardtable.ui.kit.widgets import button, card, link, page
from cardtable.ui.portraits import draw_avatar
from cardtable.ui.screens.common.settings import draw_profile
from cardtable.ui.screens.study.calendar import DatedScene
from cardtable.ui.screens.study.progress_charts import draw_trend
from cardtable.ui.screens.study.puzzle import open_sitting
from cardtable.ui.screens.study.puzzle_themes import ACROSS, ThemesScene, draw_themes
from cardtable.ui.screens.study.tabs import draw_tabs

_FIGURE = Style(44, 700)


def _button_box(room: Box) -> Box:
    return Box(room.x, room.bottom - 52, room.w, 52)


def _draw_head(ui: Frame, room: Box, icon: str, colour: str, figure: int, words: str) -> None:
    """Draw a small card's icon, and its large figure with a few words."""
    ui.disc(centre := (room.right - 18, room.y + 2), 44, colour)
    ui.icon(icon, centre, theme.PAPER)
    count = str(figure) if figure < 100 else "99+", _FIGURE, theme.INK
    figure_with(ui, (room.x, room.y + 23), count, (words, Style(17, 600), theme.INK), room.w)


def _draw_text(ui: Frame, room: Box, text: str, height: float = 42) -> None:
    ui.paragraph(text, Box(room.x, room.y + 54, room.w, height), theme.SMALL, ON_PAPER.quiet)


def _draw_graph(ui: Frame, box: Box, hub: PuzzleHub, start: str) -> None:
    line = hub.graph(box.w, box.h)
    area = " ".join(f"{x:.1f},{y:.1f}" for x, y in [(2, box.h), *line, (box.w - 8, box.h)])
    fill = f'<polygon points="{area}" fill="{theme.TEAL}" fill-opacity="0.14"/>'
    ui.vector(box, fill + stroke(line, theme.TEAL, 2.5))
    ui.disc((box.x + line[-1][0], box.y + line[-1][1]), 14, theme.TEAL, theme.WHITE, 2)
    y = box.bottom + 12
    ui.text(start, (box.x, y), theme.CAPTION, ON_PAPER.quiet)
    ui.text(_("Today"), (box.right - 8, y), theme.CAPTION, ON_PAPER.quiet, "right")


class HubScene(DatedScene):
    """Shows one game's puzzles, and reads the store again whenever it is uncovered."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.pick_game(game)

    def pick_game(self, game: str) -> None:
        """Read that game's figures from the store, and show them."""
        app, usual = self.app, self.app.settings.setup_for(game)
        self.hub = PuzzleHub(app.store, usual)
        self.usual, self.board = usual, app.board(usual.make_game())
        preview = self.hub.preview
        self._next_board = preview and app.board(preview.game, preview.names, preview.seat)
        self._misplayed = [(app.board(m.game, m.names, m.seat), m.move) for m in self.hub.misplayed]

    def uncovered(self) -> None:
        self.pick_game(self.usual.game)

    def reviewed(self) -> None:
        self.uncovered()

    def _start(self, kind: type[BankSitting]) -> None:
        open_sitting(self.app, kind(self.app.store, self.usual))

    def _put_right(self) -> None:
        if not open_sitting(self.app, MistakeSitting.due(self.app.store, self.usual.game)):
            self.uncovered()  # they were all damaged, and are gone

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("Puzzles"), self.leave)
        games = [game for game in app.games if GAMES[game].review_model]
        draw_tabs(ui, app, box, games, self.usual.game, self.pick_game)
        ui.box(pill := Box(box.right - 196, box.y - 76, 196, 56), ON_PAPER.panel, 28)
        draw_profile(ui, pill, _("{count} solved today").format(count=self.hub.solved_today), 126)
        _first, _second, mistakes, run = columns(Box(box.x, box.y, box.w, 296), 4, 16)
        self._draw_rating(ui, Box(box.topleft, (mistakes.x - 16 - box.x, 296)))
        self._draw_mistakes(ui, card(ui, mistakes, _("Your mistakes")))
        self._draw_run(ui, card(ui, run, _("Streak run")))
        if themes := self.hub.themes:
            y = box.y + 335
            x = box.x + ui.text(_("Themes"), (box.x, y), theme.HEADING, theme.INK) + 14
            key = _(puzzle_hub.THEMES_KEY)
            ui.text(key, (x, y + 2), theme.SMALL, ON_PAPER.quiet, width=700)
            if len(themes) > 2 * ACROSS:
                show = lambda: app.open(ThemesScene(app, self.usual))
                link(ui, "themes", _("All themes"), (box.right, y), show)
            row = Box(box.x, box.y + 360, box.w, 150)
            draw_themes(ui, app, row, self.board, self.usual, themes[: 2 * ACROSS])

    def _draw_rating(self, ui: Frame, box: Box) -> None:
        hub, room = self.hub, card(ui, box, _("Puzzle rating"))
        room.w -= 216
        if missing := hub.rating.missing:
            ui.text(
                _(puzzle_hub.NO_RATING), (room.x, room.y + 23), theme.TITLE, theme.INK, width=room.w
            )
            _draw_text(ui, room, hub.rating_note(self.board.viewer))
            steps = columns(Box(room.x, room.y + 130, room.w, 12), FEWEST, 4)
            for index, step in enumerate(steps * bool(hub.preview)):
                ui.box(step, theme.TEAL if index < FEWEST - missing else ON_PAPER.panel, 6)
        else:
            taken = ui.text(f"{hub.rating.value:.0f}", (room.x, room.y + 23), _FIGURE, theme.INK)
            change = hub.change_in_words
            draw_trend(ui, (room.x + taken + 14, room.y + 23), change, hub.change >= 0)
            since = hub.trend_start(self.board.viewer)
            _draw_graph(ui, Box(room.x, room.y + 56, room.w, 96), hub, since)
        if hub.preview:
            start = partial(self._start, RatedSitting)
            button(ui, "next", _button_box(room), _("Next puzzle"), start, "play", "main")
            ui.controls.prefer("next", self.usual.game)
            self._draw_preview(ui, Box(box.right - 216, box.y + 12, 204, box.h - 24))

    def _draw_preview(self, ui: Frame, box: Box) -> None:
        """Draw the open trick of the next puzzle. A seat that is still to play has its portrait."""
        board, preview = self._next_board, self.hub.preview
        assert board and preview
        colours, (x, y) = board.theme, (box.centerx, box.y + 114)
        ui.box(box, colours.ground, 10)
        ui.disc((x, y), 170, colours.raised, colours.line, 1.5)
        for place in range(1, players := preview.game.players):
            angle, seat = 2 * pi * place / players, board.viewer.seat_at(place)
            centre = x + 62 * sin(angle), y + 44 * cos(angle)
            if seat in preview.moves:
                board.draw_move(ui, preview.moves[seat], around(centre, 54, 82))
            else:
                draw_avatar(ui, board.viewer, seat, centre)
        ui.dashed(slot := around((x, y + 44), 50, 76), theme.GOLD)
        ui.text("?", slot.center, theme.TITLE, theme.PALE_GOLD, "centre")
        text, width = _(puzzle_hub.ASKING), box.w - 16
        ui.text(text, (x, box.bottom - 44), theme.BUTTON, colours.text, "centre", width)
        text = _(puzzle_hub.CHOSEN)
        ui.text(text, (x, box.bottom - 23), theme.SMALL, colours.quiet, "centre", width)

    def _draw_mistakes(self, ui: Frame, room: Box) -> None:
        _draw_head(ui, room, "undo", theme.VIOLET, due := self.hub.due, _("due today"))
        _draw_text(ui, room, self.hub.mistakes_note(self.board.viewer), 42 if due else 100)
        if not due:
            return
        for index, (board, move) in enumerate(self._misplayed):
            board.draw_move(ui, move, Box(room.x + 49 * index, room.y + 105, 44, 66))
        button(
            ui, "mistakes", _button_box(room), _("Put them right"), self._put_right, "undo", "dark"
        )

    def _draw_run(self, ui: Frame, room: Box) -> None:
        _draw_head(ui, room, "flame", theme.ORANGE, best := self.hub.best_run, _("is your best"))
        _draw_text(ui, room, _(puzzle_hub.RUN_RULE))
        reached = min(best, RUN_BARS)
        for index, place in enumerate(columns(Box(room.x, room.y + 170, room.w, 0), RUN_BARS, 5)):
            bar = Box(place.x, place.y - 12 - 5 * index, place.w, 12 + 5 * index)
            ui.box(bar, theme.GOLD if index < reached else ON_PAPER.panel, 5)
            if index == reached - 1:
                ui.icon("crown", (bar.centerx, bar.y - 11), theme.GOLD, 16)
        if self.hub.preview:
            start = partial(self._start, StreakRun)
            button(ui, "run", _button_box(room), _("Start a run"), start, "flame", "dark")
