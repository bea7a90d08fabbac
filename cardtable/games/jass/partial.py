"""Jass hands in which some seats' cards are unknown, as after an evening at a real table.

Such a seat holds the cards that it has shown and those that it goes on to play. The game's own
rules replay the moves, and note in `lacks` what each card proves its player not to hold. A move is
possible as long as the unseen cards can still be dealt in keeping with that, which Hall's marriage
theorem decides. A mask is a set of cards as 36 bits.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any

import numpy as np

from cardtable.engine.game import AnyGame
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import CARD_NAMES, DECK, cards_in
from cardtable.language import N_, LazyText

_CARDS = len(CARD_NAMES)
_NOT_FOLLOWING = N_(
    "In trick {number} this player didn’t follow suit, and so can’t hold that card."
)
_UNDERTRUMPING = N_("In trick {number} this player undertrumped, and so can’t hold that card.")


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _can_be_dealt(allowed: Sequence[int], missing: Sequence[int]) -> bool:
    """Tell whether each seat can get as many cards as it is missing from its `allowed` mask."""
    seats = range(len(allowed))
    return min(missing) >= 0 and all(
        _union(allowed[seat] for seat in group).bit_count() >= sum(missing[seat] for seat in group)
        for size in seats
        for group in combinations(seats, size + 1)
    )


@dataclass(frozen=True)
class PartialHand:
    """Implements `PartialPosition`. In `state`, the `unknown` seats hold only their shown cards."""

    game: AnyGame
    state: Any
    unknown: tuple[int, ...]
    proofs: tuple[tuple[int, int, LazyText], ...] = ()
    """Each is a seat, a mask of cards that it can't hold, and the sentence that says why."""

    def _unseen(self, state: Any, row: int) -> tuple[list[int], list[int]]:
        """Return by unknown seat the unseen cards that it may hold, and how many it does hold."""
        placed, lacks = (state.hands[row] | state.played[row]).tolist(), state.lacks[row].tolist()
        unseen = DECK & ~_union(placed)
        allowed = [unseen & ~lacks[seat] for seat in self.unknown]
        return allowed, [9 - placed[seat].bit_count() for seat in self.unknown]

    def _holding(self, moves: Sequence[int]) -> Any:
        """Return a row for each move, in which an unknown seat on turn holds that card."""
        state = self.state.take([0] * len(moves)).draft(["hands"])
        if (seat := int(self.state.turn[0])) in self.unknown:
            state.hands[:, seat] |= [(move < _CARDS) << move for move in moves]
        return state.freeze()

    def _why_not_held(self, seat: int, card: int) -> LazyText | None:
        """Return why the unknown seat can't be holding the card, or None if nothing says so."""
        if _union(self.state.played[0].tolist()) >> card & 1:
            return LazyText("That card has already been played.")
        for holder, hand in enumerate(self.state.hands[0].tolist()):
            if holder != seat and hand >> card & 1:
                if holder in self.unknown:
                    return LazyText("Another player has shown that card.")
                return LazyText("That card is in another player’s hand.")
        return next(
            (why for who, mask, why in self.proofs if who == seat and mask >> card & 1), None
        )

    def refusals(self, moves: Sequence[int]) -> dict[int, LazyText]:
        game, seat, tried = self.game, int(self.state.turn[0]), self._holding(moves)
        view, legal, refused = game.view(self.state, self.state.turn), game.legal(tried), {}
        for row, move in enumerate(moves):
            is_unseen_card = seat in self.unknown and move < _CARDS and legal[row, :_CARDS].any()
            if is_unseen_card and (why := self._why_not_held(seat, move)):
                refused[move] = why
            elif is_unseen_card and not legal[row, move]:
                refused[move] = LazyText("This player has shown a card that must be played first.")
            elif not legal[row, move]:
                refused[move] = game.refusal(view, move)
        if rows := [row for row, move in enumerate(moves) if move not in refused]:
            after = game.step(tried.take(rows), np.array(moves)[rows])
            for place, row in enumerate(rows):
                if not _can_be_dealt(*self._unseen(after, place)):
                    text = N_("After that card, no deal of the unseen cards fits the play so far.")
                    refused[moves[row]] = LazyText(text)
        return refused

    def after(self, move: int) -> "PartialHand":
        before, mover = self.state, int(self.state.turn[0])
        state, proofs = self.game.step(self._holding([move]), np.array([move])), list(self.proofs)
        for seat in self.unknown:
            if not (new := int(state.lacks[0, seat] & ~before.lacks[0, seat])):
                continue
            situation, number = before.situation[0], int(before.played_count[0]) // 4 + 1
            if seat == mover and not tricks.FOLLOWING[situation] >> move & 1:
                proof = int(tricks.OBLIGING[situation]) & new
                proofs.append((seat, proof, LazyText(_NOT_FOLLOWING, number=number)))
            if seat == mover and tricks.UNDERTRUMPS[situation] >> move & 1:
                proofs.append((seat, new, LazyText(_UNDERTRUMPING, number=number)))
            # The first proof that has a card counts, so this one gets what the others leave.
            proofs.append((seat, new, LazyText("That card would have been in this player’s meld.")))
        return replace(self, state=state, proofs=tuple(proofs))

    def filled(self) -> list[int]:
        """Return one deal that fits the moves so far, as the mask of each seat's nine cards."""
        dealt = (self.state.hands[0] | self.state.played[0]).tolist()
        allowed, missing = self._unseen(self.state, 0)
        for card in cards_in(_union(allowed)):
            rest = [mask & ~(1 << card) for mask in allowed]
            for place, seat in enumerate(self.unknown):
                fewer = [count - (other == place) for other, count in enumerate(missing)]
                if allowed[place] >> card & 1 and _can_be_dealt(rest, fewer):
                    dealt[seat] |= 1 << card
                    allowed, missing = rest, fewer
                    break
        return list(dealt)
