"""This module mines and lists the daily deals, in which careless play clearly loses to `hard`.

Seat 0 begins, and plays against `hard`. Rule sets with the same deck share a list of deal codes,
so a deal must pass under each of them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from cardtable.coach.puzzles import work_file
from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.games import GAMES, make_game, player_for
from cardtable.games.codes import deal_code
from cardtable.players.base import play_hands
from cardtable.players.network import NetworkPlayer

CARELESS = "easy", "random"
BATCH = 512
"""So many deals are tried at a time."""
_CLEARLY = 0.35
"""Each careless player must lose by so many standard deviations of what `hard` gets from a deal."""
_FIRST_TRIES, _TRIES = 4, 32
"""If `hard` draws its moves at random, each deal is played a few times, and the rest many more."""


class Batch(msgspec.Struct, frozen=True):
    """Holds the deals that passed in one batch, as a line of a work file has them."""

    deck: str
    codes: list[str]


def under(game: AnyGame, other: AnyGame, record: Record) -> Record:
    """Return a deal of the `other` game with the same cards under this one's rules."""
    return game.numbered_deal(other.deal_number(record, 0), record.first)


@cache
def deck_of(name: str, rule_set: str) -> str:
    """Return the game's first rule set that has the same deck as this one."""
    game = make_game(name, rule_set)
    for each in GAMES[name].game.rule_sets:
        other = make_game(name, each)
        with suppress(RecordError):
            game.check_deal(under(game, other, other.new_record(np.random.default_rng(0))))
            return each
    return rule_set


def decks(name: str) -> dict[str, list[AnyGame]]:
    """Return the game under each rule set, grouped by deck."""
    groups: dict[str, list[AnyGame]] = {}
    for each in GAMES[name].game.rule_sets:
        groups.setdefault(deck_of(name, each), []).append(make_game(name, each))
    return groups


def results(game: AnyGame, records: Sequence[Record], level: str, tries: int, rng: Rng) -> Array:
    """Return what that level gets in seat 0 among `hard` players, as [deal, try]."""
    cards = np.array([game.check_deal(each) for each in records])
    standing = np.array([game.match_rule.standing(each) for each in records])
    starts = game.start(cards, np.zeros(len(records), int), standing)
    starts = starts.take(np.arange(len(records)).repeat(tries))
    who = np.tile(np.arange(game.players) == 0, (len(starts), 1)).astype(int)
    ends = play_hands(game, starts, [player_for("hard", game), player_for(level, game)], who, rng)
    return game.payoff(ends)[:, 0].reshape(len(records), tries)


def _testing_deals(games: Sequence[AnyGame], rng: Rng) -> list[Record]:
    """Shuffle a batch, and return the deals that test skill under all those rules of one deck."""
    default, hard = games[0], player_for("hard", games[0])
    samples = isinstance(hard, NetworkPlayer) and hard.network.samples
    stages = [(default, _FIRST_TRIES)] * samples + [(g, _TRIES if samples else 1) for g in games]
    records = [replace(default.new_record(rng), first=0) for _ in range(BATCH)]
    spreads: dict[AnyGame, float] = {}
    for game, tries in stages:
        dealt = [under(game, default, each) for each in records]
        skilled = results(game, dealt, "hard", tries, rng)
        least = _CLEARLY * spreads.setdefault(game, float(skilled.std()))
        passed = np.arange(len(records))
        for level in CARELESS:
            careless = results(game, [dealt[each] for each in passed], level, tries, rng)
            passed = passed[skilled[passed].mean(1) - careless.mean(1) > least]
            if not len(passed):
                return []
        records = [records[each] for each in passed]
    return records


def mine(name: str, folder: Path, seed: int, wanted: int) -> Iterator[int]:
    """Add deals to the seed's work file until each deck has so many. Yield the fewest after each.

    The file's content depends only on the seed, however often the miner was stopped.
    """
    path = folder / f"{name}.deals.{seed}.jsonl"
    batches, groups = work_file.resume(path, Batch), decks(name)

    def size(deck: str) -> int:
        return sum(len(each.codes) for each in batches if each.deck == deck)

    while size(deck := min(groups, key=size)) < wanted:
        games = groups[deck]
        records = _testing_deals(games, np.random.default_rng([seed, len(batches)]))
        batches.append(Batch(deck, [deal_code(games[0], each) for each in records]))
        work_file.append(path, batches[-1])
        yield min(map(size, groups))


def listed(name: str, deck: str, folder: Path) -> list[str]:
    """Return the codes of a deck's list in that folder, or none if it has no list."""
    path = _path_of(name, deck, folder)
    return path.read_text(encoding="ascii").split() if path.exists() else []


def _path_of(name: str, deck: str, folder: Path) -> Path:
    return folder / f"{name}.{deck}.deals.txt"


def pack(name: str, work: Path, out: Path) -> dict[str, int]:
    """Add the work files' new deals to the lists in `out`, and return the length of each deck's.

    They go at the end, since a date's deal is found by its place.
    """
    paths = sorted(work.glob(f"{name}.deals.*.jsonl"))
    batches = [each for path in paths for each in work_file.read(path, Batch)]
    lengths = {}
    for deck in dict.fromkeys(each.deck for each in batches):
        new = (code for each in batches if each.deck == deck for code in each.codes)
        codes = dict.fromkeys([*listed(name, deck, out), *new])
        _path_of(name, deck, out).write_bytes("".join(f"{code}\n" for code in codes).encode())
        lengths[deck] = len(codes)
    return lengths
