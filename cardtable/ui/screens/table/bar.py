"""This toolbar runs along the top of a table, a replay and the coach's screen."""

import pygame

from cardtable.art.theme import HEADING, SMALL
from cardtable.engine.game import AnyGame
from cardtable.language import _
from cardtable.ui.app import Scene
from cardtable.ui.board import BAR
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import icon_button
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.screens.common.settings import SettingsDialog
from cardtable.ui.screens.common.shortcuts import ShortcutsDialog


def draw_bar(ui: Frame, scene: Scene, game: AnyGame, title: str, caption: str) -> None:
    """Draw the bar, whose arrow leaves the `scene`, and bind R to the rules and M to the sound."""
    app, y, right = scene.app, BAR / 2, ui.area.right
    ui.fill(Box(0, 0, ui.area.w + 1, BAR), ui.theme.panel)
    icon_button(ui, "back", (34, y), _("Back"), scene.leave)
    x = 78 + ui.text(title, (62, y), HEADING, ui.theme.text, width=400)
    ui.text(caption, (x, y + 2), SMALL, ui.theme.quiet, width=right - x - 200)

    rules = lambda: app.open(RulesDialog(app, game))
    sound = lambda: app.change("sound", not app.settings.sound)
    settings = lambda: app.open(SettingsDialog(app))
    icon_button(ui, "book", (right - 166, y), _("Rules"), rules)
    shortcuts = lambda: app.open(ShortcutsDialog(app))
    icon_button(ui, "keys", (right - 122, y), _("Shortcuts"), shortcuts)
    speaker = "sound" if app.settings.sound else "mute"
    icon_button(ui, speaker, (right - 78, y), _("Sound"), sound, key="sound")
    icon_button(ui, "settings", (right - 34, y), _("Settings"), settings)
    ui.controls.shortcuts |= {pygame.K_r: rules, pygame.K_m: sound}
