"""This module turns Differenzler's own events into beats, which a client shows one by one.

A beat is one step of the animation: a picture of the table, a pause and a sound. The beats of cards
and tricks are shared by all Jass games.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardtable.engine.game import Event
from cardtable.engine.telling import Beat
from cardtable.games.jass.differenzler.rules import events
from cardtable.games.jass.telling.story import TrickPicture


@dataclass(frozen=True, kw_only=True)
class Picture(TrickPicture):
    """Adds the totals, and the predictions that the viewer knows, to the shown table."""

    before: tuple[int, ...]
    """These are the seats' totals before this hand."""
    number: int
    """This is the hand's number in its match."""
    shown: int | None
    """This is the card that the dealer has shown to set trump, or None if trump was drawn."""
    predicted: tuple[events.Predicted, ...] = ()
    revealed: events.Revealed | None = None

    def prediction(self, seat: int) -> int | None:
        """Return a seat's prediction. It is None until made, and negative while it is secret."""
        if self.revealed:
            return self.revealed.predictions[seat]
        return next((each.points for each in self.predicted if each.seat == seat), None)

    def total(self, seat: int) -> int:
        """Return a seat's total, which includes this hand once the predictions are revealed."""
        return self.before[seat] + (self.revealed.score[seat] if self.revealed else 0)


def beats(p: Picture, event: Event, turn: int, wait: float) -> Iterator[Beat[Picture]]:
    """Yield the beat for a prediction or for the revealing of all, and none for other events."""
    match event:
        case events.Predicted():
            p = replace(p, predicted=(*p.predicted, event), turn=turn)
            yield Beat(replace(p, playing=len(p.predicted) == 4), wait + 0.2, "turn")
        case events.Revealed():
            yield Beat(replace(p, revealed=event), 0.8, "chime")
