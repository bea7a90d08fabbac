"""This module has the sessions of a course's tables: a step's, and that of a whole hand."""

from collections.abc import Mapping

from cardtable.presenter.course import StepPresenter, without_reason
from cardtable.presenter.guide import Guide
from cardtable.presenter.hint import HintPresenter
from cardtable.web.app.app import App
from cardtable.web.app.local_session import ComputerSession, LocalSession
from cardtable.web.table_session import guide_pointers


class StepSession(LocalSession):
    """Serves a step's staged table, on which every answer goes to the step."""

    def __init__(self, app: App, code: str, step: StepPresenter) -> None:
        super().__init__(app, code, step.table_presenter.table, step.table_presenter)
        self.step = step

    @property
    def due(self) -> float | None:
        return None if self.is_paused else self.step.due

    def take_request(self, form: Mapping[str, str]) -> None:
        step = self.step
        if "skip" in form:
            step.skip_pause()
        elif "hint" in form and not (step.solved or step.step.whole_hand):
            step.hint()
        for option in step.options:
            if form.get("option") == str(option.key):
                step.choose(option.key)

    def _follow_presenter(self, at_once: bool) -> None:
        changes = self.step.advance(self.now)
        self.revision += changes.redraw
        if changes.sounds:
            self.play(changes.sounds[-1])


class _HintWithoutReason(HintPresenter):
    @property
    def text(self) -> str:
        return without_reason(super().text)


class WholeHandSession(ComputerSession):
    """Serves a step's whole hand: with every aid and the guide, or else as at a club."""

    def __init__(self, app: App, code: str, step: StepPresenter) -> None:
        super().__init__(app, code, step.whole_hand())
        self.step = step
        self.hint = _HintWithoutReason(self.presenter, app.hint_worker, self.mark_assisted)
        step.prepare_whole_hand(self.presenter)
        if self.offers_help and self.table.game.name not in app.settings.guided:
            self.presenter.guide = Guide(guide_pointers(offers_hints=True))

    @property
    def offers_help(self) -> bool:
        return not self.step.step.as_at_a_club

    @property
    def marks_cards(self) -> bool:
        return self.offers_help

    @property
    def caption(self) -> str:
        return self.drawing.teller.caption(self.presenter.picture, None)

    def flush(self, at_once: bool = False) -> None:
        super().flush(at_once)
        if self.presenter.result and not self.step.solved:
            self.step.finish()
