"""This module opens and ends the sessions of all browsers that are at a server's tables.

A session is the server's state for one browser's seat, and a room runs one table. A seat's key is
the hash of its token.
"""

import logging
import time
from functools import partial

from cardtable.coach.review_queue import ReviewQueue
from cardtable.online import messages as m
from cardtable.online.lobby import token_hash
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room
from cardtable.presenter.hint import HintWorker
from cardtable.web.browser import Browser
from cardtable.web.session import BrowserSession

_RELOAD_SECONDS = 5
"""A session outlives its last page by this long, since that may only be reloading."""


class Sessions:
    """Holds the sessions by key. A browser has no lasting connection, so silence ends one."""

    def __init__(self, registry: RoomRegistry) -> None:
        self.registry, self.reviews = registry, ReviewQueue(None)
        self._hint_worker = HintWorker()
        self._by_key: dict[str, tuple[BrowserSession, Room]] = {}

    def active_key(self, browser: Browser, code: str) -> str | None:
        """Return the key of the browser's seat at that table, if it has a session there."""
        key = token_hash(browser.token(code))
        return key if key in self._by_key and not self._by_key[key][0].gone else None

    def resume(self, browser: Browser, room: Room, address: str) -> BrowserSession | None:
        """Return the browser's session, if it has a seat in that room or waits for one."""
        if not room.member(token_hash(browser.token(room.code))):
            return None
        return self.enter(browser, room, address)

    def enter(self, browser: Browser, room: Room, address: str) -> BrowserSession:
        """Admit the browser to its seat, or to a new one. Raises a RefusalError."""
        token, person = browser.token(room.code), browser.person
        key = token_hash(token)
        if not self.active_key(browser, room.code):
            request = partial(self.registry.handle, room, key)
            workers, past = (self.reviews, self._hint_worker), lambda: room.past_matches.get(key)
            session = BrowserSession(room.code, person, request, *workers, past)
            hello = m.Hello(
                m.VERSION, person.name, token=token, portrait=person.portrait, wait=True
            )
            self.registry.admit(room, session, address, hello, token)
            self._by_key[key] = session, room
        session = self._by_key[key][0]
        session.last_seen, session.sound = time.monotonic(), browser.choices.sound
        session.address = browser.choices.address
        session.guided.update(browser.choices.guided)
        browser.visit(room.code, self.registry.rooms)
        return session

    def _has_ended(self, session: BrowserSession) -> bool:
        # A page without script says nothing during its own turn, so it is given that long.
        patience = self.registry.limits.turn_timeout
        patience = min(patience, _RELOAD_SECONDS) if session.has_script else patience
        silent = not session.watchers and time.monotonic() - session.last_seen > patience
        return session.gone or silent

    def sweep(self) -> None:
        """Tell the rooms which browsers have gone, and keep the reviews going."""
        for key, (session, room) in list(self._by_key.items()):
            if self._has_ended(session):
                del self._by_key[key]
                room.disconnect(key, session)
        if not self._by_key:
            self._hint_worker.close()
        try:
            self.reviews.tick()
        except Exception as error:  # one hand's review must not stop the server
            logging.error("a review has failed: %s", error)

    def close(self) -> None:
        """Stop the processes that work out reviews and hints."""
        self.reviews.close()
        self._hint_worker.close()
