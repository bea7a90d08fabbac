"""This module deduces why one Differenzler move is better than another.

Each function gets the pair of moves. It returns a lesson only if the position has the facts for it,
and the review measured what those facts promise (see `review_model`).
"""

from cardtable.engine.idea import Idea, Pair
from cardtable.engine.lesson import Fact, Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.hidden_cards import Beatable, Count, Winner
from cardtable.games.jass.deduction.open_trick import Taking
from cardtable.games.jass.deduction.own_cards import Worth
from cardtable.games.jass.differenzler.coach import arguments, ideas
from cardtable.games.jass.differenzler.coach.card_facts import (
    InTheTrick,
    Need,
    Reserve,
    SureTrumps,
    TrickWorth,
)
from cardtable.games.jass.differenzler.coach.knowledge import OwnKnowledge
from cardtable.games.jass.differenzler.coach.prediction_facts import rule_of_thumb
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_, LazyText

_CLEARLY = 0.2
"""A move must change the chance to take the trick by this much, for that to be its reason."""
_CHEAP = 8
"""A trick is cheap while the other seats have put at most so many points into it."""
_USUAL_TRICK = 12
"""The other three cards of a trick count about so much."""
_TOO_MUCH = N_("Together that is likely too much, and {better} can stay out of this trick.")


