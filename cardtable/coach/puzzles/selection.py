"""These functions choose the next puzzle of the bank. The choice is fixed until one is answered."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from cardtable.coach.puzzles.bank import BankPuzzle
from cardtable.storage.puzzles import Attempt

NEVER_AGAIN = 10_000
"""With this cost for a repeat, a puzzle comes again only when none is newer."""
_OTHER_RULES = 400
"""Rules that aren't the person's count as so many points of distance from the target."""
_SAME_IDEA, _IDEAS_BACK = 150, 3
_SAME_CONTRACT, _CONTRACTS_BACK = 250, 4
_SAME_ANSWER, _ANSWERS_BACK = 600, 8
"""Each pair has the points for repeating something, and how many puzzles back that counts."""


def nearest(
    puzzles: Iterable[BankPuzzle],
    target: float,
    attempts: Sequence[Attempt],
    by_id: Mapping[str, BankPuzzle],
    rule_set: str,
    repeat_cost: float = NEVER_AGAIN,
) -> BankPuzzle | None:
    """Return the puzzle that best fits the target rating, or None if there is none.

    Each earlier attempt at a puzzle counts as if it lay `repeat_cost` further away. `by_id` has
    the whole bank, in which the latest attempts' contracts and answers are looked up.
    """
    times = Counter(each.puzzle for each in attempts)
    ideas = {each.idea for each in attempts[-_IDEAS_BACK:]}
    latest = [by_id[each.puzzle] for each in attempts[-_ANSWERS_BACK:] if each.puzzle in by_id]
    contracts = Counter(each.call for each in latest[-_CONTRACTS_BACK:])
    contracts.update(each.call for each in latest[-1:])  # the very last one counts twice
    answers = Counter(each.call for each in latest if each.asks_call)

    def distance(puzzle: BankPuzzle) -> float:
        costs = _SAME_IDEA * (puzzle.idea in ideas) + _OTHER_RULES * (puzzle.rules != rule_set)
        costs += _SAME_CONTRACT * contracts[puzzle.call] + _SAME_ANSWER * answers[puzzle.accept[0]]
        return abs(puzzle.rating - target) + costs + repeat_cost * times[puzzle.id]

    return min(puzzles, key=distance, default=None)
