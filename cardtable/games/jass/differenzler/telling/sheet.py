"""This module works out and words Differenzler's score sheet, for the window and the pages.

Each seat scores the difference between its predicted and its taken points, and the lowest total
wins. The figures come from a `Picture`, which is the table as the viewer has been shown it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.engine.viewer import Viewer
from cardtable.games.jass.differenzler.rules.events import Revealed, revealed
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.telling.words import sign
from cardtable.language import N_

TITLE, LOWEST_WINS = N_("Score sheet"), N_("The lowest total wins")
LINES = N_("Predicted"), N_("Taken"), N_("Difference")
"""These label the three lines of a hand, in the order of the fields of `Revealed`."""
FAR_OFF = 15
"""The window marks a difference of this size or more as a bad miss."""
_PLACES = N_("1st"), N_("2nd"), N_("3rd"), N_("4th")


class Entry(NamedTuple):
    """Holds a finished hand: its number, the art for its trump, and every seat's figures."""

    number: int
    sign: str
    figures: Revealed


def entries(p: Picture, viewer: Viewer) -> list[Entry]:
    """Return the match's known hands in order, including this one once it is over."""
    hands = [(int(hand.view.contract[0]), revealed(hand.view)) for hand in p.earlier]
    first = p.number - len(hands)
    hands += [(p.contract, p.revealed)] if p.revealed else []
    numbered = enumerate(hands, first)
    return [Entry(number, sign(viewer, trump), figures) for number, (trump, figures) in numbered]


def figure(points: int) -> str:
    """Write a number with a real minus sign instead of a hyphen."""
    return str(points).replace("-", "−")


def rank(totals: Sequence[int], seat: int) -> int:
    """Return a seat's rank, which is 0 for the lowest total. Equal totals share a rank."""
    return sum(total < totals[seat] for total in totals)


def place(totals: Sequence[int], seat: int, viewer: Viewer) -> str:
    """Return a seat's rank in words, such as "2nd"."""
    return viewer.say(_PLACES[rank(totals, seat)])


def hands_so_far(p: Picture, viewer: Viewer) -> str:
    """Say how many hands the totals include, or return an empty text if there are none."""
    count = p.number - (not p.revealed)
    return viewer.counted("after {count} hand", "after {count} hands", count) if count else ""
