"""This module picks the coach's lesson on a card, and has the rules that concern the whole hand.

"Match" here means taking all nine tricks. The direction turns in the calls Slalom and Guschti, so
that the other end of a suit wins.
"""

from collections.abc import Iterable
from dataclasses import replace

from cardtable.games.jass.deduction.own_cards import AfterTheTurn, Worth
from cardtable.games.jass.partnership.coach import clues, follows, leads
from cardtable.games.jass.partnership.coach.follows import FOLLOWS
from cardtable.games.jass.partnership.coach.leads import LEADS
from cardtable.games.jass.partnership.coach.pair import Deduction, JassPair, Rule, rule
from cardtable.language import N_


@rule("mind-the-turn", N_("Mind the change of direction"))
def mind_the_turn(p: JassPair) -> Deduction | None:
    k = p.k
    later = AfterTheTurn.find(k, p.poor)
    if not (later and p.gains_later and later.above < AfterTheTurn(k, p.better).above):
        return None
    if (later.above and k.same_way_ahead and not k.above(p.poor)) or p.takes_trick:
        return None
    reason = N_("Kept, {poor} can take a trick after the turn, which is less likely for {better}.")
    return p.because([later, clues.standing(k, p.better)], reason)


def _for_the_match(p: JassPair, team: int, reason: str) -> Deduction | None:
    k, stake = p.k, p.stake
    # The stronger card is the one to play for this trick, and else the one to keep.
    strong, weak = (p.better, p.poor) if k.beats(p.better) else (p.poor, p.better)
    if k.above(strong).bit_count() >= k.above(weak).bit_count():
        return None
    cards = clues.standing(k, p.poor), clues.standing(k, p.better)
    return p.because([stake, *cards], reason) if stake and stake.team == team else None


@rule("stop-the-match", N_("Stop their match"))
def stop_the_match(p: JassPair) -> Deduction | None:
    reason = N_("One trick denies them the bonus, and that chance is smaller after {poor}.")
    return _for_the_match(p, 1 - p.k.team, reason)


@rule("play-for-the-match", N_("Play for all nine tricks"))
def play_for_the_match(p: JassPair) -> Deduction | None:
    reason = N_("One lost trick costs the bonus, and that risk is greater after {poor}.")
    return _for_the_match(p, p.k.team, reason)


CARD_PLAY = mind_the_turn, *LEADS, *FOLLOWS, stop_the_match, play_for_the_match
_ABOUT_THIS_TRICK = (
    *(leads.cash_your_winners, leads.find_your_partner, leads.lead_low),
    *(
        follows.take_the_trick,
        follows.feed_your_partner,
        follows.give_nothing,
        follows.bring_it_home,
    ),
)
_GIVING_UP_THE_TRICK = (
    *(leads.lead_low, leads.keep_an_entry, leads.force_their_trump),
    *(leads.let_them_open, leads.work_on_your_long_suit, leads.make_a_void),
    *(follows.give_nothing, follows.hold_back),
)


def first_deduction(rules: Iterable[Rule], p: JassPair) -> tuple[Rule, Deduction] | None:
    """Return the first of the rules that explains the pair, with its deduction."""
    return next(((each, found) for each in rules if (found := each.deduce(p))), None)


def _rests_on_points(found: Deduction | None) -> bool:
    return bool(found and any(isinstance(fact, Worth) for fact in found.facts))


def explain_card(p: JassPair) -> tuple[Rule, Deduction] | None:
    """Return the rule and the deduction for two cards. It names the bonus if that is at stake."""
    rules: tuple[Rule, ...] = FOLLOWS if p.k.table else LEADS
    if not p.k.same_way_ahead:
        # The other rules take a card that is strong now to be strong in a later trick too.
        rules = tuple(each for each in rules if each in _ABOUT_THIS_TRICK)
    if (stake := p.stake) and stake.team == p.k.team:
        rules = tuple(each for each in rules if each not in _GIVING_UP_THE_TRICK)
    if p.are_equally_strong:
        rules = tuple(each for each in rules if _rests_on_points(each.deduce(p)))
    if not (first := first_deduction((mind_the_turn, *rules), p)):
        return first_deduction((stop_the_match, play_for_the_match), p)
    chosen, found = first
    if not stake or stake in found.facts:
        return chosen, found
    if len(found.facts) < 3:
        found = replace(found, facts=[stake, *found.facts])
    also = N_("This move is also your better chance to deny the opponents all nine tricks.")
    if stake.team == p.k.team:
        also = N_("This move is also your better chance of all nine tricks.")
    return chosen, found.adding(p.phrase(also))
