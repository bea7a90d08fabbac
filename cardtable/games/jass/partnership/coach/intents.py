"""This module says what a card means in a Jass of two teams, from what its player knew.

Anyone at the table may read it, so its sentences speak of the card, and not of "you".
"""

from cardtable.engine.lesson import Fact, Lesson
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.cards import suit_mask, suit_of
from cardtable.games.jass.deduction import phrases
from cardtable.games.jass.deduction.hidden_cards import Count, Void, Winner, holder
from cardtable.games.jass.deduction.open_trick import Taking
from cardtable.games.jass.deduction.own_cards import (
    AfterTheTurn,
    Choice,
    Guard,
    Singleton,
    Stopper,
    Worth,
)
from cardtable.games.jass.partnership.coach import clues
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.coach.pair import Deduction, first_three
from cardtable.games.jass.partnership.coach.team_facts import Led, MayHoldBest, Threw
from cardtable.language import N_

Meaning = tuple[list[Fact | None], str, str]
"""A meaning is the facts, a sentence on what {card} does, and one on why a player does that."""
_GETS_RID = N_("{card} gets rid of a suit.")
_IS_FREE = N_("From now on the hand is free to trump or discard on that suit.")


def _is_stronger(k: TeamKnowledge, card: int, other: int) -> bool:
    """Tell whether fewer of the cards that are out beat a card than beat another."""
    return k.above(card).bit_count() < k.above(other).bit_count()


def _trump_lead(k: TeamKnowledge, card: int) -> Meaning:
    if not any(map(k.can_be_drawn, k.rivals)):
        return (
            [clues.rivals_trumps(k), Winner.find(k, card)],
            N_("{card} leads trumps all the same."),
            N_(
                "The other side has no trump that it must play, but its discards may weaken a suit."
            ),
        )
    facts = [clues.rivals_trumps(k), clues.partners_top_trump(k), clues.standing(k, card)]
    reason = N_("A trump that has been drawn can’t cut a winner later.")
    if k.one_trump_out and not k.above(card):
        return facts, N_("{card} draws the last trump."), reason
    if k.caller == k.partner and not k.plays and card == k.held(k.contract)[0]:
        reason = N_(
            "The caller’s partner opens with the best trump in hand, to show where it lies."
        )
    return facts, N_("{card} draws trumps."), reason


def _side_lead(k: TeamKnowledge, card: int) -> Meaning:
    suit, count = suit_of(card), Count(k, suit_of(card))
    if (void := Void.find(k, k.partner, suit)) and (trump := clues.holds_trump(k, k.partner)):
        return (
            [void, trump],
            N_("{card} lets the partner trump."),
            N_("A trump that cuts a trick does more than one that merely follows."),
        )
    if cut := clues.trumping_void(k, card):
        return (
            [cut, clues.holds_trump(k, cut.seat)],
            N_("{card} asks the other side for a trump."),
            N_("The other side must spend a trump on this trick, or let the chance go."),
        )
    if best := Winner.find(k, card):
        return (
            [best, clues.rivals_trumps(k)],
            N_("{card} cashes a winner."),
            N_("A winner is led while the chance is there, and the partner can add points."),
        )
    sure = holder(k, k.partner, k.ranked(k.above(card))[0])
    hope = MayHoldBest.find(k, k.partner, suit)
    if sign := sure or Led.find(k, k.partner, suit):
        return (
            [sign, None if sure else hope],
            N_("{card} goes to the partner’s suit."),
            N_("The partner has shown that suit, and may take over there."),
        )
    if len(held := k.held(suit)) > 2 and k.above(held[0]).bit_count() < 3:
        return (
            [count, clues.standing(k, held[0])],
            N_("{card} shows a long suit."),
            N_("Once the stronger cards are gone, the rest of the suit can take tricks."),
        )
    if k.hand & k.trumps and (single := Singleton.find(k, card)):
        return [single, Count(k, k.contract)], _GETS_RID, _IS_FREE
    thrown = (
        Threw.find(k, k.partner, other) for other in range(4) if other != suit and k.held(other)
    )
    stoppers = (Stopper.find(k, each) for each in k.side_winners)
    stopper = next(filter(None, stoppers), None)
    weak = next(filter(None, thrown), None)
    if hope and (weak or not Threw.find(k, k.partner, suit)):
        return (
            [weak or clues.partners_sign(k, suit), hope, stopper],
            N_("{card} looks for the partner."),
            N_("It is a guess at the suit in which the partner can take over."),
        )
    return (
        [clues.standing(k, card), stopper or count],
        N_("{card} offers to give up the lead."),
        N_("The hand’s other cards stay back for later tricks."),
    )


def _beating(k: TeamKnowledge, card: int) -> Meaning:
    facts = [Taking(k), clues.prospect(k, card)]
    if k.partner_ahead and k.held(k.led)[-1:] == [card]:
        reason = N_("The hand has no weaker card of that suit.")
        return facts, N_("{card} has to overtake the partner."), reason
    if k.partner_ahead:
        reason = N_("That guards the trick against a later card, or moves the lead to this hand.")
        if not k.behind:
            reason = N_("The trick stays with this side, and the lead moves to this hand.")
        return facts, N_("{card} overtakes the partner."), reason
    reason = N_("Whoever takes it gets its points, and the lead.")
    others = [each for each in k.side_winners if each != card]
    if stronger := [each for each in k.held(suit_of(card)) if _is_stronger(k, each, card)]:
        facts.append(clues.standing(k, stronger[0]))
        reason = N_("A stronger card is kept for a later trick.")
    elif k.pot < 8 and others:
        facts.append(Winner(k, others[0]))
        reason = N_("The trick holds little, but with the lead a winner can be cashed.")
    if k.is_trump(card) and k.led != k.contract:
        return facts, N_("{card} cuts the trick."), reason
    if clues.safety(k, card):
        return facts, N_("{card} takes the trick."), reason
    return facts, N_("{card} tries for the trick."), reason