class DifferenzlerPair(Pair):
    """Holds a poor and a better move, and tells to which side the poor one misses."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.k, self.poor, self.better = OwnKnowledge(view), poor.move, better.move
        self.ends_over, self.ends_under = self.facts("over")[0] > 0.5, self.facts("under")[0] > 0.5
        self.takes_too_many = self.ends_over and self.gain("card_points") <= -1
        self.takes_too_few = self.ends_under and self.gain("card_points") >= 1

    def lesson(self, idea: Idea, facts: list[Fact | None], reason: str) -> Lesson | None:
        """Return the lesson on a card, from the points needed and up to two of these facts."""
        k, found = self.k, [fact for fact in facts if fact]
        names = {"poor": k.name(self.poor), "better": k.name(self.better)}
        advice = N_("So: play {better}.") if k.table else N_("So: lead {better}.")
        said = phrases.sentences(phrases.say(reason, **names))
        return (
            Lesson(idea, [Need(k), *found[:2]], LazyText(advice, **names), said) if found else None
        )

    def surplus(self, played: int, now: int) -> Fact | None:
        """Return the cards that can overshoot, after this one is played and `now` points come."""
        k = self.k
        if (sure := SureTrumps.find(k, played)) and now + sure.points + _USUAL_TRICK > k.need:
            return sure
        later = sum(k.points(card) + _USUAL_TRICK for card in k.winners(played))
        return Reserve.find(k, played) if now + later > k.need else None


def _prediction(p: DifferenzlerPair) -> Lesson | None:
    k, poor, better = p.k, p.poor - PREDICT, p.better - PREDICT
    is_too_high, estimate = poor > better, rule_of_thumb(k)
    if not (p.ends_under if is_too_high else p.ends_over):
        return None
    facts = arguments.hand_for(k, better)
    if abs(estimate - better) < abs(estimate - poor):
        text = N_("The rule of thumb gives {estimate}. With {poor} you will likely take too many.")
        if is_too_high:
            text = N_("The rule of thumb gives {estimate}. With {poor} you will likely fall short.")
    elif len(facts) == 3 and (better < estimate) == is_too_high:
        text = N_("This hand takes more than the rule of thumb says, and likely more than {poor}.")
        if is_too_high:
            text = N_("This hand takes less than the rule of thumb says, and likely under {poor}.")
    else:
        return None
    advice = N_("So: predict about {points}.") if better else N_("So: predict no points.")
    idea = ideas.DONT_OVERBID if is_too_high else ideas.COUNT_YOUR_TRUMPS
    reason = LazyText(text, estimate=estimate, poor=poor)
    return Lesson(idea, facts, LazyText(advice, points=better), reason)


def _duck_in_time(p: DifferenzlerPair) -> Lesson | None:
    k = p.k
    if not p.takes_too_many or not p.gain("trick") <= -_CLEARLY:
        return None
    if k.is_trump(p.poor) and not k.above(p.poor) and k.pot <= _CHEAP:
        if not k.table and any(map(k.above, k.held(k.contract))):
            text = N_(
                "{poor} draws the trumps that could beat your small ones. So you will likely take "
                "too many."
            )
            return p.lesson(ideas.DUCK_IN_TIME, [Winner(k, p.poor), Count(k, k.contract)], text)
        # It takes some trick anyway, so only a second winner makes this one too many.
        second = None if k.beats(p.better) else arguments.is_strong(k, p.better)
        fits = second and k.pot + k.points(p.poor) < k.need
        facts = [TrickWorth.find(k, p.poor), second]
        return p.lesson(ideas.DUCK_IN_TIME, facts, _TOO_MUCH) if fits else None
    takes, loses = arguments.takes(k, p.poor), arguments.loses(k, p.better)
    worth, now = TrickWorth.find(k, p.poor), k.pot + k.points(p.poor)
    text = N_("{better} is the better way to stay out of this trick, as {poor} takes too much.")
    if k.need <= 0:
        return p.lesson(ideas.DUCK_IN_TIME, [worth if k.table else takes, loses or takes], text)
    if now > k.need:
        return p.lesson(ideas.DUCK_IN_TIME, [worth, loses or takes], text)
    now += len(k.behind) * _USUAL_TRICK // 3
    if now > k.need:
        text = N_("The others still add their cards, so with {poor} you will likely overshoot.")
        return p.lesson(ideas.DUCK_IN_TIME, [worth if k.table else takes, loses], text)
    if later := p.surplus(p.poor, now):
        facts = [worth if k.table else takes, later]
        return p.lesson(ideas.DUCK_IN_TIME, facts, _TOO_MUCH) if all(facts) else None
    return None


def _take_points_in_time(p: DifferenzlerPair) -> Lesson | None:
    k = p.k
    if not p.takes_too_few or not k.beats(p.better):
        return None
    worth = TrickWorth.find(k, p.better)
    text = N_("{better} goes for this trick. After {poor} you will likely fall short.")
    if p.gain("trick") >= _CLEARLY:
        facts = [arguments.takes(k, p.better), worth if k.table else arguments.loses(k, p.poor)]
        if not k.behind:
            facts = [worth, arguments.loses(k, p.poor)]
        return p.lesson(ideas.TAKE_POINTS_IN_TIME, facts, text)
    safe, unsafe = Winner.find(k, p.better), Beatable.find(k, p.poor)
    if p.gain("trick") >= _CLEARLY / 3 and safe and unsafe and k.behind:
        return p.lesson(ideas.TAKE_POINTS_IN_TIME, [unsafe, safe], text)
    more = Worth.find(k, p.better, p.poor)
    if p.facts("trick")[1] > 0.5 and more and more.gap >= p.gain("card_points") / 2:
        text = N_("{better} brings its points home now. Later that card may be lost.")
        return p.lesson(ideas.TAKE_POINTS_IN_TIME, [more, worth], text)
    return None


def _shed_high_cards(p: DifferenzlerPair) -> Lesson | None:
    k = p.k
    if not p.takes_too_many or not p.facts("trick")[1] < 0.5:
        return None
    strong = arguments.is_strong(k, p.better) if k.power(p.better) > k.power(p.poor) else None
    text = N_("This is the moment to get rid of {better}, before that card takes unwanted points.")
    facts = [strong or Worth.find(k, p.better, p.poor), arguments.loses(k, p.better)]
    if facts[0] and k.need > k.points(p.better) + 2 * _USUAL_TRICK:
        text = N_("You can reach your points without {better}, so get rid of that card now.")
        facts[0] = p.surplus(p.better, k.points(p.better) + _USUAL_TRICK)
    return p.lesson(ideas.SHED_HIGH_CARDS, facts, text) if all(facts) else None


def _keep_what_you_need(p: DifferenzlerPair) -> Lesson | None:
    k = p.k
    strong = arguments.is_strong(k, p.poor) if k.power(p.poor) > k.power(p.better) else None
    if not p.takes_too_few:
        return None
    if not k.beats(p.poor) and (kept := strong or Worth.find(k, p.poor, p.better)):
        text = N_("{poor} is wasted here, and can still bring you points later.")
        return p.lesson(ideas.KEEP_WHAT_YOU_NEED, [kept, InTheTrick.find(k, p.poor)], text)
    if strong and k.table and k.pot <= _CHEAP and k.pot + k.points(p.poor) < k.need:
        text = N_("The others have put little into this trick. Save {poor} for a richer one.")
        return p.lesson(ideas.KEEP_WHAT_YOU_NEED, [strong, Taking.find(k)], text)
    return None


def _take_a_cheap_trick(p: DifferenzlerPair) -> Lesson | None:
    k = p.k
    if not p.takes_too_many or not p.facts("trick")[1] > 0.5 or k.pot > 2 * _CHEAP:
        return None
    is_stronger = k.power(p.better) > k.power(p.poor)
    if not is_stronger or not (strong := arguments.is_strong(k, p.better)):
        return None
    text = N_("{better} is hard to get rid of. Better this trick now than a richer one later.")
    return p.lesson(ideas.TAKE_A_CHEAP_TRICK, [strong, Taking.find(k)], text)


_FOR_CARDS = (
    _duck_in_time,
    _take_points_in_time,
    _shed_high_cards,
    _keep_what_you_need,
    _take_a_cheap_trick,
)


def lesson(view: View, poor: MoveValue, better: MoveValue) -> Lesson | None:
    """Return the first deduction that explains why one move is better, or None."""
    pair = DifferenzlerPair(view, poor, better)
    if poor.move >= PREDICT:
        return _prediction(pair)
    return next(filter(None, (deduce(pair) for deduce in _FOR_CARDS)), None)
