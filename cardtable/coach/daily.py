"""The daily deal gives everyone the same cards on a date, with no server.

It comes from a bundled list of deals that test skill, which `puzzles.deals` has mined.
"""

import hashlib
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from cardtable.coach.puzzles import bank, deals
from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.engine.viewer import Viewer
from cardtable.games import game_of, make_game, player_for
from cardtable.games.codes import read_code
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match

Day: TypeAlias = date
FIRST_DAY = date(2026, 12, 1)
"""This day has a list's first deal. After its last, the list begins again."""


class _HashRng:
    """Draws numbers from SHA-256, since NumPy's generators may change between versions."""

    def __init__(self, key: str) -> None:
        self._digests = (hashlib.sha256(f"{key} {n}".encode()).digest()[:7] for n in count())

    def integers(self, high: int, size: int | None = None) -> Array:
        numbers = np.array([int.from_bytes(next(self._digests)) % high for _ in range(size or 1)])
        return numbers if size else numbers[0]

    def permuted(self, cards: Array, axis: int) -> Array:
        return cards[:, self.integers(2**56, cards.shape[axis]).argsort()]


def setup_for(usual: Setup, day: date) -> Setup:
    """Return a set-up with the usual rule set, no house rules, and `hard` seeded by the date."""
    return Setup.of(make_game(usual.game, usual.rules)).changed(seed=day.toordinal())


def _listed(game: AnyGame) -> Sequence[str]:
    return deals.listed(game.name, deals.deck_of(game.name, game.rule_set), bank.FOLDER)


def terms(viewer: Viewer, game: AnyGame) -> str:
    """Return what a client says before it deals."""
    rules = viewer.say(
        "One hand against Hard, and you begin. Your first try counts: if you leave, the hand waits "
        "as it stands."
    )
    chosen = viewer.say("In trials, Easy got clearly less from these cards than Hard did.")
    return f"{rules} {chosen}" if _listed(game) else rules


def deal(setup: Setup, day: date) -> Record:
    """Return the day's deal for a person in seat 0. Rule sets with the same deck share it.

    A game without a list gets a shuffle that follows from the date.
    """
    game = setup.make_game()
    if not (codes := _listed(game)):
        return game.new_record(cast(Rng, _HashRng(f"{day} {setup.game}")))
    record = read_code(codes[(day - FIRST_DAY).days % len(codes)])
    return deals.under(game, game_of(record), record)


def table(store: Store, usual: Setup, day: date) -> LocalTable:
    """Return the table for the day's deal. Only the first try counts, so a begun one is resumed."""
    if hand := store.daily_hand(usual.game, day):
        return LocalTable.resume(hand, store)
    return LocalTable.new(setup := setup_for(usual, day), store, deal(setup, day), day)


class Result(NamedTuple):
    """Holds how a deal has ended for seat 0."""

    score: list[int]
    """This is the hand's score, by side."""
    payoff: float
    """This is higher the better seat 0 has done, even in a game in which a low score wins."""

    @classmethod
    def of(cls, match: Match) -> "Result":
        """Return the result of a finished hand."""
        game, end = match.game, match.states[-1]
        return cls(game.score(end)[0].tolist(), float(game.payoff(end)[0, 0]))

    def figure(self, game: AnyGame) -> str:
        """Return seat 0's score, beside the other team's if there are teams."""
        return " : ".join(map(str, self.score[: 1 + game.in_teams])).replace("-", "−")

    def compared(self, viewer: Viewer, own: "Result") -> str:
        """Return a few words on how this level's result compares with the person's `own`."""
        if self.payoff == own.payoff:
            return viewer.say("Same as you")
        if self.payoff > own.payoff:
            return viewer.say("Better than you")
        return viewer.say("Worse than you")


def result_of(level: str, setup: Setup, record: Record) -> Result:
    """Let that level play the deal from seat 0 against the same computers."""
    match = Match.at(game := setup.make_game(), record.with_moves([]))
    while not match.hand_over:
        mover = player_for(setup.level if match.turn else level, game)
        match = match.after(decide(mover, match.view(match.turn), setup.seed))
    return Result.of(match)


def streak(days: Collection[date], today: date) -> list[date]:
    """Return the days of the running streak, latest first. Today need not be played yet."""
    last = today if today in days else today - timedelta(1)
    length = next(back for back in count() if last - timedelta(back) not in days)
    return [last - timedelta(back) for back in range(length)]


def best_streak(days: Collection[date]) -> int:
    """Return the length of the longest run of consecutive days."""
    ends = (day for day in days if day + timedelta(1) not in days)
    return max((len(streak(days, day)) for day in ends), default=0)


class Calendar:
    """Holds the days on which a game's deal was played, as seen on one day."""

    def __init__(self, played: Collection[date], today: date) -> None:
        self.played, self.today, self.streak = played, today, streak(played, today)
        self.days = [today + timedelta(index - 21 - today.weekday()) for index in range(28)]
        """These are four whole weeks, of which the last has today."""

    def joins_next(self, day: date) -> bool:
        """Tell whether the running streak goes on from that day to the next of the same week."""
        return day.weekday() < 6 and {day, day + timedelta(1)} <= {*self.streak}
