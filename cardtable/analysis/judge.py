"""Judging one decision: every legal move is played out over the same imagined deals."""

import hashlib
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.verdict import Option, Verdict, graded
from cardtable.games import measure_of
from cardtable.players.base import generator
from cardtable.players.network import bundled_path

_Z = 1.96
_FEWEST_DEALS, _MOST_DEALS = 40, 1000
_CROWD = 16
"""More moves than this share the deals of so many. Most are far off, as a few deals show."""
_CONTEST_PASSES, _CLOSE_CALL_PASSES = 2, 10
_imagination = lru_cache(maxsize=8)(lambda game: measure_of(game).imagination(game))


@cache
def judge_name(game: AnyGame) -> str:
    """A fingerprint of the files of the networks that judge this game."""
    files = b"".join(bundled_path(name).read_bytes() for name in measure_of(game).networks)
    return hashlib.sha256(files).hexdigest()[:12]


class _Trials:
    """A move that is dropped has been tried on the first of the deals only."""

    def __init__(self, game: AnyGame, view: SeatView, rng: Rng) -> None:
        self.view, self.rng = view, rng
        self.mind, self.measure = _imagination(game), measure_of(game)
        self.results: dict[int, Array] = defaultdict(lambda: np.zeros(0))
        self.facts: dict[int, list[dict[str, Array]]] = defaultdict(list)
        self.holders: list[Array] = []
        self.logits = self.mind.network.logits(view)[0]

    def run(self, moves: list[int]) -> None:
        affordable = self.measure.work / (len(moves) * self.mind.length(self.view))
        fewest = _FEWEST_DEALS * min(_CROWD / len(moves), 1)
        count = int(np.clip(affordable, fewest, _MOST_DEALS))
        deals = self.mind.imagine(self.view, count, self.rng)
        ends = self.mind.try_moves(self.view, deals, np.array(moves), self.rng)
        self.holders.append(self.measure.holders(deals))
        for move, rows in zip(moves, np.arange(len(ends)).reshape(-1, count), strict=True):
            own = ends.take(rows)
            self.results[move] = np.append(self.results[move], self.measure.result(self.view, own))
            self.facts[move].append(self.measure.facts(self.view, own))

    def leader(self, moves: list[int]) -> int:
        """Noise must not put a move first that exact reasoning has ruled out."""
        return max(moves, key=lambda move: (self.logits[move] > -np.inf, self.results[move].mean()))

    def loss(self, move: int, best: int) -> tuple[float, float]:
        own = self.results[move]
        gaps = self.results[best][: len(own)] - own
        return float(gaps.mean()), float(_Z * gaps.std(ddof=1) / len(own) ** 0.5)

    def thresholds(self, best: int) -> tuple[float, ...]:
        """If the best move breaks a convention, keeping to it is let off a little."""
        *lesser, blunder = self.measure.thresholds
        scruples = self.mind.scruples(self.view)
        owed = float(scruples[self.view.legal[0]].max() - scruples[best]) * self.measure.lenience
        return (*(each + min(owed, lesser[0]) for each in lesser), blunder)

    def option(self, move: int, tried: int, best: int) -> Option:
        own, top = self.results[tried], self.results[best]
        loss, loss_error = self.loss(tried, best)
        # Its value is the best move's less its loss, which the shared deals measure more closely.
        spread = np.cov(top[: len(own)], own - top[: len(own)])
        variance = (top.var(ddof=1) + 2 * spread[0, 1]) / len(top) + spread[1, 1] / len(own)
        loss, loss_error = round(max(loss, 0), 2), round(loss_error, 2)
        passes = self.facts[tried]
        return Option(
            move=move,
            value=round(float(top.mean()) - loss, 2),
            error=round(_Z * max(float(variance), 0) ** 0.5, 2),
            loss=loss,
            loss_error=loss_error,
            grade="good",
            deals=len(own),
            facts={
                name: round(float(np.concatenate([each[name] for each in passes]).mean()), 3)
                for name in passes[0]
            },
        )


def judge(game: AnyGame, view: SeatView, played: int | None, seed: int | None) -> Verdict:
    """For the view of the seat on turn, so nothing that it learnt later can count."""
    trials = _Trials(game, view, generator(seed, view))
    twin, logits = trials.mind.twins(view).tolist(), trials.logits
    # Of moves that come out alike, the one that the network would make is named first.
    legal = sorted(view.legal[0].nonzero()[0].tolist(), key=lambda move: -logits[move])
    moves = list(dict.fromkeys(twin[move] for move in legal))
    kept = {moves[0], moves[0] if played is None else twin[played]}
    trials.run(moves)

    # Each pass keeps the better half, so the deals go to the moves that may be the best.
    for _ in range(max(_CONTEST_PASSES, len(moves).bit_length() - 1)):
        best = trials.leader(moves)
        hope = {move: -np.subtract(*trials.loss(move, best)) for move in moves}
        hopefuls = sorted(moves, key=lambda move: -hope[move])
        contenders = {best, *hopefuls[: max(len(moves) // 2, 4)]}
        moves = [m for m in moves if m in kept or (m in contenders and hope[m] >= 0)]
        if len(moves) > 1:
            trials.run(moves)

    best = trials.leader(moves)
    if played is not None and twin[played] != best:
        moves = [best, twin[played]]
        # A grade that hangs in the balance is worth more deals, the graver the more.
        *_, mistake, blunder = trials.thresholds(best)
        for extra in range(_CLOSE_CALL_PASSES):
            loss, error = trials.loss(moves[1], best)
            if abs(loss - blunder) >= error and (extra >= 2 or abs(loss - mistake) >= error):
                break
            trials.run(moves)
        best = trials.leader(moves)

    options = [trials.option(move, twin[move], best) for move in legal]
    options.sort(key=lambda o: (o.loss, logits[o.move] == -np.inf, o.loss_error, o.move != played))
    whereabouts = np.concatenate(trials.holders).mean(0).round(3).tolist()
    return Verdict(graded(options, trials.thresholds(best)), played, whereabouts, judge_name(game))
