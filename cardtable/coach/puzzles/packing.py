"""Packing adds the puzzles of a game's work files to its bank. It needs no review, so it is quick.

Each puzzle's idea and difficulty are worked out from the lessons as they are now.
"""

import gzip
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec

from cardtable.coach.puzzles import bank, work_file
from cardtable.coach.puzzles.bank import BankPuzzle
from cardtable.coach.puzzles.mining import Found, largest_share, lesson_against, work_files
from cardtable.engine import referee
from cardtable.engine.game import AnyGame, SeatView
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record
from cardtable.games import game_of

_EASIEST = 700
_FOR_FAILING = {"easy": 250, "medium": 300, "hard": 300}
"""A puzzle's rating rises by so much if that level never solves it."""
_FOR_CHOICE, _FOR_HIDDEN_CLUE = 400, 750
_LONG_AGO = 5
"""A clue is as hidden as can be once every seat has made so many moves since."""


def hiddenness(lesson: Lesson, ply: int, players: int) -> float:
    """Return from 0 to 1 how hard the lesson's clues are to notice.

    It is the mean of how long ago the oldest was, the share of steps that rest on moves which are
    no longer in sight, and whether a step is only likely.
    """
    ages = [ply - min(step.moves, default=ply) for step in lesson.steps]
    oldest = min(max(ages, default=0) / (_LONG_AGO * players), 1)
    remembered = sum(age >= players for age in ages) / max(len(ages), 1)
    return (oldest + remembered + any(not fact.certain for fact in lesson.facts)) / 3


def difficulty(solved: dict[str, float], guessed: float, hidden: float) -> int:
    """Estimate a rating from how often each level and a random move solve it, and `hiddenness`."""
    levels = sum(points * (1 - solved[level]) for level, points in _FOR_FAILING.items())
    return int(
        round(_EASIEST + levels + _FOR_CHOICE * (1 - guessed) + _FOR_HIDDEN_CLUE * hidden, -1)
    )


def _telling_cards(lesson: Lesson) -> list[int]:
    """Return two different cards of the evidence: those that are ringed, and the latest steps'."""
    groups = [group for step in reversed(lesson.steps) for group in step.evidence]
    ringed = [group.cards[place] for group in groups for place in group.ringed]
    cards = dict.fromkeys([*ringed, *(card for group in groups for card in group.cards)])
    return [int(card) for card in cards][:2]


def views_of(records: Sequence[Record]) -> list[SeatView]:
    """Return the view of the seat on turn after each record, or raise a record's error."""
    by_game: dict[AnyGame, list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        by_game[game_of(record)].append(index)
    views: dict[int, SeatView] = {}
    for game, indices in by_game.items():
        ends, refused = referee.replay(game, [records[index] for index in indices])
        if refused:
            raise refused[min(refused)]
        for places, state in ends:
            view = game.view(state, state.turn)
            views |= {indices[place]: view.take([row]) for row, place in enumerate(places)}
    return [views[index] for index in range(len(records))]


def puzzle_of(found: Found | BankPuzzle, view: SeatView) -> BankPuzzle | None:
    """Return the bank's entry, or None if the tempting move no longer has a lesson."""
    game, verdict = game_of(found.record), found.verdict
    lesson = lesson_against(game, view, verdict.chosen, verdict.best)
    if not (lesson and lesson.idea):
        return None
    accept = [
        game.move_names(int(view.seat[0]))[each.move] for each in verdict.options if each.sound
    ]
    hidden = hiddenness(lesson, len(found.record.moves), game.players)
    return BankPuzzle(
        **msgspec.structs.asdict(found.record),
        id=hashlib.sha256(found.record.to_json().encode()).hexdigest()[:12],
        idea=lesson.idea.name,
        accept=accept,
        rating=difficulty(found.solved, len(accept) / len(verdict.options), hidden),
        solved=found.solved,
        cards=_telling_cards(lesson),
        review=msgspec.Raw(msgspec.json.encode(verdict)),
    )


def capped(puzzles: Sequence[BankPuzzle], share: float) -> list[BankPuzzle]:
    """Return as many as can stay if no idea may have more than that share, or one if that is more.

    An idea's last puzzles are those that go.
    """
    sizes = Counter(each.idea for each in puzzles).values()
    fits = lambda cap: cap <= share * sum(min(size, cap) for size in sizes)
    cap = max(filter(fits, range(1, len(puzzles) + 1)), default=1)
    kept, counts = [], Counter[str]()
    for each in puzzles:
        counts[each.idea] += 1
        kept += [each] * (counts[each.idea] <= cap)
    return kept


def pack(name: str, work: Path, out: Path) -> list[BankPuzzle]:
    """Add to the game's bank in `out`, bring its old puzzles up to date, and return them all."""
    found: list[Found | BankPuzzle] = [*bank.read(bank.path_of(name, out))]
    found += [each for path in work_files(work, name) for each in work_file.read(path, Found)]
    entries = map(puzzle_of, found, views_of([each.record for each in found]))
    by_deal = {each.record.with_moves([]).to_json(): each for each in entries if each}
    if puzzles := capped([*by_deal.values()], largest_share(name)):
        lines = msgspec.json.Encoder().encode_lines(puzzles)
        bank.path_of(name, out).write_bytes(gzip.compress(lines, mtime=0))
    return puzzles
