"""This module asks for a hand of Differenzler that is to be analysed. See `engine.entry`.

A draft is the hand's record while it is being set up. In the open game the dealer shows a card,
whose suit is trump. In the secret game nobody hears the others' predictions of their points.
"""

import dataclasses
from collections.abc import Collection, Sequence
from typing import Any, cast

from msgspec.structs import replace

from cardtable.engine.entry import Field, Option, Preview, Sheet
from cardtable.engine.errors import SetupError
from cardtable.engine.lesson import Lesson
from cardtable.engine.record import Record, tidy
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.games.jass.cards import CARD_NAMES, SIX, SUITS, card_of, suit_of
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import State, View, dealer
from cardtable.games.jass.differenzler.telling.sheet import LINES
from cardtable.games.jass.differenzler.telling.story import Picture
from cardtable.games.jass.entry import JassEntry
from cardtable.games.jass.notation import CARDS, read_cards
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling import words
from cardtable.language import N_

_RANKED_ROWS, _LEAST_GAP, _UNRANKED_GAP = 7, 3, 10
"""Predictions shade into each other, so a list has only some. Any other can be typed."""


class DifferenzlerEntry(JassEntry):
    """Asks for the trump suit and, in the open game, for the dealer's card."""

    game: Differenzler

    @staticmethod
    def unheard_move(state: State) -> int | None:
        return PREDICT if state.secret[0] and state.predicting[0] else None

    def _wanted(self, draft: Record) -> int:
        """Return the card that the draft has as shown, or else the six of its trump suit."""
        suit = SUITS.index(trump) if (trump := tidy(str(draft.trump))) in SUITS else 0
        return CARDS.get(tidy(str(draft.shown)), card_of(suit, SIX))

    def _showable(self, draft: Record) -> list[int]:
        """Return the trumps that the dealer can hold, with the wanted one first."""
        me, wanted = self.viewer.me, self._wanted(draft)
        mine, dealt = read_cards((draft.hands or ())[me] or (), "hands"), dealer(draft.first) == me
        cards = [card for card in self.grid[suit_of(wanted)] if (mine >> card & 1) == dealt]
        return sorted(cards, key=lambda card: card != wanted)

    def fields(self, draft: Record) -> list[Field]:
        viewer, trump = self.viewer, suit_of(self._wanted(draft))
        suits = [
            Option(suit, words.contract_name(viewer, suit), suit == trump, words.sign(viewer, suit))
            for suit in range(4)
        ]
        fields = [Field("trump", viewer.say("Trump"), suits, 4)]
        if not self.game.secret and (cards := self._showable(draft)):
            ranks = [Option(c, words.corner(viewer, c), c == cards[0]) for c in sorted(cards)]
            fields.append(Field("shown", viewer.say("The dealer’s card"), ranks, 5))
        return fields + super().fields(draft)

    def answered(self, draft: Record, name: str, value: int) -> Record:
        if name == "trump":
            return replace(draft, trump=SUITS[value], shown=None)
        if name == "shown":
            return replace(draft, trump=None, shown=CARD_NAMES[value])
        return super().answered(draft, name, value)

    def completed(self, draft: Record) -> Record:
        if self.game.secret:
            return replace(draft, trump=SUITS[suit_of(self._wanted(draft))], shown=None)
        if not (cards := self._showable(draft)):
            raise SetupError(self.viewer.say("The dealer has no trump to show."))
        return replace(draft, trump=None, shown=CARD_NAMES[cards[0]])

    def note(self, p: Picture, view: TrickView, seat: int) -> str:
        return self.teller.doing(p, seat)

    def question(self, seat: int) -> str:
        return self.viewer.say("What did {name} predict?", name=self.viewer.name(seat))

    def advice(self, move: int) -> str:
        return self.viewer.say("Predict {points}", points=move - PREDICT)

    def preview(self, move: int, hand: Collection[int], picture: Any) -> Preview:
        trumps = [card for card in hand if suit_of(card) == picture.contract]
        return Preview(self.teller.sign(move), self.teller.opening_name(move), "", trumps)

    def reason(self, option: MoveValue, intent: Lesson) -> str:
        points, exact = round(option.facts["card_points"]), round(100 * option.facts["exact"])
        text = N_("Takes {points} on average, spot on in {exact}%")
        return self.viewer.say(text, points=points, exact=exact)

    def rival(self, view: View, verdict: Verdict, intent: Lesson) -> MoveValue | None:
        """Return the prediction of the rule of thumb, unless the best one is much the same."""
        usual = PREDICT + cast(int, intent.reason.words["estimate"])
        nearest = min(verdict.options, key=lambda each: abs(each.move - usual))
        return nearest if abs(nearest.move - verdict.best.move) >= _LEAST_GAP else None

    def sheet(self, picture: Picture) -> Sheet:
        viewer, lines = self.viewer, []
        for seat in map(viewer.seat_at, range(4)):
            if (points := picture.prediction(seat)) is not None and points >= 0:
                lines.append((viewer.name(seat), [points, picture.card_points(seat)]))
        return Sheet([*map(viewer.say, LINES[:2])], lines)

    def listed(self, moves: Sequence[int], ranked: bool) -> list[int]:
        if self.is_card(moves[0]):
            return list(moves)
        if not ranked:
            return list(moves[::_UNRANKED_GAP])
        kept: list[int] = []
        for move in moves:
            kept += [move] * all(abs(move - other) >= _LEAST_GAP for other in kept)
        return kept[:_RANKED_ROWS]

    def as_known(self, picture: Picture) -> Picture:
        return (
            dataclasses.replace(picture, revealed=None, winners=()) if self.game.secret else picture
        )
