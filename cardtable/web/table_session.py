"""This module keeps what one seat's pages show, whether its table is a server's or the app's own.

The presenters turn the table's moves into what the person sees, one beat (a step of the animation)
at a time.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand, MatchReview
from cardtable.coach.review_queue import Coach, ReviewQueue
from cardtable.engine.errors import CardtableError
from cardtable.engine.telling import Sound
from cardtable.engine.viewer import Person
from cardtable.language import N_, _
from cardtable.online.messages import RefusalError, sentence_for
from cardtable.presenter.guard import InputGuard
from cardtable.presenter.hint import HintPresenter
from cardtable.presenter.online import OnlinePresenter
from cardtable.presenter.replay import Moment, moments
from cardtable.presenter.report import ReportPresenter
from cardtable.presenter.table import TablePresenter, notice_seconds
from cardtable.tables.table import Table
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.lessons import Study

MOST_QUEUED_REVIEWS = 6
"""A review that would come later than so many others is not worth waiting for."""
POLL_SECONDS = 0.1
"""So often a session looks after a report or a hint that is being worked out."""
_MOST_QUEUED_FOR_REPORTS = 4
"""Reports fill the queue only so far, which leaves room for the hands that have just ended."""
_MOST_NOTICES = 3
_DOUBLE_TAP_PIXELS = 40
"""The two taps of a double tap are less than this far apart."""


def guide_pointers(offers_hints: bool) -> dict[str, str]:
    """Return the sentences with which a guide's tips point to the pages' controls."""
    rules = {"rules": N_("The menu has all the rules.")}
    return rules | {"hint": N_("The light bulb gives a hint.")} if offers_hints else rules


@dataclass
class LastHand:
    """Holds a finished hand, which the person can replay and have reviewed."""

    hand: PastHand
    coach: Coach | None = None
    """This runs the hand's review, once that has found a place in the queue."""

    @cached_property
    def study(self) -> Study:
        """Return the keeper of the hand's lessons, and of the questions about it."""
        return Study(self.hand)

    @cached_property
    def stops(self) -> list[Moment]:
        """Return the moments at which the hand's replay halts."""
        return [each for each in moments(self.study.match) if each.is_stop]


