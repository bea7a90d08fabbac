"""Each level beside `hard`, on the same deals: python -m tests.benchmarks.differenzler

The three rivals are `hard`, which always answers alike, so most of the luck cancels out.
"""

import numpy as np

from cardtable.analysis.arena import duplicate
from cardtable.analysis.intervals import margin
from cardtable.games import make_game, make_player

DEALS = {"easy": 1000, "medium": 1000, "master": 160}
GAME, CHUNK = make_game("differenzler"), 10


def differences(level, deals):
    player, rival = (make_player(name, GAME) for name in (level, "hard"))
    lineup = player, rival, player
    parts = [duplicate(GAME, lineup, CHUNK, [1001, first]) for first in range(0, deals, CHUNK)]
    return np.concatenate(parts)[..., 0].mean(1)


if __name__ == "__main__":
    hards = differences("hard", max(DEALS.values()))
    print(f"hard: {hards.mean():.2f} ± {margin(hards):.2f} a hand", flush=True)
    for level, deals in DEALS.items():
        gaps = differences(level, deals) - hards[:deals]
        print(f"{level}, {4 * deals} hands: {gaps.mean():+.2f} ± {margin(gaps):.2f}", flush=True)
