"""Differenzler, the Jass without teams, as an implementation of the engine's `TableGame`.

The class ties together the modules in `rules/`. In the secret game the predictions stay hidden, and
the trump suit is drawn at random. In the open game they are heard, and the dealer shows a card
whose suit is trump. A *marker* is the card that gives the trump: the shown one, or in the secret
game that suit's six.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace

from cardtable.engine import options as check
from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.match_rule import LENGTHS, FixedLength
from cardtable.engine.record import Record
from cardtable.games.jass.cards import CARD_NAMES, SUITS, cards_in, unpack
from cardtable.games.jass.deals import deal_number, hand_masks, numbered_hands, shuffled_hands
from cardtable.games.jass.differenzler import features
from cardtable.games.jass.differenzler.rules import events, notation, plain, play
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, MOVE_NAMES
from cardtable.games.jass.differenzler.rules.state import State, View, dealer, start
from cardtable.games.jass.game import JassGame

_USUAL_LENGTHS = {"secret": 8, "open": 12}
_MARKER_BIT = 72
"""From this bit on, a deal's number has the trump suit, or the shown card's place in the dealer's
hand."""


class Differenzler(JassGame[State, View]):
    """Has each seat predict its card points, and counts the difference against it."""

    name: ClassVar[str] = "differenzler"
    title: ClassVar[str] = "Differenzler"
    rule_sets: ClassVar[Sequence[str]] = tuple(_USUAL_LENGTHS)
    lowest_wins: ClassVar[bool] = True
    sides = range(4)
    match_rule: FixedLength
    moves = MOVE_NAMES
    other_moves = f"a prediction runs from 'predict 0' to 'predict {ALL_POINTS}'"

    step, view = staticmethod(play.step), staticmethod(play.seat_view)
    features, observation = staticmethod(features.features), staticmethod(plain.observation)
    refusal, events = staticmethod(notation.refusal), staticmethod(events.events)

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        super().__init__(rule_set, players, options)
        self.secret, usual = self.rule_set == "secret", _USUAL_LENGTHS[self.rule_set]
        length = check.named("option", options, ["length"]).get("length", usual)
        self.length = check.number("the length", length, LENGTHS)
        self.options = {} if length == usual else {"length": length}
        self.match_rule = FixedLength(length, sides=4, lowest_wins=True)
        self.encoders = {features.VERSION: features.features}

    def _markers(self, hands: Array, first: Array, rng: Rng) -> Array:
        if self.secret:
            return 9 * rng.integers(4, size=len(hands))
        return pick(unpack(hands[np.arange(len(hands)), dealer(first)]), rng)

    def deal(self, count: int, rng: Rng) -> State:
        hands, first = shuffled_hands(count, rng), rng.integers(4, size=count)
        standing = np.tile([0, 0, 0, 0, self.length], (count, 1))
        return start(self.secret, hands, first, self._markers(hands, first, rng), standing)

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        return start(self.secret, hand_masks(cards[:, :36]), first, cards[:, 36], standing)

    def legal(self, state: State) -> Array:
        return play.legal_moves(state, state.hands[np.arange(len(state)), state.turn])

    def payoff(self, state: State) -> Array:
        return -state.score.astype(np.float64)

    def _shuffled(self, first: int, rng: Rng) -> Record:
        hands = shuffled_hands(1, rng)
        markers = self._markers(hands, np.array([first]), rng)
        return self._marked_record(hands[0], first, int(markers[0]))

    def new_record(self, rng: Rng) -> Record:
        return self._shuffled(int(rng.integers(4)), rng)

    def next_record(self, state: State, rng: Rng) -> Record:
        rule, record = self.match_rule, self._shuffled((int(state.first[0]) + 1) % 4, rng)
        totals = rule.totals(state)[0].tolist()
        return replace(record, totals=totals, played=rule.played_after(state))

    def _marked_record(self, hands: Array, first: int, marker: int) -> Record:
        trump = {"trump": SUITS[marker // 9]} if self.secret else {"shown": CARD_NAMES[marker]}
        return self._record(hands, first, totals=[0] * 4, played=0, **trump)

    def record_of(self, state: State) -> Record:
        shown = cards_in(int(state.shown[0].sum()))
        marker = shown[0] if shown else 9 * int(state.contract[0])
        return self._marked_record(state.hands[0], int(state.first[0]), marker)

    def known(self, view: View, row: int) -> dict[str, Any]:
        return plain.known(view, row)

    def deal_number(self, record: Record, seat: int) -> int:
        *cards, marker = self.check_deal(record)
        held = sorted(cards[9 * dealer(record.first) :][:9])
        place = marker // 9 if self.secret else held.index(marker)
        return deal_number(cards, seat) | place << _MARKER_BIT

    def numbered_deal(self, number: int, first: int) -> Record:
        hands, place = numbered_hands(number), number >> _MARKER_BIT
        markers = range(0, 36, 9) if self.secret else cards_in(int(hands[dealer(first)])) or [0]
        return self._marked_record(hands, first, markers[place % len(markers)])

    def beside_cards(self, record: Record) -> list[int]:
        return [notation.read_marker(record, self.secret)]

    def shown_cards(self, record: Record) -> list[int]:
        shown = 0 if self.secret else 1 << notation.read_marker(record, self.secret)
        return [shown * (seat == dealer(record.first)) for seat in range(4)]
