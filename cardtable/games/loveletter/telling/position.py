"""This module lays a Love Letter position out for a lesson: a row for each seat, and the log.

`p` is the picture, which says what the viewer sees.
"""

from collections.abc import Collection
from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.cards import BIT, MOVES, NO_CARD
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.events import Played
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.story import Picture
from cardtable.language import N_

DISCARDS, SO_FAR, CLUE = N_("Discard pile"), N_("This round so far"), N_("Clue")
MOST_CARDS = 4
"""More possible cards than this are shown as small tiles."""


class Row(NamedTuple):
    """Holds the viewer's hand, or the cards that a rival can hold, under a title."""

    seat: int
    title: str
    cards: list[int]


def rows(p: Picture, viewer: Viewer, edition: Edition) -> list[Row]:
    """Return a row for each seat, in playing order and with the viewer's last."""
    found = []
    for seat in map(viewer.seat_at, range(1, len(p.hands))):
        possible = [c for c in edition.cards if p.view.possible[0, seat] & BIT[c]]
        cards = [p.known[seat]] if seat in p.known else [c for c in possible if p.view.unseen[0, c]]
        if seat in p.out:
            found.append(Row(seat, viewer.say("Out of the round"), []))
        else:
            found.append(Row(seat, viewer.say("Can still hold"), cards))
    hand = [held.card for held in p.hands[viewer.me]]
    return [*found, Row(viewer.me, viewer.say("Your hand"), hand)]


def aim(move: int, viewer: Viewer) -> tuple[int, int]:
    """Return the seat in whose row a move is marked, and the card to ring there or NO_CARD."""
    made = MOVES[move]
    if made.offset > 0:
        return viewer.seat_at(made.offset), made.guess
    return viewer.me, NO_CARD if made.returned else made.card


def turns(
    p: Picture, viewer: Viewer, clues: Collection[int], most: int
) -> dict[int, tuple[int, str]]:
    """Return at `most` so many turns' seats and texts by number: the clues, then the latest."""
    played = sum(isinstance(event, Played) for event in p.log)
    log = dict(enumerate(words.log(p.log, viewer, secrets=True)[:played], 1))
    wanted = sorted(log, key=lambda turn: (turn in clues, turn), reverse=True)[:most]
    return {turn: log[turn] for turn in sorted(wanted)}
