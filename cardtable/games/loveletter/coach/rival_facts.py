"""This module has the facts about the card that one rival holds in Love Letter.

Clues narrow that card down for certain, and counts say what is left. Readings come from the card
that the rival chose to play, and only make some cards likelier than their count.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from cardtable.engine.batch import NOBODY
from cardtable.engine.lesson import CardGroup, Step, capitalised
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.position import LetterFact, Position, count_group
from cardtable.games.loveletter.coach.trails import Trail, Turn
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD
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
            cards.KING: N_("{gave}, *and that card has not been played since*."),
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
            "*{card} beats {lower} and loses to {count}*."
        )
        higher = [card for card in self.count if card > self.card]
        lower = sum(card < self.card for card in self.count)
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

    @property
    def played(self) -> int:
        """Return the card played, or NO_CARD if the rival's card is not one that it chose."""
        choice = self.trail.choice
        return choice.card if choice and len({*self.count}) > 1 else NO_CARD

    def holds(self, state: Any) -> bool:
        return bool(state.discarded[0, self.seat, self.played])

    def _step(self, text: str, suggested: list[int], label: LazyText, **words: object) -> Step:
        assert self.trail.choice
        mine = N_("You played {card} and kept the other card.")
        other = N_("{name} played {card} and kept the other card.")
        if self.played == cards.CHANCELLOR:
            mine = N_("You chose a card with the Chancellor.")
            other = N_("{name} chose a card with the Chancellor.")
        card = phrases.card(self.played)
        said = LazyText(text, clue=lambda v: v.says(self.seat, mine, other, card=card), **words)
        evidence = [CardGroup([self.played], seats=[self.seat]), CardGroup(suggested, label)]
        return Step(said, [self.trail.choice.ply], evidence, self.seat)


@dataclass(frozen=True)
class PlayedCountess(Reading):
    """Says that the rival played the Countess, which some cards would have forced."""

    @property
    def royals(self) -> list[int]:
        """Return those of them that the rival can hold."""
        return [card for card in self.count if card in (cards.KING, cards.PRINCE, cards.PRINCESS)]

    def is_known(self) -> bool:
        return self.played == cards.COUNTESS and bool(self.royals)

    def step(self) -> Step:
        text = N_("{clue} *Whoever also holds {cards} has no choice.*")
        if cards.PRINCESS in self.royals:
            text = N_("{clue} *The King or a Prince forces that, and in effect the Princess too.*")
        royals = phrases.either(sorted({*self.royals}))
        return self._step(text, self.royals, LazyText("possible"), cards=royals)


@dataclass(frozen=True)
class GaveUpHigh(Reading):
    """Says that the rival played a Prince or the King, which is cheap only beside a higher card."""

    @property
    def higher(self) -> list[int]:
        """Return the higher cards that the rival can hold."""
        return [card for card in self.count if card > self.played]

    def is_known(self) -> bool:
        return self.played in (cards.PRINCE, cards.KING) and bool(self.higher)

    def step(self) -> Step:
        text = N_("{clue} *Giving up so high a card hints at a higher one.*")
        return self._step(text, self.higher, LazyText("possible"))


@dataclass(frozen=True)
class PrincessStays(Reading):
    """Says that the rival has had two cards to choose from, and could not have played her."""

    def is_known(self) -> bool:
        return self.played not in (NO_CARD, cards.CHANCELLOR) and cards.PRINCESS in self.count

    def step(self) -> Step:
        text = N_("{clue} *Whoever gets the Princess has to keep her.*")
        return self._step(text, [cards.PRINCESS], LazyText("possible"))


@dataclass(frozen=True)
class BaronWaits(Reading):
    """Says that the rival played a card with which a Baron's duel would have been a bad bet."""

    def is_known(self) -> bool:
        return self.played in (cards.SPY, cards.GUARD, cards.PRIEST) and cards.BARON in self.count

    def step(self) -> Step:
        text = N_(
            "{clue} *A Baron is often kept then, as it would have to duel with that low card.*"
        )
        return self._step(text, [cards.BARON], LazyText("possible"))


@dataclass(frozen=True)
class NoHandmaid(Reading):
    """Says that the rival passed over a turn at which a Handmaid would have been played."""

    def is_known(self) -> bool:
        had_choice = self.played not in (NO_CARD, cards.HANDMAID, cards.CHANCELLOR)
        return had_choice and 0 < self.at.chance(self.seat, cards.HANDMAID) < 0.4

    @property
    def certain(self) -> bool:
        return False

    def holds(self, state: Any) -> bool:
        return self.real(state) != cards.HANDMAID

    def step(self) -> Step:
        text = N_("{clue} *A Handmaid is often played at once, so that is likely another card.*")
        return self._step(text, [cards.HANDMAID], LazyText("unlikely"))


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
        higher = sorted({card for card in self.count if card > self.card})[-7:]
        return self._step(text, higher, LazyText("possible"), card=phrases.card(self.card))
