"""A table as one person sees it: its beats and their pauses, the turn, the guide and the result."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardtable.engine import referee
from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import PACE, AnyTeller, Beat, Sound, Tip, Turn, Update
from cardtable.games.codes import deal_code
from cardtable.language import N_
from cardtable.presenter.drill import DrillPresenter
from cardtable.presenter.guide import Guide
from cardtable.tables.table import Table

_RESULT_SECONDS = 3
"""A result stays at least this long, even if the others have had the next hand dealt."""
_TIP_DELAY = 0.7
"""The seconds between a change on the table and the guide's tip about it."""
_FAR_BEHIND = 12
"""With more beats than this in the queue, pauses are shortened, since people online don't wait."""


def notice_seconds(text: str) -> float:
    """Return how long a notice stays, which is about the time that it takes to read."""
    return 2.5 + len(text) / 15


class HandResult(NamedTuple):
    """What is known about a hand once its last beat has been shown."""

    record: Record
    deal_code: str
    match_winners: list[int]
    """The seats that have won the match. It is empty while the match goes on."""
    go_on: str
    """The untranslated label of the button that leads to the next hand or match."""


@dataclass
class Changes:
    """What has happened to a presenter's values since the client last asked."""

    redraw: bool = False
    jumped: bool = False
    """Whether moves were left out, so that cards should not glide to their new places."""
    sounds: list[Sound] = field(default_factory=list)


