"""The rating scale: python -m tests.benchmarks.ratings calibrate|check GAME [HANDS]

`calibrate` reviews each level's hands, and adds their mean losses to models/ratings.json under the
name of the networks that judge now; levels named after HANDS are done alone. `check` rates each
level as a person, on other hands. Its line should lie in that rating's band, the 95% interval.
"""

import json
import sys

import numpy as np

from cardtable.coach import rating
from cardtable.coach.evaluation import evaluate_decision, judge_name
from cardtable.coach.review import SEED, Review
from cardtable.games import make_game
from cardtable.players.roster import LEVELS
from cardtable.workers import Workers
from tests.benchmarks.review import hand


def loss(name, level, seed):
    game = make_game(name)
    decisions = Review(hand(game, level, seed).record, 0).decisions.values()
    # A hand without a choice is not rated.
    return (
        rating.rated_loss(game, [evaluate_decision(game, *each, SEED) for each in decisions])
        if decisions
        else np.nan
    )


def losses(name, level, seeds):
    with Workers(2) as workers:
        found = np.array([*workers.map(loss, [name] * len(seeds), [level] * len(seeds), seeds)])
    return found[~np.isnan(found)]


def calibrate(name, hands=300, *only):
    seeds, table = range(10_000, 10_000 + int(hands)), rating.calibration()
    levels = table.setdefault(name, {}).setdefault(judge_name(make_game(name)), {})
    for level in only or LEVELS:
        levels[level] = round(float(losses(name, level, seeds).mean()), 2)
    rating.CALIBRATION.write_text(json.dumps(table, indent=2) + "\n")
    print(levels)


def check(name, hands=rating.WINDOW):
    game = make_game(name)
    scale = rating.calibration()[name][judge_name(game)]
    for level, line in rating.level_ratings(game).items():
        found = losses(name, level, range(20_000, 20_000 + int(hands)))
        value, error = rating.Rating.of(rating.scaled(found, scale))
        rated = f"{value:.0f} ± {error:.0f}, {'in' if abs(value - line) <= error else 'OUTSIDE'}"
        print(f"{name} {level}: its line is at {line:.0f}; it is rated {rated}", flush=True)


if __name__ == "__main__":
    from tests.benchmarks import ratings  # the workers find a job by its module's name

    getattr(ratings, sys.argv[1])(*sys.argv[2:])
