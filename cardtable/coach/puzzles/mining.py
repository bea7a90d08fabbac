"""The miner finds puzzles in the computers' play, by tests that get dearer one after another.

A candidate (`candidates`) is first tried on a few deals. Only if its answer stands out there, and
teaches an idea that is still wanted, does it get the whole review under each of two seeds.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from cardtable.coach.evaluation import first_stage, search_model_of, second_stage
from cardtable.coach.lessons import lesson
from cardtable.coach.puzzles import work_file
from cardtable.coach.puzzles.candidates import candidates
from cardtable.engine.batch import Rng
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.games import GAMES, make_game, player_for, review_model_of
from cardtable.intervals import standard_error
from cardtable.search.comparison import Comparison

SEEDS = 0, 1
LEVELS = "easy", "medium", "hard"
BATCH = 128
"""So many hands are played at a time."""
_LEVEL_TRIES = 8
"""Each level is asked so many times, since some draw their moves at random."""
_SCREEN_BUDGET, _FEWEST_DEALS, _MOST_DEALS = 0.25, 12, 200
"""The first look costs this share of one pass of the review, within these numbers of deals."""
_NEXT_TO_NOTHING = 0.6
"""An answer may lose this share of an inaccuracy."""
_SPARE = 2
"""An idea may run so many puzzles ahead of its share, or the first could never be taken."""


class Found(msgspec.Struct, frozen=True):
    """Holds a mined puzzle, as a line of a work file has it."""

    batch: int
    place: int
    """The miner goes on after this candidate of this batch."""
    hand: int
    idea: str
    """This is the idea when it was found. Packing works it out again."""
    record: Record
    verdict: Verdict
    """This is the first seed's. Its played move is the most tempting of the wrong ones."""
    solved: dict[str, float]
    """This says how often each level solves it."""


def largest_share(game: str) -> float:
    """Return the share of a bank that one idea may have: a tenth, or more if ideas are few."""
    return max(0.1, 3 / len(review_model_of(make_game(game)).ideas))


def answers(verdict: Verdict) -> set[int]:
    """Return the moves that solve a puzzle."""
    return {each.move for each in verdict.options if each.sound}


def is_clear(verdict: Verdict, thresholds: Sequence[float], least: float) -> bool:
    """Tell whether at most half of the moves lose next to nothing, and all others clearly lose.

    Each of those others must lose `least` beyond its error.
    """
    right = [each for each in verdict.options if each.sound]
    wrong = [each for each in verdict.options if not each.sound]
    return (
        len(right) <= len(wrong)
        and all(each.loss <= _NEXT_TO_NOTHING * thresholds[0] for each in right)
        and all(each.faulty and each.loss - each.loss_error >= least for each in wrong)
    )


def lesson_against(
    game: AnyGame, view: SeatView, poor: MoveValue, best: MoveValue
) -> Lesson | None:
    """Return the lesson against the tempting move, if there is one with a named idea."""
    found = lesson(game, view, poor, best)
    return found if found and found.idea else None


def _idea(game: AnyGame, view: SeatView, poor: MoveValue, best: MoveValue) -> str | None:
    found = lesson_against(game, view, poor, best)
    return found.idea.name if found and found.idea else None


def _first_look(game: AnyGame, view: SeatView, rng: Rng) -> list[MoveValue]:
    """Return every legal move's ungraded value on a few deals, with the best first.

    Its `loss_error` is one standard error.
    """
    model, review_model = search_model_of(game), review_model_of(game)
    legal = view.legal[0].nonzero()[0]
    moves, places = np.unique(model.equivalent_moves(view)[legal], return_inverse=True)
    budget = int(_SCREEN_BUDGET * review_model.budget)
    comparison = Comparison(model, view, rng, budget, review_model.result)
    deals, leaves = comparison.run_pass(moves.tolist(), _FEWEST_DEALS, _MOST_DEALS)
    results = np.array([comparison.results[move] for move in moves])
    losses = results[results.mean(1).argmax()] - results
    facts = review_model.facts(view, leaves).items()
    means = {name: values.reshape(len(moves), -1).mean(1) for name, values in facts}
    options = [
        MoveValue(
            move=int(move),
            value=float(results[place].mean()),
            error=0,
            loss=float(losses[place].mean()),
            loss_error=standard_error(losses[place]),
            grade="good",
            deals=len(deals),
            facts={name: float(values[place]) for name, values in means.items()},
        )
        for move, place in zip(legal, places, strict=True)
    ]
    return sorted(options, key=lambda each: each.loss)


