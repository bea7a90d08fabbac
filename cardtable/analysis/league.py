"""This module rates the players of a round robin, in which each meets every other in the arena.

All pairings play the same deals. The ratings are a least-squares fit to the pairings' leads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from cardtable.analysis.arena import Pairing
from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame
from cardtable.intervals import interval


@dataclass(frozen=True)
class Standing:
    """Holds a player's `rating`, its lead a hand over the field's average, with a 95% interval.

    Two ratings differ by the lead that fits all pairings best, in the sense of least squares.
    """

    player: str
    rating: float
    low: float | None
    high: float | None


def pairings(game: AnyGame, names: Sequence[str]) -> list[Pairing]:
    """Return all pairings of these players.

    With more than two sides, A alone plays against several of B, so both orders are needed.
    """
    pairs = (combinations if len(set(game.sides)) == 2 else permutations)(names, 2)
    return [Pairing(game, a, b) for a, b in pairs]


def standings(played: Sequence[Pairing], results: Sequence[Array]) -> list[Standing]:
    """Return the ratings, best first, from each pairing's results as `Arena.play` gives them.

    The intervals are over deals, which all pairings share.
    """
    game, names = played[0].game, [*dict.fromkeys(n for each in played for n in (each.a, each.b))]
    both_ways = len(played) == len(names) * (len(names) - 1)
    ratings = np.zeros((len(names), len(results[0])))
    for pairing, result in zip(played, results, strict=True):
        lead = result[..., 0].mean(1) * (-1 if game.lowest_wins else 1)
        lead = lead - game.wins_are_shares / game.players
        ratings[names.index(pairing.a)] += lead
        ratings[names.index(pairing.b)] -= lead
    ratings /= len(names) * (1 + both_ways)
    table = [
        Standing(name, float(own.mean()), *interval(own))
        for name, own in zip(names, ratings, strict=True)
    ]
    return sorted(table, key=lambda each: -each.rating)
