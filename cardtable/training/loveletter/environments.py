"""The environments that Love Letter trains in: both editions, every size of table, any score."""

from functools import partial

import numpy as np

from cardtable.engine.batch import Array, Rng, seats_from
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.match_equity import round_equity
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import MAX_PLAYERS, NO_CARD
from cardtable.games.loveletter.rules.state import State
from cardtable.training.nfsp import Environment

_SHARES: dict[str, dict[int, float]] = {
    "classic": {2: 6, 3: 3, 4: 4},
    "2019": {2: 1.5, 3: 1, 4: 1.5, 5: 1, 6: 1},
}
"""Each edition and number of players gets batches in proportion to this."""
_MID_MATCH = 0.3
"""This share of the rounds starts from a random score."""


def _deal(game: LoveLetter, count: int, rng: Rng) -> State:
    totals = rng.integers(game.target, size=(count, game.players))
    totals *= rng.random((count, 1)) < _MID_MATCH
    first = rng.integers(game.players, size=count)
    return game.start(game.shuffled_decks(count, rng), first, totals)


def _reward(game: LoveLetter, state: State) -> Array:
    return round_equity(game.target - state.totals, state.score)


def rivals_cards(state: State) -> Array:
    """Return the cards of the mover's rivals in the features' order, as [row, rival]."""
    held = np.full((len(state), MAX_PLAYERS - 1), NO_CARD)
    rivals = seats_from(state.turn, state.players)[:, 1:]
    held[:, : state.players - 1] = np.take_along_axis(state.held, rivals, 1)
    return held


def varied_environments(feature_version: str) -> list[Environment]:
    """Return one for each edition and number of players. The reward is the match equity."""
    envs = []
    for edition, shares in _SHARES.items():
        for players, share in shares.items():
            game = LoveLetter(edition, players, {})
            encode = game.encoders[feature_version]
            deal, reward = partial(_deal, game), partial(_reward, game)
            envs.append(Environment(game, encode, deal, reward, share, undominated=undominated))
    return envs
