"""An exercise asks for a good move in a position. The move is graded, but never made."""

from dataclasses import replace

import pygame

from cardtable.art.theme import CAPTION
from cardtable.coach import lessons
from cardtable.coach.continuations import Still, told
from cardtable.coach.hand import PastHand
from cardtable.coach.wording import comment
from cardtable.engine.verdict import Verdict
from cardtable.language import _
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.ui.app import App, Dialog
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Action, Box, Frame, columns
from cardtable.ui.kit.widgets import dialog
from cardtable.ui.screens.common.question import Advice
from cardtable.ui.screens.study.continuations import draw_still
from cardtable.ui.screens.study.trial import trial_table
from cardtable.ui.screens.table.scene import TableScene, Tool


class EarlierTricksDialog(Dialog):
    """Shows the hand's earlier tricks, which a player would remember."""

    def __init__(self, app: App, board: AnyBoard, stills: list[Still]) -> None:
        super().__init__(app)
        self.board, self.stills = board, stills

    def draw(self, ui: Frame) -> None:
        rows = (len(self.stills) + 3) // 4
        box = dialog(ui, 1000, 96 + 168 * rows, _("The tricks so far"), self.close)
        for index, still in enumerate(self.stills):
            row = Box(box.x, box.y + 12 + 168 * (index // 4), box.w, 136)
            place = columns(row, 4, 32)[index % 4]
            draw_still(ui, place, self.board, still)
            lead = _("Lead: {name}").format(name=self.board.viewer.name(still.highlight.opener))
            ui.text(lead, (place.x, place.y - 10), CAPTION, ui.theme.quiet, width=place.w)


class Exercise(TableScene):
    """Shows the position after `ply` moves. Only a move known to lose little solves it."""

    def __init__(self, app: App, hand: PastHand, ply: int, verdict: Verdict, left: int) -> None:
        """`left` counts the positions that remain to be asked, including this one."""
        # No computer moves here, so the hand's own, which may be a bot, is not even loaded.
        hand = replace(hand, setup=hand.setup.changed(level=DEFAULT_LEVEL, partner=None))
        super().__init__(app, table := trial_table(hand, ply))
        self.verdict, self.left, self.tries = verdict, left, 0
        stills = told(table.match, self.teller).stills
        self.tricks = [each for each in stills if each.highlight.raised is not None]

    def caption(self) -> list[str]:
        left = self.board.viewer.counted("{count} puzzle left", "{count} puzzles left", self.left)
        return [_("Find a good move"), *super().caption(), left]

    def tools(self) -> list[Tool]:
        show = lambda: self.app.open(EarlierTricksDialog(self.app, self.board, self.tricks))
        tool = Tool("earlier", _("The tricks so far"), show, "eye", pygame.K_e, 0, "gold")
        return [tool] if self.tricks else []

    def play(self, move: int) -> None:
        assert self.turn
        app, turn, option = self.app, self.turn, self.verdict.option(move)
        self.tries += 1
        if self.tries == 1:
            self.answered(option.sound)
        going_on = _("Next puzzle") if self.left > 1 else _("Done")
        text = comment(self.teller, turn.view, option, self.verdict.best)
        if option.sound:
            app.play("win")
            found = lessons.case_for(self.game, turn.view, self.verdict, option)
            title = _(found.idea.title) if found and found.idea else ""
            text = f"{title}. {found.text(self.teller.viewer)}" if found and title else text
            answers: dict[str, Action] = {_("Stop"): self.close, going_on: self.go_on}
            app.open(Advice(app, _("Well played"), text, answers))
        else:
            app.play("refuse")
            answers = {going_on: self.go_on, _("Show me"): self.reveal, _("Try again"): turn.cancel}
            app.open(Advice(app, _("There is a better move"), text, answers))

    def answered(self, right: bool) -> None:
        """Let a subclass record whether the first try was right."""

    def reveal(self) -> None:
        """Mark the best move as a hint would. The person still has to make it."""
        assert self.turn
        self.turn.cancel()
        self.turn.hint = self.verdict.best.move
