"""Coiffeur behind the Game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace

from cardtable.engine import options as check
from cardtable.engine.batch import Array, Rng
from cardtable.engine.errors import SetupError
from cardtable.engine.game import Event, TableGame
from cardtable.engine.record import FORMAT, Record
from cardtable.games.jass.cards import HEARTS, SEVEN, card_of
from cardtable.games.jass.coiffeur.computer import features
from cardtable.games.jass.coiffeur.rules import events, notation, plain, play
from cardtable.games.jass.coiffeur.rules.moves import MOVE_NAMES, ROWS
from cardtable.games.jass.coiffeur.rules.sheet import FullSheet
from cardtable.games.jass.coiffeur.rules.state import OPEN, State, View, start
from cardtable.games.jass.deals import deal_number, hand_masks, numbered_hands, shuffled_hands
from cardtable.games.jass.notation import read_deal, written
from cardtable.language import Later


class Coiffeur(TableGame[State, View]):
    """Two teams, each of which must play every contract of its column once."""

    name: ClassVar[str] = "coiffeur"
    title: ClassVar[str] = "Coiffeur"
    rule_sets: ClassVar[Sequence[str]] = tuple(ROWS)
    whole_matches: ClassVar[bool] = True
    generation, players, sides, move_count = 2, 4, (0, 1, 0, 1), len(MOVE_NAMES)
    match_rule: FullSheet

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        self.rule_set = check.one_of("Coiffeur rule set", rule_set, self.rule_sets)
        if players is not None:
            check.number("the number of Coiffeur players", players, range(4, 5))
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

    def step(self, state: State, moves: Array) -> State:
        return play.step(state, moves)

    def view(self, state: State, seats: Array) -> View:
        return play.seat_view(state, seats)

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
        return self._record(state.hands[0], int(state.first[0]))

    def next_record(self, state: State, rng: Rng) -> Record:
        return self.record_of(self.following(state, self.deal(1, rng)))

    def _record(self, hands: Array, first: int) -> Record:
        game, rules = self.name, self.rule_set
        return Record(format=FORMAT, game=game, rules=rules, first=first, hands=written(hands))

    def record_of(self, state: State) -> Record:
        record, rule = self._record(state.hands[0], int(state.first[0])), self.match_rule
        return replace(record, totals=state.totals[0].tolist(), sheet=rule.written(state.sheet[0]))

    def known(self, view: View, row: int) -> dict[str, Any]:
        return plain.known(view, row, self.match_rule)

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
