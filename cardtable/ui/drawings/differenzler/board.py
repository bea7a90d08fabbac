"""This module draws the table of Differenzler, a Jass in which players predict their points."""

from cardtable.art.theme import PAPER
from cardtable.engine.telling import Turn
from cardtable.games.jass.cards import ACE, CLUBS, JACK, SPADES, suit_of
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.differenzler.telling.dial import Dial
from cardtable.games.jass.differenzler.telling.sheet import entries
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.differenzler.telling.teller import DifferenzlerTeller
from cardtable.ui.drawings.differenzler import sheet
from cardtable.ui.drawings.differenzler.dial import draw_arc, draw_dial
from cardtable.ui.drawings.jass.table import TrickBoard
from cardtable.ui.kit import Box, Control, Frame, Point, around


class DifferenzlerBoard(TrickBoard[DifferenzlerTeller, View, Picture]):
    """Adds a dial for the prediction, and a score sheet that scrolls."""

    band, sheet_width = "#41200F", 408
    menu_card_ids = (SPADES, ACE), (CLUBS, JACK)
    dial: Dial | None = None
    _back = _hidden = 0
    _on_sheet = False

    def draw(self, ui: Frame, picture: Picture, turn: Turn[View] | None) -> None:
        dial = turn if isinstance(turn, Dial) else None
        if dial and dial is not self.dial:
            self._back = 0
        self.dial, trumps = dial, [card for card in picture.hand if suit_of(card) == picture.call]
        self.draw_table(ui, picture, turn, trumps if dial else ())
        box, dialled = self.sheet_box(ui), dial.points if dial else None
        self._hidden = sheet.draw_sheet(ui, box, picture, self.viewer, dialled, self._back)
        self._on_sheet = ui.controls.hovered == "sheet"
        if dial:
            ui.controls.add(Control("sheet", box, lambda: None, focusable=False, harmless=True))
            draw_dial(ui, self.places(ui).centre, dial)

    def scroll(self, steps: int) -> None:
        if self.dial and not self._on_sheet:
            self.dial.add(-steps)
        else:
            self._back = max(min(self._back - steps, self._hidden), 0)

    def result_height(self, picture: Picture) -> float:
        return sheet.HEAD + sheet.ENTRY + sheet.FOOT

    def draw_result(self, ui: Frame, box: Box, picture: Picture) -> None:
        viewer, top = self.viewer, box.y + sheet.HEAD
        sheet.draw_head(ui, Box(box.topleft, (box.w, sheet.HEAD + sheet.ENTRY + 20)), viewer)
        entry = entries(picture, viewer)[-1]
        sheet.draw_entry(ui, Box(box.x, top, box.w, sheet.ENTRY), entry, viewer)
        sheet.draw_totals(ui, Box(box.x, top + sheet.ENTRY, box.w, sheet.FOOT), picture, viewer)

    def draw_emblem(self, ui: Frame, foot: Point, zoom: float) -> None:
        centre = foot[0], foot[1] - 54 * zoom
        ui.box(around(centre, 156 * zoom), PAPER, 156, blur=8)
        draw_arc(ui, (centre[0], centre[1] + 6 * zoom), 56 * zoom, 68)


BOARD = DifferenzlerBoard
