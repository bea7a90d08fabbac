"""The slate, with its rows and totals."""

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
    """What a row is called."""

    sign: str
    name: str
    note: str


def row(viewer: Viewer, name: str) -> Row:
    """By its name in records."""
    if name not in KINDS:
        return Row(JOKER, viewer.say("Joker"), viewer.say("Any contract"))
    kind, note = KINDS.index(name), viewer.say(_NOTES[name]) if name in _NOTES else ""
    return Row(sign(viewer, kind), contract_name(viewer, kind), note)


def cell(p: Picture, team: int, number: int) -> tuple[str, str] | None:
    """What the team has written in that row and how it came about, unless it is open."""
    points = p.sheet[team][number]
    return None if points == OPEN else (str(points), f"{points // (number + 1)} × {number + 1}")


def lead(p: Picture, viewer: Viewer) -> str:
    """How the viewer's team stands."""
    us, them = (p.total(team) for team in teams(viewer))
    text = N_("{points} ahead") if us > them else N_("{points} behind")
    return viewer.say("Tied") if us == them else viewer.say(text, points=abs(us - them))


def rows_left(p: Picture, viewer: Viewer, team: int) -> str:
    """Under the team's total."""
    return viewer.counted("{count} row left", "{count} rows left", p.rows_left(team))
