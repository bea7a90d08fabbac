"""The words for the calls of a Jass in two teams, on the analysis board. See `engine.entry`.

The Puur and the Nell are the jack and the nine of trumps, the two highest.
"""

from collections.abc import Collection
from typing import Any

from cardtable.engine.entry import Preview, Sheet
from cardtable.engine.lesson import Lesson
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.games.jass.cards import JACK, NINE, OBENABE, card_of, suit_of
from cardtable.games.jass.deduction.knowledge import Knowledge
from cardtable.games.jass.entry import JassEntry
from cardtable.games.jass.partnership.coach.call_facts import (
    SideAces,
    SureWinners,
    TrumpHolding,
    holding,
)
from cardtable.games.jass.telling import typed_cards
from cardtable.games.jass.telling.teller import TeamTeller
from cardtable.games.jass.telling.words import call_name, short_name, teams


class TeamEntry(JassEntry):
    """Words an opening in which a seat calls the contract, or leaves that to another."""

    teller: TeamTeller[Any, Any, Any]

    def question(self, seat: int) -> str:
        return self.viewer.say("What did {name} call?", name=self.viewer.name(seat))

    def advice(self, move: int) -> str:
        name = self.teller.opening_name(move)
        return self.viewer.say("Call {call}", call=name) if self.teller.calls[move] >= 0 else name

    def call_name(self, text: str) -> str:
        if (call := typed_cards.read_call(self.viewer, text)) is None:
            return text
        if call >= 0:
            return call_name(self.viewer, call)
        calls = enumerate(self.teller.calls)
        return self.teller.opening_name(next(m for m, c in calls if c < 0 and not self.is_card(m)))

    def rival(self, view: Any, verdict: Verdict, intent: Lesson) -> MoveValue | None:
        """Return the call that the cards fit best or, if that is the best move, the next one."""
        k, calls = Knowledge(view, first_ply=0), self.teller.calls
        fitting = max(
            (each for each in verdict.options if calls[each.move] >= 0),
            key=lambda each: holding(k, int(calls[each.move])).strength,
        )
        return next(iter(verdict.options[1:]), None) if fitting is verdict.best else fitting

    def sheet(self, picture: Any) -> Sheet:
        result = self.teller.result(picture)
        lines = [*result.sources, result.hand, result.before, result.total]
        return Sheet([*teams(self.viewer).values()], lines)

    def _trumps(self, count: int) -> str:
        return self.viewer.counted("{count} trump", "{count} trumps", count)

    def preview(self, move: int, hand: Collection[int], picture: Any) -> Preview:
        if (call := int(self.teller.calls[move])) < 0:
            return Preview(None, self.teller.opening_name(move), "", ())
        trumps = [card for card in hand if suit_of(card) == call]
        text = self._trumps(len(trumps)) if call < OBENABE else self.viewer.say("No trump")
        return Preview(self.teller.sign(move), call_name(self.viewer, call), text, trumps)

    def reason(self, option: MoveValue, intent: Lesson) -> str:
        viewer, parts = self.viewer, []
        for fact in intent.facts if self.teller.calls[option.move] >= 0 else ():
            if isinstance(fact, TrumpHolding):
                held = [rank for rank, has in zip((JACK, NINE), fact.tops, strict=True) if has]
                tops = [short_name(viewer, card_of(fact.suit, rank), fact.suit) for rank in held]
                parts += [self._trumps(fact.length), *(tops or [viewer.say("no Puur or Nell")])]
            elif isinstance(fact, SideAces):
                count = fact.aces.bit_count()
                parts.append(viewer.counted("{count} side Ace", "{count} side Aces", count))
            elif isinstance(fact, SureWinners):
                sure, near = len(fact.winners), len(fact.high) - len(fact.winners)
                parts.append(viewer.counted("{count} sure winner", "{count} sure winners", sure))
                if near:
                    parts.append(
                        viewer.counted("{count} possible one", "{count} possible ones", near)
                    )
        return ", ".join(parts)
