"""This module asks for a hand of Schieber that is to be analysed. See `engine.entry`.

A draft is the hand's record while it is being set up. The forehand is asked to call and leads, and
may push, which leaves the call to its partner. A mask is a set of cards as 36 bits.
"""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from cardtable.engine.entry import Field, Option, Win
from cardtable.engine.record import Record
from cardtable.games.jass.calls import KIND
from cardtable.games.jass.cards import CARD_NAMES, OBENABE, STOECK, STOECK_POINTS, cards_in
from cardtable.games.jass.notation import read_cards
from cardtable.games.jass.partnership.entry import TeamEntry
from cardtable.games.jass.partnership.melds import melds_in
from cardtable.games.jass.partnership.moves import CALLED, MOVE_NAMES, PUSH
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.notation import meld_cards, read_meld_cards
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.language import N_, LazyText

_CALLERS = N_("You are asked first"), N_("Partner has pushed"), N_("Someone else calls")
_ME, _AFTER_A_PUSH, _ANOTHER = range(3)


class SchieberEntry(TeamEntry):
    """Asks who calls, and for the melds that other seats have shown."""

    game: Schieber

    @property
    def has_melds(self) -> bool:
        return self.game.rules.melds

    def meld_points(self, cards: Collection[int]) -> int | None:
        mask, schieber = sum(1 << card for card in cards), self.game.rules.schieber_melds
        if meld_cards(mask, schieber) != mask:
            return None
        return sum(meld.points for meld in melds_in(mask, schieber))

    def _caller(self, draft: Record) -> int:
        place, pushed = self.viewer.place(draft.first), draft.moves[:1] == [MOVE_NAMES[PUSH]]
        return _ME if place == 0 else _AFTER_A_PUSH if place == 2 and pushed else _ANOTHER

    def fields(self, draft: Record) -> list[Field]:
        say, caller = self.viewer.say, self._caller(draft)
        options = [Option(at, say(text), at == caller) for at, text in enumerate(_CALLERS)]
        forehand = [self.forehands(draft, N_("Who leads"), (3, 2, 1))] * (caller == _ANOTHER)
        return [Field("caller", self.viewer.say("Who calls"), options), *forehand]

    def answered(self, draft: Record, name: str, value: int) -> Record:
        if name != "caller":
            return super().answered(draft, name, value)
        if value == self._caller(draft):
            return draft
        first = self.viewer.seat_at({_ME: 0, _AFTER_A_PUSH: 2, _ANOTHER: 3}[value])
        return replace(draft, first=first, moves=[MOVE_NAMES[PUSH]] * (value == _AFTER_A_PUSH))

    def completed(self, draft: Record) -> Record:
        """Keep of the cards picked as melds those that form one, and are nobody else's."""
        if not (draft.melds and self.has_melds):
            return replace(draft, melds=None)
        taken, melds = read_cards((draft.hands or ())[self.viewer.me] or (), "hands"), []
        for cards in draft.melds:
            mask = read_meld_cards(cards) & ~taken
            melds.append(cards_in(meld_cards(mask, self.game.rules.schieber_melds)))
            taken |= mask
        return replace(draft, melds=[[CARD_NAMES[card] for card in cards] for cards in melds])

    def _own_melds(self, hand: int) -> int:
        """Return what the melds in a mask of dealt cards count under these rules."""
        melds = melds_in(hand, self.game.rules.schieber_melds) if self.has_melds else []
        return sum(meld.points for meld in melds)

    @staticmethod
    def _has_stoeck(view: View, hand: int, call: int) -> bool:
        is_paid = 0 <= call < OBENABE and view.stoeck_on[0]
        return bool(is_paid and not int(STOECK[call]) & ~hand)

    def declared(self, p: Picture, view: View, seat: int) -> list[str]:
        viewer, announced = self.viewer, dict(p.announced).get(seat)
        own = int(view.hand[0] | view.played[0, seat]) if seat == viewer.me else 0
        points = self._own_melds(own) or announced
        if p.melds and p.melds[seat]:
            parts = [table.meld(p, viewer, seat)]
        else:
            text = N_("Meld {points}, beaten") if p.melds else N_("Meld {points}")
            parts = [viewer.say(text, points=points)] if points else []
        has_stoeck = p.stoeck == seat or self._has_stoeck(view, own, p.contract)
        return parts + [viewer.say(table.STOECK)] * has_stoeck

    def win_at_once(self, view: View, move: int) -> Win | None:
        if (call := int(CALLED[move])) < 0 or self.game.length:
            return None
        hand, times = int(view.hand[0]), int(view.offers[0, call])
        missing = self.game.target - int(view.totals[0, view.seat[0] & 1])
        reason = N_("The declared points count first: {points}, where {missing} are missing.")
        if self._has_stoeck(view, hand, call) and missing <= (points := STOECK_POINTS * times):
            advice, is_sure = LazyText("Stöck wins the match at once."), True
        elif missing <= (points := self._own_melds(hand) * times):
            advice = LazyText("If the melds count, they are enough to win the match.")
            is_sure = False
        else:
            return None
        return Win(advice, LazyText(reason, points=points, missing=missing), is_sure)

    def move_name(self, move: int, picture: Any) -> str:
        name, call = super().move_name(move, picture), CALLED[move]
        return name if call < 0 else f"{name} ×{self.game.rules.multipliers[KIND[call]]}"
