"""This module has the coach's rules about following, trumping and discarding, in a Jass of teams.

Each gets a poor and a better card, and returns a deduction if the position fits and the rollouts
bear its reason out. FOLLOWS is the order in which they are tried. A *winner* is the best card left
in its suit, and a card *beats* if it would be ahead in the open trick.
"""

from cardtable.games.jass.cards import LAST_TRICK_BONUS, suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.hidden_cards import (
    Beatable,
    Count,
    MayHold,
    Scarce,
    Void,
    Winner,
)
from cardtable.games.jass.deduction.knowledge import LIKELY
from cardtable.games.jass.deduction.open_trick import Taking, Threat, TrumpThreat
from cardtable.games.jass.deduction.own_cards import Guard, OtherWinners, Singleton, Worth
from cardtable.games.jass.partnership.coach import clues
from cardtable.games.jass.partnership.coach.leads import (
    FREE_OF_A_SUIT,
    SURE_OF_THE_LAST_TRICK,
    WINS_THE_LEAD_BACK,
)
from cardtable.games.jass.partnership.coach.pair import CLEARLY, Deduction, JassPair, rule
from cardtable.games.jass.partnership.coach.rollout_facts import home
from cardtable.language import N_

_RICH = 8
"""A trick or a card with so many points is worth a mention."""
_OURS_ANYWAY = N_("The trick is your side’s without {poor}, which may still win another.")
_KEEP_FOR_A_SURER_TRICK = N_("Keep {poor} for a trick that is more surely your side’s.")


def _cuts(p: JassPair, card: int) -> bool:
    return p.k.is_trump(card) and p.k.led != p.k.contract


def _winner_to_cash(p: JassPair) -> int | None:
    """Return the side winner that the better move helps most, of those unlikely to be trumped."""
    k = p.k

    def can_be_cashed(card: int) -> bool:
        suit = suit_of(card)
        is_top = card == next(each for each in k.held(suit) if each != p.better)
        out = k.out & suit_mask(suit)
        cutting = (seat for seat in k.rivals if out.bit_count() < 3 or not k.possible[seat] & out)
        return is_top and not any(map(k.may_trump, cutting))

    cards = [card for card in k.side_winners if card != p.better and p.saves(card) >= 0.1]
    cards = [*filter(can_be_cashed, cards)]
    return max(cards, key=p.saves, default=None)


def _is_likelier_led(p: JassPair) -> bool:
    """Tell whether each seat that may lead next is clearly likelier to hold the poor suit."""
    k, kept, given = p.k, suit_mask(p.poor_suit), suit_mask(p.better_suit)
    leaders = [k.taker, *(seat for seat in k.behind if Threat.find(k, seat, p.better))]
    gaps = (k.chance(seat, kept) - k.chance(seat, given) for seat in leaders)
    return not k.beats(p.better) and min(gaps) >= CLEARLY


def _is_lost(p: JassPair) -> bool:
    """Tell whether the opponents are sure of the trick after the poor card."""
    k = p.k
    partner_may_win = k.partner in k.behind and k.beating(p.poor) & k.possible[k.partner]
    return not (k.partner_ahead or k.beats(p.poor) or partner_may_win)


def _with_points_home(p: JassPair, found: Deduction | None) -> Deduction | None:
    """Return the deduction on a card to keep, and add that the other's points go to the partner."""
    is_partners = p.k.partner_ahead and p.facts("partner")[1] >= LIKELY
    if not is_partners or p.k.points(p.better) < p.k.points(p.poor) + 3:
        return found
    also = N_("Your partner likely takes this trick, so {better} brings its points home.")
    if clues.safety(p.k, p.better):
        also = N_("Your partner takes this trick, so {better} brings its points home.")
    return p.also(found, also)


