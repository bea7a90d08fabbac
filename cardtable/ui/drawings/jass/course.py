"""This module draws a step of a Jass course: the trick, the learner's cards, and the aid.

A `Display` has all that is shown, in words where it needs any. The learner sits in seat 0.
"""

from functools import partial
from typing import Any

from cardtable.art import theme
from cardtable.art.theme import GOLD, PALE_GOLD, PAPER, SMALL, Style
from cardtable.engine.telling import HINT, Turn
from cardtable.games.jass.course import display as shown
from cardtable.games.jass.course.display import Display, Ladder, Listing, Tricks
from cardtable.games.jass.telling.words import sorted_hand
from cardtable.ui.board import AnyBoard
from cardtable.ui.drawings.jass import layout
from cardtable.ui.drawings.jass.faces import draw_sign
from cardtable.ui.drawings.jass.layout import Layout, Row
from cardtable.ui.kit import Box, Control, Effects, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import chip, label
from cardtable.ui.portraits import draw_avatar

_MOST_LABELLED = 4
"""More cards than this overlap, and leave no room for their names."""
_MOST_TRICKS = 6


def draw_table(
    ui: Frame, board: AnyBoard, places: Layout, display: Display, turn: Turn[Any] | None
) -> None:
    """Draw the contract, the trick and the learner's cards."""
    p = display.picture
    if display.contract:
        sign, name, note = display.contract
        ui.box(box := Box(places.area.x + 16, places.area.y + 16, 172, 48), ui.theme.panel, 24)
        draw_sign(ui, sign, (box.x + 24, box.centery), 36)
        ui.text(name, (box.x + 52, box.y + 15), theme.BUTTON, PAPER, width=110)
        ui.text(note, (box.x + 52, box.y + 33), theme.CAPTION, ui.theme.quiet, width=110)
    if turn:
        ui.dashed(box := places.trick[0].box.inflate(-4, -6), GOLD)
        ui.paragraph(display.prompt, box.inflate(-16, 0), theme.STRONG, PALE_GOLD, "centre", True)
    poses = [places.trick[played.seat] for played in p.trick]
    if display.taker is not None:
        poses = layout.taken_in_course(places, display.taker).poses(len(poses))
    for played, pose in zip(p.trick, poses, strict=True):
        held: Row = places.hands[played.seat]
        effects = Effects(ring=GOLD if played.card == display.winning else None)
        face, origin = board.face(played.card), Pose(*held.centre, held.width)
        board.sprites.show(ui, played.card, face, pose, effects, origin)
    _draw_hand(ui, board, places, display, turn)


def _draw_hand(
    ui: Frame, board: AnyBoard, places: Layout, display: Display, turn: Turn[Any] | None
) -> None:
    """Draw the learner's cards. None is dimmed, since they are to find out which are allowed."""
    viewer, p = board.viewer, display.picture
    cards = sorted_hand(viewer, p.hand, p.contract)
    roomy = len(cards) <= _MOST_LABELLED
    if turn:
        ui.controls.prefer(("move", cards[0] if turn.hint is None else turn.hint), turn.view)
    for card, pose in zip(cards, places.hands[0].poses(len(cards)), strict=True):
        key, told, box = ("move", card), display.labels[card], pose.box
        if turn:
            ui.controls.add(Control(key, box, partial(turn.play, card), row="hand"))
        # A ring at rest would look like advice, so only the keyboard or the mouse brings one.
        lifted = bool(turn) and (ui.hovered(key) or (ui.focused(key) and ui.controls.by_keyboard))
        effects = Effects(ring=PAPER if lifted else None)
        board.sprites.show(
            ui, card, board.face(card), pose._replace(y=pose.y - 6 * lifted), effects
        )
        above = (pose.x if roomy else box.x + 26, box.top - 24)
        if turn and card == turn.hint:
            chip(ui, viewer.say(HINT), above, theme.MINT)
        elif told.is_trump and roomy:
            chip(ui, viewer.say(shown.TRUMP), above, GOLD, icon="crown")
        elif told.is_trump:
            ui.disc(above, 24, GOLD)
            ui.icon("crown", above, theme.INK, 15)
        if roomy:
            y = box.bottom + 22
            ui.text(told.points, (pose.x, y), theme.NAME, PAPER, "centre", 136)
            y += 21 * bool(told.points)
            ui.text(told.name, (pose.x, y), SMALL, ui.theme.quiet, "centre", 140)
        else:
            ui.text(told.figure, (above[0], box.bottom + 20), theme.NAME, PAPER, "centre")
            at = pose.x, box.bottom + 44
            ui.text(told.name * lifted, at, SMALL, ui.theme.quiet, "centre", 136)
    if not roomy and display.labels[cards[0]].figure:
        label(ui, viewer.say(shown.POINTS), (places.centre[0], box.bottom + 66), 200, "centre")


