"""This module lets a person build a Love Letter move in steps: a card, a target, then a guess.

The window and the pages both draw its questions and pass on the answers. A target is an offset,
which counts seats after the viewer's: 0 is the viewer, and a negative one is nobody. The memory
aids are a setting that shows what counting the cards would tell.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from cardtable.engine.telling import AnyTeller, Turn
from cardtable.games.loveletter.rules import cards
from cardtable.games.loveletter.rules.cards import MOVES, NO_CARD, NUMBER, Move
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling import words
from cardtable.games.loveletter.telling.table import AIDS
from cardtable.language import N_

CHOOSE, CANCEL, RULED_OUT = N_("Choose"), N_("Cancel"), N_("ruled out")
FATAL = N_("This puts you out of the round")
AGAIN, ANYWAY = N_("Choose again"), N_("Play it anyway")


class Question(NamedTuple):
    """Holds a row of cards to pick from or, without `pick`, only to look at."""

    title: str
    detail: str
    notes: Mapping[int, str | None]
    """This has a note for each card, or None for a card that is ruled out."""
    pick: Callable[[int], None] | None = None
    first: int | None = None
    """This is the card on which the focus starts."""
    hinted: int | None = None


class Choice(Turn[View]):
    """Holds a turn whose move is chosen step by step. The step that completes it plays it."""

    def __init__(self, teller: AnyTeller, view: View, play: Callable[[int], object]) -> None:
        super().__init__(teller, view, play)
        self.edition: Edition = teller.game.edition
        self.hand = [card for card in view.hand[0].tolist() if card != NO_CARD]
        self.legal: list[Move] = [MOVES[number] for number in view.legal[0].nonzero()[0]]
        self.card: int | None = None
        """This is the card to play or, after a Chancellor, to keep."""
        self.offset: int | None = None
        self.fatal: Move | None = None
        """This is a move that would put the person out, while it waits for their confirmation."""
        self.aim = 0
        """This is the target that the person is looking at."""

    @property
    def progress(self) -> Hashable:
        return self.card, self.offset, self.fatal

    @property
    def returning(self) -> bool:
        """Return whether the person is to put cards back under the pile, after a Chancellor."""
        return bool(self.legal[0].returned)

    @property
    def hinted(self) -> Move | None:
        """Return the best move once the person has asked for a hint, and otherwise None."""
        return None if self.hint is None else MOVES[self.hint]

    @property
    def offsets(self) -> list[int]:
        """Return the targets to choose from, or none if no target is being asked for."""
        if self.offset is not None or self.fatal or self.returning:
            return []
        return sorted({move.offset for move in self.legal if move.card == self.card})

    @property
    def informs(self) -> bool:
        """Return whether a target is being chosen while the aids show what it may hold."""
        return self.viewer.prefers(AIDS) and any(offset >= 0 for offset in self.offsets)

    def can_play(self, card: int) -> bool:
        """Return whether a legal move plays the card. The Countess blocks a King or a Prince."""
        return any(move.card == card for move in self.legal)

    def aimed(self, card: int, offset: int = 1) -> int:
        """Return the number of a move with that card and target, to ask why it is refused."""
        guess = next((move.guess for move in self.legal if move.card == card), NO_CARD)
        return NUMBER[Move(card, offset, guess)]

    def safe_card(self) -> int:
        """Return the card to focus first: the hinted one, or the lowest that is not fatal."""
        if self.hinted:
            return self.hinted.card
        return min(self.legal, key=lambda move: (self._puts_me_out(move), move.card)).card

    def _puts_me_out(self, move: Move) -> bool:
        kept = sum(self.hand) - move.card
        if move.card == cards.BARON and move.offset > 0 and self.viewer.prefers(AIDS):
            return not self.view.chances[0, self.viewer.seat_at(move.offset), : kept + 1].any()
        return move.card == cards.PRINCESS or (
            move[:2] == (cards.PRINCE, 0) and kept == cards.PRINCESS
        )

    def pick_card(self, card: int) -> None:
        """Choose the card to play. A sole target is taken at once, unless it is worth a look."""
        self.cancel()
        self.card = card
        # Even a sole rival's card is worth a thought before one duels or swaps with it.
        worth_a_look = self.informs and card in (cards.BARON, cards.KING)
        if len(self.offsets) == 1 and self.offsets != [0] and not worth_a_look:
            self.pick_target(self.offsets[0])

    def pick_target(self, offset: int) -> None:
        """Choose the target, which completes the move unless a Guard still needs its guess."""
        assert self.card is not None
        self.offset = offset
        if self.card != cards.GUARD or offset < 0:
            self._commit(Move(self.card, offset))

    def _keep(self, card: int) -> None:
        rest = list(self.hand)
        rest.remove(card)
        if len(set(rest)) == 1:
            self._commit(Move(returned=tuple(rest)))
        else:
            self.card = card

    def _commit(self, move: Move) -> None:
        if not move.returned and self._puts_me_out(move):
            self.fatal = move
        else:
            self.play(NUMBER[move])

    def play_anyway(self) -> None:
        """Make the move that the person has been warned of, if there is one."""
        if self.fatal:
            self.play(NUMBER[self.fatal])

    def cancel(self) -> bool:
        begun = self.card is not None
        self.card = self.offset = self.fatal = None
        return begun

    def prompt(self) -> str:
        """Say what to do next, or return an empty text if a question says it."""
        if self.returning or self.offset is not None or self.informs:
            return ""
        if self.card is None:
            return self.viewer.say("Choose a card to play")
        return self.viewer.say("Choose a target")

    def warning(self, move: Move) -> str:
        """Say why a fatal move would put the person out."""
        if move.card == cards.BARON:
            return self.viewer.say("That rival’s card is surely higher than yours.")
        return words.effect(self.viewer, cards.PRINCESS)

    def question(self) -> Question | None:
        """Return the question that is open, or None if there is none."""
        if self.returning:
            return self._chancellor()
        if self.card == cards.GUARD and self.offset is not None:
            return self._guesses(self.offset)
        if not self.informs:
            return None
        return self.about_target(self.aim if self.aim in self.offsets else self.offsets[-1])

    def _notes(self, seat: int, among: list[int]) -> dict[int, str | None]:
        """Say for each of these cards what the person knows about the seat holding it."""
        view, viewer = self.view, self.viewer
        notes: dict[int, str | None] = dict.fromkeys(among, "")
        for card in among if viewer.prefers(AIDS) else ():
            left = viewer.say("{count} left", count=view.unseen[0, card])
            possible = left if view.chances[0, seat, card] else None
            notes[card] = viewer.say("certain") if card == view.known[0, seat] else possible
        return notes

    def about_target(self, offset: int) -> Question:
        """Return what the person knows of a target's card, and a Baron's odds against it."""
        assert self.card is not None
        viewer = self.viewer
        seat, kept = viewer.seat_at(offset), sum(self.hand) - self.card
        notes = self._notes(seat, self.edition.cards)
        detail = viewer.say("What {name} may be holding:", name=viewer.names[seat])
        if offset == 0:
            notes = {card: viewer.say("certain") if card == kept else None for card in notes}
            detail = viewer.say("You would discard this card:")
        elif self.card == cards.BARON:
            chances = self.view.chances[0, seat]
            win, lose = f"{chances[:kept].sum():.0%}", f"{chances[kept + 1 :].sum():.0%}"
            text = N_("Against {name}, counting the cards: {win} to win, {lose} to lose.")
            detail = viewer.say(text, name=viewer.names[seat], win=win, lose=lose)
        return Question(viewer.say("Choose a target"), detail, notes)

    def _guesses(self, offset: int) -> Question:
        viewer, aids, hint = self.viewer, self.viewer.prefers(AIDS), self.hinted
        seat = viewer.seat_at(offset)
        guesses = [card for card in self.edition.cards if card != cards.GUARD]
        return Question(
            viewer.say("What is {name} holding?", name=viewer.names[seat]),
            viewer.say("Grey cards can’t be in that hand.") if aids else "",
            self._notes(seat, guesses),
            lambda card: self._commit(Move(cards.GUARD, offset, card)),
            max(guesses, key=self.view.chances[0, seat].item) if aids else guesses[0],
            hint.guess if hint and hint[:2] == (cards.GUARD, offset) else None,
        )

    def _chancellor(self) -> Question:
        say, hint, rest = self.viewer.say, self.hinted, list(self.hand)

        def put_at_bottom(card: int) -> None:
            self._commit(Move(returned=(sum(rest) - card, card)))

        if self.card is None:
            title, detail = N_("Which card do you keep?"), N_("The rest go under the pile.")
            hinted = sum(rest) - sum(hint.returned) if hint else None
        else:
            rest.remove(self.card)
            title = N_("Which goes at the very bottom?")
            detail = N_("The other will be drawn before it.")
            hinted = hint.returned[-1] if hint and sorted(hint.returned) == sorted(rest) else None
        pick = self._keep if self.card is None else put_at_bottom
        return Question(say(title), say(detail), dict.fromkeys(rest, ""), pick, max(rest), hinted)