def _later_use(p: JassPair) -> Deduction | None:
    """Return what the poor card, which would be ahead in this trick, achieves if it is kept."""
    k, table, kept = p.k, Taking(p.k), clues.standing(p.k, p.poor)
    is_top = not k.above(p.poor)
    if k.beats(p.better):
        reason = N_("Your side may win this trick with {better} too, and a second one with {poor}.")
        return p.because([table, kept, clues.standing(k, p.better)], reason)
    if is_top and k.is_trump(p.poor) and k.one_trump_out and k.trumping_rivals:
        card = p.helped_winner(2 * CLEARLY)
        if card is not None:
            reason = N_("Kept, {poor} can draw the last trump, and then nobody can cut {card}.")
            facts = [clues.rivals_trumps(k), kept, Winner(k, card)]
            return p.because(facts, reason, card=k.name(card))
    if p.facts("partner")[1] >= 0.4:
        hope = table if k.partner_ahead else clues.partners_chance(k, p.better)
        reason = N_("Your partner may take this trick alone, and then {poor} can win a second one.")
        return p.because([table, hope, kept], reason)
    if is_top and k.is_trump(p.poor) and k.hand.bit_count() == 2:
        return p.because([table, kept], SURE_OF_THE_LAST_TRICK, points=LAST_TRICK_BONUS)
    if k.pot + k.points(p.better) < _RICH:
        if _cuts(p, p.poor) and k.above(p.better).bit_count() > 1:
            reason = N_(
                "This trick is too cheap for a trump. Let {better} go, which may lose a trick "
                "anyway, and keep {poor} for a richer one."
            )
            return p.because([table, Beatable(k, p.better), kept], reason)
        theirs = (k.possible[k.rivals[0]] | k.possible[k.rivals[1]]) & suit_mask(p.poor_suit)
        prey = max(k.ranked(theirs & ~k.above(p.poor)), key=k.points, default=None)
        if prey is not None and k.points(prey) >= _RICH:
            reason = N_("This trick holds little. Kept, {poor} may catch {card} in a richer one.")
            return p.because([table, kept, Count(k, p.poor_suit)], reason, card=k.name(prey))
        reason = N_("This trick holds little. Kept, {poor} can win a richer one.")
        return p.because([table, kept], reason)
    if is_top and k.is_trump(p.poor) and k.one_trump_out and k.trumping_rivals:
        reason = N_("Kept, {poor} can catch the last trump, which would otherwise take a trick.")
        return p.because([table, kept, clues.rivals_trumps(k)], reason)
    if is_top and k.is_trump(p.poor):
        return p.because([table, kept, Count(k, k.contract)], WINS_THE_LEAD_BACK)
    return None


@rule("mind-the-trump-behind", N_("Mind the trump behind you"))
def mind_the_trump_behind(p: JassPair) -> Deduction | None:
    k, worth = p.k, Worth.find(p.k, p.poor, p.better)
    side_cards = not k.is_trump(p.poor) and not k.is_trump(p.better)
    if not (side_cards and worth and worth.gap >= 3 and k.behind and k.may_trump(k.next)):
        return None
    trumped = p.facts("trumped")[0]
    is_ours = k.beats(p.poor) or k.partner_ahead
    if not is_ours or not (
        p.gain("trumped") <= -CLEARLY or (trumped > 0.4 and p.saves(p.poor) > 0.1)
    ):
        return None
    danger = Void.find(k, k.next, k.led) or TrumpThreat.find(k, k.next, p.poor)
    reason = N_("With {poor} in it, the trick is worth a trump. Keep those points for a safer one.")
    return p.because([danger, clues.holds_trump(k, k.next), worth], reason)


