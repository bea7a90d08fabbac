"""This module has the facts about Coiffeur's score sheet, each of whose rows a team plays once.

A row's factor, which multiplies its points, is its number plus one.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import Step
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.rules.moves import CALLED, ROW
from cardtable.games.jass.coiffeur.rules.state import OPEN, View
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact
from cardtable.games.jass.partnership.coach.call_facts import named
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge


class SheetKnowledge(TeamKnowledge):
    """Also knows the team's open rows, and how many seats have passed."""

    def __init__(self, view: View) -> None:
        self.passes, self.asked = int(view.passes[0]), int(view.asked[0])
        super().__init__(as_partnership(view), self.passes + 1)
        self.bonus_teams = (self.caller & 1,)
        self.open_rows: list[int] = (view.sheet[0, self.team] == OPEN).nonzero()[0].tolist()
        self.choices = [move for move in view.legal[0].nonzero()[0].tolist() if ROW[move] >= 0]


def choice_name(move: int) -> phrases.Phrase:
    """Return the name of a choice, which is its call and its row's factor."""
    return lambda viewer: f"{named(CALLED[move])(viewer)} ×{ROW[move] + 1}"


@dataclass(frozen=True)
class RowRank(JassFact):
    """Says what a choice's row counts, and how many of the team's open rows count less."""

    k: SheetKnowledge
    move: int

    @property
    def _lower(self) -> int:
        return self.k.open_rows.index(ROW[self.move])

    def is_known(self) -> bool:
        return ROW[self.move] in self.k.open_rows

    def holds(self, state: Any) -> bool:
        is_open = state.sheet[0, self.k.team] == OPEN
        return bool(is_open[ROW[self.move]] and is_open[: ROW[self.move]].sum() == self._lower)

    def step(self) -> Step:
        clue = phrases.say(
            "the row for {choice} can be played only once", choice=choice_name(self.move)
        )
        if self._lower == len(self.k.open_rows) - 1:
            so = phrases.say("and no open row counts more")
        elif self._lower > 1:
            so = phrases.say("and {count} open rows count less", count=phrases.number(self._lower))
        elif self._lower:
            so = phrases.say("and one open row counts less")
        else:
            so = phrases.say("and no open row counts less")
        return Step(phrases.deduction(clue, so))


@dataclass(frozen=True)
class AfterAPass(JassFact):
    """Says whether the partner is still to be asked, if the seat passes."""

    k: SheetKnowledge

    @property
    def partner_passed(self) -> bool:
        """Tell whether the partner has been asked already."""
        return self.k.passes >= self.k.asked // 2

    def is_known(self) -> bool:
        return self.k.passes < self.k.asked

    def holds(self, state: Any) -> bool:
        return bool(state.contract[0] < 0 and state.passes[0] == self.k.passes < state.asked[0])

    def step(self) -> Step:
        k, seat = self.k, self.k.partner
        if self.partner_passed:
            clue = phrases.says(seat, "you have passed", "{name} has passed")
            so = phrases.say("so that hand did not want any open row")
            return Step(phrases.deduction(clue, so), [k.passes - k.asked // 2], seat=seat)
        clue = phrases.says(seat, "you have not been asked yet", "{name} has not been asked yet")
        return Step(
            phrases.deduction(clue, phrases.say("and that hand may have a better call")), seat=seat
        )
