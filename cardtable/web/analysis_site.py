"""This module serves the analysis board, within the server's budget for reviews.

Its values are worked out in one process of the lowest priority, so no move waits for them.
"""

import logging
import time
from collections.abc import Mapping
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cardtable.coach.analyses.tasks import TaskQueue
from cardtable.coach.review_queue import ReviewQueue
from cardtable.language import _
from cardtable.online.lobby import token_hash
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room
from cardtable.presenter.analysis.presenter import LIVE_SECONDS, NOT_DURING_A_HAND
from cardtable.web import analysis_page
from cardtable.web.analysis_address import PATH
from cardtable.web.browser import Browser
from cardtable.web.table_session import MOST_QUEUED_REVIEWS
from cardtable.workers import Workers

PASSES = 8
"""A ranking is sharpened in so many passes, which cost about as much as one hand's review."""
_IDLE_SECONDS = 120
"""The worker ends once nobody has looked at a board for this long."""
_SHARE, _BURST_SECONDS = 0.2, 0.6
"""Making these pages may take that share of the server's time, after a burst of so much."""


def _is_live_for(browser: Browser, room: Room) -> bool:
    """Tell whether the browser has a seat in the room's hand, and other people have one too."""
    members = room.roster.members
    is_attended = room.clients or time.time() - room.last_used < LIVE_SECONDS
    if not (room.hand and len(members) > 1 and is_attended):
        return False
    key = token_hash(browser.token(room.code))
    return any(each.key == key and not each.left for each in members) and not room.match.hand_over


class AnalysisSite:
    """Answers the board's requests, and keeps its task queue going."""

    def __init__(self, registry: RoomRegistry, reviews: ReviewQueue) -> None:
        self.registry, self.reviews = registry, reviews
        self.tasks = TaskQueue(PASSES, partial(Workers, 1, low_priority=True))
        self._last_asked = 0.0
        self._paid_off = 0.0
        """By this time, the pages made so far will have kept within their share."""

    def is_open_to(self, browser: Browser) -> bool:
        """Tell whether the browser may analyse, which it can't during a hand with friends."""
        return not any(_is_live_for(browser, room) for room in self.registry.rooms.values())

    def page(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        """Answer a request for the board."""
        person, query, asker = browser.person, request.query_params, browser.token(PATH)
        if not self.is_open_to(browser):
            self.tasks.forget(asker)
            status, text = analysis_page.refusal(person, browser.setup(), _(NOT_DURING_A_HAND), 403)
        elif self._paid_off - time.monotonic() > _BURST_SECONDS / _SHARE:
            reason = _("Many people are analysing just now. Reload this page in a moment.")
            status, text = analysis_page.refusal(person, browser.setup(), reason, 429)
        else:
            self._last_asked, began = time.monotonic(), time.thread_time()
            status, text = analysis_page.answer(query, person, browser.setup, self.tasks, asker)
            self.sweep()
            spent = time.thread_time() - began
            self._paid_off = max(self._paid_off, self._last_asked) + spent / _SHARE
        return RedirectResponse(text, status) if status == 303 else HTMLResponse(text, status)

    def sweep(self) -> None:
        """Take the tasks a step further, as far as the reviews leave room.

        While any review waits, a position gets its first ranking and no more. With the reviews'
        queue full, it waits for that too.
        """
        waiting = len(self.reviews.queue)
        most_steps = 0 if waiting >= MOST_QUEUED_REVIEWS else 1 if waiting else float("inf")
        if time.monotonic() - self._last_asked > _IDLE_SECONDS:
            self.tasks.close()
            return
        try:
            self.tasks.tick(most_steps)
        except Exception as error:  # one position must not stop the server
            logging.error("an analysis has failed: %s", error)
