"""What a round's tokens are worth in the race for the match, among equal players."""

from functools import cache, lru_cache

import numpy as np

from cardtable.engine.batch import Array

_FAR = 7


@cache
def _chance(mine: int, others: tuple[int, ...]) -> float:
    """My chance to win the match, by the tokens that I and the (sorted) others lack."""
    if mine <= 0 or others[0] <= 0:
        return (mine <= 0) / (1 + sum(missing <= 0 for missing in others))
    return sum(_next_rounds(mine, others)) / (1 + len(others))


@cache
def _next_rounds(mine: int, others: tuple[int, ...]) -> list[float]:
    rivals_win = (
        tuple(sorted(missing - (seat == winner) for seat, missing in enumerate(others)))
        for winner in range(len(others))
    )
    return [_chance(mine - 1, others), *(_chance(mine, after) for after in rivals_win)]


def _mine_and_others(missing: tuple[int, ...], seat: int) -> tuple[int, tuple[int, ...]]:
    return missing[seat], tuple(sorted(missing[:seat] + missing[seat + 1 :]))


@lru_cache(maxsize=100_000)
def _worth(before: tuple[int, ...], after: tuple[int, ...]) -> list[float]:
    worth = []
    for seat in range(len(before)):
        was = _mine_and_others(before, seat)
        change = _chance(*_mine_and_others(after, seat)) - _chance(*was)
        worth.append(change / (max(_next_rounds(*was)) - min(_next_rounds(*was))))
    return worth


def round_equity(missing: Array, gained: Array) -> Array:
    """Rows by seats: the change in each seat's chance to win the match.

    One unit is the gap between the best and the worst winner that the round could have had.
    """
    players = missing.shape[1]
    missing = missing.clip(max=_FAR)
    keys = np.hstack([missing, gained]) @ (_FAR + 1) ** np.arange(2 * players)
    _, cases, rows = np.unique(keys, return_index=True, return_inverse=True)
    pairs = zip(missing[cases].tolist(), (missing - gained)[cases].tolist(), strict=True)
    return np.array([_worth(tuple(was), tuple(now)) for was, now in pairs]).clip(-2, 2)[rows]
