"""This screen lists the hands of a file, so that one can be picked for a replay."""

from functools import partial
from typing import NamedTuple

import msgspec

from cardtable.coach.analyses.tree import Analysis
from cardtable.coach.hand import PastHand
from cardtable.engine.record import Record
from cardtable.games import game_of
from cardtable.language import _
from cardtable.storage.settings import Setup
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.widgets import page
from cardtable.ui.screens.common.pager import ROW, Pager, draw_row
from cardtable.ui.screens.study.analysis.scene import AnalysisScene
from cardtable.ui.screens.study.replay import ReplayScene


class FileHand(NamedTuple):
    """Holds a checked hand of a file, with its line there and its score by side."""

    line: int
    json: str
    """The record is kept as text, which takes a tenth of the memory."""
    score: list[int]

    @property
    def record(self) -> Record:
        """Decode the record, anew each time."""
        return msgspec.json.decode(self.json, type=Record)

    def open(self, app: App) -> None:
        """Open the hand's replay from seat 0, with the seats' numbers for names.

        A replay lays all cards open. So a hand with unknown ones goes on the analysis board, from
        the first seat whose cards are known.
        """
        game = game_of(record := self.record)
        if unknown := game.unknown_seats(record):
            seat = min(range(game.players), key=lambda s: (s in record.unknown_seats, s in unknown))
            app.open(AnalysisScene(app, Analysis.of(record, seat, len(record.moves))))
            return
        names = [f"{_('Seat')} {seat}" for seat in range(game.players)]
        app.open(ReplayScene(app, PastHand(record, 0, names, Setup.of(game))))


class FileScene(Scene):
    """Shows a row for each hand, which opens its replay."""

    def __init__(self, app: App, name: str, hands: list[FileHand]) -> None:
        super().__init__(app)
        self.name, self.hands, self.pager = name, hands, Pager(len(hands), 12)

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def draw(self, ui: Frame) -> None:
        box = page(ui, self.name, self.leave)
        for row, index in enumerate(self.pager.shown):
            hand = self.hands[index]
            game = game_of(record := hand.record)
            cells = [
                (_("Line {number}").format(number=hand.line), 0.14),
                (self.app.teller(game).title, 0.28),
                (" : ".join(map(str, hand.score)), 0.2),
                (", ".join(record.moves[:3]), 0.38),
            ]
            place = Box(box.x, box.y + ROW * row, box.w, ROW - 8)
            draw_row(ui, ("hand", index), place, cells, partial(hand.open, self.app))
        ui.controls.prefer(("hand", self.pager.start))
        self.pager.draw(ui, box.centerx, box.bottom - 18)
