"""This module gives each seat at a table a portrait, which is the face drawn beside its name.

A portrait is a number that is stored and sent, so the numbering must never change.
"""

from collections.abc import Mapping, Sequence
from zlib import crc32

from cardtable.engine.viewer import Viewer
from cardtable.tables.match import COMPUTER_NAMES

OF_COMPUTERS = {name: number for number, name in enumerate(COMPUTER_NAMES, 1)}
FOR_PEOPLE = range(7, 15)
_UNCHOSEN = 8


def own_portrait(chosen: int) -> int:
    """Return the person's chosen portrait, or the default if this version has no such one."""
    return chosen if chosen in FOR_PEOPLE else _UNCHOSEN


def portraits(names: Sequence[str], wishes: Mapping[int, int]) -> list[int]:
    """Return a different portrait for each seat.

    `wishes` has the wanted portrait of each seat that is known to be a person's, and of two equal
    wishes the first is met. Another seat with a computer's name gets that computer's portrait. The
    rest get a spare one, which depends on the name.

    >>> portraits(["Ada", "Reto", "Mara", "Bo"], {3: 9, 0: 9, 2: 12})
    [7, 2, 12, 9]
    """
    wanted = [(seat, wish) for seat, wish in wishes.items() if wish in FOR_PEOPLE]
    for seat, name in enumerate(names):
        if seat not in wishes and name in OF_COMPUTERS:
            wanted.append((seat, OF_COMPUTERS[name]))
    for seat, name in enumerate(names):
        start = crc32(name.encode(errors="replace")) % len(FOR_PEOPLE)
        wanted += [(seat, each) for each in (*FOR_PEOPLE[start:], *FOR_PEOPLE[:start])]
    given: dict[int, int] = {}
    for seat, portrait in wanted:
        if portrait not in given.values():
            given.setdefault(seat, portrait)
    return [given[seat] for seat in range(len(names))]


def portraits_of(viewer: Viewer) -> list[int]:
    """Return each seat's portrait as the table gave it out, or as the person knows that name."""
    if viewer.portraits:
        return list(viewer.portraits)
    person, wishes = viewer.person, {viewer.me: own_portrait(viewer.person.portrait)}
    for seat, name in enumerate(viewer.names):
        if name in person.friends:
            wishes.setdefault(seat, person.friends[name])
    return portraits(viewer.names, wishes)
