"""This module has the coach's rules about calling a contract in Schieber, or pushing.

To push is to leave the call to the partner. Each rule gets a poor and a better move, and returns a
deduction if the hand fits and the rollouts bear its reason out. CALLING is the order in which they
are tried.
"""

from collections.abc import Iterable

from cardtable.engine.lesson import Fact, Lesson
from cardtable.games.jass.cards import OBENABE
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.partnership.coach.call_facts import (
    SideAces,
    TrumpHolding,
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
    OwnMelds,
    Pushed,
    Stoeck,
)
from cardtable.language import N_

_HALF = 157 / 2
_STRONG = 3.5
"""A hand that takes about so many tricks by its trumps or winners is not called weak."""
_FEW_TRUMPS = 3
"""With more trumps than this, the opponents seldom have more, and from five on never."""
_GOOD_MELDS = 40
"""Melds of so many points usually score, so they can be the reason for a call."""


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

    def explained(self, facts: Iterable[Fact | None], reason: str) -> Deduction | None:
        """Return a deduction that also gives the card points, if they speak for the better call."""
        found = self.because(facts, reason)
        return self.with_points(found) if self.gain("card_points") >= 5 else found

    def name(self, move: int) -> phrases.Phrase:
        return named(CALLED[move]) if move != PUSH else phrases.say("your partner’s call")

    def advice(self) -> phrases.Phrase:
        return self.phrase(N_("So: push.") if self.better == PUSH else N_("So: call {better}."))


def _offered(k: TeamKnowledge) -> list[int]:
    """Return the calls that the rules allow."""
    return [call for call, times in enumerate(k.view.offers[0]) if times]


def _dearer(p: CallPair) -> Fact | None:
    """Return the fact that the better call counts more than the poor one, or than a push may."""
    poor, better = p.calls
    return AboveTheLowest.find(p.k, better) if poor < 0 else CountsMore.find(p.k, better, poor)


def _for_the_melds(p: CallPair) -> Deduction | None:
    """Return that the melds count more in the better call, if that is much of its gain."""
    k, (poor, better) = p.k, p.calls
    melds, offers = OwnMelds.find(k), k.view.offers[0].astype(int)
    if not melds or melds.points < _GOOD_MELDS:
        return None
    less, more = (offers[call] if call >= 0 else offers[_offered(k)].mean() for call in p.calls)
    if melds.points * (more - less) < max((p.options[0].loss - p.options[1].loss) / 3, 1):
        return None
    if better < 0:
        reason = N_("Your melds count in your partner’s call too, which may multiply them more.")
        return p.because([melds, BelowTheHighest.find(k, poor), MayPush(k)], reason)
    reason = N_("In {better} your melds can bring {more} points, and in {poor} only {less}.")
    if poor < 0:
        reason = N_("In {better} your melds can bring {more} points. After a push it may be fewer.")
    words = {"more": melds.points * int(more), "less": melds.points * int(less)}
    return p.because([melds, _dearer(p), holding(k, better)], reason, **words)


@rule("mind-the-multiplier", N_("Mind the multiplier"))
def mind_the_multiplier(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    less, more = p.facts("card_points")
    if better < 0:
        if not (cheap := BelowTheHighest.find(k, poor)):
            return None
        if more - less >= 5 and holding(k, poor).strength < _STRONG:
            return None
        reason = N_("Your cards will also help in your partner’s call, which may count more.")
        return _for_the_melds(p) or p.because([holding(k, poor), cheap, MayPush(k)], reason)
    if (found := _for_the_melds(p)) or more - less >= 5:
        return found
    if more > _HALF and (dearer := _dearer(p)):
        reason = N_("The higher multiplier decides, since your side can expect most of the points.")
        if poor < 0:
            reason = N_("The hand is worth the high multiplier, and your partner may choose less.")
        facts = [holding(k, better), some_aces(k, better), dearer, OwnMelds.find(k)]
        return p.with_points(p.because(facts, reason))
    if poor >= 0 and less < _HALF and (dearer := CountsMore.find(k, poor, better)):
        reason = N_("The opponents may well take more than you, so keep the stakes low.")
        return p.with_points(p.because([holding(k, poor), dearer], reason))
    return None


@rule("push-a-weak-hand", N_("Push a weak hand"))
def push_a_weak_hand(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if better >= 0 or not p.takes_more:
        return None
    aces, own = SideAces.find(k, poor), holding(k, poor)
    reason = N_("You have too few sure tricks, and without trumps the lead is hard to win back.")
    if own.strength >= _STRONG:
        reason = N_("Your good cards can also win in your partner’s call.")
    elif isinstance(own, TrumpHolding):
        reason = N_("With these trumps you can’t count on drawing the opponents’.")
    return p.explained([own, aces if aces and not aces.aces else None, MayPush(k)], reason)


@rule("call-a-strong-hand", N_("Call a strong hand"))
def call_a_strong_hand(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if poor >= 0 or not p.takes_more:
        return None
    dearer = _dearer(p)
    facts = [holding(k, better), Stoeck.find(k, better), some_aces(k, better), dearer]
    facts.append(dearer and OwnMelds.find(k))
    if len(first_three(facts)) < 2:
        others = [holding(k, call) for call in _offered(k) if call != better]
        facts.append(min(others, key=lambda each: each.strength, default=None))
    reason = N_("The hand is worth a call. In your partner’s choice these cards may do little.")
    return p.explained(facts, reason)


@rule("count-sure-tricks", N_("Sure tricks decide the call"))
def count_sure_tricks(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if min(poor, better) < 0 or max(poor, better) < OBENABE or not p.takes_more:
        return None
    given, chosen = holding(k, poor), holding(k, better)
    if better < OBENABE:
        reason = N_("Without trumps it is hard to win the lead back. In {better} your trumps can.")
    elif poor >= OBENABE:
        reason = N_("Sure winners get you the lead, and your cards fit {better} better.")
    elif given.strength < _STRONG and len(k.held(poor)) <= _FEW_TRUMPS:
        reason = N_("With such trumps the opponents may well have more, and cut your good cards.")
    else:
        reason = N_("In {better} nobody can trump your good cards.")
    return p.explained([given, chosen, _dearer(p), Stoeck.find(k, better)], reason)


@rule("choose-your-trump", N_("Call length and the Puur"))
def choose_your_trump(p: CallPair) -> Deduction | None:
    k, (poor, better) = p.k, p.calls
    if min(poor, better) < 0 or max(poor, better) >= OBENABE or not p.takes_more:
        return None
    given, chosen = TrumpHolding(k, poor), TrumpHolding(k, better)
    facts = [given, chosen, Stoeck.find(k, better), _dearer(p)]
    if chosen.strength > given.strength:
        reason = N_("High trumps take tricks and points, where low ones are merely drawn.")
        if chosen.length > given.length:
            reason = N_("With more trumps you are likelier to have some left when theirs are gone.")
        return p.explained(facts, reason)
    aces = SideAces(k, better)
    if aces.aces.bit_count() > SideAces(k, poor).aces.bit_count():
        reason = N_(
            "Your high cards in {poor} can win as a side suit too. The other suit needs to be "
            "trumps."
        )
        return p.explained([given, chosen, aces], reason)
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
    dearer = AboveTheLowest.find(k, call)
    support = dearer and OwnMelds.find(k), Stoeck.find(k, call), some_aces(k, call), dearer
    facts = first_three([Pushed.find(k), holding(k, call), *support])
    return Deduction(facts, *call_meaning(call)).lesson(None)
