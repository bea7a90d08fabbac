"""This module picks, among several facts that say much the same, the one that says most."""

from cardtable.engine.lesson import Fact
from cardtable.games.jass.cards import suit_mask, suit_of
from cardtable.games.jass.deduction.hidden_cards import (
    Beatable,
    Count,
    MayHold,
    MeldedAbove,
    SoleHolder,
    Void,
    Winner,
    holder,
)
from cardtable.games.jass.deduction.open_trick import NoThreat, PlaysLast, Threat
from cardtable.games.jass.partnership.coach.knowledge import TeamKnowledge
from cardtable.games.jass.partnership.coach.team_facts import Called, CalledHigh, Led, PartnerBehind


def rival_above(k: TeamKnowledge, card: int) -> Fact | None:
    """Return the fact that a rival surely holds a stronger card of the suit, or None."""
    facts = (holder(k, seat, each) for each in k.ranked(k.above(card)) for seat in k.rivals)
    return next(filter(None, facts), None)


def standing(k: TeamKnowledge, card: int) -> Fact:
    """Return the fact about what can beat a card in its suit."""
    above = k.ranked(k.above(card))
    shown = (MeldedAbove.find(k, seat, each, card) for each in above for seat in k.rivals)
    return Winner.find(k, card) or next(filter(None, shown), None) or Beatable(k, card)


def safety(k: TeamKnowledge, card: int) -> Fact | None:
    """Return the fact that no rival plays on, or can take the trick, after this card, or None."""
    return PlaysLast.find(k, card) or NoThreat.find(k, k.next, card)


def prospect(k: TeamKnowledge, card: int) -> Fact | None:
    """Return the fact about whether the team keeps a trick that it leads after this card."""
    top = card if k.beats(card) else k.top
    return safety(k, card) or Winner.find(k, top) or Threat.find(k, k.next, card)


def partners_chance(k: TeamKnowledge, card: int) -> Fact | None:
    """Return the fact about how the partner can take the trick after this card, or None."""
    if k.partner_ahead and not k.beats(card):
        return prospect(k, card)
    if not (behind := PartnerBehind.find(k, card)):
        return None
    sure = (holder(k, k.partner, each) for each in k.ranked(k.beating(card) & suit_mask(k.led)))
    can_trump = k.may_trump(k.partner) and Void.find(k, k.partner, k.led)
    return next(filter(None, sure), None) or can_trump or behind


def partners_sign(k: TeamKnowledge, suit: int) -> Fact | None:
    """Return the fact that gives hope for the partner in a side suit: a lead, or the call."""
    return Led.find(k, k.partner, suit) or (CalledHigh.find(k) if k.caller == k.partner else None)


def partners_top_trump(k: TeamKnowledge) -> Fact | None:
    """Return the fact that the partner surely or likely holds the best trump out, or None."""
    best = k.best_out(k.contract) if k.trumps else None
    sure = holder(k, k.partner, best) if best is not None else None
    return sure or (Called.find(k) if k.our_call else None)


def holds_trump(k: TeamKnowledge, seat: int) -> Fact | None:
    """Return the fact that another seat holds a trump, or may hold one, or None."""
    if not k.may_trump(seat):
        return None
    sure = (holder(k, seat, card) for card in k.ranked(k.possible[seat] & k.trumps))
    only = SoleHolder.find(k, k.contract, seat)
    return only or next(filter(None, sure), None) or MayHold.find(k, k.contract, seat)


def rivals_trumps(k: TeamKnowledge) -> Fact | None:
    """Return the fact about the trumps that the rivals can hold, or None without a trump suit."""
    if rivals := k.trumping_rivals:
        return holds_trump(k, rivals[0])
    return SoleHolder.find(k, k.contract, k.partner) or Count.find(k, k.contract)


def no_rival_trumps(k: TeamKnowledge) -> Fact | None:
    """Return the fact that there is a trump suit, but that no rival can hold any of it, or None."""
    is_safe = not any(k.possible[seat] & k.trumps for seat in k.rivals)
    return rivals_trumps(k) if is_safe else None


def trumping_void(k: TeamKnowledge, card: int) -> Void | None:
    """Return the fact that a rival who can hold a trump has none of the card's suit, or None."""
    voids = (Void.find(k, seat, suit_of(card)) for seat in k.trumping_rivals)
    return next(filter(None, voids), None)
