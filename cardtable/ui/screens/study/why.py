"""This dialog of a replay explains another seat's move, from what that seat knew."""

from cardtable.art.theme import BODY, HEADING, INK, ON_PAPER, SMALL, Style
from cardtable.coach import review
from cardtable.coach.continuations import told
from cardtable.coach.hand import PastHand
from cardtable.coach.lessons import case_for, lesson_of
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.tables.match import Match
from cardtable.ui.app import App, Dialog
from cardtable.ui.kit import Box, Frame
from cardtable.ui.kit.prose import Span, prose
from cardtable.ui.kit.widgets import dialog
from cardtable.workers import Workers


class WhyDialog(Dialog):
    """Has the move at `ply` evaluated in another process when it opens, and stores nothing."""

    def __init__(self, app: App, hand: PastHand, match: Match, ply: int) -> None:
        super().__init__(app)
        self.game, seat = match.game, int(match.states[ply].turn[0])
        names = [name or app.settings.name or _("You") for name in hand.names]
        self.board, self.name = app.board(self.game, names, seat), names[seat]
        self.view = match.view(seat, ply)
        self.move = self.game.read_move(hand.record.moves[ply], seat)
        self.picture = told(match.rewound(ply), self.board.teller).pictures[-1]
        self._workers = Workers(1)
        self._asked = review.ask(self._workers, self.game, self.view, self.move)
        self.answer: tuple[str, list[Span]] | None = None

    def _explained(self, verdict: Verdict) -> tuple[str, list[Span]]:
        """Return the title and the text that explain the verdict."""
        if verdict.chosen.faulty:
            better = self.board.teller.move_name(verdict.best.move, self.picture)
            title = _("A slip: {move} was better").format(move=better)
            found = lesson_of(self.game, self.view, verdict)
        else:
            found = case_for(self.game, self.view, verdict, verdict.chosen)
            title = _(found.idea.title) if found and found.idea else _("A sound move")
        if found:
            return title, found.spans(self.board.viewer)
        if (rival := next((each for each in verdict.options if each.faulty), None)) is None:
            return title, [(_("No other move was clearly better or worse."), False)]
        name = self.board.teller.move_name(rival.move, self.picture)
        text = _("{move} would have done worse, by about {loss}.")
        loss = round(rival.loss - verdict.chosen.loss)
        return title, [(text.format(move=name, loss=loss), False)]

    def tick(self) -> None:
        if self.answer is None and self._asked.done():
            self.answer, self.app.dirty = self._explained(self._asked.result()), True
            self._workers.abandon()

    def closed(self) -> None:
        self._workers.abandon()

    def draw(self, ui: Frame) -> None:
        move = self.board.teller.move_name(self.move, self.picture)
        box = dialog(ui, 680, 320, f"{self.name}: {move}", self.close)
        self.board.draw_move(ui, self.move, Box(box.x, box.y + 4, 96, 146))
        words = Box(box.x + 120, box.y + 40, box.w - 120, 140)
        if self.answer is None:
            ui.text(_("Thinking…"), (words.x, box.y + 18), BODY, ON_PAPER.quiet)
            return
        ui.text(self.answer[0], (words.x, box.y + 16), HEADING, INK, width=words.w)
        prose(ui, self.answer[1], words, Style(16), INK)
        note = _("“You” is {name} here, who saw no other hand.").format(name=self.name)
        ui.text(note, (box.x, box.bottom - 8), SMALL, ON_PAPER.quiet, width=box.w)
