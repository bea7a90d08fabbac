"""The first screen."""

from functools import partial

from cardtable.games import GAMES, make_game
from cardtable.language import _
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Scene
from cardtable.ui.kit.canvas import Box, around, columns
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, GOLD, INK, ON_PAPER, PAPER, SMALL, Style
from cardtable.ui.kit.widgets import button, icon_button
from cardtable.ui.screens.common.settings import SettingsSheet
from cardtable.ui.screens.common.setup import draw_levels, draw_rule_set
from cardtable.ui.screens.online.join import OnlineSheet
from cardtable.ui.screens.start.code import CodeSheet
from cardtable.ui.screens.start.tiles import draw_tile
from cardtable.ui.screens.study.hand import PastHand
from cardtable.ui.screens.study.history import HistoryScene, mistakes_note
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.table.match import MatchScene

_TILES = 4
"""On a page."""


def _title(game: str) -> str:
    return GAMES[game].game.title


def _draw_offer(
    ui: Frame, key: object, box: Box, icon: str, title: str, detail: str, action: Action
) -> None:
    hovered = ui.control(Control(key, box, action), 14)
    ui.box(box, ON_PAPER.raised if hovered else ON_PAPER.panel, 14)
    ui.disc((box.x + 44, box.centery), 48, INK)
    ui.icon(icon, (box.x + 44, box.centery), PAPER)
    ui.text(title, (box.x + 84, box.y + 31), Style(18, 700), INK, width=box.w - 124)
    ui.text(detail, (box.x + 84, box.y + 55), SMALL, ON_PAPER.quiet, width=box.w - 124)
    ui.icon("next", (box.right - 26, box.centery), ON_PAPER.quiet, 16)


class MenuScene(Scene):
    """Lies beneath every other scene, and reads the store again whenever it is uncovered."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.uncovered()

    def uncovered(self) -> None:
        store = self.app.store
        self.unfinished = {game: hand for game in GAMES if (hand := store.hand_to_continue(game))}
        self.last = store.last_hand()
        self.mistakes = store.reviews.mistakes_in(self.last.id) if self.last else None

    @property
    def setup(self) -> Setup:
        """What a new match of the chosen game would have."""
        return self.app.settings.setup_for(self.app.settings.game)

    def change(self, setup: Setup) -> None:
        """Remembers the set-up for its game."""
        self.app.change("setups", self.app.settings.setups | {setup.game: setup})

    def pick(self, game: str) -> None:
        """Chooses the game. If it is chosen already, continues its match or starts one."""
        self.controls.focus = "game", game
        if game != self.app.settings.game:
            self.app.change("game", game)
        elif game in self.unfinished:
            self.resume(self.unfinished[game])
        else:
            self.new_match()

    def _sit(self, table: LocalTable) -> None:
        self.app.open(MatchScene(self.app, table, table.game.name not in self.app.settings.guided))

    def new_match(self) -> None:
        """Of the chosen game. An unfinished one stays in History."""
        self._sit(LocalTable.new(self.setup, self.app.store))

    def resume(self, hand: StoredHand) -> None:
        """Sits down again at the match whose latest hand that is."""
        self._sit(LocalTable.resume(hand, self.app.store))

    def leave(self) -> None:
        """Esc goes back as far as here, and no further."""

    def draw(self, ui: Frame) -> None:
        app, ui.theme = self.app, ON_PAPER
        for game in GAMES:
            if ui.focused(("game", game)) and game != app.settings.game:
                app.change("game", game)
        ui.surface.fill(PAPER)
        box = around(ui.area.center, 1200, 736)
        ui.art("menu/logo", around((box.x + 24, box.y + 22), 48))
        ui.text("cardtable", (box.x + 56, box.y + 21), Style(38, serif=True), INK)
        x = box.right
        for key, text, icon, scene in (
            ("settings", _("Settings"), "settings", SettingsSheet),
            ("history", _("History"), "clock", HistoryScene),
            ("code", _("Deal code"), "code", CodeSheet),
            ("online", _("Play online"), "globe", OnlineSheet),
        ):
            width = ui.measure(text, Style(15, 600)) + 66
            show = partial(lambda scene: app.open(scene(app)), scene)
            button(ui, key, Box(x - width, box.y, width, 44), text, show, icon)
            x -= width + 12

        self._draw_games(ui, Box(box.x, box.y + 72, box.w, 420))
        ui.controls.prefer(("game", app.settings.game))
        setup, y = self.setup, box.y + 544
        draw_rule_set(ui, Box(box.x, y, 340, 52), app, setup, self.change)
        pick = lambda level: self.change(setup.changed(level=level))
        draw_levels(ui, "level", Box(box.x + 364, y, 484, 52), _("Opponents"), setup.level, pick)
        text = _("New game of {game}").format(game=_title(setup.game))
        button(ui, "new", Box(box.right - 328, y, 328, 52), text, self.new_match, "play", "main")
        ui.fill(Box(box.x, y + 80, box.w, 1), ON_PAPER.line)
        self._draw_offers(ui, Box(box.x, box.bottom - 84, box.w, 84))

    def _draw_games(self, ui: Frame, box: Box) -> None:
        """The page of tiles that has the chosen game."""
        games, chosen = list(GAMES), self.app.settings.game
        start = games.index(chosen) // _TILES * _TILES
        places = columns(box, min(len(games), _TILES), 24)
        for game, place in zip(games[start:], places, strict=False):
            key = "game", game
            ui.controls.add(Control(key, place, partial(self.pick, game)))
            draw_tile(ui, place, self.app.board(make_game(game)), game == chosen, ui.hovered(key))
            if game == chosen:
                ui.ring(place, 18, INK if ui.controls.by_keyboard and not ui.focused(key) else GOLD)
        for icon, x, to in (
            ("back", box.x - 22, start - 1),
            ("next", box.right + 22, start + _TILES),
        ):
            if 0 <= to < len(games):
                icon_button(ui, icon, (x, box.centery), "", partial(self.pick, games[to]), key=icon)

    def _standing(self, hand: StoredHand, totals: list[int]) -> str:
        return self.app.teller(hand.match.setup.make_game(), hand.match.seat).standing(totals)

    def _draw_offers(self, ui: Frame, box: Box) -> None:
        # There is room for two, and the chosen game's is always one of them.
        offered = sorted(self.unfinished, key=lambda game: game != self.app.settings.game)[:2]
        places = iter(columns(box, max(len(offered) + bool(self.last), 2), 24))
        for game in filter(offered.__contains__, GAMES):
            hand, title = self.unfinished[game], _("Continue {game}").format(game=_title(game))
            detail, resume = self._standing(hand, hand.match.totals), partial(self.resume, hand)
            _draw_offer(ui, ("continue", game), next(places), "play", title, detail, resume)
        if last := self.last:
            score = mistakes_note(self.mistakes) or self._standing(last, last.score or [])
            detail = f"{_title(last.record.game)} · {score}"
            show = lambda: self.app.open(ReplayScene(self.app, PastHand.stored(last)))
            _draw_offer(ui, "replay", next(places), "again", _("Replay last hand"), detail, show)
        elif not self.unfinished:
            text = _(
                "New to the game? A guide takes you through your first hand. F1 shows the keys."
            )
            ui.text(text, box.center, BODY, ON_PAPER.quiet, "centre", box.w)
