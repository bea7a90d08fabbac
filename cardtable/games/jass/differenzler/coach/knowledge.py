"""This module adds to what a seat knows in any Jass its prediction, and the points it has taken."""

from cardtable.games.jass.cards import cards_in, suit_mask, suit_of
from cardtable.games.jass.deduction.knowledge import Knowledge
from cardtable.games.jass.differenzler.rules.state import View


class OwnKnowledge(Knowledge):
    """Holds what the seat on turn knows. `need` is what it lacks, and negative if it is over."""

    def __init__(self, view: View) -> None:
        super().__init__(view, first_ply=4)
        self.prediction, self.taken = int(view.prediction[0]), int(view.card_points[0, self.seat])
        self.need = self.prediction - self.taken
        self.prediction_ply = (self.seat - int(view.first[0])) % 4

    def below(self, card: int) -> int:
        """Return the mask of the weaker cards of its suit that are out."""
        return self.out & suit_mask(suit_of(card)) & ~self.above(card)

    def power(self, card: int) -> float:
        """Return the share of its suit's cards out that a card beats, and 1 more for a trump."""
        lower, higher = self.below(card).bit_count(), self.above(card).bit_count()
        return self.is_trump(card) + (lower / (lower + higher) if higher else 1)

    def winners(self, without: int) -> list[int]:
        """Return the hand's trumps and the highest cards left of their suits, but for one card."""
        held = (card for card in cards_in(self.hand) if card != without)
        return [card for card in held if self.is_trump(card) or not self.above(card)]
