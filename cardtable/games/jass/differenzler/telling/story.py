"""A Differenzler hand as a row of pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardtable.engine.game import Event
from cardtable.engine.telling import Beat
from cardtable.games.jass.differenzler.rules import events
from cardtable.games.jass.telling.story import TrickPicture


@dataclass(frozen=True, kw_only=True)
class Picture(TrickPicture):
    """With the predictions that the viewer knows."""

    before: tuple[int, ...]
    """The totals before this hand."""
    number: int
    """Of the hand in its match."""
    shown: int | None
    predicted: tuple[events.Predicted, ...] = ()
    revealed: events.Revealed | None = None

    def prediction(self, seat: int) -> int | None:
        """None until it is made, and negative while it is hidden."""
        if self.revealed:
            return self.revealed.predictions[seat]
        return next((each.points for each in self.predicted if each.seat == seat), None)

    def total(self, seat: int) -> int:
        """With this hand, once it is revealed."""
        return self.before[seat] + (self.revealed.score[seat] if self.revealed else 0)


def beats(p: Picture, event: Event, turn: int, wait: float) -> Iterator[Beat[Picture]]:
    """For a prediction, and for all of them coming to light."""
    match event:
        case events.Predicted():
            p = replace(p, predicted=(*p.predicted, event), turn=turn)
            yield Beat(replace(p, playing=len(p.predicted) == 4), wait + 0.2, "turn")
        case events.Revealed():
            yield Beat(replace(p, revealed=event), 0.8, "chime")
