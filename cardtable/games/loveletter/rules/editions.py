"""This module lists how Love Letter's two editions differ: the classic one, and that of 2019.

Cards are numbered by rank, from the Spy (0) to the Princess (9). The classic edition has neither
Spies nor Chancellors.
"""

from dataclasses import dataclass

TARGETS = range(1, 21)


@dataclass(frozen=True)
class Edition:
    """Holds a deck, and the few rules that come with it."""

    copies: tuple[int, ...]
    """This counts the copies of each card, with 0 for one that the edition lacks."""
    values: tuple[int, ...]
    """These are the numbers printed on the cards."""
    targets: dict[int, int]
    """This gives the tokens that win the match, by the number of players."""
    discards_break_ties: bool

    @property
    def cards(self) -> list[int]:
        """Return each kind of card once, from the lowest."""
        return [card for card, copies in enumerate(self.copies) if copies]

    @property
    def deck(self) -> list[int]:
        """Return every copy of every card, from the lowest."""
        return [card for card, copies in enumerate(self.copies) for _ in range(copies)]

    @property
    def player_counts(self) -> range:
        """Return the numbers of players that the edition allows."""
        return range(min(self.targets), max(self.targets) + 1)


EDITIONS = {
    "classic": Edition(
        copies=(0, 5, 2, 2, 2, 2, 0, 1, 1, 1),
        values=(0, 1, 2, 3, 4, 5, 0, 6, 7, 8),
        targets={2: 7, 3: 5, 4: 4},
        discards_break_ties=True,
    ),
    "2019": Edition(
        copies=(2, 6, 2, 2, 2, 2, 2, 1, 1, 1),
        values=(0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
        targets={2: 6, 3: 5, 4: 4, 5: 3, 6: 3},
        discards_break_ties=False,
    ),
}
