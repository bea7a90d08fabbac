"""Who can sit at a Schieber table."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.schieber.computer import conventions
from cardtable.games.jass.schieber.computer.inference import Inference
from cardtable.games.jass.schieber.computer.montecarlo import MonteCarlo
from cardtable.games.jass.schieber.computer.network import NETWORK, SchieberNetwork
from cardtable.games.jass.schieber.kit_bot import KitBot
from cardtable.games.jass.schieber.rules.view import View
from cardtable.players.base import best_by_lot
from cardtable.players.network import Network, NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import Effort, Master

_EFFORT = Effort(
    work=2800, most_deals=192, cautions=(-1.2, -0.8, 0), trust=0.1, candidates=4, reach=13
)


class ByTheBook:
    """Plays Jass by the conventions alone."""

    def choose(self, view: View, rng: Rng) -> Array:
        return best_by_lot(conventions.preferences(view), view.legal, rng)


class ClubPlayer:
    """Plays Jass by the conventions, but takes the network's move where they are badly wrong."""

    _BADLY_WRONG = 9.0

    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, view: View, rng: Rng) -> Array:
        logits, usual = self.network.logits(view), ByTheBook().choose(view, rng)
        logits[np.arange(len(view)), usual] += self._BADLY_WRONG
        return logits.argmax(1)


ROSTER = Roster(
    easy=lambda game: ByTheBook(),
    medium=lambda game: ClubPlayer(SchieberNetwork.bundled(NETWORK, game)),
    hard=lambda game: NetworkPlayer(SchieberNetwork.bundled(NETWORK, game)),
    master=lambda game: Master(Inference(game), _EFFORT),
    network=NETWORK,
    yardsticks={"conventional": lambda game: ByTheBook()},
    searchers={"montecarlo": MonteCarlo},
    loader=SchieberNetwork,
    remote=KitBot,
)
