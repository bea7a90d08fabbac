"""This module has the facts that read a Love Letter rival's card from the way in which it played.

A rival plays one of two cards and keeps the other. That choice rules nothing out, but it makes some
cards likelier than their count, which is a sign, and others less likely, which is a doubt.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import CardGroup, Step
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.rival_facts import RivalFact
from cardtable.games.loveletter.coach.trails import Trail
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.language import N_, LazyText

FAINT, WEAK, STRONG, FORCED = range(1, 5)
"""These are the strengths of signs. From STRONG on, a sign outweighs a second unseen copy."""


@dataclass(frozen=True)
class Picked(RivalFact):
    """Says from how many cards the rival has picked its own, which may be few beside another's."""

    is_few: bool

    def is_known(self) -> bool:
        played = [turn.card for turn in self.trail.turns]
        return bool(played) and cards.CHANCELLOR not in played and not self.trail.swaps

    def holds(self, state: Any) -> bool:
        return bool((state.movers[0] == self.seat).sum() >= len(self.trail.turns))

    def step(self) -> Step:
        turns = self.trail.turns
        text = N_("{Theirs} is the pick of {count} cards, *and players keep their high ones*.")
        if self.is_few:
            text = N_("{Theirs} is the pick of only {count}, *so it had fewer chances to be high*.")
        evidence = [CardGroup([turn.card for turn in turns][-9:], LazyText("played"))]
        said = self._say(text, count=len(turns) + 1)
        return Step(said, [turn.ply for turn in turns], evidence, self.seat)


@dataclass(frozen=True)
class Unchosen(RivalFact):
    """Says that the rival has had no turn with the card, and that no clue narrows it down."""

    def is_known(self) -> bool:
        return self.trail == Trail() and self.at.known[self.seat] == NO_CARD

    def holds(self, state: Any) -> bool:
        return bool(state.suspected[0, self.seat] == cards.ANY_CARD)

    def step(self) -> Step:
        text = N_("{Theirs} is just as it came from the pile, *so nothing says that it is high*.")
        princes = [turn for turn in self.at.turns if turn.card == cards.PRINCE]
        moves = [turn.ply for turn in princes if turn.target == self.seat][-1:]
        return Step(self._say(text), moves, [self._shown(self.kinds())], self.seat)


@dataclass(frozen=True)
class Reading(RivalFact):
    """Says what the card that the rival last played suggests about the one that it kept."""

    @cached_property
    def played(self) -> int:
        """Return the card played, or NO_CARD if the rival's card is not one that it chose."""
        choice = self.trail.choice
        return choice.card if choice and len({*self.count}) > 1 else NO_CARD

    def holds(self, state: Any) -> bool:
        return bool(state.discarded[0, self.seat, self.played])

    def _step(self, text: str, suggested: list[int], **words: object) -> Step:
        assert self.trail.choice
        mine = N_("You played {card} and kept the other card.")
        other = N_("{name} played {card} and kept the other card.")
        if self.played == cards.CHANCELLOR:
            mine = N_("You chose a card with the Chancellor.")
            other = N_("{name} chose a card with the Chancellor.")
        card = phrases.card(self.played)
        said = LazyText(text, clue=lambda v: v.says(self.seat, mine, other, card=card), **words)
        possible = CardGroup(suggested[-7:], LazyText("possible"))
        evidence = [CardGroup([self.played], seats=[self.seat]), possible]
        return Step(said, [self.trail.choice.ply], evidence, self.seat)


@dataclass(frozen=True)
class Sign(Reading):
    """Says that the rival's choice makes some cards likelier than their count."""

    strength: ClassVar[int]
    sentence: ClassVar[str]

    def suggests(self, card: int) -> bool:
        """Tell whether the choice speaks for this card."""
        raise NotImplementedError

    @property
    def suggested(self) -> list[int]:
        """Return the count of the cards that it speaks for."""
        return [card for card in self.count if self.suggests(card)]

    def is_known(self) -> bool:
        return self.played != NO_CARD and 0 < len(self.suggested) < len(self.count)

    def step(self) -> Step:
        return self._step(self.sentence, self.suggested)


@dataclass(frozen=True)
class PlayedCountess(Sign):
    """Says that the rival played the Countess, which some cards would have forced."""

    strength = FORCED

    def suggests(self, card: int) -> bool:
        return self.played == cards.COUNTESS and card in (cards.PRINCE, cards.KING, cards.PRINCESS)

    def step(self) -> Step:
        text = N_("{clue} *Whoever also holds {cards} has no choice.*")
        if cards.PRINCESS in self.suggested:
            text = N_("{clue} *The King or a Prince forces that, and in effect the Princess too.*")
        return self._step(text, self.suggested, cards=phrases.either(sorted({*self.suggested})))


