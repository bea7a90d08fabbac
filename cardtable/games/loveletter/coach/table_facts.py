"""This module has Love Letter's facts about the seat's own cards, the pile and the cards still out.

A card is *out* if it is neither face up nor in the seat's hand, so a rival may hold or draw it.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import CardGroup, Step
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.position import LetterFact, Play, count_group
from cardtable.games.loveletter.coach.rival_facts import look_at
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.language import N_, LazyText


def _really_out(state: Any) -> list[int]:
    pile = state.pile[0, state.pile_top[0] : state.pile_end[0]].tolist()
    held = [card for seat, card in enumerate(state.held[0].tolist()) if seat != state.turn[0]]
    return sorted(card for card in (*pile, *held, int(state.aside[0])) if card != NO_CARD)


@dataclass(frozen=True)
class Exposed(LetterFact):
    """Says that a rival knows the card that the seat held before its draw."""

    knower: int

    def is_known(self) -> bool:
        return self.knower in self.at.knowers

    def holds(self, state: Any) -> bool:
        return bool(state.possible[0, self.knower, self.at.seat] == 1 << self.at.hand[0])

    def step(self) -> Step:
        at, turn = self.at, look_at(self.at, self.at.seat, self.knower)
        text = {
            cards.PRIEST: N_("A Priest looked at {mine}: *{knows}*."),
            cards.BARON: N_("A Baron’s duel ended in a tie: *{knows}*."),
            cards.KING: N_("A King swapped the cards: *{knows}*."),
            NO_CARD: N_("The moves so far have given {mine} away: *{knows}*."),
        }[turn.card if turn else NO_CARD]
        knows = phrases.knows(self.knower, at.hand[0])
        said = LazyText(text, mine=phrases.card_of(at.seat), knows=knows)
        shown = [CardGroup([turn.card], seats=[turn.seat])] if turn else []
        evidence = [*shown, CardGroup(at.hand[:1], seats=[at.seat])]
        tag = LazyText("Knows the card")
        return Step(said, [turn.ply] if turn else [], evidence, self.knower, tag)


@dataclass(frozen=True)
class Danger(LetterFact):
    """Says how many Guards, Barons or Princes are out, which could put this card's holder out."""

    attacker: int
    card: int

    def is_known(self) -> bool:
        can_hit = {
            cards.GUARD: self.card != cards.GUARD,
            cards.BARON: NO_CARD < self.card < max(self.at.out),
            cards.PRINCE: self.card == cards.PRINCESS,
        }[self.attacker]
        return can_hit and self.attacker in self.at.out and self.at.pile > 0

    def holds(self, state: Any) -> bool:
        return _really_out(state) == self.at.out

    def _copies(self, viewer: Viewer) -> str:
        count = self.at.out.count(self.attacker)
        if self.attacker == cards.GUARD:
            return viewer.counted("One Guard is still out", "{count} Guards are still out", count)
        if self.attacker == cards.BARON:
            return viewer.counted("One Baron is still out", "{count} Barons are still out", count)
        return viewer.counted("One Prince is still out", "{count} Princes are still out", count)

    def step(self) -> Step:
        at, out = self.at, self.at.out
        text = {
            cards.GUARD: N_("{copies}, *and one right guess puts a player out*."),
            cards.BARON: N_("{copies}, *and {card} loses a duel to {count} of the {total} cards*."),
            cards.PRINCE: N_("{copies}, *and a Prince forces the Princess down*."),
        }[self.attacker]
        higher, card = sum(each > self.card for each in out), phrases.subject(self.card)
        said = LazyText(text, copies=self._copies, card=card, count=higher, total=len(out))
        moves = [turn.ply for turn in at.turns if self.attacker in (turn.card, turn.fallen)]
        return Step(said, moves, count_group(out, [self.attacker], LazyText("still out")))


