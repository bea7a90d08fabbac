"""This module keeps the state of one browser's seat at a table, on the server.

To the room, a session is a client like a window, and gets the same messages. Its presenters turn
them into what the person sees, one beat (a step of the animation) at a time.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from queue import SimpleQueue

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchReview
from cardtable.coach.review_queue import Coach, ReviewQueue
from cardtable.engine.errors import CardtableError
from cardtable.engine.telling import Sound
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.language import N_, _, current_language
from cardtable.online import messages as m
from cardtable.online.client_state import PastMatch
from cardtable.presenter.guard import InputGuard
from cardtable.presenter.guide import Guide
from cardtable.presenter.hint import HintPresenter, HintWorker
from cardtable.presenter.online import OnlinePresenter
from cardtable.presenter.replay import Moment, moments
from cardtable.presenter.report import ReportPresenter
from cardtable.presenter.table import TablePresenter, notice_seconds
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.lessons import Study
from cardtable.web.match_hands import BrowserTable

MOST_QUEUED_REVIEWS = 6
"""A review that would come later than so many others is not worth waiting for."""
_MOST_QUEUED_FOR_REPORTS = 4
"""Reports fill the queue only so far, which leaves room for the hands that have just ended."""
_POLL_SECONDS = 0.1
"""So often a session looks after a report or a hint that is being worked out."""
_MOST_NOTICES = 3
_DOUBLE_TAP_PIXELS = 40
"""The two taps of a double tap are less than this far apart."""
_POINTERS = {"rules": N_("The menu has all the rules.")}
_HINT_POINTER = {"hint": N_("The light bulb gives a hint.")}


@dataclass
class LastHand:
    """Holds the hand that a browser has finished last, which it can replay and have reviewed."""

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


class BrowserSession:
    """Serves one seat, however many pages show it. Call `flush` before rendering a page."""

    wants_plain_view = False
    drawing: Drawing
    presenter: TablePresenter
    online: OnlinePresenter
    hint: HintPresenter

    def __init__(
        self,
        code: str,
        person: Person,
        request: Callable[[m.ClientMessage], None],
        reviews: ReviewQueue,
        hint_worker: HintWorker,
        past_match: Callable[[], PastMatch | None],
    ) -> None:
        """`request` passes a request to the table with that `code`, and raises its refusal.

        In the lobby, `past_match` returns what the person has played before, if anything.
        """
        self._past_match = past_match
        self._recalled: PastMatch | None = None
        self._played_drawing: Drawing | None = None
        self.code, self.person, self.reviews = code, person, reviews
        self._hint_worker = hint_worker
        self.table = BrowserTable(SimpleQueue(), request)
        self.guard = InputGuard(same_spot=_DOUBLE_TAP_PIXELS)
        self.guard.show("joining")
        self.guided: set[str] = set()
        """These are the games whose guide the person has seen or skipped."""
        self.sound = True
        """This says whether the person wants sounds, and a vibration on their turn."""
        self.address = ""
        """This is the server's address that the person has chosen for the invitation, if any."""
        self.last_sound: Sound | None = None
        self.sound_count = 0
        """This number goes up whenever the `last_sound` is to be played."""
        self._last: LastHand | None = None
        self._earlier: LastHand | None = None
        self._report: ReportPresenter | None = None
        self._shows_report = False
        self.notice = ""
        self.gone = self.has_script = False
        self.has_asked = False
        """This is set while a form waits for the page that answers it."""
        self.last_seen = self.now = time.monotonic()
        self.watchers: set[Callable[[], None]] = set()
        """Each open page has a function here, which is called when there is something new."""
        self.revision = 0
        """This number goes up whenever a page may look different."""
        self._notice_ends = self._pause_ends = 0.0
        self._seat: object = None

    @property
    def last(self) -> LastHand | None:
        """Return the hand to replay and review: one opened from the report, or else the latest."""
        return self._earlier or self._last

    @property
    def past_drawing(self) -> Drawing:
        """Return the drawing for the `last` hand and the report, whatever the lobby has changed."""
        return self._played_drawing or self.drawing

    @property
    def way_back(self) -> str:
        """Return the address of the page from which the `last` hand was opened."""
        return f"{self.code}?show=report" if self._earlier else self.code

    def look_back_at(self, number: str | None) -> None:
        """Make the report's hand with that number the `last`, or without one the latest again."""
        found = next((e for e in self.table.finished_match if str(e.number) == number), None)
        if not (found and self._earlier and self._earlier.hand is found.hand):
            self._earlier = LastHand(found.hand, found.coach) if found else None

    def report(self) -> ReportPresenter | None:
        """Return the report of the latest match that has ended, if there is one."""
        hands, table = self.table.finished_match, self.table
        if hands and table.seating and not (self._report and self._report.review.hands is hands):
            review, teller = MatchReview(hands, self.reviews), self.past_drawing.teller
            self._report = ReportPresenter(review, teller, online=not table.is_alone)
        return self._report if hands else None

    @property
    def _unfinished_report(self) -> ReportPresenter | None:
        report = self.report() if self._shows_report else None
        return report if report and report.pending else None

    @property
    def offers_hint(self) -> bool:
        """Return whether the person may ask for a hint now."""
        return self.table.is_alone and self.hint.is_offered

    @property
    def offers_take_back(self) -> bool:
        """Return whether the person may go back to their last choice now."""
        return self.table.is_alone and self.table.choices_made > 0 and not self.presenter.result

    def take_back(self) -> None:
        """Go back to the person's last choice, without showing the moves in between."""
        self.table.request(m.TakeBack())
        self.presenter.poll()

    def send(self, message: m.ServerMessage) -> None:
        """Only note the room's message, since the answer to whoever has moved waits for this."""
        self.table.inbox.put(message)
        if not isinstance(message, m.Step) or self.table.clock:
            self.redraw()
        elif not self._pause_ends:  # during a pause, a step can wait for the next beat
            self._wake_watchers()

    def close(self, refusal: m.RefusalError | None) -> None:
        """End the session, because the room no longer has a place for it."""
        self.gone = True
        self.redraw()

    def redraw(self) -> None:
        """Have the open pages drawn again."""
        self.revision += 1
        self._wake_watchers()

    def _wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()

    @property
    def due(self) -> float | None:
        """Return when the next pause, notice, phrase or wait for the coach is over, or None."""
        times = [self._pause_ends, self._notice_ends, *self.online.phrases_end.values()]
        times += [self.now + _POLL_SECONDS] if self._unfinished_report or self.hint.pending else []
        return min(filter(None, times), default=None)

    def flush(self, at_once: bool = False) -> None:
        """Take in the news, and move on to the beat that is due or, `at_once`, to the latest."""
        current_language.set(self.person.language)
        table, self.now = self.table, time.monotonic()
        table.receive()
        if self._seat != (seat := (table.epoch, table.game, table.seat)):
            self._seat = seat
            self._take_seat()
        self._follow_last_hand()
        self.drawing.viewer.person = self.past_drawing.viewer.person = self.person
        self._follow_guide_setting()
        self.revision += self.online.advance(self.now)
        try:
            changes = self.presenter.advance(self.now, at_once)
            self.revision += changes.redraw  # only now, since a move made on the way adds to it
            if changes.sounds:
                self.last_sound, self.sound_count = changes.sounds[-1], self.sound_count + 1
        except CardtableError as error:
            table.notices.append(m.sentence_for(error))
        self._follow_hint()
        self.online.tell_stand_in_moves(self.presenter)
        self._pause_ends = self.presenter.pause_ends
        self._follow_notices()
        self._follow_last_hand()  # again, since a move made on the way may have ended the hand
        if report := self._unfinished_report:
            self.revision += report.tick(len(self.reviews.queue) < _MOST_QUEUED_FOR_REPORTS)

    def _take_seat(self) -> None:
        table = self.table
        viewer = Viewer(self.person, me=max(table.seat, 0))  # a latecomer looks on from seat 0
        teller = teller_of(table.game, viewer)
        self.drawing = DRAWINGS[table.game.name](teller)
        self.online = OnlinePresenter(table, viewer)
        self.presenter = TablePresenter(table, teller, self.now, online=True)
        assist = partial(table.request, m.Assist())
        self.hint = HintPresenter(self.presenter, self._hint_worker, assist)

    def _follow_guide_setting(self) -> None:
        presenter, game = self.presenter, self.table.game.name
        if game in self.guided:
            presenter.guide = None
        elif not presenter.guide and not presenter.result:
            pointers = _POINTERS | (_HINT_POINTER if self.table.is_alone else {})
            presenter.guide = Guide(pointers, lambda: self.guided.add(game))

    def _follow_hint(self) -> None:
        try:
            changed = self.hint.advance()
            self.revision += changed
        except m.RefusalError as error:
            self.table.notices.append(m.sentence_for(error))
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

    def _follow_last_hand(self) -> None:
        table, own = self.table, self.table.last_played
        if past := self._past_match():
            if past is not self._recalled:
                self._recall(past)
            return
        self._played_drawing = self.drawing
        if own and table.seating:
            setup = table.seating.rules.setup
            self._keep_last(PastHand(own.record, table.seat, table.names, setup, own.hand))
        else:
            self._last = self._earlier = None

    def _keep_last(self, hand: PastHand) -> None:
        if not (self._last and self._last.hand.record == hand.record):
            self._last = LastHand(hand)

    def _recall(self, past: PastMatch) -> None:
        """Keep the match before the lobby for its replay and its report."""
        self._recalled, game, drawing = past, past.rules.setup.make_game(), self._played_drawing
        # A report that is being read goes on with the drawing that it has.
        if not drawing or (drawing.teller.game, drawing.viewer.me) != (game, past.seat):
            drawing = DRAWINGS[game.name](teller_of(game, Viewer(self.person, me=past.seat)))
        drawing.viewer.names, drawing.viewer.portraits = past.names, past.portraits
        self._played_drawing = drawing
        self._keep_last(self.table.recall(past))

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
            last.coach = self.reviews.add(last.hand)
            self.table.share_review(last.coach)
        return bool(last and (not last.coach or last.coach in queue))
