"""A Jass hand as a row of pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardtable.engine.batch import NOBODY
from cardtable.engine.game import Event
from cardtable.engine.telling import Beat, Update
from cardtable.games.jass.cards import NO_CONTRACT
from cardtable.games.jass.events import Played, TrickTaken
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.schieber.rules.melds import Meld
from cardtable.games.jass.schieber.rules.state import Sum
from cardtable.games.jass.schieber.rules.view import View


@dataclass(frozen=True)
class Picture:
    """The table as the viewer has been shown it so far."""

    first: int
    hand: tuple[int, ...]
    before: tuple[int, ...]
    """The totals before this hand."""
    turn: int
    pushed: bool = False
    caller: int = NOBODY
    contract: int = NO_CONTRACT
    multiplier: int = 0
    trick: tuple[Played, ...] = ()
    gathering: bool = False
    last_trick: tuple[Played, ...] = ()
    taken: tuple[TrickTaken, ...] = ()
    announced: tuple[tuple[int, int], ...] = ()
    melds: tuple[tuple[Meld, ...], ...] = ()
    stoeck: int = NOBODY
    scored: tuple[events.Scored, ...] = ()
    news: Event | None = None
    log: tuple[Event, ...] = ()

    @property
    def trick_number(self) -> int:
        """Of the open trick, or of the last."""
        return min(len(self.taken) + 1, 9)

    def tricks(self, team: int) -> int:
        """How many it has taken."""
        return sum(taken.seat % 2 == team for taken in self.taken)

    def cards_held(self, seat: int) -> int:
        """How many backs to draw."""
        return 9 - len(self.taken) - any(played.seat == seat for played in self.trick)

    def points(self, team: int, *sources: Sum) -> int:
        """Unmultiplied."""
        return sum(s.points for s in self.scored if s.team == team and s.source in (sources or Sum))

    def total(self, team: int) -> int:
        """In the match."""
        return self.before[team] + self.multiplier * self.points(team)


def _beats(p: Picture, event: Event, me: int, turn: int) -> Iterator[Beat[Picture]]:
    p = replace(p, news=event, log=(*p.log, event))
    wait = 0.25 if turn == me else 0.65
    match event:
        case events.Pushed():
            yield Beat(replace(p, pushed=True, turn=turn), wait + 0.6, "turn")
        case events.Called(seat, contract, multiplier):
            p = replace(p, caller=seat, contract=contract, multiplier=multiplier, turn=turn)
            yield Beat(p, wait + 0.6, "chime")
        case Played(seat, card, _, announced):
            hand = tuple(held for held in p.hand if held != card)
            p = replace(p, hand=hand, trick=(*p.trick, event))
            if announced:
                p, wait = replace(p, announced=(*p.announced, (seat, announced))), wait + 0.5
            if len(p.trick) == 4:
                yield Beat(replace(p, turn=NOBODY), 1.15, "card", still=True)
            else:
                yield Beat(replace(p, turn=turn), wait, "card")
        case TrickTaken():
            yield Beat(replace(p, gathering=True), 0.32, "gather")
            yield Beat(replace(p, trick=(), last_trick=p.trick, taken=(*p.taken, event)))
        case events.MeldsShown(melds):
            yield Beat(replace(p, melds=melds), 2.2 + 0.5 * sum(map(len, melds)), "chime", True)
        case events.StoeckShown(seat):
            yield Beat(replace(p, stoeck=seat), 1.4, "chime")
        case events.Scored():
            yield Beat(replace(p, scored=(*p.scored, event)))


def tell(picture: Picture | None, update: Update[View], me: int) -> list[Beat[Picture]]:
    """The beats of a deal or a move."""
    turn, first = int(update.view.turn[0]), update.events[0]
    if isinstance(first, events.Dealt):
        dealt = Picture(first.first, first.hand, first.totals, turn)
        return [Beat(dealt, 0.7 if turn == me else 1.4, "deal")]
    assert picture is not None
    beats: list[Beat[Picture]] = []
    for event in update.events:
        beats += _beats(beats[-1].picture if beats else picture, event, me, turn)
    if len(update.events) > 1:
        beats.append(Beat(replace(beats[-1].picture, turn=turn, news=None), 0.3 * (turn != me)))
    return beats
