"""On this panel, a Schieber player calls the contract, or pushes that choice to their partner."""

from functools import partial

from cardtable.art.theme import HEADING, INK, MINT, ON_PAPER, PAPER, SMALL, STRONG
from cardtable.engine.telling import HINT, Turn
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KIND, SLALOM
from cardtable.games.jass.partnership.moves import CALLED, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.telling.words import sign
from cardtable.ui.kit import Box, Control, Frame, Point, around, columns
from cardtable.ui.kit.widgets import button, chip


def _draw_call(ui: Frame, box: Box, move: int, view: View, viewer: Viewer) -> None:
    name, times, way = table.call_labels(view, viewer, move)
    art = sign(viewer, KIND[CALLED[move]])
    if not way:
        ui.art(art, around((box.centerx, box.y + 38), 50))
        ui.text(name, (box.centerx, box.y + 79), STRONG, INK, "centre", box.w - 6)
        ui.text(times, (box.centerx, box.y + 99), SMALL, ON_PAPER.quiet, "centre")
    else:
        ui.art(art, around((box.x + 22, box.centery), 30))
        ui.text(f"{name} {times}", (box.x + 42, box.y + 19), STRONG, INK, width=box.w - 46)
        ui.text(way, (box.x + 42, box.y + 38), SMALL, ON_PAPER.quiet, width=box.w - 46)


def draw_calls(ui: Frame, centre: Point, turn: Turn[View], viewer: Viewer) -> None:
    """Draw a tile for each contract. Those that change direction have a second row."""
    view, calls = turn.view, table.calls(turn.view)
    plain, turning = ([m for m in calls if (CALLED[m] >= SLALOM) == kind] for kind in (False, True))
    table_theme, ui.theme = ui.theme, ON_PAPER
    panel_height = 92 + 124 * bool(plain) + 64 * bool(turning)
    box = around((centre[0], centre[1] + 34 - 16 * bool(turning)), 536, panel_height)
    ui.box(box, PAPER, 16, blur=14)
    advice = table.call_advice(view, viewer)
    ui.text(viewer.say(table.CHOOSE_TRUMP), (box.x + 20, box.y + 30), HEADING, INK, width=320)
    ui.text(advice, (box.x + 20, box.y + 56), SMALL, ON_PAPER.quiet, width=320)
    for top, height, moves in ((80, 116, plain), (204 if plain else 80, 56, turning)):
        places = columns(Box(box.x + 20, box.y + top, box.w - 40, height), len(moves), 8)
        for move, place in zip(moves, places, strict=True):
            ui.box(place, ON_PAPER.raised if ui.focused(("move", move)) else ON_PAPER.panel, 10)
            row = "calls" if moves is plain else "turning"
            ui.control(Control(("move", move), place, partial(turn.play, move), row=row))
            _draw_call(ui, place, move, view, viewer)
    if view.legal[0, PUSH]:
        place, key = Box(box.right - 172, box.y + 20, 152, 42), ("move", PUSH)
        button(ui, key, place, viewer.say(table.TO_PUSH), partial(turn.play, PUSH), "arrow", "dark")
        ui.controls.all[key].row = "calls"
    if hinted := ui.controls.all.get(("move", turn.hint)):
        chip(ui, viewer.say(HINT), hinted.box.midbottom, MINT)
    ui.theme = table_theme
    ui.controls.prefer(("move", table.first_call(view) if turn.hint is None else turn.hint), view)
