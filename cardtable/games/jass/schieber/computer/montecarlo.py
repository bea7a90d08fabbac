"""Flat Monte Carlo search for Schieber: the player `montecarlo-N`.

It values a move by its mean result in random rollouts (Abramson, "Expected-Outcome: A General Model
of Static Evaluation", 1990), on uniformly sampled deals. It uses no network, and is the baseline
against which other players are measured. Published figures depend on it: keep it exact. A call
names the contract, and a push leaves that to the partner.
"""

from functools import partial

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import MATCH_BONUS, cards_in
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.moves import CALLS, PUSH, TURNED
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.search import random_tricks


def play_out(view: View, hands: Array, call: Array, opening: Array, rng: Rng) -> Array:
    """Let the viewer play `opening` under each deal's `call`, and then all play at random.

    Return for each deal the viewer's team's unmultiplied lead in the points still to be taken.
    """
    team, lead = view.seat[0] & 1, np.zeros(len(hands), np.int64)
    our_tricks = lead + view.tricks[0, team]
    legal = partial(tricks.legal_cards, must_overtrump=view.must_overtrump)
    called = OPENING[call], TURNED[call]
    for taker, points in random_tricks(view, hands, opening, legal, rng, called):
        ours = taker & 1 == team
        our_tricks += ours
        lead += (2 * ours - 1) * points
    all_nine = 1 * (our_tricks == 9) - (our_tricks == 0)
    return lead + MATCH_BONUS * all_nine * ~view.no_match_bonus


def _mean_leads(view: View, calls: Array, cards: Array, rollouts: int, rng: Rng) -> Array:
    """Return the mean lead in points as [call, card]. Every rollout has a deal of its own."""
    call, card = (grid.repeat(rollouts) for grid in np.meshgrid(calls, cards, indexing="ij"))
    leads = play_out(view, deal_unseen(view, len(card), rng), call, card, rng)
    return leads.reshape(len(calls), len(cards), rollouts).mean(2)


class MonteCarlo:
    """Takes the move with the best mean. The number of rollouts grows with `strength`, the N."""

    def __init__(self, strength: int) -> None:
        self.strength = strength

    def choose(self, view: View, rng: Rng) -> Array:
        alone = (view.take([row]) for row in range(len(view)))
        return np.array([(self._call if v.contract[0] < 0 else self._card)(v, rng) for v in alone])

    def _card(self, view: View, rng: Rng) -> int:
        cards = view.legal[0].nonzero()[0]
        return int(cards[_mean_leads(view, view.call, cards, 10 * self.strength, rng).argmax()])

    def _call(self, view: View, rng: Rng) -> int:
        calls = view.offers[0].nonzero()[0]
        cards = np.array(cards_in(int(view.hand[0])))
        leads = _mean_leads(view, calls, cards, 5 * self.strength, rng)
        own_melds = melds.meld_points(view.hand[:, None], view.schieber_melds)[0] * view.melds_on
        values = (leads.max(1) + own_melds) * view.offers[0, calls]
        if values.max() < 0 and view.legal[0, PUSH]:
            return PUSH
        return int(CALLS[calls[values.argmax()]])
