"""Who wears which face. A portrait is a number, which is stored and sent, so it never changes."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from cardtable.tables.match import COMPUTER_NAMES

OF_COMPUTERS = {name: number for number, name in enumerate(COMPUTER_NAMES, 1)}
FOR_PEOPLE = range(7, 15)
_UNCHOSEN = 8


def own_portrait(chosen: int) -> int:
    """The person's choice, or the default if there is none that this version has."""
    return chosen if chosen in FOR_PEOPLE else _UNCHOSEN


def portraits(names: Sequence[str], wishes: Mapping[int, int]) -> list[int]:
    """By seat, and all different.

    `wishes` has the seats of those known to be people, and of two equal wishes the first is met.
    Other seats may be computers, by name. The rest get a spare face, which depends on the name.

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
