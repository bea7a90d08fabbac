"""The review's first stage, and its cost: python -m tests.benchmarks.review [GAME] [PART…]"""

import sys
import time
from itertools import product

import numpy as np

from cardtable.coach.evaluation import first_stage, second_stage
from cardtable.coach.review import Review
from cardtable.engine.verdict import MISTAKES
from cardtable.games import make_game, make_player, review_model_of
from cardtable.games.jass.cards import BIT, cards_in
from cardtable.games.jass.schieber.computer import determinization
from cardtable.games.jass.search import belief_weights
from cardtable.players.base import decide
from cardtable.search.rollouts import roll_out
from cardtable.tables.match import Match
from cardtable.workers import Workers
from tests.support import rng, search_model

GAMES = make_game("jass"), make_game("loveletter")


def hand(game, level, seed):
    """`level` in seat 0, among hard players."""
    players, match = [make_player(name, game) for name in (level, "hard")], Match.new(game, seed)
    while not match.hand_over:
        match = match.after(decide(players[match.turn > 0], match.view(match.turn), seed))
    return match


def decisions(game, level, count):
    # Love Letter's master was tuned on the hands from 2000, so it is judged on others.
    for seed in range(5000 if level == "master" else 2000, 10**6):
        for view, move in Review(hand(game, level, seed).record, 0).decisions.values():
            yield view, move
            if not (count := count - 1):
                return


def played_out(game, deals, moves):
    """To the end, and by `hard` itself."""
    network = make_player("hard", game).network
    return roll_out(game, network, deals, moves, lambda state: state.finished, rng())


def enumerated(game, view):
    """Each move's exact value: every deal that fits, under the weights that deals are drawn by."""
    model, others = search_model(game), (view.seat[0] + np.arange(1, 4)) % 4
    cards = cards_in(int(np.bitwise_or.reduce(view.possible[0, others])))
    owners = np.array(list(product(range(3), repeat=len(cards))))
    hands = np.zeros((len(owners), 4), np.int64)
    hands[:, others] = (owners[:, None] == np.arange(3)[:, None]) @ BIT[cards]
    hands[:, view.seat[0]] = view.hand[0]
    fits = ((np.bitwise_count(hands) == view.hand_sizes) & (hands & ~view.possible == 0)).all(1)
    fits[fits] = determinization.fits_melds(determinization.with_hands(view, hands[fits]))
    weights = belief_weights(model.network, view)[cards, owners[fits]].prod(1)
    moves = view.legal[0].nonzero()[0]
    ends = played_out(game, determinization.with_hands(view, hands[fits]), moves)
    results = review_model_of(game).result(view, ends).reshape(len(moves), -1)
    return dict(zip(moves, results @ weights / weights.sum(), strict=True))


def exact():
    game, gaps = make_game("jass"), []
    endgames = (v for v, _ in decisions(game, "medium", 500) if v.played_count[0] >= 24)
    for view in endgames:
        truth = enumerated(game, view)
        gaps += [
            (abs(o.value - truth[o.move]), o.error)
            for o in first_stage(game, view, None, 1).options
        ]
    gap, error = np.transpose(gaps)
    print(
        f"jass endgames: {len(gap)} values, {gap.mean():.2f} points off on average, "
        f"{np.mean(gap <= error + 0.01):.1%} within their error"
    )


def reference(count=80):
    """Against 400 deals that `hard` plays to their end, so a value network's bias would show."""
    game, misses, biases, seconds = make_game("jass"), [], [], 0
    for view, move in decisions(game, "easy", count):
        start = time.process_time()
        verdict = first_stage(game, view, move, 1)
        seconds += time.process_time() - start
        moves = np.array([*dict.fromkeys([verdict.best.move, move])])
        ends = played_out(game, search_model(game).sample_deals(view, 400, rng(9)), moves)
        results = review_model_of(game).result(view, ends).reshape(len(moves), -1)
        gaps = results[0] - results[-1]
        misses.append((verdict.chosen.loss - gaps.mean()) ** 2 - gaps.var() / len(gaps))
        biases.append(verdict.chosen.loss - gaps.mean())
    print(
        f"jass: a loss is {np.mean(misses) ** 0.5:.1f} points off (RMS, without the reference's "
        f"own noise), and {np.mean(biases):+.1f} on average; {seconds / count:.2f} s a decision"
    )


def reruns():
    for game in GAMES:
        pairs = [
            [first_stage(game, *d, seed) for seed in (1, 2)] for d in decisions(game, "random", 150)
        ]
        chosen = [(a.chosen, b.chosen) for a, b in pairs]
        values = [(each, b.option(each.move)) for a, b in pairs for each in a.options]
        covered = [
            abs(a.loss - b.loss) <= np.hypot(a.loss_error, b.loss_error)
            for a, b in chosen
            if a.loss_error or b.loss_error
        ]
        close = [abs(a.value - b.value) <= np.hypot(a.error, b.error) for a, b in values if a.error]
        again = [b.grade for pair in chosen for a, b in (pair, pair[::-1]) if a.grade == "blunder"]
        print(
            f"{game.name}: reruns agree within their errors on "
            f"{np.mean(covered):.1%} of {len(covered)} losses "
            f"and {np.mean(close):.1%} of {len(close)} values; of {len(again)} blunders, "
            f"{again.count('blunder')} are blunders again and {again.count('mistake')} mistakes",
            flush=True,
        )


def levels(names=("random", "easy", "medium", "hard"), count=150):
    for game, level in product(GAMES, names):
        chosen = [first_stage(game, *d, 1).chosen for d in decisions(game, level, count)]
        losses, mistakes = [o.loss for o in chosen], sum(o.grade in MISTAKES for o in chosen)
        print(
            f"{game.name} {level}: loss {np.mean(losses):.2f} "
            f"± {1.96 * np.std(losses) / count**0.5:.2f}, "
            f"{mistakes} mistakes in {count}",
            flush=True,
        )


def master():
    levels(["master"])


def cost(hands=8):
    names = "jass", "coiffeur", "differenzler", "loveletter"
    for name in [name for name in names if name in sys.argv] or names:
        game = make_game(name)
        records = [hand(game, "easy", seed).record for seed in range(hands)]
        first, start = 0, time.process_time()
        for record in records:
            for view, move in Review(record, 0).decisions.values():
                begun = time.process_time()
                verdict = first_stage(game, view, move, 1)
                first += time.process_time() - begun
                second_stage(game, view, verdict, 1)
        both = time.process_time() - start
        print(
            f"{name}: {both / hands:.1f} core-seconds a hand, "
            f"{both / first:.2f} times the first stage alone",
            flush=True,
        )


def speed():
    times = []
    for seed in range(8):
        review, start = Review(hand(make_game("jass"), "easy", seed).record, 0), time.perf_counter()
        review.start(workers := Workers(2))
        while not review.collect():
            time.sleep(0.01)
        first = time.perf_counter() - start
        review.collect(wait=True)
        times.append((first, time.perf_counter() - start))
        workers.abandon()
    print(
        "first verdict and whole hand: median",
        np.median(times, 0).round(2),
        "most",
        np.max(times, 0).round(2),
    )


if __name__ == "__main__":
    GAMES = [game for game in GAMES if game.name in sys.argv] or GAMES
    parts = [word for word in sys.argv[1:] if word in globals()]
    for part in parts or ["cost", "speed", "exact", "reference", "reruns", "levels", "master"]:
        globals()[part]()
