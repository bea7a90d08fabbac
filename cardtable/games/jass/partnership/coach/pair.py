"""Two moves of a Schieber position, and the causes that the playouts may show for their gap."""

from functools import cached_property
from typing import Any

from cardtable.engine.idea import Pair
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.cards import MATCH_BONUS, suit_of
from cardtable.games.jass.partnership.coach.facts import home
from cardtable.games.jass.partnership.moves import CALLED, FIRST_CALL
from cardtable.games.jass.partnership.position_facts import CountedFacts
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.telling.words import call_name, card_name, contract_name
from cardtable.language import N_, LazyText

_A_CAUSE = 0.4
"""The share of the gap between two moves that a cause must account for."""


class Card:
    """One card's column of a reading, with the facts that all cards share."""

    def __init__(self, reading: CountedFacts, card: int) -> None:
        self._reading, self.card, self.suit = reading, card, suit_of(card)

    def __getattr__(self, name: str) -> Any:
        row = getattr(self._reading, name)[0]
        return row[self.card if len(row) > 1 else 0].item()


class JassPair(Pair):
    """`poor` and `better` are cards, and `table` reads what is true of neither in particular."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.view, self.contract = view, int(view.contract[0])
        self.calling = self.contract < 0

    @cached_property
    def _reading(self) -> CountedFacts:
        return CountedFacts(self.view)

    def card(self, card: int) -> Card:
        """Any card, as the seat reads it."""
        return Card(self._reading, card)

    @property
    def poor(self) -> Card:
        return self.card(self.options[0].move)

    @property
    def better(self) -> Card:
        return self.card(self.options[1].move)

    @property
    def table(self) -> Card:
        return self.card(0)

    @property
    def leading(self) -> bool:
        return not self.calling and bool(self.table.leading)

    @property
    def following(self) -> bool:
        return not self.calling and not self.table.leading

    def name(self, move: int) -> object:
        """Of a card or a call, for a gap."""
        if move < FIRST_CALL:
            return lambda viewer: card_name(viewer, move, self.contract)
        return lambda viewer: call_name(viewer, CALLED[move]) if CALLED[move] >= 0 else ""

    def suit(self, suit: int) -> object:
        """Its name, for a gap."""
        return lambda viewer: contract_name(viewer, suit)

    def words(self) -> dict[str, object]:
        return {"poor": self.name(self.options[0].move), "better": self.name(self.options[1].move)}

    def bonus(self, fact: str) -> float:
        """What the better move gains through "match" or "match_against"."""
        sign = (1 if fact == "match" else -1) * (not self.view.no_match_bonus[0])
        return sign * MATCH_BONUS * self.gain(fact)

    def accounts_for_it(self, points: float) -> bool:
        """Whether so many points of lead are a fair part of all that the better move gains."""
        whole = 2 * self.gain("card_points") + self.bonus("match") + self.bonus("match_against")
        return points >= max(_A_CAUSE * whole, 1)


def takes_trick(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes this trick in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("trick")) if p.gain("trick") >= 0.15 else None


def gets_trumped(p: JassPair) -> LazyText | None:
    text = N_("The {poor} is trumped in *{less}%* of deals.")
    return p.say(text, **p.chances("trumped")) if p.gain("trumped") <= -0.1 else None


def draws_them(p: JassPair) -> LazyText | None:
    text = N_("In *{more}%* of deals that leaves the opponents without a trump.")
    return p.say(text, **p.chances("drawn")) if p.gain("drawn") >= 0.15 else None


def reaches_partner(p: JassPair) -> LazyText | None:
    text = N_("Your partner then gets the lead in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("partner")) if p.gain("partner") >= 0.12 else None


def gains_now(p: JassPair) -> LazyText | None:
    text = N_("That brings your side about *{points} points* more from this trick.")
    points = p.gain("trick_points")
    return (
        p.say(text, points=round(points)) if points >= 2 and p.accounts_for_it(2 * points) else None
    )


def gains_later(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes about *{points} points* more in the tricks to come.")
    points = p.gain("card_points") - p.gain("trick_points")
    if p.gain("trick_points") <= -2:
        text = N_("That gives up points now, but your side ends with about *{points} points* more.")
        points = p.gain("card_points")
    borne_out = points >= 2 and p.accounts_for_it(2 * points)
    return p.say(text, points=round(points)) if borne_out else None


def comes_home(p: JassPair, card: int | None = None) -> LazyText | None:
    """That card or, without one, the poor move's."""
    card = p.options[0].move if card is None else card
    text = N_("Your side then gets the {card} in *{more}%* of deals, instead of {less}%.")
    if p.gain(home(card)) >= 0.2:
        return p.say(text, card=p.name(card), **p.chances(home(card)))
    return None


def makes_match(p: JassPair) -> LazyText | None:
    text = N_("Your side then takes all nine tricks in *{more}%* of deals, instead of {less}%.")
    borne_out = p.gain("match") >= 0.04 and p.accounts_for_it(p.bonus("match"))
    return p.say(text, **p.chances("match")) if borne_out else None


def stops_match(p: JassPair) -> LazyText | None:
    text = N_("The opponents then take all nine tricks in *{more}%* of deals, instead of {less}%.")
    borne_out = p.gain("match_against") <= -0.04 and p.accounts_for_it(p.bonus("match_against"))
    return p.say(text, **p.chances("match_against")) if borne_out else None


def wins_match(p: JassPair) -> LazyText | None:
    text = N_("You then win the match in this hand in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("won")) if p.gain("won") >= 0.05 else None


LATER = makes_match, stops_match, gains_later
"""The causes that lie beyond this trick."""
