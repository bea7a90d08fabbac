"""This module words one game's progress: the rating, what each idea costs, and the due puzzles.

A chart's places are shares of its box, from the top left corner.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cardtable.coach import costs, repetition, trend
from cardtable.coach.costs import Cost
from cardtable.coach.rating import FEWEST_HANDS, FLAWLESS, PEOPLE, WINDOW, Ratings, level_ratings
from cardtable.engine.telling import AnyTeller
from cardtable.games import GAMES
from cardtable.language import N_, _
from cardtable.players.roster import level_name
from cardtable.presenter.sittings import NONE_WAITING
from cardtable.storage.store import Store

SPANS = {30: N_("30 days"), 90: N_("90 days"), 0: N_("All")}
"""The rating's chart can go back so many days, where 0 means to the start."""
USUAL_SPAN = 90
COSTS = N_("Points lost a hand, by idea")
BEGINS = N_("This begins with your first hand")
WHAT_COUNTS = N_("A hand counts once it is reviewed, if you played it without help.")
NO_SCALE = N_("The networks that judge this game have no rating scale.")
BAND = N_("Your true rating most likely lies in the band")
WHO_PEOPLE_ARE = N_("People: the average online player")
YOU = "you"
"""The person's own label in the rating's chart has this key, beside the levels' and PEOPLE."""
_IDEAS_SHOWN, _DUE_IDEAS_SHOWN = 5, 3


class Change(NamedTuple):
    """Holds a change in words. It is `better` or not, or None if it may be noise."""

    text: str
    better: bool | None

    @classmethod
    def of(cls, cost: Cost) -> "Change":
        """Return how a cost has changed."""
        if cost.before is None or not cost.clear:
            return cls("" if cost.before is None else _("no change"), None)
        points = f"{abs(cost.now - cost.before):.1f}"
        if cost.now > cost.before:
            return cls(_("{points} worse").format(points=points), False)
        return cls(_("{points} better").format(points=points), True)


