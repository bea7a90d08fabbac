"""The bundled networks for a Jass in two teams, and the encoders that make their input.

JassFormer is the transformer that calls and plays the cards. Search also uses a small, quick policy
for its rollouts, and a value network for the positions at which they stop.
"""

from collections.abc import Mapping

from cardtable.engine.batch import Array
from cardtable.engine.game import Encoder
from cardtable.games.jass.partnership import features, forced_wins, published
from cardtable.games.jass.partnership.state import View
from cardtable.players.network import Network

NETWORK, ROLLOUT_POLICY, VALUES = "jassformer", "jass-playouts", "jass-values"
ENDGAME_START = 28
"""With so many cards played, JassFormer itself is cheap enough to play the rollouts."""
ENCODERS: Mapping[str, Encoder] = {
    features.VERSION: features.features,
    features.FIRST_VERSION: features.first_features,
    published.VERSION: published.features,
}


class CardPlayNetwork(Network):
    """Plays by a policy network, but never passes up a move which wins the match for certain."""

    def undominated(self, view: View) -> Array:
        return forced_wins.undominated(view)