@rule("trump-in", N_("Trump when it pays"))
def trump_in(p: JassPair) -> Deduction | None:
    k = p.k
    if not (_cuts(p, p.better) and k.beats(p.better) and not k.is_trump(p.poor) and p.takes_trick):
        return None
    table, safe = Taking(k), clues.safety(k, p.better) or Winner.find(k, p.better)
    is_ours, facts = k.beats(p.poor) or k.partner_ahead, [table, safe]
    if is_ours:
        void = Void.find(k, k.next, k.led) if k.may_trump(k.next) else None
        facts = [void or Threat.find(k, k.next, p.poor), Winner.find(k, p.better) or safe]
    if (stake := p.stake) and stake.team == k.team:
        reason = N_(
            "With {poor} you risk this trick, and with it the bonus. That is worth a trump."
        )
        return p.because([stake, *facts], reason)
    if is_ours:
        if not k.above(p.poor) and not any(k.possible[seat] & k.trumps for seat in k.rivals):
            reason = N_("The trump makes this trick safer, and {poor} stays a winner for later.")
            return p.because([*facts, Winner(k, p.poor)], reason)
        reason = N_("With {poor} your side may still lose this trick.")
        if p.saves(p.poor) >= 2 * CLEARLY:
            reason = N_(
                "The trump makes this trick safer, and {poor} may come home in a later one."
            )
        return p.because([table, *facts], reason)
    if p.facts("trick")[1] < 0.5 and (threat := Threat.find(k, k.next, p.better)):
        reason = N_(
            "To win this trick the opponents must then spend a higher trump. After {poor} they "
            "may get it without one."
        )
        if not k.is_trump(k.top):
            return p.because([table, threat], reason)
    if k.pot >= _RICH:
        reason = N_("Those points are worth a trump. With {poor} they may go to the opponents.")
        if not k.behind:
            reason = N_("Those points are worth a trump. With {poor} they go to the opponents.")
        if k.above(p.better) and p.saves(p.better) >= 2 * CLEARLY:
            found = p.because([table, safe, clues.standing(k, p.better)], reason)
            return p.also(found, N_("Kept, {better} may just fall to a higher trump."))
        return p.because([table, safe or Count(k, k.contract)], reason)
    if k.points(p.poor) >= _RICH and p.saves(p.poor) >= CLEARLY:
        reason = N_(
            "Otherwise {poor} adds {points} points to a trick that the opponents are winning."
        )
        facts = [table, safe, Worth.find(k, p.poor, p.better), Count(k, k.contract)]
        return p.because(facts, reason, points=k.points(p.poor))
    if (card := _winner_to_cash(p)) is not None:
        reason = N_("The trick holds little, but with the lead you can cash {card}.")
        winners = OtherWinners.find(k, p.better) or Winner(k, card)
        return p.because([table, safe, winners], reason, card=k.name(card))
    if p.saves(p.poor) >= 2 * CLEARLY and p.saves(p.poor) > p.saves(p.better):
        reason = N_(
            "The trump wins a trick that {poor} would lose, and that card may come home later."
        )
        return p.because([table, safe, clues.standing(k, p.poor)], reason)
    if k.above(p.better) and p.saves(p.better) >= CLEARLY:
        reason = N_("Kept, {better} may fall to a higher trump. Now it can take a trick.")
        return p.because([table, clues.standing(k, p.better), safe], reason)
    reason = N_(
        "That takes the lead from the opponents, who could otherwise go on with their cards."
    )
    return p.because([table, safe or Count(k, k.contract)], reason)


@rule("take-the-trick", N_("Take the trick"))
def take_the_trick(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.beats(p.better) and p.takes_trick):
        return None
    safe = clues.safety(k, p.better) or Winner.find(k, p.better)
    if not k.beats(p.poor) and not k.partner_ahead:
        reason = N_("With {poor} the opponents stay ahead, and may get the points and the lead.")
        if not k.behind:
            reason = N_("With {poor} the opponents get the points, and the lead too.")
        facts = [Taking(k), clues.prospect(k, p.better)]
        if k.above(p.better) and p.saves(p.better) >= 0.5:
            found = p.because([*facts, clues.standing(k, p.better)], reason)
            return p.also(found, N_("Kept, {better} may never take a trick."))
        return p.because(facts, reason)
    is_weaker = p.poor_suit == p.better_suit and k.strength(p.better) < k.strength(p.poor)
    if is_weaker or not (threat := Threat.find(k, k.next, p.poor)):
        return None
    reason = N_("With {poor} your side may still lose this trick.")
    return p.because(
        [Taking(k), threat, Winner.find(k, p.better) or safe or Beatable(k, p.better)], reason
    )


@rule("trump-only-when-it-pays", N_("Trump only when it pays"))
def trump_only_when_it_pays(p: JassPair) -> Deduction | None:
    k = p.k
    if not (_cuts(p, p.poor) and not k.is_trump(p.better) and p.gains_later):
        return None
    kept = Winner.find(k, p.poor) or Count(k, k.contract)
    if p.facts("trick")[1] >= LIKELY:
        why = (
            clues.prospect(k, p.better) if k.beats(p.better) else clues.partners_chance(k, p.better)
        )
        reason = N_("Your side likely gets this trick without a trump, and {poor} can win another.")
        if (k.partner_ahead or k.beats(p.better)) and clues.safety(k, p.better):
            reason = _OURS_ANYWAY
        return p.because([Taking(k), None if isinstance(why, Threat) else why, kept], reason)
    if p.facts("trick")[0] < 0.6 and (threat := Threat.find(k, k.next, p.poor)):
        reason = N_("The trump may be spent for nothing here. Kept, it can win a later trick.")
        return p.because([Taking(k), threat], reason)
    return _later_use(p)


