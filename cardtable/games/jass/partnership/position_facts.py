"""A seat's view of a Jass in two teams, in the terms that players think in.

The scripted players and the human prior are written in these facts. Each is an array of
[row, card], or of [row, 1] if it holds for all cards. A row is one hand of a batch, and the rivals
are the two seats of the other team. The glossary in docs/architecture.md explains the Jass terms.
"""

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass import cards, tricks
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.holdings import trick_contract, turns_ahead
from cardtable.games.jass.partnership.state import View

_SUIT = np.arange(36) // 9
_JACKS = cards.BIT[cards.JACK :: 9].sum()
_ME, _LEFT, _PARTNER, _RIGHT = range(4)


def per_suit(values: Array, reduce: np.ufunc) -> Array:
    """Replace each value of [row, card] by the reduction over its suit."""
    return reduce.reduce(values.reshape(-1, 4, 9), axis=2).repeat(9, axis=1)


class PositionFacts:
    """Holds what any player sees at a glance. These names need a word:

    length             the hand's cards in this card's suit
    highest            it is the hand's strongest card of its suit
    boss               it is in the hand, and no rival can hold a stronger one of its suit
    beats, follows     it would be winning the open trick; it is of the suit led
    opening, last      the seat plays the hand's first card; the trick's last card
    turning            the call is Slalom or Guschti
    turn_ahead         a later trick goes the other way (`same_way_ahead`: this way)
    pot                the card points in the open trick
    safe               the partner is winning the trick, and is not expected to lose it
    match_against_us   the seat's team has no trick yet
    partner_discarded  it is of the first side suit that the partner threw away
    """

    def __init__(self, view: View) -> None:
        rows, seat, contract = np.arange(len(view)), view.seat, view.contract
        place = view.played_count & 3
        left_rival, right_rival = view.possible[rows, (seat + 1) & 3], view.possible[rows, seat - 1]
        rivals, trumps = left_rival | right_rival, cards.TRUMPS[contract]

        self.mine = unpack(view.hand)
        self.strength, self.points = cards.STRENGTHS[trick_contract(view)], cards.POINTS[contract]
        self.trump = unpack(trumps)
        self.length = per_suit(self.mine, np.add)
        self.highest = self.strength == per_suit(np.where(self.mine, self.strength, -1), np.maximum)
        against = per_suit(np.where(unpack(rivals), self.strength, -1), np.maximum)
        self.boss = self.mine & (self.strength > against)
        self.rivals_cards = unpack(rivals)
        self.turning = (view.turned != 0)[:, None]
        self.same_way_ahead, self.turn_ahead = (each[:, None] != 0 for each in turns_ahead(view))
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
        side_suits = (discards >= 0) & (discards != contract[:, None])
        first_discard = discards[rows, side_suits.argmax(1)]
        self.partner_discarded = (first_discard[:, None] == _SUIT) & ~self.trump & ~self.turning


def _count(masks: Array, among: Array = cards.WHOLE_SUIT) -> Array:
    return np.bitwise_count(masks[:, None] & among).astype(np.int8)


class CountedFacts(PositionFacts):
    """Adds what a club player also keeps in mind: what is out, and who led or threw which suit.

    out, above            the suit's cards in other hands; those of them that beat this card
    own_above, own_below  the hand's stronger and weaker cards of the suit
    winner, winners       it is in the hand, and nothing out beats it; how many such in its suit
    above_best            `above` for the hand's best card of the suit
    losers                the hand's cards that are neither winners nor trumps
    will_be_trumped       a rival has none of the suit, and may hold a trump
    place, trick          the cards in the open trick; the tricks done
    led_last              its suit was led to the previous trick
    """

    def __init__(self, view: View) -> None:
        super().__init__(view)
        rows, trumps = np.arange(len(view)), cards.TRUMPS[view.contract]
        stronger = cards.ABOVE[trick_contract(view)]
        possible = [view.possible[rows, (view.seat + step) & 3] for step in range(4)]
        out = possible[_LEFT] | possible[_PARTNER] | possible[_RIGHT]

        self.out, self.above = _count(out), _count(out, stronger)
        self.own_above = _count(view.hand, stronger)
        self.own_below = self.length - 1 - self.own_above
        self.winner = self.mine & (self.above == 0)
        self.winners = per_suit(self.winner, np.add)
        self.above_best = per_suit(np.where(self.mine, self.above, 9), np.minimum)
        self.losers = (self.mine & ~self.winner & ~self.trump).sum(1, keepdims=True)
        self.trumps_out, self.own_trumps = (_count(c, trumps[:, None]) for c in (out, view.hand))
        self.no_trump = (trumps == 0)[:, None]
        self.partner_void = _count(possible[_PARTNER]) == 0

        # A seat that failed to follow trump may have kept the jack, but nobody reckons on that.
        self.rivals_may_trump = np.zeros((len(view), 1), bool)
        self.will_be_trumped = np.zeros_like(self.mine)
        for rival in (_LEFT, _RIGHT):
            failed = ~view.lacks[rows, (view.seat + rival) & 3] & trumps & ~_JACKS == 0
            may_trump = ((possible[rival] & trumps != 0) & ~failed)[:, None]
            self.rivals_may_trump |= may_trump
            self.will_be_trumped |= may_trump & (_count(possible[rival]) == 0)

        self.place, self.trick = view.played_count[:, None] & 3, view.played_count[:, None] >> 2
        self.every_trick_ours = (view.tricks[rows, ~view.seat & 1] == 0)[:, None] & (self.trick > 0)
        bits = cards.BIT_OR_0[view.plays].reshape(-1, 9, 4)
        who = ((view.players - view.seat[:, None]) & 3).reshape(-1, 9, 4)
        thrown = bits & ~cards.SUIT_OR_0[view.plays[:, ::4, None]] & ~trumps[:, None, None]
        led = [_count((bits[..., 0] * (who[..., 0] == seat)).sum(1)) > 0 for seat in range(4)]
        self.partner_led, self.rivals_led = led[_PARTNER], led[_LEFT] | led[_RIGHT]
        self.never_led = ~(led[_ME] | self.partner_led | self.rivals_led)
        self.led_last = view.plays[rows, 4 * (self.trick[:, 0] - 1).clip(0), None] // 9 == _SUIT
        self.i_threw, self.partner_threw = (
            _count((thrown * (who == seat)).sum((1, 2))) > 0 for seat in (_ME, _PARTNER)
        )
