"""A seat's view of Schieber as users' own bots get it. docs/bots.md describes it.

It adds to what every Jass has: the push (leaving the call to the partner), the multipliers, melds
(runs, and fours of a rank) and Stöck (the king and queen of trumps).
"""

from typing import Any

from cardtable.engine.batch import Array
from cardtable.games.jass import plain
from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.jass.partnership.melds import Meld, melds_in
from cardtable.games.jass.partnership.moves import MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.state import View


def _plain_meld(meld: Meld) -> dict[str, Any]:
    return {"points": meld.points, "cards": [CARD_NAMES[card] for card in meld.cards]}


def known(view: View, row: int) -> dict[str, Any]:
    """Return one row as JSON values.

    `melds` has those that were shown, and `announced` the points of each seat's best.
    """
    call, stoeck = int(view.call[row]), int(view.stoeck_seat[row])
    opening = [(int(view.first[row]), MOVE_NAMES[PUSH])] * bool(view.pushed[row])
    opening += [(int(view.caller[row]), CALL_NAMES[call])] * (call >= 0)
    schieber = bool(view.schieber_melds[row])
    shown = [melds_in(cards, schieber) if cards else [] for cards in view.shown[row].tolist()]
    offers = zip(CALL_NAMES, view.offers[row].tolist(), strict=True)
    return plain.known(view, row, opening) | {
        "melds": [[_plain_meld(meld) for meld in melds] for melds in shown],
        "announced": [None if points < 0 else points for points in view.announced[row].tolist()],
        "stoeck": None if stoeck < 0 else stoeck,
        "multipliers": {name: times for name, times in offers if times},
    }


def observation(view: View) -> dict[str, Array]:
    """Return the named parts of a network's input, with Schieber's own after the shared ones."""
    return plain.observation(view) | {
        "pushed": view.pushed,
        "multipliers": view.offers / 4,
        "announced": plain.from_viewer(view, view.announced).clip(0) / 100,
    }
