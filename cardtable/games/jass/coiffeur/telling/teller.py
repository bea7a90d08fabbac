from cardtable.games.jass.schieber.telling.teller import SchieberTeller


class CoiffeurTeller(SchieberTeller): ...
