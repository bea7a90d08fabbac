"""For each game, what its templates need beside its teller. They lie in a folder of its name."""

from cardtable.web.drawings.drawing import Drawing
from cardtable.web.drawings.jass import Coiffeur, Differenzler, Schieber
from cardtable.web.drawings.loveletter import LoveLetter

DRAWINGS: dict[str, type[Drawing]] = {
    "jass": Schieber,
    "coiffeur": Coiffeur,
    "differenzler": Differenzler,
    "loveletter": LoveLetter,
}
