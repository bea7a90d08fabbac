"""This package has a `Drawing` for each game, which gives its HTML templates their helpers."""

from cardtable.web.drawings.drawing import Drawing
from cardtable.web.drawings.jass import Coiffeur, Differenzler, Schieber
from cardtable.web.drawings.loveletter import LoveLetter

DRAWINGS: dict[str, type[Drawing]] = {
    "jass": Schieber,
    "coiffeur": Coiffeur,
    "differenzler": Differenzler,
    "loveletter": LoveLetter,
}
