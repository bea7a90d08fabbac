"""The tables that the Love Letter network trains at: both editions, and any score."""

from functools import partial

from cardtable.engine.batch import Array, Rng
from cardtable.games.loveletter.computer.dominated_moves import undominated
from cardtable.games.loveletter.computer.match_equity import round_equity
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.state import State
from cardtable.training.nfsp import Table

_SHARES: dict[str, dict[int, float]] = {
    "classic": {2: 4, 3: 3, 4: 4},
    "2019": {2: 1.5, 3: 1, 4: 1.5, 5: 1, 6: 1},
}
_MID_MATCH = 0.3


def _deal(game: LoveLetter, count: int, rng: Rng) -> State:
    totals = rng.integers(game.target, size=(count, game.players))
    totals *= rng.random((count, 1)) < _MID_MATCH
    first = rng.integers(game.players, size=count)
    return game.start(game.shuffled_decks(count, rng), first, totals)


def _reward(game: LoveLetter, state: State) -> Array:
    return round_equity(game.target - state.totals, state.score)


def _table(game: LoveLetter, feature_version: str, share: float) -> Table:
    encode = game.encoders[feature_version]
    return Table(
        game, encode, partial(_deal, game), partial(_reward, game), share, undominated=undominated
    )


def varied_tables(feature_version: str) -> list[Table]:
    """One for each edition and number of players, rewarded by the chance to win the match."""
    return [
        _table(LoveLetter(edition, players, {}), feature_version, share)
        for edition, shares in _SHARES.items()
        for players, share in shares.items()
    ]
