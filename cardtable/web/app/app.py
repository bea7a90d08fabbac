"""This module routes the app's addresses to its screens, and holds what all of them share.

An address is `NAME` or `NAME-ARGUMENT`, with an optional query, and the start page's is empty. One
screen is open at a time. It lasts while only the query changes, and must be able to begin again
from its address and the store, since a browser may end the app at any moment.
"""

import logging
import pkgutil
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from cardtable.coach.review_queue import ReviewQueue
from cardtable.engine.errors import CardtableError
from cardtable.games import GAMES
from cardtable.language import _, current_language
from cardtable.presenter.hint import HintWorker
from cardtable.presenter.profile import Profile
from cardtable.presenter.table import notice_seconds
from cardtable.storage.store import Store
from cardtable.web import pages
from cardtable.web.drawings.drawing import Drawing

SCREENS = {
    "": "start:StartScreen",
    "settings": "settings:SettingsScreen",
    "match": "match:MatchScreen",
    "hand": "past_hand:PastHandScreen",
    "analysis": "analysis:AnalysisScreen",
    "course": "course:CourseScreen",
    "puzzles": "puzzles:HubScreen",
    "puzzle": "puzzles:PuzzleScreen",
    "daily": "daily:DailyScreen",
    "history": "history:HistoryScreen",
    "progress": "progress:ProgressScreen",
}
"""A screen's module is imported when it is first opened, which keeps the app's start short."""
Fields = Mapping[str, str]


class Redirect(NamedTuple):
    """Leads on to another address."""

    address: str


class Download(NamedTuple):
    """Holds a file for the browser to save."""

    name: str
    content: bytes


class Answer(NamedTuple):
    """Holds the page that is now to be shown, its address, and perhaps a file to save."""

    address: str
    html: str
    download: Download | None = None


class NoSuchPageError(CardtableError):
    """An address names no screen, or something that the store doesn't have."""

    def __init__(self) -> None:
        super().__init__(_("There is no such page."))


class Screen:
    """Makes the pages under one path, and takes their forms."""

    due: float | None = None
    """This is the time by `time.monotonic` at which `advance` wants to be called, if any."""

    def __init__(self, app: "App", argument: str) -> None:
        """The `argument` is what follows the name in the path. A bad one raises an error."""
        self.app = app

    def page(self, query: Fields) -> str | Redirect:
        """Return the page as it looks just now."""
        raise NotImplementedError

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        """Do what a form asks. The page is then made again, unless this leads elsewhere."""

    def upload(self, name: str, content: bytes) -> None:
        """Take a file that the person has picked in a file field."""

    def advance(self) -> bool:
        """Follow the clock and the workers, and return whether the page may look different.

        This is called when the screen is `due`, and whenever a worker has finished a job.
        """
        return False

    def close(self) -> None:
        """Stop all work, since another screen has been opened."""


class App:
    """Answers each input with a page. Call `advance` when it is `due`, and after every job."""

    def __init__(self, store: Store, languages: Sequence[str] = ()) -> None:
        """The `languages` are the codes of those that the browser asks for, best first."""
        self.store, self.profile = store, Profile(store, lambda: languages)
        self.settings, self.person = self.profile.settings, self.profile.person
        self.reviews, self.hint_worker = ReviewQueue(store), HintWorker()
        self.address = self.notice = ""
        self.is_saved = True
        """This is false while the browser refuses to store the latest changes."""
        self.screen: Screen | None = None
        self._path, self._query = "", dict[str, str]()
        self._notice_ends = 0.0

    def tell(self, text: str) -> None:
        """Show a notice on any page, for about as long as it takes to read."""
        self.notice, self._notice_ends = text, time.monotonic() + notice_seconds(text)

    def drawing(self, game: str = "") -> Drawing:
        """Return a drawing of a game under its usual rules, by default of the chosen game."""
        if (game := game or self.settings.game) not in GAMES:
            raise NoSuchPageError
        return pages.drawing_of(self.settings.setup_for(game), self.person)

    def render(self, template: str, drawing: Drawing | None = None, /, **variables: Any) -> str:
        """Render a page that belongs to no table."""
        games = lambda: {game: self.drawing(game) for game in GAMES}
        known = {"app": self, "code": "", "games": games}
        return pages.render(template, drawing or self.drawing(), **known | variables)

    @property
    def due(self) -> float | None:
        """Return the time by `time.monotonic` at which `advance` is to be called, if any."""
        times = [self._notice_ends, self.screen and self.screen.due]
        if self.reviews.queue and not self.reviews.queue[0].review.running:
            times.append(time.monotonic())
        return min((each for each in times if each), default=None)

    def open(self, address: str) -> Answer:
        """Go to an address."""
        return self._answer(lambda: Redirect(address))

    def submit(self, address: str, form: Fields) -> Answer:
        """Send a form to an address."""
        return self._answer(lambda: self._enter(address).submit(self._query, form))

    def upload(self, name: str, content: bytes) -> Answer:
        """Pass a file to the open screen."""
        return self._answer(lambda: self._enter(self.address).upload(name, content))

    def advance(self) -> Answer | None:
        """Follow the clock and the workers, and return the page if it may look different."""
        current_language.set(self.person.language)
        if is_over := bool(self.notice) and time.monotonic() >= self._notice_ends:
            self.notice, self._notice_ends = "", 0
        try:
            changed = self._follow_reviews() | bool(self.screen and self.screen.advance())
        except Exception as error:
            return self._recover(error)
        return self._answer(lambda: None) if changed or is_over else None

    def _follow_reviews(self) -> bool:
        """Collect the verdicts, and return whether a review has ended."""
        waiting = len(self.reviews.queue)
        try:
            self.reviews.tick()
        except Exception:  # one hand's review must not cost the person their page
            logging.exception("a review has failed")
        return len(self.reviews.queue) < waiting

    def _enter(self, address: str) -> Screen:
        """Make that the app's address, and return its screen."""
        parts = urlsplit(address)
        path = parts.path.removeprefix("./")
        name, _dash, argument = path.partition("-")
        if name not in SCREENS:
            raise NoSuchPageError
        if not self.screen or path != self._path:
            self._close_screen()
            self.screen = pkgutil.resolve_name(f"{__package__}.{SCREENS[name]}")(self, argument)
        self._path, self._query = path, dict(parse_qsl(parts.query, keep_blank_values=True))
        self.address = path + (parts.query and f"?{parts.query}")
        assert self.screen
        return self.screen

    def _close_screen(self) -> None:
        screen, self.screen = self.screen, None
        if screen:
            screen.close()

    def _answer(self, act: Callable[[], Redirect | Download | None]) -> Answer:
        current_language.set(self.person.language)
        try:
            try:
                done = act()
            except CardtableError as error:
                self.tell(str(error))
                done = None
            html = self._page(done.address if isinstance(done, Redirect) else self.address)
        except Exception as error:
            return self._recover(error)
        return Answer(self.address, html, done if isinstance(done, Download) else None)

    def _page(self, address: str) -> str:
        page: str | Redirect = Redirect(address)
        while isinstance(page, Redirect):
            screen = self._enter(page.address)
            if notices := self.store.notices:
                self.tell(" ".join(map(str, notices)))
                notices.clear()
            page = screen.page(self._query)
        return page

    def _recover(self, error: Exception) -> Answer:
        """Return the start page with a notice, since the open screen can't go on."""
        if isinstance(error, CardtableError):
            self.tell(str(error))
        else:
            logging.error("a page has failed", exc_info=error)
            self.tell(_("Something went wrong. Your matches are kept."))
        self._close_screen()
        return Answer("", self._page(""))
