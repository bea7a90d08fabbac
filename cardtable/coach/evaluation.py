"""This module evaluates every legal move of one decision for the review, by successive halving.

The method is that of Karnin, Koren and Somekh, "Almost Optimal Exploration in Multi-Armed Bandits",
2013. Each pass samples deals that fit the seat's view, and rolls the remaining moves out on all of
them; the better half go on to the next pass. A move's loss is how far its mean result lies below
the best move's on the same deals. That is the first stage. Where it finds a loss worth a grade,
`coach.confirmation` measures the losses again, and those decide the grades.
"""

import hashlib
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace

from cardtable.coach.confirmation import confirmed
from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.verdict import MoveValue, Verdict, as_chances, graded
from cardtable.games import review_model_of
from cardtable.intervals import critical_value, margin
from cardtable.players.base import seeded_rng
from cardtable.players.network import bundled_path
from cardtable.search.comparison import Comparison

_FEWEST_DEALS, _MOST_DEALS = 40, 1000
_MANY_MOVES = 16
"""With more moves than this, each gets fewer deals. Most are far off, as a few deals show."""
_FEWEST_HALVINGS, _CLOSE_CALL_PASSES = 2, 10
search_model_of = lru_cache(maxsize=8)(lambda game: review_model_of(game).search_model(game))


@cache
def judge_name(game: AnyGame) -> str:
    """Return a fingerprint of the network files that the game's review depends on."""
    files = b"".join(bundled_path(name).read_bytes() for name in review_model_of(game).networks)
    return hashlib.sha256(files).hexdigest()[:12]


def grade_thresholds(game: AnyGame, view: SeatView, best: int) -> tuple[float, ...]:
    """Return the losses at which grades begin: higher if the best move breaks a convention."""
    review_model, prior = review_model_of(game), search_model_of(game).convention_prior(view)
    *lesser, blunder = review_model.thresholds
    allowance = float(prior[view.legal[0]].max() - prior[best]) * review_model.convention_allowance
    return (*(each + min(allowance, lesser[0]) for each in lesser), blunder)


class Evaluation(Comparison):
    """Compares moves, and also keeps the rollouts' facts and the sampled hands for lessons."""

    def __init__(self, game: AnyGame, view: SeatView, rng: Rng) -> None:
        self.review_model = review_model_of(game)
        super().__init__(
            search_model_of(game), view, rng, self.review_model.budget, self.review_model.result
        )
        self.facts: dict[int, list[dict[str, Array]]] = defaultdict(list)
        self.holders: list[Array] = []
        self.logits = self.model.network.logits(view)[0]
        self.equivalent: list[int] = self.model.equivalent_moves(view).tolist()
        # Of moves that come out alike, the one that the network would make is named first.
        self.legal = sorted(view.legal[0].nonzero()[0].tolist(), key=lambda m: -self.logits[m])
        self.distinct = list(dict.fromkeys(self.equivalent[move] for move in self.legal))
        """These are the moves to try, each of which stands for its equivalents."""

    def run(self, moves: list[int]) -> None:
        """Run one more pass over these moves."""
        fewest = _FEWEST_DEALS * min(_MANY_MOVES / len(moves), 1)
        deals, leaves = self.run_pass(moves, fewest, _MOST_DEALS)
        self.holders.append(self.review_model.holders(deals))
        facts = self.review_model.facts(self.view, leaves)
        for move, rows in zip(moves, np.arange(len(leaves)).reshape(len(moves), -1), strict=True):
            self.facts[move].append({name: values[rows] for name, values in facts.items()})

    def leader(self, moves: list[int]) -> int:
        """Return the move with the best mean, among those that exact reasoning hasn't ruled out."""
        return max(moves, key=lambda move: (self.logits[move] > -np.inf, self.results[move].mean()))

    def loss(self, move: int, best: int) -> tuple[float, float]:
        """Return how far the move lies below the best, and the margin of error of that."""
        gains = self.gains(move, best)
        return float(0 - gains.mean()), margin(gains)

    def option(self, move: int, tried: int, best: int) -> MoveValue:
        """Return the ungraded value of a move, from the results of its equivalent `tried`."""
        own, top = self.results[tried], self.results[best]
        loss, loss_error = self.loss(tried, best)
        # Its value is the best move's less its loss, which the shared deals measure more closely.
        spread = np.cov(top[: len(own)], own - top[: len(own)])
        variance = (top.var(ddof=1) + 2 * spread[0, 1]) / len(top) + spread[1, 1] / len(own)
        loss, loss_error = round(max(loss, 0), 2), round(loss_error, 2)
        passes = self.facts[tried]
        return MoveValue(
            move=move,
            value=round(float(top.mean()) - loss, 2),
            error=round(critical_value(len(own)) * max(float(variance), 0) ** 0.5, 2),
            loss=loss,
            loss_error=loss_error,
            grade="good",
            deals=len(own),
            facts={
                name: round(float(np.concatenate([each[name] for each in passes]).mean()), 3)
                for name in passes[0]
            },
        )


