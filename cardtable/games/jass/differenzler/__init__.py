"""Differenzler: predict your points, and miss by the least."""

from cardtable.games.jass.differenzler.coach.course import COURSE
from cardtable.games.jass.differenzler.coach.review_model import DifferenzlerReviewModel
from cardtable.games.jass.differenzler.computer.levels import ROSTER
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.telling.teller import DifferenzlerTeller
from cardtable.games.package import Package

_CODES = {"secret": 9, "open": 10}
PACKAGE = Package(
    Differenzler, _CODES, ROSTER, DifferenzlerTeller, DifferenzlerReviewModel(), course=COURSE
)
