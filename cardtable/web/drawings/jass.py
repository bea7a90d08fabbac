"""This module has the helpers with which the HTML templates show the three Jass games.

Templates know a drawing as `d`, and reach the modules and constants that it has as attributes. A
picture is the table as the viewer has been shown it so far. `Drawing` documents the shared methods.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardtable.art.jass import face
from cardtable.art.primitives import Primitive
from cardtable.engine.telling import Turn
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.jass.calls import OPENING
from cardtable.games.jass.cards import CARD_NAMES, NO_CONTRACT
from cardtable.games.jass.coiffeur.rules import moves as rows
from cardtable.games.jass.coiffeur.telling import choice, slate
from cardtable.games.jass.course import display
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.telling import dial, sheet
from cardtable.games.jass.partnership import moves as calls
from cardtable.games.jass.schieber.telling import slate as chalk
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.telling import words
from cardtable.web.drawings.drawing import Drawing


class Jass(Drawing):
    """Has the helpers that all Jass games share."""

    cards, decks, sample_cards = CARD_NAMES, tuple(words.DECK.choices), ("HA", "DQ", "SJ", "CK")
    course, words, places = display, words, ("bottom", "right", "top", "left")

    @staticmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Primitive]:
        viewer = Viewer(Person(language, preferences={words.DECK.name: deck}))
        return face(card, deck, words.corner(viewer, card))

    @property
    def deck(self) -> str:
        return f"faces/jass/{self.viewer.prefers(words.DECK)}/{self.viewer.person.language}/"

    @property
    def target(self) -> int:
        """Return the points that win the match, or 0 if it has no target."""
        return 0

    @property
    def seats(self) -> list[int]:
        """Return the seats in playing order, from the viewer's on."""
        return [self.viewer.seat_at(place) for place in range(4)]

    def label(self, card: int) -> str:
        return words.card_name(self.viewer, card, NO_CONTRACT)

    def held(self, picture: Any) -> Sequence[int]:
        return words.sorted_hand(self.viewer, picture.hand, picture.contract)

    def news(self, picture: Any) -> str:
        lines = self.teller.log(replace(picture, log=picture.log[-2:]))
        return str(lines[-1][1]) if lines else ""

    def lobby_positions(self, count: int) -> Sequence[str]:
        return self.places

    def chip_text(self, picture: Any, seat: int) -> str:
        """Return the text of the chip beside a seat."""
        teller: Any = self.teller
        return str(teller.role(picture, seat))

    def claims(self, picture: Any, seat: int) -> str:
        """Return what a seat has announced, which a course's step shows beside it."""
        return ""

    def card_of(self, move: int) -> int | None:
        return move if move < len(CARD_NAMES) else None


class Schieber(Jass):
    """Adds the calls, the melds and the slate of Schieber."""

    folders = ("jass", "tricks")
    table, chalk, PUSH = table, chalk, calls.PUSH

    @property
    def game_name(self) -> str:
        name, usual = self.teller.menu_name, self.viewer.say("Schieber")
        return name if name == usual else f"{usual} ({name})"

    @property
    def target(self) -> int:
        game: Any = self.teller.game
        return 0 if game.length or self.single_hand else int(game.target)

    def multipliers(self) -> dict[int, list[int]]:
        """Return the kinds of call that have each multiplier, the lowest multiplier first."""
        game: Any = self.teller.game
        by_kind = game.rules.multipliers
        in_use = sorted(set(by_kind) - {0})
        return {n: [kind for kind, times in enumerate(by_kind) if times == n] for n in in_use}

    def winners(self, picture: Any) -> Sequence[int]:
        best = max(picture.points(0), picture.points(1))
        return [seat for seat in self.seats if picture.points(seat % 2) == best]

    def chip_text(self, picture: Any, seat: int) -> str:
        stoeck = self.viewer.say(table.STOECK) * (picture.stoeck == seat)
        return " · ".join(filter(None, (table.meld(picture, self.viewer, seat), stoeck)))

    def claims(self, picture: Any, seat: int) -> str:
        return self.chip_text(replace(picture, melds=()), seat)  # those that score are an answer


class Coiffeur(Jass):
    """Adds the choice of a row and the score sheet of Coiffeur."""

    folders = "coiffeur", "tricks"
    choice, slate, PASS = choice, slate, rows.PASS

    def winners(self, picture: Any) -> Sequence[int]:
        return [seat for seat in self.seats if seat % 2 == picture.caller % 2]

    def chip_text(self, picture: Any, seat: int) -> str:
        passed = seat in picture.passed and not picture.playing and seat != self.viewer.me
        return super().chip_text(picture, seat) if passed else ""

    def way_sign(self, move: int) -> str:
        """Return the art for one of the ways to play a row."""
        return words.sign(self.viewer, OPENING[rows.CALLED[move]])


class Differenzler(Jass):
    """Adds the predictions and the score sheet of Differenzler."""

    folders = "differenzler", "tricks"
    dial, sheet, ALL_POINTS = dial, sheet, ALL_POINTS

    def figure_of(self, move: int) -> str:
        return str(move - PREDICT)

    def winners(self, picture: Any) -> Sequence[int]:
        return [self.viewer.me]  # the heading tells how near the viewer came

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        with suppress(KeyError, ValueError):  # a number field also takes 045, 45.0 and 1e2
            form = {"move": f"predict {float(form['points']):g}"}
        super().answer(turn, form)
