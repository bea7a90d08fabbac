"""What a club player would do with each card, as log-odds: training and search stay near it.

The weights are rules of thumb, set by reading people's hands. A gap of 1 is a matter of taste,
and one of 3 is a convention that a partner counts on.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.partnership.position_facts import CountedFacts, per_suit
from cardtable.games.jass.partnership.state import View

_TASTE, _CONVENTION, _WIDEST_GAP = 2.5, 3.5, 8
_BEFORE_A_TURN = 0.06
"""Scales the book's play in Slalom and Guschti, where people agree on little."""


def _by(count: Array, *values: float) -> Array:
    """The value for a count of 0, 1, 2 and so on. The last holds for all higher ones."""
    return np.array(values)[count.clip(0, len(values) - 1)]


def _first_of(cases: Sequence[tuple[Array, Any]], otherwise: Array | float) -> Array:
    return np.select([when for when, _ in cases], [then for _, then in cases], otherwise)


def _lead_trump(r: CountedFacts) -> Array:
    """The callers draw trumps, and stop when the rivals have none. The rivals leave them alone."""
    has_top = (r.winner & r.trump).any(1, keepdims=True)
    cases = [
        (r.opening, 8),
        (~r.rivals_may_trump, -2.5 + 2.5 * (r.losers == 0)),
        (r.caller & has_top, _by(r.trumps_out, 0, 1.7, 3, 3.3) + 4.5 * (r.trick == 1)),
        (r.caller, _by(r.trick, 0, 3.3, 0.7, -0.7, -1) - 2 * (r.own_trumps == 1)),
        (r.our_call & has_top, _by(r.trumps_out, 0, 0.5, 1.5, 2.5)),
        (r.our_call, _by(r.trick, 0, 3.8, 1.5, -0.5)),
        (has_top, _by(r.trumps_out, 0, 1.5, -0.7)),
    ]
    urge = _first_of(cases, -2.8)
    # A caller without the top trump forces it out cheaply; its partner shows its best.
    forcing = np.where(
        r.caller & ~r.opening, -0.8 * r.own_below - (r.points >= 10), -1.6 * r.own_above
    )
    return urge + np.where(has_top, -3 * ~r.winner - 0.3 * r.own_above, forcing)


def _cash(r: CountedFacts) -> Array:
    """Sure winners go from the top, a suit at a time, and long suits first."""
    urge = np.where(r.rivals_may_trump, 1.5 - 0.8 * r.will_be_trumped, 2.7)
    urge += np.where(r.no_trump, _by(r.length, 0, 0.5, 0.3, 0.6, 1.1, 1.8), -0.3 * ~r.our_call)
    urge += 0.9 * (r.our_call & ~r.caller) + 0.3 * (r.out == 0)
    # A partner reads the first leads: whoever plays small there is taken to have no winner.
    urge += r.no_trump * (2 * (r.opening | r.every_trick_ours) + 4 * (r.opening & ~r.caller))
    urge += 0.6 * (r.winners - 1).clip(0, 2) + 0.8 * r.led_last - 0.8 * r.rivals_led
    return (
        urge
        - np.where(r.no_trump, 1.1, 1.4) * r.never_led
        - np.where(r.no_trump, 2.5, 1.2) * r.own_above
    )


def _lead_small(r: CountedFacts) -> Array:
    """Back in the partner's suit, or low from one's own long one; never what the partner threw."""
    own_suit = _by(r.length, 0, 0, -0.2, 0.5, 1.2, 1.6) * np.where(r.no_trump, 1, 0.5)
    own_suit += _by(r.above_best, -0.5, 0.6, 0.3, 0) + 1.2 * r.boss
    partners = np.where(r.partner_void, -0.7, 1.4 * r.partner_led) - 0.6 * r.partner_threw
    return own_suit + partners - 0.5 * r.rivals_led - 0.07 * r.points - 0.3 * r.own_below


def _worth_keeping(r: CountedFacts) -> Array:
    side_card = _by(r.above, 3, 1.8, 0.6, 0) * np.where(r.own_below >= r.above, 1, 0.6)
    return np.where(r.trump, _by(r.above, 7, 4.5, 3.5, 3), np.where(r.out == 0, 1.2, side_card))


