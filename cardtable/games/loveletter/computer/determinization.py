"""This is determinization for Love Letter: it samples whole rounds that fit one seat's view.

The search and the review play their rollouts on these. The rivals' cards are drawn by importance
resampling, and the other unseen cards are shuffled into the pile. A set of cards is a bit mask.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array, Rng, pick
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BIT, IN_MASK, MOVES, NO_CARD, ONE_HOT
from cardtable.games.loveletter.rules.state import SLOTS, Public, State
from cardtable.games.loveletter.rules.view import View


def fits_history(view: View, held: Array) -> Array:
    """Flag the rows of `held`, given as [deal, seat], that the moves so far could have led to.

    It walks back through the moves with the cards that each seat could then have held. That catches
    what the view can't say of one seat alone: two who tied with a Baron held the same card.
    """
    masks = BIT[held].T.copy()
    fits, laid = np.ones(len(held), bool), int(view.face_up_count[0])
    for slot in reversed(range(int(view.history_count[0]))):
        move = MOVES[view.history[0, slot]]
        seat, out = view.movers[0, slot], view.knocked_out[0, slot]
        target = (seat + move.offset) % view.players
        laid -= 1
        if out != NOBODY or move.card == cards.PRINCE:
            masks[view.face_up_seat[0, laid]] = BIT[view.face_up[0, laid]]
            laid -= 1
        if move.card == cards.CHANCELLOR:
            masks[seat] = cards.ANY_CARD
        elif move.offset > 0 and move.card == cards.KING:
            masks[[seat, target]] = masks[[target, seat]]
        elif move.offset > 0 and move.card == cards.GUARD and out == NOBODY:
            masks[target] &= ~BIT[move.guess]
        elif move.offset > 0 and move.card == cards.BARON:
            if out == NOBODY:
                masks[[seat, target]] = masks[seat] & masks[target]
            else:
                masks[seat + target - out] &= -2 * masks[out]
        if move.card in (cards.KING, cards.PRINCE):
            masks[seat] &= ~BIT[cards.COUNTESS]
        fits &= (masks[[seat, target if move.offset >= 0 else seat]] != 0).all(0)
        masks[seat] |= BIT[move.card]
    return fits


def _sample_held_cards(view: View, count: int, rng: Rng, weights: Array) -> Array:
    """Return every seat's card, as [deal, seat].

    The unknown ones are drawn seat by seat. Those tries are then resampled by their importance
    weights, so that the order of the seats makes no difference.
    """
    unknown = np.flatnonzero(view.alive[0] & (view.known[0] == NO_CARD))
    tries = 4 * count
    while True:
        held, left = np.tile(view.known, (tries, 1)), np.tile(view.unseen, (tries, 1))
        likelihood = np.ones(tries)
        for seat in unknown:
            odds = left.clip(0) * IN_MASK[view.possible[0, seat]] * weights[seat]
            held[:, seat] = pick(odds, rng)
            left -= ONE_HOT[held[:, seat]]
            likelihood *= odds.sum(1)
        likelihood *= fits_history(view, held)
        if likelihood.any():
            return held[rng.choice(tries, count, p=likelihood / likelihood.sum())]
        tries *= 4


def sample_deals(view: View, count: int, rng: Rng, weights: Array | None = None) -> State:
    """Return `count` states that fit a view of one row whose seat is on turn.

    `weights`, as [seat, card], make a copy of a card more or less likely to be in that hand.
    """
    me, players = int(view.seat[0]), view.players
    weights = np.ones((players, 10)) if weights is None else weights
    held = _sample_held_cards(view, count, rng, weights)
    left = view.unseen - ONE_HOT[np.where(view.known == NO_CARD, held, NO_CARD)].sum(1)
    rest = np.tile(np.arange(10), count).repeat(left.ravel()).reshape(count, -1)
    rest = rng.permuted(rest, axis=1)

    slots = np.arange(SLOTS)
    open_slots = (slots >= view.pile_top) & (slots < view.pile_end) & (view.bottom[0] == NO_CARD)
    pile = np.tile(view.bottom, (count, 1))
    pile[:, open_slots] = rest[:, 1:]

    # The others are taken to know what an onlooker does, and what they were seen to be shown.
    watched = view.looked[0].copy()
    watched[:, me] = view.knows_mine[0]
    possible = np.where(watched, BIT[held][:, None], view.suspected[0])
    possible[:, me] = view.possible[0]
    return State(
        **vars(Public(**view.part(Public)).take(np.zeros(count, np.intp))),
        pile=pile,
        aside=rest[:, 0].astype(np.int8),
        held=held.astype(np.int8),
        drawn=np.tile(view.hand[:, 1:], (count, 1)),
        possible=possible,
        watched=np.tile(watched, (count, 1, 1)),
    ).freeze()
