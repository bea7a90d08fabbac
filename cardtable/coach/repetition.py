"""Puzzles are scheduled by spaced repetition, with the FSRS algorithm."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from cardtable.storage.puzzles import Puzzle, PuzzleStore

SITTING = 20
"""One sitting has at most this many puzzles."""


def end_of_day(days_ahead: int = 0) -> float:
    """Return the Unix time at which today, or a later day, ends in local time."""
    return datetime.combine(date.today() + timedelta(days_ahead), time.max).timestamp()


def answer(puzzles: PuzzleStore, puzzle: Puzzle, right: bool, now: datetime | None = None) -> None:
    """Reschedule a puzzle after the first try at it. A wrong answer brings it back sooner."""
    import fsrs  # it would delay the menu

    card = fsrs.Card(card_id=0)
    with suppress(ValueError, TypeError, LookupError):  # none yet, or damaged: it starts afresh
        card = fsrs.Card.from_json(puzzles.schedule(puzzle) or "")
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _log = scheduler.review_card(card, rating, now or datetime.now(UTC))
    puzzles.reschedule(puzzle, right, card.due.timestamp(), card.to_json())
