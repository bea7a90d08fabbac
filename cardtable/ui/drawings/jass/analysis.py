"""This module draws the middle of the analysis board for a Jass: the table, and the card picker.

A seat's `place` counts from the viewer, who sits at the bottom.
"""

from functools import partial

from cardtable.art.jass import SUIT_COLOURS
from cardtable.art.theme import (
    BUTTON,
    CAPTION,
    GOLD,
    HEADING,
    MINT,
    NAME,
    PALE_GOLD,
    PAPER,
    SMALL,
    STRONG,
    WHITE,
    Style,
)
from cardtable.engine.entry import Diagram, Preview
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import suit_of
from cardtable.games.jass.telling.words import DECK
from cardtable.presenter.analysis.picker import LEGEND, Picker, Tile
from cardtable.presenter.analysis.presenter import AnalysisPresenter
from cardtable.ui.drawings.jass import background, panels
from cardtable.ui.drawings.jass.faces import Card, draw_sign
from cardtable.ui.drawings.jass.layout import Layout, Row
from cardtable.ui.kit import Box, Control, Effects, Frame, Point, Pose, around, columns
from cardtable.ui.kit.animation import Sprites
from cardtable.ui.kit.cards import Back
from cardtable.ui.portraits import draw_avatar

_PICKER_HEIGHT, _WIDEST_PICKER = 252, 720
_TRICK = (0, 56, 0), (86, 0, 6), (0, -58, -2), (-86, 0, -6)
"""For each place, its card in the trick lies so far right of and below the centre, at that tilt."""
_CORNER, _PICKED = Style(20, 700), "#BDEBCF"


def _layout(area: Box, flat: bool) -> Layout:
    x, y = centre = area.centerx, area.centery - 18
    plates = [
        around(centre, 56),
        around((x + 222, y + 15), 184, 56),
        around((x, y - 160), 184, 56),
        around((x - 222, y + 15), 184, 56),
    ]
    backs = [Row((each.centerx, each.y + 6), 42, 16, 112, 0 if flat else 330) for each in plates]
    trick = [Pose(x + dx, y + dy, 70, 0 if flat else tilt) for dx, dy, tilt in _TRICK]
    mine = Row((x, area.bottom - 70), 72, 82, 540)
    return Layout(area, centre, 240, [mine, *backs[1:]], trick, plates)


def draw_analysis(ui: Frame, area: Box, presenter: AnalysisPresenter, sprites: Sprites) -> None:
    """Draw the table above the picker."""
    diagram, picker, viewer = presenter.diagram, presenter.picker, presenter.situation.viewer
    assert diagram and picker
    places = _layout(Box(area.topleft, (area.w, area.h - _PICKER_HEIGHT)), ui.flat)
    background.draw_background(ui, places, mat=False)
    _draw_contract(ui, (area.x + 16, area.y + 16), diagram)
    for index, line in enumerate(diagram.melds):
        ui.text(line, (area.x + 24, area.y + 80 + 18 * index), SMALL, PALE_GOLD, width=220)
    sprites.begin(ui)
    _draw_seats(ui, places, diagram, viewer, sprites)
    if preview := presenter.preview:
        _draw_preview(ui, places.centre, preview)
    _draw_trick(ui, places, diagram, viewer, sprites)
    _draw_hand(ui, places, diagram, presenter, sprites)
    box = Box(area.x, places.area.bottom, area.w + 1, _PICKER_HEIGHT + 1)
    ui.fill(box, ui.theme.panel)
    _draw_picker(ui, around(box.center, min(area.w - 38, _WIDEST_PICKER), box.h), picker, presenter)


def _draw_contract(ui: Frame, corner: Point, diagram: Diagram) -> None:
    box, theme = Box(corner, (196, 48)), ui.theme
    ui.box(box, theme.panel, 24)
    if diagram.art:
        draw_sign(ui, diagram.art, (box.x + 24, box.centery), 36)
    else:
        ui.disc(at := (box.x + 24, box.centery), 36, theme.raised)
        ui.text("?", at, HEADING, theme.quiet, "centre")
    top = box.y + (15 if diagram.source else 24)
    ui.text(diagram.contract, (box.x + 52, top), BUTTON, PAPER, width=box.w - 64)
    ui.text(diagram.source, (box.x + 52, box.y + 33), CAPTION, theme.quiet, width=box.w - 64)


def _draw_seats(
    ui: Frame, places: Layout, diagram: Diagram, viewer: Viewer, sprites: Sprites
) -> None:
    for place, plate in enumerate(diagram.plates, 1):
        box, row = places.plates[place], places.hands[place]
        if plate.cards:
            box = box.move(0, 18 * (place == 2))  # that makes room for the cards above it
            row = Row((box.centerx, box.y - 30), 34, 24, 150)
        for index, pose in enumerate(row.poses(plate.held)):
            if plate.cards:
                sprites.show(ui, card := plate.cards[index], Card.of(card, viewer), pose)
            else:
                sprites.show(ui, (plate.seat, index), Back("jass/back"), pose)
        panels.draw_plate(ui, box.inflate(0, 4), viewer, plate.seat, plate.note, plate.on_turn)


