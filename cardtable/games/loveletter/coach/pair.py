"""This module holds two moves of a Love Letter position, and what the review measured for them.

The measurements (see `review_model`) only choose among the deductions. None is ever printed.
"""

from cardtable.engine.batch import NOBODY
from cardtable.engine.idea import Idea, Pair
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


class LoveLetterPair(Pair):
    """Holds a poor and a better move, and tells in which ways the better one does better."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.at, gain = Position(view), self.gain
        self.poor, self.better = self.at.play(poor.move), self.at.play(better.move)
        least = max(_SMALLEST_GAIN, _SHARE_OF_THE_GAP * (better.value - poor.value) / 100)
        self.hits, self.backfires = gain("hit") >= least, -gain("out") >= least
        safety = gain("out") - gain("falls")
        self.survives = safety >= least and safety > max(gain("hit"), -gain("out"))
        """This is true if rivals put the seat out less often, and that is the greatest gain."""
        self.hits_next, self.ends_higher = gain("next_hit") >= 2 * least, gain("top") >= least
        has_other_cause = not (-gain("falls") < least and gain("hit") < least)
        self.wins_showdown = self.ends_higher or (self.at.is_last_turn and not has_other_cause)
        """At the last turn a gain without a knock-out is the showdown's, where ties can be lost."""

    def lesson(
        self,
        idea: Idea,
        facts: list[Fact | None],
        reason: str,
        contrast: LazyText | None = None,
        **words: object,
    ) -> Lesson | None:
        """Return the lesson with the facts that were found, or None with fewer than two.

        The reason may use {name} for the better move's target and {kept} for the card it keeps, and
        {other} and {left} for the poor move's target and the card that it leaves in hand. The
        contrast is a sentence to follow the reason.
        """
        found = [fact for fact in facts if fact]
        if len(found) < 2:
            return None
        said = first = LazyText(reason, **self._words(), **words)
        if contrast:
            said = LazyText(
                "{reason} {contrast}",
                reason=lambda viewer: viewer.say(first),
                contrast=lambda viewer: viewer.say(contrast),
            )
        return Lesson(idea, found[-3:], self._advice(), said)

    def _words(self) -> dict[str, object]:
        better, poor = self.better, self.poor
        names = {"name": phrases.name(better.rival), "other": phrases.name(poor.rival)}
        return {**names, "kept": phrases.card(better.kept), "left": phrases.card(poor.final)}

    @property
    def poor_odds(self) -> LazyText | None:
        """Return the sentence on the poor move's chance to put a rival out, if it is an attack."""
        poor, hitting = self.poor, self.at.hitting(self.poor)
        if poor.rival == NOBODY or poor.card not in (cards.GUARD, cards.BARON, cards.PRINCE):
            return None
        total = len(self.at.candidates(poor.rival))
        text = {
            cards.GUARD: N_("By the count, the other move hits {count} of {total} cards."),
            cards.BARON: N_(
                "By the count, the other move’s duel wins against {count} of {total} cards."
            ),
            cards.PRINCE: N_(
                "A Prince on {other} hits only the Princess, one of {total} possible cards."
            ),
        }[poor.card]
        if hitting == total:
            text = N_("That is worth more here than putting {other} out.")
        elif not hitting:
            return self.no_threat
        return LazyText(text, count=hitting, total=total, **self._words())

    @property
    def no_threat(self) -> LazyText:
        """Return the sentence for a poor move that can put no rival out."""
        if self.poor.guess != NO_CARD:
            return LazyText("The other move can’t hit.")
        is_duel = self.poor.card == cards.BARON and self.poor.rival != NOBODY
        if is_duel and self.at.above(self.poor.rival, self.poor.kept) == 1:
            return LazyText("The duel is sure to put you out.")
        return LazyText("The other move can put no rival out.")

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
