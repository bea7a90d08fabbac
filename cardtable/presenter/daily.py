"""This module words the daily deal's result, and the days on which it was played."""

from typing import Any, NamedTuple

from cardtable.coach import daily
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Viewer
from cardtable.language import N_, _
from cardtable.players.roster import LEVELS
from cardtable.storage.rows import StoredHand
from cardtable.tables.match import Match
from cardtable.workers import Workers

COMPARE = N_("Compare")
EXPLANATION = N_("What each level makes of your cards, from your seat.")
COPY = N_("Copy a line for friends")


def streak_text(viewer: Viewer, days: int) -> str:
    """Return the length of a streak in words."""
    return viewer.counted("{count} day in a row", "{count} days in a row", days)


class CalendarWords(NamedTuple):
    """Holds the words around a calendar of the days played."""

    streak: str
    best: str
    weekdays: list[str]
    button: str

    @classmethod
    def of(cls, viewer: Viewer, calendar: daily.Calendar) -> "CalendarWords":
        """Return the words for that calendar."""
        is_played = calendar.today in calendar.played
        return cls(
            streak_text(viewer, len(calendar.streak)),
            _("Best: {count}").format(count=daily.best_streak(calendar.played)),
            _("Mon Tue Wed Thu Fri Sat Sun").split(),
            _("See today’s result") if is_played else _("Play today’s deal"),
        )


class ResultRow(NamedTuple):
    """Holds what the person or a level has made of the deal."""

    name: str
    note: str
    figure: str


class Comparison:
    """Holds a finished deal's result beside each level's, which another process works out."""

    def __init__(self, teller: AnyTeller, hand: StoredHand, day: daily.Day, streak: int) -> None:
        self.teller, self.hand, self.day, self.streak = teller, hand, day, streak
        self._workers = Workers(1)
        self._futures = {
            level: self._workers.submit(daily.result_of, level, hand.match.setup, hand.record)
            for level in LEVELS
        }
        self.scores: dict[str, daily.Result] = {}
        self.own = daily.Result.of(Match.at(teller.game, hand.record))

    def advance(self) -> bool:
        """Take in the levels' results that are ready, and return whether any is new."""
        ready = [level for level, future in self._futures.items() if future.done()]
        self.scores |= {level: self._futures.pop(level).result() for level in ready}
        return bool(ready)

    def close(self) -> None:
        """Stop the levels that are still playing."""
        self._workers.abandon()

    @property
    def title(self) -> str:
        """Return the heading, with the deal's date."""
        return f"{_('Today’s deal')} · {self.day:%d.%m.%Y}"

    @property
    def rows(self) -> list[ResultRow]:
        """Return the person's row, and then each level's."""
        game, helped = self.teller.game, _("Played with help") if self.hand.assisted else ""
        rows = [ResultRow(_("You"), helped, self.own.figure(game))]
        for level, name in LEVELS.items():
            result = self.scores.get(level)
            note = result.compared(self.teller.viewer, self.own) if result else _("Thinking…")
            rows.append(ResultRow(_(name), note, result.figure(game) if result else ""))
        return rows

    @property
    def streak_text(self) -> str:
        """Return the length of the running streak in words."""
        return streak_text(self.teller.viewer, self.streak)

    @property
    def line(self) -> str:
        """Return the result as a line for friends, which gives no card away."""
        teller = self.teller
        parts = [f"cardtable {self.day}", teller.title, teller.standing(self.hand.score or [])]
        parts += [_("Played with help")] * self.hand.assisted
        return " · ".join(parts + [self.streak_text] * (self.streak > 1))


def progress_in_hand(teller: AnyTeller, picture: Any) -> str:
    """Return how far the deal's one hand has come. The usual caption counts a match's hands."""
    number, name = teller.chapter(picture)
    return name if number else ""
