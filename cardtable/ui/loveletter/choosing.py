"""Making a move step by step: the card, then its target, then a guess or a question."""

from collections.abc import Callable, Mapping
from functools import partial

from cardtable.games.loveletter.cards import (
    BARON,
    GUARD,
    KING,
    MOVES,
    NO_CARD,
    NUMBER,
    PRINCE,
    PRINCESS,
    Move,
)
from cardtable.games.loveletter.rules import Edition
from cardtable.language import _
from cardtable.ui.board import Turn
from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box, around
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import (
    BODY,
    CAPTION,
    GOLD,
    HEADING,
    INK,
    MINT,
    ON_PAPER,
    PAPER,
    SMALL,
    STRONG,
)
from cardtable.ui.kit.widgets import button, chip
from cardtable.ui.loveletter import words
from cardtable.ui.loveletter.faces import draw_portrait


class Choice:
    def __init__(self, turn: Turn, edition: Edition, company: Company) -> None:
        self.turn, self.edition, self.company = turn, edition, company
        self.hand = [card for card in turn.view.hand[0].tolist() if card != NO_CARD]
        self.legal: list[Move] = [MOVES[number] for number in turn.view.legal[0].nonzero()[0]]
        self.card: int | None = None
        """The one to play or, after a Chancellor, to keep."""
        self.offset: int | None = None
        self.fatal: Move | None = None
        self.aids = True
        self._aim = 0
        """The target that last had the focus."""

    @property
    def returning(self) -> bool:
        return bool(self.legal[0].returned)

    @property
    def hint(self) -> Move | None:
        return None if self.turn.hint is None else MOVES[self.turn.hint]

    @property
    def offsets(self) -> list[int]:
        """The targets to choose from just now."""
        if self.offset is not None or self.fatal or self.returning:
            return []
        return sorted({move.offset for move in self.legal if move.card == self.card})

    @property
    def informs(self) -> bool:
        """Whether a target is being chosen with what is known of its card in sight."""
        return self.aids and any(offset >= 0 for offset in self.offsets)

    def seat_at(self, offset: int) -> int:
        return (self.company.me + offset) % len(self.company.names)

    def can_play(self, card: int) -> bool:
        return any(move.card == card for move in self.legal)

    def safe_card(self) -> int:
        """Where the focus starts: on a card that needn't put the player out."""
        if self.hint:
            return self.hint.card
        return min(self.legal, key=lambda move: (self._puts_me_out(move), move.card)).card

    def _puts_me_out(self, move: Move) -> bool:
        kept = sum(self.hand) - move.card
        if move.card == BARON and move.offset > 0 and self.aids:
            return not self.turn.view.chances[0, self.seat_at(move.offset), : kept + 1].any()
        return move.card == PRINCESS or (move[:2] == (PRINCE, 0) and kept == PRINCESS)

    def pick_card(self, card: int) -> None:
        self.cancel()
        self.card = card
        # Even a sole rival's card is worth a thought before one duels or swaps with it.
        worth_a_look = self.informs and card in (BARON, KING)
        if len(self.offsets) == 1 and self.offsets != [0] and not worth_a_look:
            self.pick_target(self.offsets[0])

    def pick_target(self, offset: int) -> None:
        assert self.card is not None
        self.offset = offset
        if self.card != GUARD or offset < 0:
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
            self.turn.play(NUMBER[move])

    def cancel(self) -> bool:
        begun = self.card is not None
        self.card = self.offset = self.fatal = None
        return begun

    def draw(self, ui: Frame, box: Box) -> None:
        """The question that is open, if it needs a sheet."""
        table_theme, ui.theme = ui.theme, ON_PAPER
        if self.fatal:
            self._draw_question(ui, around(box.center, 560, 172), self.fatal)
        elif self.returning:
            self._draw_chancellor(ui, box)
        elif self.card == GUARD and self.offset is not None:
            self._draw_guesses(ui, box, self.offset)
        elif self.informs:
            self._draw_aim(ui, box)
        ui.theme = table_theme

    def _draw_question(self, ui: Frame, box: Box, move: Move) -> None:
        why = words.effect(PRINCESS)
        if move.card == BARON:
            why = _("That rival’s card is surely higher than yours.")
        ui.box(box, PAPER, 16, blur=14)
        ui.text(
            _("This puts you out of the round"), (box.x + 24, box.y + 36), HEADING, INK, width=510
        )
        ui.text(why, (box.x + 24, box.y + 68), BODY, ON_PAPER.quiet, width=510)
        place = Box(box.x + 24, box.bottom - 68, 248, 44)
        button(ui, "cancel", place, _("Choose again"), self.cancel)
        play = partial(self.turn.play, NUMBER[move])
        button(ui, "fatal", place.move(264, 0), _("Play it anyway"), play, kind="main")
        ui.controls.prefer("fatal", self)

    def _notes(self, seat: int, cards: list[int]) -> dict[int, str | None]:
        """What the person knows of that seat's card."""
        view = self.turn.view
        notes: dict[int, str | None] = dict.fromkeys(cards, "")
        for card in cards if self.aids else ():
            left = _("{count} left").format(count=view.unseen[0, card])
            possible = left if view.chances[0, seat, card] else None
            notes[card] = _("certain") if card == view.known[0, seat] else possible
        return notes

    def _draw_aim(self, ui: Frame, box: Box) -> None:
        assert self.card is not None
        self._aim = next((o for o in self.offsets if ui.focused(("target", o))), self._aim)
        offset = self._aim if self._aim in self.offsets else self.offsets[-1]
        seat, kept = self.seat_at(offset), sum(self.hand) - self.card
        notes = self._notes(seat, self.edition.cards)
        detail = _("What {name} may be holding:").format(name=self.company.names[seat])
        if offset == 0:
            notes = {card: _("certain") if card == kept else None for card in notes}
            detail = _("You would discard this card:")
        elif self.card == BARON:
            chances = self.turn.view.chances[0, seat]
            detail = _("Against {name}, counting the cards: {win} to win, {lose} to lose.").format(
                name=self.company.names[seat],
                win=f"{chances[:kept].sum():.0%}",
                lose=f"{chances[kept + 1 :].sum():.0%}",
            )
        self._draw_sheet(ui, box, _("Choose a target"), detail)
        self._draw_cards(ui, box, notes, None, None)

    def _draw_guesses(self, ui: Frame, box: Box, offset: int) -> None:
        seat, cards = self.seat_at(offset), [card for card in self.edition.cards if card != GUARD]
        chances, notes = self.turn.view.chances[0, seat], self._notes(seat, cards)
        title = _("What is {name} holding?").format(name=self.company.names[seat])
        detail = _("Grey cards can’t be in that hand.") if self.aids else ""
        first = max(cards, key=lambda card: chances[card]) if self.aids else cards[0]
        hinted = self.hint.guess if self.hint and self.hint[:2] == (GUARD, offset) else None
        guess = partial(Move, GUARD, offset)
        self._picker(ui, box, title, detail, notes, lambda c: self._commit(guess(c)), first, hinted)

    def _draw_chancellor(self, ui: Frame, box: Box) -> None:
        hint, rest = self.hint, list(self.hand)
        if self.card is None:
            title, detail = _("Which card do you keep?"), _("The rest go under the pile.")
            hinted = sum(rest) - sum(hint.returned) if hint else None
            self._picker(
                ui, box, title, detail, dict.fromkeys(rest, ""), self._keep, max(rest), hinted
            )
            return
        rest.remove(self.card)

        def bury(card: int) -> None:
            self._commit(Move(returned=(sum(rest) - card, card)))

        title, detail = _("Which goes at the very bottom?"), _("The other will be drawn before it.")
        hinted = hint.returned[-1] if hint and sorted(hint.returned) == sorted(rest) else None
        self._picker(ui, box, title, detail, dict.fromkeys(rest, ""), bury, max(rest), hinted)

    def _picker(
        self,
        ui: Frame,
        box: Box,
        title: str,
        detail: str,
        notes: Mapping[int, str | None],
        pick: Callable[[int], None],
        first: int,
        hinted: int | None,
    ) -> None:
        self._draw_sheet(ui, box, title, detail)
        ui.controls.prefer(("pick", first if hinted is None else hinted), (self, self.card))
        self._draw_cards(ui, box, notes, pick, hinted)

    def _draw_sheet(self, ui: Frame, box: Box, title: str, detail: str) -> None:
        ui.box(box, PAPER, 16, blur=14)
        ui.text(title, (box.x + 20, box.y + 30), HEADING, INK, width=box.w - 180)
        ui.text(detail, (box.x + 20, box.y + 56), SMALL, ON_PAPER.quiet, width=box.w - 180)
        if self.card is not None:
            button(
                ui, "cancel", Box(box.right - 140, box.y + 18, 120, 40), _("Cancel"), self.cancel
            )

    def _draw_cards(
        self,
        ui: Frame,
        box: Box,
        notes: Mapping[int, str | None],
        pick: Callable[[int], None] | None,
        hinted: int | None,
    ) -> None:
        """A card whose note is None is shown grey."""
        step = min((box.w - 24) / len(notes), 104)
        for index, (card, note) in enumerate(notes.items()):
            x = box.centerx + step * (index - (len(notes) - 1) / 2)
            place = Box(x - step / 2 + 1, box.y + 76, step - 2, 130)
            if pick:
                ui.controls.add(Control(("pick", card), place, partial(pick, card), row="picks"))
            if focused := ui.focused(("pick", card)):
                ui.box(place, INK, 10)
            colour = PAPER if focused else ON_PAPER.quiet if note is None else INK
            draw_portrait(ui, card, around((x, place.y + 40), 68), note is None)
            ui.disc((x - 24, place.y + 16), 22, PAPER)
            ui.text(str(self.edition.values[card]), (x - 24, place.y + 16), STRONG, INK, "centre")
            ui.text(words.card_name(card), (x, place.y + 89), STRONG, colour, "centre", place.w - 4)
            if card == hinted:
                chip(ui, _("Hint"), (x, place.y + 112), MINT, most=place.w - 4)
            elif note:
                chip(
                    ui,
                    note,
                    (x, place.y + 112),
                    GOLD if focused else ON_PAPER.panel,
                    most=place.w - 2,
                )
            elif note is None:
                ui.text(_("ruled out"), (x, place.y + 112), CAPTION, colour, "centre", place.w - 4)
