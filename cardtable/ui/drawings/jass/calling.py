"""Choosing the contract."""

from functools import partial

from cardtable.engine.telling import HINT, Turn
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.rules.moves import CALLED, PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.words import DECK, contract_name
from cardtable.ui.drawings.jass.faces import pip
from cardtable.ui.kit.canvas import Box, Point, around, columns
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import HEADING, INK, MINT, ON_PAPER, PAPER, SMALL, STRONG
from cardtable.ui.kit.widgets import button, chip


def draw_calls(ui: Frame, centre: Point, turn: Turn[View], viewer: Viewer) -> None:
    """A sheet with a tile for each contract."""
    view, deck, calls = turn.view, viewer.prefers(DECK), table.calls(turn.view)
    table_theme, ui.theme = ui.theme, ON_PAPER
    box = around((centre[0], centre[1] + 34), 536, 216)
    ui.box(box, PAPER, 16, blur=14)
    advice = table.call_advice(view, viewer)
    ui.text(viewer.say(table.CHOOSE_TRUMP), (box.x + 20, box.y + 30), HEADING, INK, width=320)
    ui.text(advice, (box.x + 20, box.y + 56), SMALL, ON_PAPER.quiet, width=320)
    places = columns(Box(box.x + 20, box.y + 80, box.w - 40, 116), len(calls), 8)
    for move, place in zip(calls, places, strict=True):
        contract = CALLED[move]
        ui.box(place, ON_PAPER.raised if ui.focused(("move", move)) else ON_PAPER.panel, 10)
        ui.control(Control(("move", move), place, partial(turn.play, move), row="calls"))
        ui.art(pip(contract, deck), around((place.centerx, place.y + 38), 50))
        name, times = contract_name(viewer, contract), f"×{view.multipliers[0, contract]}"
        ui.text(name, (place.centerx, place.y + 79), STRONG, INK, "centre", place.w - 6)
        ui.text(times, (place.centerx, place.y + 99), SMALL, ON_PAPER.quiet, "centre")
    if view.legal[0, PUSH]:
        place, key = Box(box.right - 172, box.y + 20, 152, 42), ("move", PUSH)
        button(ui, key, place, viewer.say(table.TO_PUSH), partial(turn.play, PUSH), "arrow", "dark")
        ui.controls.all[key].row = "calls"
    if hinted := ui.controls.all.get(("move", turn.hint)):
        chip(ui, viewer.say(HINT), hinted.box.midbottom, MINT)
    ui.theme = table_theme
    ui.controls.prefer(("move", table.first_call(view) if turn.hint is None else turn.hint), view)
