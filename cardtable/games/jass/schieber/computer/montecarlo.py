"""`montecarlo-N`, the Jass yardstick. Published figures depend on it: keep it exact."""

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.schieber.computer.imagine import deal_unseen
from cardtable.games.jass.schieber.computer.playout import play_out
from cardtable.games.jass.schieber.rules import melds
from cardtable.games.jass.schieber.rules.moves import CALLS, PUSH
from cardtable.games.jass.schieber.rules.view import View


def _mean_leads(view: View, situations: Array, cards: Array, playouts: int, rng: Rng) -> Array:
    """Situations by cards; every playout has a deal of its own."""
    situation, card = (
        grid.repeat(playouts) for grid in np.meshgrid(situations, cards, indexing="ij")
    )
    leads = play_out(view, deal_unseen(view, len(card), rng), situation, card, rng)
    return leads.reshape(len(situations), len(cards), playouts).mean(2)


class MonteCarlo:
    """Plays each card out at random over evenly drawn deals, and takes the best mean."""

    def __init__(self, strength: int) -> None:
        self.strength = strength

    def choose(self, view: View, rng: Rng) -> Array:
        alone = (view.take([row]) for row in range(len(view)))
        return np.array([(self._call if v.contract[0] < 0 else self._card)(v, rng) for v in alone])

    def _card(self, view: View, rng: Rng) -> int:
        cards = view.legal[0].nonzero()[0]
        return int(
            cards[_mean_leads(view, view.situation, cards, 10 * self.strength, rng).argmax()]
        )

    def _call(self, view: View, rng: Rng) -> int:
        contracts = view.multipliers[0].nonzero()[0]
        cards = np.array(cards_in(int(view.hand[0])))
        leads = _mean_leads(view, tricks.empty_trick(contracts), cards, 5 * self.strength, rng)
        own_melds = melds.meld_points(view.hand[:, None], view.schieber_melds)[0] * view.melds_on
        worth = (leads.max(1) + own_melds) * view.multipliers[0, contracts]
        if worth.max() < 0 and view.legal[0, PUSH]:
            return PUSH
        return int(CALLS[contracts[worth.argmax()]])
