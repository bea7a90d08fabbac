"""This module has the coach's rules about leading to a trick, in a Jass of two teams.

Each gets a poor and a better card, and returns a deduction if the position fits and the rollouts
bear its reason out. LEADS is the order in which they are tried. A *winner* is the best card left in
its suit, and a card is *out* if another seat still holds it.
"""

from cardtable.games.jass.cards import LAST_TRICK_BONUS, suit_mask
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.hidden_cards import (
    Beatable,
    Count,
    Scarce,
    SoleHolder,
    Void,
    Winner,
    holder,
)
from cardtable.games.jass.deduction.knowledge import LIKELY
from cardtable.games.jass.deduction.own_cards import Guard, Singleton, Stopper, Worth
from cardtable.games.jass.partnership.coach import clues
from cardtable.games.jass.partnership.coach.pair import CLEARLY, Deduction, JassPair, rule
from cardtable.games.jass.partnership.coach.team_facts import Called, Led, MayHoldBest, Threw
from cardtable.language import N_

FREE_OF_A_SUIT = N_("Without that suit you are free to trump it, or to add points to its tricks.")
WINS_THE_LEAD_BACK = N_(
    "Kept, {poor} still takes a trick, and wins the lead back when you need it."
)
SURE_OF_THE_LAST_TRICK = N_(
    "Kept, {poor} is sure of the last trick, which counts {points} points more."
)


def _spares_a_trump(p: JassPair) -> bool:
    return p.k.is_trump(p.poor) and not p.k.is_trump(p.better)


@rule("leave-partners-trumps", N_("Leave your partner’s trumps"))
def leave_partners_trumps(p: JassPair) -> Deduction | None:
    k = p.k
    if (
        not (_spares_a_trump(p) and p.gains_later and k.can_be_drawn(k.partner))
        or k.trumping_rivals
    ):
        return None
    voids = [Void.find(k, seat, k.contract) for seat in k.rivals]
    facts = [*sorted(filter(None, voids), key=lambda void: void.step().moves[0])]
    if only := SoleHolder.find(k, k.contract, k.partner):
        reason = N_(
            "No opponent can trump. Another round would only spend two of your side’s trumps on "
            "one trick."
        )
        return p.because([*facts, only, clues.standing(k, p.better)], reason)
    reason = N_("Another round would likely draw only your partner’s trumps, and spend yours too.")
    return p.because([*facts, Count(k, k.contract)], reason)


@rule("draw-trumps", N_("Draw trumps first"))
def draw_trumps(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.is_trump(p.better) and not k.is_trump(p.poor)):
        return None
    if not any(map(k.can_be_drawn, k.rivals)):
        return None
    best = Winner.find(k, p.better)
    support = best or clues.partners_top_trump(k)
    danger = clues.trumping_void(k, p.poor) or Winner.find(k, p.poor)
    is_safer = p.gain("trumped") <= -CLEARLY
    if best and k.one_trump_out and (is_safer or p.gains_later or p.takes_trick):
        reason = N_(
            "That draws the last trump and keeps the lead. Then nobody can cut your side’s cards."
        )
        return p.because(
            [clues.rivals_trumps(k), best, danger or clues.standing(k, p.poor)], reason
        )
    is_at_risk = danger or k.points(p.poor) >= 10 or p.facts("trumped")[0] >= 0.5
    if is_safer and is_at_risk and (support or k.our_call):
        risk = danger or Scarce.find(k, p.poor_suit)
        reason = N_("Led now, {poor} may be trumped. Take the opponents’ trumps away first.")
        facts = [clues.rivals_trumps(k), risk or support or clues.standing(k, p.better), support]
        return p.because(facts, reason)
    if not (p.gains_later or p.gain("drawn") >= CLEARLY or p.takes_trick or is_safer):
        return None
    winners = [Winner(k, card) for card in k.side_winners[:1]]
    if p.facts("drawn")[1] >= LIKELY and p.gain("drawn") >= 2 * CLEARLY:
        reason = N_(
            "After this round the opponents likely have no trump left to cut your side’s cards."
        )
        if k.one_trump_out:
            reason = N_("After this round the opponents have no trump left to cut your cards.")
        facts = [clues.rivals_trumps(k), support or clues.standing(k, p.better), *winners]
        return p.because(facts, reason)
    if best and p.takes_trick:
        reason = N_("That draws trumps and keeps the lead, which {poor} may give away.")
        return p.because([clues.rivals_trumps(k), best, clues.standing(k, p.poor)], reason)
    if best or k.our_call:
        reason = N_(
            "Each trump that the opponents must play now can’t cut your side’s winners later."
        )
        why = [support, *winners] if support or winners else [clues.standing(k, p.better)]
        return p.because([clues.rivals_trumps(k), *why], reason)
    return None


