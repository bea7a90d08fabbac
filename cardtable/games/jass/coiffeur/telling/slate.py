"""This module words Coiffeur's slate, the score sheet with a row for each contract.

Each team plays every row once, and row n counts n + 1 times. The scores come from a `Picture`,
which is the table as the viewer has been shown it.
"""

from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KINDS
from cardtable.games.jass.coiffeur.rules.state import OPEN
from cardtable.games.jass.coiffeur.telling.story import Picture
from cardtable.games.jass.telling.words import contract_name, sign, teams
from cardtable.language import N_

ROW, FREE, IN_PLAY, JOKER = N_("Row"), N_("Free"), N_("In play"), "jass/pips/joker"
_NOTES = {"slalom": N_("Alternating"), "guschti": N_("Turns once")}


class Row(NamedTuple):
    """Holds a row's labels: the art for its symbol, its name, and a note that may be empty."""

    sign: str
    name: str
    note: str


def row(viewer: Viewer, name: str) -> Row:
    """Return the labels of the row that has this name in records."""
    if name not in KINDS:
        return Row(JOKER, viewer.say("Joker"), viewer.say("Any contract"))
    kind, note = KINDS.index(name), viewer.say(_NOTES[name]) if name in _NOTES else ""
    return Row(sign(viewer, kind), contract_name(viewer, kind), note)


def cell(p: Picture, team: int, number: int) -> tuple[str, str] | None:
    """Return a team's score in a row and its product, such as "80 × 3", or None if it is open."""
    points = p.sheet[team][number]
    return None if points == OPEN else (str(points), f"{points // (number + 1)} × {number + 1}")


def lead(p: Picture, viewer: Viewer) -> str:
    """Say how far the viewer's team is ahead or behind."""
    us, them = (p.total(team) for team in teams(viewer))
    text = N_("{points} ahead") if us > them else N_("{points} behind")
    return viewer.say("Tied") if us == them else viewer.say(text, points=abs(us - them))


def rows_left(p: Picture, viewer: Viewer, team: int) -> str:
    """Say how many rows the team has yet to play."""
    return viewer.counted("{count} row left", "{count} rows left", p.rows_left(team))
