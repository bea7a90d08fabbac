"""Determinization for Schieber: sampling whole states that fit all that one seat knows.

It is rejection sampling. `deal_unseen` deals the hidden cards by who can hold them, and a deal is
dropped if it contradicts the melds (runs and fours of a rank, whose points each seat announces) or
Stöck (the king and queen of trumps). Search and training play on from the states that remain. Every
view here has one row.
"""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import CardtableError
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.state import Public, View
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.state import State
from cardtable.games.jass.state import NOT_YET

_TRIES = 2000
_STRICT_TRIES = 60
"""If no deal fits after so many tries, somebody has kept a meld or Stöck quiet. That happens only
in a partly known record, whose unknown seats declare nothing but what it lists."""


def with_hands(view: View, hands: Array) -> State:
    """Return a state for each of `hands`, as [deal, seat], with the table as the view has it."""
    public = Public(**view.part(Public)).take(np.zeros(len(hands), np.intp))
    return State(**vars(public), hands=np.ascontiguousarray(hands)).freeze()


def fits_melds(state: State) -> Array:
    """Return which sampled states agree with the melds announced and shown, and with Stöck."""
    dealt, rows = state.dealt, np.arange(len(state))
    fits = np.ones(len(state), bool)
    if state.melds_on[0]:
        points = melds.announcement(melds.best_meld(dealt, state.schieber_melds, state.contract))
        fits &= ((points == state.announced) | (state.announced == NOT_YET)).all(1)
        if state.played_count[0] >= 4:
            cards, _ = melds.show(dealt, state.schieber_melds)
            fits &= (cards * play.meld_scorers(state, rows) == state.shown).all(1)
    # A Stöck that would have ended the match at the last complete trick is nobody's.
    if state.played_count[0] >= 4:
        fits &= ~play.stoeck_overdue(state)
    return fits


def _has_announced_melds(state: State) -> Array:
    """Return in which sampled states every seat has the meld that it announced, or a better one."""
    best = melds.best_meld(state.dealt, state.schieber_melds, state.contract)
    return np.all(melds.announcement(best) >= state.announced, axis=1)


def _with_assumed_melds(view: View, rng: Rng) -> View:
    """Return the view with a random guess at each meld that was announced but not shown."""
    possible = view.possible.copy()
    for seat, points in enumerate(view.announced[0].tolist()):
        if points > 0 and seat != view.seat[0] and not view.shown[0, seat]:
            dealt = int(possible[0, seat] | view.played[0, seat])
            options = [
                cards
                for cards in melds.masks_with_points(points, bool(view.schieber_melds[0]))
                if cards & dealt == cards
            ]
            if options:
                possible[0, np.arange(4) != seat] &= ~options[rng.integers(len(options))]
    return replace(view, possible=possible)


def sample_deals(view: View, count: int, rng: Rng, weights: Array | None = None) -> State:
    """Return `count` states that agree with all that the seat has seen and heard.

    `weights`, as [card, other seat], makes some holders of a card likelier than others.
    """
    found: list[Array] = []
    for attempt in range(_TRIES):
        # A rare meld is assumed, since waiting for it to be dealt could take for ever.
        assuming = attempt >= 4
        source = _with_assumed_melds(view, rng) if assuming else view
        hands = deal_unseen(source, 32 if assuming else 3 * count * (1 + attempt), rng, weights)
        if len(hands):
            fits = fits_melds if attempt < _STRICT_TRIES else _has_announced_melds
            found += list(hands[fits(with_hands(view, hands))])
        if len(found) >= count or (attempt >= 40 and found):
            return with_hands(view, np.array(found)[np.resize(rng.permutation(len(found)), count)])
    raise CardtableError("no deal was found that fits the melds announced")
