"""An adapter that lets the computers which Coiffeur shares with Schieber play its cards.

Once a seat has chosen a row of the score sheet, and with it the contract, a Coiffeur hand is played
much like Schieber's. The shared networks and scripts read only `partnership.View`.
"""

from pathlib import Path

import numpy as np

from cardtable.engine.game import AnyGame
from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.partnership import state as partnership
from cardtable.games.jass.partnership.moves import MOVE_NAMES
from cardtable.games.jass.partnership.network import ENCODERS, CardPlayNetwork
from cardtable.games.jass.state import TrickView


def as_partnership(view: View) -> partnership.View:
    """Return the same cards once a row is chosen, with the chooser as caller at a multiplier of 1.

    The hand belongs to no match, which tells the features that only the caller's team scores.
    """
    legal = np.zeros((len(view), len(MOVE_NAMES)), bool)
    legal[:, :PASS] = view.legal[:, :PASS]
    own = {
        "legal": legal,
        "first": view.chooser,
        "multiplier": np.ones(len(view), np.int32),
        "tricks": view.tricks,
        "card_points": view.card_points,
        "score": view.card_points,
    }
    return partnership.View(**partnership.before_the_call(view.first) | view.part(TrickView) | own)


class CoiffeurCards(CardPlayNetwork):
    """Opens a Schieber network for Coiffeur's cards. Its views come from `as_partnership`."""

    def __init__(self, path: Path, game: AnyGame) -> None:
        state = game.step(game.deal(1, np.random.default_rng(0)), np.array([PASS + 1]))
        view = as_partnership(game.view(state, state.turn))
        # Of Schieber's rule sets, the tournament's is the one without melds and Stöck.
        self._load(path, "jass", "tournament", ENCODERS, view)
