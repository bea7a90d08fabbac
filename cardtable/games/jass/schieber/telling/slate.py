"""This module works out Schieber's slate, the traditional score board, and the list of all hands.

Points are chalked up as strokes for 100, 50 and 20, which are never wiped. The first team to half
the target has the Berg, and one that loses with less is Schneider. `p` is a picture: the table as
the viewer has been shown it so far.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardtable.engine import referee
from cardtable.engine.batch import NOBODY
from cardtable.engine.telling import FinishedHand
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KIND
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.events import Scored, events
from cardtable.games.jass.schieber.telling.result import schneider
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.telling.words import call_name, sign, teams
from cardtable.language import N_

BERG, SCHNEIDER, ALL_HANDS = N_("Berg"), N_("Schneider"), N_("The hands so far")
NO_HANDS = N_("No hand is finished yet.")


class Chalk(NamedTuple):
    """Counts one team's strokes. `rest` is the points that are too few for another stroke."""

    hundreds: int = 0
    fifties: int = 0
    twenties: int = 0
    rest: int = 0


class Half(NamedTuple):
    """Holds one team's side of the slate. Its `mark` is Berg, Schneider or empty."""

    name: str
    total: int
    """This includes the hand in play, which is chalked up only when it is over."""
    chalk: Chalk
    mark: str


class HandRow(NamedTuple):
    """Describes a finished hand, with the points of the viewer's team and of the other."""

    sign: str
    call: str
    caller: str
    points: list[int]


def chalked(hands: Iterable[int]) -> Chalk:
    """Return the strokes for these hands' points. Each hand takes over the rest of the last."""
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
    """Return the team that reaches the goal first as this hand's sums are added, or NOBODY.

    If the goal was reached before the hand, return the team that is there alone.
    """
    totals = list(before)
    if max(totals) >= goal:
        return totals.index(max(totals)) if min(totals) < goal else NOBODY
    for each in sums:
        totals[each.team] += multiplier * each.points
        if totals[each.team] >= goal:
            return each.team
    return NOBODY


@lru_cache(maxsize=8)
def _earlier_berg(game: Schieber, earlier: Iterable[FinishedHand]) -> int:
    """Return the team that reached half the target first in an earlier hand, or NOBODY."""
    half = game.target / 2
    for record, end, _names in earlier:
        # Both may pass the mark in one hand, so its sums are gone through in their order.
        if end.totals.max() < half <= (end.totals + end.score).max():
            views = [game.view(each, np.zeros(1, int)) for each in referee.positions(game, record)]
            told = (event for pair in pairwise(views) for event in events(*pair))
            sums = (event for event in told if isinstance(event, Scored))
            return first_to(half, end.totals[0].tolist(), sums, end.multiplier[0])
    return NOBODY


def halves(p: Picture, viewer: Viewer, game: Schieber) -> list[Half]:
    """Return both teams' sides of the slate, with the viewer's first."""
    if (berg := _earlier_berg(game, p.earlier)) == NOBODY:
        berg = first_to(game.target / 2, p.before, p.scored, p.multiplier)
    marks, sides = {NOBODY if game.length else berg: BERG, schneider(p, game): SCHNEIDER}, []
    for team, name in teams(viewer).items():
        gains = [int(hand.view.score[0, team]) for hand in p.earlier]
        # A deal that is tried again comes with totals, but without the hands behind them.
        gains = [p.before[team] - sum(gains), *gains, (p.total(team) - p.before[team]) * p.over]
        mark = viewer.say(marks[team]) if team in marks else ""
        sides.append(Half(name, p.total(team), chalked(gains), mark))
    return sides


def hands(p: Picture, viewer: Viewer) -> list[HandRow]:
    """Return a row for each finished hand of the match, with this one once it is over."""

    def row(call: int, times: int, caller: int, name: str, score: Sequence[int]) -> HandRow:
        # A latecomer is not credited with the calls of whoever had the seat before.
        who = viewer.name(caller) if name == viewer.names[caller] else name
        points = [int(score[team]) for team in teams(viewer)]
        return HandRow(sign(viewer, KIND[call]), f"{call_name(viewer, call)} ×{times}", who, points)

    rows = [
        row(end.call[0], end.multiplier[0], end.caller[0], names[end.caller[0]], end.score[0])
        for _record, end, names in p.earlier
    ]
    if p.over:
        score = [p.multiplier * p.points(team) for team in (0, 1)]
        rows.append(row(p.call, p.multiplier, p.caller, viewer.names[p.caller], score))
    return rows
