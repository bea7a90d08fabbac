"""Schieber's plain view."""

from typing import Any

from cardtable.engine.batch import Array
from cardtable.games.jass import plain
from cardtable.games.jass.calls import CALL_NAMES
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.jass.partnership.melds import melds_in
from cardtable.games.jass.partnership.moves import MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.state import View


def known(view: View, row: int) -> dict[str, Any]:
    """`melds` has those that were shown, and `announced` the points of each seat's best."""
    call, stoeck = int(view.call[row]), int(view.stoeck_seat[row])
    opening = [(int(view.first[row]), MOVE_NAMES[PUSH])] * bool(view.pushed[row])
    opening += [(int(view.caller[row]), CALL_NAMES[call])] * (call >= 0)
    shown = [
        melds_in(m, bool(view.schieber_melds[row])) if m else [] for m in view.shown[row].tolist()
    ]
    offers = zip(CALL_NAMES, view.offers[row].tolist(), strict=True)
    return plain.known(view, row, opening) | {
        "melds": [
            [
                {"points": meld.points, "cards": [CARD_NAMES[c] for c in meld.cards]}
                for meld in melds
            ]
            for melds in shown
        ],
        "announced": [None if points < 0 else points for points in view.announced[row].tolist()],
        "stoeck": None if stoeck < 0 else stoeck,
        "multipliers": {name: times for name, times in offers if times},
    }


def observation(view: View) -> dict[str, Array]:
    """After what every Jass has."""
    return plain.observation(view) | {
        "pushed": view.pushed,
        "multipliers": view.offers / 4,
        "announced": plain.from_viewer(view, view.announced).clip(0) / 100,
    }
