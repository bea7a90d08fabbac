"""Coiffeur's card play as Schieber's computers see it."""

import numpy as np

from cardtable.games.jass.coiffeur.rules.moves import PASS
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules import view as schieber
from cardtable.games.jass.schieber.rules.moves import MOVE_NAMES
from cardtable.games.jass.schieber.rules.state import Public, start
from cardtable.games.jass.table import TrickView

SCHIEBER = Schieber("tournament", None, {"match_bonus": True})
"""The rules that the cards are played by: no melds, no Stöck, and 100 for nine tricks."""
_BLANK = Public(
    **start([SCHIEBER.rules], np.zeros((1, 4)), np.zeros(1), np.zeros((1, 2))).part(Public)
)


def as_schieber(view: View) -> schieber.View:
    """Once a row is chosen: the same cards, with the chooser as caller and a multiplier of 1.

    The hand belongs to no match, which tells the features that only the caller's team scores.
    """
    legal = np.zeros((len(view), len(MOVE_NAMES)), bool)
    legal[:, :PASS] = view.legal[:, :PASS]
    rules = vars(_BLANK.take(np.zeros(len(view), np.intp)))
    own = {
        "legal": legal,
        "first": view.chooser,
        "multiplier": np.ones(len(view), np.int32),
        "tricks": view.tricks,
        "card_points": view.card_points,
        "score": view.card_points,
    }
    return schieber.View(**rules | view.part(TrickView) | own)
