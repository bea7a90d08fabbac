"""The miner's first step plays many hands at once, and picks decisions that may be puzzles.

It uses only signals that cost next to nothing in a batch: a gap in the network's logits, and
whether a weaker level makes a move from below that gap.
"""

from typing import NamedTuple

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.record import Record
from cardtable.games import player_for
from cardtable.players.network import NetworkPlayer

_WIDEST_SHARE = 0.25
"""Only this share of a batch's decisions is looked at: those with the widest gaps."""
_OBVIOUS_SHARE = 0.03
"""This share is kept of the decisions that the weaker levels get right too, for beginners."""
_EITHER_OR_SHARE = 0.15
"""This share is kept of the decisions between only two moves, where a guess does well."""
_MEDIUM_SHARE = 0.3
"""This share of the seats is played by `medium`, and the rest by `hard`."""
_FIRST_MOVES = 2
"""So many moves have choices of their own, such as a call, whose logits lie closer together."""


class Candidate(NamedTuple):
    """Holds a record that stops at a decision, and the view of the seat on turn."""

    hand: int
    """This is the hand's number within its batch."""
    record: Record
    view: SeatView


class _Decision(NamedTuple):
    """Holds a decision of the batch, which is that row of the view."""

    hand: int
    ply: int
    view: SeatView
    row: int
    gap: float
    favourite: int
    is_wanted: bool


def _varied(decisions: list[_Decision]) -> list[_Decision]:
    """Keep only one of the first moves for each answer.

    The weaker levels miss some calls far more often than others, which one could learn to guess.
    """
    firsts = {each.favourite: each for each in decisions if each.ply < _FIRST_MOVES}
    return [d for d in decisions if d.ply >= _FIRST_MOVES or d is firsts[d.favourite]]


def _widest_gaps(logits: Array, legal: Array) -> tuple[Array, Array]:
    """Return each row's widest gap below its better moves, and the lowest logit above that gap.

    At most half of the moves may lie above, or a guess would do. A gap down to moves that exact
    reasoning rules out doesn't count, since nobody is tempted by those.
    """
    ranked = -np.sort(-logits, 1)
    possible = np.isfinite(ranked)
    gaps = -np.diff(np.where(possible, ranked, 0), axis=1)
    above = np.arange(1, ranked.shape[1])
    gaps = np.where(possible[:, 1:] & (2 * above <= legal.sum(1, keepdims=True)), gaps, 0)
    return gaps.max(1), ranked[np.arange(len(ranked)), gaps.argmax(1)]


def candidates(game: AnyGame, hands: int, rng: Rng) -> list[Candidate]:
    """Play so many hands, and return their promising decisions in a random order."""
    easy, medium, hard = (player_for(level, game) for level in ("easy", "medium", "hard"))
    assert isinstance(hard, NetworkPlayer)
    state = dealt = game.deal(hands, rng)
    is_medium = rng.random((hands, game.players)) < _MEDIUM_SHARE
    names: list[list[str]] = [[] for _ in range(hands)]
    seen: list[_Decision] = []
    while not state.finished.all():
        legal = game.legal(state)
        moves = legal.argmax(1)
        if len(rows := np.flatnonzero(legal.sum(1) > 1)):
            view = game.view(state.take(rows), state.turn[rows])
            logits, weaker = (
                hard.network.logits(view),
                [p.choose(view, rng) for p in (easy, medium)],
            )
            moves[rows] = np.where(is_medium[rows, view.seat], weaker[1], hard.select(logits, rng))
            gaps, lowest = _widest_gaps(logits, view.legal)
            best = logits.argmax(1).tolist()
            missed = (logits[np.arange(len(rows)), weaker] < lowest).any(0)
            wanted = missed | (rng.random(len(rows)) < _OBVIOUS_SHARE)
            wanted &= (view.legal.sum(1) > 2) | (rng.random(len(rows)) < _EITHER_OR_SHARE)
            seen += [
                _Decision(hand, len(names[hand]), view, row, gaps[row], best[row], wanted[row])
                for row, hand in enumerate(rows.tolist())
            ]
        for hand in np.flatnonzero(~state.finished).tolist():
            names[hand].append(game.move_names(int(state.turn[hand]))[moves[hand]])
        state = game.step(state, moves)

    gaps = np.array([each.gap for each in seen])
    early = np.array([each.ply < _FIRST_MOVES for each in seen])
    wide = np.zeros(len(seen), bool)
    for part in (early, ~early):
        wide[part] = gaps[part] > np.quantile(gaps[part], 1 - _WIDEST_SHARE)
    chosen = (seen[index] for index in rng.permutation(np.flatnonzero(wide)))
    return [
        Candidate(
            hand, game.record_of(dealt.take([hand])).with_moves(names[hand][:ply]), view.take([row])
        )
        for hand, ply, view, row, *_ in _varied([each for each in chosen if each.is_wanted])
    ]
