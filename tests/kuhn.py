"""Kuhn poker: a third game, to show that one needs nothing but its own package.

Its match is unlike the others': a fixed number of hands, and the fewest chips lost wins.
"""

from dataclasses import dataclass, replace
from itertools import permutations
from typing import ClassVar

import numpy as np

from cardtable.engine import options as check
from cardtable.engine.batch import NOBODY, Batch
from cardtable.engine.errors import RecordError
from cardtable.engine.game import Event, SeatView, TableGame
from cardtable.engine.record import FORMAT, Record, tidy
from cardtable.engine.telling import Beat, Passage, Teller
from cardtable.games.package import Package
from cardtable.players.roster import Roster

CARDS, MOVES = ("jack", "queen", "king"), ("pass", "bet")
DEALS = np.array(list(permutations(range(3), 2)))
# A history is a binary number with a leading 1; a 1 after it is a bet or a call.
_MOVER = np.full(16, NOBODY)
_MOVER[[0b1, 0b10, 0b11, 0b101]] = 0, 1, 1, 0


@dataclass(frozen=True, eq=False)
class Public(Batch):
    first: np.ndarray
    history: np.ndarray
    totals: np.ndarray
    played: np.ndarray
    lost: np.ndarray


@dataclass(frozen=True, eq=False)
class State(Public):
    cards: np.ndarray


@dataclass(frozen=True, eq=False)
class View(Public, SeatView):
    hand: np.ndarray


class Moved(Event, frozen=True):
    seat: int
    move: int


@dataclass(frozen=True)
class FewestLost:
    length: int

    def standing(self, record):
        played = check.number("'played'", record.played or 0, range(self.length))
        return [*(record.totals or [0, 0]), played]

    def totals(self, state):
        return state.totals + state.lost

    def winners(self, state):
        over, totals = state.finished & (state.played + 1 == self.length), self.totals(state)
        return over[:, None] & (totals == totals.min(1, keepdims=True))


class Kuhn(TableGame):
    name, title, rule_sets = "kuhn", "Kuhn poker", ("plain",)
    players, sides, move_count = 2, (0, 1), 2

    def __init__(self, rule_set="plain", players=None, options=None):
        self.rule_set = check.one_of("rule set", rule_set, self.rule_sets)
        self.options = check.named("option", options or {}, ["length"])
        self.match_rule = FewestLost(self.options.get("length", 4))
        self.encoders = {"1": self.features}

    def start(self, cards, first, standing):
        history, lost = np.ones_like(first), np.zeros_like(cards)
        return State(first, first, history, standing[:, :2], standing[:, 2], lost, cards).freeze()

    def deal(self, count, rng):
        cards = DEALS[rng.integers(6, size=count)]
        return self.start(cards, np.zeros(count, int), np.zeros((count, 3), int))

    def legal(self, state):
        return np.column_stack([~state.finished] * 2)

    def step(self, state, moves):
        history = np.where(state.finished, state.history, 2 * state.history + moves)
        over, folded = _MOVER[history] == NOBODY, [history == 0b110, history == 0b1010]
        loser = np.select(folded, [1 - state.first, state.first], state.cards.argmin(1))
        chips = over * (1 + (history & 0b11 == 0b11))
        turn = np.where(over, NOBODY, _MOVER[history] ^ state.first)
        lost = chips[:, None] * (loser[:, None] == self.sides)
        return replace(state, turn=turn, history=history, lost=lost).freeze()

    def view(self, state, seats):
        legal = self.legal(state) & (state.turn == seats)[:, None]
        hand = state.cards[np.arange(len(state)), seats]
        return View(**state.part(Public), seat=seats, legal=legal, hand=hand).freeze()

    def features(self, view):
        return np.eye(18, dtype=np.float32)[6 * view.hand + view.history]

    def score(self, state):
        return state.lost

    def payoff(self, state):
        return state.lost[:, ::-1] - state.lost

    def outcome(self, state):
        return [{"pot": 2 * chips} for chips in state.lost.sum(1).tolist()]

    def numbered_deal(self, number, first, **match):
        hands = [[CARDS[card]] for card in DEALS[number % 6]]
        rules = {"game": self.name, "rules": self.rule_set, "options": self.options}
        return Record(format=FORMAT, **rules, first=first, hands=hands, **match)

    def new_record(self, rng):
        return self.numbered_deal(rng.integers(6), 0)

    def next_record(self, state, rng):
        totals, played = self.match_rule.totals(state)[0].tolist(), int(state.played[0]) + 1
        return self.numbered_deal(rng.integers(6), played % 2, totals=totals, played=played)

    def deal_number(self, record, seat):
        return DEALS.tolist().index(self.check_deal(record)[:: 1 - 2 * seat])

    def check_deal(self, record):
        if record.hands not in ([[a], [b]] for a, b in permutations(CARDS, 2)):
            raise RecordError("'hands' must be two different cards")
        return [CARDS.index(card) for (card,) in record.hands]

    def move_names(self, seat):
        return MOVES

    def read_move(self, text, seat):
        if tidy(text) not in MOVES:
            raise RecordError("a move is pass or bet")
        return MOVES.index(tidy(text))

    def refusal(self, view, move):
        raise AssertionError("the seat on turn may always pass or bet")

    def events(self, before, after):
        return [Moved(int(before.turn[0]), int(after.history[0] & 1))] if before else []


class BetsFrom:
    def __init__(self, card):
        self.card = card

    def choose(self, view, rng):
        return (view.hand >= self.card).astype(int)


class KuhnTeller(Teller):
    """A picture is the latest view and the moves that led to it."""

    tagline = "Three cards and a bluff"
    rule_sets: ClassVar = {"plain": ("Plain", "As Kuhn wrote it down.")}

    def summary(self):
        return f"{self.game.match_rule.length} hands"

    def house_rules(self):
        return []

    def pages(self):
        return {"The game": [Passage("The aim", "Lose fewer chips.")]}

    def standing(self, totals):
        return f"Lost: {totals[self.viewer.me]}"

    def beats(self, picture, update):
        return [Beat((update.view, [*picture[1], *update.events] if update.ply else []), 0.5)]

    def caption(self, picture, number):
        return f"hand {number}"

    def chapter(self, picture):
        return 1, "Betting"

    def log(self, picture):
        return [(event.seat, MOVES[event.move]) for event in picture[1]]

    def move_name(self, move, picture):
        return MOVES[move]

    def heading(self, picture):
        return f"{self.viewer.name(picture[0].lost[0].argmax())} must pay"


# Easy bets on anything, and the others on the king alone.
ROSTER = Roster(lambda game: BetsFrom(0), *[lambda game: BetsFrom(2)] * 3)
PACKAGE = Package(Kuhn, {"plain": 31}, ROSTER, KuhnTeller)
