"""This module has the coach's rules about calling a contract in Schieber, or pushing.

To push is to leave the call to the partner. Each rule gets a poor and a better move, and returns a
deduction if the hand fits and the rollouts bear its reason out. CALLING is the order in which they
are tried.
"""

from cardtable.engine.lesson import Fact, Lesson
from cardtable.games.jass.cards import OBENABE
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.partnership.coach.call_facts import (
    SideAces,
    call_meaning,
    holding,
    named,
    some_aces,
)
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.coach.pair import Deduction, JassPair, first_three, rule
from cardtable.games.jass.partnership.moves import CALLED, PUSH
from cardtable.games.jass.schieber.coach.call_facts import (
    AboveTheLowest,
    BelowTheHighest,
    CountsMore,
    MayPush,
    Pushed,
)
from cardtable.language import N_

_HALF = 157 / 2
_STRONG = 3.5
"""A hand that takes about so many tricks by its trumps or winners is not called weak."""


class CallPair(JassPair):
    """Holds two calls, one of which may be a push."""

    @property
    def calls(self) -> tuple[int, int]:
        """Return the poor and the better call, with -1 for a push."""
        return int(CALLED[self.poor]), int(CALLED[self.better])

    @property
    def takes_more(self) -> bool:
        """Tell whether the team takes clearly more card points, or all tricks more often."""
        return self.gain("card_points") >= 3 or self.gain("match") >= 0.04

    def name(self, move: int) -> phrases.Phrase:
        return named(CALLED[move]) if move != PUSH else lambda _viewer: ""

    def advice(self) -> phrases.Phrase:
        return self.phrase(N_("So: push.") if self.better == PUSH else N_("So: call {better}."))


def _offered(k: TeamKnowledge) -> list[int]:
    """Return the calls that the rules allow."""
    return [call for call, times in enumerate(k.view.offers[0]) if times]


@rule("mind-the-multiplier", N_("Mind the multiplier"))
def mind_the_multiplier(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    less, more = p.facts("card_points")
    dearer: Fact | None
    if better < 0:
        if not (dearer := BelowTheHighest.find(k, poor)):
            return None
        if more - less >= 5 and holding(k, poor).strength < _STRONG:
            return None
        reason = N_("Your cards will also help in your partner’s call, which may count more.")
        return p.because([holding(k, poor), dearer, MayPush(k)], reason)
    if more - less >= 5:
        return None
    if poor < 0:
        dearer = AboveTheLowest.find(k, better)
        reason = N_(
            "Your hand is good enough for that multiplier. Your partner’s call may count less."
        )
        return (
            p.because([holding(k, better), some_aces(k, better), dearer], reason)
            if more > _HALF
            else None
        )
    if more > _HALF and (dearer := CountsMore.find(k, better, poor)):
        reason = N_(
            "Your side can expect most of the points in {better} too, and each counts more."
        )
        return p.because([holding(k, better), dearer], reason)
    if less < _HALF and (dearer := CountsMore.find(k, poor, better)):
        reason = N_("The opponents may well take more than you, so keep the stakes low.")
        return p.because([holding(k, poor), dearer], reason)
    return None


@rule("push-a-weak-hand", N_("Push a weak hand"))
def push_a_weak_hand(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if better >= 0 or not p.takes_more:
        return None
    aces = SideAces.find(k, poor)
    reason = N_("That is too little for {poor}. On average your partner’s choice takes more.")
    if holding(k, poor).strength >= _STRONG:
        reason = N_(
            "Your good cards will also win in your partner’s call, which takes more on average."
        )
    return p.because(
        [holding(k, poor), aces if aces and not aces.aces else None, MayPush(k)], reason
    )


@rule("call-a-strong-hand", N_("Call a strong hand"))
def call_a_strong_hand(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if poor >= 0 or not p.takes_more:
        return None
    dearer = AboveTheLowest.find(k, better)
    facts = [holding(k, better), some_aces(k, better), dearer]
    if len(first_three(facts)) < 2:
        others = [holding(k, call) for call in _offered(k) if call != better]
        facts.append(min(others, key=lambda each: each.strength, default=None))
    reason = N_(
        "Your partner can’t see these cards, and may call something in which they do little."
    )
    return p.because(facts, reason)


@rule("count-sure-tricks", N_("No trump needs sure tricks"))
def count_sure_tricks(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if min(poor, better) < 0 or max(poor, better) < OBENABE or not p.takes_more:
        return None
    facts = holding(k, poor), holding(k, better)
    if better < OBENABE:
        reason = N_("Without trumps it is hard to win the lead back. In {better} your trumps can.")
    elif poor < OBENABE:
        reason = N_(
            "In {better} nobody can trump your good cards, and they do more than your trumps."
        )
    else:
        reason = N_("Your cards take more tricks in {better} than in {poor}.")
    return p.because(facts, reason)


@rule("choose-your-trump", N_("Call length and the Puur"))
def choose_your_trump(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if min(poor, better) < 0 or max(poor, better) >= OBENABE or not p.takes_more:
        return None
    facts = holding(k, poor), holding(k, better)
    if facts[1].strength > facts[0].strength:
        return p.because(
            facts, N_("More or higher trumps take more tricks, and draw the opponents’.")
        )
    aces = SideAces(k, better)
    if aces.aces.bit_count() > SideAces(k, poor).aces.bit_count():
        reason = N_(
            "Your high cards in {poor} win even as a side suit. The other suit needs to be trumps."
        )
        return p.because([*facts, aces], reason)
    return None


CALLING = (
    mind_the_multiplier,
    push_a_weak_hand,
    call_a_strong_hand,
    count_sure_tricks,
    choose_your_trump,
)


def call_intent(k: TeamKnowledge, move: int) -> Lesson:
    """Return what a call or a push means, with the facts that its player knew."""
    offered, call = _offered(k), int(CALLED[move])
    if move == PUSH:
        best = max((holding(k, each) for each in offered), key=lambda each: each.strength)
        advice = phrases.say("The push leaves the call to the partner.")
        reason = phrases.say("Good cards also help in the partner’s call, and weak ones need it.")
        return Deduction([best, MayPush(k)], advice, reason).lesson(None)
    support = some_aces(k, call), AboveTheLowest.find(k, call)
    facts = first_three([Pushed.find(k), holding(k, call), *support])
    return Deduction(facts, *call_meaning(call)).lesson(None)
