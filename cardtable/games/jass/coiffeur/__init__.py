"""Coiffeur: each team plays every contract once."""

from cardtable.games.jass.coiffeur.coach.course import COURSE
from cardtable.games.jass.coiffeur.coach.review_model import CoiffeurReviewModel
from cardtable.games.jass.coiffeur.computer.levels import ROSTER
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.telling.teller import CoiffeurTeller
from cardtable.games.package import Package

_CODES = {"eight": 7, "ten": 8}
PACKAGE = Package(Coiffeur, _CODES, ROSTER, CoiffeurTeller, CoiffeurReviewModel(), course=COURSE)