@rule("feed-your-partner", N_("Feed your partner"))
def feed_your_partner(p: JassPair) -> Deduction | None:
    k, worth = p.k, Worth.find(p.k, p.better, p.poor)
    if not (worth and worth.gap >= 3 and p.facts("partner")[1] >= LIKELY):
        return None
    if not (p.gains_now or p.saves(p.better) >= CLEARLY):
        return None
    keeping = keep_your_winners, keep_a_guard, signal_with_a_discard, keep_your_long_suit
    if worth.gap < _RICH and any(each.deduce(p) for each in keeping):
        return None  # a few points matter less than the card that stays in the hand
    reason = N_(
        "Your partner likely takes this trick, so those points come home. Later they may not."
    )
    if k.partner_ahead and clues.safety(k, p.better):
        reason = N_("The trick is your partner’s, so those points are safe. Later they may not be.")
    elif k.partner in k.behind and not k.possible[k.partner] & suit_mask(k.led):
        reason = N_(
            "Your partner must trump to win this trick, and likely will. Then those points come "
            "home."
        )
    found = p.because([Taking(k), clues.partners_chance(k, p.better), worth], reason)
    if k.above(p.better) or k.is_trump(p.better):
        return found
    heirs = [card for card in k.held(p.better_suit) if card != p.better and not k.above(card)]
    if heirs and k.out & suit_mask(p.better_suit):
        also = N_("You can spare {better}, as {card} tops that suit too.")
        return p.also(found, also, card=k.name(heirs[0]))
    if p.facts(home(p.better))[0] <= 1 - LIKELY:
        return p.also(found, N_("Kept, {better} would likely go to the opponents all the same."))
    return found


@rule("keep-your-winners", N_("Keep the card that will win"))
def keep_your_winners(p: JassPair) -> Deduction | None:
    k = p.k
    if k.beats(p.poor) or k.above(p.poor) or not p.gains_later or not k.same_way_ahead:
        return None
    if (
        not k.out & suit_mask(p.better_suit)
        and k.out & suit_mask(p.poor_suit)
        and not k.is_trump(p.better)
    ):
        reason = N_("Nobody can lead to {better} any more, but {poor} can still take a trick.")
        return p.because([Count(k, p.better_suit), Winner(k, p.poor)], reason)
    if not k.above(p.better):
        likelier = p.facts(home(p.poor))[1] - p.facts(home(p.better))[0] >= CLEARLY
        reason = N_("Both are winners, but {poor} has the better chance that its suit is led.")
        kept, given = Count(k, p.poor_suit), Count(k, p.better_suit)
        if not likelier or k.is_trump(p.poor) or not _is_likelier_led(p):
            return None
        if kept.out.bit_count() > given.out.bit_count():
            return p.because([Winner(k, p.poor), kept, given], reason)
        lacks = Void.find(k, k.taker, p.better_suit)
        holds = MayHold.find(k, p.poor_suit, k.taker)
        return p.because([Taking(k), holds, lacks or Winner(k, p.poor)], reason)
    worth = Worth.find(k, p.poor, p.better)
    if worth and worth.gap >= _RICH and p.facts("trick")[0] < 0.3:
        reason = N_(
            "Played now, {poor} likely just feeds the opponents. Kept, it can take a trick."
        )
        if _is_lost(p):
            reason = N_("Played now, {poor} just feeds the opponents. Kept, it can take a trick.")
        return p.because([Taking(k), worth, Winner(k, p.poor)], reason)
    facts = [Winner(k, p.poor), clues.standing(k, p.better)]
    if p.poor_suit == k.led:
        reason = N_("{poor} is wasted on this trick. Kept, it can win a later one.")
        return _with_points_home(p, p.because([Taking(k), *facts], reason))
    reason = N_("Kept, {poor} can take a trick. You can spare {better}, which others can beat.")
    return _with_points_home(p, p.because(facts, reason))


@rule("give-nothing", N_("Give the opponents nothing"))
def give_nothing(p: JassPair) -> Deduction | None:
    k, worth = p.k, Worth.find(p.k, p.poor, p.better)
    if not (worth and worth.gap >= 3 and p.facts("trick")[0] < 0.5 and p.saves(p.poor) >= CLEARLY):
        return None
    if worth.gap < _RICH and hold_back.deduce(p):
        return None  # the card matters more than its few points
    threat = Threat.find(k, k.next, p.poor) if k.beats(p.poor) or k.partner_ahead else None
    reason = N_("The opponents likely take this trick. Keep {poor} for one that your side wins.")
    if p.facts("trick")[0] > 1 - LIKELY:
        reason = _KEEP_FOR_A_SURER_TRICK
    if _is_lost(p) and not k.beats(p.better):
        reason = N_("This trick goes to the opponents. Keep {poor} for one that your side wins.")
    found = p.because([Taking(k), threat, worth], reason)
    if p.poor_suit == p.better_suit and k.above(p.poor) == k.above(p.better):
        return p.also(found, N_("Against the cards still out, it is just as strong as {better}."))
    return found


