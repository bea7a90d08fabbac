"""This module draws Differenzler's score sheet, with a column for each player.

A finished hand has an entry of three lines: the prediction, the card points taken, and the penalty
for the difference. The lowest total wins.
"""

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.differenzler.telling import sheet
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.telling.teller import TOTAL
from cardtable.games.jass.telling.words import sign
from cardtable.ui.kit import Box, Frame, Point, around
from cardtable.ui.portraits import draw_avatar

ENTRY, HEAD, FOOT = 102, 76, 76
"""These are the heights of a hand's entry, of the header and of the totals."""
_TINT = "#F6EACB"


def _columns(box: Box, viewer: Viewer) -> dict[int, float]:
    """Return the middle of each seat's column, from the viewer on."""
    step = (box.w - 116) / 4
    return {viewer.seat_at(place): box.x + 116 + step * (place + 0.5) for place in range(4)}


def draw_head(ui: Frame, box: Box, viewer: Viewer) -> None:
    """Draw the portraits and names, and tint the viewer's column down to the box's bottom."""
    middles, width = _columns(box, viewer), (box.w - 116) / 4
    ui.box(around((middles[viewer.me], box.centery), width, box.h), _TINT, 10)
    for seat, x in middles.items():
        draw_avatar(ui, viewer, seat, (x, box.y + 28), 40)
        ui.text(viewer.name(seat), (x, box.y + 58), theme.STRONG, theme.INK, "centre", width - 2)


def _draw_label(ui: Frame, at: Point, number: int, art: str) -> None:
    ui.text(str(number), (at[0], at[1] - 13), theme.STRONG, theme.INK, "centre")
    ui.art(art, around((at[0], at[1] + 12), 26))


def draw_entry(ui: Frame, box: Box, entry: sheet.Entry, viewer: Viewer) -> None:
    """Draw a finished hand. An exact prediction is green, and a wide miss is red."""
    figures = entry.figures.predictions, entry.figures.card_points, entry.figures.score
    ui.fill(Box(box.x + 4, box.y, box.w - 4, 1), ON_PAPER.line)
    _draw_label(ui, (box.x + 20, box.y + 50), entry.number, entry.sign)
    for line, (name, values) in enumerate(zip(sheet.LINES, figures, strict=True)):
        y, last = box.y + 22 + 27 * line + 2 * (line == 2), line == 2
        style, colour = (theme.STRONG, theme.INK) if last else (Style(13), ON_PAPER.quiet)
        ui.text(viewer.say(name), (box.x + 44, y), style, colour, width=72)
        for seat, x in _columns(box, viewer).items():
            hit, miss = last and values[seat] <= 0, last and values[seat] >= sheet.FAR_OFF
            tick = hit and not values[seat]
            if hit or miss:
                ui.box(around((x, y), 46, 26), "#D5E8DC" if hit else "#F8D9D3", 13)
            if tick:
                ui.icon("check", (x - 9, y), theme.TEAL, 13)
            ink = theme.TEAL if hit else theme.CRIMSON if miss else colour
            style = Style(18, 700) if last else theme.BODY
            ui.text(sheet.figure(values[seat]), (x + 6 * tick, y), style, ink, "centre")


def draw_totals(ui: Frame, box: Box, p: Picture, viewer: Viewer) -> None:
    """Draw each seat's total and rank, with the leader in gold."""
    totals, so_far = [p.total(seat) for seat in range(4)], sheet.hands_so_far(p, viewer)
    ui.box(box, theme.INK, 14)
    ui.text(viewer.say(TOTAL), (box.x + 16, box.y + 29), Style(18, 700), theme.PAPER, width=96)
    ui.text(so_far, (box.x + 16, box.y + 48), theme.CAPTION, "#B8BED0", width=104)
    for seat, x in _columns(box, viewer).items():
        colour = theme.PALE_GOLD if so_far and not sheet.rank(totals, seat) else theme.PAPER
        ui.text(sheet.figure(totals[seat]), (x, box.y + 28), Style(26, 700), colour, "centre", 58)
        if so_far:
            rank = sheet.place(totals, seat, viewer)
            ui.text(rank, (x, box.y + 50), Style(11.5, 600), colour, "centre")


def _draw_open_hand(ui: Frame, box: Box, p: Picture, viewer: Viewer, dialled: int | None) -> None:
    """Draw the predictions of the hand in play. A secret one shows as a tick."""
    y = box.y + 37
    ui.fill(Box(box.x + 4, box.y, box.w - 4, 1), ON_PAPER.line)
    _draw_label(ui, (box.x + 20, y), p.number, sign(viewer, p.call))
    ui.text(viewer.say(sheet.LINES[0]), (box.x + 44, y), Style(13), ON_PAPER.quiet, width=72)
    for seat, x in _columns(box, viewer).items():
        cell, points = around((x, y), 46, 30), p.prediction(seat)
        if seat == viewer.me and dialled is not None:
            ui.dashed(cell, "#A8741A")
            points = dialled
        else:
            ui.box(cell, ON_PAPER.panel, 7)
        if points is not None and points < 0:
            ui.icon("check", cell.center, ON_PAPER.quiet, 15)
        else:
            text = "…" if points is None else str(points)
            ui.text(text, cell.center, theme.BUTTON, theme.INK, "centre")


def draw_sheet(
    ui: Frame, box: Box, p: Picture, viewer: Viewer, dialled: int | None, back: int
) -> int:
    """Draw the sheet, scrolled `back` by some hands, and return how many hands don't fit."""
    inner = Box(box.x + 12, box.y + 56, box.w - 24, box.h - 68)
    ui.box(box, theme.PAPER, 14, blur=8)
    title = viewer.say(sheet.TITLE)
    used = ui.text(title, (box.x + 20, box.y + 30), Style(26, serif=True), theme.INK)
    at, room = (box.right - 20, box.y + 32), box.w - 52 - used
    ui.text(viewer.say(sheet.LOWEST_WINS), at, theme.SMALL, ON_PAPER.quiet, "right", room)
    draw_head(ui, Box(inner.topleft, (inner.w, inner.h - FOOT / 2)), viewer)
    entries, y = sheet.entries(p, viewer), inner.y + HEAD
    fitting = int((inner.h - HEAD - FOOT - 74) // ENTRY)
    for entry in entries[: len(entries) - back][-fitting:]:
        draw_entry(ui, Box(inner.x, y, inner.w, ENTRY), entry, viewer)
        y += ENTRY
    if not p.revealed:
        _draw_open_hand(ui, Box(inner.x, y, inner.w, 74), p, viewer, dialled)
    draw_totals(ui, Box(inner.x, inner.bottom - FOOT, inner.w, FOOT), p, viewer)
    if more := max(len(entries) - fitting, 0):
        share = ENTRY * fitting / len(entries)
        thumb = Box(box.right - 8, inner.y + HEAD + share * (more - back), 4, share * fitting)
        ui.box(thumb, ON_PAPER.line, 2)
    return more
