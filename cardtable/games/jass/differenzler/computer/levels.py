"""The computer players that can sit at a Differenzler table, by the names that users give.

`easy` is a script, `medium` the script corrected by the network, `hard` the network, and `master`
the network with search. `montecarlo` is a baseline to measure the others against.
"""

from cardtable.games.jass.differenzler.computer.beginner import Beginner
from cardtable.games.jass.differenzler.computer.montecarlo import MonteCarlo
from cardtable.games.jass.differenzler.computer.search_model import NETWORK
from cardtable.games.jass.differenzler.computer.truncated_search import TruncatedSearchModel
from cardtable.players.network import CorrectedScript, Network, NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import SearchPlayer, SearchSettings

_SEARCH = SearchSettings(
    budget=2500,
    most_deals=128,
    z_thresholds=(-1, 0),
    prior_weight=0.4,
    candidates=4,
    logit_range=2.5,
)


ROSTER = Roster(
    easy=lambda game: Beginner(),
    medium=lambda game: CorrectedScript(Beginner(), Network.bundled(NETWORK, game), tolerance=2.5),
    hard=lambda game: NetworkPlayer(Network.bundled(NETWORK, game)),
    master=lambda game: SearchPlayer(TruncatedSearchModel(game), _SEARCH),
    network=NETWORK,
    searchers={"montecarlo": MonteCarlo},
)
