"""A browser at a table. It hears what a window would, and is shown that beat by beat."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Beat, Turn, Update
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.language import spoken
from cardtable.online import messages as m
from cardtable.online.hearing import REMARK_SECONDS, RESULT_SECONDS, Hearing
from cardtable.web.drawings import DRAWINGS
from cardtable.web.drawings.drawing import Drawing
from cardtable.web.hindsight import LastHand

_NOTICE_SECONDS = 7


class _Slide(NamedTuple):
    beat: Beat[Any]
    update: Update[SeatView]
    is_result: bool = False


class Visitor(Hearing):
    """One for each seat, however many pages show it. The picture lags behind the table."""

    reads_known = False

    def __init__(self, person: Person, speed: str) -> None:
        super().__init__()
        self.person, self.speed = person, speed
        self.gone = False
        self.watchers: set[asyncio.Event] = set()
        """Set at any change; one for each open page."""
        self.revision = 0
        """Goes up whenever a page may look different."""
        self.notice = ""
        self.said: dict[int, tuple[m.Phrase, float]] = {}
        self.choosing: Mapping[str, str] = {}
        """The fields of a move that takes several steps, so far."""
        self.ready_at = 0
        """The state whose result has been seen."""
        self.hurrying = False
        self.last: LastHand | None = None
        self.records: dict[int, Record] = {}
        """The finished hands of the latest match, by number."""
        self._match = 0
        self._inbox: list[m.News] = []
        self._slides: deque[_Slide] = deque()
        self._slide: _Slide | None = None
        self._until = self._notice_until = 0.0
        self._drawing: Drawing | None = None

    def send(self, message: m.News) -> None:
        """Only notes it, since the mover's answer waits for this."""
        self._inbox.append(message)
        if not isinstance(message, m.Step) or self.clock:
            self.wake()
        elif not self._until:  # during a pause it can wait for the next beat
            self._stir()

    def dismiss(self, refusal: m.RefusalError | None) -> None:
        self.gone = True
        self.wake()

    def wake(self) -> None:
        """Has the open pages drawn again."""
        self.revision += 1
        self._stir()

    def _stir(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def finished(self, match: int, number: int, record: Record) -> None:
        if match != self._match:
            self._match, self.records = match, {}
        self.records[number] = record
        self.last = LastHand(self.game, record, number, self.seat)

    @property
    def drawing(self) -> Drawing:
        """For the game and the seat as they are now. A latecomer looks on from seat 0."""
        drawing, game, seat = self._drawing, self.game, max(self.seat, 0)
        if not drawing or (drawing.teller.game, drawing.viewer.me) != (game, seat):
            teller = teller_of(game, Viewer(self.person, me=seat))
            drawing = self._drawing = DRAWINGS[game.name](teller)
            self.show_to(drawing.viewer, self.person.portrait)
        drawing.viewer.person = self.person
        return drawing

    @property
    def picture(self) -> Any:
        """None until a hand is dealt to this seat."""
        return self._slide and self._slide.beat.picture

    @property
    def number(self) -> int:
        """Of the hand in the picture."""
        return self._slide.update.number if self._slide else 0

    @property
    def at_result(self) -> bool:
        return bool(self._slide and self._slide.is_result)

    @property
    def view(self) -> SeatView | None:
        """On the person's turn, once all that led to it has been shown."""
        if self._slides or not self._slide or self._until:
            return None
        return view if (view := self._slide.update.view).legal.any() else None

    def turn(self) -> Turn[SeatView] | None:
        """For drawing only."""
        return Turn(view, lambda move: None, lambda: None) if (view := self.view) else None

    @property
    def due(self) -> float | None:
        """The time of the next change that needs no news."""
        times = [self._until, self._notice_until, *(until for _, until in self.said.values())]
        return min(filter(None, times), default=None)

    def flush(self, at_once: bool = False) -> None:
        """Takes in the news, and moves on to the beat that is due or, `at_once`, to the latest."""
        spoken.set(self.person.language)
        now, sitting, inbox, self._inbox = time.monotonic(), self.sitting, self._inbox, []
        looks = self._looks()
        for news in inbox:
            self.take(news)
        if sitting != self.sitting:
            self._slides.clear()
            self._slide, self._until, self.last, self.records = None, 0, None, {}
        if any(isinstance(news, m.Seating) for news in inbox):
            self.show_to(self.drawing.viewer, self.person.portrait)
        self._queue()
        if at_once or self.hurrying:
            self._until = 0
        while now >= self._until:
            self._until = 0
            if not self._slides:
                break
            self._slide = slide = self._slides.popleft()
            self.hurrying &= not slide.is_result
            if not (at_once or self.hurrying or slide.update.past):
                self._until = now + slide.beat.seconds(self.speed, len(self._slides))
        self._hear(now)
        self.revision += looks != self._looks()

    def _looks(self) -> object:
        return id(self._slide), bool(self.view), self.notice, self.said

    def _queue(self) -> None:
        for update in self.news:
            latest = self._slides[-1].beat.picture if self._slides else self.picture
            beats = self.drawing.teller.beats(latest, update)
            self._slides += [_Slide(beat, update) for beat in beats]
            if update.record:
                self._slides.append(_Slide(Beat(beats[-1].picture, RESULT_SECONDS), update, True))
            self.choosing = {}
        self.news = []

    def _hear(self, now: float) -> None:
        self.said = {seat: said for seat, said in self.said.items() if said[1] > now}
        self.said |= {each.seat: (each.phrase, now + REMARK_SECONDS) for each in self.remarks}
        if self.notices:
            self.notice, self._notice_until = self.notices[-1], now + _NOTICE_SECONDS
        elif now >= self._notice_until:
            self.notice, self._notice_until = "", 0
        self.remarks, self.notices = [], []

    def worn(self) -> dict[int, str]:
        """The portraits that the others have, with their names."""
        viewer = self.drawing.viewer
        others = (seat for seat in range(self.game.players) if seat != self.seat)
        return {viewer.portraits[seat]: viewer.names[seat] for seat in others}

    def skip(self) -> None:
        """Ends the current beat's pause."""
        self._until = 0

    @property
    def waits(self) -> bool:
        """Whether this is a latecomer without a seat."""
        return self.seat == NOBODY
