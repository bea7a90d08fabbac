"""This module has the facts that need two teams: the call, a partner's signals and the score.

A card is *out* if another seat still holds it. The Puur is the jack of trumps.
"""

from dataclasses import dataclass
from typing import Any

from cardtable.engine.lesson import CardGroup, Step
from cardtable.games.jass.cards import MATCH_BONUS, suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.base import JassFact, real_hand
from cardtable.games.jass.deduction.knowledge import LIKELY
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.state import NO_TARGET
from cardtable.language import N_, LazyText


def by_side(team: int, ours: str, theirs: str, **words: object) -> phrases.Phrase:
    """Return a phrase about a team, which may be the reader's own."""
    return lambda viewer: viewer.say(ours if viewer.me & 1 == team else theirs, **words)


@dataclass(frozen=True)
class TeamFact(JassFact):
    """Is the base of the facts that read who plays with whom."""

    k: TeamKnowledge


@dataclass(frozen=True)
class LikelyFact(TeamFact):
    """Is the base of the facts that rest on how people play, and so may fail."""

    @property
    def certain(self) -> bool:
        return False


@dataclass(frozen=True)
class Called(LikelyFact):
    """Says that another seat called trumps, and so likely holds the best of them that is out."""

    @property
    def _best(self) -> int:
        return self.k.ranked(self.k.out & self.k.trumps)[0]

    def is_known(self) -> bool:
        k = self.k
        if k.caller == k.seat or not k.out & k.trumps or not k.may_trump(k.caller):
            return False
        chance = k.chance(k.caller, 1 << self._best)
        return 0 < chance < 1 and (1 << self._best == k.puur or chance > 0.45)

    def holds(self, state: Any) -> bool:
        return bool(real_hand(state, self.k.caller) >> self._best & 1)

    def step(self) -> Step:
        k, seat, card = self.k, self.k.caller, self.k.name(self._best)
        suit = phrases.suit(k.contract)
        clue = phrases.says(seat, "you called {suit}", "{name} called {suit}", suit=suit)
        so = phrases.say("so that hand likely holds {card}", card=card)
        evidence = k.count_groups(k.contract, 1 << self._best)
        return Step(phrases.deduction(clue, so), k.plies(-1), evidence, seat, LazyText("Called"))


@dataclass(frozen=True)
class CalledHigh(LikelyFact):
    """Says that another seat called without trumps, and likely still has some suit's best card."""

    @property
    def _tops(self) -> int:
        k = self.k
        tops = (k.ranked((k.out | k.hand) & suit_mask(suit))[:1] for suit in range(4))
        return sum(1 << card for top in tops for card in top) & k.possible[k.caller]

    def is_known(self) -> bool:
        k = self.k
        if k.trumps or k.view.turned[0] or k.caller == k.seat or k.caller in k.players[::4]:
            return False
        return k.trick < 3 and self._tops.bit_count() > 1

    def holds(self, state: Any) -> bool:
        return bool(real_hand(state, self.k.caller) & self._tops)

    def step(self) -> Step:
        k, seat, suit = self.k, self.k.caller, phrases.suit(self.k.contract)
        clue = phrases.says(seat, "you called {suit}", "{name} called {suit}", suit=suit)
        so = phrases.say("so that hand likely holds the best card of some suit")
        evidence = [k.group(self._tops, LazyText("still out"))]
        return Step(phrases.deduction(clue, so), k.plies(-1), evidence, seat, LazyText("Called"))


@dataclass(frozen=True)
class Threw(LikelyFact):
    """Says that a seat threw a card of a suit away, and so likely lacks its best card."""

    seat: int
    suit: int

    @property
    def _discards(self) -> list[int]:
        return [at for at in self.k.discards(self.seat) if suit_of(self.k.plays[at]) == self.suit]

    @property
    def _best(self) -> int:
        return self.k.ranked(self.k.out & suit_mask(self.suit))[0]

    def is_known(self) -> bool:
        k = self.k
        if not self._discards or not k.out & suit_mask(self.suit) or k.view.turned[0]:
            return False
        # Whoever calls a contract without trumps has top cards, and discards from beside them.
        is_strong = self.seat == k.caller and not k.trumps
        return not is_strong and k.chance(self.seat, 1 << self._best) < 0.5

    def holds(self, state: Any) -> bool:
        return not real_hand(state, self.seat) >> self._best & 1

    def step(self) -> Step:
        k, seat, index, suit = self.k, self.seat, self._discards[0], phrases.suit(self.suit)
        clue = phrases.says(
            seat,
            "you threw {suit} away in trick {trick}",
            "{name} threw {suit} away in trick {trick}",
            suit=suit,
            trick=index // 4 + 1,
        )
        so = phrases.say("so that hand likely lacks {card}", card=k.name(self._best))
        tag = LazyText("Threw {suit}", suit=suit)
        return Step(phrases.deduction(clue, so), k.plies(index), [k.trick_group(index)], seat, tag)


