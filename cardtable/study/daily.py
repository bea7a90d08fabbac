"""Today's deal: the same cards for everyone on a date, with no server."""

import hashlib
from collections.abc import Collection
from datetime import date, timedelta
from itertools import count
from typing import cast

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.record import Record
from cardtable.games import make_game, player_for
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match


class _Dice:
    """Shuffles by a hash, since NumPy's generators may change from version to version."""

    def __init__(self, key: str) -> None:
        self._lots = (hashlib.sha256(f"{key} {n}".encode()).digest()[:7] for n in count())

    def integers(self, high: int, size: int | None = None) -> Array:
        lots = np.array([int.from_bytes(next(self._lots)) % high for _ in range(size or 1)])
        return lots if size else lots[0]

    def permuted(self, cards: Array, axis: int) -> Array:
        return cards[:, self.integers(2**56, cards.shape[axis]).argsort()]


def setup_for(usual: Setup, day: date) -> Setup:
    """The person's rule set without house rules, against `hard`, whose dice follow the date too."""
    return Setup.of(make_game(usual.game, usual.rules)).changed(seed=day.toordinal())


def deal(setup: Setup, day: date) -> Record:
    """The person sits in seat 0. All rule sets with the same deck have the same cards."""
    return setup.make_game().new_record(cast(Rng, _Dice(f"{day} {setup.game}")))


def table(store: Store, usual: Setup, day: date) -> LocalTable:
    """The first try counts, so a deal that has been begun is taken up again."""
    if hand := store.daily_hand(usual.game, day):
        return LocalTable.resume(hand, store)
    return LocalTable.new(setup := setup_for(usual, day), store, deal(setup, day), day)


def score_of(level: str, setup: Setup, record: Record) -> list[int]:
    """What that level makes of the deal from seat 0, against the same computers."""
    match = Match.at(game := setup.make_game(), record.with_moves([]))
    while not match.hand_over:
        mover = player_for(setup.level if match.turn else level, game)
        match = match.after(decide(mover, match.view(match.turn), setup.seed))
    return list(game.score(match.states[-1])[0].tolist())


def streak(days: Collection[date], today: date) -> list[date]:
    """The days of the running one. Today doesn't break it while it is still open."""
    last = today if today in days else today - timedelta(1)
    length = next(back for back in count() if last - timedelta(back) not in days)
    return [last - timedelta(back) for back in range(length)]


def best_streak(days: Collection[date]) -> int:
    """The longest there has been."""
    ends = (day for day in days if day + timedelta(1) not in days)
    return max((len(streak(days, day)) for day in ends), default=0)
