"""Two players against each other on duplicate deals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from cardtable.analysis.intervals import margin
from cardtable.analysis.workers import Workers
from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame
from cardtable.games import make_player
from cardtable.players.base import Player, play_hands
from cardtable.players.roster import is_slow


@dataclass(frozen=True)
class Result:
    """How A did. `mean` is its payoff a hand, or its score where the lowest wins.

    `low` to `high` is the 95% interval of that.
    """

    hands: int
    mean: float
    low: float
    high: float
    won: float
    """The share of hands, or of whole matches, in which A did best; a tie is split."""
    points: float
    """A's share of all that was scored."""


@dataclass(frozen=True)
class Pairing:
    """Who plays whom, by name, so that a worker can load the players for itself."""

    game: AnyGame
    a: str
    b: str
    partner: str | None = None
    """Who sits beside A in a game of teams, if not another A."""


def duplicate(game: AnyGame, lineup: Sequence[Player], deals: int, seed: Sequence[int]) -> Array:
    """Plays each deal once with A on each side. `lineup` is A, B and A's partner.

    Returns deals by sides by: A's payoff a hand, its share of the win, its score, all scores, and
    the hands played. In a game of `whole_matches`, a deal is a match.
    """
    sides = np.array(game.sides)
    count = sides.max() + 1
    dealt = game.deal(deals, shuffler := np.random.default_rng([*seed, 0]))
    side_of_a = np.tile(np.arange(count), deals)
    # Which of a team's seats A itself takes alternates from deal to deal.
    teams = sides.argsort(kind="stable").reshape(count, -1)
    seat_of_a = teams[side_of_a, np.arange(deals).repeat(count) % teams.shape[1]]
    who = np.where(sides == side_of_a[:, None], 0 if lineup[2] is lineup[0] else 2, 1)
    rows = np.arange(len(who))
    who[rows, seat_of_a] = 0
    again, luck = np.arange(deals).repeat(count), np.random.default_rng([*seed, 1])
    state, results = dealt.take(again), np.zeros((len(who), 5))
    while len(rows):
        state = play_hands(game, state, lineup, who[rows], luck)
        payoff, score = game.payoff(state)[:, teams[:, 0]], game.score(state)
        best = payoff == payoff.max(1, keepdims=True)
        best = game.match_rule.winners(state) if game.whole_matches else best
        share = best / np.maximum(best.sum(1, keepdims=True), 1)
        mine = [each[np.arange(len(rows)), side_of_a[rows]] for each in (payoff, share, score)]
        results[rows] += np.column_stack([*mine, score.sum(1), np.ones(len(rows))])
        if len(rows := rows[going_on := ~best.any(1)]):
            state = game.following(
                state.take(going_on), game.deal(deals, shuffler).take(again[rows])
            )
    results[:, 0] /= results[:, 4] * (-1 if game.lowest_wins else 1)
    return results.reshape(deals, count, 5)


def summarise(results: Array) -> Result:
    """The interval is over deals, since the plays of one deal are not independent."""
    payoffs = results[..., 0].mean(1)
    mean, error, scored = float(payoffs.mean()), margin(payoffs), results[..., 2:4].sum((0, 1))
    # Where the payoff is the share of the win, the wide interval of a few deals must stay a share.
    least, most = (0.0, 1.0) if (results[..., 0] == results[..., 1]).all() else (-np.inf, np.inf)
    return Result(
        hands=int(results[..., 4].sum()),
        mean=mean,
        low=max(mean - error, least),
        high=min(mean + error, most),
        won=float(results[..., 1].mean()),
        points=float(scored[0] / scored[1]) if scored[1] else 1 / results.shape[1],
    )


@lru_cache(maxsize=1)
def _lineup(pairing: Pairing) -> list[Player]:
    a, b = (make_player(name, pairing.game) for name in (pairing.a, pairing.b))
    return [a, b, make_player(pairing.partner, pairing.game) if pairing.partner else a]


def _play(pairing: Pairing, seed: int, chunk: tuple[int, int]) -> Array:
    return duplicate(pairing.game, _lineup(pairing), chunk[1], [seed, chunk[0]])


def arena(
    pairing: Pairing, deals: int, seed: int, jobs: int = 1, progress: Callable[[int], object] = int
) -> Result:
    """The result depends on the seed, but not on the number of jobs."""
    _lineup(pairing)
    names = pairing.a, pairing.b, pairing.partner or ""
    size = 10 if any(map(is_slow, names)) else 250
    chunks = [(start, min(size, deals - start)) for start in range(0, deals, size)]
    jobs, results = min(jobs, len(chunks)), []
    workers = None if jobs == 1 else Workers(jobs)
    try:
        for result in (workers.map if workers else map)(partial(_play, pairing, seed), chunks):
            results.append(result)
            progress(sum(map(len, results)))
    finally:
        if workers:
            workers.abandon()
    return summarise(np.concatenate(results))
