"""The Jass games in a browser."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cardtable.art.jass import face
from cardtable.art.marks import Mark
from cardtable.engine.telling import Turn
from cardtable.engine.viewer import Person, Viewer
from cardtable.games.jass.calls import KIND, OPENING, SLALOM
from cardtable.games.jass.cards import CARD_NAMES, NO_CONTRACT
from cardtable.games.jass.coiffeur.rules import moves as rows
from cardtable.games.jass.coiffeur.telling import choice, slate
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.telling import dial, sheet
from cardtable.games.jass.partnership import moves as calls
from cardtable.games.jass.schieber.rules.events import MeldsShown
from cardtable.games.jass.schieber.telling import slate as chalk
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.telling import words
from cardtable.web.drawings.drawing import Drawing


class Jass(Drawing):
    """The modules and constants here and below are for the templates."""

    cards, decks, showpiece = CARD_NAMES, tuple(words.DECK.choices), ("HA", "DQ", "SJ", "CK")
    words, places = words, ("bottom", "right", "top", "left")

    @staticmethod
    def marks(card: int, deck: str, language: str) -> Sequence[Mark]:
        viewer = Viewer(Person(language, preferences={words.DECK.name: deck}))
        return face(card, deck, words.corner(viewer, card))

    @property
    def deck(self) -> str:
        return f"faces/jass/{self.viewer.prefers(words.DECK)}/{self.viewer.person.language}/"

    @property
    def target(self) -> int:
        """The points that win the match, or 0."""
        return 0

    @property
    def seats(self) -> list[int]:
        return [self.viewer.seat_at(place) for place in range(4)]

    def label(self, card: int) -> str:
        return words.card_name(self.viewer, card, NO_CONTRACT)

    def held(self, picture: Any) -> Sequence[int]:
        return words.sorted_hand(self.viewer, picture.hand, picture.contract)

    def news(self, picture: Any) -> str:
        lines = self.teller.log(replace(picture, log=picture.log[-2:]))
        return str(lines[-1][1]) if lines else ""

    def around(self, count: int) -> Sequence[str]:
        return self.places

    def best(self, picture: Any) -> Sequence[int]:
        """The sides that have done best in this hand."""
        return [picture.caller % 2]

    def winners(self, picture: Any) -> Sequence[int]:
        sides = picture.winners or self.best(picture)
        return [seat for seat in self.seats if self.teller.game.sides[seat] in sides]

    def claim(self, picture: Any, seat: int) -> str:
        """For the chip beside a seat."""
        return ""

    def card_of(self, move: int) -> int | None:
        return move if move < len(CARD_NAMES) else None

    def call_sign(self, call: int) -> str | None:
        """None for passing the choice on."""
        return words.sign(self.viewer, KIND[call]) if call >= 0 else None


class Schieber(Jass):
    folders = ("jass", "tricks")
    table, chalk, PUSH = table, chalk, calls.PUSH

    def sign_of(self, move: int) -> str | None:
        return self.call_sign(calls.CALLED[move])

    def offers(self, view: Any) -> list[tuple[int, str, str, int]]:
        """Each call's move, name, first direction and multiplier."""
        name = partial(words.contract_name, self.viewer)
        return [
            (move, name(KIND[call]), name(OPENING[call]) * (call >= SLALOM), view.offers[0, call])
            for move in table.calls(view)
            for call in [int(calls.CALLED[move])]
        ]

    @property
    def target(self) -> int:
        game: Any = self.teller.game
        return 0 if game.length else int(game.target)

    def multipliers(self) -> dict[int, list[int]]:
        """The kinds of call that each has."""
        game: Any = self.teller.game
        all_ = game.rules.multipliers
        return {
            times: [k for k, t in enumerate(all_) if t == times] for times in sorted({*all_} - {0})
        }

    def best(self, picture: Any) -> Sequence[int]:
        return [team for team in (0, 1) if picture.points(team) >= picture.points(1 - team)]

    def claim(self, picture: Any, seat: int) -> str:
        stoeck = self.viewer.say(table.STOECK) * (picture.stoeck == seat)
        return " · ".join(filter(None, (table.meld(picture, self.viewer, seat), stoeck)))

    def shows_melds(self, picture: Any) -> bool:
        return isinstance(picture.news, MeldsShown)

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        super().answer(turn, {"move": self.notation(calls.PUSH)} if "push" in form else form)


class Coiffeur(Jass):
    folders = "coiffeur", "tricks"
    choice, slate, PASS = choice, slate, rows.PASS

    def sign_of(self, move: int) -> str | None:
        return self.call_sign(rows.CALLED[move])

    def offers(self, turn: Turn[Any]) -> list[tuple[int, list[tuple[int, str, str]]]]:
        """Each open row, with the move, the name and the art of every way to play it."""
        looking, found = choice.Choice(turn, self.viewer), []
        for row in looking.rows:
            looking.look_at(row)
            ways = [
                (way, looking.way_name(way), words.sign(self.viewer, OPENING[rows.CALLED[way]]))
                for way in looking.ways
            ]
            found.append((row, ways))
        return found


class Differenzler(Jass):
    folders = "differenzler", "tricks"
    dial, sheet, ALL_POINTS = dial, sheet, ALL_POINTS

    def figure_of(self, move: int) -> str:
        return str(move - PREDICT)

    def best(self, picture: Any) -> Sequence[int]:
        score = picture.revealed.score
        return [seat for seat in range(4) if score[seat] == min(score)]

    def claim(self, picture: Any, seat: int) -> str:
        teller: Any = self.teller
        return str(teller.role(picture, seat))

    def differences(self, picture: Any) -> list[tuple[int, Sequence[int]]]:
        """Each finished hand's number, and its scores."""
        entries = sheet.entries(picture, self.teller.earlier, self.viewer)
        return [(entry.number, entry.figures.score) for entry in entries]

    def answer(self, turn: Turn[Any], form: Mapping[str, str]) -> None:
        points = form.get("points", "").strip()
        super().answer(turn, {"move": f"predict {points.lstrip('0') or 0}"} if points else form)
