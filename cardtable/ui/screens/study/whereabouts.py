"""This module shows where the unseen cards probably were at a decision, and where they were."""

from collections.abc import Sequence
from typing import Any

from cardtable.art.theme import BODY, GOLD, INK, ON_PAPER, STRONG
from cardtable.engine.batch import Array
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Frame, Pose, columns, draw_card
from cardtable.ui.kit.widgets import dialog
from cardtable.ui.portraits import draw_avatar


class WhereaboutsDialog(Dialog):
    """Shows the chances for all hidden cards. `everyone` has each seat's picture, as the truth."""

    def __init__(
        self, app: App, board: AnyBoard, verdict: Verdict, everyone: Sequence[Any]
    ) -> None:
        super().__init__(app)
        self.board, self.verdict, self.everyone = board, verdict, everyone

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 1020, 540, _("Where the cards were"), self.close)
        key = _("The chances are what you could tell at this point. A tick marks the truth.")
        ui.text(key, (box.x, box.y + 2), BODY, ON_PAPER.quiet, width=box.w)
        self.board.draw_whereabouts(ui, box.move(0, 36), self.verdict.whereabouts, self.everyone)


def per_cent(chances: Array) -> Array:
    """Round chances, as [seat, card], to per cent, so that a card surely held sums to 100."""
    rounded = (100 * chances).round().astype(int)
    short = (100 - rounded.sum(0)) * (abs(chances.sum(0) - 1) < 0.005)
    rounded[chances.argmax(0), range(chances.shape[1])] += short
    whole: Array = rounded
    return whole


def draw_grid(
    ui: Frame, box: Box, board: AnyBoard, cards: Sequence[int], chances: Array, truth: Array
) -> None:
    """Draw a heat map for a few `cards`. `chances` and `truth` are [seat, card]."""
    viewer = board.viewer
    seats = [s for s in map(viewer.seat_at, range(1, len(chances))) if chances[s].any()]
    shown, height = per_cent(chances[seats][:, cards]), min((box.h - 62) / len(seats), 38)
    places = columns(Box(box.x + 88, box.y + 62, box.w - 88, height - 3), 7, 3)
    for column, (card, place) in enumerate(zip(cards, places, strict=False)):
        draw_card(ui, board.small_face(card), Pose(place.centerx, box.y + 29, 36))
        for row, seat in enumerate(seats):
            cell, share = place.move(0, height * row), shown[row, column]
            fill = f"{GOLD}{min(20 + share // 5 * 22, 255):02X}"
            ui.box(cell, fill, 7, INK if truth[seat, card] else None, 2)
            ui.text(str(share), cell.center, STRONG, INK, "centre")
    for row, seat in enumerate(seats):
        y = places[0].centery + height * row
        draw_avatar(ui, viewer, seat, (box.x + 14, y), min(28, height - 2))
        ui.text(viewer.name(seat), (box.x + 34, y), STRONG, INK, width=52)
