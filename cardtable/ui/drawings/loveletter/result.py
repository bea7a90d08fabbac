"""This module draws the result of a Love Letter round."""

from cardtable.art.theme import BODY, GREY, INK, NAME, ON_PAPER, SMALL, TEAL
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.telling.result import result
from cardtable.games.loveletter.telling.story import Picture
from cardtable.ui.drawings.loveletter.faces import draw_portrait
from cardtable.ui.drawings.loveletter.seats import Seats, draw_tokens
from cardtable.ui.kit import Box, Frame, around
from cardtable.ui.portraits import draw_avatar

ROW = 52


def draw_result(ui: Frame, box: Box, p: Picture, seats: Seats) -> None:
    """Draw how the round ended, and a row for each seat with its last card and its tokens."""
    viewer = seats.viewer
    notes, lines = result(p, viewer, seats.game.edition)
    for row, note in enumerate(notes):
        ui.text(note, (box.x, box.y + 4 + 24 * row), BODY, ON_PAPER.quiet, width=box.w)
    for row, (seat, card, facts, gained, won) in enumerate(lines):
        line = Box(box.x, box.y + 52 + ROW * row, box.w, ROW - 4)
        y = line.centery
        ui.box(line, "#F6E4B8" if won else ON_PAPER.panel, 10)
        draw_avatar(ui, viewer, seat, (line.x + 24, y), 30, GREY if seat in p.out else None)
        ui.text(viewer.title(seat), (line.x + 48, y), NAME, INK, width=112)
        if card != NO_CARD:
            draw_portrait(ui, card, around((line.x + 186, y), 36), seat in p.out)
        ui.text(facts, (line.x + 214, y), SMALL, INK, width=line.w - 214 - 166)
        if gained:
            ui.text(f"+{gained}", (line.right - 140, y), NAME, TEAL, "right")
        draw_tokens(ui, (line.right - 130, y), p.tokens[seat], seats.target, 124)
