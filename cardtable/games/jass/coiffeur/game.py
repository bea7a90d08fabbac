"""Coiffeur, a Jass for two teams, as an implementation of the engine's `TableGame`.

The score sheet has a row for each contract and a column for each team. The class only ties together
the modules in `rules/` for a sheet of eight rows or ten. `first` is the seat that is first asked to
choose a row.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import SetupError
from cardtable.engine.record import Record
from cardtable.games.jass.cards import HEARTS, SEVEN, card_of
from cardtable.games.jass.coiffeur import features
from cardtable.games.jass.coiffeur.rules import events, notation, plain, play
from cardtable.games.jass.coiffeur.rules.moves import MOVE_NAMES, ROWS
from cardtable.games.jass.coiffeur.rules.sheet import FullSheet
from cardtable.games.jass.coiffeur.rules.state import OPEN, State, View, start
from cardtable.games.jass.deals import hand_masks, shuffled_hands
from cardtable.games.jass.game import JassGame


class Coiffeur(JassGame[State, View]):
    """A match lasts until each team has played every row of its column once, or can't catch up."""

    name: ClassVar[str] = "coiffeur"
    title: ClassVar[str] = "Coiffeur"
    rule_sets: ClassVar[Sequence[str]] = tuple(ROWS)
    whole_matches: ClassVar[bool] = True
    match_rule: FullSheet
    moves = MOVE_NAMES
    other_moves = "a choice is pass or a row, such as hearts, 'slalom obenabe' or 'joker 7 hearts'"

    step, view = staticmethod(play.step), staticmethod(play.seat_view)
    features, observation = staticmethod(features.features), staticmethod(plain.observation)
    refusal, events = staticmethod(notation.refusal), staticmethod(events.events)

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        super().__init__(rule_set, players, options)
        if options:
            raise SetupError("Coiffeur has no house rules")
        self.options, self.rows = {}, ROWS[self.rule_set]
        self.match_rule = FullSheet(self.rows)
        self.encoders = {features.VERSION: features.features}

    def deal(self, count: int, rng: Rng) -> State:
        hands = shuffled_hands(count, rng)
        first = np.argmax(hands >> card_of(HEARTS, SEVEN) & 1, axis=1)
        return start(hands, first, np.full((count, 2, len(self.rows)), OPEN))

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        return start(hand_masks(cards), first, standing.reshape(len(cards), 2, -1))

    def following(self, state: State, dealt: State) -> State:
        return start(dealt.hands, (state.first + 1) & 3, state.sheet)

    def legal(self, state: State) -> Array:
        return play.legal_moves(state, state.hands[np.arange(len(state)), state.turn])

    def next_record(self, state: State, rng: Rng) -> Record:
        return self.record_of(self.following(state, self.deal(1, rng)))

    def record_of(self, state: State) -> Record:
        totals, sheet = state.totals[0].tolist(), self.match_rule.written(state.sheet[0])
        return self._record(state.hands[0], int(state.first[0]), totals=totals, sheet=sheet)

    def known(self, view: View, row: int) -> dict[str, Any]:
        return plain.known(view, row, self.match_rule)
