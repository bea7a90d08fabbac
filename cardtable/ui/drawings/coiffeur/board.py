"""This module draws the table of Coiffeur, a Jass in which each team plays each contract once.

The contracts are the rows of a score slate, which stands beside the common Jass table.
"""

from cardtable.art.theme import Style
from cardtable.engine.telling import Turn
from cardtable.games.jass.cards import ACE, CLUBS, DIAMONDS, HEARTS, QUEEN, SPADES
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.coiffeur.telling.choice import RowChoice
from cardtable.games.jass.coiffeur.telling.story import Picture
from cardtable.games.jass.coiffeur.telling.teller import CoiffeurTeller
from cardtable.games.jass.telling.words import sign
from cardtable.ui.drawings.coiffeur.choosing import draw_choice
from cardtable.ui.drawings.coiffeur.slate import draw_slate
from cardtable.ui.drawings.jass.faces import draw_sign
from cardtable.ui.drawings.jass.slate import CHALK, FAINT, RULED, draw_frame
from cardtable.ui.drawings.jass.teams import TeamBoard
from cardtable.ui.kit import Box, Frame, Point

_EMBLEM = {DIAMONDS: 78, HEARTS: 218, SPADES: 312, CLUBS: 484}
"""These are the made-up scores, by suit, on the small slate of the menu's tile."""


class CoiffeurBoard(TeamBoard[CoiffeurTeller, View, Picture]):
    """Adds the slate, which is always in sight and on which a row is chosen."""

    band, sheet_width = "#15213D", 408
    menu_card_ids = (HEARTS, ACE), (DIAMONDS, QUEEN)
    choice: RowChoice | None = None

    def draw(self, ui: Frame, picture: Picture, turn: Turn[View] | None) -> None:
        self.choice = choice = turn if isinstance(turn, RowChoice) else None
        if choice:
            choice.follow_hint()
        self.draw_table(ui, picture, turn, choice.strong_cards() if choice else ())
        draw_slate(ui, self.sheet_box(ui), picture, self.teller, choice)
        if choice:
            draw_choice(ui, self.places(ui).centre, choice, self.teller)
            # Only the row that is looked at takes the focus, so the focus goes along with it.
            if isinstance(focus := ui.controls.focus, tuple) and focus[0] == "row":
                ui.controls.focus = "row", choice.row
            ui.controls.prefer("pass" if choice.hint == PASS else ("row", choice.rows[0]), choice)

    def scroll(self, steps: int) -> None:
        if self.choice:
            self.choice.step(rows=steps)

    def draw_emblem(self, ui: Frame, foot: Point, zoom: float) -> None:
        box = Box(foot[0] - 92 * zoom, foot[1] - 142 * zoom, 160 * zoom, 170 * zoom)
        draw_frame(ui, box)
        for row, (suit, points) in enumerate(_EMBLEM.items()):
            y = box.y + (31 + 33 * row) * zoom
            draw_sign(ui, sign(self.viewer, suit), (box.x + 33 * zoom, y), 24 * zoom)
            ui.text(f"×{row + 1}", (box.x + 53 * zoom, y), Style(12 * zoom), FAINT)
            ui.text(str(points), (box.right - 20 * zoom, y), Style(17 * zoom, 700), CHALK, "right")
            ui.fill(Box(box.x + 18 * zoom, y + 16 * zoom, 124 * zoom, 1), RULED)


BOARD = CoiffeurBoard