@rule("keep-your-trumps", N_("Keep your trumps for cutting"))
def keep_your_trumps(p: JassPair) -> Deduction | None:
    k = p.k
    if not _spares_a_trump(p):
        return None
    count = Count(k, k.contract)
    if not count.out and p.gains_later:
        reason = N_("Kept, {poor} wins the lead back whenever you need it. Led, it draws nothing.")
        if k.hand.bit_count() == 2:
            reason = SURE_OF_THE_LAST_TRICK
        return p.because([count, clues.standing(k, p.better)], reason, points=LAST_TRICK_BONUS)
    likely_falls = k.above(p.poor) and p.facts("trick")[0] <= 1 - LIKELY
    if likely_falls and (p.saves(p.poor) > 0.1 or p.takes_trick):
        above = clues.rival_above(k, p.poor) or Beatable(k, p.poor)
        caller = None if k.our_call else Called.find(k)
        reason = N_("Led, {poor} likely falls to a higher trump. Kept, it may still cut a trick.")
        return p.because([caller, above, Winner.find(k, p.better), count], reason)
    if not p.gains_later:
        return None
    best = Winner.find(k, p.poor)
    if best and len(k.held(p.better_suit)) > 2 and p.gain("trumped") >= 2 * CLEARLY:
        reason = N_(
            "Let the opponents spend a trump on your long suit. Then {poor} wins the lead back."
        )
        return p.because([count, best, Count(k, p.better_suit)], reason)
    if not k.our_call:
        reason = N_("Leading trumps does the callers’ work for them. Keep {poor} to cut a trick.")
        return p.because(
            [Called.find(k), count, Winner.find(k, p.better), clues.standing(k, p.poor)], reason
        )
    voids = [Void.find(k, seat, k.contract) for seat in k.rivals]
    if any(voids) and k.can_be_drawn(k.partner):
        reason = N_(
            "This is an exception to drawing trumps: a round may cost your side two, and the "
            "opponents only one."
        )
        if k.one_trump_out and not best:
            reason = N_(
                "The last trump beats {poor}. Either you lose yours to an opponent, or you draw "
                "only your partner’s."
            )
        elif k.one_trump_out:
            reason = N_(
                "This is an exception to drawing trumps: the last one may be your partner’s."
            )
        return p.because([*voids, count, Winner.find(k, p.better)], reason)
    if best:
        return p.because([count, best, clues.standing(k, p.better)], WINS_THE_LEAD_BACK)
    reason = N_("Another round uses up your own trumps. Kept, {poor} can cut a later trick.")
    return p.because([count, clues.standing(k, p.poor)], reason)


@rule("lead-the-top-trump", N_("Draw with a high trump"))
def lead_the_top_trump(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.is_trump(p.poor) and k.is_trump(p.better)):
        return None
    if k.above(p.better).bit_count() >= k.above(p.poor).bit_count():
        return None
    facts = [clues.standing(k, p.poor), clues.standing(k, p.better), clues.rivals_trumps(k)]
    if p.takes_trick:
        return p.because(
            facts, N_("With {poor} the opponents may win the trick, and get the lead.")
        )
    reason = N_("The higher trump keeps the lead or drives out a top one, which {poor} may not.")
    return p.because(facts, reason) if p.gains_later else None


