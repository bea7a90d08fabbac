"""The computer levels `easy` and `medium` for a Jass in two teams.

Both follow a script of the conventions that people play by. Schieber lets them call and play, and
Coiffeur uses them for the cards alone.
"""

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.state import View
from cardtable.players.base import Player, random_argmax
from cardtable.players.network import CorrectedScript, Network


class ConventionalPlayer:
    """Plays by the conventions alone, and draws at random among equally usual moves."""

    def choose(self, view: View, rng: Rng) -> Array:
        return random_argmax(conventions.preferences(view), view.legal, rng)


def club_player(network: Network) -> Player:
    """Return a player who keeps to the conventions, unless the network finds them badly wrong."""
    return CorrectedScript(ConventionalPlayer(), network, tolerance=9.0)
