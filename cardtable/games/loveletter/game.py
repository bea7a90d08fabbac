"""This module implements the engine's `TableGame` protocol for Love Letter.

It checks the set-up and writes records; the modules in `rules/` do the rest. A hand is called a
round here. States and views are batches, with one row for each round.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from cardtable.engine import options as check
from cardtable.engine.batch import Array, Rng
from cardtable.engine.game import Event, TableGame
from cardtable.engine.match_rule import FirstTo
from cardtable.engine.record import FORMAT, Record
from cardtable.games.loveletter import features, published
from cardtable.games.loveletter.rules import events, notation, plain, play
from cardtable.games.loveletter.rules.cards import MOVES, NAMES
from cardtable.games.loveletter.rules.editions import EDITIONS, TARGETS
from cardtable.games.loveletter.rules.state import State
from cardtable.games.loveletter.rules.view import View, seat_view
from cardtable.language import LazyText

DEFAULT_PLAYERS = 4


class LoveLetter(TableGame[State, View]):
    """Everyone plays alone, and a round's winner gets a token. `target` tokens win the match."""

    name: ClassVar[str] = "loveletter"
    title: ClassVar[str] = "Love Letter"
    rule_sets: ClassVar[Sequence[str]] = tuple(EDITIONS)
    wins_are_shares: ClassVar[bool] = True
    move_count = len(MOVES)

    def __init__(self, rule_set: str, players: int | None, options: Mapping[str, Any]) -> None:
        self.rule_set = check.one_of("Love Letter rule set", rule_set, self.rule_sets)
        self.edition = EDITIONS[self.rule_set]
        self.players = check.number(
            f"the number of players under the {self.rule_set} rules",
            DEFAULT_PLAYERS if players is None else players,
            self.edition.player_counts,
        )
        usual = self.edition.targets[self.players]
        target = check.named("option", options, ("target",)).get("target", usual)
        self.target = check.number("the target", target, TARGETS)
        self.options = {} if self.target == usual else {"target": self.target}
        self.sides, self.match_rule = range(self.players), FirstTo(self.target, self.players)
        self.encoders = {features.VERSION: self.features, published.VERSION: published.features}

    def shuffled_decks(self, count: int, rng: Rng) -> Array:
        """Return shuffled decks as [row, place], in the order of a record's `deck`."""
        return rng.permuted(np.tile(self.edition.deck, (count, 1)), axis=1)

    def deal(self, count: int, rng: Rng) -> State:
        first = rng.integers(self.players, size=count)
        return self.start(self.shuffled_decks(count, rng), first, np.zeros((count, self.players)))

    def start(self, cards: Array, first: Array, standing: Array) -> State:
        return play.start(self.edition, cards, first, standing)

    def legal(self, state: State) -> Array:
        return play.legal_moves(self.edition, state)

    def step(self, state: State, moves: Array) -> State:
        return play.step(self.edition, state, moves)

    def view(self, state: State, seats: Array) -> View:
        return seat_view(self.edition, state, seats)

    def features(self, view: View) -> Array:
        return features.features(self.edition, self.target, view)

    def score(self, state: State) -> Array:
        return state.score

    def payoff(self, state: State) -> Array:
        """Return each seat's share of the round's win, as [row, seat]."""
        return state.winners / np.maximum(state.winners.sum(1, keepdims=True), 1)

    def outcome(self, state: State) -> list[dict[str, Any]]:
        return [{"winners": winners.nonzero()[0].tolist()} for winners in state.winners]

    def new_record(self, rng: Rng) -> Record:
        first = int(rng.integers(self.players))
        return self._record(first, [0] * self.players, self.shuffled_decks(1, rng)[0])

    def next_record(self, state: State, rng: Rng) -> Record:
        first = int(rng.choice(state.winners[0].nonzero()[0]))
        totals = self.match_rule.totals(state)[0].tolist()
        return self._record(first, totals, self.shuffled_decks(1, rng)[0])

    def _record(self, first: int, totals: list[int], deck: Array) -> Record:
        return Record(
            format=FORMAT,
            game=self.name,
            rules=self.rule_set,
            players=self.players,
            options=self.options,
            first=first,
            totals=totals,
            deck=[NAMES[card] for card in deck],
        )

    def record_of(self, state: State) -> Record:
        face_up = state.face_up[0, : state.face_up_count[0]]
        pile = state.pile[0, : state.pile_end[0]]
        deck = np.concatenate([state.aside, face_up, state.held[0], pile])
        return self._record(int(state.first[0]), state.totals[0].tolist(), deck)

    def known(self, view: View, row: int) -> dict[str, Any]:
        return plain.known(view, row) | {"target": self.target}

    def observation(self, view: View) -> dict[str, Array]:
        return plain.observation(view)

    def deal_number(self, record: Record, seat: int) -> int:
        deck = self.check_deal(record)
        hands = slice(start := play.first_dealt(self.players), start + self.players)
        deck[hands] = deck[hands][seat:] + deck[hands][:seat]
        return int("".join(map(str, deck)))

    def numbered_deal(self, number: int, first: int) -> Record:
        deck = np.array(list(str(number).zfill(len(self.edition.deck))), int)
        return self._record(first, [0] * self.players, deck)

    def check_deal(self, record: Record) -> list[int]:
        return notation.read_deal(self.edition, record)

    def move_names(self, seat: int) -> Sequence[str]:
        return notation.move_names(self.players, seat)

    def read_move(self, text: str, seat: int) -> int:
        return notation.read_move(text, self.players, seat)

    def refusal(self, view: View, move: int) -> LazyText:
        return notation.refusal(view, MOVES[move])

    def events(self, before: View | None, after: View) -> list[Event]:
        return events.events(before, after)
