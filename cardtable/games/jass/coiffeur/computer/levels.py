"""The computer players that can sit at a Coiffeur table, by the names that users give.

A hand has two phases. First a seat passes or chooses a row of the score sheet, which gives the
contract and a factor for the points. Then the cards are played as in Schieber. Most players here
join one computer for each phase, and `greedy` is a baseline to measure the others against.
"""

from dataclasses import dataclass

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.computer.network import NETWORK, CoiffeurNetwork
from cardtable.games.jass.coiffeur.computer.search_model import CoiffeurSearchModel
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import CALLED, MOVE_NAMES, PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.players import ConventionalPlayer, club_player
from cardtable.players.base import Player, random_argmax
from cardtable.players.network import NetworkPlayer
from cardtable.players.roster import Roster
from cardtable.players.search import SearchPlayer, SearchSettings

_SEARCH = SearchSettings(
    budget=4000,
    most_deals=128,
    z_thresholds=(-0.7, 0.3),
    prior_weight=0.1,
    candidates=4,
    logit_range=14,
)
_THRESHOLDS = conventions.CALL_THRESHOLD + 3 * np.char.startswith(MOVE_NAMES, "joker")
"""The script waits for this strength of hand for each move. A joker row, which allows any contract
and so suits any hand, can ask more."""


class RuleOfThumb:
    """Takes the row whose threshold its hand exceeds the most, times the factor, or passes."""

    def choose(self, view: View, rng: Rng) -> Array:
        values = (conventions.call_strengths(view.hand)[:, CALLED] - _THRESHOLDS) * (ROW + 1)
        return random_argmax(values, view.legal, rng)


@dataclass(frozen=True)
class Greedy:
    """Takes the row in which it expects to score the most, and never passes."""

    network: CoiffeurNetwork

    def choose(self, view: View, rng: Rng) -> Array:
        written = self.network.values(view).points[:, CALLED] * (ROW + 1)
        written[:, PASS] = -np.inf
        return np.where(view.legal, written, -np.inf).argmax(1)


@dataclass(frozen=True)
class CardPlayer:
    """Lets one of Schieber's computers play the cards."""

    player: Player

    def choose(self, view: View, rng: Rng) -> Array:
        return self.player.choose(as_partnership(view), rng)


@dataclass(frozen=True)
class ByPhase:
    """Lets one computer choose the rows, and another play the cards."""

    rows: Player
    cards: Player

    def choose(self, view: View, rng: Rng) -> Array:
        moves = np.zeros(len(view), np.intp)
        for player, own in ((self.rows, view.row < 0), (self.cards, view.row >= 0)):
            if own.any():
                moves[own] = player.choose(view.take(own), rng)
        return moves


def _medium(game: Coiffeur) -> Player:
    network = CoiffeurNetwork.bundled(NETWORK, game)
    return ByPhase(NetworkPlayer(network), CardPlayer(club_player(network.cards)))


def _master(game: Coiffeur) -> Player:
    search_model = CoiffeurSearchModel(game)
    return ByPhase(NetworkPlayer(search_model.network), SearchPlayer(search_model, _SEARCH))


def _greedy(game: Coiffeur) -> Player:
    network = CoiffeurNetwork.bundled(NETWORK, game)
    return ByPhase(Greedy(network), NetworkPlayer(network))


ROSTER = Roster(
    easy=lambda game: ByPhase(RuleOfThumb(), CardPlayer(ConventionalPlayer())),
    medium=_medium,
    hard=lambda game: NetworkPlayer(CoiffeurNetwork.bundled(NETWORK, game)),
    master=_master,
    network=NETWORK,
    yardsticks={"greedy": _greedy},
    loader=CoiffeurNetwork,
)
