"""Schieber and Chibre, the Jass for two teams in which one seat calls the contract or pushes.

To push is to leave the call to the partner. `PACKAGE` hands the rules, computers, texts and coach
to the rest of the program. Records call the game "jass".
"""

from cardtable.games.jass.schieber.coach.course import COURSE
from cardtable.games.jass.schieber.coach.review_model import SchieberReviewModel
from cardtable.games.jass.schieber.computer.levels import ROSTER
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.kit_logs import read_log
from cardtable.games.jass.schieber.telling.entry import SchieberEntry
from cardtable.games.jass.schieber.telling.teller import SchieberTeller
from cardtable.games.package import Package

_CODES = {"chibre": 0, "chibre-simple": 1, "schieber": 2, "schieber-simple": 3, "tournament": 6}
"""Deal codes know each rule set by this number."""
PACKAGE = Package(
    Schieber,
    _CODES,
    ROSTER,
    SchieberTeller,
    SchieberReviewModel(),
    read_log,
    course=COURSE,
    entry=SchieberEntry,
)
