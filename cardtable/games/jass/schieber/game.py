"""Schieber, the usual Jass for two teams, as an implementation of the engine's `TableGame`.

The class only ties together the modules in `rules/` under one rule set and its house rules. `first`
is the forehand: the seat that calls the contract, or pushes that choice to its partner.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.match_rule import FirstTo, FixedLength
from cardtable.engine.record import Record
from cardtable.engine.rows import all_rows, span
from cardtable.games.jass.cards import DECK
from cardtable.games.jass.deals import hand_masks, shuffled_hands
from cardtable.games.jass.game import JassGame
from cardtable.games.jass.partnership import features
from cardtable.games.jass.partnership.moves import FIRST_CALL, MOVE_NAMES
from cardtable.games.jass.partnership.network import ENCODERS
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.rules import events, notation, plain, play
from cardtable.games.jass.schieber.rules.presets import PRESETS
from cardtable.games.jass.schieber.rules.state import PartlyKnownState, State, start
from cardtable.games.jass.schieber.rules.view import seat_view


class Schieber(JassGame[State, View]):
    """A match of Schieber is played to a target score, or for a fixed number of hands."""

    name: ClassVar[str] = "jass"
    title: ClassVar[str] = "Jass"
    rule_sets: ClassVar[Sequence[str]] = tuple(PRESETS)
    encoders = ENCODERS
    moves, other_moves = MOVE_NAMES, f"the calls are {', '.join(MOVE_NAMES[FIRST_CALL:])}"

    step, view = staticmethod(play.step), staticmethod(seat_view)
    features, observation = staticmethod(features.features), staticmethod(plain.observation)
    refusal, events = staticmethod(notation.refusal), staticmethod(events.events)

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        super().__init__(rule_set, players, options)
        self.rules = PRESETS[self.rule_set].with_options(options)
        self.options = self.rules.options_from(PRESETS[self.rule_set])
        self.target, self.length = self.rules.target, self.rules.length
        self.match_rule = FixedLength(self.length, 2) if self.length else FirstTo(self.target, 2)
        if self.rules.kit_undertrumps:
            self.note = "read by jass-kit's rules, which allow an undertrump that ours forbid"

    def deal(self, count: int, rng: Rng) -> State:
        hands = shuffled_hands(count, rng)
        first = np.argmax(hands >> self.rules.opening_card & 1, axis=1)
        return start([self.rules], hands, first, np.tile([0, 0, self.length], (count, 1)))

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        state = start([self.rules], hand_masks(cards[:, :36]), first, standing)
        if ((declared := cards[:, 36:]) == DECK).all():
            return state
        return PartlyKnownState(**vars(state), declared=declared).freeze()

    def beside_cards(self, record: Record) -> list[int]:
        """Return by seat the mask of the cards that count for its melds."""
        unknown = record.unknown_seats
        shown = self.shown_cards(record) if unknown else []
        return [shown[seat] if seat in unknown else DECK for seat in range(4)]

    def shown_cards(self, record: Record) -> list[int]:
        return notation.read_melds(record, self.rules.schieber_melds)

    def legal(self, state: State) -> Array:
        rows = all_rows(state)
        return play.legal_moves(state, state.hands[rows, state.turn[span(state, rows)]])

    def next_record(self, state: State, rng: Rng) -> Record:
        rule, first = self.match_rule, (int(state.first[0]) + 1) % 4
        played = rule.played_after(state) if isinstance(rule, FixedLength) else None
        totals = rule.totals(state)[0].tolist()
        return self._record(shuffled_hands(1, rng)[0], first, totals=totals, played=played)

    def _record(self, hands: Array, first: int, **more: Any) -> Record:
        return super()._record(hands, first, **{"totals": [0, 0]} | more)

    def record_of(self, state: State) -> Record:
        return self._record(state.hands[0], int(state.first[0]))

    def known(self, view: View, row: int) -> dict[str, Any]:
        end = {"hands_left": int(view.hands_left[row])} if self.length else {"target": self.target}
        return plain.known(view, row) | end