@rule("force-with-a-low-trump", N_("Draw with a low trump"))
def force_with_a_low_trump(p: JassPair) -> Deduction | None:
    k = p.k
    both = k.is_trump(p.poor) and k.is_trump(p.better) and k.out & k.trumps & ~k.puur
    if not (both and k.strength(p.better) < k.strength(p.poor)):
        return None
    if k.above(p.poor) and p.saves(p.poor) >= CLEARLY:
        reason = N_("The lower trump draws a round too, and doesn’t risk {poor}.")
        return p.because(
            [clues.standing(k, p.poor), Worth.find(k, p.poor, p.better), Count(k, k.contract)],
            reason,
        )
    caller = Called.find(k) if k.our_call else None
    reason = N_("The lower trump draws a round too, and keeps {poor} for a later trick.")
    facts = [caller, clues.standing(k, p.poor), Count(k, k.contract)]
    return p.because(facts, reason) if p.gains_later else None


@rule("dont-lead-into-a-trump", N_("Don’t lead into a trump"))
def dont_lead_into_a_trump(p: JassPair) -> Deduction | None:
    k = p.k
    if k.is_trump(p.poor) or not p.gain("trumped") <= -CLEARLY or not k.trumping_rivals:
        return None
    if not (p.takes_trick or p.saves(p.poor) >= CLEARLY):
        return None
    void, worth = clues.trumping_void(k, p.poor), Worth.find(k, p.poor, p.better)
    worth = worth if k.points(p.poor) >= 10 else None
    trumps = clues.holds_trump(k, void.seat) if void else clues.rivals_trumps(k)
    if p.poor_suit == p.better_suit:
        reason = N_("If the suit is trumped, {better} costs less than {poor}.")
        return (
            p.because([void or Scarce.find(k, p.poor_suit), trumps, worth], reason)
            if worth
            else None
        )
    top = [card for card in k.held(k.contract)[:1] if not k.above(card)]
    if top and k.one_trump_out and not k.above(p.poor) and not k.is_trump(p.better):
        reason = N_(
            "An opponent may trump {poor} now. Keep it until {card} has drawn the last trump."
        )
        facts = [void, trumps, Winner(k, p.poor), Winner(k, top[0])]
        return p.because(facts, reason, card=k.name(top[0]))
    reason = N_("An opponent may trump {poor}. That risk is smaller with {better}.")
    if k.is_trump(p.better):
        reason = N_(
            "An opponent may win {poor} with a small trump. A trump lead gives no such chance."
        )
    elif p.facts("trumped")[0] >= LIKELY:
        reason = N_("An opponent will likely trump {poor}. That risk is smaller with {better}.")
    return p.because([void or Scarce.find(k, p.poor_suit), trumps, worth], reason)


@rule("cash-your-winners", N_("Cash your winners"))
def cash_your_winners(p: JassPair) -> Deduction | None:
    k = p.k
    if not (best := Winner.find(k, p.better)):
        return None
    runs_trumps = k.is_trump(p.better) and not k.out & k.trumps and k.hand.bit_count() > 3
    if runs_trumps and k.above(p.poor) and p.takes_trick:
        reason = N_(
            "Play a sure trump first. The others must discard, and your partner can show a suit."
        )
        return p.because([Count(k, k.contract), clues.standing(k, p.poor)], reason)
    if k.is_trump(p.better) and p.gains_later:
        return None
    if not k.above(p.poor):
        worth = Worth.find(k, p.better, p.poor) if p.saves(p.better) >= 2 * CLEARLY else None
        reason = N_("You may not get to cash both winners, so take the one with the points first.")
        return p.because([best, worth], reason)
    facts = [best, clues.standing(k, p.poor), clues.no_rival_trumps(k)]
    if p.saves(p.better) >= CLEARLY:
        reason = N_(
            "Take your trick while you have the lead. After {poor} that chance may not return."
        )
        return p.because(facts, reason)
    if p.takes_trick:
        return p.because(
            facts, N_("With {poor} the opponents may win the trick, and get the lead.")
        )
    return None


