"""These are the window's widgets: buttons, choices, chips, dialogs and the like.

They are immediate-mode: each call draws a widget on the frame `ui`, and declares its controls. A
`key` identifies a control from one frame to the next.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Literal, TypeVar

import pygame

from cardtable.art.theme import (
    BODY,
    BUTTON,
    CAPTION,
    CARD_EDGE,
    CRIMSON,
    GOLD,
    INK,
    LABEL,
    NAME,
    ON_PAPER,
    PALE_GOLD,
    PAPER,
    STRONG,
    TEAL,
    TITLE,
    WHITE,
    Style,
)
from cardtable.ui.kit.canvas import Align, Box, Point, around, columns
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.frame import Frame

T = TypeVar("T", bound=Hashable)
Kind = Literal["plain", "main", "dark", "gold"]
_FILLED = {
    "main": (CRIMSON, "#CB364B", PAPER),
    "dark": (INK, "#33426A", PAPER),
    "gold": (GOLD, PALE_GOLD, INK),
}
"""A filled kind of button has these colours: usual, hovered, and for its text."""
_CHIP = Style(12.5, 700)


def button(
    ui: Frame,
    key: Hashable,
    box: Box,
    label: str,
    action: Action,
    icon: str | None = None,
    kind: Kind = "plain",
    shortcut: int | None = None,
) -> None:
    """Draw a button. A `shortcut` is a key that presses it, and is shown if it is a letter."""
    theme, hovered = ui.theme, ui.control(Control(key, box, action))
    if kind == "plain":
        usual = theme.ground if theme is ON_PAPER else theme.panel
        ui.box(box, theme.raised if hovered else usual, 10, theme.line, 1.5)
        colour = theme.text
    else:
        usual, lit, colour = _FILLED[kind]
        ui.box(box, lit if hovered else usual, 10)
    letter = pygame.key.name(shortcut).upper() if shortcut else ""
    before, after = 28 * bool(icon), 30 * (len(letter) == 1)
    width = min(ui.measure(label, BUTTON), box.w - 20 - before - after)
    x = box.centerx - (before + width + after) / 2
    if icon:
        ui.icon(icon, (x + 10, box.centery), colour, 19)
    ui.text(label, (x + before, box.centery), BUTTON, colour, width=width + 1)
    if shortcut:
        ui.controls.shortcuts[shortcut] = action
    if after:
        cap = around((x + before + width + 20, box.centery), 20)
        ui.box(cap, None, 5, theme.quiet if kind == "plain" else colour)
        ui.text(letter, cap.center, Style(11, 700), colour, "centre")


def icon_button(
    ui: Frame,
    icon: str,
    centre: Point,
    tip: str,
    action: Action,
    fill: str | None = None,
    key: Hashable = None,
) -> None:
    """Draw a round button with `tip` as its tooltip. Its key is by default the icon's name."""
    box, key = around(centre, 36), key or icon
    hovered = ui.control(Control(key, box, action), 18)
    if fill or hovered:
        ui.disc(centre, 36, ui.theme.line if hovered and fill != PAPER else fill)
    ui.icon(icon, centre, INK if fill == PAPER else ui.theme.text)
    if tip and (hovered or (ui.focused(key) and ui.controls.by_keyboard and not fill)):
        ui.tip = tip, box


def link(
    ui: Frame, key: Hashable, text: str, right: Point, action: Action, most: float = 150
) -> None:
    """Draw a link of a few words and an arrow, which end at the point `right`."""
    width = min(ui.measure(text, STRONG) + 1, most - 18)
    box = Box(right[0] - width - 24, right[1] - 14, width + 30, 28)
    if ui.control(Control(key, box, action), 8):
        ui.box(box, ui.theme.raised, 8)
    ui.text(text, (right[0] - 18, right[1]), STRONG, ui.theme.text, "right", width)
    ui.icon("next", (right[0] - 5, right[1]), ui.theme.text, 13)


def card(ui: Frame, box: Box, title: str) -> Box:
    """Draw a white panel with a small heading, and return the box inside its margins."""
    ui.box(box, WHITE, 14, CARD_EDGE, 1.5)
    label(ui, title, (box.x + 24, box.y + 26), min(box.w - 48, 440))
    return Box(box.x + 24, box.y + 40, box.w - 48, box.h - 60)


def choice(
    ui: Frame, key: str, box: Box, labels: Mapping[T, str], chosen: T, choose: Callable[[T], object]
) -> None:
    """Draw a segmented control, in which each option has the key `(key, value)`."""
    theme = ui.theme
    ui.box(box, theme.panel, 10)
    places = columns(box.inflate(-8, -8), len(labels), 2)
    for place, (value, label) in zip(places, labels.items(), strict=True):
        if value == chosen or ui.hovered((key, value)):
            ui.box(place, theme.text if value == chosen else theme.raised, 8)
        ui.control(Control((key, value), place, partial(choose, value)), 8)
        style, colour = (BUTTON, theme.ground) if value == chosen else (BODY, theme.text)
        ui.text(label, place.center, style, colour, "centre", place.w - 8)