@rule("win-cheaply", N_("Win as cheaply as you can"))
def win_cheaply(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.beats(p.poor) and p.gains_later and p.facts("trick")[1] >= LIKELY):
        return None
    is_dearer = p.poor_suit == p.better_suit and k.strength(p.poor) > k.strength(p.better)
    if k.beats(p.better) and not is_dearer:
        return None
    kept = clues.standing(k, p.poor)
    is_ours = k.beats(p.better) or k.partner_ahead
    if is_ours and (safe := clues.safety(k, p.better)):
        found = p.because([Taking(k), safe, kept], _OURS_ANYWAY)
        also = N_("{better} brings its own points home, too.")
        return p.also(found, also) if k.points(p.better) >= _RICH else found
    hope = clues.partners_chance(k, p.better) if p.facts("partner")[1] > 0.5 else None
    reason = N_("Your side likely gets the trick without {poor}, which may still win another.")
    return p.because([Taking(k), None if isinstance(hope, Threat) else hope, kept], reason)


@rule("hold-back", N_("Hold a strong card back"))
def hold_back(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.beats(p.poor) and p.gains_later):
        return None
    if k.beats(p.better) and (
        p.poor_suit != p.better_suit or k.strength(p.poor) < k.strength(p.better)
    ):
        return None
    if p.facts("trick")[0] < 0.6 and (threat := Threat.find(k, k.next, p.poor)):
        reason = N_("Played now, {poor} may be spent for nothing. Kept, it can win a later trick.")
        return p.because([Taking(k), threat], reason)
    if k.led == k.contract and not k.is_trump(p.better):
        return p.also(_later_use(p), N_("The Puur never has to follow."))
    return _later_use(p)


@rule("keep-a-guard", N_("Keep your high card guarded"))
def keep_a_guard(p: JassPair) -> Deduction | None:
    k = p.k
    top = k.held(p.poor_suit)[0]
    if top == p.poor or p.poor_suit == p.better_suit or not (guard := Guard.find(k, top)):
        return None
    if k.above(top).bit_count() > 3 or not (p.saves(top) >= 0.1 or p.gains_later):
        return None
    reason = N_("Without {poor} beside it, {card} may fall to a stronger card.")
    return p.because([guard, clues.standing(k, p.better)], reason, card=k.name(top))


@rule("take-the-lead", N_("Take over the lead"))
def take_the_lead(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.partner_ahead and k.beats(p.better) and not k.beats(p.poor)):
        return None
    is_heir = p.poor_suit == p.better_suit and not k.above(p.poor) and not k.out & k.trumps
    if is_heir and not k.turn_ahead and p.saves(p.better) >= 2 * CLEARLY:
        reason = N_("With the lead you can cash {poor} too, so both cards take a trick.")
        return p.because([Taking(k), Winner(k, p.poor)], reason)
    if (card := _winner_to_cash(p)) is None or not (p.gains_later or p.saves(card) >= CLEARLY):
        return None
    reason = N_("With the lead you can cash {card}. If you stay under, you may not get it again.")
    facts = [Taking(k), Winner(k, card), OtherWinners.find(k, p.better)]
    return p.because(facts, reason, card=k.name(card))


@rule("bring-it-home", N_("Bring your points home"))
def bring_it_home(p: JassPair) -> Deduction | None:
    k = p.k
    if not (k.beats(p.better) and p.facts("trick")[1] > 0.55 and p.saves(p.better) >= CLEARLY):
        return None
    danger = Beatable.find(k, p.better) or (k.trumping_rivals and Scarce.find(k, p.better_suit))
    facts = [Taking(k), clues.prospect(k, p.better), danger or Worth.find(k, p.better, p.poor)]
    return p.because(facts, N_("Now {better} can take a trick. Kept, it may never get one."))