def _with_waiting(p: JassPair, found: Deduction | None) -> Deduction | None:
    """Return the deduction with why the poor card can wait, if that tops its suit."""
    k = p.k
    if k.above(p.poor):
        return found
    second = next((card for card in k.held(p.poor_suit) if k.above(card)), None)
    if second is None or k.above(second).bit_count() > 1:
        return p.also(found, N_("Later {poor} still tops its suit."))
    finesse = N_("Keep {poor} for a finesse: if others lead that suit, {card} may win too.")
    return p.also(found, finesse, card=k.name(second))


@rule("find-your-partner", N_("Lead to your partner"))
def find_your_partner(p: JassPair) -> Deduction | None:
    k, suit = p.k, p.better_suit
    if p.poor_suit == suit or k.is_trump(p.better):
        return None
    if p.facts("partner")[1] < 0.35 and not k.above(p.poor):
        return None
    if not k.above(p.better) and not Void.find(k, k.partner, suit):
        return None
    best = k.best_out(suit)
    against = None
    if k.above(p.poor):
        against = clues.rival_above(k, p.poor) or Threw.find(k, k.partner, p.poor_suit)
        if not k.may_trump(k.partner):
            against = Void.find(k, k.partner, p.poor_suit) or against
    sure = holder(k, k.partner, best) if best is not None and k.above(p.better) else None
    if sure and p.facts("partner")[1] > 0.55:
        reason = N_("Your partner can take that trick, and go on from there.")
        return _with_waiting(p, p.because([sure, against or clues.standing(k, p.poor)], reason))
    if not p.gain("partner") >= 0.12:
        return None
    if trump := clues.holds_trump(k, k.partner):
        void = Void.find(k, k.partner, suit)
        theirs = (
            next(filter(None, (holder(k, s, best) for s in k.rivals)), None)
            if best is not None
            else None
        )
        scarce = Scarce.find(k, suit) if Count(k, suit).out.bit_count() < 3 else None
        if why := void or theirs or scarce:
            reason = N_(
                "Your partner can win that trick by trumping, which is less likely after {poor}."
            )
            worth = Worth.find(k, p.better, p.poor) if k.points(p.better) >= 10 else None
            if theirs and not void:
                reason = N_(
                    "Your partner can trump the opponents’ high card, and so win the points and "
                    "the lead."
                )
            return p.because([why, trump, worth or against], reason)
    if Stopper.find(k, p.poor) and p.gains_later and not p.stake:
        return None  # the point is the card that stays back, which `keep_an_entry` says
    hope = MayHoldBest.find(k, k.partner, suit)
    led = Led.find(k, k.partner, suit)
    if not (hope or led):
        return None
    weak = (Void.find(k, s, suit) or Threw.find(k, s, suit) for s in k.rivals if not k.may_trump(s))
    sign = led or next(filter(None, weak), None)
    if k.above(p.poor):
        against = against or next(
            filter(None, (Led.find(k, s, p.poor_suit) for s in k.rivals)), None
        )
    if not (against or sign):
        return None
    reason = N_("Your partner is likelier to win a trick in {suit}, and can go on from there.")
    return p.because([against, sign, hope], reason, suit=phrases.suit(suit))


@rule("force-their-trump", N_("Make them spend a trump"))
def force_their_trump(p: JassPair) -> Deduction | None:
    k = p.k
    if k.is_trump(p.better) or not k.trumping_rivals or not p.gain("trumped") >= CLEARLY:
        return None
    void = clues.trumping_void(k, p.better)
    short = void or Scarce.find(k, p.better_suit)
    trumps = clues.holds_trump(k, void.seat) if void else clues.rivals_trumps(k)
    if not p.gains_later:
        return None
    if best := Winner.find(k, p.better):
        reason = N_("{better} either takes the trick, or costs the opponents a trump.")
        return p.because([best, trumps, clues.standing(k, p.poor)], reason)
    if k.one_trump_out and (card := p.helped_winner(CLEARLY)) is not None:
        reason = N_("If that costs the opponents the last trump, nobody can cut {card} any more.")
        return p.because([short, trumps, Winner(k, card)], reason, card=k.name(card))
    reason = N_("A trump that the opponents spend on this trick can’t take a richer one later.")
    return p.because([short, trumps], reason) if k.points(p.better) < 8 else None


