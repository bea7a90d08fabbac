"""Choosing the contract."""

from functools import partial

from cardtable.games.jass.cards import FIRST_CALL, PUSH, suit_mask
from cardtable.language import _
from cardtable.ui.board import Turn
from cardtable.ui.jass.faces import pip
from cardtable.ui.jass.words import contract_name
from cardtable.ui.kit.canvas import Box, Point, around, columns
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import HEADING, INK, MINT, ON_PAPER, PAPER, SMALL, STRONG
from cardtable.ui.kit.widgets import button, chip


def draw_calls(ui: Frame, centre: Point, turn: Turn) -> None:
    view, deck = turn.view, ui.settings.deck
    calls = (FIRST_CALL + view.legal[0, FIRST_CALL:PUSH].nonzero()[0]).tolist()
    table_theme, ui.theme = ui.theme, ON_PAPER
    box = around((centre[0], centre[1] + 34), 536, 216)
    ui.box(box, PAPER, 16, blur=14)
    can_push = view.legal[0, PUSH]
    advice = _("Or let your partner choose.") if can_push else _("Your partner pushed to you.")
    ui.text(_("Choose trump"), (box.x + 20, box.y + 30), HEADING, INK, width=320)
    ui.text(advice, (box.x + 20, box.y + 56), SMALL, ON_PAPER.quiet, width=320)
    places = columns(Box(box.x + 20, box.y + 80, box.w - 40, 116), len(calls), 8)
    for move, place in zip(calls, places, strict=True):
        contract = move - FIRST_CALL
        ui.box(place, ON_PAPER.raised if ui.focused(("move", move)) else ON_PAPER.panel, 10)
        ui.control(Control(("move", move), place, partial(turn.play, move), row="calls"))
        ui.art(pip(contract, deck), around((place.centerx, place.y + 38), 50))
        name, times = contract_name(contract, deck), f"×{view.multipliers[0, contract]}"
        ui.text(name, (place.centerx, place.y + 79), STRONG, INK, "centre", place.w - 6)
        ui.text(times, (place.centerx, place.y + 99), SMALL, ON_PAPER.quiet, "centre")
    if can_push:
        place, key = Box(box.right - 172, box.y + 20, 152, 42), ("move", PUSH)
        button(ui, key, place, _("Push"), partial(turn.play, PUSH), "arrow", "dark")
        ui.controls.all[key].row = "calls"
    if hinted := ui.controls.all.get(("move", turn.hint)):
        chip(ui, _("Hint"), hinted.box.midbottom, MINT)
    ui.theme = table_theme
    longest = max(calls, key=lambda m: (int(view.hand[0]) & suit_mask(m - FIRST_CALL)).bit_count())
    ui.controls.prefer(("move", longest if turn.hint is None else turn.hint), turn.view)
