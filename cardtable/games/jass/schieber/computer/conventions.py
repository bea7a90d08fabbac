"""How people play Jass, as a small script: what a partner expects of a seat."""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import (
    ACE,
    CONTRACT_ROWS,
    JACK,
    KING,
    NINE,
    POINTS,
    SIX,
    TRUMPS,
    strength,
    unpack,
)
from cardtable.games.jass.schieber.rules.moves import FIRST_CALL, MOVE_NAMES
from cardtable.games.jass.schieber.rules.view import View

_STRENGTH = np.array(
    [[strength(card, row) for card in range(36)] for row in CONTRACT_ROWS], np.int8
)
_SUIT = np.arange(36) // 9
_AS_TRUMP = np.full(9, 1.5)
_AS_TRUMP[[JACK, NINE, ACE]] = 5, 3.5, 2.2
_AS_SIDE_CARD = np.zeros(9)
_AS_SIDE_CARD[[ACE, KING]] = 1.5, 0.5
_WORTH_A_CALL = 12


def _per_suit(values: Array, reduce: np.ufunc) -> Array:
    """Rows by cards, each replaced by the reduction over its suit."""
    return reduce.reduce(values.reshape(-1, 4, 9), axis=2).repeat(9, axis=1)


class _Reading:
    """The position as a player reads it. Arrays are rows by cards, or one column."""

    def __init__(self, view: View) -> None:
        rows, seat, contract = np.arange(len(view)), view.seat, view.contract
        place = view.played_count & 3
        left_rival, right_rival = view.possible[rows, (seat + 1) & 3], view.possible[rows, seat - 1]
        rivals, trumps = left_rival | right_rival, TRUMPS[contract]

        self.mine = unpack(view.hand)
        self.strength, self.points = _STRENGTH[contract], POINTS[contract]
        self.trump = unpack(trumps)
        self.length = _per_suit(self.mine, np.add)
        self.highest = self.strength == _per_suit(
            np.where(self.mine, self.strength, -1), np.maximum
        )
        against = _per_suit(np.where(unpack(rivals), self.strength, -1), np.maximum)
        self.boss = self.mine & (self.strength > against)
        self.beats = unpack(tricks.BEATING[view.situation])
        self.follows = tricks.LED[view.situation][:, None] == _SUIT

        self.opening = (view.played_count == 0)[:, None]
        self.leading, self.last = (place == 0)[:, None], (place == 3)[:, None]
        self.caller = (view.caller == seat)[:, None]
        self.our_call = ((view.caller - seat) & 1 == 0)[:, None]
        self.rivals_have_trump = (rivals & trumps != 0)[:, None]
        self.pot = view.pot[:, None]
        self.partner_taking = ((place > 0) & ((view.taker - seat) & 3 == 2))[:, None]
        self.tricks_left = 9 - view.played_count[:, None] // 4
        self.match_against_us = (view.tricks[rows, seat & 1] == 0)[:, None]

        # A rival who may still follow suit is not expected to trump.
        can_follow = left_rival & tricks.OBLIGING[view.situation]
        threat = np.where(can_follow != 0, can_follow, left_rival) & tricks.BEATING[view.situation]
        self.safe = self.partner_taking & (self.last | (threat == 0)[:, None])

        suits = view.plays.reshape(-1, 9, 4) // 9
        partners = view.players.reshape(-1, 9, 4) == ((seat + 2) & 3)[:, None, None]
        discards = np.where(partners & (suits != suits[..., :1]), suits, -1).reshape(-1, 36)
        first_discard = discards[
            rows, ((discards >= 0) & (discards != contract[:, None])).argmax(1)
        ]
        self.partner_discarded = (first_discard[:, None] == _SUIT) & ~self.trump


def _lead(r: _Reading) -> Array:
    has_boss_trump = (r.boss & r.trump).any(1, keepdims=True)
    drawing = r.our_call & r.rivals_have_trump & (r.opening | r.caller | has_boss_trump)
    # A partner shows its best trump; a caller without the top one forces it out cheaply.
    which_trump = np.where(has_boss_trump | ~r.caller, r.strength, -r.points / 2 + r.strength / 4)
    as_trump = np.where(drawing, 100 + which_trump, -60 + r.boss * 10 + r.strength / 2)
    cashing = 50 + r.length + r.strength / 2 + 5 * r.highest
    small = r.length - r.points - r.strength / 2 - 15 * r.partner_discarded
    return np.where(r.trump, as_trump, np.where(r.boss, cashing, small))


def _follow(r: _Reading) -> Array:
    guarded = _per_suit(np.where(r.mine, r.strength, 0), np.maximum)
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


def _call(view: View) -> Array:
    held = unpack(view.hand).reshape(-1, 4, 9)
    side = held @ _AS_SIDE_CARD
    suits = held @ _AS_TRUMP + side.sum(1, keepdims=True) - side
    plain = [
        2 * np.cumprod(cards, axis=2).sum((1, 2)) + 0.6 * cards[..., :3].sum((1, 2))
        for cards in (held[..., ::-1], held[..., SIX:])
    ]
    return np.column_stack(
        [suits, *plain, np.full(len(view), _WORTH_A_CALL), np.zeros((len(view), 4))]
    )


def preferences(view: View) -> Array:
    """Rows by moves: higher for the more usual move, and -inf for an illegal one."""
    reading = _Reading(view)
    cards = np.where(reading.leading, _lead(reading), _follow(reading))
    return np.where(view.legal, np.column_stack([cards, _call(view)]), -np.inf)


def _saves_match(r: _Reading) -> Array:
    return r.match_against_us & (r.tricks_left <= 5) & r.last & ~r.partner_taking & r.beats


def saves_match(view: View) -> Array:
    """Rows by cards: those that surely win a team's first trick, when it is high time."""
    return _saves_match(_Reading(view)) & view.legal[:, :FIRST_CALL]


def expectations(view: View) -> Array:
    """Rows by moves: 1 for what a partner counts on, -1 for what it would hold against the seat."""
    r = _Reading(view)
    holds_side_card = (r.mine & ~r.trump).any(1, keepdims=True)
    opens_trump = r.opening & r.our_call & r.trump
    draws_from_partner = r.leading & r.trump & ~r.rivals_have_trump & holds_side_card
    from_below = r.leading & r.boss & ~r.highest & ~r.trump
    ignores_discard = r.leading & r.partner_discarded & ~r.boss
    keeps_drawing = r.leading & r.caller & r.rivals_have_trump & r.trump & r.boss & ~r.opening
    expected = np.zeros((len(view), len(MOVE_NAMES)), np.float32)
    expected[:, :FIRST_CALL] = opens_trump * 1.0 - (draws_from_partner | from_below)
    expected[:, :FIRST_CALL] += 0.4 * keeps_drawing + _saves_match(r) - 0.8 * ignores_discard
    return expected
