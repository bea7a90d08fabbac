"""The menu is the first screen, where a game is chosen, started or continued."""

from collections.abc import Callable
from functools import partial
from math import ceil

import pygame
from pygame import Event

from cardtable.art.theme import BUTTON, GOLD, INK, ON_PAPER, PAPER, TEAL, Style
from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach, mistakes_in
from cardtable.engine.verdict import MoveValue
from cardtable.language import _
from cardtable.online.seats import live_seats
from cardtable.presenter import menu
from cardtable.presenter.analysis.presenter import TITLE as ANALYSE
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Control, Frame, around, columns, draw_fan
from cardtable.ui.kit.widgets import button, icon_button
from cardtable.ui.screens.common.consent import with_consent
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.screens.common.settings import ProfileDialog, SettingsDialog, draw_profile
from cardtable.ui.screens.common.setup import draw_levels, draw_rule_set
from cardtable.ui.screens.online.join import OnlineDialog, rejoin, rejoin_label
from cardtable.ui.screens.start import panels
from cardtable.ui.screens.start.code import CodeDialog
from cardtable.ui.screens.start.panels import MenuEntry
from cardtable.ui.screens.start.study_row import StudyRow
from cardtable.ui.screens.start.tiles import RADIUS, draw_tile
from cardtable.ui.screens.study.analysis.scene import open_new
from cardtable.ui.screens.study.calendar import DatedScene
from cardtable.ui.screens.study.history import HistoryScene
from cardtable.ui.screens.study.match import MatchScene
from cardtable.ui.screens.study.replay import ReplayScene

_TILES = 6
"""A page of the menu has at most this many games."""
_GAP = 16
_SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