@dataclass(frozen=True)
class Led(LikelyFact):
    """Says that a seat chose to lead a side suit, and likely has more of it."""

    seat: int
    suit: int

    @property
    def _leads(self) -> list[int]:
        k = self.k
        leads = range(0, len(k.plays), 4)
        return [at for at in leads if k.players[at] == self.seat and k.suit_led(at) == self.suit]

    def is_known(self) -> bool:
        k = self.k
        if self.suit == k.contract or not self._leads:
            return False
        return k.chance(self.seat, suit_mask(self.suit)) >= LIKELY

    def holds(self, state: Any) -> bool:
        return bool(real_hand(state, self.seat) & suit_mask(self.suit))

    def step(self) -> Step:
        k, seat, index, suit = self.k, self.seat, self._leads[-1], phrases.suit(self.suit)
        clue = phrases.says(
            seat,
            "you led {suit} in trick {trick}",
            "{name} led {suit} in trick {trick}",
            suit=suit,
            trick=index // 4 + 1,
        )
        so = phrases.say("so that hand likely has more of the suit")
        tag = LazyText("Led {suit}", suit=suit)
        return Step(phrases.deduction(clue, so), k.plies(index), [k.trick_group(index)], seat, tag)


@dataclass(frozen=True)
class MayHoldBest(TeamFact):
    """Says that a suit's best card is out, and that a seat can be the one that holds it."""

    seat: int
    suit: int

    @property
    def _best(self) -> int:
        return self.k.ranked((self.k.out | self.k.hand) & suit_mask(self.suit))[0]

    def is_known(self) -> bool:
        k = self.k
        return bool(k.out & suit_mask(self.suit) and k.possible[self.seat] >> self._best & 1)

    def holds(self, state: Any) -> bool:
        held = sum(real_hand(state, seat) for seat in range(4)) & suit_mask(self.suit)
        is_mine = real_hand(state, self.k.seat) >> self._best & 1
        return self.k.ranked(held)[0] == self._best and not is_mine

    def step(self) -> Step:
        k, seat = self.k, self.seat
        clue = phrases.say("{card} is the best card left in its suit", card=k.name(self._best))
        so = phrases.says(seat, "and you may hold that card", "and {name} may hold that card")
        moves, ringed = k.plies_of(suit_mask(self.suit)), 1 << self._best
        return Step(phrases.deduction(clue, so), moves, k.count_groups(self.suit, ringed), seat)


@dataclass(frozen=True)
class PartnerBehind(TeamFact):
    """Says that the partner plays last, and can hold a card that takes the trick after this one."""

    card: int

    def is_known(self) -> bool:
        k = self.k
        return len(k.table) == 1 and bool(k.beating(self.card) & k.possible[k.partner])

    def holds(self, state: Any) -> bool:
        return bool((state.players[0, 4 * self.k.trick] + 3) & 3 == self.k.partner)

    def step(self) -> Step:
        k = self.k
        clue = phrases.says(k.partner, "you play last", "{name} plays last")
        so = phrases.says(
            k.partner, "and you may still take the trick", "and may still take the trick"
        )
        cards = k.ranked(k.beating(self.card) & k.possible[k.partner])
        evidence = [k.group(sum(1 << card for card in cards[:9]), LazyText("still out"))]
        return Step(phrases.deduction(clue, so), (), evidence, k.partner, LazyText("Plays last"))


@dataclass(frozen=True)
class EveryTrick(TeamFact):
    """Says that a team has taken every trick so far, so that it can still get the bonus."""

    team: int

    def is_known(self) -> bool:
        k = self.k
        return k.trick > 0 and not k.tricks[1 - self.team] and self.team in k.bonus_teams

    def holds(self, state: Any) -> bool:
        return bool(state.tricks[0, self.team] == state.played_count[0] // 4)

    def step(self) -> Step:
        k = self.k
        clue = by_side(
            self.team,
            N_("your side has every trick so far"),
            N_("the opponents have every trick so far"),
        )
        so = phrases.say("and all nine bring {points} more", points=MATCH_BONUS)
        leads = [*k.players[4::4], k.seat][: k.trick]
        won = [4 * trick + k.players[4 * trick :].index(seat) for trick, seat in enumerate(leads)]
        cards = CardGroup([k.plays[at] for at in won], seats=leads)
        return Step(phrases.deduction(clue, so), k.plies(*won), [cards])


@dataclass(frozen=True)
class NearTarget(TeamFact):
    """Says how many points a team lacks to reach the match's target score."""

    team: int

    @property
    def missing(self) -> int:
        """Return those points as they are written on the slate."""
        view = self.k.view
        return int(view.target[0] - (view.totals + view.score)[0, self.team])

    def is_known(self) -> bool:
        return bool(self.k.view.target[0] != NO_TARGET and self.missing > 1)

    def holds(self, state: Any) -> bool:
        reached = state.totals[0, self.team] + state.score[0, self.team]
        return bool(reached + self.missing == state.target[0])

    def step(self) -> Step:
        clue = by_side(
            self.team,
            N_("your side needs {points} more points"),
            N_("the opponents need {points} more points"),
            points=self.missing,
        )
        return Step(phrases.deduction(clue, phrases.say("so this hand can decide the match")))
