"""This module reads where a person stands today in one game's daily deals, puzzles and rating."""

import time
from datetime import date, timedelta

from cardtable.coach import repetition
from cardtable.coach.puzzles.rating import PuzzleRating
from cardtable.coach.rating import Ratings
from cardtable.coach.trend import DAY, rating_series
from cardtable.storage.store import Store


class StudySummary:
    """Holds the figures that a menu shows. It reads the store once, when it is made."""

    def __init__(self, store: Store, game: str) -> None:
        today, played = date.today(), store.days_played(game)
        self.week = [today - timedelta(back) in played for back in reversed(range(7))]
        """This tells for each of the last seven days whether its deal was played, today's last."""
        self.streak = 0
        if played:
            from cardtable.coach.daily import streak  # it would delay a newcomer's start page

            self.streak = len(streak(played, today))
        hand = store.daily_hand(game, today)
        self.deal_is_begun = hand is not None and hand.score is None
        self.due = sum(store.puzzles.counts(game, repetition.end_of_day()).values())
        self.puzzle_rating = PuzzleRating(store.puzzles.attempts(game))
        self.ratings = ratings = Ratings.stored(store, game)
        self.change = ratings.change(since := time.time() - 30 * DAY)
        """This is the rating's gain over 30 days, or None while the rating is provisional."""
        self.series = [] if self.change is None else rating_series(ratings, since)[1]
        """These are the rating's values over the time of that `change`."""