@dataclass(frozen=True)
class Rank(LetterFact):
    """Says how many of the cards that are out one of the seat's cards beats, and maybe another."""

    card: int
    other: int = NO_CARD

    def is_known(self) -> bool:
        return self.other == NO_CARD or self.at.beaten_by(self.card) > self.at.beaten_by(self.other)

    def holds(self, state: Any) -> bool:
        return _really_out(state) == self.at.out

    def step(self) -> Step:
        at, text = self.at, N_("Of the {total} cards still out, *{card} beats {count}*.")
        if self.other != NO_CARD:
            text = N_("Of the {total} cards still out, *{card} beats {count}, and {other} {less}*.")
        elif at.beaten_by(self.card) == len(at.out):
            text = N_("Of the {total} cards still out, *{card} beats every one*.")
        elif not at.beaten_by(self.card):
            text = N_("Of the {total} cards still out, *{card} beats none*.")
        counts = {"count": at.beaten_by(self.card), "less": at.beaten_by(self.other)}
        names = {"card": phrases.subject(self.card), "other": phrases.subject(self.other)}
        lower = [card for card in at.out if self.other <= card < self.card]
        evidence = count_group(at.out, lower or at.out, LazyText("still out"))
        return Step(LazyText(text, total=len(at.out), **counts, **names), (), evidence)


@dataclass(frozen=True)
class PileLeft(LetterFact):
    """Says how near the showdown is, at which the highest card wins."""

    def is_known(self) -> bool:
        return True

    def holds(self, state: Any) -> bool:
        return bool(state.pile_size[0] + state.to_return[0] == self.at.pile)

    def _cards(self, viewer: Viewer) -> str:
        return viewer.counted("{count} card", "{count} cards", self.at.pile)

    def step(self) -> Step:
        text = N_("The pile has {cards} left, *and when it runs out the highest card wins*.")
        if self.at.view.to_return[0]:
            text = N_("The pile will have {cards}, *and when it runs out the highest card wins*.")
        elif not self.at.pile:
            text = N_("The pile is empty, *so after this move the highest card wins*.")
        elif self.at.is_last_turn:
            text = N_("The pile has just {cards} left, *so the highest card is about to win*.")
        evidence = [CardGroup(sorted(self.at.hand), LazyText("in hand"))]
        return Step(LazyText(text, cards=self._cards), (), evidence)


@dataclass(frozen=True)
class LastDraw(LetterFact):
    """Says that a Prince would have the pile's last card drawn."""

    def is_known(self) -> bool:
        at = self.at
        return at.pile == 1 and cards.PRINCE in at.hand and not at.view.to_return[0]

    def holds(self, state: Any) -> bool:
        return bool(state.pile_size[0] == 1)

    def step(self) -> Step:
        text = LazyText(
            "One card is left in the pile, *so a Prince’s draw ends the round at once*."
        )
        return Step(text, (), [CardGroup([cards.PRINCE], seats=[self.at.seat])])


@dataclass(frozen=True)
class AllProtected(LetterFact):
    """Says that no rival can be targeted."""

    def is_known(self) -> bool:
        return bool(self.at.view.protected[0, self.at.rivals].all())

    def holds(self, state: Any) -> bool:
        return bool((state.alive & ~state.protected).sum() == 1)

    def step(self) -> Step:
        at = self.at
        text = LazyText("Every rival is behind a Handmaid, *so nobody else can be targeted now*.")
        last = {turn.seat: turn.ply for turn in at.turns}
        evidence = [CardGroup([cards.HANDMAID] * len(at.rivals), seats=at.rivals)]
        return Step(text, sorted(last[seat] for seat in at.rivals), evidence)


_EFFECTS = {
    cards.SPY: N_("The Spy does nothing now, *but can earn a token at the end*."),
    cards.GUARD: N_("A Guard that names a rival’s card *puts that rival out*."),
    cards.PRIEST: N_("The Priest shows a rival’s card, *and {kept} stays in hand*."),
    cards.BARON: N_("The Baron duels with the card that stays in hand, *and that is {kept}*."),
    cards.HANDMAID: N_("Behind the Handmaid *a player can’t be targeted until their next turn*."),
    cards.PRINCE: N_("The Prince makes a rival *discard their card, and the Princess is fatal*."),
    cards.CHANCELLOR: N_("The Chancellor draws two cards, *so one keeps the best of three*."),
    cards.KING: N_("The King hands {given} to a rival, *who also knows the card that comes back*."),
    cards.PRINCESS: N_("Whoever lays the Princess down *is out at once*."),
}


