"""The arena measures one player, A, against another, B, on duplicate deals.

As in duplicate bridge, each deal is played once with A on every side, so most of the cards' luck
cancels. A side is a team, or a seat in a game without teams. `Arena` splits the deals into chunks
for worker processes, and `summarise` gives A's mean result with its confidence interval.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import msgspec
import numpy as np

from cardtable.engine.batch import Array, Batch, Rng
from cardtable.engine.errors import BotError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import is_slow, make_game, make_player
from cardtable.intervals import interval
from cardtable.players.base import Player, play_hands
from cardtable.players.bots import RemoteBot, is_bot
from cardtable.workers import Workers

MOST_FAILURES = 5
"""A run stops when bots have failed in so many deals of one chunk, as the rest would fail too."""


@dataclass(frozen=True)
class Result:
    """Sums up how A did. `mean` is its payoff a hand, or its score where the lowest wins.

    `low` to `high` is the 95% interval of that. Both are None if all deals had the same result.
    """

    hands: int
    mean: float
    low: float | None
    high: float | None
    won: float
    """This is the share of hands, or of whole matches, in which A did best. A tie is split."""
    points: float
    """This is A's share of all that was scored."""


@dataclass(frozen=True)
class Pairing:
    """Says who plays whom, by name, so that a worker can load the players for itself."""

    game: AnyGame
    a: str
    b: str
    partner: str | None = None
    """This player sits beside A in a game of teams. By default that is another A."""


RecordSink: TypeAlias = Callable[[Record, Array], object]
"""It gets a finished hand's record, and for each seat its player's index in the lineup."""


def _record(game: AnyGame, dealt: Batch, log: list[tuple[Array, Array]], row: int) -> Record:
    """Return the record of one row, from its deal and the log that `play_hands` keeps."""
    made = [(int(seats[row]), moves[row]) for seats, moves in log if seats[row] >= 0]
    record = game.record_of(dealt.take([row]))
    return record.with_moves([game.move_names(seat)[move] for seat, move in made])


class _DealRunner:
    """Plays the hands of some deals, and drops each deal in which a bot fails."""

    def __init__(self, game: AnyGame, lineup: Sequence[Player], count: int, rng: Rng) -> None:
        self.game, self.lineup, self.rng = game, lineup, rng
        self.dropped = np.zeros(count, bool)
        self.failures: list[BotError] = []
        self.records: list[tuple[int, Record, Array]] = []

    def play(self, dealt: Batch, deal: Array, who: Array, recorded: bool) -> Any:
        """Return the finished hands. `deal` says for each row which deal it belongs to."""
        log: list[tuple[Array, Array]] = []

        def drop(error: BotError) -> Array:
            self.failures.append(error.at(_record(self.game, dealt, log, error.row).to_json()))
            self.dropped[deal[error.row]] = True
            self.dropped |= len(self.failures) >= MOST_FAILURES
            return self.dropped[deal]

        ends = play_hands(self.game, dealt, self.lineup, who, self.rng, log, drop)
        for row in range(len(dealt) * recorded):
            self.records.append((deal[row], _record(self.game, dealt, log, row), who[row]))
        return ends


def duplicate(
    game: AnyGame,
    lineup: Sequence[Player],
    deals: int,
    seed: Sequence[int],
    keep: RecordSink | None = None,
    failures: list[BotError] | None = None,
) -> Array:
    """Play each deal once with A on each side. `lineup` is A, B and A's partner.

    The result is [deal, side of A, figure]. The five figures are A's payoff a hand, its share of
    the win, its score, the sum of all scores, and the hands played. In a game of `whole_matches`, a
    deal is a match. A deal in which a bot fails is all NaN, and the failure is added to `failures`
    or, without that list, raised.
    """
    sides = np.array(game.sides)
    count = sides.max() + 1
    dealt = game.deal(deals, deal_rng := np.random.default_rng([*seed, 0]))
    deal_of_row, side_of_a = np.arange(deals).repeat(count), np.tile(np.arange(count), deals)
    # Which of a team's seats A itself takes alternates from deal to deal.
    teams = sides.argsort(kind="stable").reshape(count, -1)
    seat_of_a = teams[side_of_a, deal_of_row % teams.shape[1]]
    who = np.where(sides == side_of_a[:, None], 0 if lineup[2] is lineup[0] else 2, 1)
    rows = np.arange(len(who))
    who[rows, seat_of_a] = 0
    runner = _DealRunner(game, lineup, deals, np.random.default_rng([*seed, 1]))
    state, results = dealt.take(deal_of_row), np.zeros((len(who), 5))
    while len(rows):
        state = runner.play(state, deal_of_row[rows], who[rows], recorded=bool(keep))
        payoff, score = game.payoff(state)[:, teams[:, 0]], game.score(state)
        best = payoff == payoff.max(1, keepdims=True)
        best = game.match_rule.winners(state) if game.whole_matches else best
        share = best / np.maximum(best.sum(1, keepdims=True), 1)
        mine = [each[np.arange(len(rows)), side_of_a[rows]] for each in (payoff, share, score)]
        results[rows] += np.column_stack([*mine, score.sum(1), np.ones(len(rows))])
        going_on = ~best.any(1) & ~runner.dropped[deal_of_row[rows]]
        if len(rows := rows[going_on]):
            dealt = game.deal(deals, deal_rng).take(deal_of_row[rows])
            state = game.following(state.take(going_on), dealt)
    results[:, 0] /= results[:, 4] * (-1 if game.lowest_wins else 1)
    results[runner.dropped[deal_of_row]] = np.nan
    if failures is not None:
        failures += runner.failures
    elif runner.failures:
        raise runner.failures[0]
    for deal, record, seated in runner.records:
        if keep and not runner.dropped[deal]:
            keep(record, seated)
    return results.reshape(deals, count, 5)


