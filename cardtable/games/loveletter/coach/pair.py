"""This module holds two moves of a Love Letter position, and what the review measured for them.

The measurements (see `review_model`) only choose among the deductions. None is ever printed.
"""

import math

from cardtable.engine.batch import NOBODY
from cardtable.engine.idea import Idea
from cardtable.engine.lesson import Fact, Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.coach import phrases
from cardtable.games.loveletter.coach.position import Position
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.rules.view import View
from cardtable.language import N_, LazyText

_SMALLEST_GAIN = 0.04
_SHARE_OF_THE_GAP = 0.4
"""A cause counts only if it could account for so much of the gap between the chances to win."""


class Pair:
    """Holds a poor and a better move, and tells in which ways the better one does better."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        self.at = Position(view)
        self.poor, self.better = self.at.play(poor.move), self.at.play(better.move)
        least = max(_SMALLEST_GAIN, _SHARE_OF_THE_GAP * (better.value - poor.value) / 100)

        def gain(name: str) -> float:
            # An older verdict lacks some facts, and NaN bears nothing out.
            return better.facts.get(name, math.nan) - poor.facts.get(name, math.nan)

        self.hit, self.out = better.facts.get("hit", 0), poor.facts.get("out", 0)
        """These say how often the better move puts a rival out, and the poor one its player."""
        self.hits, self.backfires = gain("hit") >= least, -gain("out") >= least
        self.survives = gain("out") - gain("falls") >= least
        """This is true if rivals put the seat out less often before its next turn."""
        self.hits_next = gain("next_hit") >= 2 * least
        # At the last turn, a gain that comes from no knock-out comes from the showdown.
        is_showdown = self.at.is_last_turn and max(gain("hit"), -gain("falls")) < least
        self.ends_higher = gain("top") >= least or (is_showdown and "top" in poor.facts)

    def lesson(
        self, idea: Idea, facts: list[Fact | None], reason: str, **words: object
    ) -> Lesson | None:
        """Return the lesson with the facts that were found, or None with fewer than two.

        The reason may use {name} for the better move's target, and {kept} for the card it keeps.
        """
        found, play = [fact for fact in facts if fact], self.better
        words |= {"name": phrases.name(play.rival), "kept": phrases.card(play.kept)}
        if len(found) < 2:
            return None
        return Lesson(idea, found[-3:], self._advice(), LazyText(reason, **words))

    def _advice(self) -> LazyText:
        play = self.better
        if play.card == NO_CARD:
            return LazyText("So: keep {card}.", card=phrases.card(play.kept))
        if play.on_itself:
            return LazyText("So: play the Prince on yourself.")
        if play.rival == NOBODY:
            return LazyText("So: play {card}.", card=phrases.card(play.card))
        text, card = N_("So: play {card} on {name}."), play.card
        if play.card == cards.GUARD:
            text, card = N_("So: ask {name} for {card}."), play.guess
        return LazyText(text, card=phrases.card(card), name=phrases.name(play.rival))
