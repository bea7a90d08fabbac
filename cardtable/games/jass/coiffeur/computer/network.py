"""Coiffeur's two networks as one: its own chooses the rows, and JassFormer plays the cards."""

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
    """The outputs of the network that chooses, for the viewer's team."""

    worth: Array
    """By move: the lead still to come on the sheet, less a charge for risk when ahead."""
    points: Array
    """By call: the unmultiplied points that the viewer's hand can expect as chooser."""
    outlook: Array
    """The lead that the open rows will bring, before the cards are dealt."""


class CoiffeurNetwork(Network):
    """The file is the chooser's. A choice's logit is its worth in points."""

    CARDS = JASSFORMER

    def __init__(self, path: Path, game: AnyGame) -> None:
        self.cards = CoiffeurCards.bundled(self.CARDS, game)
        super().__init__(path, game)

    def values(self, view: View) -> Values:
        """Of views in which no card has been played."""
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
    """With the small network that plays imagined cards."""

    CARDS = ROLLOUT_POLICY
