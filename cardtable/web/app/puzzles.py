"""This module shows a game's puzzles: their hub at `puzzles-GAME`, and a sitting's puzzle.

`puzzle-GAME` asks rated ones. With the query `run`, `theme=IDEA`, `own` or `own&idea=IDEA` it
begins another sitting, and leads to that one's address: `puzzle-GAME-KIND-EARLIER`, perhaps with
`-IDEA` after it. EARLIER counts the attempts that were stored before it began, so that a reload
finds the sitting's answers in the store, and can't undo any. A lesson's query names its puzzle and
the answer, so that it outlasts a reload too.
"""

import re
from urllib.parse import urlencode

from cardtable.coach.puzzles.rating import FEWEST
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, review_model_of, teller_of
from cardtable.language import _
from cardtable.presenter import puzzle_hub
from cardtable.presenter.puzzle import EARLIER_TRICKS, by_seat
from cardtable.presenter.puzzle_hub import Misplay, Preview, PuzzleHub
from cardtable.presenter.sittings import (
    LEAVING,
    NONE_WAITING,
    BankSitting,
    MistakeSitting,
    RatedSitting,
    Sitting,
    StreakRun,
    ThemeSitting,
)
from cardtable.tables.portraits import portraits_of
from cardtable.web import pages
from cardtable.web.app.app import App, Download, Fields, NoSuchPageError, Redirect, Screen
from cardtable.web.app.local_session import TableScreen
from cardtable.web.app.puzzle_session import PuzzleSession
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing

_KINDS = "run", "theme", "own"
_SITTING = re.compile(rf"({'|'.join(_KINDS)})-([0-9]{{1,9}})(?:-([a-z0-9-]+))?")


def _with_puzzles(game: str) -> str:
    if game not in GAMES or not GAMES[game].review_model:
        raise NoSuchPageError
    return game


class HubScreen(Screen):
    """Shows the rating, the person's own mistakes, the streak run and the themes."""

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        self.game = _with_puzzles(argument)
        self._read()

    def _read(self) -> None:
        self.hub = PuzzleHub(self.app.store, self.app.settings.setup_for(self.game))
        self._reviews_to_come = len(self.app.reviews.queue)

    def _drawing_at(self, table: Preview | Misplay) -> Drawing:
        viewer = Viewer(self.app.person, table.names, table.seat)
        viewer.portraits = portraits_of(viewer)
        return DRAWINGS[self.game](teller_of(table.game, viewer))

    def page(self, query: Fields) -> str:
        if self._reviews_to_come != len(self.app.reviews.queue):
            self._read()
        return self.app.render(
            "app/puzzles",
            self.app.drawing(self.game),
            hub=self.hub,
            hub_words=puzzle_hub,
            drawing_at=self._drawing_at,
            FEWEST=FEWEST,
        )


class PuzzleScreen(TableScreen):
    """Asks a sitting's puzzles one after another, each with its lesson."""

    session: PuzzleSession

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        game, _dash, self._place = argument.partition("-")
        self.game, self._code = _with_puzzles(game), f"puzzle-{argument}"
        self._hub = f"puzzles-{game}"
        self._sitting: Sitting | None = None
        """It begins with the first page, since opening a rated puzzle binds the person to it."""

    def _resumed(self) -> Sitting | None:
        """Return the sitting that the address names, or None if others have come since."""
        store, usual = self.app.store, self.app.settings.setup_for(self.game)
        if not self._place:
            return RatedSitting(store, usual)
        if not (parts := _SITTING.fullmatch(self._place)):
            raise NoSuchPageError
        kind, earlier, name = parts.groups()
        if kind == "own":
            if name:
                return MistakeSitting.of_idea(store, self.game, name)
            return MistakeSitting.due(store, self.game)
        sitting: BankSitting
        if kind == "run":
            sitting = StreakRun(store, usual)
        elif ideas := [i for i in review_model_of(usual.make_game()).ideas if i.name == name]:
            sitting = ThemeSitting(store, usual, ideas[0])
        else:
            raise NoSuchPageError
        return sitting if sitting.resume(int(earlier)) else None

    def _ask(self, sitting: Sitting) -> None:
        self._sitting, self.session = sitting, PuzzleSession(self.app, self._code, sitting)

    def select_page(self, query: Fields) -> pages.Page:
        session, sitting = self.session, self.session.table.sitting
        if query.get("show") in ("rules", "log"):
            return super().select_page(query)
        variables = {
            "puzzle": session.puzzle,
            "by_seat": by_seat,
            "EARLIER_TRICKS": EARLIER_TRICKS,
            "LEAVING": LEAVING,
            "warning": sitting.warning_on_leaving(session.drawing.viewer),
            "way_out": self._hub,
        }
        if session.outcome:
            lesson = session.lesson_page(query.get("tab", ""))
            return pages.Page("app/puzzle_outcome", variables | lesson)
        return pages.Page("app/puzzle", variables)

    def page(self, query: Fields) -> str | Redirect:
        if kind := next((each for each in _KINDS if each in query), None):
            earlier = len(self.app.store.puzzles.attempts(self.game))
            idea = query.get("theme") or query.get("idea")
            address = f"puzzle-{self.game}-{kind}-{earlier}"
            return Redirect(f"{address}-{idea}" if idea else address)
        if not self._sitting:
            sitting = self._resumed()
            has_lesson = sitting and "asked" in query and sitting.reopen(query["asked"])
            if not (sitting and (has_lesson or sitting.go_on())):
                if isinstance(sitting, MistakeSitting):
                    self.app.tell(_(NONE_WAITING))
                return Redirect(self._hub)
            self._ask(sitting)
            if has_lesson:
                self.session.return_to_lesson(query)
        page = super().page(query)
        if (lesson := self.session.lesson_query).items() <= query.items():
            return page
        return Redirect(f"{self._code}?{urlencode({**query, **lesson})}")

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if not (sitting := self._sitting):
            return None
        super().submit(query, form)
        if not (wish := self.session.wish):
            return None
        if wish == "onward" and not sitting.go_on():
            return Redirect(self._hub)
        self._ask(sitting)
        return Redirect(self._code)

    def advance(self) -> bool:
        return bool(self._sitting) and super().advance()

    def close(self) -> None:
        if self._sitting:
            super().close()