def draw_aid(ui: Frame, box: Box, board: AnyBoard, display: Display) -> None:
    """Draw the column beside the table."""
    ui.fill(box, "#10332A")
    inner = box.inflate(-24, -16)
    match display.aid:
        case Ladder():
            _draw_ladder(ui, inner, board, display.aid)
        case Tricks():
            _draw_tricks(ui, inner, board, display.aid)
        case Listing():
            _draw_listing(ui, inner, display.aid)


def _draw_ladder(ui: Frame, box: Box, board: AnyBoard, ladder: Ladder) -> None:
    say, left = board.viewer.say, box.x + 8
    label(ui, say(shown.STRONGEST), (left, box.y + 16), 130)
    if ladder.rungs[0].points is not None:
        label(ui, say(shown.POINTS), (box.right - 8, box.y + 16), 66, "right")
    for index, rung in enumerate(ladder.rungs):
        row = Box(box.x, box.y + 32 + 75 * index, box.w, 72)
        lit = ui.hovered(("move", rung.card))
        if rung.held or rung.to_beat:
            fill = ui.theme.line if lit else ui.theme.raised if rung.held else None
            ui.box(row, fill, 10, GOLD if rung.to_beat else PAPER if lit else None, 2)
        draw_card(ui, board.face(rung.card), Pose(row.x + 30, row.centery, 40))
        x, room = row.x + 62, row.w - 104
        ui.text(rung.name, (x, row.centery - 11 * bool(rung.note)), theme.NAME, PAPER, width=room)
        colour = PALE_GOLD if rung.to_beat else ui.theme.quiet
        ui.text(rung.note, (x, row.centery + 13), SMALL, colour, width=room + 10)
        if rung.points is not None:
            colour = PAPER if rung.points else ui.theme.quiet
            ui.text(
                str(rung.points), (row.right - 12, row.centery), Style(18, 700), colour, "right"
            )
    label(ui, say(shown.WEAKEST), (left, box.y + 720), 200)


def _draw_tricks(ui: Frame, box: Box, board: AnyBoard, aid: Tricks) -> None:
    label(ui, board.viewer.say(shown.SO_FAR), (box.x + 8, box.y + 16), box.w - 16)
    note = Box(box.x + 8, box.y + 28, box.w - 16, 52)
    ui.paragraph(board.viewer.say(shown.HOW_TO_READ), note, theme.CAPTION, ui.theme.quiet)
    # The open trick joins the list once it is over, but only if there is room.
    for index, trick in enumerate(aid.tricks[:_MOST_TRICKS]):
        row = Box(box.x, note.bottom + 108 * index, box.w, 104)
        ui.box(row, ui.theme.ground, 10)
        for played, place in zip(trick, columns(row.inflate(-8, 0), 4), strict=True):
            ring = GOLD if played.seat == trick[-1].taker else None
            pose = Pose(place.centerx, row.y + 40, 44)
            draw_card(ui, board.face(played.card), pose, Effects(ring=ring))
            draw_avatar(ui, board.viewer, played.seat, (place.centerx, row.bottom - 14), 24, ring)


def _draw_listing(ui: Frame, box: Box, listing: Listing) -> None:
    label(ui, listing.title, (box.x + 8, box.y + 16), box.w - 16)
    y = box.y + 36
    for line in listing.lines:
        row = Box(box.x, y, box.w, 56 if line.sign or line.figure else 92)
        colour, y = ui.theme.quiet if line.faded else PAPER, row.bottom + 6
        ui.box(row, None if line.faded else ui.theme.ground, 10)
        if line.sign:
            draw_sign(ui, line.sign, (row.x + 28, row.centery), 38)
        at, style = (row.right - 12, row.centery), SMALL if line.faded else Style(18, 700)
        left = row.x + (56 if line.sign else 12)
        right = at[0] - ui.text(line.figure, at, style, colour, "right") - 6
        words = Box(left, row.y + 4, right - left, row.h - 8)
        ui.paragraph(line.name, words, theme.BUTTON, colour, middle=True)
