"""This dialog shows a puzzle's tricks so far, with who played each card."""

from collections.abc import Mapping, Sequence

import pygame

from cardtable.art.theme import CAPTION, CRIMSON, GOLD, INK, ON_PAPER, SMALL, STRONG
from cardtable.language import _
from cardtable.presenter.puzzle import EARLIER_TRICKS, PuzzleTable, by_seat, tricks_so_far
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Effects, Frame, Pose, around, columns, draw_card
from cardtable.ui.kit.widgets import dialog
from cardtable.ui.screens.common.question import nothing

KEY = pygame.K_e
_WIDTH, _ACROSS, _ROW = 1220, 4, 168


class EarlierTricksDialog(Dialog):
    """Shows the earlier tricks and the open one. Its own key and a click outside close it."""

    def __init__(self, app: App, board: AnyBoard, table: PuzzleTable) -> None:
        super().__init__(app)
        self.board, self.table = board, table
        self.uncovered()

    def uncovered(self) -> None:
        self.tricks = tricks_so_far(self.table, self.board.teller)

    def draw(self, ui: Frame) -> None:
        (earlier, open_cards, picture), teller = self.tricks, self.board.teller
        rows = (len(earlier) + bool(open_cards) - 1) // _ACROSS + 1
        shown = self.board.shown_cards(picture)
        height = 96 + _ROW * rows + 140 * bool(shown)
        for key, area, action in (
            ("outside", ui.area, self.close),
            ("sheet", around(ui.area.center, _WIDTH, height), nothing),
        ):
            ui.controls.add(Control(key, area, action, focusable=False, harmless=True))
        ui.controls.shortcuts[KEY] = self.close
        box = dialog(ui, _WIDTH, height, _(EARLIER_TRICKS), self.close)
        bands = [Box(box.x, box.y + _ROW * row, box.w, _ROW - 20) for row in range(rows)]
        places = [place for band in bands for place in columns(band, _ACROSS, 44)]
        for still, place in zip(earlier, places, strict=False):
            played, (*_lead, raised, note, welcome) = by_seat(still.highlight), still.highlight
            self._draw_trick(ui, place, teller.chapter(still.picture)[1], played, raised)
            at, colour = (place.right, place.y + 8), INK if welcome else CRIMSON
            ui.text(note, at, STRONG, colour, "right", place.w / 2)
        if open_cards:
            self._draw_trick(ui, places[len(earlier)], teller.chapter(picture)[1], open_cards, None)
        if shown:
            band = Box(box.x, box.y + _ROW * rows, box.w, 128)
            for group, place in zip(
                shown, columns(band, max(len(shown), _ACROSS), 44), strict=False
            ):
                self._draw_shown(ui, place, *group)

    def _draw_shown(self, ui: Frame, box: Box, label: str, cards: Sequence[int]) -> None:
        ui.text(label, (box.x, box.y + 8), STRONG, INK, width=box.w)
        step = min((box.w - 62) / max(len(cards) - 1, 1), 68)
        for index, card in enumerate(cards):
            pose = Pose(box.x + 31 + step * index, box.y + 74, 62)
            draw_card(ui, self.board.small_face(card), pose)

    def _draw_trick(
        self, ui: Frame, box: Box, name: str, played: Mapping[int, int], winner: int | None
    ) -> None:
        """Draw the cards, which are given by seat, side by side above their players' names."""
        board = self.board
        ui.text(name, (box.x, box.y + 8), SMALL, ON_PAPER.quiet, width=box.w / 2)
        slots = columns(box, board.teller.game.players, 6)
        for (seat, card), slot in zip(played.items(), slots, strict=False):
            ring = Effects(ring=GOLD if card == winner else None)
            draw_card(ui, board.small_face(card), Pose(slot.centerx, box.y + 74, slot.w), ring)
            at = slot.centerx, box.bottom - 12
            ui.text(board.viewer.name(seat), at, CAPTION, INK, "centre", slot.w + 4)