def evaluate_decision(
    game: AnyGame, view: SeatView, played: int | None, seed: int | None
) -> Verdict:
    """Return the verdict on a decision. `played` is the move made, or None for a hint.

    It gets only the view of the seat on turn, so nothing that the seat learnt later can count.
    """
    return second_stage(game, view, first_stage(game, view, played, seed), seed)


def first_stage(game: AnyGame, view: SeatView, played: int | None, seed: int | None) -> Verdict:
    """Return the verdict among players who are all like the network. A rating needs no more."""
    evaluation = Evaluation(game, view, seeded_rng(seed, view))
    equivalent, logits, moves = evaluation.equivalent, evaluation.logits, evaluation.distinct
    kept = {moves[0], moves[0] if played is None else equivalent[played]}
    evaluation.run(moves)

    # Each pass keeps the better half, so the deals go to the moves that may be the best.
    for _ in range(max(_FEWEST_HALVINGS, len(moves).bit_length() - 1)):
        best = evaluation.leader(moves)
        z = -critical_value(len(evaluation.results[best]))
        survivors = evaluation.survivors(moves, best, z, most=max(len(moves) // 2, 4))
        moves = [move for move in moves if move in kept or move in survivors]
        if len(moves) > 1:
            evaluation.run(moves)

    best = evaluation.leader(moves)
    if played is not None and equivalent[played] != best:
        moves = [best, equivalent[played]]
        # A loss within its error of a threshold gets more deals, and most at a blunder's.
        *_, mistake, blunder = grade_thresholds(game, view, best)
        for extra in range(_CLOSE_CALL_PASSES):
            loss, error = evaluation.loss(moves[1], best)
            if abs(loss - blunder) >= error and (extra >= 2 or abs(loss - mistake) >= error):
                break
            evaluation.run(moves)
        best = evaluation.leader(moves)

    options = [evaluation.option(move, equivalent[move], best) for move in evaluation.legal]
    options.sort(key=lambda o: (o.loss, logits[o.move] == -np.inf, o.loss_error, o.move != played))
    whereabouts = np.concatenate(evaluation.holders).mean(0).round(3).tolist()
    options = graded(options, grade_thresholds(game, view, best))
    options = as_chances(options) if game.wins_are_shares else options
    return Verdict(options, played, whereabouts, judge_name(game))


def second_stage(game: AnyGame, view: SeatView, first: Verdict, seed: int | None) -> Verdict:
    """Return the verdict among a mix of styles, or the first one if that has nothing to grade.

    The move in question is the one played or, in a hint, the best that would get a grade.
    """
    equivalent = search_model_of(game).equivalent_moves(view).tolist()
    thresholds = grade_thresholds(game, view, equivalent[first.best.move])
    asked = first.options if first.played is None else [first.chosen]
    focus = next((each for each in asked if each.loss >= thresholds[0]), None)
    if focus is None:
        return first
    (rng,) = seeded_rng(seed, view).spawn(1)  # its deals must not be the first stage's
    options = confirmed(game, view, first.options, focus.move, equivalent, thresholds, rng)
    options = as_chances(options) if game.wins_are_shares else options
    return replace(first, options=options, first_loss=None if first.played is None else focus.loss)
