"""The part of entering a hand for analysis that all Jass games share. See `engine.entry`.

A draft is the hand's record while it is being set up. `p` is a picture: the table as the viewer
sees it. The forehand, `first`, is the seat that is asked first.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from cardtable.engine.entry import Diagram, Field, Figure, HandEntry, Option, Plate
from cardtable.engine.errors import RecordError, SetupError
from cardtable.engine.match_rule import FixedLength
from cardtable.engine.record import FORMAT, Record
from cardtable.games.jass.cards import (
    DECK,
    JACK,
    NO_CONTRACT,
    card_of,
    cards_in,
    suit_mask,
    suit_of,
)
from cardtable.games.jass.state import TrickView
from cardtable.games.jass.telling import typed_cards, words
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.games.jass.telling.teller import AnyJassTeller, JassTeller
from cardtable.language import N_

IMPOSSIBLE_SCORE = N_("No match can stand like that. Check the score and the rules.")


class JassEntry(HandEntry):
    """Asks for nine cards, the forehand and the score. A subclass adds what its opening needs."""

    grid: ClassVar = [range(9 * suit, 9 * suit + 9) for suit in range(4)]
    hand_size = 9
    teller: AnyJassTeller

    def seat_names(self) -> list[str]:
        others = N_("Right, Partner, Left") if self.game.in_teams else N_("Right, Across, Left")
        by_place = self.viewer.say("You"), *self.viewer.say(others).split(", ")
        return [by_place[(seat - self.viewer.me) % 4] for seat in range(4)]

    def draft(self, earlier: Record | None = None) -> Record:
        game, me = self.game, self.viewer.me
        hands: list[list[str] | None] = [[] if seat == me else None for seat in range(4)]
        draft = Record(format=FORMAT, game=game.name, rules=game.rule_set, first=me, hands=hands)
        if earlier and earlier.game == game.name:
            draft = replace(earlier, rules=game.rule_set)
        elif earlier:
            draft = replace(draft, hands=earlier.hands)
        return replace(draft, options=game.options)

    def forehands(self, draft: Record, title: str, places: Sequence[int]) -> Field:
        """Return the question of who is forehand, among the seats so far from the viewer."""
        seats = map(self.viewer.seat_at, places)
        options = [Option(seat, self.viewer.name(seat), seat == draft.first) for seat in seats]
        return Field("first", self.viewer.say(title), options, columns=2 if len(places) > 3 else 3)

    def fields(self, draft: Record) -> list[Field]:
        return [self.forehands(draft, N_("Who is asked first"), range(4))]

    def answered(self, draft: Record, name: str, value: int) -> Record:
        return draft if value == draft.first else replace(draft, first=value, moves=[])

    @property
    def _sides(self) -> dict[int, str]:
        """Return the sides' names by side, with the viewer's first."""
        if self.game.in_teams:
            return words.teams(self.viewer)
        return {seat: self.viewer.name(seat) for seat in map(self.viewer.seat_at, range(4))}

    def figures(self, draft: Record) -> list[Figure]:
        totals = draft.totals or [0] * 4
        figures = [Figure(name, totals[side]) for side, name in self._sides.items()]
        if isinstance(self.game.match_rule, FixedLength):
            figures.append(Figure(self.viewer.say("Hands played"), draft.played or 0))
        return figures

    def with_figures(self, draft: Record, values: Sequence[int]) -> Record:
        by_side, count = dict(zip(self._sides, values, strict=False)), len(self._sides)
        totals = [by_side[side] for side in range(count)]
        return replace(draft, totals=totals, played=values[count] if values[count:] else None)

    def completed(self, draft: Record) -> Record:
        """Return a draft that has all nine cards with whatever follows from its answers."""
        return draft

    def deal(self, draft: Record) -> Record:
        if missing := self.hand_size - len((draft.hands or ())[self.viewer.me] or ()):
            pick = self.viewer.counted("Pick {count} more card", "Pick {count} more cards", missing)
            raise SetupError(pick)
        try:
            self.game.match_rule.standing(deal := self.completed(draft))
        except RecordError:
            raise SetupError(self.viewer.say(IMPOSSIBLE_SCORE)) from None
        return deal

    def symbol(self, card: int) -> tuple[str, str, str]:
        viewer, name = self.viewer, words.card_name(self.viewer, card, NO_CONTRACT)
        return words.corner(viewer, card), words.sign(viewer, suit_of(card)), name

    def read_cards(self, text: str, picture: TrickPicture | None) -> list[int]:
        contract = picture.contract if picture else NO_CONTRACT
        return typed_cards.read_cards(self.viewer, text, contract)

    def obligation(self, state: Any, picture: TrickPicture, card: int) -> str:
        if not 0 < len(picture.trick) < 4:
            return ""
        seat, led, contract = picture.turn, suit_of(picture.trick[0].card), picture.contract
        following = cards_in(int(state.hands[0, seat]) & suit_mask(led))
        shown = [each for each in following if each != card_of(contract, JACK)]
        if not shown or suit_of(card) in (led, contract):
            return ""
        return self.viewer.say(
            "{name} has shown {card}, and so can follow suit.",
            name=self.viewer.name(seat),
            card=words.card_name(self.viewer, shown[0], contract),
        )

    def declared(self, p: Any, view: Any, seat: int) -> list[str]:
        """Return what the seat has to declare, such as its melds, as far as the viewer knows."""
        return []

    def note(self, p: Any, view: TrickView, seat: int) -> str:
        """Return the line under another seat's name: a suit that it lacks, or what it is doing."""
        unseen = DECK & ~int(view.hand[0]) & ~int(view.played[0].sum())
        possible, viewer = int(view.possible[0, seat]), self.viewer
        lacking = [s for s in range(4) if unseen & suit_mask(s) and not possible & suit_mask(s)]
        if lacking and not p.over:
            suit = p.contract if p.contract in lacking else lacking[0]
            return viewer.say("Without {suits}", suits=words.contract_name(viewer, suit))
        if (doing := self.teller.doing(p, seat)) == viewer.say(JassTeller.deciding):
            return viewer.say("Choosing…")  # the board's plates are narrower than the table's
        return "" if doing in (viewer.say("Your partner"), viewer.say("Opponent")) else doing

    def diagram(
        self, hands: Mapping[int, Collection[int]], picture: Any | None, view: Any | None
    ) -> Diagram:
        viewer, p = self.viewer, picture
        contract = p.contract if p else NO_CONTRACT
        held = {seat: words.sorted_hand(viewer, tuple(hands[seat]), contract) for seat in hands}
        others, mine = [viewer.seat_at(place) for place in (1, 2, 3)], held.get(viewer.me, [])
        if p is None or view is None:
            plates = [Plate(seat, "", 9, (), False) for seat in others]
            return Diagram(None, viewer.say("Not called"), "", "", plates, mine, {}, None, None)
        panel, trick = self.teller.contract(p), p.last_trick if p.over else p.trick
        plates = [
            Plate(s, self.note(p, view, s), p.cards_held(s), held.get(s, ()), s == p.turn)
            for s in others
        ]
        declared = {seat: self.declared(p, view, seat) for seat in (viewer.me, *others)}
        return Diagram(
            art=panel.sign,
            contract=f"{panel.name} {panel.times}".strip(),
            source=panel.label if p.turned else panel.source.split(" · ")[-1],
            score=" · ".join(f"{name} {points}" for name, points in panel.figures),
            plates=plates,
            hand=mine,
            trick={played.seat: played.card for played in trick},
            taker=trick[-1].taker if len(trick) > 1 else None,
            to_play=p.turn if p.playing and p.turn >= 0 else None,
            melds=[f"{viewer.name(s)}: {' · '.join(own)}" for s, own in declared.items() if own],
        )
