"""The slate: chalk that is never wiped, the Berg, and the list of all hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.games.jass.schieber.rules.events import Scored
from cardtable.language import N_

BERG, SCHNEIDER, ALL_HANDS = N_("Berg"), N_("Schneider"), N_("The hands so far")
NO_HANDS = N_("No hand is finished yet.")


class Chalk(NamedTuple):
    """One team's strokes, and what is too little for another."""

    hundreds: int = 0
    fifties: int = 0
    twenties: int = 0
    rest: int = 0


class Half(NamedTuple):
    """One team's side of the slate."""

    name: str
    total: int
    """With the hand in play, which is chalked up only when it is over."""
    chalk: Chalk
    mark: str


class Listed(NamedTuple):
    """A finished hand, with the points of the viewer's team and the other."""

    sign: str
    call: str
    caller: str
    points: list[int]


def chalked(hands: Iterable[int]) -> Chalk:
    """Each hand adds strokes for its points and the rest that was there."""
    chalk = Chalk()
    for points in hands:
        hundreds, rest = divmod(points + chalk.rest, 100)
        fifties, rest = divmod(rest, 50)
        twenties, rest = divmod(rest, 20)
        chalk = Chalk(
            chalk.hundreds + hundreds, chalk.fifties + fifties, chalk.twenties + twenties, rest
        )
    return chalk


def first_to(goal: float, before: Sequence[int], sums: Iterable[Scored], multiplier: int) -> int:
    """The team that got there first in this hand, or alone before it; or else NOBODY."""
    totals = list(before)
    if max(totals) >= goal:
        return totals.index(max(totals)) if min(totals) < goal else NOBODY
    for each in sums:
        totals[each.team] += multiplier * each.points
        if totals[each.team] >= goal:
            return each.team
    return NOBODY
