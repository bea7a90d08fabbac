"""This module tracks what each Love Letter seat knows of the others' cards, as moves are made.

`rules.play` calls these functions, and each changes the given rows of a writable state `s`. A set
of cards is a bit mask. `possible` [row, knower, holder] has the cards that the knower thinks the
holder may have, and `suspected` [row, holder] the same for an onlooker. `looked` flags that the
knower has seen the card since its holder last played, and `watched` that the holder can be sure its
card is known.
"""

import numpy as np

from cardtable.engine.batch import NOBODY, Array
from cardtable.engine.rows import Rows, anywhere, either, having
from cardtable.games.loveletter.rules.cards import ANY_CARD, BIT, COUNTESS, KING, ONE_HOT, PRINCE
from cardtable.games.loveletter.rules.state import State


def narrow(s: State, rows: Rows, holder: Array, cards: Array) -> None:
    """Let everyone learn that the holder's card is one of these."""
    s.possible[rows, :, holder] &= cards[..., None]
    s.suspected[rows, holder] &= cards


def show(s: State, rows: Rows, knower: Array, holder: Array) -> None:
    """Show the holder's card to the knower, and let the holder know of that."""
    s.possible[rows, knower, holder] = BIT[s.held[rows, holder]]
    s.looked[rows, knower, holder] = s.watched[rows, knower, holder] = knower != holder


def forget(s: State, rows: Rows, holder: Array) -> None:
    """Clear all knowledge of the holder's card, since it has a new one."""
    s.possible[rows, :, holder] = s.suspected[rows, holder] = ANY_CARD
    s.looked[rows, :, holder] = s.watched[rows, :, holder] = False


def card_played(s: State, rows: Rows, seat: Array, card: Array) -> None:
    """Drop the knowledge of the seat's card wherever the card played may be that very one."""
    bit, drawn, before = BIT[card], s.drawn[rows, 0], s.possible[rows, :, seat]
    possible = np.where(before & bit[..., None], ANY_CARD, before)
    watched = s.watched[rows, :, seat] & (card != s.held[rows, seat])[..., None]
    # Whoever put the drawn card under the pile knows more.
    knower = s.returned_by[rows, s.pile_top[rows] - 1]
    if anywhere(knower >= 0):
        knows_draw = either(knower == seat, NOBODY, knower)
        knows_draw = np.asarray(knows_draw)[..., None] == np.arange(s.players)
        keeps_draw = (card != drawn)[..., None]
        possible = np.where(
            knows_draw, np.where(keeps_draw, BIT[drawn][..., None], before), possible
        )
        watched = np.where(knows_draw, s.watched[rows, :, seat] | keeps_draw, watched)
    s.possible[rows, :, seat], s.watched[rows, :, seat] = possible, watched
    s.looked[rows, :, seat] = False
    suspected = s.suspected[rows, seat]
    s.suspected[rows, seat] = either(suspected & bit != 0, ANY_CARD, suspected)
    if king_or_prince := having((card == KING) | (card == PRINCE), rows, seat):
        narrow(s, king_or_prince[0], king_or_prince[1], ~BIT[COUNTESS])


def barons_tied(s: State, rows: Rows, seat: Array, target: Array) -> None:
    """Note that both hold the same card, of which two must be out of each knower's sight."""
    unseen = s.left[rows][..., None, :] - ONE_HOT[s.held[rows]]
    same = s.possible[rows, :, seat] & s.possible[rows, :, target] & ((unseen >= 2) @ BIT[:10])
    s.possible[rows, :, seat] = s.possible[rows, :, target] = same
    same = s.suspected[rows, seat] & s.suspected[rows, target] & ((s.left[rows] >= 2) @ BIT[:10])
    s.suspected[rows, seat] = s.suspected[rows, target] = same
    show(s, rows, seat, target)
    show(s, rows, target, seat)


def cards_swapped(s: State, rows: Rows, seat: Array, target: Array) -> None:
    """Move what was known of each card along with it, after a King."""
    for table in (s.possible, s.looked):
        mine = table[rows, :, seat].copy()
        table[rows, :, seat], table[rows, :, target] = table[rows, :, target], mine
    known = s.suspected
    known[rows, seat], known[rows, target] = known[rows, target], known[rows, seat]
    for holder, knower in ((seat, target), (target, seat)):
        s.looked[rows, holder, holder] = False
        # The new holder can't tell whether older knowledge of the card had lapsed.
        s.watched[rows, :, holder] = s.looked[rows, :, holder]
        show(s, rows, knower, holder)
