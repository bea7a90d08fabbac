"""This module answers "Why did my partner play that?" in a replay, as plain values.

The answer has what the other seat knew and meant, and the values of the moves that it had. A ply is
a move's index in the record.
"""

from dataclasses import replace

from cardtable.coach import lessons, wording
from cardtable.coach.continuations import told
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import Verdict
from cardtable.engine.viewer import Viewer
from cardtable.games import teller_of
from cardtable.presenter.lesson import Deduction, deduction
from cardtable.tables.match import Match


def question(match: Match, viewer: Viewer, ply: int) -> str:
    """Return the question about the move at `ply`, or nothing unless another seat had a choice."""
    if not 0 <= ply < match.ply or (seat := int(match.states[ply].turn[0])) == viewer.me:
        return ""
    text = viewer.say("Why did {name} play that?", name=viewer.names[seat])
    return text if match.view(seat, ply).legal.sum() > 1 else ""


class WhyPresenter:
    """Explains another seat's move at `ply` to the teller's viewer, from that seat's view."""

    def __init__(self, match: Match, teller: AnyTeller, ply: int) -> None:
        viewer, game, before = teller.viewer, match.game, match.rewound(ply)
        self.teller, self.seat = teller, before.turn
        self.view = before.view(self.seat)
        self.move = game.read_move(match.record.moves[ply], self.seat)
        names = [name or viewer.person.name or viewer.say("You") for name in viewer.names]
        self.mover = teller_of(game, replace(viewer, names=names, me=self.seat))
        """This teller sits in the other seat, since a move's target is counted from there."""
        self._pictures = told(before, self.mover).pictures
        self.picture = self._pictures[-1]
        self.title = f"{names[self.seat]}: {self.mover.move_name(self.move, self.picture)}"

    def meaning(self, verdict: Verdict) -> Deduction:
        """Return what the seat knew, and what it meant by its move."""
        intent = lessons.intent(self.teller.game, self.view, verdict.chosen)
        return deduction(intent, self.teller, self._pictures)

    def judgement(self, verdict: Verdict) -> str:
        """Say how the move compares with the best."""
        if not verdict.chosen.faulty:
            return wording.comment(self.teller, self.view, verdict.chosen, verdict.best)
        better = self.mover.move_name(verdict.best.move, self.picture)
        slip = self.teller.viewer.say("Better: {move}", move=better)
        return f"{wording.own_cost(self.teller, verdict.chosen)} {slip}"
