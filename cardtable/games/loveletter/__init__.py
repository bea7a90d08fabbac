"""This package is the card game Love Letter, in its classic and its 2019 edition.

`PACKAGE` hands its rules, computer players, texts and coach to the registry of games.
"""

from cardtable.games.loveletter.coach.course import COURSE
from cardtable.games.loveletter.coach.review_model import LoveLetterReviewModel
from cardtable.games.loveletter.computer.levels import ROSTER
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.telling.teller import LoveLetterTeller
from cardtable.games.package import Package

_CODES = {"classic": 4, "2019": 5}
PACKAGE = Package(
    LoveLetter, _CODES, ROSTER, LoveLetterTeller, LoveLetterReviewModel(), course=COURSE
)
