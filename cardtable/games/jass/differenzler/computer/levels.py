"""Who can sit at a Differenzler table."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.differenzler.computer.beginner import Beginner
from cardtable.games.jass.differenzler.computer.imagination import NETWORK
from cardtable.games.jass.differenzler.computer.lookahead import Foresight
from cardtable.games.jass.differenzler.computer.montecarlo import MonteCarlo
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.players.network import Network, NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import Effort, Master

_EFFORT = Effort(work=2500, most_deals=128, cautions=(-1, 0), trust=0.4, candidates=4, reach=2.5)


class ClubPlayer:
    """Plays as the beginner does, but takes the network's move where that is badly wrong."""

    _BADLY_WRONG = 2.5
    """In points of the expected score."""

    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, view: View, rng: Rng) -> Array:
        logits, usual = self.network.logits(view), Beginner().choose(view, rng)
        logits[np.arange(len(view)), usual] += self._BADLY_WRONG
        return logits.argmax(1)


ROSTER = Roster(
    easy=lambda game: Beginner(),
    medium=lambda game: ClubPlayer(Network.bundled(NETWORK, game)),
    hard=lambda game: NetworkPlayer(Network.bundled(NETWORK, game)),
    master=lambda game: Master(Foresight(game), _EFFORT),
    network=NETWORK,
    searchers={"montecarlo": MonteCarlo},
)
