"""Love Letter in a browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardtable.art.loveletter import face
from cardtable.art.marks import Mark
from cardtable.engine.telling import Turn
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.loveletter.rules.cards import BARON, MOVES, NAMES, NUMBER, Move
from cardtable.games.loveletter.rules.editions import EDITIONS, Edition
from cardtable.games.loveletter.rules.events import Played
from cardtable.games.loveletter.telling import choice, result, table, words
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


class LoveLetter(Drawing):
    """A move's form has its steps so far: `move`, `target`, `guess`, and perhaps `anyway`."""

    folders, theme, colour = ("loveletter",), "letter", "#2E0C18"
    cards, decks, showpiece = NAMES, tuple(EDITIONS), ("guard", "baron", "king", "princess")
    choice, result, table, words = choice, result, table, words

    @staticmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Mark]:
        return face(card, EDITIONS[deck], Viewer(Person(language)))

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.teller.game.rule_set]

    @property
    def deck(self) -> str:
        return f"faces/loveletter/{self.teller.game.rule_set}/{self.viewer.person.language}/"

    @property
    def dealt(self) -> Sequence[str]:
        return [NAMES[card] for card in self.edition.cards]

    def card_of(self, move: int) -> int | None:
        return MOVES[move].returned[-1] if MOVES[move].returned else MOVES[move].card

    def label(self, card: int) -> str:
        return f"{words.card_name(self.viewer, card)}, {self.edition.values[card]}"

    def held(self, picture: Picture) -> Sequence[int]:
        return [held.card for held in picture.hands[self.viewer.me]]

    def winners(self, picture: Picture) -> Sequence[int]:
        return picture.ended.winners if picture.ended else ()

    def news(self, picture: Picture) -> str:
        return table.latest(picture, self.viewer)

    def around(self, count: int) -> Sequence[str]:
        return "bottom", *_RIVALS[count]

    def latest(self, picture: Picture) -> tuple[int, Held] | None:
        """Who has played last, and which card."""
        seats = [event.seat for event in picture.log if isinstance(event, Played)]
        played = [held for held in picture.discards[seats[-1]] if not held.forced] if seats else []
        return (seats[-1], played[-1]) if played else None

    def refusal(self, turn: Turn[Any]) -> str:
        """Why one of the cards can't be played, if so."""
        steps = Choice(turn, self.edition, self.viewer)
        barred = [card for card in steps.hand if not steps.can_play(card)]
        moves = [number for move, number in NUMBER.items() if move.card in barred]
        return self.viewer.say(self.teller.game.refusal(turn.view, moves[0])) if moves else ""

    def steps(self, turn: Turn[Any], form: Mapping[str, str]) -> Choice:
        """The form's steps, as far as they are allowed. The last one makes the move."""
        steps, card = Choice(turn, self.edition, self.viewer), _CARDS.get(form.get("move", ""))
        if card is not None and steps.returning:
            self._pick(steps, card)
        elif card is not None and steps.can_play(card):
            steps.pick_card(card)
            targets = {str(self.viewer.seat_at(offset)): offset for offset in steps.offsets}
            if len(targets) == 1 and steps.offsets != [0]:
                steps.pick_target(steps.offsets[0])
            elif form.get("target") in targets:
                steps.pick_target(targets[form["target"]])
        if steps.card is not None and form.get("guess") in _CARDS:
            self._pick(steps, _CARDS[form["guess"]])
        if steps.fatal and "anyway" in form:
            turn.play(NUMBER[steps.fatal])
        return steps

    def _pick(self, steps: Choice, card: int) -> None:
        if (question := steps.question()) and question.pick and card in question.notes:
            question.pick(card)

    def odds(self, steps: Choice) -> list[str]:
        """Of a duel with each rival who is open, if the memory aids are on."""
        found = []
        for offset in steps.offsets if steps.card == BARON and steps.informs else ():
            steps.aim = offset
            found += [question.detail] if (question := steps.question()) else []
        return found

    def on_myself(self, card: int) -> str:
        """The label of that move."""
        return words.move_name(NUMBER[Move(card, 0)], self.viewer)

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        if " " in form.get("move", "").strip():
            super().answer(turn, form)
        else:
            self.steps(turn, form)
