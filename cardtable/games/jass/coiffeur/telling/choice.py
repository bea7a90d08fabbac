"""This module keeps a person's state while they choose a row in Coiffeur, and words the choice.

Each team must play every row of the score sheet once. A row is a contract, and row n counts n + 1
times. The person looks through their free rows, and then calls one or passes.
"""

from collections.abc import Callable

import numpy as np

from cardtable.engine.telling import AnyTeller, Turn
from cardtable.games.jass import cards
from cardtable.games.jass.calls import OPENING, SLALOM
from cardtable.games.jass.cards import ACE, JACK, NINE, OBENABE, SIX, UNDENUFE, rank_of, suit_of
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import OPEN, View
from cardtable.games.jass.telling.words import contract_name
from cardtable.language import N_

CHOOSE, ONCE, TO_PASS = N_("Choose a row"), N_("Each side plays each row once."), N_("Pass")
CALL = N_("Call {choice}")


class RowChoice(Turn[View]):
    """Holds a turn on which a row is chosen. `move` is the call that the person is looking at."""

    def __init__(self, teller: AnyTeller, view: View, play: Callable[[int], object]) -> None:
        super().__init__(teller, view, play)
        self.hand = cards.cards_in(int(view.hand[0]))
        self.legal = np.flatnonzero(view.legal[0] & (ROW >= 0)).tolist()
        self.rows = sorted({int(ROW[move]) for move in self.legal})
        # A joker is too dear to be what Enter calls, so the longest suit's own row comes first.
        plain = [move for move in self.legal if len(self.ways(ROW[move])) == 1]
        self.look_at(ROW[max(plain or self.legal[:1], key=self._length)])
        self._followed_hint: int | None = None

    @property
    def row(self) -> int:
        """Return the row that the person is looking at."""
        return int(ROW[self.move])

    def ways(self, row: int) -> list[int]:
        """Return the moves that choose a row. A joker, Slalom and Guschti have several."""
        return [move for move in self.legal if ROW[move] == row]

    def look_at(self, row: int) -> None:
        """Look at a row, and within it at the longest suit if it leaves that choice."""
        self.move = max(self.ways(row), key=self._length)

    def _length(self, move: int) -> int:
        """Count the hand's trumps under that call."""
        return sum(suit_of(card) == CALLED[move] for card in self.hand)

    def step(self, rows: int = 0, ways: int = 0) -> None:
        """Move on by so many free rows, or ways to play this row, and wrap around at the ends."""
        if rows:
            self.look_at(self.rows[(self.rows.index(self.row) + rows) % len(self.rows)])
        moves = self.ways(self.row)
        self.move = moves[(moves.index(self.move) + ways) % len(moves)]

    def follow_hint(self) -> None:
        """Look at the hinted call if the hint is new, so the person can still look elsewhere."""
        if self.hint != self._followed_hint and self.hint in self.legal:
            self.move = self.hint
        self._followed_hint = self.hint

    def strong_cards(self) -> list[int]:
        """Return the hand's trumps under this call or, without trump, its aces or sixes."""
        call = CALLED[self.move]
        if call < OBENABE:
            return [card for card in self.hand if suit_of(card) == call]
        ranks = {OBENABE: [ACE], UNDENUFE: [SIX]}.get(call, [ACE, SIX])
        return [card for card in self.hand if rank_of(card) in ranks]

    def description(self) -> str:
        """Say what the hand holds for this call, and what the other side took in the row."""
        viewer, call, ranks = self.viewer, CALLED[self.move], [*map(rank_of, self.strong_cards())]
        if call >= OBENABE:
            held = [rank_of(card) for card in self.hand]
            aces, sixes = held.count(ACE), held.count(SIX)
            text = viewer.say("Aces: {aces}. Sixes: {sixes}.", aces=aces, sixes=sixes)
        elif JACK in ranks and NINE in ranks:
            text = viewer.say("Trumps: {count}, with Puur and Nell.", count=len(ranks))
        elif JACK in ranks:
            text = viewer.say("Trumps: {count}, with the Puur.", count=len(ranks))
        elif NINE in ranks:
            text = viewer.say("Trumps: {count}, with the Nell.", count=len(ranks))
        else:
            text = viewer.say("Trumps: {count}.", count=len(ranks))
        theirs = int(self.view.sheet[0, 1 - viewer.me % 2, self.row])
        took = viewer.say("The other side took {points} here.", points=theirs // (self.row + 1))
        return text if theirs == OPEN else f"{text}\n{took}"

    def way_name(self, move: int) -> str:
        """Name a joker row's contract, or the direction that Slalom or Guschti starts in."""
        name = contract_name(self.viewer, OPENING[CALLED[move]])
        return self.viewer.say("{way} first", way=name) if CALLED[move] >= SLALOM else name

    def outlook(self) -> str:
        """Say what would happen if the person passed, or that they can't."""
        view, viewer = self.view, self.viewer
        if not view.legal[0, PASS]:
            return viewer.say("Everyone has passed, so you must choose.")
        name = viewer.names[viewer.seat_at(4 // int(view.asked[0]))]
        if view.passes[0] + 1 == view.asked[0]:
            return viewer.say("Pass, and {name} must choose.", name=name)
        if not view.passes[0]:
            return viewer.say("Pass, and {name} may choose. If all pass, you must.", name=name)
        return viewer.say("Pass, and {name} may choose.", name=name)