def _giving(k: TeamKnowledge, move: MoveValue, choices: list[int]) -> Meaning | None:
    """Return what a card's points mean among those choices, if the other side will likely win."""
    card, table = move.move, Taking(k)
    if move.facts.get("trick", 1) >= 0.5:
        return None
    losing = {*choices, *(each for each in k.legal if not k.beats(each))}
    cheaper = [each for each in sorted(losing) if k.points(each) < k.points(card)]
    useful = [c for c in cheaper if suit_of(c) != suit_of(card) or _is_stronger(k, c, card)]
    if useful:
        kept = min(useful, key=k.points)
        facts: list[Fact | None] = [table, Worth(k, card, kept)]
        reason = N_("A cheaper card is kept, as it may be of more use in a later trick.")
        if suit_of(kept) == suit_of(card):
            facts.append(clues.standing(k, kept))
            reason = N_("The cheaper card is the stronger one, so it is kept for a later trick.")
        return facts, N_("{card} gives up some points."), reason
    if cheaper or not (saved := Worth.find(k, max(choices, key=k.points), card)):
        return None
    reason = N_("The trick goes to the other side.")
    if k.partner_ahead or (k.partner in k.behind and k.beating(card) & k.possible[k.partner]):
        reason = N_("The trick likely goes to the other side.")
    return [table, saved], N_("{card} gives as little as possible."), reason


def _discard(k: TeamKnowledge, move: MoveValue) -> Meaning:
    card, suit, table = move.move, suit_of(move.move), Taking(k)
    top = k.held(suit)[0]
    if k.hand & k.trumps and k.above(card) and (single := Singleton.find(k, card)):
        return [table, single], _GETS_RID, _IS_FREE
    others = [Winner(k, each) for each in k.side_winners if suit_of(each) != suit]
    has_other_suit = k.hand & ~k.trumps & ~suit_mask(suit)
    if k.above(top) and has_other_suit and (others or k.trick < 3) and not k.view.turned[0]:
        return (
            [table, clues.standing(k, top), *others[:1]],
            N_("{card} is a discard from a suit without a winner."),
            N_("A partner reads that as a request not to lead this suit."),
        )
    guards = (Guard.find(k, each) for each in k.legal if suit_of(each) not in (suit, k.contract))
    if guard := next(
        (each for each in guards if each and k.above(each.card).bit_count() < 3), None
    ):
        return (
            [table, guard],
            N_("{card} spares a guard."),
            N_("A high card with enough small ones beside it may still take a trick."),
        )
    return _giving(k, move, [each for each in k.legal if not k.is_trump(each)]) or (
        [table, clues.standing(k, top)],
        N_("{card} is just a discard."),
        N_("Some card had to go, so it need not be meant as a signal."),
    )


def _staying_under(k: TeamKnowledge, move: MoveValue) -> Meaning:
    card, table = move.move, Taking(k)
    side_cards = [each for each in k.legal if k.is_trump(each) == k.is_trump(card)]
    worth = Worth.find(k, card, min(side_cards, key=k.points))
    if worth and worth.gap >= 3 and move.facts.get("trick", 0) > 0.5:
        reason = N_("The trick likely goes to the partner, so the points come home.")
        if k.partner_ahead and clues.safety(k, card):
            reason = N_("The trick goes to the partner, so the points come home.")
        facts = [table, clues.partners_chance(k, card), worth]
        return facts, N_("{card} smears points for the partner."), reason
    kept = (AfterTheTurn.find(k, each) for each in k.legal if k.above(each))
    later = min(filter(None, kept), key=lambda each: each.above, default=None)
    if later and later.above < AfterTheTurn(k, card).above:
        return (
            [table, later],
            N_("{card} spares a card for the turn."),
            N_("Both ends of a suit can take tricks in this hand."),
        )
    if suit_of(card) != k.led and not k.is_trump(card):
        return _discard(k, move)
    best = k.held(suit_of(card))[0]
    if not k.beats(best) and _is_stronger(k, best, card) and k.above(best).bit_count() < 2:
        return (
            [table, clues.standing(k, best)],
            N_("{card} follows with a weaker card."),
            N_("A stronger card is kept for a later trick."),
        )
    if stronger := list(filter(k.beats, k.legal)):
        best = max(stronger, key=lambda each: (suit_of(each) == k.led, k.strength(each)))
        return (
            [table, clues.standing(k, best)],
            N_("{card} stays under."),
            N_("A stronger card is kept for a later trick."),
        )
    return _giving(k, move, side_cards) or (
        [table, Choice(k)],
        N_("{card} just follows."),
        N_("It can’t take this trick, and it is no signal."),
    )


def card_intent(k: TeamKnowledge, move: MoveValue) -> Lesson:
    """Return what the card means, with one to three facts that its player knew."""
    card = move.move
    meaning: Meaning
    if len(k.legal) == 1:
        meaning = [Choice(k)], N_("{card} is forced."), N_("The rules allow no other card.")
    elif len({(suit_of(c), k.points(c), k.above(c), k.beats(c)) for c in k.legal}) == 1:
        reason = N_("Every other card that was allowed would have done the same.")
        meaning = [Choice(k)], N_("{card} is one of equals."), reason
    elif not k.table:
        meaning = _trump_lead(k, card) if k.is_trump(card) else _side_lead(k, card)
    else:
        meaning = _beating(k, card) if k.beats(card) else _staying_under(k, move)
    facts, advice, reason = meaning
    named = phrases.say(advice, card=k.name(card))
    return Deduction(first_three(facts), named, phrases.say(reason)).lesson(None)
