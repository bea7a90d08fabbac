"""This module follows each card that is still in a hand back through a Love Letter round.

A view has what a seat knows of a card, and a trail has the moves that told it. The clues that stay
valid are those of `rules.knowledge`. A set of cards is a bit mask, and a ply is an index into a
record's moves, where the return of cards after a Chancellor has a ply of its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.engine.batch import NOBODY
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import MOVES, NO_CARD
from cardtable.games.loveletter.rules.play import first_dealt
from cardtable.games.loveletter.rules.view import View


class Turn(NamedTuple):
    """Describes a card that was played, with the seat that it put out and the card that fell."""

    ply: int
    seat: int
    card: int
    target: int
    guess: int
    out: int
    fallen: int


@dataclass
class Trail:
    """Holds the moves that tell something about one card in a hand."""

    clues: list[tuple[Turn, int]] = field(default_factory=list)
    """These are the moves that still narrow it down for all, each with the mask that it leaves."""
    looks: list[tuple[Turn, int]] = field(default_factory=list)
    """These are the moves that showed a card of this hand to another seat, each with that seat."""
    turns: list[Turn] = field(default_factory=list)
    """These are the moves of its holders, since a Prince or a Chancellor last renewed it."""
    swaps: list[Turn] = field(default_factory=list)

    @property
    def mask(self) -> int:
        """Return the cards that the clues leave."""
        mask = cards.ANY_CARD
        for _turn, left in self.clues:
            mask &= left
        return mask

    @property
    def choice(self) -> Turn | None:
        """Return the turn at which the holder last chose to keep the card, if there was one."""
        last = self.turns[-1] if self.turns else None
        return None if last and self.swaps and self.swaps[-1].ply >= last.ply else last


def turns(view: View) -> Iterator[Turn]:
    """Yield the cards played so far, from a view of one row."""
    ply, laid = 0, first_dealt(view.players) - 1
    for slot in range(int(view.history_count[0])):
        move, seat = MOVES[view.history[0, slot]], int(view.movers[0, slot])
        out = int(view.knocked_out[0, slot])
        target = (seat + move.offset) % view.players if move.offset >= 0 else NOBODY
        falls = out != NOBODY or move.card == cards.PRINCE
        fallen = int(view.face_up[0, laid + 1]) if falls else NO_CARD
        yield Turn(ply, seat, move.card, target, move.guess, out, fallen)
        ply, laid = ply + 1 + (move.card == cards.CHANCELLOR), laid + 1 + falls


def trails(view: View) -> list[Trail]:
    """Return the trail of each seat's card."""
    found = [Trail() for _seat in range(view.players)]
    left = (view.left[0] + view.discarded[0].sum(0)).tolist()
    for turn in turns(view):
        own = found[turn.seat]
        left[turn.card] -= 1
        if own.mask >> turn.card & 1:
            own.clues = []
        own.turns.append(turn)
        if turn.card in (cards.KING, cards.PRINCE):
            own.clues.append((turn, ~(1 << cards.COUNTESS)))
        if turn.card == cards.CHANCELLOR:
            found[turn.seat] = Trail(turns=[turn])
        elif turn.target != NOBODY:
            _aimed(found, turn, left)
        if turn.fallen != NO_CARD:
            left[turn.fallen] -= 1
    return found


def _aimed(found: list[Trail], turn: Turn, left: list[int]) -> None:
    """Note what a move with a target tells. `left` counts the cards that were not yet face up."""
    own, theirs = found[turn.seat], found[turn.target]
    if turn.card == cards.GUARD:
        theirs.clues.append((turn, ~(1 << turn.guess)))
    elif turn.card == cards.PRIEST:
        theirs.looks.append((turn, turn.seat))
    elif turn.card == cards.PRINCE:
        found[turn.target] = Trail()
    elif turn.card == cards.KING:
        for trail, giver in ((own, turn.seat), (theirs, turn.target)):
            trail.looks.append((turn, giver))
            trail.swaps.append(turn)
        found[turn.seat], found[turn.target] = theirs, own
    elif turn.out != NOBODY:
        found[turn.seat + turn.target - turn.out].clues.append((turn, -2 << turn.fallen))
    else:
        same = own.mask & theirs.mask & sum(1 << card for card in range(10) if left[card] > 1)
        for trail, other in ((own, turn.target), (theirs, turn.seat)):
            trail.clues.append((turn, same))
            trail.looks.append((turn, other))
