"""The two editions."""

from dataclasses import dataclass

TARGETS = range(1, 21)


@dataclass(frozen=True)
class Edition:
    """A deck, and the few rules that come with it."""

    copies: tuple[int, ...]
    """By card; 0 for one that the edition lacks."""
    values: tuple[int, ...]
    targets: dict[int, int]
    """The tokens that win, by the number of players."""
    discards_break_ties: bool

    @property
    def cards(self) -> list[int]:
        """Each kind once, from the lowest."""
        return [card for card, copies in enumerate(self.copies) if copies]

    @property
    def deck(self) -> list[int]:
        """Every copy, from the lowest."""
        return [card for card, copies in enumerate(self.copies) for _ in range(copies)]

    @property
    def player_counts(self) -> range:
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