@rule("unblock", N_("Don’t block your partner"))
def unblock(p: JassPair) -> Deduction | None:
    k = p.k
    in_suit = p.poor_suit == p.better_suit == k.led and not k.is_trump(p.better)
    if not (in_suit and k.partner_ahead and p.gains_later and k.out & suit_mask(k.led)):
        return None
    if k.above(p.better).bit_count() >= k.above(p.poor).bit_count():
        return None
    reason = N_("Kept, {better} may take the lead away from your partner in the middle of a run.")
    return p.because([Taking(k), clues.standing(k, p.better), Count(k, k.led)], reason)


@rule("signal-with-a-discard", N_("Discard from your weak suit"))
def signal_with_a_discard(p: JassPair) -> Deduction | None:
    k = p.k
    top, other = k.held(p.poor_suit)[0], k.held(p.better_suit)[0]
    if k.held(k.led) or k.is_trump(p.poor) or top == p.poor or k.above(top) or not k.above(other):
        return None
    # A partner must win a later trick before leading, and has no choice in the last.
    if not (p.gains_later and p.saves(top) >= 0.1) or k.hand.bit_count() < 4:
        return None
    reason = N_(
        "Discarding {poor} would tell your partner not to lead {suit}, where {card} is waiting."
    )
    facts = [Winner(k, top), clues.standing(k, other)]
    return p.because(facts, reason, card=k.name(top), suit=phrases.suit(p.poor_suit))


@rule("keep-your-long-suit", N_("Keep your long suit"))
def keep_your_long_suit(p: JassPair) -> Deduction | None:
    k, top = p.k, p.k.held(p.poor_suit)[0]

    def surplus(suit: int) -> int:
        return len(k.held(suit)) - Count(k, suit).out.bit_count()

    is_long = len(k.held(p.poor_suit)) > 2 and surplus(p.poor_suit) >= -1
    if not is_long or surplus(p.better_suit) >= surplus(p.poor_suit) or k.turn_ahead:
        return None
    if k.is_trump(p.poor) or k.above(top) or top == p.poor or not k.above(p.better):
        return None
    if p.poor_suit == k.led or k.beats(p.better) or not p.gains_later:
        return None
    reason = N_("Once the others have run out of {suit}, even {poor} takes a trick if you lead it.")
    if k.out & k.trumps:
        reason = N_("Behind {card}, even {poor} may take a trick. You will miss {better} less.")
    facts = [Winner(k, top), Count(k, p.poor_suit), clues.standing(k, p.better)]
    found = p.because(facts, reason, suit=phrases.suit(p.poor_suit), card=k.name(top))
    return _with_points_home(p, found)


@rule("discard-with-care", N_("Discard what you won’t need"))
def discard_with_care(p: JassPair) -> Deduction | None:
    return _with_points_home(p, _less_missed(p))


def _less_missed(p: JassPair) -> Deduction | None:
    k = p.k
    if k.beats(p.poor) or k.beats(p.better) or not p.gains_later:
        return None
    above, top = k.above(p.poor).bit_count(), k.held(p.poor_suit)[0]
    other_suit, let_go = p.poor_suit != p.better_suit, clues.standing(k, p.better)
    if other_suit and not k.out & suit_mask(p.better_suit):
        let_go = Count(k, p.better_suit)
    if above < k.above(p.better).bit_count() and above <= 3:
        reason = N_("Kept, {poor} may yet take a trick, as fewer cards beat it than {better}.")
        return p.because([clues.standing(k, p.poor), let_go], reason)
    if other_suit and top != p.poor and k.above(top).bit_count() <= 1:
        if isinstance(let_go, Winner):
            return None
        reason = N_("Behind {card}, even {poor} may take a trick. You will miss {better} less.")
        facts = [clues.standing(k, top), Count(k, p.poor_suit), let_go]
        return p.because(facts, reason, card=k.name(top))
    if other_suit and k.hand & k.trumps and k.above(p.better) and Singleton.find(k, p.better):
        return p.because([Singleton(k, p.better), Count(k, k.contract)], FREE_OF_A_SUIT)
    if (worth := Worth.find(k, p.poor, p.better)) and p.saves(p.poor) >= CLEARLY:
        return p.because([Taking(k), worth], _KEEP_FOR_A_SURER_TRICK)
    return None


FOLLOWS = (
    mind_the_trump_behind,
    trump_in,
    take_the_trick,
    trump_only_when_it_pays,
    feed_your_partner,
    keep_your_winners,
    give_nothing,
    win_cheaply,
    hold_back,
    keep_a_guard,
    take_the_lead,
    bring_it_home,
    unblock,
    signal_with_a_discard,
    keep_your_long_suit,
    discard_with_care,
)
