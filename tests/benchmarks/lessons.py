"""How many mistakes get an idea: python -m tests.benchmarks.lessons GAME [HANDS] [--read]

Schieber's are those of people, in one seat of each of the last hands of schieber-human, which no
idea was written from; that needs CARDTABLE_CORPUS. The other games' are `easy`'s and `random`'s.
"""

import sys
import time
from collections import Counter

from cardtable.coach.evaluation import evaluate_decision
from cardtable.coach.lessons import lesson_of
from cardtable.coach.review import SEED, Review
from cardtable.engine.verdict import MISTAKES
from cardtable.games import make_game
from tests.benchmarks.people import human_records
from tests.benchmarks.review import hand
from tests.support import viewer


def reviews(name, count):
    if name == "jass":
        return (Review(record, at % 4) for at, record in enumerate(human_records()[-count:]))
    levels, game = ("easy", "random"), make_game(name)
    return (Review(hand(game, levels[seed % 2], 30_000 + seed).record, 0) for seed in range(count))


def main(name, count=200):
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


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word != "--read"))