@dataclass(frozen=True)
class GaveUpHigh(Sign):
    """Says that the rival played a Prince or the King, which is cheap only beside a higher card."""

    strength, sentence = STRONG, N_("{clue} *Giving up so high a card hints at a higher one.*")

    def suggests(self, card: int) -> bool:
        return self.played in (cards.PRINCE, cards.KING) and card > self.played


@dataclass(frozen=True)
class DaredDuel(Sign):
    """Says that the rival began a duel, which is a good bet only with a high card."""

    strength, sentence = STRONG, N_("{clue} *Whoever dares a duel often has one of the top cards.*")

    def suggests(self, card: int) -> bool:
        choice = self.trail.choice
        is_duel = bool(choice and choice.card == cards.BARON and choice.target != NOBODY)
        return is_duel and card >= cards.KING


@dataclass(frozen=True)
class ChancellorsPick(Sign):
    """Says that the rival had the choice among several cards, and so may well have a high one."""

    strength, sentence = STRONG, N_("{clue} *With that choice, players often keep a top card.*")

    def suggests(self, card: int) -> bool:
        return self.played == cards.CHANCELLOR and card >= cards.KING


@dataclass(frozen=True)
class PrincessStays(Sign):
    """Says that the rival has had two cards to choose from, and could not have played her."""

    strength, sentence = WEAK, N_("{clue} *Nobody discards the Princess, so she tends to stay.*")

    def suggests(self, card: int) -> bool:
        return self.played != cards.CHANCELLOR and card == cards.PRINCESS


@dataclass(frozen=True)
class BaronWaits(Sign):
    """Says that the rival played a card with which a Baron's duel would have been a bad bet."""

    strength = WEAK
    sentence = N_(
        "{clue} *A Baron is often kept then, as it would have to duel with that low card.*"
    )

    def suggests(self, card: int) -> bool:
        return self.played <= cards.PRIEST and card == cards.BARON


@dataclass(frozen=True)
class KingStays(Sign):
    """Says that the rival played a card that anyone would rather play than the King."""

    strength = FAINT
    sentence = N_("{clue} *The King mostly stays in hand, as a swap gives one’s card away.*")

    def suggests(self, card: int) -> bool:
        return self.played <= cards.HANDMAID and card == cards.KING


SIGNS = (
    *(PlayedCountess, GaveUpHigh, DaredDuel, ChancellorsPick),
    *(PrincessStays, BaronWaits, KingStays),
)
"""These are the kinds of sign, with the strongest first."""


@dataclass(frozen=True)
class Doubt(Reading):
    """Says that the rival would hardly have played as it did with this card."""

    card: int
    sentence: ClassVar[str]

    def speaks_against(self) -> bool:
        """Tell whether the choice speaks against the card."""
        raise NotImplementedError

    def is_known(self) -> bool:
        is_open = 0 < self.at.chance(self.seat, self.card) <= 0.4
        return self.played != NO_CARD and is_open and self.speaks_against()

    @property
    def certain(self) -> bool:
        return False

    def holds(self, state: Any) -> bool:
        return self.real(state) != self.card

    def step(self) -> Step:
        assert self.trail.choice
        names = {"card": phrases.subject(self.card), "played": phrases.subject(self.played)}
        unlikely = CardGroup([self.card], LazyText("unlikely"))
        evidence = [CardGroup([self.played], seats=[self.seat]), unlikely]
        return Step(self._say(self.sentence, **names), [self.trail.choice.ply], evidence, self.seat)


@dataclass(frozen=True)
class NoHandmaid(Doubt):
    """Says that the rival passed over a turn at which a Handmaid would have been played."""

    sentence = N_("{Theirs} was kept back, *so it is likely no Handmaid, which most play at once*.")

    def speaks_against(self) -> bool:
        return self.card == cards.HANDMAID and self.played not in (self.card, cards.CHANCELLOR)


@dataclass(frozen=True)
class NotLower(Doubt):
    """Says that the rival gave up a high card, which few do in order to keep a lower one."""

    sentence = N_("{Theirs} was kept while {played} went, *so it is likely not {card}*.")

    def speaks_against(self) -> bool:
        is_high = self.played in (cards.PRINCE, cards.KING, cards.COUNTESS)
        return is_high and self.card in (cards.SPY, cards.PRIEST, cards.BARON)


DOUBTS = (NoHandmaid, NotLower)


@dataclass(frozen=True)
class KeptHigh(Reading):
    """Says that the rival kept its card by choice, and that it likely beats this one."""

    card: int

    def is_known(self) -> bool:
        return self.played != NO_CARD and 0.5 <= self.at.above(self.seat, self.card) < 1

    @property
    def certain(self) -> bool:
        return False

    def holds(self, state: Any) -> bool:
        return self.real(state) > self.card

    def step(self) -> Step:
        text = N_("{clue} *Players keep their high cards, so it likely beats {card}.*")
        higher = sorted({card for card in self.count if card > self.card})
        return self._step(text, higher, card=phrases.card(self.card))
