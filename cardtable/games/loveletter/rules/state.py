"""This module defines the state of Love Letter rounds: what lies open, and what is hidden.

Every array's first axis runs over the rounds of a batch, and the comments name the other axes. A
card is its rank from 0 to 9, and a set of cards is a bit mask. `rules.play` changes states, and
`rules.view` cuts one down to what a seat may know.
"""

from dataclasses import dataclass

from cardtable.engine.batch import Array, Batch

SLOTS = 24
"""So many slots hold the longest pile, history or row of face-up cards."""


@dataclass(frozen=True, eq=False)
class Public(Batch):
    """Holds all that everyone at the table knows. A batch shares its edition and player count."""

    first: Array
    totals: Array  # by seat, before this round
    alive: Array
    protected: Array
    to_return: Array  # how many cards a Chancellor's player must still put back

    pile_top: Array  # the pile is the slots from here
    pile_end: Array  # to here
    returned_by: Array  # by slot: who put the card there, or NOBODY
    aside_taken: Array

    face_up: Array  # the cards in the order in which they were laid open
    face_up_seat: Array  # before whom; NOBODY for the three of a two-player round
    face_up_count: Array
    discarded: Array  # counts by seat and card
    left: Array  # counts by card: those not face up

    history: Array  # the moves; a return of cards is secret and not among them
    movers: Array
    knocked_out: Array  # by move: whom it put out, or NOBODY
    history_count: Array

    suspected: Array  # by seat: the cards that an onlooker thinks it can hold
    looked: Array  # by knower and holder: saw the card, and its holder has not played since

    winners: Array
    score: Array  # by seat: the tokens gained

    @property
    def players(self) -> int:
        """Return the number of seats."""
        return int(self.alive.shape[1])

    @property
    def pile_size(self) -> Array:
        """Return the number of cards left to draw in each row."""
        return self.pile_end - self.pile_top


@dataclass(frozen=True, eq=False)
class State(Public):
    """Adds the hidden cards, and who knows what of them."""

    pile: Array
    aside: Array
    held: Array  # by seat: the card that it had before its draw
    drawn: Array  # the one or two more of the seat on turn
    possible: Array  # by knower and holder: the cards that `held` can be
    watched: Array  # by knower and holder: the holder can be sure that its card is known