@rule("lead-low", N_("Lead low when you may lose"))
def lead_low(p: JassPair) -> Deduction | None:
    k, worth = p.k, Worth.find(p.k, p.poor, p.better)
    if not (worth and worth.gap >= 3 and k.above(p.poor) and p.saves(p.poor) >= CLEARLY):
        return None
    reason = N_("If the opponents take this trick, they get less. You may bring {poor} home later.")
    return p.because([clues.standing(k, p.poor), worth], reason)


@rule("keep-an-entry", N_("Don’t cash too early"))
def keep_an_entry(p: JassPair) -> Deduction | None:
    k = p.k
    if k.above(p.poor) or not k.above(p.better) or not p.gains_later:
        return None
    stopper = Stopper.find(k, p.poor)
    kept, given = stopper or Winner(k, p.poor), clues.standing(k, p.better)
    if p.gain("partner") >= 0.3 or p.facts("partner")[1] >= 0.4:
        hope = MayHoldBest.find(k, k.partner, p.better_suit)
        reason = N_("Your partner may take this trick, and {poor} can win the lead back later.")
        found = p.because([kept, clues.partners_sign(k, p.better_suit), hope or given], reason)
        also = N_("Cashed now, it may only set up the opponents’ cards.")
        return p.also(found, also) if stopper else found
    rest = [card for card in k.held(p.better_suit) if card != p.better and k.above(card)]
    card = max(rest, key=p.saves, default=None)
    if card is not None and p.saves(card) >= 0.1 and p.facts("trick")[1] <= 0.5:
        reason = N_(
            "Give up a trick now to drive out a stronger card, so that {card} may win later. "
            "Meanwhile {poor} can win the lead back."
        )
        return p.because([kept, given], reason, card=k.name(card))
    if not stopper or k.trumping_rivals or Count(k, p.poor_suit).out.bit_count() < 4:
        return None
    reason = N_("Kept, {poor} stops the opponents from running that suit, and wins the lead back.")
    return p.because([stopper, Count(k, p.poor_suit)], reason)


@rule("cash-in-order", N_("Cash in the right order"))
def cash_in_order(p: JassPair) -> Deduction | None:
    k = p.k
    if k.above(p.better) or p.poor_suit == p.better_suit or not p.gains_later:
        return None
    if k.above(p.poor):
        reason = N_(
            "Take the winner first: the others must play to it, and may let a useful card go."
        )
        return p.because([Winner(k, p.better), clues.standing(k, p.poor)], reason)
    reason = N_(
        "Both are winners, but {poor} can wait. Playing it first gives up your hold on its suit."
    )
    if not k.out & suit_mask(p.poor_suit):
        reason = N_("Both are winners, but on {poor} everyone must discard, your partner too.")
        return p.because([Winner(k, p.better), Count(k, p.poor_suit)], reason)
    if k.is_trump(p.poor):
        return None
    return p.because([Winner(k, p.better), Winner(k, p.poor), Count(k, p.better_suit)], reason)


@rule("let-them-open", N_("Let the others open a suit"))
def let_them_open(p: JassPair) -> Deduction | None:
    k = p.k
    top = k.held(p.poor_suit)[0]
    if p.poor_suit == p.better_suit or k.is_trump(p.better):
        return None
    if not 0 < k.above(top).bit_count() <= 3:
        return None
    if not (p.saves(top) >= 0.1 and p.gains_later):
        return None
    is_guarded = len(k.held(p.poor_suit)) > k.above(top).bit_count()
    beats_some = k.out & suit_mask(p.poor_suit) & ~k.above(top)
    if not is_guarded and (not beats_some or clues.rival_above(k, top)):
        return None
    reason = N_("If others lead {suit}, {card} has a better chance to take a trick.")
    facts = [Guard.find(k, top) or clues.standing(k, top), clues.standing(k, p.better)]
    return p.because(facts, reason, card=k.name(top), suit=phrases.suit(p.poor_suit))


