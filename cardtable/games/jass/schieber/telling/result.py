"""How a hand's score came about."""

from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.schieber.rules.state import Sum
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.table import (
    CARD_POINTS,
    STOECK,
    contract,
    teams,
    who_called,
)
from cardtable.language import N_

_SOURCES = {
    Sum.CARDS: CARD_POINTS,
    Sum.MATCH: N_("All nine tricks"),
    Sum.MELDS: N_("Melds"),
    Sum.STOECK: STOECK,
}
Line = tuple[str, list[int]]
"""A name, and the points of the viewer's team and the other."""


class Result(NamedTuple):
    """The sheet after a hand, from top to bottom."""

    call: str
    sources: list[Line]
    hand: Line
    before: Line
    total: Line
    note: str


def heading(p: Picture, viewer: Viewer, target: int) -> str:
    """A won match comes first, then nine tricks, then the points."""
    us, them = teams(viewer)
    lead, ours, theirs = p.points(us) - p.points(them), p.tricks(us) == 9, p.tricks(them) == 9
    titles = {
        N_("Nine tricks win you the match!"): p.total(us) >= target and ours,
        N_("Your side wins the match!"): p.total(us) >= target,
        N_("Nine tricks win them the match"): p.total(them) >= target and theirs,
        N_("The other side wins the match"): p.total(them) >= target,
        N_("All nine tricks are yours!"): ours,
        N_("The other side takes all nine tricks"): theirs,
        N_("Your side takes the hand"): lead > 0,
        N_("The other side takes the hand"): lead < 0,
        N_("An even hand"): True,
    }
    return viewer.say(next(title for title, fits in titles.items() if fits))


def result(p: Picture, viewer: Viewer, target: int) -> Result:
    """Sources that nobody scored by are left out."""
    sides, sources = teams(viewer), []
    for source, name in _SOURCES.items():
        parts = [source]
        if source == Sum.CARDS and any(p.points(team, Sum.LAST_TRICK) for team in sides):
            name, parts = N_("Card points, with 5 for the last trick"), [source, Sum.LAST_TRICK]
        if any(points := [p.points(team, *parts) for team in sides]) or source == Sum.CARDS:
            sources.append((viewer.say(name), points))
    gained = [p.multiplier * p.points(team) for team in sides]
    early = viewer.say("The target was reached in trick {number}.", number=len(p.taken))
    return Result(
        f"{contract(p, viewer)} · {who_called(p, viewer)}",
        sources,
        (viewer.say("This hand, ×{multiplier}", multiplier=p.multiplier), gained),
        (viewer.say("Before"), [p.before[team] for team in sides]),
        (viewer.say("Total, of {target}", target=target), [p.total(team) for team in sides]),
        early if len(p.taken) < 9 else "",
    )
