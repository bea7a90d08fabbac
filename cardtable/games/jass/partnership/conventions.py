"""How people play Jass, as a small script: what a partner expects of a seat."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import (
    ACE,
    JACK,
    KING,
    NINE,
    SIX,
    unpack,
)
from cardtable.games.jass.partnership.moves import CALLS, FIRST_CALL, MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.position_facts import PositionFacts, per_suit
from cardtable.games.jass.partnership.state import View

_AS_TRUMP = np.full(9, 1.5)
_AS_TRUMP[[JACK, NINE, ACE]] = 5, 3.5, 2.2
_AS_SIDE_CARD = np.zeros(9)
_AS_SIDE_CARD[[ACE, KING]] = 1.5, 0.5
WORTH_A_CALL = 12
"""A hand with a lower `call_strengths` pushes."""
_WORTH_KEEPING = np.array([22, 8, 2, 0, 0, 0, 0, 0, 0])
"""By the number of the rivals' cards that beat a card."""


def _lead(r: PositionFacts) -> Array:
    has_boss_trump = (r.boss & r.trump).any(1, keepdims=True)
    drawing = r.our_call & r.rivals_have_trump & (r.opening | r.caller | has_boss_trump)
    # A partner shows its best trump; a caller without the top one forces it out cheaply.
    which_trump = np.where(has_boss_trump | ~r.caller, r.strength, -r.points / 2 + r.strength / 4)
    as_trump = np.where(drawing, 100 + which_trump, -60 + r.boss * 10 + r.strength / 2)
    cashing = 50 + r.length + r.strength / 2 + 5 * r.highest
    small = r.length - r.points - r.strength / 2 - 15 * r.partner_discarded
    return np.where(r.trump, as_trump, np.where(r.boss, cashing, small))


def _follow(r: PositionFacts) -> Array:
    guarded = per_suit(np.where(r.mine, r.strength, 0), np.maximum)
    cheap = -r.points - r.strength / 2 - 20 * r.boss - (30 * r.trump + guarded / 2) * ~r.follows
    giving = np.where(r.trump | r.boss, cheap, r.points - r.strength / 4)
    saving_match = r.match_against_us & (r.tricks_left <= 3)
    trumping = r.trump & ~r.follows
    takes = r.beats & np.where(
        trumping, ((r.pot >= 10) | saving_match) & ~r.partner_taking, r.boss | r.last
    )
    spent = np.where(r.trump | ~r.last, -r.strength * np.where(r.trump, 1, -0.1), r.points / 2)
    taking = 40 + spent + 20 * ~trumping - 8 * (r.boss & r.last) + 6 * (r.trump & (r.points == 10))
    return np.where(r.safe, giving, np.where(takes, taking, cheap))


def _rivals_beside(r: PositionFacts) -> tuple[Array, Array]:
    """How many cards that the rivals may hold beat each card, this way and the other."""
    strengths, theirs = r.strength.reshape(-1, 4, 9), r.rivals_cards.reshape(-1, 4, 1, 9)
    above = (theirs & (strengths[:, :, None] > strengths[..., None])).sum(3).reshape(-1, 36)
    below = (theirs & (strengths[:, :, None] < strengths[..., None])).sum(3).reshape(-1, 36)
    return above, below


def winners_after_a_turn(view: View) -> Array:
    """Rows by cards: those that no rival can beat the other way, while such a trick is to come."""
    r = PositionFacts(view)
    above, below = _rivals_beside(r)
    return r.mine & r.turn_ahead & (below == 0) & (above > 0)


def before_a_turn(r: PositionFacts) -> Array:
    """Both ends of a suit may still take tricks, so its middle cards go first."""
    above, below = _rivals_beside(r)
    keep = np.maximum(_WORTH_KEEPING[above] * r.same_way_ahead, _WORTH_KEEPING[below])
    cheap = -r.points - keep + r.strength / 4 * ~r.same_way_ahead
    cashing = 50 + r.length + r.strength / 2 - 10 * (below == 0)
    taking = 40 + r.points / 2 - keep / 2
    following = np.where(r.beats & (r.boss | r.last), taking, cheap)
    following = np.where(r.safe, r.points - keep, following)
    return np.where(r.leading, np.where(r.boss, cashing, r.length + cheap), following)


def call_strengths(hand: Array) -> Array:
    """Rows by calls: about two for each trick that the hand can count on."""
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
    """Rows by moves: higher for the more usual move, and -inf for an illegal one."""
    reading = PositionFacts(view)
    cards = np.where(reading.leading, _lead(reading), _follow(reading))
    if reading.turn_ahead.any():
        cards = np.where(reading.turn_ahead, before_a_turn(reading), cards)
    moves = np.empty(view.legal.shape)
    moves[:, :FIRST_CALL], moves[:, PUSH] = cards, WORTH_A_CALL
    moves[:, CALLS] = call_strengths(view.hand)
    return np.where(view.legal, moves, -np.inf)


def _saves_match(r: PositionFacts) -> Array:
    return r.match_against_us & (r.tricks_left <= 5) & r.last & ~r.partner_taking & r.beats


def saves_match(view: View) -> Array:
    """Rows by cards: those that surely win a team's first trick, when it is high time."""
    return _saves_match(PositionFacts(view)) & view.legal[:, :FIRST_CALL]


def expectations(view: View) -> Array:
    """Rows by moves: 1 for what a partner counts on, -1 for what it would hold against the seat."""
    r = PositionFacts(view)
    holds_side_card = (r.mine & ~r.trump).any(1, keepdims=True)
    opens_trump = r.opening & r.our_call & r.trump
    draws_from_partner = r.leading & r.trump & ~r.rivals_have_trump & holds_side_card
    from_below = r.leading & r.boss & ~r.highest & ~r.trump & ~r.turn_ahead
    ignores_discard = r.leading & r.partner_discarded & ~r.boss
    keeps_drawing = r.leading & r.caller & r.rivals_have_trump & r.trump & r.boss & ~r.opening
    expected = np.zeros((len(view), len(MOVE_NAMES)), np.float32)
    expected[:, :FIRST_CALL] = opens_trump * 1.0 - (draws_from_partner | from_below)
    expected[:, :FIRST_CALL] += 0.4 * keeps_drawing + _saves_match(r) - 0.8 * ignores_discard
    return expected
