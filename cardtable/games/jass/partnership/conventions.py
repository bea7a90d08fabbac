"""The conventions of Jass in two teams as a small script: what a partner expects of a seat.

`preferences` is the whole strategy of the level `easy`, and `expectations` steers training and
search. Cards are scored as [row, card], from the facts `f` that position_facts.py defines. A *turn*
is the change of direction in Slalom and Guschti, after which the other end of a suit wins. The
glossary in docs/architecture.md explains the Jass terms.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import ACE, JACK, KING, NINE, SIX, unpack
from cardtable.games.jass.partnership.moves import CALLS, FIRST_CALL, MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.position_facts import PositionFacts, per_suit
from cardtable.games.jass.partnership.state import View

_AS_TRUMP = np.full(9, 1.5)
_AS_TRUMP[[JACK, NINE, ACE]] = 5, 3.5, 2.2
_AS_SIDE_CARD = np.zeros(9)
_AS_SIDE_CARD[[ACE, KING]] = 1.5, 0.5
CALL_THRESHOLD = 12
"""A hand whose `call_strengths` are all lower pushes, which leaves the call to the partner."""
_KEEP_VALUE = np.array([22, 8, 2, 0, 0, 0, 0, 0, 0])
"""This is the value of keeping a card, by the number of the rivals' cards that beat it."""


def _lead(f: PositionFacts) -> Array:
    """Score leads: the callers draw trumps, then sure winners go, and else a cheap card."""
    has_boss_trump = (f.boss & f.trump).any(1, keepdims=True)
    drawing = f.our_call & f.rivals_have_trump & (f.opening | f.caller | has_boss_trump)
    # A partner shows its best trump; a caller without the top one forces it out cheaply.
    which_trump = np.where(has_boss_trump | ~f.caller, f.strength, -f.points / 2 + f.strength / 4)
    as_trump = np.where(drawing, 100 + which_trump, -60 + f.boss * 10 + f.strength / 2)
    cashing = 50 + f.length + f.strength / 2 + 5 * f.highest
    small = f.length - f.points - f.strength / 2 - 15 * f.partner_discarded
    return np.where(f.trump, as_trump, np.where(f.boss, cashing, small))


def _follow(f: PositionFacts) -> Array:
    """Score the other cards: give points to a safe trick, take one if it pays, or play cheaply."""
    guarded = per_suit(np.where(f.mine, f.strength, 0), np.maximum)
    cheap = -f.points - f.strength / 2 - 20 * f.boss - (30 * f.trump + guarded / 2) * ~f.follows
    giving = np.where(f.trump | f.boss, cheap, f.points - f.strength / 4)
    saving_match = f.match_against_us & (f.tricks_left <= 3)
    trumping = f.trump & ~f.follows
    needs_trumping = ((f.pot >= 10) | saving_match) & ~f.partner_taking
    takes = f.beats & np.where(trumping, needs_trumping, f.boss | f.last)
    spent = np.where(f.trump | ~f.last, -f.strength * np.where(f.trump, 1, -0.1), f.points / 2)
    taking = 40 + spent + 20 * ~trumping - 8 * (f.boss & f.last) + 6 * (f.trump & (f.points == 10))
    return np.where(f.safe, giving, np.where(takes, taking, cheap))


def _rivals_beside(f: PositionFacts) -> tuple[Array, Array]:
    """Return how many cards that the rivals may hold beat each card, this way and the other."""
    strengths, theirs = f.strength.reshape(-1, 4, 9), f.rivals_cards.reshape(-1, 4, 1, 9)
    above = (theirs & (strengths[:, :, None] > strengths[..., None])).sum(3).reshape(-1, 36)
    below = (theirs & (strengths[:, :, None] < strengths[..., None])).sum(3).reshape(-1, 36)
    return above, below


def before_a_turn(f: PositionFacts) -> Array:
    """Score the cards before a turn.

    Both ends of a suit may take tricks, so its middle goes first.
    """
    above, below = _rivals_beside(f)
    keep = np.maximum(_KEEP_VALUE[above] * f.same_way_ahead, _KEEP_VALUE[below])
    cheap = -f.points - keep + f.strength / 4 * ~f.same_way_ahead
    cashing = 50 + f.length + f.strength / 2 - 10 * (below == 0)
    taking = 40 + f.points / 2 - keep / 2
    following = np.where(f.beats & (f.boss | f.last), taking, cheap)
    following = np.where(f.safe, f.points - keep, following)
    return np.where(f.leading, np.where(f.boss, cashing, f.length + cheap), following)


def call_strengths(hand: Array) -> Array:
    """Return about two for each trick that the hand can count on, as [row, call]."""
    held = unpack(hand).reshape(-1, 4, 9)
    side = held @ _AS_SIDE_CARD
    suits = held @ _AS_TRUMP + side.sum(1, keepdims=True) - side
    ends = held[..., ::-1], held[..., SIX:]
    first = np.array([np.cumprod(cards, axis=2).sum((1, 2)) for cards in ends])
    near = np.array([cards[..., :3].sum((1, 2)) for cards in ends])
    second, support = first[::-1], 0.3 * near.sum(0) + 0.01 * first
    in_a_row = np.minimum(2 * first, 2 * second + 1)
    slalom = 1.2 * in_a_row + 0.6 * (first + second) + support
    guschti = 2 * first.clip(max=4) + second.clip(max=5) * np.where(first >= 4, 2, 1.1) + support
    return np.column_stack([suits, *(2 * first + 0.6 * near), *slalom, *guschti])


def preferences(view: View) -> Array:
    """Return scores as [row, move]: higher for the more usual move, and -inf for an illegal one."""
    f = PositionFacts(view)
    cards = np.where(f.leading, _lead(f), _follow(f))
    if f.turn_ahead.any():
        cards = np.where(f.turn_ahead, before_a_turn(f), cards)
    moves = np.empty(view.legal.shape)
    moves[:, :FIRST_CALL], moves[:, PUSH] = cards, CALL_THRESHOLD
    moves[:, CALLS] = call_strengths(view.hand)
    return np.where(view.legal, moves, -np.inf)


def _saves_match(f: PositionFacts) -> Array:
    return f.match_against_us & (f.tricks_left <= 5) & f.last & ~f.partner_taking & f.beats


def saves_match(view: View) -> Array:
    """Return the cards that surely win a team's first trick late in a hand, as [row, card]."""
    return _saves_match(PositionFacts(view)) & view.legal[:, :FIRST_CALL]


def expectations(view: View) -> Array:
    """Return up to 1 for what a partner counts on and -1 for what it resents, as [row, move]."""
    f = PositionFacts(view)
    holds_side_card = (f.mine & ~f.trump).any(1, keepdims=True)
    opens_trump = f.opening & f.our_call & f.trump
    draws_from_partner = f.leading & f.trump & ~f.rivals_have_trump & holds_side_card
    from_below = f.leading & f.boss & ~f.highest & ~f.trump & ~f.turn_ahead
    ignores_discard = f.leading & f.partner_discarded & ~f.boss
    keeps_drawing = f.leading & f.caller & f.rivals_have_trump & f.trump & f.boss & ~f.opening
    expected = np.zeros((len(view), len(MOVE_NAMES)), np.float32)
    expected[:, :FIRST_CALL] = opens_trump * 1.0 - (draws_from_partner | from_below)
    expected[:, :FIRST_CALL] += 0.4 * keeps_drawing + _saves_match(f) - 0.8 * ignores_discard
    return expected