class RatingChart:
    """Holds the rating since a Unix time, with its 95% interval and the levels' ratings."""

    def __init__(self, ratings: Ratings, start: float, levels: Mapping[str, float]) -> None:
        times, values, errors = map(np.array, trend.rating_series(ratings, start))
        curves = [(values + side * errors).clip(max=FLAWLESS) for side in (1, 0, -1)]
        bounds = [*curves[0], *curves[2], *levels.values()]
        step = 100 * (1 + int(np.ptp(bounds)) // 700)
        low, high = min(bounds) // step * step, max(bounds) + 25

        def height(value: float) -> float:
            return float((high - value) / (high - low))

        self.ticks = {str(mark): height(mark) for mark in range(int(low), int(high), step)}
        xs = np.linspace(0, 1, len(times)).tolist()
        upper, self.line, lower = ([*zip(xs, map(height, each), strict=True)] for each in curves)
        self.band = upper + lower[::-1]
        self.levels = {level: height(value) for level, value in levels.items()}
        self.steps = trend.dates_between(times[0], times[-1])
        """These are the labels under the chart, each with its place."""
        if ratings.provisional:
            self.steps = {str(count): x for count, x in enumerate(xs[-len(ratings.hands) :], 1)}

    def labels(self, gap: float) -> list[tuple[str, str, float]]:
        """Return the key, name and height of each line's label, at least the `gap` apart."""
        heights, names = self.levels | {YOU: self.line[-1][1]}, {PEOPLE: _("People"), YOU: _("You")}
        labels, y = [], -1.0
        for key in sorted(heights, key=lambda key: heights[key]):
            y = max(heights[key], y + gap)
            labels.append((key, names.get(key) or level_name(key), y))
        return labels


class IdeaRow(NamedTuple):
    """Holds what an idea costs in a hand, in words and as shares of the bars' length."""

    name: str
    """This is empty for the row of everything else, which can't be practised."""
    title: str
    figure: str
    now: float
    before: float | None
    change: Change


class Costs(NamedTuple):
    """Holds the points lost in a hand, in all and by idea."""

    figure: str
    change: Change
    latest: str
    """This names the hands that the bars stand for."""
    earlier: str
    """This names the hands that the ticks stand for, and is empty without any."""
    ideas: list[IdeaRow]


class DuePuzzles(NamedTuple):
    """Holds the puzzles from the person's own mistakes that are due today."""

    figure: str
    others: str
    ideas: list[tuple[str, int]]
    button: str
    without_any: str
    """This stands in for the ideas and the button if none is due."""


class ProgressPresenter:
    """Holds one game's figures as they were stored when it was made. `now` is a Unix time."""

    def __init__(self, store: Store, teller: AnyTeller) -> None:
        self._viewer, game = teller.viewer, teller.game.name
        model = GAMES[game].review_model
        self._titles = {each.name: each.title for each in model.ideas} if model else {}
        self.ratings = Ratings.stored(store, game)
        self.levels = level_ratings(teller.game) if model else {}
        self._reports = store.reviews.costs(game, 2 * WINDOW)
        self._due = store.puzzles.counts(game, tonight := repetition.end_of_day())
        self._tomorrow = store.puzzles.coming(game, tonight, repetition.end_of_day(1))
        self._solved = store.puzzles.solved(game)

    @property
    def hands_rated(self) -> str:
        """Return in words how many hands the rating rests on."""
        count = len(self.ratings.hands)
        return self._viewer.counted("{count} hand rated", "{count} hands rated", count)

    @property
    def rating(self) -> tuple[str, str] | None:
        """Return the rating and its error as figures, or None without a rated hand."""
        rating = self.ratings.at()
        return (f"{rating.value:.0f}", f"± {rating.error:.0f}") if rating else None

    @property
    def hands_missing(self) -> str:
        """Return in words how many more hands a provisional rating needs."""
        missing = FEWEST_HANDS - len(self.ratings.hands)
        return self._viewer.counted("Play {count} more hand", "Play {count} more hands", missing)

    def change(self, now: float) -> Change:
        """Return the recent change of a rating that is no longer provisional."""
        change = round(self.ratings.change(now - 30 * trend.DAY) or 0)
        return Change(trend.recent_change(change, trend.settled_at(self.ratings)), change >= 0)

    def chart(self, span: int, now: float) -> RatingChart:
        """Return the `rating`'s chart over one of the SPANS."""
        return RatingChart(self.ratings, span and now - span * trend.DAY, self.levels)

    def _title(self, idea: str) -> str:
        return _(self._titles[idea]) if idea in self._titles else _("Everything else")

    @property
    def costs(self) -> Costs | None:
        """Return what the latest hands have cost, or None if none is reviewed."""
        if not self._reports:
            return None
        ideas = costs.by_idea(self._reports, list(self._titles), _IDEAS_SHOWN)
        total = costs.cost([sum(hand.values()) for hand in self._reports])
        most = 1.08 * max(max(each.now, each.before or 0, 0.1) for each in ideas.values())
        rows = [
            IdeaRow(
                name,
                self._title(name),
                f"{cost.now:.1f}",
                cost.now / most,
                None if cost.before is None else cost.before / most,
                Change.of(cost),
            )
            for name, cost in ideas.items()
        ]
        count = min(len(self._reports), WINDOW)
        latest = _("last {count} hands").format(count=count) if count > 1 else _("your first hand")
        earlier = "" if total.before is None else _("the {count} before").format(count=WINDOW)
        return Costs(f"{total.now:.1f}", Change.of(total), latest, earlier, rows)

    @property
    def puzzles(self) -> DuePuzzles:
        """Return the puzzles that are due, with the ideas that have the most."""
        due, others = sum(self._due.values()), _("{tomorrow} tomorrow · {solved} solved")
        most = sorted(self._due, key=lambda name: -self._due[name])[:_DUE_IDEAS_SHOWN]
        asked = min(due, repetition.SITTING)
        return DuePuzzles(
            str(due) if due < 100 else "99+",
            others.format(tomorrow=self._tomorrow, solved=self._solved),
            [(self._title(name), self._due[name]) for name in most],
            self._viewer.counted("Solve {count} puzzle", "Solve {count} puzzles", asked),
            _(NONE_WAITING),
        )
