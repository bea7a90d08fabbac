"""This module draws Coiffeur's score slate, with a row for each contract and its multiplier.

While the player is to choose a contract, their team's free rows are controls.
"""

from functools import partial

import pygame

from cardtable.art.theme import CAPTION, GOLD, INK, LABEL, NAME, PALE_GOLD, SMALL, STRONG, Style
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.coiffeur.telling import slate
from cardtable.games.jass.coiffeur.telling.choice import RowChoice
from cardtable.games.jass.coiffeur.telling.story import Picture
from cardtable.games.jass.coiffeur.telling.teller import CoiffeurTeller
from cardtable.games.jass.telling.teller import TOTAL
from cardtable.games.jass.telling.words import teams
from cardtable.ui.drawings.jass.faces import draw_sign
from cardtable.ui.drawings.jass.slate import CHALK, FAINT, RED, RULED, SLATE, draw_frame
from cardtable.ui.kit import Box, Control, Frame, around
from cardtable.ui.kit.controls import ARROWS
from cardtable.ui.portraits import draw_avatar

_DIM = "#8B9097"


def _on_key(choice: RowChoice, event: pygame.Event) -> bool:
    if used := event.type == pygame.KEYDOWN and event.key in ARROWS:
        sideways, down = ARROWS[event.key]
        choice.step(int(down), int(sideways))
    return used


def _offer(ui: Frame, box: Box, row: int, choice: RowChoice) -> None:
    """Make a free row a control. A click selects it, and Enter calls the selected one."""
    look = lambda _point, _again: choice.look_at(row)
    call, on_key = lambda: choice.play(choice.move), partial(_on_key, choice)
    ui.controls.add(Control(("row", row), box, call, row == choice.row, on_key=on_key, grab=look))
    if row == choice.row:
        ui.box(box, f"{GOLD}22", 10, GOLD, 2.5)
    elif ui.hovered(("row", row)):
        ui.box(box, "#FFFFFF10", 10)


def draw_slate(
    ui: Frame, box: Box, p: Picture, teller: CoiffeurTeller, choice: RowChoice | None
) -> None:
    """Draw the slate with a column for each team, the viewer's first."""
    viewer, names = teller.viewer, teller.game.rows
    left, width, top, foot = box.x + 20, box.w - 40, box.y + 74, box.bottom - 90
    middles = dict(zip(teams(viewer), (box.right - 142, box.right - 54), strict=True))
    draw_frame(ui, box)
    ui.fill(Box(box.right - 97, box.y + 20, 1, box.h - 36), RULED)
    ui.text(viewer.say(slate.ROW), (left + 4, top - 16), LABEL, FAINT, width=160)
    for row, name in enumerate(names):
        height = (foot - top) / len(names)
        line, told = Box(left, top + height * row, width, height), slate.row(viewer, name)
        ui.fill(Box(line.topleft, (width, 1)), RULED)
        if choice and row in choice.rows:
            _offer(ui, line.inflate(16, 0), row, choice)
        elif row == p.row:
            ui.box(line.inflate(16, 0), f"{GOLD}22", 10)
        used, y = slate.cell(p, viewer.me % 2, row) and row != p.row, line.centery
        ui.text(f"×{row + 1}", (left + 28, y), STRONG, "#A88F58" if used else PALE_GOLD, "right")
        draw_sign(ui, told.sign, (left + 53, y), 34)
        if used:
            ui.disc((left + 53, y), 35, f"{SLATE}70")
        name_at = (left + 78, y - 8 * bool(told.note))
        ui.text(told.name, name_at, NAME, _DIM if used else CHALK, width=104)
        ui.text(told.note, (left + 78, y + 11), CAPTION, _DIM if used else FAINT, width=104)
        for team, x in middles.items():
            _draw_cell(ui, around((x, y), 68, 32), p, viewer, team, row, choice)
    for y in (top, foot):
        ui.fill(Box(left, y - 1, width, 2), RED)
    ui.text(viewer.say(TOTAL), (left + 4, foot + 32), Style(18, 700), CHALK, width=160)
    ui.text(slate.lead(p, viewer), (left + 4, foot + 51), SMALL, FAINT, width=160)
    for (team, name), colour in zip(teams(viewer).items(), (PALE_GOLD, CHALK), strict=True):
        x, near = middles[team], viewer.seat_at(team != viewer.me % 2)
        draw_avatar(ui, viewer, near, (x - 13, box.y + 33), 30)
        draw_avatar(ui, viewer, (near + 2) % 4, (x + 13, box.y + 33), 30)
        ui.text(name, (x, top - 16), LABEL, colour, "centre", 80)
        ui.text(str(p.total(team)), (x, foot + 31), Style(28, 700), colour, "centre", 80)
        ui.text(slate.rows_left(p, viewer, team), (x, foot + 54), CAPTION, FAINT, "centre", 82)


def _draw_cell(
    ui: Frame, box: Box, p: Picture, viewer: Viewer, team: int, row: int, choice: RowChoice | None
) -> None:
    """Draw a team's score in a row, or else that the row is in play, selected or free."""
    if cell := slate.cell(p, team, row):
        ui.text(cell[0], (box.centerx, box.centery - 7), Style(22, 700), CHALK, "centre")
        ui.text(cell[1], (box.centerx, box.centery + 12), CAPTION, FAINT, "centre")
    elif row == p.row and team == p.caller % 2:
        ui.box(box, GOLD, 7)
        ui.text(viewer.say(slate.IN_PLAY), box.center, STRONG, INK, "centre", box.w - 6)
    elif choice and team == viewer.me % 2 and row == choice.row:
        ui.box(box, GOLD, 7)
        ui.icon("check", box.center, INK, 16)
    elif choice and team == viewer.me % 2:
        ui.dashed(box, GOLD)
        ui.text(viewer.say(slate.FREE), box.center, STRONG, PALE_GOLD, "centre", box.w - 6)
