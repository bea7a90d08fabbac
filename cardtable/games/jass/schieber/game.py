"""Schieber behind the Game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from cardtable.engine import options as check
from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import Encoder, Event, TableGame
from cardtable.engine.match_rule import FirstTo
from cardtable.engine.record import FORMAT, Record
from cardtable.games.jass.cards import BIT, CARD_NAMES, cards_in
from cardtable.games.jass.schieber.computer import features, published
from cardtable.games.jass.schieber.rules import events, notation, play
from cardtable.games.jass.schieber.rules.moves import MOVE_NAMES
from cardtable.games.jass.schieber.rules.presets import PRESETS
from cardtable.games.jass.schieber.rules.state import State, hand_masks, start
from cardtable.games.jass.schieber.rules.view import View, seat_view
from cardtable.language import Later

ENCODERS: Mapping[str, Encoder] = {
    features.VERSION: features.features,
    published.VERSION: published.features,
}


def shuffled_hands(count: int, rng: Rng) -> Array:
    """Rows of four masks."""
    return hand_masks(rng.permuted(np.tile(np.arange(36), (count, 1)), axis=1))


class Schieber(TableGame[State, View]):
    """Two teams, a call or a push, melds, and a race to the target."""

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
        self.target = self.rules.target
        self.match_rule = FirstTo(self.target, sides=2)

    def deal(self, count: int, rng: Rng) -> State:
        hands = shuffled_hands(count, rng)
        first = np.argmax(hands >> self.rules.opening_card & 1, axis=1)
        return start([self.rules], hands, first, np.zeros((count, 2)))

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        return start([self.rules], hand_masks(cards), first, standing)

    def legal(self, state: State) -> Array:
        return play.legal_moves(state, state.hands[np.arange(len(state)), state.turn])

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
        state = self.deal(1, rng)
        return self._record(state.hands, int(state.first[0]), [0, 0])

    def next_record(self, state: State, rng: Rng) -> Record:
        totals = self.match_rule.totals(state)[0].tolist()
        return self._record(shuffled_hands(1, rng), (int(state.first[0]) + 1) % 4, totals)

    def _record(self, hands: Array, first: int, totals: list[int]) -> Record:
        return Record(
            format=FORMAT,
            game=self.name,
            rules=self.rule_set,
            options=self.options,
            first=first,
            totals=totals,
            hands=[[CARD_NAMES[card] for card in cards_in(hand)] for hand in hands[0].tolist()],
        )

    def deal_number(self, record: Record, seat: int) -> int:
        cards = self.check_deal(record)
        return sum((place // 9 - seat) % 4 << 2 * card for place, card in enumerate(cards))

    def numbered_deal(self, number: int, first: int) -> Record:
        owners = np.array([number >> 2 * card & 3 for card in range(36)])
        return self._record((owners == np.arange(4)[:, None])[None] @ BIT, first, [0, 0])

    def check_deal(self, record: Record) -> list[int]:
        return notation.read_deal(record)

    def move_names(self, seat: int) -> Sequence[str]:
        return MOVE_NAMES

    def read_move(self, text: str, seat: int) -> int:
        return notation.read_move(text)

    def refusal(self, view: View, move: int) -> Later:
        return notation.refusal(view, move)

    def events(self, before: View | None, after: View) -> list[Event]:
        return events.events(before, after)
