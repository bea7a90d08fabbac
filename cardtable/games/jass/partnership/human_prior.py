"""A hand-written prior over Jass cards: what a club player would play, as log-odds.

Training and search stay near it, so that a human partner can read the computer's play. The weights
are rules of thumb, set by reading people's hands. A gap of 1 is a matter of taste, and one of 3 is
a convention that a partner counts on.

Each private function scores the cards for one kind of play, as [row, card], from the facts `f` that
position_facts.py defines. The glossary in docs/architecture.md explains the Jass terms.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.moves import FIRST_CALL
from cardtable.games.jass.partnership.position_facts import CountedFacts, per_suit
from cardtable.games.jass.partnership.state import View

_TOLERATED_GAP, _CONVENTION_GAP, _WIDEST_GAP = 2.5, 3.5, 8
_TURNING_SCALE = 0.06
"""This scales the scripted play in Slalom and Guschti, where people agree on little."""


def _by(count: Array, *values: float) -> Array:
    """Return the value for a count of 0, 1, 2 and so on. The last holds for all higher ones."""
    return np.array(values)[count.clip(0, len(values) - 1)]


def _first_of(cases: Sequence[tuple[Array, Any]], otherwise: Array | float) -> Array:
    return np.select([when for when, _ in cases], [then for _, then in cases], otherwise)


def _lead_trump(f: CountedFacts) -> Array:
    """Score trump leads. The callers draw trumps while the rivals have any; the rivals don't."""
    has_top = (f.winner & f.trump).any(1, keepdims=True)
    cases = [
        (f.opening, 8),
        (~f.rivals_may_trump, -2.5 + 2.5 * (f.losers == 0)),
        (f.caller & has_top, _by(f.trumps_out, 0, 1.7, 3, 3.3) + 4.5 * (f.trick == 1)),
        (f.caller, _by(f.trick, 0, 3.3, 0.7, -0.7, -1) - 2 * (f.own_trumps == 1)),
        (f.our_call & has_top, _by(f.trumps_out, 0, 0.5, 1.5, 2.5)),
        (f.our_call, _by(f.trick, 0, 3.8, 1.5, -0.5)),
        (has_top, _by(f.trumps_out, 0, 1.5, -0.7)),
    ]
    score = _first_of(cases, -2.8)
    # A caller without the top trump forces it out cheaply; its partner shows its best.
    cheaply = -0.8 * f.own_below - (f.points >= 10)
    forcing = np.where(f.caller & ~f.opening, cheaply, -1.6 * f.own_above)
    return score + np.where(has_top, -3 * ~f.winner - 0.3 * f.own_above, forcing)


def _cash(f: CountedFacts) -> Array:
    """Score leads of sure winners, which go from the top, a suit at a time, long suits first."""
    score = np.where(f.rivals_may_trump, 1.5 - 0.8 * f.will_be_trumped, 2.7)
    score += np.where(f.no_trump, _by(f.length, 0, 0.5, 0.3, 0.6, 1.1, 1.8), -0.3 * ~f.our_call)
    score += 0.9 * (f.our_call & ~f.caller) + 0.3 * (f.out == 0)
    # A partner reads the first leads: whoever plays small there is taken to have no winner.
    score += f.no_trump * (2 * (f.opening | f.every_trick_ours) + 4 * (f.opening & ~f.caller))
    score += 0.6 * (f.winners - 1).clip(0, 2) + 0.8 * f.led_last - 0.8 * f.rivals_led
    opening_a_suit = np.where(f.no_trump, 1.1, 1.4) * f.never_led
    from_below = np.where(f.no_trump, 2.5, 1.2) * f.own_above
    return score - opening_a_suit - from_below


def _lead_small(f: CountedFacts) -> Array:
    """Score other leads: the partner's suit or one's own long one, never what the partner threw."""
    own_suit = _by(f.length, 0, 0, -0.2, 0.5, 1.2, 1.6) * np.where(f.no_trump, 1, 0.5)
    own_suit += _by(f.above_best, -0.5, 0.6, 0.3, 0) + 1.2 * f.boss
    partners = np.where(f.partner_void, -0.7, 1.4 * f.partner_led) - 0.6 * f.partner_threw
    return own_suit + partners - 0.5 * f.rivals_led - 0.07 * f.points - 0.3 * f.own_below


def _keep_value(f: CountedFacts) -> Array:
    """Score how much it costs to part with a card, by the tricks that it may still take."""
    side_card = _by(f.above, 3, 1.8, 0.6, 0) * np.where(f.own_below >= f.above, 1, 0.6)
    return np.where(f.trump, _by(f.above, 7, 4.5, 3.5, 3), np.where(f.out == 0, 1.2, side_card))


