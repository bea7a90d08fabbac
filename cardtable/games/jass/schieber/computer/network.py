"""Schieber's bundled networks."""

from cardtable.engine.batch import Array
from cardtable.games.jass.schieber.computer import certainty
from cardtable.games.jass.schieber.rules.view import View
from cardtable.players.network import Network

NETWORK, PLAYOUTS, VALUES = "jassformer", "jass-playouts", "jass-values"


class SchieberNetwork(Network):
    """Never passes up a sure win of the match."""

    def sensible(self, view: View) -> Array:
        return certainty.sensible(view)
