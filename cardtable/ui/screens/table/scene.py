"""Sitting at a table: it tells what happens beat by beat, and takes the person's moves."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pygame

from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.engine.telling import Beat, Turn, Update
from cardtable.games.codes import deal_code
from cardtable.tables.table import Table
from cardtable.ui.app import App, Scene
from cardtable.ui.kit.canvas import Box
from cardtable.ui.kit.cards import master
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import Kind, button
from cardtable.ui.screens.table.bar import draw_bar
from cardtable.ui.screens.table.result import Offer, ResultSheet


class Tool(NamedTuple):
    """A button beside the person's cards, with the key that is its `shortcut`."""

    key: str
    label: str
    action: Action
    icon: str
    shortcut: int
    slot: int
    """From the bottom. A button never takes the place of another kind."""
    kind: Kind = "plain"


class TableScene(Scene):
    """The picture lags behind the table, and a `turn` begins only once it has caught up."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self.table, self.game = table, table.game
        self.board = app.board(self.game, table.names, table.seat)
        self.teller = self.board.teller
        self.picture: Any = None
        self.shown: Update[SeatView] | None = None
        """The last update that has been told to its end."""
        self.number = 0
        self.turn: Turn[SeatView] | None = None
        self.watching = False
        self._beats: deque[tuple[Beat[Any], Update[SeatView], bool]] = deque()
        self._answered: Update[SeatView] | None = None
        self._until = 0.0
        self._hurrying = False
        self._unpainted = self.board.deck()
        self.listen()
        self._next_beat()

    @property
    def view(self) -> SeatView | None:
        """On the person's turn."""
        return self.turn.view if self.turn else None

    @property
    def lags(self) -> bool:
        """Whether there are beats still to be shown."""
        return bool(self._beats)

    def listen(self) -> None:
        """Queues the table's news as beats. What is past is shown at once."""
        for update in self.table.poll():
            latest = self._beats[-1][0].picture if self._beats else self.picture
            beats = self.teller.beats(latest, update)
            self.turn, self.app.stale = None, True
            if update.past:
                self._beats.clear()
                self.board.sprites.jump()
                self._reach(update)
                self.picture, self.shown = beats[-1].picture, update
                self._until, self._hurrying = 0, False
            else:
                self._beats += [(beat, update, beat is beats[-1]) for beat in beats]
        while self.table.notices:
            self.app.tell(self.table.notices.pop(0))

    def _reach(self, update: Update[SeatView]) -> None:
        if update.number != self.number:
            self.number = update.number
            self.teller.recall(self.table.earlier(update.number))

    def _next_beat(self) -> None:
        if not self._beats:
            return
        beat, update, last = self._beats.popleft()
        self._reach(update)
        self.picture, self.app.stale = beat.picture, True
        self.shown = update if last else None
        seconds = beat.seconds(self.app.settings.speed, len(self._beats))
        self._until = self.app.now + (0 if self._hurrying else seconds)
        if not self._hurrying:
            self.app.play(beat.noise)

    def tick(self) -> None:
        # Listening early lets a computer think during the last pause.
        if not self._beats:
            self.listen()
        while self.app.now >= self._until and self.app.scenes[-1] is self:
            update = self.shown
            if update and update.record and update is not self._answered:
                self._answered, self._hurrying = update, False
                self.finish(update.record)
            elif self._beats:
                self._next_beat()
                continue
            elif update and update is not self._answered and update.view.legal.any():
                self._answered = update
                self._begin_turn(update.view)
            break

    def prepare(self) -> None:
        if self._unpainted:
            master(self._unpainted.pop(), self.app.frame.scale)

    def _begin_turn(self, view: SeatView) -> None:
        if self.watching:
            return
        if self._hurrying and (move := self.teller.sure_move(view)) is not None:
            self.play(move)
        elif self.app.settings.play_forced and view.legal.sum() == 1:
            self.play(int(view.legal.argmax()))
        else:
            self.turn = Turn(view, self.play, lambda: self.app.play("refuse"))
            self._hurrying, self.app.stale = False, True

    def play(self, move: int) -> None:
        """The person has chosen this move, which ends the turn."""
        self.table.submit(move)
        self.turn = None

    def skip(self) -> None:
        """Ends the current beat's pause."""
        self._until = 0

    def hurry(self) -> None:
        """Tells the rest of the hand without pauses, making the moves that are sure."""
        self._hurrying, self._until = True, 0
        if self.turn:
            self._begin_turn(self.turn.view)

    def finish(self, record: Record) -> None:
        """The hand has been told to its end: opens the result sheet."""
        code, offers = deal_code(self.game, record, self.table.seat), lambda: self.offers(record)
        result = ResultSheet(self.app, self.board, self.picture, offers, self.note(), code)
        result.strip = self.strip(record)
        self.app.open(result)

    def strip(self, record: Record) -> Callable[[Frame, Box], object] | None:
        """What draws the result sheet's line under the score, if it has one."""
        return None

    def go_on(self) -> None:
        """Closes the sheet above, and asks the table for the next hand or match."""
        self.app.uncover(self)
        self.table.go_on()

    def offers(self, record: Record) -> Sequence[Offer]:
        """The result sheet's buttons. Esc takes the first, and the last is the main one."""
        raise NotImplementedError

    def note(self) -> str:
        """For the result sheet."""
        return ""

    def tools(self) -> list[Tool]:
        """The buttons that the table has just now."""
        if not self._hurrying and (label := self.teller.shortcut(self.picture, self.view)):
            return [Tool("hurry", label, self.hurry, "skip", pygame.K_s, 1, "gold")]
        return []

    def caption(self) -> list[str]:
        """The parts of the line in the bar. Empty ones are left out."""
        rules = self.teller.rules_name if self.teller.rules_name != self.teller.menu_name else ""
        return [rules, self.teller.caption(self.picture, self.number)]

    def draw(self, ui: Frame) -> None:
        ui.theme = self.board.theme
        if self.turn is None:
            ui.controls.add(Control("skip", ui.area, self.skip, harmless=True))
            ui.controls.prefer("skip")
        self.board.draw(ui, self.picture, self.turn)
        for tool in self.tools():
            box = self.board.button_place(ui, tool.slot)
            button(ui, tool.key, box, tool.label, tool.action, tool.icon, tool.kind, tool.shortcut)
        draw_bar(
            ui, self, self.game, self.teller.menu_name, " · ".join(filter(None, self.caption()))
        )

    def scroll(self, steps: int) -> None:
        self.board.scroll(steps)

    def escape(self) -> None:
        if not self.board.cancel():
            self.leave()

    def closed(self) -> None:
        self.table.close()
