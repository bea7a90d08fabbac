"""A hint for the person's turn, which a worker process works out while the table goes on."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future

from cardtable.coach import lessons, review, wording
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.telling import HINT, Turn
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.presenter.table import TablePresenter
from cardtable.workers import Workers


class HintWorker:
    """Works out hints one after another, in a process that starts when the first is asked for."""

    def __init__(self) -> None:
        self._workers: Workers | None = None

    def ask(self, game: AnyGame, view: SeatView) -> Future[Verdict]:
        """Return the verdict on the moves of that view, as a future."""
        self._workers = self._workers or Workers(1)
        try:
            return review.ask(self._workers, game, view)
        except BrokenExecutor:  # the system has killed the worker
            self._workers = Workers(1)
            return review.ask(self._workers, game, view)

    def close(self) -> None:
        """Stop the process. Asking again starts a new one."""
        if self._workers:
            self._workers.abandon()
        self._workers = None


class HintPresenter:
    """Presents the hint for a table's present turn. A client calls `advance` after the table's."""

    def __init__(
        self, table: TablePresenter, worker: HintWorker, mark_assisted: Callable[[], object]
    ) -> None:
        """`mark_assisted` is called before a hint is shown. If it raises, none is."""
        self._table, self._worker, self._mark_assisted = table, worker, mark_assisted
        self._turn: Turn[SeatView] | None = None
        self._verdict: Future[Verdict] | None = None
        self._hint: lessons.Hint | None = None

    @property
    def is_offered(self) -> bool:
        """Whether the person has a choice to make, which no shortcut makes for them."""
        turn = self._table.turn
        return bool(turn and turn.view.legal.sum() > 1 and not self._table.shortcut)

    @property
    def pending(self) -> bool:
        """Whether a hint is being worked out."""
        return self._verdict is not None

    @property
    def label(self) -> str:
        """The text of the button that asks for a hint."""
        return _("Thinking…") if self.pending else _(HINT)

    @property
    def text(self) -> str:
        """The hinted move and, on a second line, its reason. It is empty without a hint."""
        turn, teller = self._table.turn, self._table.teller
        if not (self._hint and turn and turn is self._turn and turn.hint is not None):
            return ""
        viewer, picture = teller.viewer, self._table.picture
        reason = self._hint.lesson.text(viewer)
        if other := self._hint.alternative:
            compared = wording.comparison(viewer, other, teller.move_name(other.move, picture))
            reason = f"{compared} {reason}"
        name = teller.move_name(turn.hint, picture)
        title = viewer.say("{label}: {value}", label=viewer.say(HINT), value=name)
        return f"{title}\n{reason}"

    def ask(self) -> None:
        """Start working out a hint. It is dropped if the person moves first."""
        if (turn := self._table.turn) and self.is_offered and not self.pending:
            self._turn, self._verdict = turn, self._worker.ask(self._table.table.game, turn.view)

    def advance(self) -> bool:
        """Show a hint that is ready or drop one whose turn is over, and return whether it did."""
        if self._turn and self._turn is not self._table.turn:
            self.drop()
            return True
        if not ((turn := self._turn) and self._verdict and self._verdict.done()):
            return False
        future, self._verdict = self._verdict, None
        verdict = future.result()
        hint = lessons.hint(self._table.table.game, turn.view, verdict)
        self._mark_assisted()
        turn.hint, self._hint = verdict.best.move, hint
        return True

    def drop(self) -> None:
        """Take the hint away, or stop waiting for it."""
        if self._verdict:
            self._verdict.cancel()
        self._turn = self._verdict = self._hint = None
