"""These screens show the course for beginners: its chapters, and their positions to solve."""

from collections.abc import Sequence
from functools import partial

from cardtable.art.theme import BLUE, BUTTON, HEADLINE, INK, ON_PAPER, PAPER, STRONG, Style
from cardtable.coach import course
from cardtable.coach.hand import PastHand
from cardtable.engine.idea import Chapter
from cardtable.games import GAMES, game_of
from cardtable.language import _
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from cardtable.tables.match import Match
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Control, Frame, draw_fan
from cardtable.ui.kit.widgets import button, card, page
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.screens.study.exercise import Exercise
from cardtable.ui.screens.study.tabs import draw_tabs


class CourseExercise(Exercise):
    """Asks the first of a chapter's `positions`. After the last, the chapter is finished."""

    def __init__(self, app: App, chapter: Chapter, positions: Sequence[course.Position]) -> None:
        record, game = positions[0].record, game_of(positions[0].record)
        seat = Match.at(game, record).turn
        hand = PastHand(record, seat, local_names(game.players, seat), Setup.of(game))
        super().__init__(app, hand, len(record.moves), positions[0].verdict, len(positions))
        self.chapter, self.positions = chapter, positions

    def caption(self) -> list[str]:
        return [_(self.chapter.idea.title), *super().caption()]

    def go_on(self) -> None:
        app, game, learnt = self.app, self.game.name, self.app.settings.learnt
        if len(self.positions) == 1:
            chapters = sorted({*learnt.get(game, ()), self.chapter.idea.name})
            app.change("learnt", learnt | {game: chapters})
        self.close()
        if self.positions[1:]:
            app.open(CourseExercise(app, self.chapter, self.positions[1:]))


class LearnScene(Scene):
    """Lists the chapters of one game's course beside the chosen chapter's text."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.pick_game(game)

    def pick_game(self, game: str) -> None:
        """Show that game's course, at its first unfinished chapter."""
        self.game, self.chapters = game, GAMES[game].course
        self.left = course.unfinished(self.app.settings, game)
        self.chapter = (self.left or self.chapters)[0]

    def uncovered(self) -> None:
        if course.unfinished(self.app.settings, self.game) != self.left:
            self.pick_game(self.game)

    def pick(self, chapter: Chapter) -> None:
        """Show that chapter. Chapters may be read in any order."""
        self.chapter = chapter

    def start(self) -> None:
        """Open the chosen chapter's first position."""
        positions = course.positions()[self.game][self.chapter.idea.name]
        self.app.open(CourseExercise(self.app, self.chapter, positions))

    def draw(self, ui: Frame) -> None:
        app, box = self.app, page(ui, _("Learn"), self.leave)
        games = [game for game in app.games if GAMES[game].course]
        draw_tabs(ui, app, box, games, self.game, self.pick_game)
        for index, chapter in enumerate(self.chapters):
            self._draw_row(ui, Box(box.x, box.y + 68 * index, 440, 60), index, chapter)
        number = self.chapters.index(self.chapter) + 1
        which = _("lesson {number} of {count}").format(number=number, count=len(self.chapters))
        room = card(ui, Box(box.x + 464, box.y, box.w - 464, box.h - 4), which)
        ui.text(_(self.chapter.idea.title), (room.x, room.y + 34), HEADLINE, INK, width=room.w)
        ui.paragraph(_(self.chapter.text), Box(room.x, room.y + 76, room.w, 220), Style(20), INK)
        first = course.positions()[self.game][self.chapter.idea.name]
        board = app.board(game := game_of(first[0].record))
        draw_fan(ui, Box(room.x, room.y + 300, room.w, 230), board.menu_cards(), 132)
        text = board.viewer.counted("Solve {count} puzzle", "Solve {count} puzzles", len(first))
        place = Box(room.right - 280, room.bottom - 52, 280, 52)
        button(ui, "start", place, text, self.start, "play", "main")
        read = lambda: app.open(RulesDialog(app, game))
        button(ui, "read", Box(room.x, place.y, 220, 52), _("Read the rules"), read, "book")
        ui.controls.prefer("start", self.chapter)

    def _draw_row(self, ui: Frame, box: Box, index: int, chapter: Chapter) -> None:
        hovered = ui.control(Control(("chapter", index), box, partial(self.pick, chapter)), 12)
        edge = INK if chapter is self.chapter else None
        ui.box(box, ON_PAPER.raised if hovered else ON_PAPER.panel, 12, edge, 2)
        centre, done = (box.x + 32, box.centery), chapter not in self.left
        ui.disc(centre, 32, BLUE if done else PAPER)
        if done:
            ui.icon("check", centre, PAPER, 16)
        else:
            ui.text(str(index + 1), centre, STRONG, INK, "centre")
        ui.text(_(chapter.idea.title), (box.x + 62, box.centery), BUTTON, INK, width=box.w - 76)
