"""The arena figures of docs/strength.md: python -m tests.benchmarks.strength [WORD…]

Only the lines that hold every word are run. Seed 1001 is kept for these figures.
"""

import json
import subprocess
import sys

from cardtable.games.jass.cards import CONTRACTS
from tests.support import COMMAND

_SIZES = {2: 10_000, 3: 6667, 4: 5000, 5: 4000, 6: 3334}
_NONE = dict.fromkeys(CONTRACTS, 0)


def _only(kind):
    return json.dumps({"multipliers": _NONE | {kind: 1}}, separators=(",", ":"))


LINES = [
    "jass jassformer montecarlo-100 --deals 2000",
    "jass jassformer montecarlo-100 --deals 2000 --rules schieber-simple",
    "jass jassformer-96 montecarlo-100 --deals 500",
    "jass jassformer-96 hard --deals 300",
    "jass master montecarlo-100 --deals 500",
    "jass master jassformer --deals 200",
    "jass hard medium --deals 2000",
    "jass medium easy --deals 2000",
    "jass easy random --deals 2000",
    "jass hard conventional --partner conventional --deals 2000",
    "jass hard conventional --deals 2000",
    *(
        f"jass hard montecarlo-100 --deals 750 --rules schieber-simple --options {_only(kind)}"
        for kind in ("obenabe", "slalom", "guschti")
    ),
    *(
        f"coiffeur {pair} --rules {rules} --deals 300"
        for pair in ("hard easy", "hard greedy", "hard medium", "medium easy")
        for rules in ("eight", "ten")
    ),
    "differenzler montecarlo-100 montecarlo-100 --deals 400",
    "differenzler hard montecarlo-100 --deals 750",
    "differenzler master montecarlo-100 --deals 160",
    *(
        f"loveletter nfsp {rival} --players {players} --deals {_SIZES[players]}"
        for rival in ("random", "counter")
        for players in (4, 3, 2)
    ),
    *(f"loveletter nfsp counter --rules 2019 --players {n} --deals {d}" for n, d in _SIZES.items()),
    "loveletter medium easy --deals 5000",
    "loveletter master hard --deals 500",
    *(f"loveletter {name} hard --players 2 --deals 1500" for name in ("lbr", "master")),
    *(
        f"loveletter master counter --players {players} --deals {deals}"
        for players, deals in ((4, 400), (3, 400), (2, 800))
    ),
]

if __name__ == "__main__":
    for line in LINES:
        if all(word in line.split() for word in sys.argv[1:]):
            command = [*COMMAND, "arena", *line.split(), "--seed", "1001"]
            print(
                line,
                subprocess.run(command, capture_output=True, text=True).stdout,
                sep="\n  ",
                end="",
                flush=True,
            )
