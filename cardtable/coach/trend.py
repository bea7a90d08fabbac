"""These functions tell how a rating has moved up to now, by the local clock and calendar."""

import time
from datetime import date

import numpy as np

from cardtable.coach.rating import FEWEST_HANDS, Rating, Ratings
from cardtable.language import _

DAY = 86_400
_POINTS = 60


def is_young(first_shown: float | None) -> bool:
    """Tell whether a rating that was first shown at that Unix time is less than 30 days old."""
    return first_shown is not None and 0 <= time.time() - first_shown < 30 * DAY


def recent_change(change: int, first_shown: float | None) -> str:
    """Return in words a rating's change over 30 days, or since it was first shown if later."""
    figure = f"{change:+}".replace("-", "−")
    if first_shown is None or not is_young(first_shown):
        return _("{change} in 30 days").format(change=figure)
    if (day := date.fromtimestamp(first_shown)) == date.today():
        return _("{change} today").format(change=figure)
    return _("{change} since {date}").format(change=figure, date=f"{day:%d.%m.}")


def settled_at(ratings: Ratings) -> float | None:
    """Return the Unix time at which the rating ceased to be provisional, or None if it hasn't."""
    return None if ratings.provisional else float(ratings.times[FEWEST_HANDS - 1])


def rating_series(ratings: Ratings, start: float) -> tuple[list[float], list[float], list[float]]:
    """Sample the rating from `start` to now, and return the times, values and errors.

    A provisional rating is given after each hand. Any other begins where it ceased to be one.
    """
    if ratings.provisional:
        hands = enumerate(ratings.times.tolist(), 1)
        rated = [(when, *Rating.of(ratings.hands[:count])) for count, when in hands]
        rated *= 2 if len(rated) == 1 else 1  # a line needs two points
    else:
        start = max(start, ratings.times[FEWEST_HANDS - 1])
        end = max(time.time(), ratings.times[-1], start + 1)  # the clock may have been set back
        moments = np.linspace(start, end, _POINTS).tolist()
        rated = [(when, *rating) for when in moments if (rating := ratings.at(when))]
    times, values, errors = map(list, zip(*rated, strict=True))
    return times, values, errors


def dates_between(start: float, now: float) -> dict[str, float]:
    """Return up to five different dates from that Unix time to today, each with its share."""
    *days, today = (date.fromtimestamp(when) for when in np.linspace(start, now, 5))
    earlier = {f"{day:%d.%m.%y}": days.index(day) / 4 for day in days if day != today}
    return earlier | {_("Today"): 1}
