"""This module turns a few written cards into a whole, legal hand of Jass for a step of a course.

A step names the learner's cards and the latest tricks. The other cards are dealt at random. If the
learner is to hold fewer than nine, the real rules play the earlier tricks with those cards, and
nothing is shown of them. A set of cards is a 36-bit mask.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from cardtable.engine.batch import Array, Rng, pick
from cardtable.engine.course import LEARNER, Stage
from cardtable.engine.errors import RecordError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import FORMAT, Record
from cardtable.engine.telling import AnyTeller
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import (
    CARD_NAMES,
    CONTRACTS,
    JACK,
    QUEEN,
    SUITS,
    TEN,
    cards_in,
    points,
    strength,
    suit_of,
    unpack,
)
from cardtable.games.jass.course.display import Aid, Display, Taught, display, ladder
from cardtable.games.jass.course.phrases import name, rank, suit
from cardtable.games.jass.state import TrickView

RIGHT, PARTNER, LEFT = 1, 2, 3
"""These are the other seats, in playing order after the learner's."""
_DEALS_AT_ONCE, _MOST_TRIES = 256, 200


def read(text: str) -> list[int]:
    """Return the cards that a text names, as records do. Commas are only for the eye."""
    return [CARD_NAMES.index(word) for word in text.replace(",", " ").split()]


def mask(cards: Sequence[int]) -> int:
    """Return the mask of these cards."""
    return sum(1 << card for card in cards)


