"""How a hand goes on after a move, with the cards as they lay."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cardtable.engine.telling import AnyTeller, Highlight
from cardtable.games import player_for
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.tables.match import Match


class Still(NamedTuple):
    """A trick or a turn, with the table as it stood then."""

    highlight: Highlight
    picture: Any
    ply: int


class Told(NamedTuple):
    """A hand as one seat was shown it."""

    stills: list[Still]
    pictures: list[Any]
    """By ply: once that move has been told to its end."""


def told(match: Match, teller: AnyTeller) -> Told:
    """For the teller's own seat."""
    stills: dict[int, Still] = {}
    pictures: list[Any] = []
    for update in match.updates(teller.viewer.me):
        for beat in (beats := teller.beats(pictures[-1] if pictures else None, update)):
            if highlight := teller.highlight(beat.picture):
                stills[teller.chapter(beat.picture)[0]] = Still(highlight, beat.picture, update.ply)
        pictures.append(beats[-1].picture)
    return Told(list(stills.values()), pictures)


def played_on(match: Match, moves: Sequence[int]) -> list[Match]:
    """The hand after each of these moves, with `hard` in every seat to its end."""
    game, rng = match.game, np.random.default_rng(0)
    hard, lines = player_for(DEFAULT_LEVEL, game), [match.after(move) for move in moves]
    while going := [index for index, line in enumerate(lines) if not line.hand_over]:
        views = [lines[index].view(lines[index].turn) for index in going]
        for index, move in zip(going, hard.choose(type(views[0]).joined(views), rng), strict=True):
            lines[index] = lines[index].after(int(move))
    return lines
