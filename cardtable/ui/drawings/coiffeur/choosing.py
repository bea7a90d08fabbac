"""This panel describes the selected row of the Coiffeur slate, and lets the player call it.

A row is a contract with a multiplier. Some can be played in several ways: a joker row as any
contract, and others in either direction.
"""

from functools import partial

import pygame

from cardtable.art.theme import BUTTON, GOLD, INK, MINT, ON_PAPER, SMALL, WHITE, Style
from cardtable.engine.telling import HINT
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS
from cardtable.games.jass.coiffeur.telling import slate
from cardtable.games.jass.coiffeur.telling.choice import CALL, CHOOSE, ONCE, TO_PASS, RowChoice
from cardtable.games.jass.coiffeur.telling.teller import CoiffeurTeller
from cardtable.games.jass.telling.words import sign
from cardtable.ui.drawings.jass.faces import draw_sign
from cardtable.ui.drawings.jass.panels import draw_question
from cardtable.ui.kit import Box, Control, Frame, Point, around, columns
from cardtable.ui.kit.widgets import button, chip


def _draw_ways(ui: Frame, box: Box, choice: RowChoice) -> None:
    ways = choice.ways(choice.row)
    for move, place in zip(ways, columns(box, len(ways), 6), strict=True):
        key, chosen, wide = ("way", move), move == choice.move, len(ways) == 2
        hovered = ui.control(Control(key, place, partial(setattr, choice, "move", move), False))
        fill = ON_PAPER.raised if hovered else ON_PAPER.panel
        ui.box(place, fill, 10, INK if chosen else None, 2)
        art, name = sign(choice.viewer, OPENING[CALLED[move]]), choice.way_name(move)
        ui.art(art, around((place.x + 24 if wide else place.centerx, place.centery), 30))
        if wide:
            ui.text(name, (place.x + 46, place.centery), BUTTON, INK, width=place.w - 52)


def draw_choice(ui: Frame, centre: Point, choice: RowChoice, teller: CoiffeurTeller) -> None:
    """Draw the panel. It is taller if the row can be played in several ways."""
    viewer, more = choice.viewer, 54 * (len(choice.ways(choice.row)) > 1)
    table_theme, ui.theme = ui.theme, ON_PAPER
    box = around((centre[0], centre[1] - 2), 416, 300 + more)
    draw_question(ui, box, viewer, viewer.say(CHOOSE), viewer.say(ONCE))
    card = Box(box.x + 20, box.y + 86, 376, 96)
    row = slate.row(viewer, teller.game.rows[choice.row])
    ui.box(card, ON_PAPER.panel, 12)
    draw_sign(ui, row.sign, (card.x + 48, card.centery), 68, WHITE)
    x = card.x + 96
    end = x + ui.text(row.name, (x, card.y + 28), Style(26, serif=True), INK, width=200)
    chip(ui, f"×{choice.row + 1}", (end + 10, card.y + 28), GOLD, align="left")
    ui.paragraph(choice.description(), Box(x, card.y + 45, 274, 42), Style(14), ON_PAPER.quiet)
    if more:
        _draw_ways(ui, Box(card.x, card.bottom + 8, card.w, 46), choice)
    call = Box(card.x, card.bottom + 16 + more, card.w, 52)
    if choice.view.legal[0, PASS]:
        place, call = Box(call.topleft, (128, 52)), Box(call.x + 140, call.y, 236, 52)
        to_pass = partial(choice.play, PASS)
        button(ui, "pass", place, viewer.say(TO_PASS), to_pass, shortcut=pygame.K_p)
    text = viewer.say(CALL, choice=teller.choice_name(choice.row, CALLED[choice.move]))
    button(ui, "call", call, text, partial(choice.play, choice.move), kind="main")
    ui.text(choice.outlook(), (box.centerx, box.bottom - 30), SMALL, ON_PAPER.quiet, "centre", 392)
    if choice.hint in (PASS, choice.move):
        hinted = ui.controls.all["pass" if choice.hint == PASS else "call"]
        chip(ui, viewer.say(HINT), hinted.box.midtop, MINT)
    ui.theme = table_theme
