"""What a seat sees happen in a Jass hand."""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import POINTS, cards_in
from cardtable.games.jass.schieber.rules.melds import Meld, melds_in
from cardtable.games.jass.schieber.rules.state import Sum
from cardtable.games.jass.schieber.rules.view import View


class Dealt(Event, frozen=True):
    """The viewer's cards, the forehand, and the match's score so far."""

    first: int
    hand: tuple[int, ...]
    totals: tuple[int, ...]


class Pushed(Event, frozen=True):
    """The forehand leaves the call to its partner."""

    seat: int


class Called(Event, frozen=True):
    """The contract is settled, and with it the multiplier."""

    seat: int
    contract: int
    multiplier: int


class Played(Event, frozen=True):
    """A card falls. `taker` is winning the trick after it."""

    seat: int
    card: int
    taker: int
    announced: int
    """The points of the seat's best meld, with its first card; else 0."""


class TrickTaken(Event, frozen=True):
    """Four cards have fallen."""

    seat: int
    points: int
    """The cards' own, without a bonus."""


class MeldsShown(Event, frozen=True):
    """After the first trick, by the team with the best one."""

    melds: tuple[tuple[Meld, ...], ...]
    """By seat."""


class StoeckShown(Event, frozen=True):
    """The king and queen of trumps have both fallen, or win the match."""

    seat: int


class Scored(Event, frozen=True):
    """One sum goes on the slate."""

    team: int
    source: Sum
    points: int
    """Unmultiplied."""


def events(before: View | None, after: View) -> list[Event]:
    """Between two views of one row; `before` is None at the deal."""
    if before is None:
        hand = tuple(cards_in(int(after.hand[0])))
        return [Dealt(int(after.first[0]), hand, tuple(after.totals[0].tolist()))]
    seat, contract, count = int(before.turn[0]), int(after.contract[0]), int(after.played_count[0])
    if contract < 0:
        return [Pushed(seat)]
    if count == 0:
        return [Called(seat, contract, int(after.multiplier[0]))]
    card, taker = int(after.plays[0, count - 1]), int(after.taker[0])
    played = Played(seat, card, taker, int(after.announced[0, seat]) if count <= 4 else 0)
    if count % 4:
        return [played]
    pot = int(before.pot[0] + POINTS[contract, card])
    return [played, TrickTaken(taker, pot), *_scoring(before, after)]


def _scoring(before: View, after: View) -> list[Event]:
    seen: list[Event] = []
    for source in Sum:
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