class TablePresenter:
    """Shows a table's moves beat by beat, and takes the person's input.

    A client calls `advance` whenever there is news or a pause ends, and then draws `picture`,
    `turn`, `tip`, `drill`, `shortcut` and `result`. The picture lags behind the table, and a turn
    begins only once it has caught up, so that dimmed cards can't give away a lead.
    """

    def __init__(self, table: Table, teller: AnyTeller, now: float, online: bool = False) -> None:
        self.table, self.teller, self.online = table, teller, online
        self._picture: Any = None
        self.hides_aids = online
        """Whether the aids that the person has switched off are hidden. A puzzle needs them."""
        self.number = 0
        """The number of the pictured hand in its match."""
        self.turn: Turn[Any] | None = None
        self.result: HandResult | None = None
        self.guide: Guide | None = None
        self.asks_drills = False
        self.drill: DrillPresenter | None = None
        """The question that the person is to answer before they move, if there is one."""
        self._drilled: set[str] = set()
        self.pause_ends = 0.0
        """The time at which the current pause ends, or 0 if there is none."""
        self.watching = False
        """Whether a computer plays the person's seat, so that they never get a turn."""
        self.on_move: Callable[[int], object] = self.submit
        """What is done with a legal move that the person has chosen. A puzzle only grades it."""
        self.on_refusal: Callable[[int], object] = self._refuse
        """What is done with an illegal one."""
        self.may_play_forced = True
        """Whether a sole legal move is made for a person who has asked for that."""
        self._just_moved = False
        self._queue: deque[tuple[Beat[Any], Update[SeatView], bool]] = deque()
        self._shown: Update[SeatView] | None = None
        """The update whose last beat is shown, until a turn or a result has come of it."""
        self._hurrying = False
        self._changes = Changes()
        self.poll()
        if self._queue:
            self._show_next_beat(now)

    @property
    def picture(self) -> Any:
        """The table as the person has been shown it, or None until a hand has been dealt."""
        if self._picture is None or not self.hides_aids:
            return self._picture
        return self.teller.without_aids(self._picture, hide_all=self.drill is not None)

    @picture.setter
    def picture(self, picture: Any) -> None:
        self._picture = picture

    @property
    def view(self) -> SeatView | None:
        """The person's view on their turn, and otherwise None."""
        return self.turn.view if self.turn else None

    @property
    def lags(self) -> bool:
        """Whether there are beats that have not been shown yet."""
        return bool(self._queue)

    @property
    def tip(self) -> Tip | None:
        """The guide's current tip, if there is one."""
        return self.guide.tip if self.guide else None

    @property
    def waits_for_tip(self) -> bool:
        """Whether play stands still until the person has dismissed the tip."""
        return bool(self.tip) and not (self.online or self.turn or self._turn_is_next)

    @property
    def _turn_is_next(self) -> bool:
        return bool(not self._queue and self._shown and self._shown.view.legal.any())

    @property
    def shortcut(self) -> str | None:
        """The label of a button for `hurry`, if the person has no choices left in this hand."""
        return None if self._hurrying else self.teller.shortcut(self.picture, self.view)

    @property
    def moment(self) -> Hashable:
        """A value for the input guard that changes whenever a press would answer another thing."""
        return self.turn and (self.turn, self.turn.progress), bool(self.result), self.tip

    def advance(self, now: float, at_once: bool = False) -> Changes:
        """Move on to the beat that is due or, `at_once`, to the latest. Return what has changed."""
        # Only a table on this machine can wait while a tip is read. The person's own move and
        # their turn never wait, so that they can act on a tip that is still shown.
        moved, self._just_moved = self._just_moved, False
        may_wait = not (self.online or moved)
        waits = may_wait and self._follow_guide(now, 0 if self.turn else _TIP_DELAY)
        if self._turn_is_next or not waits:
            self._show_due_beats(now, at_once)
        if self.online:
            self._follow_guide(now, 0)
        changes, self._changes = self._changes, Changes()
        return changes

    def poll(self) -> None:
        """Queue the table's news as beats. What is past is shown at once."""
        for update in self.table.poll():
            latest = self._queue[-1][0].picture if self._queue else self._picture
            beats = self.teller.beats(latest, update)
            self._end_turn()
            if update.past:
                self._queue.clear()
                self._show(beats[-1], update, is_last=True)
                self.pause_ends, self._hurrying, self._changes.jumped = 0, False, True
            else:
                self._queue += [(beat, update, beat is beats[-1]) for beat in beats]

    def submit(self, move: int) -> None:
        """Pass the person's move to the table, which ends the turn unless the table raises."""
        if self.turn:
            self.turn.cancel()  # if the table raises, the move is chosen afresh
        self.table.submit(move)
        self._end_turn()
        self._just_moved = True
        if self.guide:
            self.guide.dismiss()

    def skip(self) -> None:
        """End the current pause."""
        self.pause_ends = 0

    def hurry(self) -> None:
        """Show the rest of the hand without pauses, and make the person's moves that are sure."""
        self._hurrying, self.pause_ends = True, 0
        if self.turn:
            self._begin_turn(self.turn.view)

    def go_on(self) -> None:
        """Leave the result, and ask the table for the next hand or match."""
        self.skip()
        self.table.go_on()

    def end_guide(self) -> None:
        """End the guide for good, because the person has skipped it or the first hand is over."""
        guide, self.guide = self.guide, None
        if guide:
            guide.on_end()

    def end_drill(self) -> None:
        """Put the drill away, so that the person can move."""
        self.drill, self._changes.redraw = None, True

    def _follow_guide(self, now: float, delay: float) -> bool:
        if not self.guide or self.picture is None:
            return False
        before = self.guide.tip
        waiting = self.guide.follow(self.teller.tips(self.picture, self.view), now, delay)
        self._changes.redraw |= self.guide.tip != before
        return waiting

    def _show_due_beats(self, now: float, at_once: bool) -> None:
        # Polling during the last pause lets a computer think in that time.
        if at_once or not self._queue:
            self.poll()
        while at_once or now >= self.pause_ends:
            self.pause_ends = 0
            update, self._shown = self._shown, None
            if update and update.record:
                self._show_result(update.view, update.record, now)
            elif self._queue:
                self._show_next_beat(now)
            else:
                if update and update.view.legal.any() and not self.watching:
                    self._begin_turn(update.view)
                break

    def _show(self, beat: Beat[Any], update: Update[SeatView], is_last: bool) -> None:
        self.picture, self.number, self.result = beat.picture, update.number, None
        self._shown, self._changes.redraw = update if is_last else None, True

    def _show_next_beat(self, now: float) -> None:
        beat, update, is_last = self._queue.popleft()
        self._show(beat, update, is_last)
        if not self._hurrying:
            pace = PACE[self.teller.viewer.person.speed]
            pace *= 0.3 if len(self._queue) > _FAR_BEHIND else 1
            self.pause_ends = now + beat.pause * pace
            if beat.sound:
                self._changes.sounds.append(beat.sound)

    def _show_result(self, view: SeatView, record: Record, now: float) -> None:
        game = self.table.game
        winners = referee.match_winners(game, view)[0].nonzero()[0].tolist()
        new_match = N_("Rematch") if self.online else N_("New match")
        go_on = new_match if winners else self.teller.next_hand
        self.result = HandResult(record, deal_code(game, record, self.table.seat), winners, go_on)
        self.pause_ends, self._hurrying, self._changes.redraw = now + _RESULT_SECONDS, False, True
        self._drilled.clear()
        self.end_guide()

    def _begin_turn(self, view: SeatView) -> None:
        self.turn, self._changes.redraw = self.teller.turn(view, self._attempt), True
        drill = self.teller.drill(self._picture, view) if self.asks_drills else None
        plays_forced = self.may_play_forced and self.teller.viewer.person.play_forced
        if self._hurrying and (move := self.teller.sure_move(view)) is not None:
            self.on_move(move)
        elif drill and drill.name not in self._drilled:
            self._drilled.add(drill.name)
            self.drill, self._hurrying = DrillPresenter(drill, self.teller.viewer), False
        elif plays_forced and view.legal.sum() == 1:
            self.on_move(int(view.legal.argmax()))
        else:
            self._hurrying = False

    def _end_turn(self) -> None:
        self._changes.redraw |= self.turn is not None
        self.turn = None

    def _attempt(self, move: int) -> None:
        if self.turn and self.turn.view.legal[0, move]:
            self.on_move(move)
        elif self.turn:
            self.on_refusal(move)

    def _refuse(self, move: int) -> None:
        if self.turn:
            self.turn.refused, self._changes.redraw = move, True
            self._changes.sounds.append("refuse")
