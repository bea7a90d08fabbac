"""This is the screen of a table against computers, where hints and take-backs are allowed."""

import pygame

from cardtable.language import _
from cardtable.players.roster import level_name
from cardtable.presenter.hint import HintPresenter, HintWorker
from cardtable.tables.local import LocalTable
from cardtable.ui.app import App
from cardtable.ui.screens.common.question import Question
from cardtable.ui.screens.table.scene import TableScene, Tool


class LocalScene(TableScene):
    """Adds hints, take-backs and the report of a bot's failure. Help marks a hand as assisted."""

    table: LocalTable

    def __init__(self, app: App, table: LocalTable) -> None:
        super().__init__(app, table)
        self._hint_worker = HintWorker()
        self.hint = HintPresenter(self.presenter, self._hint_worker, table.mark_assisted)
        self._told = ""
        """This is the text of the hint that has been shown."""

    @property
    def offers_help(self) -> bool:
        """Return whether the table has buttons for a hint and a take-back."""
        return True

    @property
    def hint_text(self) -> str:
        """Return what is said about the present hint, or an empty text without one."""
        return self.hint.text

    def tick(self) -> None:
        super().tick()
        if self.hint.advance():
            self._show_hint()
        if (failure := self.table.failure) and not self.presenter.lags:
            lines = str(failure).splitlines()
            text = " ".join(dict.fromkeys([lines[0], lines[-1]]))[:400]
            answers = {_("Menu"): self.close, _("Copy the position"): self._copy_position}
            self.app.open(Question(self.app, _("A bot has failed"), text, answers))

    def _copy_position(self) -> None:
        """Copy the hand's record. That shows everyone's cards, so it counts as help."""
        self.table.mark_assisted()
        pygame.scrap.put_text(self.table.match.record.to_json())

    def _show_hint(self) -> None:
        """Put the present hint, if there is one, in the place of the last."""
        self.app.withdraw(self._told)
        self._told, self.app.dirty = self.hint_text, True
        if self._told:
            self.app.tell(self._told)

    def tools(self) -> list[Tool]:
        tools = super().tools()
        if not self.offers_help:
            return tools
        if self.hint.is_offered:
            tools = [Tool("hint", self.hint.label, self.hint.ask, "hint", pygame.K_h, 1)]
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
        self.hint.drop()
        self._hint_worker.close()
        self._show_hint()

    def closed(self) -> None:
        self.hidden_by_screen()
