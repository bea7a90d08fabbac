"""Levels beside `hard` on the same hands: python -m tests.benchmarks.levels differenzler|coiffeur

`hard` always answers alike, so far more of the luck cancels out than in the arena.
"""

import sys

import numpy as np

from cardtable.analysis.arena import duplicate
from cardtable.games import make_game, make_player
from cardtable.intervals import margin
from cardtable.players.base import play_hands

SEED, CHUNK = 1001, 10


def differenzler():
    """A level's difference a hand less `hard`'s, among three `hard` rivals."""
    game, counts = make_game("differenzler"), {"easy": 1000, "medium": 1000, "master": 160}

    def differences(level, deals):
        player, rival = (make_player(name, game) for name in (level, "hard"))
        lineup = player, rival, player
        parts = [duplicate(game, lineup, CHUNK, [SEED, first]) for first in range(0, deals, CHUNK)]
        return np.concatenate(parts)[..., 0].mean(1)

    hards = differences("hard", max(counts.values()))
    print(f"hard: {hards.mean():.2f} ± {margin(hards):.2f} a hand", flush=True)
    for level, deals in counts.items():
        gaps = differences(level, deals) - hards[:deals]
        print(f"{level}, {4 * deals} hands: {gaps.mean():+.2f} ± {margin(gaps):.2f}", flush=True)


def coiffeur(matches=36):
    """The hands of matches among `hard` players, each played again with `master` on either side."""
    game, rng = make_game("coiffeur"), np.random.default_rng(SEED)
    players, leads = [make_player(name, game) for name in ("hard", "master")], []
    state = game.deal(matches, rng)
    while len(state):
        who = np.zeros((len(state), 4), int)
        plays = [
            play_hands(game, state, players, who + sides, rng)
            for sides in ([1, 0, 1, 0], [0, 1, 0, 1])
        ]
        leads += list((game.payoff(plays[0])[:, 0] + game.payoff(plays[1])[:, 1]) / 2)
        ends = play_hands(game, state, players, who, rng)
        ends = ends.take(~game.match_rule.winners(ends).any(1))
        state = game.following(ends, game.deal(len(ends), rng)) if len(ends) else ends
    print(f"master, {2 * len(leads)} hands: {np.mean(leads):+.1f} ± {margin(np.array(leads)):.1f}")


if __name__ == "__main__":
    globals()[sys.argv[1]]()
