"""This module has the helpers with which the HTML templates show Love Letter and read its forms.

Templates know the drawing as `d`, and reach the modules that it has as attributes. A picture is the
table as the viewer has been shown it so far. `Drawing` documents the shared methods.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from cardtable.art.loveletter import face
from cardtable.art.primitives import Primitive
from cardtable.engine.telling import Turn
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.loveletter.rules.cards import MOVES, NAMES
from cardtable.games.loveletter.rules.editions import EDITIONS, Edition
from cardtable.games.loveletter.rules.events import Played
from cardtable.games.loveletter.telling import choice, position, result, table, words
from cardtable.games.loveletter.telling.choice import Choice
from cardtable.games.loveletter.telling.story import Held, Picture
from cardtable.web.drawings.drawing import Drawing

_CARDS = {name: card for card, name in enumerate(NAMES)}
_RIVALS = {
    2: ["top"],
    3: ["left", "right"],
    4: ["left", "top", "right"],
    5: ["left low", "left high", "right high", "right low"],
    6: ["left low", "left high", "top", "right high", "right low"],
}


def _pick(turn: Choice, card: int) -> None:
    """Answer the turn's open question with that card, if it is on offer."""
    if (question := turn.question()) and question.pick and card in question.notes:
        question.pick(card)


class LoveLetter(Drawing):
    """Shows Love Letter. A form has a move's steps so far: `move`, `target`, `guess`, `anyway`."""

    folders, theme, colour = ("loveletter",), "letter", "#2E0C18"
    cards, decks, sample_cards = NAMES, tuple(EDITIONS), ("guard", "baron", "king", "princess")
    choice, position, result, table, words = choice, position, result, table, words

    @staticmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Primitive]:
        return face(card, EDITIONS[deck], Viewer(Person(language)))

    @property
    def edition(self) -> Edition:
        """Return the edition of the rule set in play."""
        return EDITIONS[self.teller.game.rule_set]

    @property
    def deck(self) -> str:
        return f"faces/loveletter/{self.teller.game.rule_set}/{self.viewer.person.language}/"

    @property
    def cards_in_play(self) -> Sequence[str]:
        return [NAMES[card] for card in self.edition.cards]

    def card_of(self, move: int) -> int | None:
        return MOVES[move].returned[-1] if MOVES[move].returned else MOVES[move].card

    def thumbnail(self, card: int) -> tuple[str, int]:
        return words.portrait(card), self.edition.values[card]

    def label(self, card: int) -> str:
        return f"{words.card_name(self.viewer, card)}, {self.edition.values[card]}"

    def held(self, picture: Picture) -> Sequence[int]:
        return [held.card for held in picture.hands[self.viewer.me]]

    def winners(self, picture: Picture) -> Sequence[int]:
        return picture.ended.winners if picture.ended else ()

    def news(self, picture: Picture) -> str:
        return table.latest(picture, self.viewer)

    def lobby_positions(self, count: int) -> Sequence[str]:
        return "bottom", *_RIVALS[count]

    def latest(self, picture: Picture) -> tuple[int, Held] | None:
        """Return the seat that has played last and its card, or None before the first."""
        seats = [event.seat for event in picture.log if isinstance(event, Played)]
        played = [held for held in picture.discards[seats[-1]] if not held.forced] if seats else []
        return (seats[-1], played[-1]) if played else None

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        assert isinstance(turn, Choice)
        if (card := _CARDS.get(form.get("move", ""))) is None:
            super().answer(turn, form)  # a whole move, as records have it
        elif turn.returning:
            _pick(turn, card)
        elif turn.can_play(card):
            turn.pick_card(card)
        elif card in turn.hand:
            turn.play(turn.aimed(card))
        for offset in turn.offsets:
            if form.get("target") == str(self.viewer.seat_at(offset)):
                turn.pick_target(offset)
        if turn.card is not None and form.get("guess") in _CARDS:
            _pick(turn, _CARDS[form["guess"]])
        if "anyway" in form:
            turn.play_anyway()
