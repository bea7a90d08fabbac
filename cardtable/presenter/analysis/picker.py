"""This module describes the picker: a grid of all cards, in which a person enters a hand.

It asks for one of three things: their own cards, the card that is played next, or the cards that
another seat has shown as melds.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from cardtable.language import N_
from cardtable.presenter.analysis.situation import Situation

TileState = Literal["open", "picked", "impossible", "played"]
LEGEND: dict[TileState, str] = {"impossible": N_("Not possible"), "played": N_("Played")}
_PICK = N_("Pick the cards")


class Tile(NamedTuple):
    """Describes one card of the grid, by the letter in its corner and the art of its suit."""

    card: int
    corner: str
    art: str
    name: str
    state: TileState


class Picker(NamedTuple):
    """Holds the grid, and its question about one seat."""

    seat: int
    title: str
    hint: str
    """Without a hint, the grid needs its LEGEND."""
    rows: list[list[Tile]]


def shown_cards(s: Situation, seat: int) -> set[int]:
    """Return the cards that have been picked as that seat's melds."""
    melds = s.analysis.draft.melds
    return s.cards(melds[seat]) if melds else set()


def not_showable(s: Situation, seat: int) -> set[int]:
    """Return the cards that other seats hold, show or play anywhere in the line."""
    made = zip(s.analysis.moves, s.walk.positions[:-1], strict=False)
    taken = {move for move, position in made if position.turn != seat}
    for other in {*range(s.game.players)} - {seat}:
        taken |= s.hands.get(other, set()) | shown_cards(s, other)
    return taken


def _rows(s: Situation, offered: Collection[int], picked: Collection[int] = ()) -> list[list[Tile]]:
    entry = s.entry
    assert entry

    def state(card: int) -> TileState:
        if card in picked:
            return "picked"
        return "open" if card in offered else "played" if card in s.played else "impossible"

    return [[Tile(card, *entry.symbol(card), state(card)) for card in row] for row in entry.grid]


def picker(s: Situation, melds_of: int | None) -> Picker | None:
    """Return the picker, or None for a game that has none. `melds_of` is the seat to ask about."""
    if not (entry := s.entry):
        return None
    viewer, cards = s.viewer, {card for row in entry.grid for card in row}
    if melds_of is not None:
        title = viewer.say("Which melds did {name} show?", name=viewer.name(melds_of))
        picked = shown_cards(s, melds_of)
        offered = cards - not_showable(s, melds_of) if len(picked) < entry.hand_size else ()
        if (points := entry.meld_points(picked)) is None:
            hint = viewer.say("Some of these are in no meld yet")
        else:
            hint = viewer.say(N_("Meld {points}") if points else _PICK, points=points)
        return Picker(melds_of, title, hint, _rows(s, offered, picked))
    if s.sets_up or not s.position:
        own = s.hands[s.seat]
        hint = viewer.say("Choose a card again to put it back") if own else viewer.say(_PICK)
        offered = cards if len(own) < entry.hand_size else ()
        return Picker(s.seat, viewer.say("Your nine cards"), hint, _rows(s, offered, own))
    if (turn := s.position.turn) < 0:
        return Picker(s.seat, viewer.say("The hand is over."), "", _rows(s, ()))
    if s.is_opening(s.position):
        return Picker(turn, s.chapter_of(s.position)[1], "", _rows(s, ()))
    title = viewer.says(turn, "Which card do you play?", "Which card did {name} play?")
    return Picker(turn, title, "", _rows(s, s.position.possible))