def stepper(ui: Frame, key: str, box: Box, shown: str, step: Callable[[int], object]) -> None:
    """Draw a value between a minus and a plus, which call `step` with -1 and 1."""
    ui.box(box, ui.theme.panel, 10)
    icon_button(ui, "minus", (box.x + 22, box.centery), "", partial(step, -1), key=(key, -1))
    ui.text(shown, box.center, NAME, ui.theme.text, "centre", box.w - 84)
    icon_button(ui, "plus", (box.right - 22, box.centery), "", partial(step, 1), key=(key, 1))


def chip(
    ui: Frame,
    text: str,
    at: Point,
    fill: str,
    colour: str = INK,
    icon: str | None = None,
    align: Align = "centre",
    most: float = 320,
) -> Box:
    """Draw a few words on a coloured pill that is at `most` so wide, and return its box."""
    before = 19 * bool(icon)
    box = around(at, min(ui.measure(text, _CHIP) + 22 + before, most), 24)
    box.x += {"left": 1, "centre": 0, "right": -1}[align] * box.w / 2
    ui.box(box, fill, 12)
    if icon:
        ui.icon(icon, (box.x + 17, at[1]), colour, 15)
    ui.text(text, (box.x + 11 + before, at[1]), _CHIP, colour, width=box.w - 20 - before)
    return box


def label(ui: Frame, text: str, at: Point, width: float, align: Align = "left") -> float:
    """Draw a heading in small capitals, and return its width."""
    return ui.text(text, at, LABEL, ui.theme.quiet, align, width)


def meter(ui: Frame, box: Box, share: float, colour: str, track: str) -> None:
    """Draw a bar that is filled to a `share` from 0 to 1, on a `track` of that colour."""
    ui.box(box, track, box.h)
    if share > 0:
        ui.box(Box(box.topleft, (max(box.w * min(share, 1), box.h), box.h)), colour, box.h)


def dialog(ui: Frame, width: float, height: float, title: str, close: Action | None) -> Box:
    """Dim the screen, draw an empty dialog on it, and return the box under its title."""
    ui.theme = ON_PAPER
    ui.fill(ui.area, "#0A0E1888")
    box = around(ui.area.center, width, height)
    ui.box(box, PAPER, 18, blur=14)
    ui.text(title, (box.x + 32, box.y + 44), TITLE, INK, width=width - (110 if close else 64))
    if close:
        icon_button(ui, "close", (box.right - 40, box.y + 42), "", close)
    return Box(box.x + 32, box.y + 80, width - 64, height - 108)


def bubble(
    ui: Frame, text: str, tip: Point, fill: str = PAPER, colour: str = INK, below: bool = False
) -> None:
    """Draw a speech bubble that points at `tip`, from above it or from `below`."""
    width = min(ui.measure(text, BUTTON) + 1, 440)
    height = ui.height_of(text, BUTTON, width)
    top = tip[1] + 8 if below else tip[1] - height - 24
    box = Box(tip[0] - width / 2 - 14, top, width + 28, height + 16)
    box.clamp_ip(ui.area.inflate(-16, -16))
    ui.box(box, fill, 10, blur=6)
    y, path = (box.top - 8, "M0 9h16l-8-9z") if below else (box.bottom - 1, "M0 0h16l-8 9z")
    ui.vector(Box(tip[0] - 8, y, 16, 9), f'<path d="{path}" fill="{fill}"/>')
    ui.paragraph(text, around(box.center, width, height), BUTTON, colour, "centre")


def chance_cell(ui: Frame, box: Box, chance: float, came_true: bool) -> None:
    """Draw a heat map's cell, which is darker for a higher chance and ticked if it came true."""
    ui.box(box, f"{TEAL}{round(chance * 10) * 15 + 8:02X}", 6, INK if came_true else None, 2)
    text = f"{chance:.0%}" if chance else "–"
    ui.text(text, (box.centerx + 6 * came_true, box.centery), CAPTION, INK, "centre")
    if came_true:
        ui.icon("check", (box.x + 10, box.centery), INK, 12)


def page(ui: Frame, title: str, back: Action) -> Box:
    """Draw an empty screen with a title and a Back button, and return the box under them."""
    ui.theme = ON_PAPER
    ui.surface.fill(PAPER)
    box = around(ui.area.center, 1200, 752)
    icon_button(ui, "back", (box.x + 12, box.y + 26), "", back)
    ui.text(title, (box.x + 48, box.y + 26), TITLE, INK, width=640)
    return Box(box.x, box.y + 76, box.w, box.h - 76)
