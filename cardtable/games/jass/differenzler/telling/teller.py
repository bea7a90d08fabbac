from cardtable.games.jass.schieber.telling.teller import SchieberTeller


class DifferenzlerTeller(SchieberTeller): ...
