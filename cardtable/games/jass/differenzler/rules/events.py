"""The events of a Differenzler hand, which the screens show. They are made from views alone.

Each seat predicts its card points, aloud in the open game and hidden in the secret one. After nine
tricks it scores by how far it missed.
"""

from cardtable.engine.game import Event
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.events import card_played


class Dealt(Event, frozen=True):
    """A hand begins, with the viewer's cards, the trump, and how the match stands."""

    first: int
    hand: tuple[int, ...]
    trump: int
    shown: int | None
    """This is the dealer's card that gives the trump, in the open game."""
    totals: tuple[int, ...]
    hands_left: int


class Predicted(Event, frozen=True):
    """A seat predicts. `points` is NOT_YET for a prediction that the viewer may not know."""

    seat: int
    points: int


class Revealed(Event, frozen=True):
    """The last trick is over, and every seat's prediction and result become known."""

    predictions: tuple[int, ...]
    card_points: tuple[int, ...]
    score: tuple[int, ...]


def revealed(view: View) -> Revealed:
    """Return the event that ends a finished hand."""
    return Revealed(*(tuple(a[0].tolist()) for a in (view.heard, view.card_points, view.score)))


def events(before: View | None, after: View) -> list[Event]:
    """Return what happened between two views of one row. `before` is None at the deal."""
    if before is None:
        hand, totals = tuple(cards_in(int(after.hand[0]))), tuple(after.totals[0].tolist())
        shown = next(iter(cards_in(int(after.shown.sum()))), None)
        first, trump, left = (int(a[0]) for a in (after.first, after.contract, after.hands_left))
        return [Dealt(first, hand, trump, shown, totals, left)]
    if before.predicting[0]:
        seat = int(before.turn[0])
        points = after.prediction[0] if seat == after.seat[0] else after.heard[0, seat]
        return [Predicted(seat, int(points))]
    return card_played(before, after) + ([revealed(after)] if after.finished[0] else [])
