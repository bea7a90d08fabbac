"""This module keeps the state of one browser's seat at a table, on the server.

To the room, a session is a client like a window, and gets the same messages.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from queue import SimpleQueue

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand
from cardtable.coach.review_queue import Coach, ReviewQueue
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.language import current_language
from cardtable.online import messages as m
from cardtable.online.client_state import PastMatch
from cardtable.presenter.guide import Guide
from cardtable.presenter.hint import HintPresenter, HintWorker
from cardtable.presenter.online import OnlinePresenter
from cardtable.presenter.table import TablePresenter
from cardtable.web import room_forms
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.match_hands import BrowserTable
from cardtable.web.table_session import TableSession, guide_pointers


class BrowserSession(TableSession):
    """Adds the room's messages, its other people, and the pages that watch the seat."""

    wants_plain_view = False
    table: BrowserTable
    online: OnlinePresenter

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
        super().__init__(code, person, reviews)
        self._past_match = past_match
        self._recalled: PastMatch | None = None
        self._played_drawing: Drawing | None = None
        self._hint_worker = hint_worker
        self.table = BrowserTable(SimpleQueue(), request)
        self.guided: set[str] = set()
        """These are the games whose guide the person has seen or skipped."""
        self.address = ""
        """This is the server's address that the person has chosen for the invitation, if any."""
        self.gone = self.has_script = False
        self.has_asked = False
        """This is set while a form waits for the page that answers it."""
        self.last_seen = self.now
        self.watchers: set[Callable[[], None]] = set()
        """Each open page has a function here, which is called when there is something new."""
        self._seat: object = None

    @property
    def state(self) -> str:
        return str(self.table.state)

    @property
    def choices_made(self) -> int:
        return self.table.choices_made

    @property
    def finished_match(self) -> Sequence[MatchHand]:
        return self.table.finished_match

    @property
    def is_alone(self) -> bool:
        return self.table.is_alone

    @property
    def is_watched(self) -> bool:
        return bool(self.watchers)

    @property
    def past_drawing(self) -> Drawing:
        """Return the drawing for the `last` hand and the report, whatever the lobby has changed."""
        return self._played_drawing or self.drawing

    def take_back(self) -> None:
        self.table.request(m.TakeBack())
        self.presenter.poll()

    def switch_guide(self, wanted: bool) -> None:
        (self.guided.discard if wanted else self.guided.add)(self.table.game.name)

    def take_request(self, form: Mapping[str, str]) -> None:
        room_forms.apply(self.table, self.drawing.teller, form)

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
        super().redraw()
        self._wake_watchers()

    def _wake_watchers(self) -> None:
        for wake in self.watchers:
            wake()

    def flush(self, at_once: bool = False) -> None:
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
        self._follow_presenter(at_once)
        self._follow_hint()
        self.online.tell_stand_in_moves(self.presenter)
        self._follow_notices()
        self._follow_last_hand()  # again, since a move made on the way may have ended the hand
        self._follow_report()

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
            presenter.guide = Guide(guide_pointers(self.is_alone), lambda: self.guided.add(game))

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

    def _recall(self, past: PastMatch) -> None:
        """Keep the match before the lobby for its replay and its report."""
        self._recalled, game, drawing = past, past.rules.setup.make_game(), self._played_drawing
        # A report that is being read goes on with the drawing that it has.
        if not drawing or (drawing.teller.game, drawing.viewer.me) != (game, past.seat):
            drawing = DRAWINGS[game.name](teller_of(game, Viewer(self.person, me=past.seat)))
        drawing.viewer.names, drawing.viewer.portraits = past.names, past.portraits
        self._played_drawing = drawing
        self._keep_last(self.table.recall(past))

    def _begin_review(self, hand: PastHand) -> Coach:
        self.table.share_review(coach := super()._begin_review(hand))
        return coach
