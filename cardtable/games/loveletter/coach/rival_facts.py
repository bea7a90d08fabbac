"""This module has the clues that narrow down for certain which card a Love Letter rival holds.

They come from duels, missed guesses, looks and swaps. `count_facts` counts the cards that they
leave, and `readings` has what only makes some of those likelier.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import CardGroup, Step, capitalised
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.position import LetterFact, Position
from cardtable.games.loveletter.coach.trails import Trail, Turn
from cardtable.games.loveletter.rules import cards
from cardtable.language import N_, LazyText

_MOST_NAMED = 3
"""A sentence lists at most so many cards."""


@dataclass(frozen=True)
class RivalFact(LetterFact):
    """Says something about the card of one rival."""

    seat: int

    @property
    def trail(self) -> Trail:
        """Return the moves that tell something about the card."""
        return self.at.trails[self.seat]

    @property
    def count(self) -> list[int]:
        """Return every copy of the cards that it can be."""
        return self.at.candidates(self.seat)

    def kinds(self, mask: int = cards.ANY_CARD) -> list[int]:
        """Return those cards of the mask of which the rival could hold a copy, but for clues."""
        return [card for card in sorted({*self.at.unseen, *self.count}) if mask >> card & 1]

    def real(self, state: Any) -> int:
        """Return the card that the rival really holds."""
        return int(state.held[0, self.seat])

    def _say(self, text: str, **words: object) -> LazyText:
        theirs = phrases.card_of(self.seat)
        return LazyText(text, theirs=theirs, Theirs=capitalised(theirs), **words)

    def _shown(self, kinds: list[int]) -> CardGroup:
        """Return as evidence the highest of the cards that the rival may hold."""
        if len(kinds) == 1:
            return CardGroup(kinds, seats=[self.seat])
        return CardGroup(kinds[-7:], LazyText("possible"))


@dataclass(frozen=True)
class Duelled(RivalFact):
    """Says that the card won or tied a Baron's duel, and what that leaves."""

    @property
    def _duels(self) -> list[tuple[Turn, int]]:
        """Return the duels that rule a card out, with the most telling one first."""
        duels = [each for each in self.trail.clues if each[0].card == cards.BARON]
        duels = [each for each in duels if self.kinds(~each[1])]
        return sorted(duels, key=lambda each: len(self.kinds(each[1])))

    @property
    def mask(self) -> int:
        """Return the cards that the duel leaves."""
        return self._duels[0][1]

    def is_known(self) -> bool:
        return bool(self._duels)

    def holds(self, state: Any) -> bool:
        return self.real(state) in self.kinds(self.mask)

    def step(self) -> Step:
        turn, kinds = self._duels[0][0], self.kinds(self.mask)
        if turn.out == NOBODY:
            text = N_("{Theirs} tied in a Baron’s duel, *so it had a twin*.")
            if len(kinds) <= _MOST_NAMED:
                text = N_("{Theirs} tied in a Baron’s duel, *which leaves only {cards}*.")
            said, fell = self._say(text, cards=phrases.either(kinds)), []
        else:
            text = N_("{Theirs} beat {card} in a Baron’s duel, *so it is a higher one*.")
            if len(kinds) <= _MOST_NAMED:
                text = N_("{Theirs} beat {card} in a Baron’s duel, *which leaves only {cards}*.")
            said = self._say(text, card=phrases.card(turn.fallen), cards=phrases.either(kinds))
            fell = [CardGroup([turn.fallen], seats=[turn.out])]
        return Step(said, [turn.ply], [*fell, self._shown(kinds)], self.seat)


@dataclass(frozen=True)
class Missed(RivalFact):
    """Says that Guards have missed the card. `among` is the mask of the guesses that matter."""

    among: int

    @property
    def _turns(self) -> list[Turn]:
        kinds = self.kinds(self.among)
        misses = {turn.guess: turn for turn, _left in self.trail.clues if turn.guess in kinds}
        return sorted(misses.values())[-_MOST_NAMED:]

    def is_known(self) -> bool:
        return bool(self._turns)

    def holds(self, state: Any) -> bool:
        return all(turn.guess != self.real(state) for turn in self._turns)

    def step(self) -> Step:
        turns, guesses = self._turns, [turn.guess for turn in self._turns]
        text = N_("A Guard guessed at {theirs} and missed, *which rules out {cards}*.")
        if len(turns) > 1:
            text = N_("Guards guessed at {theirs} and missed, *which rules out {cards}*.")
        guards = CardGroup([cards.GUARD] * len(turns), seats=[turn.seat for turn in turns])
        evidence = [guards, CardGroup(guesses, LazyText("missed"))]
        said = self._say(text, cards=phrases.both(guesses))
        return Step(said, [turn.ply for turn in turns], evidence, self.seat)


