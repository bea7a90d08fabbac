"""A poor and a better move in a Jass of two teams, as the coach's ideas and causes read them.

The base class has each move's facts, which are means over a review's rollouts. This module adds the
position, and the names that fill the placeholders of a sentence. The facts "match" and
"match_against" say that the seat's team, or the other, takes all nine tricks.
"""

from functools import cached_property
from typing import Any

from cardtable.engine.idea import Pair
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.cards import MATCH_BONUS, suit_of
from cardtable.games.jass.partnership.moves import CALLED, FIRST_CALL
from cardtable.games.jass.partnership.position_facts import CountedFacts
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.telling.words import call_name, card_name, contract_name

_CAUSE_SHARE = 0.4
"""A cause must account for this share of the gap between two moves."""


class CardFacts:
    """Gives each attribute of `CountedFacts` as a plain value for one card of a single position."""

    def __init__(self, position: CountedFacts, card: int) -> None:
        self._position, self.card, self.suit = position, card, suit_of(card)

    def __getattr__(self, name: str) -> Any:
        row = getattr(self._position, name)[0]
        return row[self.card if len(row) > 1 else 0].item()


class JassPair(Pair):
    """Has the two moves' cards as `poor` and `better`, and what holds for any card as `table`."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.view, self.contract = view, int(view.contract[0])
        self.calling = self.contract < 0

    @cached_property
    def _position(self) -> CountedFacts:
        return CountedFacts(self.view)

    def card(self, card: int) -> CardFacts:
        """Return the facts of any card, as the seat sees it."""
        return CardFacts(self._position, card)

    @property
    def poor(self) -> CardFacts:
        return self.card(self.options[0].move)

    @property
    def better(self) -> CardFacts:
        return self.card(self.options[1].move)

    @property
    def table(self) -> CardFacts:
        return self.card(0)

    @property
    def leading(self) -> bool:
        return not self.calling and bool(self.table.leading)

    @property
    def following(self) -> bool:
        return not self.calling and not self.table.leading

    def name(self, move: int) -> object:
        """Return the name of a card or a call, as a function of whoever reads the sentence."""
        if move < FIRST_CALL:
            return lambda viewer: card_name(viewer, move, self.contract)
        return lambda viewer: call_name(viewer, CALLED[move]) if CALLED[move] >= 0 else ""

    def suit(self, suit: int) -> object:
        """Return the name of a suit, as a function of whoever reads the sentence."""
        return lambda viewer: contract_name(viewer, suit)

    def words(self) -> dict[str, object]:
        return {"poor": self.name(self.options[0].move), "better": self.name(self.options[1].move)}

    def bonus(self, fact: str) -> float:
        """Return the points that the better move gains through "match" or "match_against"."""
        sign = (1 if fact == "match" else -1) * (not self.view.no_match_bonus[0])
        return sign * MATCH_BONUS * self.gain(fact)

    def accounts_for_it(self, points: float) -> bool:
        """Return whether so many points of lead are a fair part of the better move's gain."""
        whole = 2 * self.gain("card_points") + self.bonus("match") + self.bonus("match_against")
        return points >= max(_CAUSE_SHARE * whole, 1)
