"""This module describes two moves of a Love Letter position for the coach's ideas.

One move is poor and the other better. The functions at the end are the causes that an idea can
cite. Each compares one fact that the review's rollouts measured (see `review_model`), and returns a
sentence if the gap is wide enough.
"""

from typing import NamedTuple

from cardtable.engine.idea import Pair
from cardtable.engine.verdict import MoveValue
from cardtable.games.loveletter.rules.cards import MOVES, NO_CARD
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling.words import the
from cardtable.language import N_, LazyText


class Play(NamedTuple):
    """Describes a move, with the card that stays in hand. `target` is a rival's seat, or None."""

    card: int
    target: int | None
    guess: int
    kept: int
    on_itself: bool


def _play(view: View, number: int) -> Play:
    move, hand = MOVES[number], [card for card in view.hand[0].tolist() if card != NO_CARD]
    target = int(view.seat[0] + move.offset) % view.players if move.offset > 0 else None
    kept = sum(hand) - sum(move.returned or [move.card])
    return Play(move.card, target, move.guess, kept, move.offset == 0)


def card(number: int) -> object:
    """Return a placeholder's word that names the card, as an object, in the viewer's language."""
    return lambda viewer: the(viewer, number)


class LoveLetterPair(Pair):
    """Holds both moves. `turns_left` counts the seat's later turns, if nobody is put out."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.view, self.poor, self.better = view, _play(view, poor.move), _play(view, better.move)
        self.turns_left = int(view.pile_size[0] // view.alive.sum())

    def words(self) -> dict[str, object]:
        target = self.better.target
        return {
            "poor": card(self.poor.card),
            "better": card(self.better.card),
            "guess": card(self.better.guess),
            "name": lambda viewer: "" if target is None else viewer.names[target],
        }

    def known(self, play: Play) -> int:
        """Return the card that the move's target is known to hold, or NO_CARD."""
        return NO_CARD if play.target is None else int(self.view.known[0, play.target])

    def chance(self, play: Play) -> float:
        """Return the chance that the move's guess is right, by counting cards alone."""
        return float(self.view.chances[0, play.target, play.guess])


def hits(p: LoveLetterPair) -> LazyText | None:
    """Say so if the better move puts a rival out more often."""
    text = N_("That puts a rival out in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("hit")) if p.gain("hit") >= 0.06 else None


def backfires(p: LoveLetterPair) -> LazyText | None:
    """Say so if the poor move more often puts its own player out at once."""
    text = N_("It puts you out on the spot in *{less}%* of deals.")
    return p.say(text, **p.chances("out")) if p.gain("out") <= -0.08 else None


def survives(p: LoveLetterPair) -> LazyText | None:
    """Say so if the better move's player is less often put out before the next turn."""
    text = N_(
        "You are then put out before your next turn in *{more}%* of deals, instead of {less}%."
    )
    return p.say(text, **p.chances("falls")) if p.gain("falls") <= -0.05 else None


def stays_on_top(p: LoveLetterPair) -> LazyText | None:
    """Say so if the better move's player more often has the highest card when a rollout stops."""
    text = N_(
        "A turn later you then hold the highest card in *{more}%* of deals, instead of {less}%."
    )
    if p.turns_left == 0:
        text = N_("You then end with the highest card in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("top")) if p.gain("top") >= 0.05 else None


def hits_next(p: LoveLetterPair) -> LazyText | None:
    """Say so if the better move's player more often puts a rival out on the next turn."""
    text = N_("Your next move then puts a rival out in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("next_hit")) if p.gain("next_hit") >= 0.08 else None
