"""This module has the facts that count the cards which a Love Letter rival can hold.

A count has one entry for each unseen copy that the clues of `rival_facts` leave.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import CardGroup, Step
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.position import Position, count_group
from cardtable.games.loveletter.coach.rival_facts import RivalFact
from cardtable.games.loveletter.rules import cards
from cardtable.language import N_, LazyText


@dataclass(frozen=True)
class CountFact(RivalFact):
    """Counts the cards that the rival can hold, with an eye on one card."""

    card: int

    def is_known(self) -> bool:
        return len(self.count) > 1

    def holds(self, state: Any) -> bool:
        pile = state.pile[0, state.pile_top[0] : state.pile_end[0]].tolist()
        held = [state.held[0, seat] for seat in self.at.rivals]
        hidden = Counter([*pile, *held, state.aside[0]])
        return self.real(state) in self.count and Counter(self.count) <= hidden

    def _step(self, text: str, telling: list[int], **words: object) -> Step:
        said = self._say(text, total=len(self.count), count=len(telling), **words)
        return Step(said, (), count_group(self.count, telling, LazyText("possible")), self.seat)


@dataclass(frozen=True)
class GuessOdds(CountFact):
    """Says how many of the cards that the rival can hold a guess would hit."""

    def is_known(self) -> bool:
        return super().is_known() and self.card in self.count and self.card != cards.GUARD

    def step(self) -> Step:
        copies = [card for card in self.count if card == self.card]
        text = N_("{Theirs} is one of {total} possible cards, *and one of those is {card}*.")
        if len(copies) == 2:
            text = N_("{Theirs} is one of {total} possible cards, *and two of those are {cards}*.")
            return self._step(text, copies, cards=phrases.plural(self.card))
        return self._step(text, copies, card=phrases.subject(self.card))


@dataclass(frozen=True)
class DuelOdds(CountFact):
    """Says how many of the cards that the rival can hold are above and below one of the seat's."""

    def step(self) -> Step:
        text = N_(
            "{Theirs} is one of {total} possible cards: "
            "*{card} beats {lower} of them and loses to {count}*."
        )
        higher = [card for card in self.count if card > self.card]
        lower = sum(card < self.card for card in self.count)
        if len(higher) == len(self.count):
            text = N_("{Theirs} is one of {total} possible cards, *and {card} loses to each*.")
        return self._step(text, higher, card=phrases.subject(self.card), lower=lower)


def _whereabouts(at: Position, card: int) -> tuple[list[int], list[CardGroup]]:
    """Return the plies at which copies of a card fell, and all its copies as evidence."""
    groups = (
        CardGroup([card] * int((at.view.face_up[0] == card).sum()), LazyText("face up")),
        CardGroup([card] * at.hand.count(card), LazyText("in hand")),
        CardGroup([card] * at.out.count(card), LazyText("still out")),
    )
    moves = [turn.ply for turn in at.turns if card in (turn.card, turn.fallen)]
    return moves, [group for group in groups if group.cards]


@dataclass(frozen=True)
class Gone(RivalFact):
    """Says that the seat knows the place of every copy of a card, and none is with the rival."""

    card: int

    def is_known(self) -> bool:
        return self.card not in self.kinds()

    def holds(self, state: Any) -> bool:
        return self.real(state) != self.card

    def step(self) -> Step:
        moves, evidence = _whereabouts(self.at, self.card)
        text = N_("Every copy is accounted for, *so {theirs} can’t be {card}*.")
        if self.card not in self.at.out and self.card not in self.at.hand:
            copies = sum(len(group.cards) for group in evidence)
            if copies == 2:
                text = N_("Both {cards} lie face up, *so {theirs} can’t be one*.")
                said = self._say(text, cards=phrases.plural(self.card))
                return Step(said, moves, evidence, self.seat)
            if copies == 1:
                text = N_("The only copy lies face up, *so {theirs} can’t be {card}*.")
        elif self.card in self.at.hand and self.card >= cards.KING:
            text = N_("The only copy is in the guesser’s own hand, *so {theirs} can’t be {card}*.")
        return Step(self._say(text, card=phrases.subject(self.card)), moves, evidence, self.seat)


@dataclass(frozen=True)
class Single(RivalFact):
    """Says that only one copy of a card is unseen."""

    card: int

    def is_known(self) -> bool:
        return self.at.unseen.count(self.card) == 1 == self.count.count(self.card)

    def holds(self, state: Any) -> bool:
        return self.card in (*state.held[0], *state.pile[0, state.pile_top[0] :], state.aside[0])

    def step(self) -> Step:
        moves, evidence = _whereabouts(self.at, self.card)
        text = N_("The other copy is accounted for, *so {card} is unseen only once*.")
        if sum(len(group.cards) for group in evidence) == 1:
            text = N_("The deck has no second copy, *so {card} is unseen only once*.")
        return Step(self._say(text, card=phrases.subject(self.card)), moves, evidence)
