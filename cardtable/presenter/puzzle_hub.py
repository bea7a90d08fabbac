"""The hub has what the person sees of a game's puzzles before they choose a sitting."""

from collections import defaultdict
from math import ceil
from typing import NamedTuple

import numpy as np

from cardtable.coach import repetition
from cardtable.coach.continuations import open_trick
from cardtable.coach.puzzles import bank
from cardtable.coach.puzzles.bank import BankPuzzle
from cardtable.coach.puzzles.rating import PuzzleRating
from cardtable.coach.trend import is_young, recent_change
from cardtable.engine.game import AnyGame
from cardtable.engine.idea import Idea
from cardtable.engine.viewer import Viewer
from cardtable.games import game_of, review_model_of, teller_of
from cardtable.language import N_
from cardtable.presenter.sittings import NONE_WAITING, RatedSitting, best_run, until_rated
from cardtable.storage.puzzles import Attempt
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import local_names
from cardtable.tables.match import Match

LATEST = 10
"""A theme's score counts so many of its latest attempts."""
TREND_DAYS = 30
RUN_BARS = 10
"""The best streak run is drawn as so many rising bars."""
NO_RATING, ASKING = N_("No rating yet"), N_("What would you play?")
CHOSEN, RUN_RULE = N_("Chosen for your rating"), N_("Harder and harder, until your first miss.")
THEMES_KEY = N_("Right at the first try, out of your last ten")
_MISPLAYED_SHOWN, _MINUTES_A_PUZZLE = 5, 0.7


def minutes_for(due: int) -> int:
    """Return about how long a sitting of the person's mistakes takes, if so many are due."""
    return ceil(min(due, repetition.SITTING) * _MINUTES_A_PUZZLE)


class Theme(NamedTuple):
    """Holds an idea that has puzzles, and how the person did at its latest."""

    idea: Idea
    cards: list[int]
    solved: int
    tried: int
    is_weakest: bool = False


def _themes(game: AnyGame, attempts: list[Attempt]) -> list[Theme]:
    """Return the themes with the weakest first. Untried ones come last, the largest first."""
    puzzles: dict[str, list[BankPuzzle]] = defaultdict(list)
    results: dict[str, list[bool]] = defaultdict(list)
    for puzzle in bank.bundled(game.name):
        puzzles[puzzle.idea].append(puzzle)
    for attempt in attempts:
        results[attempt.idea].append(attempt.solved)
    themes = [
        Theme(idea, max((each.cards for each in own), key=len), sum(latest), len(latest))
        for idea in review_model_of(game).ideas
        if (own := puzzles[idea.name])
        for latest in [results[idea.name][-LATEST:]]
    ]
    themes.sort(
        key=lambda t: (
            not t.tried,
            t.solved / max(t.tried, 1),
            -t.tried,
            -len(puzzles[t.idea.name]),
        )
    )
    if themes and themes[0].solved < themes[0].tried:
        themes[0] = themes[0]._replace(is_weakest=True)
    return themes


class Preview(NamedTuple):
    """Holds what lies on the table in the next puzzle."""

    game: AnyGame
    seat: int
    names: list[str]
    moves: dict[int, int]
    """These are the other seats' moves in the open trick, by seat."""


def _preview(puzzle: BankPuzzle) -> Preview:
    match = Match.at(game := game_of(puzzle), puzzle.record)
    names = local_names(game.players, seat := match.turn)
    teller = teller_of(game, Viewer(names=names, me=seat))
    moves = {mover: move for mover, move in open_trick(match, teller).items() if mover != seat}
    return Preview(game, seat, names, moves)


class Misplay(NamedTuple):
    """Holds a poor move of the person's, and the table at which they made it."""

    game: AnyGame
    seat: int
    names: list[str]
    move: int


class PuzzleHub:
    """Reads one game's figures from the store once, when it is made."""

    def __init__(self, store: Store, usual: Setup) -> None:
        sitting, game = RatedSitting(store, usual), usual.make_game()
        self.rating = PuzzleRating(sitting.attempts)
        self.trend = self.rating.since(repetition.end_of_day(-TREND_DAYS))
        """This has the rating at the start of those days, and after each attempt since."""
        self.preview = _preview(upcoming) if (upcoming := sitting.upcoming()) else None
        """This is None if the game has no bank."""
        self.themes, self.best_run = _themes(game, sitting.attempts), best_run(store, game.name)
        midnight, tonight = repetition.end_of_day(-1), repetition.end_of_day()
        self.solved_today = sum(a.solved for a in sitting.attempts if midnight < a.time <= tonight)
        self.due = sum(store.puzzles.counts(game.name, tonight).values())
        self.misplayed: list[Misplay] = []
        """These are the person's moves in the first few puzzles that are due."""
        for hand, ply in store.puzzles.due(game.name, tonight, _MISPLAYED_SHOWN):
            if (stored := store.hand(hand)) and 0 <= ply < len(stored.record.moves):
                rules, match = game_of(stored.record), stored.match
                move = rules.read_move(stored.record.moves[ply], match.seat)
                self.misplayed.append(Misplay(rules, match.seat, match.names, move))

    @property
    def change(self) -> int:
        """Return by how much the rating has changed in the last TREND_DAYS."""
        return round(self.trend[-1]) - round(self.trend[0]) if self.trend else 0

    @property
    def change_in_words(self) -> str:
        """Return the `change` with the time that it covers."""
        return recent_change(self.change, self.rating.first_shown)

    def trend_start(self, viewer: Viewer) -> str:
        """Return the label at the start of the `trend`."""
        young = is_young(self.rating.first_shown)
        return viewer.say("First rating") if young else viewer.say("30 days ago")

    def graph(self, width: float, height: float) -> list[tuple[float, float]]:
        """Return the points of the trend's line in a box of that size, from its top left corner."""
        values = np.array(self.trend * 2 if len(self.trend) == 1 else self.trend)  # for a line
        values = values[np.linspace(0, len(values) - 1, min(len(values), 60)).round().astype(int)]
        middle, span = (values.max() + values.min()) / 2, max(np.ptp(values), 40)
        heights = 0.4 * height - 0.66 * height * (values - middle) / span
        across = np.linspace(2, width - 8, len(values))
        return [*zip(across.tolist(), heights.tolist(), strict=True)]

    def rating_note(self, viewer: Viewer) -> str:
        """Return why there is no rating yet."""
        if self.preview:
            return until_rated(viewer, self.rating.missing)
        return viewer.say("This game has no puzzles but yours.")

    def mistakes_note(self, viewer: Viewer) -> str:
        """Return where the person's own puzzles come from, and how long those that are due take."""
        if not self.due:
            return viewer.say(NONE_WAITING)
        minutes = viewer.counted(
            "About {count} minute.", "About {count} minutes.", minutes_for(self.due)
        )
        return f"{viewer.say('From hands that you played.')}\n{minutes}"