def examine(
    game: AnyGame, view: SeatView, rng: Rng, is_wanted: Callable[[str], bool]
) -> tuple[str, Verdict, dict[str, float]] | None:
    """Return a puzzle's idea, its verdict and how often each level solves it, or else None."""
    inaccuracy, mistake, _blunder = thresholds = review_model_of(game).thresholds
    options = _first_look(game, view, rng)
    wrong = [each for each in options if each.loss > _NEXT_TO_NOTHING * inaccuracy]
    if 2 * len(wrong) < len(options) or any(e.loss - e.loss_error < mistake for e in wrong):
        return None

    repeated = view.take([0] * _LEVEL_TRIES)
    made = {level: player_for(level, game).choose(repeated, rng).tolist() for level in LEVELS}
    times = Counter(move for moves in made.values() for move in moves)
    tempting = max(wrong, key=lambda each: times[each.move])  # else the one that loses least
    idea = _idea(game, view, tempting, options[0])
    if idea is None or not is_wanted(idea):
        return None

    # The second stage costs most and shrinks the losses, so the first must pass by a wide margin.
    firsts: list[Verdict] = []
    for seed in SEEDS:
        first = first_stage(game, view, None, seed)
        if not is_clear(first, thresholds, 0.8 * mistake) or tempting.move in answers(first):
            return None
        again = _idea(game, view, first.option(tempting.move), first.best)
        if again is None or not is_wanted(again):
            return None
        if firsts and (again != idea or answers(first) != answers(firsts[0])):
            return None
        firsts, idea = [*firsts, first], again

    verdicts = []
    for seed, first in zip(SEEDS, firsts, strict=True):
        verdict = second_stage(game, view, first, seed)
        if not is_clear(verdict, thresholds, inaccuracy) or answers(verdict) != answers(first):
            return None
        verdicts.append(verdict)
    right = answers(verdicts[0])
    solved = {level: sum(m in right for m in moves) / _LEVEL_TRIES for level, moves in made.items()}
    return idea, replace(verdicts[0], played=tempting.move), solved


def _table_of(name: str, batch: int) -> AnyGame:
    """Return the rules of a batch. Every other one has the default, and the rest take turns."""
    default, *others = GAMES[name].game.rule_sets
    return make_game(name, others[batch // 2 % len(others)] if batch % 2 and others else default)


def work_files(folder: Path, name: str) -> list[Path]:
    """Return the game's work files in that folder, which has one for each seed."""
    return sorted(folder.glob(f"{name}.puzzles.*.jsonl"))


def _found_after(name: str, seed: int, earlier: Sequence[Found]) -> Iterator[Found]:
    """Yield the puzzles that follow the earlier ones of this seed, without end."""
    ideas, share = Counter(each.idea for each in earlier), largest_share(name)
    is_wanted = lambda idea: ideas[idea] < share * ideas.total() + _SPARE
    last = (earlier[-1].batch, earlier[-1].place) if earlier else (0, -1)
    for batch in count(last[0]):
        game = _table_of(name, batch)
        # A hand gives one puzzle, since a second would be known from the first.
        used = {each.hand for each in earlier if each.batch == batch}
        played = candidates(game, BATCH, np.random.default_rng([seed, batch]))
        for place, (hand, record, view) in enumerate(played):
            if (batch, place) <= last or hand in used:
                continue
            rng = np.random.default_rng([seed, batch, place + 1])
            if puzzle := examine(game, view, rng, is_wanted):
                idea, verdict, solved = puzzle
                ideas[idea] += 1
                used.add(hand)
                yield Found(batch, place, hand, idea, record, verdict, solved)


def mine(name: str, folder: Path, seed: int, wanted: int) -> Iterator[int]:
    """Add puzzles to the seed's work file until it has so many. Yield its size after each.

    The file's content depends only on the seed, however often the miner was stopped.
    """
    path = folder / f"{name}.puzzles.{seed}.jsonl"
    earlier = work_file.resume(path, Found)
    more = _found_after(name, seed, earlier)
    for size in range(len(earlier) + 1, wanted + 1):
        work_file.append(path, next(more))
        yield size
