"""This module computes match equity for Love Letter: a seat's chance to win the whole match.

As in backgammon's match equity tables, the players are taken to be equal, so each round's token
goes to any of them with the same chance. Search and training value a round by the change in it.
"""

from functools import cache, lru_cache

import numpy as np

from cardtable.engine.batch import Array

_MOST_MISSING = 7


@cache
def _win_chance(mine: int, others: tuple[int, ...]) -> float:
    """Return a seat's chance to win the match, from the tokens that it and the others lack.

    `others` must be sorted.
    """
    if mine <= 0 or others[0] <= 0:
        return (mine <= 0) / (1 + sum(missing <= 0 for missing in others))
    return sum(_chances_by_winner(mine, others)) / (1 + len(others))


@cache
def _chances_by_winner(mine: int, others: tuple[int, ...]) -> list[float]:
    """Return that chance after one more round, for each winner, with the seat itself first."""
    rivals_win = (
        tuple(sorted(missing - (seat == winner) for seat, missing in enumerate(others)))
        for winner in range(len(others))
    )
    return [_win_chance(mine - 1, others), *(_win_chance(mine, after) for after in rivals_win)]


def _mine_and_others(missing: tuple[int, ...], seat: int) -> tuple[int, tuple[int, ...]]:
    return missing[seat], tuple(sorted(missing[:seat] + missing[seat + 1 :]))


@lru_cache(maxsize=100_000)
def _equity_changes(before: tuple[int, ...], after: tuple[int, ...]) -> list[float]:
    """Return `round_equity` for one round, from the tokens that seats lack before and after it."""
    changes = []
    for seat in range(len(before)):
        was = _mine_and_others(before, seat)
        change = _win_chance(*_mine_and_others(after, seat)) - _win_chance(*was)
        changes.append(change / (max(_chances_by_winner(*was)) - min(_chances_by_winner(*was))))
    return changes


def round_equity(missing: Array, gained: Array) -> Array:
    """Return the change in each seat's chance to win the match, as [row, seat].

    `missing` has the tokens that each seat lacked before the round, and `gained` those that it got.
    One unit is the gap between the best and the worst winner that the round could have had.
    """
    players = missing.shape[1]
    missing = missing.clip(max=_MOST_MISSING)
    places = np.arange(2 * players, dtype=np.int64)  # Six players' keys have up to 35 bits.
    keys = np.hstack([missing, gained]) @ (_MOST_MISSING + 1) ** places
    _, cases, rows = np.unique(keys, return_index=True, return_inverse=True)
    pairs = zip(missing[cases].tolist(), (missing - gained)[cases].tolist(), strict=True)
    changes = np.array([_equity_changes(tuple(was), tuple(now)) for was, now in pairs])
    return changes.clip(-2, 2)[rows]
