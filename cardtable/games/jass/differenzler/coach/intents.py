"""This module says what a Differenzler move means, from what its seat knew.

Any seat may read the answer, so the conclusions name no player.
"""

from cardtable.engine.lesson import Fact, Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.deduction.own_cards import Choice
from cardtable.games.jass.differenzler.coach import arguments
from cardtable.games.jass.differenzler.coach.card_facts import Need, Reserve, TrickWorth
from cardtable.games.jass.differenzler.coach.knowledge import OwnKnowledge
from cardtable.games.jass.differenzler.coach.prediction_facts import rule_of_thumb
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.language import N_, LazyText

Meaning = tuple[list[Fact | None], str, str]
"""A meaning has a card's facts, what it is in a player's words, and what it achieves."""


def _taking(k: OwnKnowledge, card: int) -> Meaning:
    takes = arguments.takes(k, card) if k.behind else None
    facts = [Need(k), takes, TrickWorth.find(k, card)]
    if all(k.beats(each) for each in k.legal) and not k.behind:
        return facts, N_("A trick that can’t be avoided."), N_("Every legal card takes it.")
    if k.need > 0 and 2 * k.need > k.pot + k.points(card):
        return facts, N_("Going for points."), N_("The prediction has not been reached yet.")
    text = N_("That card can then take no richer trick later.")
    return facts, N_("Taking this trick on purpose."), text


def _losing(k: OwnKnowledge, card: int) -> Meaning:
    loses, strong = arguments.loses(k, card), arguments.is_strong(k, card)
    if strong and any(k.power(each) < k.power(card) for each in k.legal):
        text = N_("That card can then take no unwanted trick later.")
        return [Need(k), strong, loses], N_("Shedding a high card."), text
    if k.need <= 0:
        return [Need(k), loses], N_("Ducking."), N_("No more points are wanted.")
    facts = [Need(k), loses, Reserve.find(k, card)]
    if not any(k.beats(each) for each in k.legal):
        return facts, N_("Letting this trick go."), N_("No legal card can take it.")
    return facts, N_("Letting this trick go."), N_("The missing points are left to later tricks.")


def _is_meant_to_take(k: OwnKnowledge, move: MoveValue) -> bool:
    card = move.move
    is_wanted = arguments.is_strong(k, card) and k.need > 2 * (k.pot + k.points(card)) and k.table
    return k.beats(card) and bool(not k.behind or is_wanted or move.facts["trick"] >= 0.5)


def intent(view: View, move: MoveValue) -> Lesson:
    """Return one to three facts that the seat knew, and what its move means."""
    k, card = OwnKnowledge(view), move.move
    if move.move >= PREDICT:
        points = move.move - PREDICT
        aim = N_("Aiming for a total of {points}.") if points else N_("Aiming to take no points.")
        estimate, text = rule_of_thumb(k), N_("The rule of thumb gives {estimate}.")
        if points < estimate:
            text = N_("The rule of thumb gives {estimate}, but the plan is to take fewer points.")
        elif points > estimate:
            text = N_("The rule of thumb gives {estimate}, but the plan is to take more points.")
        said = LazyText(aim, points=points), LazyText(text, estimate=estimate)
        return Lesson(None, arguments.hand_for(k, points), *said)
    if len(k.legal) == 1:
        meaning: Meaning = [Choice(k)], N_("The only legal move."), N_("There was no choice.")
    elif _is_meant_to_take(k, move):
        meaning = _taking(k, card)
    else:
        meaning = _losing(k, card)
    facts, advice, reason = meaning
    return Lesson(None, [fact for fact in facts if fact], LazyText(advice), LazyText(reason))