class TableSession(ABC):
    """Serves one seat, however many pages show it. Call `flush` before rendering a page."""

    table: Table
    drawing: Drawing
    presenter: TablePresenter
    hint: HintPresenter
    online: OnlinePresenter | None = None
    """This presents the other people at a server's table."""
    BACK = N_("Back to the result")
    """This names the way from the last lesson to the table's own address."""

    def __init__(self, code: str, person: Person, reviews: ReviewQueue) -> None:
        """The `code` is the address of the table's page."""
        self.code, self.person, self.reviews = code, person, reviews
        self.guard = InputGuard(same_spot=_DOUBLE_TAP_PIXELS)
        self.guard.show("joining")
        self.sound = True
        """This says whether the person wants sounds, and a vibration on their turn."""
        self.last_sound: Sound | None = None
        self.sound_count = 0
        """This number goes up whenever the `last_sound` is to be played."""
        self.notice = ""
        self.now = time.monotonic()
        self.revision = 0
        """This number goes up whenever a page may look different."""
        self._last: LastHand | None = None
        self._earlier: LastHand | None = None
        self._report: ReportPresenter | None = None
        self._shows_report = False
        self._notice_ends = self._pause_ends = 0.0

    @property
    @abstractmethod
    def state(self) -> str:
        """Return what a form quotes, so that one from an earlier position is ignored."""

    @property
    @abstractmethod
    def choices_made(self) -> int:
        """Return how often the person has chosen among several moves in the latest hand."""

    @property
    @abstractmethod
    def finished_match(self) -> Sequence[MatchHand]:
        """Return the hands of the latest match that has ended, as the same list each time."""

    @abstractmethod
    def flush(self, at_once: bool = False) -> None:
        """Take in the news, and move on to the beat that is due or, `at_once`, to the latest."""

    @abstractmethod
    def take_back(self) -> None:
        """Go back to the person's last choice, without showing the moves in between."""

    @abstractmethod
    def switch_guide(self, wanted: bool) -> None:
        """Switch the guide for a first hand of this game on or off."""

    @abstractmethod
    def take_request(self, form: Mapping[str, str]) -> None:
        """Do what a form asks that only this kind of table offers."""

    @property
    def is_alone(self) -> bool:
        """Return whether no other person has a seat at the table, or waits for one."""
        return True

    @property
    def offers_help(self) -> bool:
        """Return whether the table has hints and take-backs."""
        return self.is_alone

    @property
    def is_watched(self) -> bool:
        """Return whether a page is open that gets every beat."""
        return True

    @property
    def caption(self) -> str:
        """Return the line under the table's title, which says how far play has come."""
        return self.drawing.teller.caption(self.presenter.picture, self.presenter.number)

    @property
    def last(self) -> LastHand | None:
        """Return the hand to replay and review: one opened from the report, or else the latest."""
        return self._earlier or self._last

    @property
    def past_drawing(self) -> Drawing:
        """Return the drawing for the `last` hand and the report."""
        return self.drawing

    @property
    def way_back(self) -> str:
        """Return the address of the page from which the `last` hand was opened."""
        return f"{self.code}?show=report" if self._earlier else self.code

    def look_back_at(self, number: str | None) -> None:
        """Make the report's hand with that number the `last`, or without one the latest again."""
        found = next((e for e in self.finished_match if str(e.number) == number), None)
        if not (found and self._earlier and self._earlier.hand is found.hand):
            self._earlier = LastHand(found.hand, found.coach) if found else None

    def report(self) -> ReportPresenter | None:
        """Return the report of the latest match that has ended, if there is one."""
        hands = self.finished_match
        if hands and not (self._report and self._report.review.hands is hands):
            review, teller = MatchReview(hands, self.reviews), self.past_drawing.teller
            self._report = ReportPresenter(review, teller, online=not self.is_alone)
        return self._report if hands else None

    @property
    def _unfinished_report(self) -> ReportPresenter | None:
        report = self.report() if self._shows_report else None
        return report if report and report.pending else None

    @property
    def offers_hint(self) -> bool:
        """Return whether the person may ask for a hint now."""
        return self.offers_help and self.hint.is_offered

    @property
    def offers_take_back(self) -> bool:
        """Return whether the person may go back to their last choice now."""
        return self.offers_help and not self.presenter.result and self.choices_made > 0

    def redraw(self) -> None:
        """Have the open pages drawn again."""
        self.revision += 1

    @property
    def due(self) -> float | None:
        """Return when the next pause, notice, phrase or wait for the coach is over, or None."""
        times = [self._pause_ends, self._notice_ends]
        times += self.online.phrases_end.values() if self.online else ()
        times += [self.now + POLL_SECONDS] if self._unfinished_report or self.hint.pending else []
        return min(filter(None, times), default=None)

    def _follow_presenter(self, at_once: bool) -> None:
        try:
            changes = self.presenter.advance(self.now, at_once)
            self.revision += changes.redraw  # only now, since a move made on the way adds to it
            if changes.sounds:
                self.last_sound, self.sound_count = changes.sounds[-1], self.sound_count + 1
        except CardtableError as error:
            self.table.notices.append(sentence_for(error))
        self._pause_ends = self.presenter.pause_ends

    def _follow_hint(self) -> None:
        try:
            changed = self.hint.advance()
            self.revision += changed
        except RefusalError as error:
            self.table.notices.append(sentence_for(error))
        except Exception as error:  # the worker's failure must not cost the person their page
            logging.error("a hint has failed: %s", error)
            self.table.notices.append(_("The coach has no hint just now."))

    def _follow_notices(self) -> None:
        if notices := self.table.notices:
            self.notice = " ".join(dict.fromkeys(notices[-_MOST_NOTICES:]))
            self._notice_ends = self.now + notice_seconds(self.notice)
            self.revision += 1
            notices.clear()
        elif self.notice and self.now >= self._notice_ends:
            self.notice, self._notice_ends = "", 0
            self.revision += 1

    def _follow_report(self) -> None:
        if report := self._unfinished_report:
            self.revision += report.tick(len(self.reviews.queue) < _MOST_QUEUED_FOR_REPORTS)

    def _keep_last(self, hand: PastHand) -> None:
        if not (self._last and self._last.hand.record == hand.record):
            self._last = LastHand(hand)

    def note_shown(self, page: str | None) -> None:
        """Tell the guard which `page` has been sent, and so what a tap would now answer."""
        self._shows_report = page == "report"
        self.guard.show((page, self.presenter.number, self.presenter.moment))
        self.guard.tick(time.monotonic())

    def await_answer(self) -> bool:
        """Queue the latest question about a move, and return whether its answer is to come."""
        has_room = len(self.reviews.queue) < MOST_QUEUED_REVIEWS
        return bool(self.last and self.last.study.await_answer(self.reviews, has_room))

    def await_review(self) -> bool:
        """Queue the last hand's review if there is room, and return whether it is still to come."""
        last, queue = self.last, self.reviews.queue
        if last and not last.coach and len(queue) < MOST_QUEUED_REVIEWS:
            last.coach = self._begin_review(last.hand)
        return bool(last and (not last.coach or last.coach in queue))

    def _begin_review(self, hand: PastHand) -> Coach:
        return self.reviews.add(hand)
