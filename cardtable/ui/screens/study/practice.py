"""Past mistakes as puzzles."""

from cardtable.analysis.words import comment
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.ui.app import App
from cardtable.ui.kit.controls import Action
from cardtable.ui.screens.common.question import Advice
from cardtable.ui.screens.study.coach import Coach
from cardtable.ui.screens.study.hand import PastHand
from cardtable.ui.screens.study.trial import trial_table
from cardtable.ui.screens.table.scene import TableScene, Tool


class PuzzleScene(TableScene):
    """The first of `puzzles`, each a hand's id and a ply. A move is graded, but never made."""

    def __init__(
        self, app: App, puzzles: list[tuple[int, int]], hand: PastHand, verdict: Verdict
    ) -> None:
        super().__init__(app, trial_table(hand, puzzles[0][1]))
        self.puzzles, self.verdict = puzzles, verdict

    def caption(self) -> list[str]:
        viewer = self.board.viewer
        left = viewer.counted("{count} puzzle left", "{count} puzzles left", len(self.puzzles))
        return [_("Find a good move"), *super().caption(), left]

    def tools(self) -> list[Tool]:
        return []

    def play(self, move: int) -> None:
        assert self.turn
        app, option, best = self.app, self.verdict.option(move), self.verdict.best
        text = comment(self.teller, self.turn.view, option, best)
        going_on = _("Next puzzle") if self.puzzles[1:] else _("Done")
        if option.grade == "good":
            app.store.reviews.solve(*self.puzzles[0])
            app.play("win")
            answers: dict[str, Action] = {_("Stop"): self.close, going_on: self.go_on}
            app.open(Advice(app, _("Well played"), text, answers))
        else:
            app.play("refuse")
            again = self.board.cancel
            answers = {going_on: self.go_on, _("Show me"): self.reveal, _("Try again"): again}
            app.open(Advice(app, _("There is a better move"), text, answers))

    def reveal(self) -> None:
        """Marks the best move as a hint would. The person still has to make it."""
        assert self.turn
        self.board.cancel()
        self.turn.hint = self.verdict.best.move

    def go_on(self) -> None:
        self.close()
        practise(self.app, self.puzzles[1:])


def practise(app: App, puzzles: list[tuple[int, int]]) -> None:
    """Opens the first of them that is not damaged."""
    for index, (hand_id, ply) in enumerate(puzzles):
        if stored := app.store.hand(hand_id):
            hand = PastHand.stored(stored)
            if verdict := Coach(app.store, hand).review.verdicts.get(ply):
                app.open(PuzzleScene(app, puzzles[index:], hand, verdict))
                return