def _draw_preview(ui: Frame, centre: Point, preview: Preview) -> None:
    x, y = centre
    if preview.art:
        draw_sign(ui, preview.art, (x, y - 22), 76)
    else:
        ui.icon("arrow", (x, y - 22), PAPER, 48)
    ui.text(preview.title, (x, y + 40), HEADING, PAPER, "centre", 200)
    ui.text(preview.text, (x, y + 67), SMALL, ui.theme.quiet, "centre", 170)


def _draw_trick(
    ui: Frame, places: Layout, diagram: Diagram, viewer: Viewer, sprites: Sprites
) -> None:
    if diagram.to_play is not None:
        ui.dashed(box := places.trick[viewer.place(diagram.to_play)].box.inflate(-4, -8), GOLD)
        text = viewer.say("Your card") if diagram.to_play == viewer.me else "?"
        ui.paragraph(text, box.inflate(-10, -10), STRONG, PALE_GOLD, "centre", middle=True)
    for seat, card in diagram.trick.items():
        place, effects = viewer.place(seat), Effects(ring=GOLD if seat == diagram.taker else None)
        origin = Pose(*places.hands[place].centre, places.hands[place].width)
        sprites.show(ui, card, Card.of(card, viewer), places.trick[place], effects, origin)


def _draw_hand(
    ui: Frame, places: Layout, diagram: Diagram, presenter: AnalysisPresenter, sprites: Sprites
) -> None:
    viewer, cards, preview = presenter.situation.viewer, diagram.hand, presenter.preview
    row, blocked, best = places.hands[0], presenter.blocked, presenter.best
    if presenter.situation.sets_up or len(cards) > 7:
        row = row._replace(width=62, step=67.5, centre=(row.centre[0], row.centre[1] + 4))
    for card, pose in zip(cards, row.poses(len(cards)), strict=True):
        key = "held", card
        ui.controls.add(Control(key, pose.box, partial(presenter.pick, card), focusable=False))
        lifted = 14 * bool(preview and card in preview.lifted) + 4 * ui.hovered(key)
        effects = Effects(card in blocked, MINT if card == best else None)
        sprites.show(ui, card, Card.of(card, viewer), pose._replace(y=pose.y - lifted), effects)


def _draw_picker(ui: Frame, box: Box, picker: Picker, presenter: AnalysisPresenter) -> None:
    viewer, theme, y, x = presenter.situation.viewer, ui.theme, box.y + 23, box.right
    if picker.hint:
        x -= ui.text(picker.hint, (x, y), CAPTION, theme.quiet, "right", 270) + 12
    for state, text in () if picker.hint else reversed(LEGEND.items()):
        x -= ui.text(viewer.say(text), (x, y), CAPTION, theme.quiet, "right") + 24
        fill = theme.raised if state == "impossible" else None
        ui.box(Box(x, y - 6, 18, 13), fill, 3, None if fill else theme.quiet)
        x -= 16
    draw_avatar(ui, viewer, picker.seat, (box.x + 13, y), 26, GOLD)
    ui.text(picker.title, (box.x + 34, y), NAME, PAPER, width=x - box.x - 38)
    for index, tiles in enumerate(picker.rows):
        places = columns(Box(box.x, box.y + 46 + 49 * index, box.w, 44), len(tiles), 5.5)
        for tile, place in zip(tiles, places, strict=True):
            pick = partial(presenter.pick, tile.card)
            hovered = ui.control(Control(("tile", tile.card), place, pick, harmless=True), 7)
            _draw_tile(ui, place, tile, viewer, hovered)


def _draw_tile(ui: Frame, box: Box, tile: Tile, viewer: Viewer, hovered: bool) -> None:
    theme, is_lit = ui.theme, tile.state in ("open", "picked")
    lit = PALE_GOLD if hovered else WHITE
    fill = _PICKED if tile.state == "picked" else lit if is_lit else theme.ground
    fill = theme.panel if tile.state == "played" else fill
    ui.box(box, fill, 7, GOLD if tile.state == "picked" else None, 3)
    ink = SUIT_COLOURS[viewer.prefers(DECK)][suit_of(tile.card)] if is_lit else theme.quiet
    style = _CORNER if len(tile.corner) < 2 else _CORNER._replace(size=17)
    ui.text(tile.corner, (box.centerx - 13, box.centery), style, ink, "centre")
    if not is_lit:  # a black suit would vanish on the dark key
        ui.disc((box.centerx + 13, box.centery), 27, theme.quiet, None)
    ui.art(tile.art, around((box.centerx + 13, box.centery), 24 if is_lit else 19))
    if tile.state == "played":
        ui.box(box, f"{theme.panel}B4", 7, theme.raised)
    elif not is_lit:
        ui.box(box, f"{fill}48", 7)
