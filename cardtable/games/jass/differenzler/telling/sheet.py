"""The score sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.differenzler.rules.events import Revealed, revealed
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.telling.words import sign
from cardtable.language import N_

TITLE, LOWEST_WINS = N_("Score sheet"), N_("The lowest total wins")
LINES = N_("Predicted"), N_("Taken"), N_("Difference")
"""In the order of `Revealed`."""
FAR_OFF = 15
_PLACES = N_("1st"), N_("2nd"), N_("3rd"), N_("4th")


class Entry(NamedTuple):
    """A finished hand."""

    number: int
    sign: str
    figures: Revealed


def entries(p: Picture, viewer: Viewer) -> list[Entry]:
    """The hands that are known, with this one once it is over."""
    hands = [(int(hand.view.contract[0]), revealed(hand.view)) for hand in p.earlier]
    first = p.number - len(hands)
    hands += [(p.contract, p.revealed)] if p.revealed else []
    numbered = enumerate(hands, first)
    return [Entry(number, sign(viewer, trump), figures) for number, (trump, figures) in numbered]


def figure(points: int) -> str:
    """With a real minus."""
    return str(points).replace("-", "−")


def rank(totals: Sequence[int], seat: int) -> int:
    """0 for the lowest total. Equal totals share a rank."""
    return sum(total < totals[seat] for total in totals)


def place(totals: Sequence[int], seat: int, viewer: Viewer) -> str:
    """Such as "2nd"."""
    return viewer.say(_PLACES[rank(totals, seat)])


def hands_so_far(p: Picture, viewer: Viewer) -> str:
    """Under the word "Total"."""
    count = p.number - (not p.revealed)
    return viewer.counted("after {count} hand", "after {count} hands", count) if count else ""