def _discard(r: CountedFacts) -> Array:
    """From the suit that one has no use for, and then again from the same. Guards are kept."""
    just_guarded = r.mine & r.highest & (r.own_below == r.above) & (r.above > 0)
    guards = per_suit(np.where(just_guarded, 3 - r.above, 0), np.maximum).clip(0)
    beside = (_by(r.above_best, 0, 0.7, 0.5, 0.3, 0) + 0.3 * guards) * ~r.highest
    useless = 0.4 * (r.above_best > 3) + 0.7 * r.i_threw - 0.07 * r.length
    return (useless - beside) * (~r.follows & ~r.trump)


def _duck(r: CountedFacts) -> Array:
    cost = np.where(r.follows, 0.25, 0.2) * r.points + 0.1 * r.strength
    return _discard(r) - _worth_keeping(r) - cost - 0.8 * (r.own_below > 0) - 0.2 * r.own_below


def _smear(r: CountedFacts) -> Array:
    """Points go to a trick that the partner has safely, but trumps and sure winners don't."""
    tens = 0.6 * (r.points == 10)
    unblocking = r.winner * np.where(r.no_trump, 1.3, 0.7) + 0.2 * r.no_trump * r.highest
    following = np.where(r.trump, -0.2 * r.points * (r.points > 10) - 0.5 * r.own_below, unblocking)
    thrown = -0.7 * (r.own_below > 0) - 0.8 * (r.winners > 0) - r.winner
    return (
        0.22 * r.points
        + tens
        - _worth_keeping(r)
        + _discard(r)
        + np.where(r.follows, 1 + following, thrown)
    )


def _trump_in(r: CountedFacts) -> Array:
    """For a trick that is worth it, with a small trump or the ten."""
    trick = 0.2 * r.pot + 0.6 * (r.pot >= 10) + r.every_trick_ours + 1.1 * ~r.rivals_may_trump
    card = 0.07 * r.points * (r.points <= 10) - 0.7 * (r.points == 20) - 0.45 * _worth_keeping(r)
    return trick + card - 0.6 * (r.own_below > 0) - 0.7 - (r.place == 1) - 4 * r.safe


def _overtake(r: CountedFacts) -> Array:
    """Third hand plays high and last hand takes; second hand may wait."""
    in_last_seat = 2.5 + 0.1 * r.points - 0.3 * _worth_keeping(r)
    surely = np.where(r.place == 2, 1.9, 0) - 0.3 * r.own_above
    hopefully = np.where(r.place == 2, 0.6, -0.3) - 0.05 * r.points - 0.2 * r.own_below
    side_card = np.where(r.last, in_last_seat, np.where(r.boss, surely, hopefully))
    sure_trump = 0.12 * r.pot + r.our_call * (r.place == 2) + 3.5 * r.last - 0.4 * r.own_below - 4.8
    other_trump = 0.5 * r.our_call - 0.05 * r.points - 0.7 * r.own_below - 3.5
    trump = np.where(r.boss | r.last, sure_trump, other_trump) - 0.7 * r.partner_taking
    return np.where(r.trump, trump, side_card)


def human_prior(view: View) -> Array:
    """Rows by moves: 0 for the most usual legal card and for calls, and less for other cards."""
    r = CountedFacts(view)
    cases = [
        (r.leading & r.trump, _lead_trump(r)),
        (r.leading & r.winner, _cash(r)),
        (r.leading, _lead_small(r)),
        (r.beats & r.trump & ~r.follows, _trump_in(r)),
        (r.safe, _smear(r)),
        (r.beats, _overtake(r)),
    ]
    cards = _first_of(cases, _duck(r))
    if r.turn_ahead.any():
        cards = np.where(r.turn_ahead, _BEFORE_A_TURN * conventions.before_a_turn(r), cards)
    legal = view.legal[:, :FIRST_CALL]
    best = cards.max(1, keepdims=True, where=legal, initial=-99)
    moves = np.zeros(view.legal.shape, np.float32)
    moves[:, :FIRST_CALL] = (cards - best).clip(-_WIDEST_GAP) * legal
    return moves


def convention_cost(view: View) -> Array:
    """Rows by moves: the points that a move must gain to be worth puzzling a partner with it."""
    gap = -human_prior(view)
    return gap + (gap - _CONVENTION).clip(0) - 1.5 * conventions.expectations(view)


def breaches(gaps: Array) -> Array:
    """Of what `human_prior` gave: by how much each move goes beyond a matter of taste."""
    return (-gaps - _TASTE).clip(0)


def convention_bonus(view: View) -> Array:
    """Return the points that search grants each move of a view of one row for being usual."""
    gaps = human_prior(view)[0]
    return 0.5 * gaps - 2.5 * breaches(gaps) + 1.5 * conventions.expectations(view)[0]