def _discard(f: CountedFacts) -> Array:
    """Score discards: from a useless suit, then from the same again, and never a card's guard."""
    just_guarded = f.mine & f.highest & (f.own_below == f.above) & (f.above > 0)
    guards = per_suit(np.where(just_guarded, 3 - f.above, 0), np.maximum).clip(0)
    beside = (_by(f.above_best, 0, 0.7, 0.5, 0.3, 0) + 0.3 * guards) * ~f.highest
    useless = 0.4 * (f.above_best > 3) + 0.7 * f.i_threw - 0.07 * f.length
    return (useless - beside) * (~f.follows & ~f.trump)


def _duck(f: CountedFacts) -> Array:
    """Score cards that leave the trick to others: the cheaper, the better."""
    cost = np.where(f.follows, 0.25, 0.2) * f.points + 0.1 * f.strength
    return _discard(f) - _keep_value(f) - cost - 0.8 * (f.own_below > 0) - 0.2 * f.own_below


def _smear(f: CountedFacts) -> Array:
    """Score giving points to a trick that the partner has safely. Trumps and winners stay back."""
    tens = 0.6 * (f.points == 10)
    unblocking = f.winner * np.where(f.no_trump, 1.3, 0.7) + 0.2 * f.no_trump * f.highest
    following = np.where(f.trump, -0.2 * f.points * (f.points > 10) - 0.5 * f.own_below, unblocking)
    thrown = -0.7 * (f.own_below > 0) - 0.8 * (f.winners > 0) - f.winner
    given = 0.22 * f.points + tens - _keep_value(f)
    return given + _discard(f) + np.where(f.follows, 1 + following, thrown)


def _trump_in(f: CountedFacts) -> Array:
    """Score trumping: it takes a trick with enough points, and a small trump or the ten."""
    trick = 0.2 * f.pot + 0.6 * (f.pot >= 10) + f.every_trick_ours + 1.1 * ~f.rivals_may_trump
    card = 0.07 * f.points * (f.points <= 10) - 0.7 * (f.points == 20) - 0.45 * _keep_value(f)
    return trick + card - 0.6 * (f.own_below > 0) - 0.7 - (f.place == 1) - 4 * f.safe


def _overtake(f: CountedFacts) -> Array:
    """Score beating the trick: third hand plays high, last hand takes, and second hand may wait."""
    in_last_seat = 2.5 + 0.1 * f.points - 0.3 * _keep_value(f)
    surely = np.where(f.place == 2, 1.9, 0) - 0.3 * f.own_above
    hopefully = np.where(f.place == 2, 0.6, -0.3) - 0.05 * f.points - 0.2 * f.own_below
    side_card = np.where(f.last, in_last_seat, np.where(f.boss, surely, hopefully))
    sure_trump = 0.12 * f.pot + f.our_call * (f.place == 2) + 3.5 * f.last - 0.4 * f.own_below - 4.8
    other_trump = 0.5 * f.our_call - 0.05 * f.points - 0.7 * f.own_below - 3.5
    trump = np.where(f.boss | f.last, sure_trump, other_trump) - 0.7 * f.partner_taking
    return np.where(f.trump, trump, side_card)


def human_prior(view: View) -> Array:
    """Return log-odds as [row, move]: 0 for calls and the most usual card, and less for others."""
    f = CountedFacts(view)
    cases = [
        (f.leading & f.trump, _lead_trump(f)),
        (f.leading & f.winner, _cash(f)),
        (f.leading, _lead_small(f)),
        (f.beats & f.trump & ~f.follows, _trump_in(f)),
        (f.safe, _smear(f)),
        (f.beats, _overtake(f)),
    ]
    cards = _first_of(cases, _duck(f))
    if f.turn_ahead.any():
        cards = np.where(f.turn_ahead, _TURNING_SCALE * conventions.before_a_turn(f), cards)
    legal = view.legal[:, :FIRST_CALL]
    best = cards.max(1, keepdims=True, where=legal, initial=-99)
    moves = np.zeros(view.legal.shape, np.float32)
    moves[:, :FIRST_CALL] = (cards - best).clip(-_WIDEST_GAP) * legal
    return moves


def convention_cost(view: View) -> Array:
    """Return the points that a move must gain to justify puzzling a partner, as [row, move]."""
    gap = -human_prior(view)
    return gap + (gap - _CONVENTION_GAP).clip(0) - 1.5 * conventions.expectations(view)


def convention_violations(gaps: Array) -> Array:
    """Return by how much each of `human_prior`'s gaps goes beyond a matter of taste."""
    return (-gaps - _TOLERATED_GAP).clip(0)


def convention_bonus(view: View) -> Array:
    """Return the points that search grants each move of a view of one row for being usual."""
    gaps = human_prior(view)[0]
    return 0.5 * gaps - 2.5 * convention_violations(gaps) + 1.5 * conventions.expectations(view)[0]