@dataclass(frozen=True, eq=False)
class JassStage(Stage):
    """Holds a written position. Each Jass game's subclass adds its rules and its first moves."""

    hand: str
    """These are the cards that the learner holds at the position."""
    plays: str = ""
    """These are the latest cards in playing order. After a "?" come the replies to the learner."""
    lead: int = field(default=RIGHT, kw_only=True)
    """This seat plays the first of them or, before the call, is asked first."""
    contract: str = field(default="hearts", kw_only=True)
    """This is empty if the position is before the call."""
    others: Sequence[str] = field(default=("", "", ""), kw_only=True)
    """The other seats hold these cards too, besides those that they play."""
    buttons: str = field(default="", kw_only=True)
    """These moves are offered as buttons, with commas between their names."""
    aid: Aid = field(default=ladder, kw_only=True)
    taught: Taught = field(default=Taught.ALL, kw_only=True)
    seed: int = field(default=0, kw_only=True)

    game_type: ClassVar[type[AnyGame]]

    def fields(self) -> dict[str, Any]:
        """Return the fields of the record that say what is played, with `rules` and `options`."""
        raise NotImplementedError

    def opening(self) -> list[str]:
        """Return the moves before the first card."""
        raise NotImplementedError

    def adjusted(self, record: Record, state: Any) -> Record:
        """Return the record with whatever depends on the points in its last `state`."""
        return record

    @cached_property
    def game(self) -> AnyGame:
        """Return the game under the stage's rules."""
        return self.game_type(self.fields()["rules"], None, self.fields()["options"])

    @cached_property
    def played(self) -> list[int]:
        """Return the written cards that have been played at the position."""
        return read(self.plays.partition("?")[0])

    @cached_property
    def _replies(self) -> list[int]:
        return read(self.plays.partition("?")[2])

    @cached_property
    def _written(self) -> list[list[int]]:
        """Return for each seat the cards that the stage names."""
        held = [read(cards) for cards in (self.hand, *self.others)]
        seat = taker = self.lead
        for index, card in enumerate(self.played):
            if index % 4 == 0:
                seat, situation = (
                    taker,
                    tricks.empty_trick(np.array(CONTRACTS.index(self.contract))),
                )
            held[seat].append(card)
            situation, on_top = tricks.add_card(situation, np.array(card))
            taker, seat = seat if on_top else taker, (seat + 1) % 4
        for seat, card in enumerate(self._replies, RIGHT):
            held[seat].append(card)
        return held

    @property
    def hidden_tricks(self) -> int:
        """Return how many tricks are played before the written ones."""
        return 9 - len(self._written[LEARNER])

    @cached_property
    def record(self) -> Record:
        rng = np.random.default_rng(self.seed)
        for _try in range(_MOST_TRIES):
            if record := self._search(rng):
                return record
        raise RecordError(f"no legal hand has {self.hand!r} after {self.plays!r}")

    def _deals(self, rng: Rng) -> Array:
        """Return random deals that give each seat its written cards, as [deal, seat, place]."""
        rest = sorted({*range(36)}.difference(*self._written))
        slots = np.array([[*cards, *[-1] * (9 - len(cards))] for cards in self._written])
        deals = np.tile(slots, (_DEALS_AT_ONCE, 1, 1))
        deals[:, slots < 0] = rng.permuted(np.tile(rest, (_DEALS_AT_ONCE, 1)), axis=1)
        return deals

    def _record(self, deal: Array, moves: list[str]) -> Record:
        hands = [[CARD_NAMES[card] for card in sorted(cards)] for cards in deal.tolist()]
        game, fields = self.game.name, self.fields()
        return Record(format=FORMAT, game=game, first=self.lead, **fields, hands=hands, moves=moves)

    def _search(self, rng: Rng) -> Record | None:
        """Play many deals at once, and return one in which the written cards are legal, if any."""
        game, deals = self.game, self._deals(rng)
        sample = self._record(deals[0], [])
        cards = np.tile(game.check_deal(sample), (len(deals), 1))
        cards[:, :36] = deals.reshape(-1, 36)
        standing = np.tile(game.match_rule.standing(sample), (len(deals), 1))
        state = game.start(cards, np.full(len(deals), self.lead), standing)
        for text in self.opening():
            state = game.step(state, np.full(len(deals), game.read_move(text, LEARNER)))
        spare = ~unpack(np.array([mask(cards) for cards in self._written]))
        for card in [None] * 4 * self.hidden_tricks + self.played:
            wanted = spare[state.turn] if card is None else np.arange(36) == card
            allowed = game.legal(state)[:, :36] & wanted
            if not (kept := allowed.any(1)).any():
                return None
            state, deals = game.step(state.take(kept), pick(allowed[kept], rng)), deals[kept]
        # Without written cards, only this says that the right seat has the lead.
        fitting = np.flatnonzero((state.turn == LEARNER) | bool(self.played))
        if not len(fitting):
            return None
        state = state.take(fitting[:1])
        moves = [CARD_NAMES[card] for card in state.plays[0, : state.played_count[0]]]
        return self.adjusted(self._record(deals[fitting[0]], self.opening() + moves), state)

    @property
    def watched(self) -> int:
        return len(self.played) % 4

    def words(self, view: Any) -> Mapping[str, object]:
        taken = view.card_points[0].tolist()
        return {
            **{word: suit(number) for number, word in enumerate(SUITS)},
            "jack": rank(JACK),
            "queen": rank(QUEEN),
            "ten": rank(TEN),
            "right": name(RIGHT),
            "ours": taken[LEARNER],
            "theirs": taken[RIGHT],
        }

    def offered(self, view: TrickView) -> Sequence[int]:
        return [self.game.read_move(text, LEARNER) for text in self.buttons.split(",") if text]

    def reply(self, view: TrickView) -> int | None:
        if view.played_count[0] % 4 == 0:
            return None
        contract = int(view.contract[0])

        def cost(card: int) -> tuple[bool, bool, int, int]:
            is_trump = suit_of(card) == contract
            return (
                card not in self._replies,
                is_trump,
                points(card, contract),
                strength(card, contract),
            )

        return min((card for card in cards_in(int(view.hand[0])) if view.legal[0, card]), key=cost)

    def display(self, teller: AnyTeller, picture: Any, is_quiz: bool, solved: bool) -> Display:
        return display(teller, picture, self.aid, self.taught, self.hidden_tricks, is_quiz, solved)
