"""Coiffeur's two networks behind one interface.

Its own network passes or chooses a row of the score sheet, which gives the contract and a factor
for the points. JassFormer, the transformer that it shares with Schieber, then plays the cards.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cardtable.engine.batch import Array
from cardtable.engine.game import AnyGame
from cardtable.games.jass.coiffeur.computer.cards import CoiffeurCards, as_partnership
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.partnership.network import NETWORK as JASSFORMER
from cardtable.games.jass.partnership.network import ROLLOUT_POLICY
from cardtable.players.network import Network

NETWORK = "coiffeur"


class Values(NamedTuple):
    """Holds the outputs of the network that chooses, for the viewer's team."""

    move_values: Array
    """This is the lead still to come on the sheet, less a charge for risk when ahead, as
    [hand, move]."""
    points: Array
    """These are the unmultiplied points that the viewer can expect as chooser, as [hand, call]."""
    outlook: Array
    """This is the lead that the open rows will bring, before the cards are dealt."""


class CoiffeurNetwork(Network):
    """Opens the file of the network that chooses. A choice's logit is its value in points."""

    CARDS = JASSFORMER

    def __init__(self, path: Path, game: AnyGame) -> None:
        self.cards = CoiffeurCards.bundled(self.CARDS, game)
        super().__init__(path, game)

    def values(self, view: View) -> Values:
        """Return the choosing network's outputs, for views in which no card is played yet."""
        return Values(*self.run(view))

    def logits(self, view: Any) -> Array:
        logits, choosing = np.full(view.legal.shape, -np.inf, np.float32), view.contract < 0
        if choosing.any():
            logits[choosing] = super().logits(view.take(choosing))
        if not choosing.all():
            playing = as_partnership(view.take(~choosing) if choosing.any() else view)
            logits[~choosing, :PASS] = self.cards.logits(playing)[:, :PASS]
        return logits


class CoiffeurRolloutPolicy(CoiffeurNetwork):
    """Plays the cards with the small network that is quick enough for rollouts."""

    CARDS = ROLLOUT_POLICY
