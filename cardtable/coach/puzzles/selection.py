"""These functions choose the next puzzle of the bank. The choice is fixed until one is answered."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cardtable.coach.puzzles.bank import BankPuzzle
from cardtable.storage.puzzles import Attempt

NEVER_AGAIN = 10_000
"""With this cost for a repeat, a puzzle comes again only when none is newer."""
_RECENT, _SAME_IDEA, _OTHER_RULES = 3, 150, 100
"""An idea of the last few puzzles, and rules that aren't the person's, count as so many points."""


def nearest(
    puzzles: Iterable[BankPuzzle],
    target: float,
    attempts: Sequence[Attempt],
    rule_set: str,
    repeat_cost: float = NEVER_AGAIN,
) -> BankPuzzle | None:
    """Return the puzzle that best fits the target rating, or None if there is none.

    Each earlier attempt at a puzzle counts as if it lay `repeat_cost` further away.
    """
    times = Counter(each.puzzle for each in attempts)
    recent = {each.idea for each in attempts[-_RECENT:]}

    def distance(puzzle: BankPuzzle) -> float:
        costs = _SAME_IDEA * (puzzle.idea in recent) + _OTHER_RULES * (puzzle.rules != rule_set)
        return abs(puzzle.rating - target) + costs + repeat_cost * times[puzzle.id]

    return min(puzzles, key=distance, default=None)