@dataclass(frozen=True)
class NoCountess(RivalFact):
    """Says that the card stayed in hand when the King or a Prince was played."""

    @property
    def _turns(self) -> list[Turn]:
        return [turn for turn, _left in self.trail.clues if turn.card in (cards.KING, cards.PRINCE)]

    def is_known(self) -> bool:
        return bool(self._turns) and cards.COUNTESS in self.kinds()

    def holds(self, state: Any) -> bool:
        return self.real(state) != cards.COUNTESS

    def step(self) -> Step:
        turn = self._turns[-1]
        text = N_("{Theirs} stayed in hand when {card} was played, *which the Countess forbids*.")
        said = self._say(text, card=phrases.subject(turn.card))
        return Step(said, [turn.ply], [CardGroup([turn.card], seats=[turn.seat])], self.seat)


def look_at(at: Position, holder: int, knower: int) -> Turn | None:
    """Return the move that showed a known card, or None if more than one move gave it away.

    Whoever has put cards under the pile also learns from their being drawn, and whoever knows one
    card of a tied duel knows the other.
    """
    trail, view = at.trails[holder], at.view
    looks = [turn for turn, seat in trail.looks if seat == knower]
    if not looks or (view.returned_by[0, : view.pile_top[0]] == knower).any():
        return None
    since = [turn for turn in trail.turns if turn.ply > looks[-1].ply]
    later = [turn for turn, _seat in trail.looks if turn.ply > looks[-1].ply]
    lapsed = any(turn.card == at.known[holder] for turn in since)
    return None if lapsed or any(turn.card == cards.BARON for turn in later) else looks[-1]


@dataclass(frozen=True)
class Seen(RivalFact):
    """Says that the seat itself has seen the card, where the others' clues leave it open."""

    @property
    def turn(self) -> Turn | None:
        """Return the move that showed it."""
        return look_at(self.at, self.seat, self.at.seat)

    def is_known(self) -> bool:
        return len(self.count) == 1 < len(self.kinds(self.trail.mask)) and self.turn is not None

    def holds(self, state: Any) -> bool:
        return [self.real(state)] == self.count

    def step(self) -> Step:
        assert self.turn
        text = {
            cards.PRIEST: N_("A Priest looked at {theirs}, *and saw {card}*."),
            cards.BARON: N_("{Theirs} tied in a Baron’s duel, *which showed {card}*."),
            cards.KING: N_("{gave}, *so that card is known*."),
        }[self.turn.card]
        evidence = [CardGroup([self.turn.card], seats=[self.turn.seat]), self._shown(self.count)]
        card = phrases.card(self.count[0])
        said = self._say(text, card=card, gave=phrases.gave(self.at.seat, self.count[0]))
        return Step(said, [self.turn.ply], evidence, self.seat)


@dataclass(frozen=True)
class Narrowed(RivalFact):
    """Says which few cards the rival can hold, and why its clues are still valid."""

    def is_known(self) -> bool:
        return len({*self.count}) <= _MOST_NAMED

    def holds(self, state: Any) -> bool:
        return self.real(state) in self.count

    def step(self) -> Step:
        kinds, trail = sorted({*self.count}), self.trail
        told = [ply for clue in clues(self.at, self.seat) for ply in clue.step().moves]
        since = [turn.ply for turn in trail.turns if told and turn.ply > min(told)]
        swaps = [turn.ply for turn in trail.swaps if told and turn.ply > min(told)]
        if not Seen.find(self.at, self.seat) and self.kinds(trail.mask) != kinds:
            text, since = N_("The cards seen and put under the pile tell: *{holds}*."), []
        elif not told:
            text = N_("Every other card is accounted for: *{holds}*.")
        elif swaps:
            text, since = N_("A King has moved that card since: *{holds}*."), swaps
        elif since:
            text = N_("Only other cards have left that hand since: *{holds}*.")
        else:
            text = N_("No new card has reached that hand since: *{holds}*.")
        said = LazyText(text, holds=phrases.holds(self.seat, kinds))
        tag = LazyText("Holds {card}", card=phrases.card(kinds[0])) if len(kinds) == 1 else None
        return Step(said, since, [self._shown(kinds)], self.seat, tag)


def clues(at: Position, seat: int) -> list[RivalFact]:
    """Return the facts that narrow a rival's card down, each by a card that the earlier leave."""
    if seen := Seen.find(at, seat):
        return [seen]
    duel = Duelled.find(at, seat)
    mask = duel.mask if duel else cards.ANY_CARD
    no_countess = NoCountess.find(at, seat) if mask >> cards.COUNTESS & 1 else None
    if no_countess:
        mask &= ~(1 << cards.COUNTESS)
    return [each for each in (duel, Missed.find(at, seat, mask), no_countess) if each]
