"""Schieber's bundled networks."""

from collections.abc import Mapping

from cardtable.engine.batch import Array
from cardtable.engine.game import Encoder
from cardtable.games.jass.partnership import features, forced_wins, published
from cardtable.games.jass.partnership.state import View
from cardtable.players.network import Network

NETWORK, ROLLOUT_POLICY, VALUES = "jassformer", "jass-playouts", "jass-values"
ENDING = 28
"""With so many cards played, JassFormer itself is cheap enough to play the rest."""
ENCODERS: Mapping[str, Encoder] = {
    features.VERSION: features.features,
    features.FIRST_VERSION: features.first_features,
    published.VERSION: published.features,
}


class CardPlayNetwork(Network):
    """Never passes up a sure win of the match."""

    def undominated(self, view: View) -> Array:
        return forced_wins.undominated(view)
