"""The first screen."""

from functools import partial

from cardtable.games import GAMES
from cardtable.language import _
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Scene
from cardtable.ui.games import SCREENS
from cardtable.ui.kit.canvas import Box, around, columns
from cardtable.ui.kit.cards import Spot, draw_card
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, GOLD, HEADLINE, INK, ON_PAPER, PAPER, SMALL, Style
from cardtable.ui.kit.widgets import button
from cardtable.ui.screens.code import CodeSheet
from cardtable.ui.screens.hand import Hand
from cardtable.ui.screens.history import HistoryScene, mistakes_note
from cardtable.ui.screens.match import MatchScene
from cardtable.ui.screens.online import OnlineSheet
from cardtable.ui.screens.replay import ReplayScene
from cardtable.ui.screens.settings import SettingsSheet
from cardtable.ui.screens.setup import draw_levels, draw_rule_set

# By the number of cards: each one's offset, top, width and tilt, in the order of drawing.
_FANS = {
    4: [
        (0, -140, 262, 140, -21),
        (1, -48, 236, 140, -7),
        (2, 48, 236, 140, 7),
        (3, 140, 262, 140, 21),
    ],
    3: [(0, -118, 258, 152, -15), (2, 118, 258, 152, 15), (1, 0, 242, 196, 0)],
}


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
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.uncovered()

    def uncovered(self) -> None:
        store = self.app.store
        self.unfinished = {game: hand for game in SCREENS if (hand := store.hand_to_continue(game))}
        self.last = store.last_hand()
        self.mistakes = store.reviews.mistakes_in(self.last.id) if self.last else None

    @property
    def setup(self) -> Setup:
        return self.app.settings.setup_for(self.app.settings.game)

    def change(self, setup: Setup) -> None:
        self.app.change("setups", self.app.settings.setups | {setup.game: setup})

    def pick(self, game: str) -> None:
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
        self._sit(LocalTable.new(self.setup, self.app.store))

    def resume(self, hand: StoredHand) -> None:
        self._sit(LocalTable.resume(hand, self.app.store))

    def leave(self) -> None:
        """Esc goes back as far as here, and no further."""

    def draw(self, ui: Frame) -> None:
        app, ui.theme = self.app, ON_PAPER
        for game in SCREENS:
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

        for game, place in zip(
            SCREENS, columns(Box(box.x, box.y + 72, box.w, 420), 2, 24), strict=True
        ):
            self._draw_tile(ui, place, game)
        ui.controls.prefer(("game", app.settings.game))
        setup, y = self.setup, box.y + 544
        draw_rule_set(ui, Box(box.x, y, 340, 52), app, setup, self.change)
        pick = lambda level: self.change(setup.changed(level=level))
        draw_levels(ui, "level", Box(box.x + 364, y, 484, 52), _("Opponents"), setup.level, pick)
        text = _("New game of {game}").format(game=GAMES[setup.game].title)
        button(ui, "new", Box(box.right - 328, y, 328, 52), text, self.new_match, "play", "main")
        ui.fill(Box(box.x, y + 80, box.w, 1), ON_PAPER.line)
        self._draw_offers(ui, Box(box.x, box.bottom - 84, box.w, 84))

    def _draw_tile(self, ui: Frame, box: Box, game: str) -> None:
        screens, chosen = SCREENS[game], game == self.app.settings.game
        theme = screens.theme
        ui.controls.add(Control(("game", game), box, partial(self.pick, game)))
        if chosen:
            elsewhere = ui.controls.by_keyboard and not ui.focused(("game", game))
            ui.ring(box, 18, INK if elsewhere else GOLD)
        ui.art(f"menu/tile-{game}", box, radius=4 if ui.flat else 18)
        faces, lift = screens.showpiece(ui.settings), 6 * ui.hovered(("game", game))
        ui.surface.set_clip(ui.pixels(Box(box.topleft, (box.w, 316))))
        for index, x, y, width, tilt in _FANS[len(faces)]:
            draw_card(ui, faces[index], Spot(box.centerx + x, box.y + y - lift, width, tilt))
        ui.surface.set_clip(ui.pixels(Box(box.x, box.y + 315, box.w, 106)))
        ui.box(Box(box.x, box.y + 280, box.w, 140), theme.panel, 18)
        ui.surface.set_clip(None)
        ui.text(GAMES[game].title, (box.x + 28, box.y + 353), HEADLINE, PAPER)
        ui.text(_(screens.tagline), (box.x + 28, box.y + 394), BODY, theme.quiet, width=box.w - 110)
        mark = box.right - 46, box.y + 368
        ui.disc(mark, 38, GOLD if chosen else None, None if chosen else theme.line, 2)
        if chosen:
            ui.icon("check", mark, INK)

    def _draw_offers(self, ui: Frame, box: Box) -> None:
        places = iter(columns(box, max(len(self.unfinished) + bool(self.last), 2), 24))
        for game, hand in self.unfinished.items():
            title = _("Continue {game}").format(game=GAMES[game].title)
            detail = SCREENS[game].standing(hand.match.totals, hand.match.seat)
            _draw_offer(
                ui,
                ("continue", game),
                next(places),
                "play",
                title,
                detail,
                partial(self.resume, hand),
            )
        if last := self.last:
            game = last.record.game
            score = SCREENS[game].standing(last.score or [], last.match.seat)
            detail = " · ".join(
                filter(None, [GAMES[game].title, mistakes_note(self.mistakes) or score])
            )
            show = lambda: self.app.open(ReplayScene(self.app, Hand.stored(last)))
            _draw_offer(ui, "replay", next(places), "again", _("Replay last hand"), detail, show)
        elif not self.unfinished:
            text = _(
                "New to the game? A guide takes you through your first hand. F1 shows the keys."
            )
            ui.text(text, box.center, BODY, ON_PAPER.quiet, "centre", box.w)