class MenuScene(DatedScene):
    """Lies beneath every other scene, and reads the store again whenever it is uncovered."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.uncovered()

    def uncovered(self) -> None:
        store, games = self.app.store, self.app.games
        waiting = menu.hands_to_continue(store, games)
        self.unfinished = {hand.match.setup.game: hand for hand in waiting}
        last = store.last_hand()
        self.last = last if last and last.record.game in games else None
        self.mistakes = mistakes_in(store, self.last) if self.last else None
        self.live = live_seats(store)
        self._reviewed_moves: list[MoveValue] | None = None
        self._study_rows: dict[str, StudyRow] = {}

    def reviewed(self) -> None:
        self.uncovered()

    @property
    def study(self) -> StudyRow:
        """Return the bottom row for the chosen game."""
        if (game := self.setup.game) not in self._study_rows:
            self._study_rows[game] = StudyRow(self.app, game)
        return self._study_rows[game]

    @property
    def setup(self) -> Setup:
        """Return the set-up that a new match of the chosen game would have."""
        return self.app.usual_setup

    def change(self, setup: Setup) -> None:
        """Store the set-up as the usual one for its game."""
        self.app.profile.choose_setup(setup)

    def pick(self, game: str) -> None:
        """Choose the game. If it is chosen already, continue its match or start one."""
        self.controls.focus = "game", game
        if game != self.setup.game:
            self.app.change("game", game)
        elif game in self.unfinished:
            self.resume(self.unfinished[game])
        else:
            self.new_match()

    def _step_from(self, game: str, event: Event) -> bool:
        """Choose the neighbouring game on Left or Right, and return whether the key was one."""
        if event.type != pygame.KEYDOWN or event.key not in _SIDEWAYS:
            return False
        games = self.app.games
        if 0 <= (to := games.index(game) + _SIDEWAYS[event.key]) < len(games):
            self.controls.focus = "game", games[to]
            self.app.change("game", games[to])
        self.controls.by_keyboard = True
        return True

    def _open_table(self, table: LocalTable) -> None:
        self.app.open(MatchScene(self.app, table))

    def new_match(self) -> None:
        """Start a match of the chosen game. An unfinished one stays in History."""
        self._open_table(LocalTable.new(self.setup, self.app.store))

    def resume(self, hand: StoredHand) -> None:
        """Open the table of a stored match, given its latest hand."""
        sit = lambda: self._open_table(LocalTable.resume(hand, self.app.store))
        with_consent(self.app, hand.match.setup, sit)

    def leave(self) -> None:
        """Do nothing, so that Esc never closes the menu."""

    def _show(self, scene: Callable[[App], Scene]) -> None:
        self.app.open(scene(self.app))

    def draw(self, ui: Frame) -> None:
        ui.theme = ON_PAPER
        ui.surface.fill(PAPER)
        box = around(ui.area.center, 1200, 752)

        def row(top: float, height: float) -> Box:
            return Box(box.x, box.y + top, box.w, height)

        self._draw_header(ui, row(0, 56))
        self._draw_games(ui, row(76, 324))
        ui.controls.prefer(("game", self.setup.game))
        self._draw_setup(ui, row(442, 52))
        ui.fill(row(517, 1), ON_PAPER.line)
        waiting = menu.chosen_first(list(self.unfinished.values()), self.setup.game)
        left, right = columns(row(540, 80), 2, _GAP)
        self._draw_continue(ui, left, waiting[0] if waiting else None)
        self._draw_replay(ui, right)
        self.study.draw(ui, row(636, 112))

    def _draw_header(self, ui: Frame, box: Box) -> None:
        ui.art("menu/logo", around((box.x + 24, box.centery), 48))
        ui.text("cardtable", (box.x + 56, box.centery - 1), Style(36, serif=True), INK)
        pill = Box(box.right - 196, box.y, 196, box.h)
        x = pill.x - 4
        read = lambda: self.app.open(RulesDialog(self.app, self.setup.make_game()))
        for key, text, icon, action in (
            ("settings", _("Settings"), "settings", partial(self._show, SettingsDialog)),
            ("history", _("History"), "clock", partial(self._show, HistoryScene)),
            ("code", _("Deal code"), "code", partial(self._show, CodeDialog)),
            ("read", _("Rules"), "book", read),
            ("analyse", _(ANALYSE), "eye", partial(open_new, self.app)),
        ):
            x -= (width := ui.measure(text, BUTTON) + 68) + 12
            button(ui, key, Box(x, box.y + 6, width, 44), text, action, icon)
        hovered = ui.control(Control("profile", pill, partial(self._show, ProfileDialog)), 28)
        ui.box(pill, ON_PAPER.raised if hovered else ON_PAPER.panel, 28)
        detail = menu.rating_label(self.study.summary) or _("Name and portrait")
        draw_profile(ui, pill, detail, 122)

    def _draw_games(self, ui: Frame, box: Box) -> None:
        """Draw the page of tiles that has the chosen game."""
        app, games, chosen = self.app, self.app.games, self.setup.game
        count = ceil(len(games) / ceil(len(games) / _TILES))
        start = games.index(chosen) // count * count
        for game, place in zip(games[start:], columns(box, count, _GAP), strict=False):
            key, pick, step = ("game", game), partial(self.pick, game), self._step_from
            # The focus stops only at the chosen tile, so that passing by changes nothing.
            ui.controls.add(Control(key, place, pick, game == chosen, on_key=partial(step, game)))
            board = app.board(app.settings.setup_for(game).make_game())
            draw_tile(ui, place, board, game == chosen, ui.hovered(key))
            if game == chosen:
                elsewhere = ui.on_top and ui.controls.by_keyboard and not ui.focused(key)
                ui.box(place.inflate(12, 12), None, RADIUS + 6, INK if elsewhere else GOLD, 3)
        for icon, x, to in (
            ("back", box.x - 22, start - 1),
            ("next", box.right + 22, start + count),
        ):
            if 0 <= to < len(games):
                icon_button(ui, icon, (x, box.centery), "", partial(self.pick, games[to]), key=icon)

    def _draw_setup(self, ui: Frame, box: Box) -> None:
        setup, (rules, levels, friends, new) = self.setup, columns(box, 4, _GAP)
        draw_rule_set(ui, rules, self.app, setup, self.change)
        pick = lambda level: self.change(setup.changed(level=level))
        draw_levels(ui, "level", levels, _("Level"), setup.level, pick)
        online = partial(self._show, OnlineDialog)
        button(ui, "online", friends, _("Play with friends"), online, "people")
        ui.box(friends, None, 10, INK, 1.5)
        text = _("New game of {game}").format(game=self.app.teller(setup.make_game()).menu_name)
        button(ui, "new", new, text, self.new_match, "play", "main")

    def _continuation(self, hand: StoredHand) -> MenuEntry:
        match = hand.match
        teller = self.app.teller(match.setup.make_game(), match.seat)
        detail = menu.continue_detail(teller, self.app.store, hand)
        key, resume = ("continue", match.setup.game), partial(self.resume, hand)
        return MenuEntry(key, "play", _("Continue"), detail, resume)

    def _draw_continue(self, ui: Frame, box: Box, hand: StoredHand | None) -> None:
        if self.live:
            back = partial(rejoin, self.app, seat := self.live[0])
            panels.draw_bar(ui, box, MenuEntry("live", "people", *rejoin_label(seat), back, TEAL))
        elif hand:
            room = panels.draw_bar(ui, box, self._continuation(hand), 96)
            draw_fan(ui, room, self.app.board(hand.match.setup.make_game()).menu_cards())
        elif self.study.summary.deal_is_begun:
            detail = f"{self.study.teller.menu_name} · {_('Today’s deal')}"
            entry = MenuEntry("begun deal", "play", _("Continue"), detail, self.study.open_deal)
            panels.draw_bar(ui, box, entry)
        elif self.last or self.setup.game in self.app.settings.guided:
            text = _("No match is open. If you leave one, you can continue it here.")
            panels.draw_placeholder(ui, box, "play", text)
        else:
            text = _(
                "New to the game? A guide takes you through your first hand. F1 shows the keys."
            )
            panels.draw_placeholder(ui, box, "hint", text)

    def _draw_replay(self, ui: Frame, box: Box) -> None:
        if not (last := self.last):
            text = _("After a hand, you can replay it here and see what was better.")
            panels.draw_placeholder(ui, box, "again", text)
            return
        app, hand = self.app, PastHand.stored(last)
        if self._reviewed_moves is None:
            verdicts = Coach(app.store, hand).review.verdicts if self.mistakes is not None else {}
            self._reviewed_moves = [verdict.chosen for verdict in verdicts.values()]
        teller = app.teller(hand.setup.make_game(), hand.seat)
        detail = menu.replay_detail(teller, last, self.mistakes)
        show = lambda: app.open(ReplayScene(app, hand))
        entry = MenuEntry("replay", "again", _("Replay last hand"), detail, show)
        if len(self._reviewed_moves) > 1:
            panels.draw_sparkline(ui, panels.draw_bar(ui, box, entry, 120), self._reviewed_moves)
        else:
            panels.draw_bar(ui, box, entry)
