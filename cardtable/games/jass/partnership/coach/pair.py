"""This module holds a poor and a better move in a Jass of two teams, for the coach's rules.

A *rule* gets such a pair, and returns a deduction only if the position fits and the review's
rollouts show that this is why the better move gains. rollout_facts.py defines what they measure.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from cardtable.engine.idea import Idea, Pair
from cardtable.engine.lesson import Fact, Lesson, capitalised
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.cards import MATCH_BONUS, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.hidden_cards import Count
from cardtable.games.jass.deduction.phrases import Phrase
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.coach.rollout_facts import home
from cardtable.games.jass.partnership.coach.team_facts import EveryTrick
from cardtable.language import N_

CLEARLY = 0.15
"""A move must raise a chance by this much, for that to be given as its reason."""
_WITHIN_REACH = 0.3
"""A team must have this chance of all nine tricks, for its bonus to be given as a reason."""
_CAUSE_SHARE = 0.4
"""A cause must account for this share of the gap between two moves."""


@dataclass(frozen=True)
class Deduction:
    """Holds all of a lesson but its idea."""

    facts: list[Fact]
    advice: Phrase
    reason: Phrase

    def adding(self, sentence: Phrase) -> "Deduction":
        """Return it with one more sentence at the end of its reason."""
        first, last = capitalised(self.reason), capitalised(sentence)
        return replace(self, reason=lambda viewer: f"{first(viewer)} {last(viewer)}")

    def lesson(self, idea: Idea | None) -> Lesson:
        """Return it as a lesson on that idea."""
        advice, reason = phrases.sentences(self.advice), phrases.sentences(self.reason)
        return Lesson(idea, self.facts, advice, reason)


def first_three(facts: Iterable[Fact | None]) -> list[Fact]:
    """Return the first three different facts among those found. A suit is counted only once."""
    different: dict[object, Fact] = {}
    for fact in filter(None, facts):
        different.setdefault(fact.suit if isinstance(fact, Count) else fact, fact)
    return list(different.values())[:3]


@dataclass(frozen=True)
class Rule:
    """Holds an idea, and the function that finds its deduction for a pair of moves."""

    idea: Idea
    deduce: Callable[[Any], Deduction | None]


def rule(name: str, title: str) -> Callable[[Callable[[Any], Deduction | None]], Rule]:
    """Return a decorator that makes a rule of a function, with an idea of that name and title."""
    return lambda deduce: Rule(Idea(name, title), deduce)


class JassPair(Pair):
    """Has the two moves as `poor` and `better`, and what the seat knew as `k`."""

    def __init__(self, k: TeamKnowledge, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.k, self.poor, self.better = k, poor.move, better.move
        self.poor_suit, self.better_suit = suit_of(poor.move), suit_of(better.move)

    def name(self, move: int) -> Phrase:
        """Return a move's name."""
        return self.k.name(move)

    def advice(self) -> Phrase:
        """Return the conclusion, which names the better move."""
        k = self.k
        if not k.table:
            return self.phrase(N_("So: lead {better}."))
        if self.better_suit == k.led:
            return self.phrase(N_("So: play {better}."))
        if not k.is_trump(self.better):
            return self.phrase(N_("So: discard {better}."))
        return self.phrase(N_("So: trump with {better}."))

    def phrase(self, text: str, **words: object) -> Phrase:
        """Return a sentence in which {poor} and {better} are the two moves' names."""
        return phrases.say(text, poor=self.name(self.poor), better=self.name(self.better), **words)

    def because(
        self, facts: Iterable[Fact | None], reason: str, **words: object
    ) -> Deduction | None:
        """Return a deduction from the first three facts that were found, or None without two."""
        found = first_three(facts)
        if len(found) < 2:
            return None
        return Deduction(found, self.advice(), self.phrase(reason, **words))

    def also(self, found: Deduction | None, sentence: str, **words: object) -> Deduction | None:
        """Return the deduction, if there is one, with one more sentence in its reason."""
        return found and found.adding(self.phrase(sentence, **words))

    def with_points(self, found: Deduction | None) -> Deduction | None:
        """Return the deduction on a call with the card points that each move takes on average."""
        less, more = map(round, self.facts("card_points"))
        sentence = N_(
            "On average your side takes about {more} of the 157 points in {better}, and {less} in "
            "{poor}."
        )
        return self.also(found, sentence, more=more, less=less)

    @property
    def are_equally_strong(self) -> bool:
        """Tell whether the same cards beat both, so that only their points set them apart."""
        k, poor, better = self.k, self.poor, self.better
        is_alike = self.poor_suit == self.better_suit and k.above(poor) == k.above(better)
        return is_alike and (not k.table or k.beats(poor) == k.beats(better))

    def helped_winner(self, by: float) -> int | None:
        """Return the side winner that comes home at least so much more often, if there is one."""
        cards = [c for c in self.k.side_winners if c != self.better and self.saves(c) >= by]
        return max(cards, key=self.saves, default=None)

    def saves(self, card: int) -> float:
        """Return by how much the better move raises the chance that the team takes a card."""
        return self.gain(home(card))

    def bonus(self, fact: str) -> float:
        """Return the points that the better move gains through "match" or "match_against"."""
        theirs = fact == "match_against"
        is_paid = self.k.team ^ theirs in self.k.bonus_teams
        return (-1 if theirs else 1) * is_paid * MATCH_BONUS * self.gain(fact)

    @property
    def stake(self) -> EveryTrick | None:
        """Return that a team has every trick, if its bonus is in reach and explains the gain."""
        for team, fact in ((self.k.team, "match"), (1 - self.k.team, "match_against")):
            if max(self.facts(fact)) >= _WITHIN_REACH and self.accounts_for_it(self.bonus(fact)):
                return EveryTrick.find(self.k, team)
        return None

    def accounts_for_it(self, points: float) -> bool:
        """Return whether so many points of lead are a fair part of the better move's gain."""
        whole = 2 * self.gain("card_points") + self.bonus("match") + self.bonus("match_against")
        return points >= max(_CAUSE_SHARE * whole, 1)

    @property
    def gains_now(self) -> bool:
        """Tell whether the points of the open trick are a fair part of the gain."""
        return self.accounts_for_it(2 * self.gain("trick_points"))

    @property
    def gains_later(self) -> bool:
        """Tell whether the later tricks and the bonus for all nine are a fair part of the gain."""
        points = 2 * (self.gain("card_points") - self.gain("trick_points"))
        return self.accounts_for_it(points + self.bonus("match") + self.bonus("match_against"))

    @property
    def takes_trick(self) -> bool:
        """Tell whether the better move takes the open trick for the team clearly more often."""
        return self.gain("trick") >= CLEARLY
