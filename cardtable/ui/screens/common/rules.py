"""This dialog shows a game's rules, from pages that the game's teller writes."""

from cardtable.art.theme import BODY, CRIMSON, INK, NAME, Style
from cardtable.engine.game import AnyGame
from cardtable.engine.telling import Cards, Entry, Page, Passage
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Frame, Pose, around, draw_card
from cardtable.ui.kit.widgets import choice, dialog

_TEXT = Style(17.5)


def _draw_page(ui: Frame, box: Box, page: Page, board: AnyBoard) -> None:
    """Draw a page's blocks: passages of text, rows of cards, or entries with a picture."""
    y, rows = box.y, sum(isinstance(block, Cards) for block in page)
    for index, block in enumerate(page):
        match block:
            case Passage(title, text):
                ui.text(title, (box.x, y + 12), Style(21, serif=True), CRIMSON, width=box.w)
                place = Box(box.x, y + 30, box.w, box.bottom - y - 30)
                y += 50 + ui.paragraph(text, place, _TEXT, INK)
            case Cards(title, cards):
                width = 56 if rows > 2 else 80
                ui.text(title, (box.x, y + 8), NAME, INK, width=box.w)
                y += 26 * bool(title)
                for column, (card, caption) in enumerate(cards):
                    pose = Pose(box.x + width / 2 + 94 * column, y + width * 0.76, width)
                    draw_card(ui, board.face(card), pose)
                    if rows > 2:
                        ui.text(caption, (pose.box.right + 6, pose.box.bottom - 10), NAME, CRIMSON)
                    else:
                        ui.text(caption, (pose.x, pose.box.bottom + 18), NAME, CRIMSON, "centre")
                y += 104 * width / 56 + 50 * (rows <= 2)
            case Entry(art, title, text):
                row, column = divmod(index, 2)
                place = Box(box.x + box.w / 2 * column, y + 100 * row, box.w / 2 - 16, 84)
                ui.art(art, around((place.x + 42, place.centery), 84), radius=10)
                ui.text(title, (place.x + 98, place.y + 14), NAME, INK, width=place.w - 98)
                ui.paragraph(text, Box(place.x + 98, place.y + 28, place.w - 98, 60), BODY, INK)


class RulesDialog(Dialog):
    """Shows the rules as they hold at this very table, with a tab for each page."""

    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.board, self.page = app.board(game), 0
        self.pages = self.board.teller.pages()

    def scroll(self, steps: int) -> None:
        self.turn_to(min(max(self.page + steps, 0), len(self.pages) - 1))

    def turn_to(self, page: int) -> None:
        """Show that page, counted from 0."""
        self.page = page

    def draw(self, ui: Frame) -> None:
        box = dialog(ui, 920, 700, self.board.teller.title, self.close)
        tabs = Box(box.x, box.y, box.w, 44)
        choice(ui, "page", tabs, dict(enumerate(self.pages)), self.page, self.turn_to)
        ui.controls.prefer(("page", self.page))
        page = [*self.pages.values()][self.page]
        _draw_page(ui, Box(box.x, box.y + 66, box.w, box.h - 60), page, self.board)
