"""These functions show how a hand went, and how it would go on after other moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cardtable.engine.telling import AnyTeller, Highlight
from cardtable.games import player_for
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.tables.match import Match


class Still(NamedTuple):
    """Holds one trick or turn, with the picture of the table at that moment."""

    highlight: Highlight
    picture: Any
    ply: int


class Told(NamedTuple):
    """Holds a whole hand as it was shown to one seat."""

    stills: list[Still]
    pictures: list[Any]
    """This has the table's picture for each ply, once that move has been shown to its end."""


def told(match: Match, teller: AnyTeller) -> Told:
    """Return the tricks or turns of the hand, and its pictures, as the teller's seat saw them."""
    stills: dict[int, Still] = {}
    pictures: list[Any] = []
    for update in match.updates(teller.viewer.me):
        for beat in (beats := teller.beats(pictures[-1] if pictures else None, update)):
            if highlight := teller.highlight(beat.picture):
                stills[teller.chapter(beat.picture)[0]] = Still(highlight, beat.picture, update.ply)
        pictures.append(beats[-1].picture)
    return Told(list(stills.values()), pictures)


def open_trick(match: Match, teller: AnyTeller) -> dict[int, int]:
    """Return the moves so far in the trick or turn that is being played, by seat and in order."""
    chapters = [teller.chapter(picture)[0] for picture in told(match, teller).pictures]
    return {
        int(state.turn[0]): match.game.read_move(text, int(state.turn[0]))
        for text, state, chapter in zip(match.record.moves, match.states, chapters, strict=False)
        if chapter == chapters[-1] > 0
    }


def played_on(match: Match, moves: Sequence[int]) -> list[Match]:
    """Make each move, let `hard` play all seats to the hand's end, and return those hands."""
    game, rng = match.game, np.random.default_rng(0)
    hard, lines = player_for(DEFAULT_LEVEL, game), [match.after(move) for move in moves]
    while going := [index for index, line in enumerate(lines) if not line.hand_over]:
        views = [lines[index].view(lines[index].turn) for index in going]
        for index, move in zip(going, hard.choose(type(views[0]).joined(views), rng), strict=True):
            lines[index] = lines[index].after(int(move))
    return lines
