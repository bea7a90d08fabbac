"""Random card play to the end of a hand, without melds or history."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import OPENING, direction
from cardtable.games.jass.cards import POINTS
from cardtable.games.jass.schieber.rules.moves import TURNED
from cardtable.games.jass.schieber.rules.play import trick_bonuses
from cardtable.games.jass.schieber.rules.view import View

_NTH = np.argsort(~np.arange(4096)[:, None] >> np.arange(12) & 1, stable=True).astype(np.int8)
"""For each mask of twelve cards: those that it holds, first."""


def random_cards(cards: Array, rng: Rng) -> Array:
    """One card of each mask, evenly."""
    nth = (rng.random(len(cards), np.float32) * np.bitwise_count(cards)).astype(np.uint8)
    low, lower_two = np.bitwise_count(cards & 0xFFF), np.bitwise_count(cards & 0xFFFFFF)
    past_low, past_two = nth >= low, nth >= lower_two
    shift = (past_low.view(np.uint8) + past_two) * np.uint8(12)
    nth -= past_low * low + past_two * (lower_two - low)
    return (_NTH.take((cards >> shift & 0xFFF) * 12 + nth) + shift).astype(np.intp)


def play_out(view: View, hands: Array, call: Array, opening: Array, rng: Rng) -> Array:
    """The viewer plays `opening` under each row's `call`, and then all play at random.

    Returns, for each row of `hands`, its team's unmultiplied lead in the points still to be taken.
    """
    count, me, done = len(hands), int(view.seat[0]), int(view.played_count[0])
    hands, starts = hands.flatten(), 4 * np.arange(count)
    seat, taker = np.full(count, me), np.full(count, view.taker[0])
    pot, lead = np.full(count, view.pot[0]), np.zeros(count, np.int64)
    our_tricks = np.full(count, view.tricks[0, me & 1], np.int64)
    contract, turned = OPENING[call], TURNED[call]
    situation = view.situation.repeat(count) if done else tricks.empty_trick(contract)
    for played in range(done, 36):
        hand = hands.take(at := starts + seat)
        card = opening
        if played > done:
            card = random_cards(tricks.legal_cards(hand, situation, view.must_overtrump), rng)
        hands[at] = hand ^ 1 << card
        situation, on_top = tricks.add_card(situation, card)
        pot += POINTS.take(36 * contract + card)
        taker += on_top * (seat - taker)
        if played & 3 < 3:
            seat = (seat + 1) & 3
            continue
        ours = (taker ^ me) & 1 == 0
        our_tricks += ours
        if played == 35:
            last, match = trick_bonuses(np.array(True), np.where(ours, our_tricks, 9 - our_tricks))
            pot += last + match * ~view.no_match_bonus
        lead += (2 * ours - 1) * pot
        seat, situation = taker, tricks.empty_trick(direction(contract, turned, played // 4 + 1))
        pot[:] = 0
    return lead
