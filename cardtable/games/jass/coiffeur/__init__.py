"""Coiffeur, the Jass in which each team must play every contract once in a match.

`PACKAGE` hands the rules, computers, texts and coach to the rest of the program.
"""

from cardtable.games.jass.coiffeur.coach.course import COURSE
from cardtable.games.jass.coiffeur.coach.review_model import CoiffeurReviewModel
from cardtable.games.jass.coiffeur.computer.levels import ROSTER
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.telling.entry import CoiffeurEntry
from cardtable.games.jass.coiffeur.telling.teller import CoiffeurTeller
from cardtable.games.package import Package

_CODES = {"eight": 7, "ten": 8}
"""Deal codes know each rule set by this number."""
PACKAGE = Package(
    Coiffeur,
    _CODES,
    ROSTER,
    CoiffeurTeller,
    CoiffeurReviewModel(),
    course=COURSE,
    entry=CoiffeurEntry,
)
