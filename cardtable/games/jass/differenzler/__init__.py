"""Differenzler, the Jass without teams: each seat predicts its points, and tries to miss least.

`PACKAGE` hands the rules, computers, texts and coach to the rest of the program.
"""

from cardtable.games.jass.differenzler.coach.course import COURSE
from cardtable.games.jass.differenzler.coach.review_model import DifferenzlerReviewModel
from cardtable.games.jass.differenzler.computer.levels import ROSTER
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.telling.entry import DifferenzlerEntry
from cardtable.games.jass.differenzler.telling.teller import DifferenzlerTeller
from cardtable.games.package import Package

_CODES = {"secret": 9, "open": 10}
"""Deal codes know each rule set by this number."""
PACKAGE = Package(
    Differenzler,
    _CODES,
    ROSTER,
    DifferenzlerTeller,
    DifferenzlerReviewModel(),
    course=COURSE,
    entry=DifferenzlerEntry,
)