@rule("force-out-the-top-card", N_("When only one card is higher"))
def force_out_the_top_card(p: JassPair) -> Deduction | None:
    k, held = p.k, p.k.held(p.better_suit)
    above = k.above(held[0])
    if k.is_trump(p.better) or above.bit_count() != 1 or k.turn_ahead:
        return None
    if not (p.gains_later or p.takes_trick or p.saves(held[0]) >= CLEARLY):
        return None
    top, given = k.name(above.bit_length() - 1), clues.standing(k, p.poor)
    heirs = [card for card in held if card != p.better and k.above(card) == above]
    if k.above(p.better) != above:
        if len(held) > 2 or p.poor in held or not (p.saves(held[0]) >= 0.1 or p.takes_trick):
            return None
        reason = N_("If {top} falls on this trick, {card} tops the suit.")
        facts = [clues.standing(k, held[0]), given]
        return p.because(facts, reason, top=top, card=k.name(held[0]))
    if p.poor in heirs:
        return None
    if heirs:
        reason = N_("{better} may win. If it drives out {top} instead, {card} tops the suit.")
        facts = [clues.standing(k, p.better), given, Count(k, p.better_suit)]
        return p.because(facts, reason, top=top, card=k.name(heirs[0]))
    if not MayHoldBest.find(k, k.partner, p.better_suit) or not p.facts("trick")[1] > 0.5:
        return None
    reason = N_(
        "If your partner holds {top}, your side can win this trick with {better}, and a second "
        "one with that card."
    )
    sign = clues.partners_sign(k, p.better_suit)
    return p.because([clues.standing(k, p.better), sign, given], reason, top=top)


@rule("work-on-your-long-suit", N_("Work on your long suit"))
def work_on_your_long_suit(p: JassPair) -> Deduction | None:
    k, held = p.k, p.k.held(p.better_suit)
    rest = [card for card in held if card != p.better]
    if k.is_trump(p.better) or not k.above(p.better) or not rest:
        return None
    if not (p.gains_later or max(map(p.saves, rest)) >= CLEARLY):
        return None
    if p.poor_suit == p.better_suit and k.strength(p.better) < k.strength(p.poor):
        reason = N_("The lower card may drive out a stronger one, and then {poor} is worth more.")
        return p.because([Count(k, p.better_suit), clues.standing(k, p.poor)], reason)
    if len(held) < 3 or k.above(held[0]).bit_count() > len(rest):
        return None
    if not max(map(p.saves, rest)) >= 0.1:
        return None
    reason = N_("Once the stronger cards are driven out, the rest of your suit can take tricks.")
    top = held[0] if k.above(held[0]) else p.better
    return p.because([Count(k, p.better_suit), clues.standing(k, top)], reason)


@rule("make-a-void", N_("Get rid of a suit"))
def make_a_void(p: JassPair) -> Deduction | None:
    k = p.k
    has_trump = k.hand & k.trumps and not k.is_trump(p.better) and not k.is_trump(p.poor)
    if not (has_trump and k.out & suit_mask(p.better_suit) and k.above(p.better) and p.gains_later):
        return None
    return p.because([Singleton.find(k, p.better), Count(k, k.contract)], FREE_OF_A_SUIT)


LEADS = (
    leave_partners_trumps,
    draw_trumps,
    keep_your_trumps,
    lead_the_top_trump,
    force_with_a_low_trump,
    dont_lead_into_a_trump,
    cash_your_winners,
    find_your_partner,
    force_their_trump,
    lead_low,
    keep_an_entry,
    cash_in_order,
    let_them_open,
    force_out_the_top_card,
    work_on_your_long_suit,
    make_a_void,
)
