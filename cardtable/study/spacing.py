"""When a puzzle comes again, by spaced repetition."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from cardtable.storage.puzzles import Puzzle, Puzzles

SITTING = 20
"""The most puzzles in one go."""


def end_of_day(days_ahead: int = 0) -> float:
    """As a Unix time. What falls due before then is due on that day."""
    return datetime.combine(date.today() + timedelta(days_ahead), time.max).timestamp()


def answer(puzzles: Puzzles, puzzle: Puzzle, right: bool, now: datetime | None = None) -> None:
    """The first try at a puzzle. A wrong one brings it back sooner."""
    import fsrs  # it would delay the menu

    card = fsrs.Card(card_id=0)
    with suppress(ValueError, TypeError, LookupError):  # none yet, or damaged: it starts afresh
        card = fsrs.Card.from_json(puzzles.schedule(puzzle) or "")
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _log = scheduler.review_card(card, rating, now or datetime.now(UTC))
    puzzles.reschedule(puzzle, right, card.due.timestamp(), card.to_json())
