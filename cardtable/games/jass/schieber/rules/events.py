"""The events of a Schieber hand, which the screens show. They are made from a seat's views alone.

The forehand calls the contract or pushes. Melds (runs, and fours of a rank) and Stöck (the king and
queen of trumps) score beside the tricks.
"""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.events import card_played
from cardtable.games.jass.partnership.melds import Meld, melds_in
from cardtable.games.jass.partnership.state import Sum, View


class Dealt(Event, frozen=True):
    """A hand begins, with the forehand, the viewer's cards and the match's score so far."""

    first: int
    hand: tuple[int, ...]
    totals: tuple[int, ...]


class Pushed(Event, frozen=True):
    """The forehand leaves the call to its partner."""

    seat: int


class Called(Event, frozen=True):
    """The contract is settled, and with it the multiplier."""

    seat: int
    call: int
    multiplier: int


class MeldsShown(Event, frozen=True):
    """The team with the best meld shows all of its own, after the first trick."""

    melds: tuple[tuple[Meld, ...], ...]
    """This holds the melds of each seat."""


class StoeckShown(Event, frozen=True):
    """The king and queen of trumps have both been played, or they win the match."""

    seat: int


class Scored(Event, frozen=True):
    """A team scores the points of one source."""

    team: int
    source: Sum
    points: int
    """These are not yet multiplied."""


def events(before: View | None, after: View) -> list[Event]:
    """Return what happened between two views of one row. `before` is None at the deal."""
    if before is None:
        hand = tuple(cards_in(int(after.hand[0])))
        return [Dealt(int(after.first[0]), hand, tuple(after.totals[0].tolist()))]
    seat, contract, count = int(before.turn[0]), int(after.contract[0]), int(after.played_count[0])
    if contract < 0:
        return [Pushed(seat)]
    if count == 0:
        return [Called(seat, int(after.call[0]), int(after.multiplier[0]))]
    seen = card_played(before, after, int(after.announced[0, seat]) if count <= 4 else 0)
    return seen if count % 4 else seen + _scoring(before, after)


def _scoring(before: View, after: View) -> list[Event]:
    """Return the events of all that a complete trick scored, in the order of the scoring."""
    seen: list[Event] = []
    late = Sum.MELDS if after.trick_first[0] else None
    for source in sorted(Sum, key=lambda source: source == late):
        for team, points in enumerate((after.sums - before.sums)[0, :, source].tolist()):
            if not points:
                continue
            if source == Sum.STOECK:
                seen.append(StoeckShown(int(after.stoeck_seat[0])))
            elif source == Sum.MELDS:
                schieber, shown = bool(after.schieber_melds[0]), after.shown[0].tolist()
                seen.append(MeldsShown(tuple(tuple(melds_in(cards, schieber)) for cards in shown)))
            seen.append(Scored(team, source, points))
    return seen