def summarise(results: Array) -> Result:
    """Sum up what `duplicate` returns.

    The interval is over deals, since the plays of one deal are not independent.
    """
    payoffs = results[..., 0].mean(1)
    scored = results[..., 2:4].sum((0, 1))
    # Where the payoff is the share of the win, the wide interval of a few deals must stay a share.
    bounds = (0.0, 1.0) if (results[..., 0] == results[..., 1]).all() else (-np.inf, np.inf)
    low, high = interval(payoffs, *bounds)
    return Result(
        hands=int(results[..., 4].sum()),
        mean=float(payoffs.mean()),
        low=low,
        high=high,
        won=float(results[..., 1].mean()),
        points=float(scored[0] / scored[1]) if scored[1] else 1 / results.shape[1],
    )


class ChunkResult(NamedTuple):
    """Holds what a worker sends back for one chunk of a pairing's deals."""

    results: Array
    """These are as `duplicate` returns them."""
    records: list[str]
    undertrumps: Counter[str]
    """This counts, by jass-kit bot, the cards that only its own rules allow."""
    failures: list[BotError]


@lru_cache(maxsize=32)
def _player(name: str, game: AnyGame, role: int) -> Player:
    """Load a player once for each role in the lineup.

    Rivals of the same name must be two players, or a bot could remember the other's cards.
    """
    return make_player(name, game)


def _lineup(pairing: Pairing) -> list[Player]:
    a, b = _player(pairing.a, pairing.game, 0), _player(pairing.b, pairing.game, 1)
    return [a, b, _player(pairing.partner, pairing.game, 2) if pairing.partner else a]


def _play_chunk(seed: int, recorded: bool, chunk: tuple[Pairing, int, int]) -> ChunkResult:
    """Play a chunk, which is a pairing, the number of its first deal, and a count of deals."""
    (pairing, start, count), records = chunk, []
    # A worker gets a copy of the game with each chunk, but must load its players only once.
    game = pairing.game
    game = make_game(game.name, game.rule_set, game.players, game.options)
    lineup, names = _lineup(replace(pairing, game=game)), (pairing.a, pairing.b, pairing.partner)

    def undertrumps() -> Counter[str]:
        counts: Counter[str] = Counter()
        for name, player in zip(names, lineup, strict=True):
            if name and isinstance(player, RemoteBot):
                counts[name] += player.replaced_moves
        return counts

    def keep(record: Record, who: Array) -> None:
        seated = msgspec.json.encode([names[index] for index in who]).decode()
        records.append(f'{record.to_json()[:-1]},"names":{seated}}}')

    before = undertrumps()
    failures: list[BotError] = []
    results = duplicate(game, lineup, count, [seed, start], keep if recorded else None, failures)
    return ChunkResult(results, records, undertrumps() - before, failures)


@dataclass
class Arena:
    """Plays pairings, all on the same deals. Results depend on the seed, but not on the `jobs`."""

    deals: int
    seed: int
    jobs: int = 1
    progress: Callable[[int], object] = int
    """It gets the number of deals played so far, of all pairings together."""
    write: Callable[[str], object] | None = None
    """It gets each hand's record as JSON, with the `names` of its players."""
    undertrumps: Counter[str] = field(default_factory=Counter)
    failures: list[BotError] = field(default_factory=list)

    def play(self, pairings: Sequence[Pairing]) -> list[Array]:
        """Return what `duplicate` gives for each pairing, over the deals that all have finished."""
        names = [name for each in pairings for name in (each.a, each.b, each.partner) if name]
        for pairing in pairings:
            _lineup(pairing)
        searches = any(is_slow(name) and not is_bot(name) for name in names)
        size = 10 if searches else 50 if any(map(is_bot, names)) else 250
        starts = range(0, self.deals, size)
        chunks = [(each, at, min(size, self.deals - at)) for at in starts for each in pairings]
        jobs, done = min(self.jobs, len(chunks)), 0
        results = np.full((len(pairings), self.deals, len(set(pairings[0].game.sides)), 5), np.nan)
        workers = None if jobs == 1 else Workers(jobs)
        play = partial(_play_chunk, self.seed, bool(self.write))
        try:
            for index, played in enumerate((workers.map if workers else map)(play, chunks)):
                _, start, count = chunks[index]
                results[index % len(pairings), start : start + count] = played.results
                self.failures += played.failures
                self.undertrumps += played.undertrumps
                for record in played.records:
                    assert self.write
                    self.write(record)
                self.progress(done := done + count)
                if len(played.failures) >= MOST_FAILURES:
                    break
        finally:
            if workers:
                workers.abandon()
        return list(results[:, ~np.isnan(results).any((0, 2, 3))])
