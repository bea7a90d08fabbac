"""This module builds the result sheet after a Schieber hand, with the sources of its points.

It reads the hand's last `Picture`, which is the table as the viewer has been shown it. Stöck is the
bonus for the king and queen of trumps.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.partnership.state import Sum
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.table import STOECK
from cardtable.games.jass.telling.teller import CARD_POINTS, TOTAL, Result
from cardtable.games.jass.telling.words import teams
from cardtable.language import N_

_SOURCES = {
    Sum.CARDS: CARD_POINTS,
    Sum.MATCH: N_("All nine tricks"),
    Sum.MELDS: N_("Melds"),
    Sum.STOECK: STOECK,
}


def schneider(p: Picture, game: Schieber) -> int:
    """Return the team that has lost the match with less than half the target, or NOBODY."""
    low = min((0, 1), key=p.total)
    return low if p.winners and not game.length and p.total(low) < game.target / 2 else NOBODY


def result(p: Picture, viewer: Viewer, game: Schieber) -> Result:
    """Return the result sheet. Apart from the cards, a source that nobody scored by is left out."""
    sides, sources = teams(viewer), []
    for source, name in _SOURCES.items():
        parts = [source]
        if source == Sum.CARDS and any(p.points(team, Sum.LAST_TRICK) for team in sides):
            name, parts = N_("Card points, with 5 for the last trick"), [source, Sum.LAST_TRICK]
        if any(points := [p.points(team, *parts) for team in sides]) or source == Sum.CARDS:
            sources.append((viewer.say(name), points))
    gained = [p.multiplier * p.points(team) for team in sides]
    early = viewer.say("The target was reached in trick {number}.", number=len(p.taken))
    notes = [early] if len(p.taken) < 9 else []
    if schneider(p, game) != NOBODY:
        notes.append(viewer.say("The losers are Schneider."))
    total = viewer.say(TOTAL if game.length else N_("Total, of {target}"), target=game.target)
    return Result(
        sources,
        (viewer.say("This hand, ×{multiplier}", multiplier=p.multiplier), gained),
        (viewer.say("Before"), [p.before[team] for team in sides]),
        (total, [p.total(team) for team in sides]),
        " ".join(notes),
    )
