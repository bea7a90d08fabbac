"""Tricks as a row of pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.telling import Beat, EarlierHands
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import LAST_TRICK_BONUS, NO_CONTRACT
from cardtable.games.jass.events import Played, TrickTaken


@dataclass(frozen=True, kw_only=True)
class TrickPicture:
    """The table as the viewer has been shown it so far."""

    first: int
    hand: tuple[int, ...]
    turn: int
    call: int = NO_CONTRACT
    caller: int = NOBODY
    turned: int = 0
    playing: bool = False
    """Whether the time for cards has come."""
    trick: tuple[Played, ...] = ()
    gathering: bool = False
    last_trick: tuple[Played, ...] = ()
    taken: tuple[TrickTaken, ...] = ()
    over: bool = False
    winners: tuple[int, ...] = ()
    """The sides that have won the match."""
    news: Event | None = None
    log: tuple[Event, ...] = ()
    earlier: EarlierHands | tuple[()] = ()
    """The hands of the match before this one, for the score sheet."""

    @property
    def contract(self) -> int:
        """The one that settles the card points."""
        return int(OPENING[self.call]) if self.call >= 0 else NO_CONTRACT

    @property
    def direction(self) -> int:
        """The contract by which the open trick is taken."""
        return self.contract ^ (self.turned >> self.trick_number - 1 & 1)

    @property
    def trick_number(self) -> int:
        """Of the open trick, or of the last."""
        return min(len(self.taken) + 1, 9)

    def tricks(self, team: int) -> int:
        """How many it has taken."""
        return sum(taken.seat % 2 == team for taken in self.taken)

    def card_points(self, *seats: int) -> int:
        """What they have taken together, with the last trick's five."""
        points = sum(taken.points for taken in self.taken if taken.seat in seats)
        return points + LAST_TRICK_BONUS * (len(self.taken) == 9 and self.taken[-1].seat in seats)

    def cards_held(self, seat: int) -> int:
        """How many backs to draw."""
        return 9 - len(self.taken) - any(played.seat == seat for played in self.trick)


PictureT = TypeVar("PictureT", bound=TrickPicture)


def trick_beats(p: PictureT, event: Event, turn: int, wait: float) -> Iterator[Beat[PictureT]]:
    """For a card or a finished trick, and none for any other event."""
    match event:
        case Played(card=card):
            hand = tuple(held for held in p.hand if held != card)
            p = replace(p, hand=hand, trick=(*p.trick, event))
            if len(p.trick) == 4:
                yield Beat(replace(p, turn=NOBODY), 1.15, "card", still=True)
            else:
                yield Beat(replace(p, turn=turn), wait, "card")
        case TrickTaken():
            yield Beat(replace(p, gathering=True), 0.32, "gather")
            yield Beat(replace(p, trick=(), last_trick=p.trick, taken=(*p.taken, event)))
