"""The base class of Schieber, Coiffeur and Differenzler, the three Jass games.

It implements the part of the engine's `TableGame` protocol that they do alike: scores, records of
deals, and the names of moves.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from cardtable.engine import options as check
from cardtable.engine import referee
from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import RecordError
from cardtable.engine.game import StateT, TableGame, ViewT
from cardtable.engine.record import FORMAT, Record, tidy
from cardtable.games.jass.cards import CARD_NAMES, cards_in
from cardtable.games.jass.deals import deal_number, numbered_hands
from cardtable.games.jass.notation import HOW_TO_WRITE, read_hands, written
from cardtable.games.jass.partial import PartialHand


class JassGame(TableGame[StateT, ViewT]):
    """A Jass is a game of 36 cards for four seats, which by default play in two teams."""

    players = 4
    sides: Sequence[int] = (0, 1, 0, 1)
    moves: ClassVar[Sequence[str]]
    """This has every move's name by its number. The cards come first."""
    other_moves: ClassVar[str]
    """This ends the sentence that tells how moves are written, after the part on cards."""

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        self.rule_set = check.one_of(f"{self.title} rule set", rule_set, self.rule_sets)
        if players is not None:
            check.number(f"the number of {self.title} players", players, range(4, 5))
        self.move_count = len(self.moves)

    def score(self, state: Any) -> Array:
        return state.score

    def payoff(self, state: Any) -> Array:
        return (state.score - state.score[:, ::-1])[:, self.sides].astype(np.float64)

    def outcome(self, state: Any) -> list[dict[str, Any]]:
        return [{"card_points": points} for points in state.card_points.tolist()]

    def _record(self, hands: Array, first: int, **more: Any) -> Record:
        """Return the record of a deal, given as four masks, with any further fields."""
        more |= {"game": self.name, "rules": self.rule_set, "options": self.options}
        return Record(format=FORMAT, **more, first=first, hands=written(hands))

    def new_record(self, rng: Rng) -> Record:
        state: Any = self.deal(1, rng)
        return self._record(state.hands[0], int(state.first[0]))

    def deal_number(self, record: Record, seat: int) -> int:
        return deal_number(self.check_deal(record)[: len(CARD_NAMES)], seat)

    def numbered_deal(self, number: int, first: int) -> Record:
        return self._record(numbered_hands(number), first)

    def check_deal(self, record: Record) -> list[int]:
        hands = read_hands(record)
        if record.unknown_seats:
            hands = self._partial_end(record).filled()
        return [*(card for hand in hands for card in cards_in(hand)), *self.beside_cards(record)]

    def beside_cards(self, record: Record) -> list[int]:
        """Return what follows the 36 cards in a row of `start`'s `cards`, after checking it."""
        return []

    def shown_cards(self, record: Record) -> list[int]:
        """Return by seat the mask of the cards that a partly known record has it show."""
        return [0] * 4

    def partial_start(self, record: Record) -> PartialHand:
        hands, unknown = read_hands(record), record.unknown_seats
        for seat, shown in enumerate(self.shown_cards(record)):
            others = sum(hands) - hands[seat] if seat in unknown else ~hands[seat]
            if wrong := cards_in(shown & others):
                holders = [each for each, hand in enumerate(hands) if hand >> wrong[0] & 1]
                why = f"seat {holders[0]} holds it" if holders else "doesn't hold it"
                raise RecordError(f"seat {seat} shows {CARD_NAMES[wrong[0]]}, but {why}")
            hands[seat] |= shown
        cards = [*range(len(CARD_NAMES)), *self.beside_cards(record)]
        parts = cards, record.first, self.match_rule.standing(record)
        state: Any = self.start(*(np.array([part]) for part in parts)).draft()
        state.hands[0] = hands
        return PartialHand(self, state.freeze(), tuple(unknown))

    def _partial_end(self, record: Record) -> PartialHand:
        end = referee.partial_positions(self, record)[-1]
        assert isinstance(end, PartialHand)
        return end

    def unknown_seats(self, record: Record) -> list[int]:
        if not record.unknown_seats:
            return []
        played = self._partial_end(record).state.played[0].tolist()
        return [seat for seat in record.unknown_seats if played[seat].bit_count() < 9]

    def move_names(self, seat: int) -> Sequence[str]:
        return self.moves

    @cached_property
    def _move_numbers(self) -> dict[str, int]:
        return {name.lower(): move for move, name in enumerate(self.moves)}

    def read_move(self, text: str, seat: int) -> int:
        if (move := self._move_numbers.get(tidy(text))) is None:
            raise RecordError(f"no such move; {HOW_TO_WRITE}, and {self.other_moves}")
        return move
