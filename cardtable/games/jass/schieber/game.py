"""Schieber behind the Game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace

from cardtable.engine import options as check
from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import Encoder, Event, TableGame
from cardtable.engine.match_rule import FirstTo, FixedLength
from cardtable.engine.record import FORMAT, Record
from cardtable.engine.rows import all_rows, span
from cardtable.games.jass.calls import SLALOM
from cardtable.games.jass.deals import deal_number, hand_masks, numbered_hands, shuffled_hands
from cardtable.games.jass.notation import read_deal, written
from cardtable.games.jass.schieber.computer import features, published
from cardtable.games.jass.schieber.rules import events, notation, plain, play
from cardtable.games.jass.schieber.rules.moves import MOVE_NAMES
from cardtable.games.jass.schieber.rules.presets import PRESETS
from cardtable.games.jass.schieber.rules.state import State, start
from cardtable.games.jass.schieber.rules.view import View, seat_view
from cardtable.language import Later

ENCODERS: Mapping[str, Encoder] = {
    features.VERSION: features.features,
    features.FIRST_VERSION: features.first_features,
    published.VERSION: published.features,
}


class Schieber(TableGame[State, View]):
    """Two teams, a call or a push, melds, and a target or a number of hands."""

    name: ClassVar[str] = "jass"
    title: ClassVar[str] = "Jass"
    rule_sets: ClassVar[Sequence[str]] = tuple(PRESETS)
    players = 4
    sides = (0, 1, 0, 1)
    move_count = len(MOVE_NAMES)
    encoders = ENCODERS

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        self.rule_set = check.one_of("Jass rule set", rule_set, self.rule_sets)
        if players is not None:
            check.number("the number of Jass players", players, range(4, 5))
        self.rules = PRESETS[self.rule_set].with_options(options)
        self.options = self.rules.options_from(PRESETS[self.rule_set])
        self.target, self.length = self.rules.target, self.rules.length
        self.match_rule = FixedLength(self.length, 2) if self.length else FirstTo(self.target, 2)
        if self.rules.kit_undertrumps:
            self.note = "read by jass-kit's rules, which allow an undertrump that ours forbid"
        newer = {"length", "match_bonus", "trick_first"} & self.options.keys()
        if newer or self.rule_set == "tournament" or any(self.rules.multipliers[SLALOM:]):
            self.generation = 2

    def deal(self, count: int, rng: Rng) -> State:
        hands = shuffled_hands(count, rng)
        first = np.argmax(hands >> self.rules.opening_card & 1, axis=1)
        return start([self.rules], hands, first, np.tile([0, 0, self.length], (count, 1)))

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        return start([self.rules], hand_masks(cards), first, standing)

    def legal(self, state: State) -> Array:
        rows = all_rows(state)
        return play.legal_moves(state, state.hands[rows, state.turn[span(state, rows)]])

    def step(self, state: State, moves: Array) -> State:
        return play.step(state, moves)

    def view(self, state: State, seats: Array) -> View:
        return seat_view(state, seats)

    def features(self, view: View) -> Array:
        return features.features(view)

    def score(self, state: State) -> Array:
        return state.score

    def payoff(self, state: State) -> Array:
        return (state.score - state.score[:, ::-1])[:, self.sides].astype(np.float64)

    def outcome(self, state: State) -> list[dict[str, Any]]:
        return [{"card_points": points} for points in state.card_points.tolist()]

    def new_record(self, rng: Rng) -> Record:
        return self.record_of(self.deal(1, rng))

    def next_record(self, state: State, rng: Rng) -> Record:
        rule, first = self.match_rule, (int(state.first[0]) + 1) % 4
        played = rule.played_after(state) if isinstance(rule, FixedLength) else None
        record = self._record(shuffled_hands(1, rng)[0], first)
        return replace(record, totals=rule.totals(state)[0].tolist(), played=played)

    def _record(self, hands: Array, first: int) -> Record:
        return Record(
            format=FORMAT,
            game=self.name,
            rules=self.rule_set,
            options=self.options,
            first=first,
            totals=[0, 0],
            hands=written(hands),
        )

    def record_of(self, state: State) -> Record:
        return self._record(state.hands[0], int(state.first[0]))

    def known(self, view: View, row: int) -> dict[str, Any]:
        return plain.known(view, row) | self._ending(view, row)

    def _ending(self, view: View, row: int) -> dict[str, int]:
        return {"hands_left": int(view.hands_left[row])} if self.length else {"target": self.target}

    def observation(self, view: View) -> dict[str, Array]:
        return plain.observation(view)

    def deal_number(self, record: Record, seat: int) -> int:
        return deal_number(read_deal(record), seat)

    def numbered_deal(self, number: int, first: int) -> Record:
        return self._record(numbered_hands(number), first)

    def check_deal(self, record: Record) -> list[int]:
        return read_deal(record)

    def move_names(self, seat: int) -> Sequence[str]:
        return MOVE_NAMES

    def read_move(self, text: str, seat: int) -> int:
        return notation.read_move(text)

    def refusal(self, view: View, move: int) -> Later:
        return notation.refusal(view, move)

    def events(self, before: View | None, after: View) -> list[Event]:
        return events.events(before, after)
