"""The computer players that can sit at a Schieber table, by the names that users give.

`easy` is a script, `medium` the script corrected by the network, `hard` the network, and `master`
the network with search. Yardsticks and searchers are fixed players to measure others against, and
`remote` asks a bot of the library jass-kit over HTTP.
"""

from cardtable.games.jass.partnership.network import NETWORK, CardPlayNetwork
from cardtable.games.jass.partnership.players import ConventionalPlayer, club_player
from cardtable.games.jass.schieber.computer.montecarlo import MonteCarlo
from cardtable.games.jass.schieber.computer.resampling import ResamplingSearchModel
from cardtable.games.jass.schieber.kit_bot import KitBot
from cardtable.players.network import NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import SearchPlayer, SearchSettings

_SEARCH = SearchSettings(
    budget=4000,
    most_deals=256,
    z_thresholds=(-1.2, -0.8, 0),
    prior_weight=0.1,
    candidates=5,
    logit_range=17,
)


ROSTER = Roster(
    easy=lambda game: ConventionalPlayer(),
    medium=lambda game: club_player(CardPlayNetwork.bundled(NETWORK, game)),
    hard=lambda game: NetworkPlayer(CardPlayNetwork.bundled(NETWORK, game)),
    master=lambda game: SearchPlayer(ResamplingSearchModel(game), _SEARCH),
    network=NETWORK,
    other_networks=["jassformer-96"],
    yardsticks={"conventional": lambda game: ConventionalPlayer()},
    slow=["jassformer-96"],
    searchers={"montecarlo": MonteCarlo},
    loader=CardPlayNetwork,
    remote=KitBot,
)
