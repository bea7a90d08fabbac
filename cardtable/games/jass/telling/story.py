"""This module turns a Jass hand's cards and tricks into beats, which a client shows one by one.

A beat is one step of the animation: a picture of the table, a pause and a sound. Each Jass game
extends `TrickPicture`, and adds beats for its own events.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.telling import Beat, EarlierHands
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import LAST_TRICK_BONUS, NO_CONTRACT
from cardtable.games.jass.events import Played, TrickTaken
from cardtable.language import N_


@dataclass(frozen=True, kw_only=True)
class TrickPicture:
    """Holds the table as the viewer has been shown it so far."""

    first: int
    hand: tuple[int, ...]
    turn: int
    call: int = NO_CONTRACT
    caller: int = NOBODY
    turned: int = 0
    """Bit n is set if trick n + 1 goes the other way than the contract, as in Slalom."""
    playing: bool = False
    """This is set once the calls or predictions are over, and cards are played."""
    trick: tuple[Played, ...] = ()
    gathering: bool = False
    """This is set while a complete trick glides to its taker."""
    last_trick: tuple[Played, ...] = ()
    taken: tuple[TrickTaken, ...] = ()
    over: bool = False
    winners: tuple[int, ...] = ()
    """These are the sides that have won the match."""
    news: Event | None = None
    """This is the event that is being shown just now."""
    log: tuple[Event, ...] = ()
    stood_in: bool = False
    """This is set if a computer made the viewer's latest choice before the first card."""
    earlier: EarlierHands | tuple[()] = ()
    """These are the hands of the match before this one, for the score sheet."""
    points_hidden: bool = False
    """This is set if the viewer is to count this hand's points alone."""
    winner_hidden: bool = False
    """This is set if the viewer is to work out alone who is winning an open trick."""

    @property
    def shown_winner(self) -> int:
        """Return the seat that is marked as winning the trick, or NOBODY."""
        marked = len(self.trick) == 4 or (len(self.trick) > 1 and not self.winner_hidden)
        return self.trick[-1].taker if marked else NOBODY

    @property
    def contract(self) -> int:
        """Return the contract that settles the card points, which is that of the first trick."""
        return int(OPENING[self.call]) if self.call >= 0 else NO_CONTRACT

    @property
    def direction(self) -> int:
        """Return the contract by which the open trick is taken."""
        return self.contract ^ (self.turned >> self.trick_number - 1 & 1)

    @property
    def trick_number(self) -> int:
        """Return the open trick's number, from 1, or 9 once the hand is over."""
        return min(len(self.taken) + 1, 9)

    def tricks(self, team: int) -> int:
        """Count the tricks that a team has taken."""
        return sum(taken.seat % 2 == team for taken in self.taken)

    def card_points(self, *seats: int) -> int:
        """Return the points that these seats have taken together, with the last trick's five."""
        points = sum(taken.points for taken in self.taken if taken.seat in seats)
        return points + LAST_TRICK_BONUS * (len(self.taken) == 9 and self.taken[-1].seat in seats)

    def cards_held(self, seat: int) -> int:
        """Count the cards that a seat still holds."""
        return 9 - len(self.taken) - any(played.seat == seat for played in self.trick)


PictureT = TypeVar("PictureT", bound=TrickPicture)


def trick_beats(p: PictureT, event: Event, turn: int, wait: float) -> Iterator[Beat[PictureT]]:
    """Yield the beats for a played card or a finished trick, and none for any other event.

    `turn` is the seat that moves next, and `wait` the seconds to pause before it does.
    """
    match event:
        case Played(card=card):
            hand = tuple(held for held in p.hand if held != card)
            p = replace(p, hand=hand, trick=(*p.trick, event))
            if len(p.trick) == 4:
                yield Beat(replace(p, turn=NOBODY), 1.15, "card", replay_stop=True)
            else:
                yield Beat(replace(p, turn=turn), wait, "card")
        case TrickTaken():
            yield Beat(replace(p, gathering=True), 0.32, "gather")
            yield Beat(replace(p, trick=(), last_trick=p.trick, taken=(*p.taken, event)))


def called_by(p: TrickPicture, seat: int, viewer: Viewer) -> str:
    """Say that a seat has called, or that a computer has in the viewer's place."""
    mine = N_("A computer called for you") if p.stood_in else N_("You called")
    return viewer.says(seat, mine, "{name} called")
