"""This is the screen of a table against computers, where hints and take-backs are allowed."""

from concurrent.futures import Future

import pygame

from cardtable.coach import lessons, review
from cardtable.engine.game import SeatView
from cardtable.engine.telling import Turn
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.players.roster import level_name
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Question
from cardtable.ui.screens.table.scene import TableScene, Tool
from cardtable.workers import Workers


class LocalScene(TableScene):
    """Adds hints, take-backs and the report of a bot's failure. Help marks a hand as assisted."""

    table: LocalTable

    def __init__(self, app: App, table: LocalTable) -> None:
        super().__init__(app, table)
        self._workers: Workers | None = None
        self._hint: tuple[Turn[SeatView], Future[Verdict]] | None = None
        self._told: tuple[Turn[SeatView], str] | None = None
        """This is the hint that has been shown, with the turn that it is for."""

    def ask_hint(self) -> None:
        """Start working out a hint in the background. It is dropped if the person moves first."""
        if self.turn and not self._hint:
            self._workers = self._workers or Workers(1)
            self._hint = self.turn, review.ask(self._workers, self.game, self.turn.view)

    def tick(self) -> None:
        if self._hint and self._hint[1].done():
            (turn, future), self._hint = self._hint, None
            self.app.dirty = True
            if turn is self.turn:
                self._show_hint(turn, future.result())
        super().tick()
        if self._told and self._told[0] is not self.turn:
            self._withdraw_hint()
        if (failure := self.table.failure) and not self.presenter.lags:
            lines = str(failure).splitlines()
            text = " ".join(dict.fromkeys([lines[0], lines[-1]]))[:400]
            answers = {_("Menu"): self.close, _("Copy the position"): self._copy_position}
            self.app.open(Question(self.app, _("A bot has failed"), text, answers))

    def _copy_position(self) -> None:
        """Copy the hand's record. That shows everyone's cards, so it counts as help."""
        self.table.mark_assisted()
        pygame.scrap.put_text(self.table.match.record.to_json())

    def _show_hint(self, turn: Turn[SeatView], verdict: Verdict) -> None:
        self.table.mark_assisted()
        turn.hint, lesson = verdict.best.move, lessons.hint(self.game, turn.view, verdict)
        name = self.teller.move_name(turn.hint, self.picture)
        self._told = turn, f"{_('Hint')}: {name}\n{lesson.text(self.teller.viewer)}"
        self.app.tell(self._told[1])

    def _withdraw_hint(self) -> None:
        if self._told:
            self.app.withdraw(self._told[1])
        self._told = None

    def tools(self) -> list[Tool]:
        tools = super().tools()
        if self.turn and not tools and self.turn.view.legal.sum() > 1:
            label = _("Thinking…") if self._hint else _("Hint")
            tools = [Tool("hint", label, self.ask_hint, "hint", pygame.K_h, 1)]
        if self.table.choices and not self.presenter.watching:
            tools.append(Tool("undo", _("Take back"), self.take_back, "undo", pygame.K_u, 0))
        return tools

    def take_back(self) -> None:
        """Go back to the person's last choice, without showing the moves in between."""
        self.table.take_back()
        self.presenter.poll()

    def caption(self) -> list[str]:
        assisted = _("assisted") if self.table.assisted else ""
        return [*super().caption(), level_name(self.table.setup.level), assisted]

    def hidden_by_screen(self) -> None:
        # A review wants the memory of these processes. They start again when they are asked.
        self.table.close()
        if self._workers:
            self._workers.abandon()
        self._workers = self._hint = None
        self._withdraw_hint()

    def closed(self) -> None:
        self.hidden_by_screen()
