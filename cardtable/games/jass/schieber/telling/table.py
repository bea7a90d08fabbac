"""This module words the calls and the melds at a Schieber table, for the window and the pages.

`p` is a picture: the table as the viewer has been shown it so far. To push is to leave the call of
the contract to one's partner.
"""

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KIND, OPENING, SLALOM
from cardtable.games.jass.cards import suit_mask
from cardtable.games.jass.partnership.moves import CALLED, CALLS, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.telling.story import called_by
from cardtable.games.jass.telling.words import contract_name
from cardtable.language import N_

CHOOSE_TRUMP, TO_PUSH, STOECK = N_("Choose trump"), N_("Push"), N_("Stöck")


def pushed_by(p: Picture, viewer: Viewer) -> str:
    """Say who has pushed, which may be a computer in the viewer's place."""
    mine = N_("A computer pushed for you") if p.stood_in else N_("You pushed")
    return viewer.says(p.first, mine, "{name} pushed")


def who_called(p: Picture, viewer: Viewer) -> str:
    """Say who has pushed and who has called or, before that, who is to call."""
    pushed = pushed_by(p, viewer)
    if p.call < 0:
        return pushed if p.pushed else viewer.says(p.first, "You choose", "{name} chooses")
    called = called_by(p, p.caller, viewer)
    return f"{pushed} · {called}" if p.pushed else called


def meld(p: Picture, viewer: Viewer, seat: int) -> str:
    """Say what the seat has announced or, once the melds are shown, what it scores."""
    points = sum(m.points for m in p.melds[seat]) if p.melds else dict(p.announced).get(seat)
    return viewer.say("Meld {points}", points=points) if points else ""


def whose_melds(p: Picture, viewer: Viewer) -> str:
    """Return the title over the shown melds, which says which team scores them."""
    ours = any(p.melds[viewer.me % 2 :: 2])
    return viewer.say("Our melds count") if ours else viewer.say("Their melds count")


def calls(view: View) -> list[int]:
    """Return the contracts on offer, as moves."""
    return [move for move in CALLS.tolist() if view.legal[0, move]]


def call_labels(view: View, viewer: Viewer, move: int) -> tuple[str, str, str]:
    """Return a call's name, its multiplier, and its first direction if the direction changes."""
    call = CALLED[move]
    direction = contract_name(viewer, OPENING[call]) if call >= SLALOM else ""
    return contract_name(viewer, KIND[call]), f"×{view.offers[0, call]}", direction


def first_call(view: View) -> int:
    """Return the call on which the focus starts, which is that of the longest suit."""
    suit_length = lambda move: (int(view.hand[0]) & suit_mask(int(CALLED[move]))).bit_count()
    return max(calls(view), key=suit_length)


def call_advice(view: View, viewer: Viewer) -> str:
    """Say whether the person may push, or must call because their partner has pushed."""
    if view.legal[0, PUSH]:
        return viewer.say("Or let your partner choose.")
    return viewer.say("Your partner pushed to you.")