@dataclass(frozen=True)
class Effect(LetterFact):
    """Says what the rules make of a move with these cards in hand."""

    play: Play
    is_about_keeping: bool = False
    """If this is true, it says only which card stays in hand."""

    def is_known(self) -> bool:
        return self.play.kept in self.at.hand

    def holds(self, state: Any) -> bool:
        hand = {state.held[0, self.at.seat], *state.drawn[0], NO_CARD}
        return {self.play.card, self.play.kept} <= hand

    def step(self) -> Step:
        play = self.play
        is_idle = play.card in cards.AIMED_AT_RIVALS and play.rival == NOBODY
        is_idle |= play.card == cards.CHANCELLOR and not self.at.pile
        text = _EFFECTS.get(play.card, N_("Playing {card} *leaves {given} in hand*."))
        if play.card == NO_CARD:
            text = N_("After the Chancellor one card stays, *and the rest goes under the pile*.")
        elif play.card == cards.CHANCELLOR and self.at.pile in (1, 2):
            text = N_("The Chancellor draws the whole pile, *and so decides who gets which card*.")
        elif play.on_itself:
            text = N_("The Prince on its own player *throws {given} away for a new card*.")
        elif self.is_about_keeping or is_idle:
            text = N_("Playing {card} *leaves {given} in hand*.")
        given, kept = phrases.card(play.kept), phrases.subject(play.kept)
        said = LazyText(text, card=phrases.card(play.card), given=given, kept=kept)
        hand = sorted(self.at.hand)
        stresses_kept = play.card == NO_CARD or text == _EFFECTS[cards.BARON]
        telling = hand.index(play.kept if stresses_kept else play.card)
        return Step(said, (), [CardGroup(hand, LazyText("in hand"), ringed=[telling])])


@dataclass(frozen=True)
class Rule(LetterFact):
    """Says the rule for a Guard, the Countess or the Princess in the seat's hand."""

    card: int

    def is_known(self) -> bool:
        is_forced = bool({cards.KING, cards.PRINCE} & {*self.at.hand})
        return self.card in self.at.hand and (self.card != cards.COUNTESS or is_forced)

    def holds(self, state: Any) -> bool:
        return self.card in (state.held[0, self.at.seat], *state.drawn[0])

    def step(self) -> Step:
        text = {
            cards.GUARD: N_("No Guard may name a Guard, *so that card can’t be guessed*."),
            cards.COUNTESS: N_("Beside the King or a Prince, *the Countess must be played*."),
            cards.PRINCESS: _EFFECTS[cards.PRINCESS],
        }[self.card]
        return Step(LazyText(text), (), [CardGroup([self.card], seats=[self.at.seat])])


@dataclass(frozen=True)
class PrincessBinds(LetterFact):
    """Says that keeping the Princess leaves no choice of card at the turns to come."""

    def is_known(self) -> bool:
        return cards.PRINCESS in self.at.hand and not self.at.is_last_turn

    def holds(self, state: Any) -> bool:
        return cards.PRINCESS in (state.held[0, self.at.seat], *state.drawn[0])

    def step(self) -> Step:
        text = LazyText("Whoever keeps the Princess *has to play every card that they draw*.")
        return Step(text, (), [CardGroup([cards.PRINCESS], seats=[self.at.seat])])


@dataclass(frozen=True)
class DuelTells(LetterFact):
    """Says that a rival would be left to learn from a duel that the seat wins."""

    def is_known(self) -> bool:
        return cards.BARON in self.at.hand and len(self.at.rivals) > 1

    def holds(self, state: Any) -> bool:
        return bool(state.alive.sum() > 2)

    def step(self) -> Step:
        text = LazyText("A duel lays the loser’s card open, *so all know the winner’s is higher*.")
        return Step(text, (), [CardGroup(sorted(self.at.hand), LazyText("in hand"))])
