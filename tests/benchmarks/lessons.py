"""How many mistakes get a lesson: python -m tests.benchmarks.lessons GAME [HANDS] [--read]

Schieber's are those of people, in one seat of each of the last hands of schieber-human, which no
idea was written from; that needs CARDTABLE_CORPUS. The other games' are `easy`'s and `random`'s.

With --facts, for Schieber and Coiffeur, it instead tells how often each kind of fact is true of the
real cards. That is in `hard`'s play and, with CARDTABLE_CORPUS, in the first hands of people.
"""

import os
import sys
import time
from collections import Counter

from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import lesson_of
from cardtable.coach.review import SEED, Review
from cardtable.engine import referee
from cardtable.engine.verdict import MISTAKES
from cardtable.games import game_of, make_game
from tests.benchmarks.people import human_records
from tests.benchmarks.review import hand
from tests.coach.jass_facts import Position, checked, played_positions
from tests.support import viewer

_EVERY = 9
"""Facts are checked at every so manyth ply."""


def reviews(name, count):
    if name == "jass":
        return (Review(record, at % 4) for at, record in enumerate(human_records()[-count:]))
    levels, game = ("easy", "random"), make_game(name)
    return (Review(hand(game, levels[seed % 2], 30_000 + seed).record, 0) for seed in range(count))


def count_ideas(name, count=200):
    ideas, seconds = Counter(), 0
    for review in reviews(name, int(count)):
        for view, move in review.decisions.values():
            start = time.process_time()
            verdict = evaluate_decision(review.game, view, move, SEED)
            seconds += time.process_time() - start
            if verdict.chosen.grade in MISTAKES:
                found = lesson_of(review.game, view, verdict)
                ideas[idea := found and found.idea and found.idea.name] += 1
                if "--read" in sys.argv:
                    print(idea, found and found.text(viewer(me=int(view.seat[0]))))
    print(f"{seconds / int(count):.1f} core-seconds a hand; {ideas.total()} mistakes and blunders")
    print(", ".join(f"{idea} {share / ideas.total():.0%}" for idea, share in ideas.most_common()))


def peoples_positions(count):
    for at, record in enumerate(human_records()[:count]):
        states = referee.positions(game := game_of(record), record)
        yield from (Position(game, state, []) for state in states[at % _EVERY : -5 : _EVERY])


def check_facts(name, count=10_000):
    sources = {"hard": played_positions(make_game(name), "hard", int(count), 36 // _EVERY)}
    if name == "jass" and "CARDTABLE_CORPUS" in os.environ:
        sources["people"] = peoples_positions(int(count))
    for source, positions in sources.items():
        counts = checked(positions)
        for kind, certain in sorted({key[:2] for key in counts}, key=repr):
            held, failed = counts[kind, certain, True], counts[kind, certain, False]
            claim = "certain" if certain else "likely"
            print(f"{source}: {kind.__name__}, {claim}: holds in {held} of {held + failed}")


if __name__ == "__main__":
    main = check_facts if "--facts" in sys.argv else count_ideas
    main(*(word for word in sys.argv[1:] if not word.startswith("--")))
