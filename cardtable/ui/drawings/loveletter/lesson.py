"""This module draws a Love Letter position beside a lesson: a row for each seat, and the log.

`p` is the picture, which says what the viewer sees.
"""

from cardtable.art.theme import (
    BODY,
    CAPTION,
    GOLD,
    GREY,
    INK,
    NAME,
    PALE_GOLD,
    PAPER,
    SKY,
    SMALL,
    STRONG,
    Style,
)
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling import position, table
from cardtable.games.loveletter.telling.story import Picture
from cardtable.ui.board import LessonContext
from cardtable.ui.drawings.loveletter.faces import draw_portrait
from cardtable.ui.drawings.loveletter.seats import Seats, draw_tokens
from cardtable.ui.kit import Box, Effects, Frame, Pose, around, draw_card
from cardtable.ui.kit.widgets import chip, label
from cardtable.ui.portraits import draw_avatar

_LOG_ROW = 33


def draw_position(
    ui: Frame, box: Box, p: Picture, seats: Seats, context: LessonContext[View]
) -> None:
    """Draw the seats' rows, and the log in the room that they leave."""
    rows = position.rows(p, seats.viewer, seats.game.edition)
    pitch = min((box.h - 136) / len(rows), 122)
    for index, row in enumerate(rows):
        place = Box(box.x, box.y + pitch * index, box.w, pitch - 8)
        _draw_seat(ui, place, p, seats, row.seat, context)
        _draw_holding(ui, Box(place.x + 328, place.y, place.w - 340, place.h), seats, row, context)
    top = box.y + pitch * len(rows)
    _draw_log(ui, Box(box.x, top, box.w, box.bottom - top), p, seats, context)


def _card_width(row: Box) -> int:
    return round((row.h - 42) / 1.38)


def _draw_seat(
    ui: Frame, box: Box, p: Picture, seats: Seats, seat: int, context: LessonContext[View]
) -> None:
    """Draw a row's panel, with the player and their discards."""
    theme, viewer, out = ui.theme, seats.viewer, seat in p.out
    lit, mine = seat == context.lit_seat, seat == viewer.me
    edge = GOLD if lit or mine else theme.line
    ui.box(box, theme.raised if lit else theme.panel, 14, edge, 2 if lit or mine else 1)
    draw_avatar(ui, viewer, seat, (box.x + 38, box.centery), 48, GREY if out else None)
    if seat in p.protected:
        ui.disc(at := (box.x + 56, box.centery + 18), 22, SKY)
        ui.icon("shield", at, INK, 14)
    colour = theme.quiet if out else PAPER
    ui.text(viewer.name(seat), (box.x + 72, box.centery - 13), NAME, colour, width=108)
    draw_tokens(ui, (box.x + 70, box.centery + 13), p.tokens[seat], seats.target, 108)
    label(ui, viewer.say(position.DISCARDS), (box.x + 188, box.y + 16), 128)
    width, discards = _card_width(box), p.discards[seat]
    step = min(width + 6, (128 - width) / max(len(discards) - 1, 1))
    for index, held in enumerate(discards):
        pose = Pose(box.x + 188 + width / 2 + step * index, box.centery + 10, width)
        draw_card(ui, seats.small(held.card, held.forced), pose, Effects(out))
    if tag := context.tags.get(seat):
        chip(ui, tag, (box.right - 8, box.y + 15), GOLD, align="right", most=190)


def _draw_holding(
    ui: Frame, box: Box, seats: Seats, row: position.Row, context: LessonContext[View]
) -> None:
    """Draw the cards that a seat holds or can hold, and the labels of the moves aimed there."""
    if not row.cards:
        ui.text(row.title, (box.x, box.centery + 10), BODY, ui.theme.quiet, width=box.w)
        return
    label(ui, row.title, (box.x, box.y + 16), 120)
    aims = [(*position.aim(move, seats.viewer), mark) for move, mark in context.marks.items()]
    marks = [mark for seat, _card, mark in aims if seat == row.seat]
    rings = {card: mark.colour for seat, card, mark in aims if seat == row.seat}
    tiles, roomy = len(row.cards) > position.MOST_CARDS, box.h > 100
    below = tiles and roomy
    room = box.w if below or not marks else box.w - 92
    step = min(38 if tiles else _card_width(box) + 12, room / len(row.cards))
    for index, card in enumerate(row.cards):
        if tiles:
            tile = around((box.x + step * (index + 0.5) - 2, box.y + 50), step - 4)
            if card in rings:
                ui.box(tile.inflate(6, 6), None, 9, rings[card], 2.5)
            draw_portrait(ui, card, tile)
            ui.disc(corner := (tile.x + 6, tile.y + 6), 14, PAPER)
            ui.text(str(seats.game.edition.values[card]), corner, Style(10, 700), INK, "centre")
        else:
            width = min(_card_width(box), round(step) - 8)
            pose = Pose(box.x + width / 2 + step * index, box.centery + 10, width)
            draw_card(ui, seats.small(card), pose, Effects(ring=rings.get(card)))
    icon = None if row.seat == seats.viewer.me else "target"
    for index, mark in enumerate(marks):
        at = box.x + step * len(row.cards), box.centery + 24 - 13 * len(marks) + 26 * index
        at = (box.x + 104 * index, box.bottom - 22) if below else at
        chip(ui, mark.word, at, mark.colour, icon=icon, align="left", most=98)


def _draw_log(ui: Frame, box: Box, p: Picture, seats: Seats, context: LessonContext[View]) -> None:
    theme, viewer = ui.theme, seats.viewer
    ui.box(box, theme.panel, 14, theme.line)
    label(ui, viewer.say(position.SO_FAR), (box.x + 16, box.y + 18), 300)
    pile = f"{viewer.say(table.PILE)}: {p.pile}"
    ui.text(pile, (box.right - 16, box.y + 18), CAPTION, theme.quiet, "right")
    turns = position.turns(p, viewer, context.clues, int((box.h - 34) // _LOG_ROW))
    for index, (turn, (seat, text)) in enumerate(turns.items()):
        row = Box(box.x + 8, box.y + 31 + _LOG_ROW * index, box.w - 16, _LOG_ROW - 2)
        if clue := turn in context.clues:
            ui.box(row, theme.raised, 8, GOLD if turn in context.lit_clues else None, 2)
            at = row.right - 12, row.centery
            ui.text(viewer.say(position.CLUE), at, STRONG, PALE_GOLD, "right")
        draw_avatar(ui, viewer, seat, (row.x + 19, row.centery), 22)
        words = Box(row.x + 40, row.y, row.w - 104, row.h)
        ui.paragraph(text, words, SMALL, PAPER if clue else theme.quiet, middle=True)
