"""This module lays out the faces of the French and the Swiss Jass cards.

A face is a list of drawing primitives (see `marks`), which both the window and the browser pages
paint. A pip is a small suit symbol, and a court card shows a picture in place of pips.
"""

from cardtable.art.primitives import (
    BLANK,
    HEIGHT,
    WHOLE,
    WIDTH,
    Art,
    Line,
    Primitive,
    Twice,
    square,
)
from cardtable.art.theme import BLUE, CRIMSON, INK, Style
from cardtable.games.jass.cards import ACE, TEN, rank_of, suit_of
from cardtable.games.jass.telling.words import suit_art

SUIT_COLOURS = {
    "french": (INK, CRIMSON, INK, CRIMSON),
    "swiss": (BLUE, "#9A6410", CRIMSON, "#2C5E3C"),
}
_COURTS = {
    "french": (None, "jack", "queen", "king"),
    "swiss": ("banner", "under", "ober", "koenig"),
}
# By rank: the size of the pips, those of the upper half, and those that aren't repeated below.
_SIDES = [(90, 190), (160, 190)]
_PIPS: list[tuple[int, list[tuple[int, int]], list[tuple[int, int]]]] = [
    (62, [(90, 62), (160, 62)], _SIDES),
    (62, [(90, 62), (160, 62)], [*_SIDES, (125, 126)]),
    (62, [(90, 62), (160, 62), (125, 126)], _SIDES),
    (58, [(89, 56), (161, 56), (89, 136), (161, 136)], [(125, 190)]),
    (52, [(89, 52), (161, 52), (89, 148), (161, 148), (125, 100)], []),
]


def face(card: int, deck: str, corner: str) -> list[Primitive]:
    """Return the marks of a card's face. `corner` is the number or letter in its corner."""
    suit, rank = suit_of(card), rank_of(card)
    court = _COURTS[deck][rank - TEN] if TEN <= rank < ACE else None
    name = suit_art(deck, suit)
    symbol = f"jass/pips/{name}"
    once: list[Primitive] = [BLANK]
    twice: list[Primitive] = []
    if court:
        twice.append(Art(f"jass/courts/{name}-{court}", (21, 21, 208, 169.4)))
    elif rank == ACE:
        once += Art("jass/ace", WHOLE), Art(symbol, square((WIDTH / 2, HEIGHT / 2), 112))
    else:
        size, repeated, single = _PIPS[rank]
        once += [Art(symbol, square(centre, size)) for centre in single]
        twice += [Art(symbol, square(centre, size)) for centre in repeated]
    twice.append(
        Line(corner, (33, 36), Style(47 if rank == TEN else 56, 700), SUIT_COLOURS[deck][suit])
    )
    return [*once, Twice([*twice, Art(symbol, square((32, 86), 38))])]
