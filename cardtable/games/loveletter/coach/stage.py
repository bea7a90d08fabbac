"""This module has Love Letter's stage, and the criteria from which its course's goals are made.

A criterion returns why an attempt misses it, or None. Chances come from what the learner's view
knows, so a lucky guess is never right. With the learner in seat 0, a move's offset is its target.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cardtable.engine.course import LEARNER, Attempt, Criterion, Stage
from cardtable.engine.record import FORMAT, Record
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import BIT, MOVES, NAMES
from cardtable.games.loveletter.rules.editions import EDITIONS
from cardtable.games.loveletter.rules.play import first_dealt, must_play_countess
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.table import AIDS
from cardtable.language import LazyText

FIRST_RIVAL, SECOND_RIVAL = 1, 2
_MOST_WATCHED = 3
Rivals = Sequence[Attempt]


def _the(card: int) -> Callable[[Viewer], str]:
    return lambda viewer: words.the(viewer, card)


def _name(seat: int) -> Callable[[Viewer], str]:
    return lambda viewer: viewer.names[seat]


@dataclass(frozen=True, eq=False)
class Round(Stage):
    """Holds a written position. The cards that it doesn't name lie under those that it does."""

    hands: str
    """These are the cards that are dealt, from the learner's on."""
    pile: str
    """These are the cards that are drawn, in order."""
    moves: str = ""
    """These have been made, and are written as in records, with commas between them."""
    first: int = LEARNER
    rules: str = "classic"
    aids: bool = True
    """If this is false, the learner has to remember and count without the memory aids."""

    @cached_property
    def record(self) -> Record:
        hands, pile = self.hands.split(), self.pile.split()
        deck = Counter(NAMES[card] for card in EDITIONS[self.rules].deck)
        rest, unused = list((deck - Counter(hands + pile)).elements()), first_dealt(len(hands))
        return Record(
            format=FORMAT,
            game=LoveLetter.name,
            rules=self.rules,
            players=len(hands),
            first=self.first,
            deck=rest[:unused] + hands + pile + rest[unused:],
            moves=[move for move in self.moves.split(", ") if move],
        )

    @property
    def watched(self) -> int:
        return count if (count := len(self.record.moves)) <= _MOST_WATCHED else 0

    @property
    def preferences(self) -> Mapping[str, Any]:
        return {AIDS.name: self.aids}

    def words(self, view: View) -> Mapping[str, object]:
        return {"first": _name(FIRST_RIVAL), "second": _name(view.players - 1)}


def _kept(a: Attempt) -> int:
    """Return the card that stays in the learner's hand, before the move takes effect."""
    move, hand = MOVES[a.move], [card for card in a.view.hand[0].tolist() if card >= 0]
    return int(sum(hand) - (sum(move.returned) if move.returned else move.card))


def keeps_the_highest(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for the highest card to stay in the hand."""
    if (kept := _kept(a)) == max(map(_kept, rivals)):
        return None
    return LazyText(
        "That leaves you with {card}, and you could keep a higher card.", card=_the(kept)
    )


def plays(card: int) -> Criterion:
    """Ask for the effect of a card."""

    def criterion(a: Attempt, rivals: Rivals) -> LazyText | None:
        if (played := MOVES[a.move].card) == card:
            return None
        name, effect = lambda v: words.card_name(v, played), lambda v: words.effect(v, played)
        return LazyText("That card does something else. {card}: {effect}", card=name, effect=effect)

    return criterion


def aims_at(seat: int) -> Criterion:
    """Ask for a move with that target."""
    fault = LazyText("That is the wrong player: this is about {name}.", name=_name(seat))
    return lambda a, rivals: None if MOVES[a.move].offset == seat else fault


def _chance_to_put_out(a: Attempt) -> float:
    move = MOVES[a.move]
    if move.offset <= 0:
        return 0
    beaten = {
        cards.GUARD: [move.guess],
        cards.BARON: list(range(_kept(a))),
        cards.PRINCE: [cards.PRINCESS],
    }
    return round(float(a.view.chances[0, move.offset, beaten.get(move.card, [])].sum()), 4)


def _why_impossible(view: View, seat: int, card: int) -> LazyText:
    """Say how the learner can tell that a rival doesn't hold the card."""
    said = {"name": _name(seat), "card": _the(card)}
    if not view.unseen[0, card]:
        return LazyText("{name} can’t be holding {card}: you know that it is elsewhere.", **said)
    if card in cards.GUESS[view.history[0, : view.history_count[0]]]:
        return LazyText("{name} can’t be holding {card}: that guess has just failed.", **said)
    return LazyText(
        "{name} can’t be holding {card}: that card would have lost the comparison.", **said
    )


def best_chance_to_put_out(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for the move that is likeliest to put a rival out, by counting the cards."""
    move, chance, best = MOVES[a.move], _chance_to_put_out(a), max(map(_chance_to_put_out, rivals))
    if chance == best:
        return None
    harmless = LazyText("That move puts no rival out.")
    if move.offset <= 0 or move.card not in (cards.GUARD, cards.BARON, cards.PRINCE):
        return harmless
    name, known = _name(move.offset), int(a.view.known[0, move.offset])
    if known != cards.NO_CARD and a.stage.aids:
        return LazyText("{name} holds {card}, and would stay in.", name=name, card=_the(known))
    if move.card == cards.GUARD and not chance:
        return _why_impossible(a.view, move.offset, move.guess)
    if move.card == cards.PRINCE and not chance:
        return _why_impossible(a.view, move.offset, cards.PRINCESS)
    if not chance:
        return harmless
    if best == 1:
        return LazyText("You don’t know what {name} holds, so that needs luck.", name=name)
    return LazyText("Only one such card is unseen. Of another there are two.")


def takes_no_risk(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a move that can't put the learner out."""
    move, kept = MOVES[a.move], _kept(a)
    if move.card == cards.BARON and move.offset > 0:
        if risk := float(a.view.chances[0, move.offset, kept + 1 :].sum()):
            return LazyText(
                "You would compare {card}, and be out in {risk} of 100 cases.",
                card=_the(kept),
                risk=round(100 * risk),
            )
    elif not a.after.alive[0, LEARNER]:
        return LazyText("The Princess would leave your hand, and you would be out.")
    return None


def hides_the_card(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a move after which no rival knows the learner's card."""
    if not (knowing := np.flatnonzero(a.after.knows_mine[0])).size:
        return None
    return LazyText(
        "{name} would still know that you hold {card}.",
        name=_name(int(knowing[0])),
        card=_the(_kept(a)),
    )


def names_what_forces_the_countess(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a Guard's guess of a card beside which the Countess must be played."""
    guess = MOVES[a.move].guess
    if must_play_countess(BIT[cards.COUNTESS] | BIT[guess]):
        return None
    return LazyText(
        "You named {card}, but only the King or a Prince forces the Countess.",
        card=_the(guess),
    )


def names_the_own_card(a: Attempt, rivals: Rivals) -> LazyText | None:
    """Ask for a Guard's guess of the card that the learner keeps."""
    if MOVES[a.move].guess == _kept(a):
        return None
    return LazyText("That is an honest guess. To mislead, name {card}.", card=_the(_kept(a)))
