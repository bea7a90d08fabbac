"""The rating scale: python -m tests.benchmarks.ratings calibrate|check|people GAME [HANDS]

`calibrate` reviews each level's hands, and adds their mean losses to models/ratings.json under the
name of the networks that judge now; levels named after HANDS are done alone. `check` rates each
level as a person, on other hands. Its line should lie in that rating's band, the 95% interval.
`people jass` adds the average online player, from one seat in each of the last hands of
schieber-human, which no network was fitted to. It needs CARDTABLE_CORPUS.
"""

import json
import sys

import numpy as np

from cardtable.coach import rating
from cardtable.coach.evaluation import first_stage, judge_name
from cardtable.coach.review import SEED, Review
from cardtable.games import make_game
from cardtable.intervals import margin
from cardtable.players.roster import LEVELS
from cardtable.workers import Workers
from tests.benchmarks.people import human_records
from tests.benchmarks.review import hand


def reviewed_loss(record, seat):
    review = Review(record, seat)
    game, decisions = review.game, review.decisions.values()
    # A hand without a choice is not rated.
    return (
        rating.rated_loss(game, [first_stage(game, *each, SEED) for each in decisions])
        if decisions
        else np.nan
    )


def loss(name, level, seed):
    return reviewed_loss(hand(make_game(name), level, seed).record, 0)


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


def people(name, hands=160):
    records, table = human_records()[-int(hands) :], rating.calibration()
    assert name == records[0].game, "people's hands are known only for jass"
    found = np.array([reviewed_loss(record, at % 4) for at, record in enumerate(records)])
    found, levels = found[~np.isnan(found)], table[name][judge_name(make_game(name))]
    levels[rating.PEOPLE] = round(float(found.mean()), 2)
    rating.CALIBRATION.write_text(json.dumps(table, indent=2) + "\n")
    value, error = rating.Rating.of(rating.scaled(found, levels))
    print(f"{len(found)} hands lose {found.mean():.1f} ± {margin(found):.1f} points each")
    print(f"the average online player is rated {value:.0f} ± {error:.0f}")


def check(name, hands=rating.WINDOW):
    game = make_game(name)
    scale = rating.calibration()[name][judge_name(game)]
    for level in LEVELS:
        line = rating.level_ratings(game)[level]
        found = losses(name, level, range(20_000, 20_000 + int(hands)))
        value, error = rating.Rating.of(rating.scaled(found, scale))
        rated = f"{value:.0f} ± {error:.0f}, {'in' if abs(value - line) <= error else 'OUTSIDE'}"
        print(f"{name} {level}: its line is at {line:.0f}; it is rated {rated}", flush=True)


if __name__ == "__main__":
    from tests.benchmarks import ratings  # the workers find a job by its module's name

    getattr(ratings, sys.argv[1])(*sys.argv[2:])
