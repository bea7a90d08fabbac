"""This module draws a Love Letter seat's panel: the player, their tokens, discards and hand.

`p` is the picture, which says what the viewer sees. Tokens are the points of a match.
"""

from dataclasses import dataclass

from cardtable.art.theme import (
    CORAL,
    CRIMSON,
    GOLD,
    GREY,
    INK,
    LABEL,
    NAME,
    PALE_GOLD,
    PAPER,
    SKY,
    STRONG,
)
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.telling import table
from cardtable.games.loveletter.telling.story import Picture
from cardtable.games.loveletter.telling.words import card_name
from cardtable.ui.drawings.loveletter.faces import BACK, SmallCard
from cardtable.ui.kit import Box, Effects, Face, Frame, Point, Pose, around
from cardtable.ui.kit.animation import Sprites
from cardtable.ui.kit.widgets import chip, label
from cardtable.ui.portraits import draw_avatar

PANEL_HEIGHT = 188
_NARROW, _WIDE = 270, 400
_SIGNS: dict[table.Status, tuple[str, str | None]] = {
    "winner": (GOLD, "crown"),
    "out": (GREY, "close"),
    "protected": (SKY, "shield"),
    "targeted": (CORAL, "target"),
    "turn": (GOLD, None),
}


def draw_tokens(ui: Frame, at: Point, count: int, target: int, room: float) -> None:
    """Draw a row of tokens up to the `target`, or a count where that would not fit the `room`."""
    places = max(count, target)
    if 24 * places > room:
        ui.art("loveletter/token", around((at[0] + 11, at[1]), 22))
        ui.text(f"{count} / {target}", (at[0] + 28, at[1]), STRONG, ui.theme.text)
        return
    for index in range(places):
        centre = at[0] + 11 + 24 * index, at[1]
        if index < count:
            ui.art("loveletter/token", around(centre, 22))
        else:
            ui.disc(centre, 18, None, ui.theme.line, 1.5)


@dataclass(frozen=True)
class Seats:
    """Draws the panels, which have a narrow form for five and six players."""

    game: LoveLetter
    viewer: Viewer
    sprites: Sprites
    target: int
    """So many tokens win the match. It is 0 for a single round."""

    def small(self, card: int, forced: bool = False) -> Face:
        """Return a card's small face, or the back for NO_CARD."""
        value, name = self.game.edition.values[card], card_name(self.viewer, card)
        return BACK if card == NO_CARD else SmallCard(card, value, name, forced)

    def draw_panel(self, ui: Frame, box: Box, p: Picture, seat: int) -> None:
        """Draw all of a seat's panel but its cards."""
        theme, out, narrow = ui.theme, seat in p.out, box.w < _NARROW
        status = table.status(p, self.viewer, seat)
        edge = _SIGNS[status[0]][0] if status and not out else None
        ui.box(box, theme.panel, 14, edge or theme.raised, 2 if edge else 1)
        size, name = 26 if narrow else 40, self.viewer.title(seat)
        centre = (box.x + 24, box.y + 30) if narrow else (box.x + 36, box.y + 38)
        draw_avatar(ui, self.viewer, seat, centre, size, GREY if out else None)
        x, room = centre[0] + size / 2 + (6 if narrow else 10), box.w - (104 if narrow else 82)
        ui.text(name, (x, box.y + 27 + 3 * narrow), NAME, theme.quiet if out else PAPER, width=room)
        at = (box.x + 12, box.y + 60) if narrow else (x, box.y + 51)
        draw_tokens(ui, at, p.tokens[seat], self.target, room + 24 * narrow)
        if status:
            (fill, icon), corner = _SIGNS[status[0]], (box.right - 12, box.y + 1)
            chip(ui, status[1], corner, fill, PAPER if out else INK, icon, "right", box.w - 24)
        played = table.played(p, self.viewer, self.game.edition, seat)
        label(ui, played, (box.x + (12 if narrow else 16), box.y + (88 if narrow else 79)), 150)

    def draw_discards(self, ui: Frame, box: Box, p: Picture, seat: int, beside: bool) -> None:
        """Draw a seat's discards, and leave room for its hand if that lies `beside` them."""
        narrow = box.w < _NARROW
        width, margin = (54, 12) if narrow else (62, 16)
        for_hand = 0 if narrow or not beside else 132 if box.w > _WIDE else 92
        room, left = box.w - 2 * margin - width - for_hand, box.x + margin + width / 2
        step = min(width + 5, room / max(len(p.discards[seat]) - 1, 1))
        for index, held in enumerate(p.discards[seat]):
            if held != p.on_stage:
                pose = Pose(left + step * index, box.y + 132 + 4 * narrow, width)
                face = self.small(held.card, held.forced)
                self.sprites.show(ui, held.key, face, pose, Effects(seat in p.out))

    def draw_hand(
        self, ui: Frame, box: Box, p: Picture, seat: int, faces: list[int], pile: Pose | None
    ) -> None:
        """Draw a seat's hand. `faces` has NO_CARD for each card that shows its back."""
        narrow = box.w < _NARROW
        x, y = (box.right - 32, box.y + 47) if narrow else (box.right - 44, box.y + 132)
        width = 40 if narrow else 56
        step = 14 if narrow else 60 if box.w > _WIDE else 26
        for index, (held, card) in enumerate(zip(p.hands[seat], faces, strict=True)):
            pose = Pose(x - (len(faces) - 1 - index) * step, y, width)
            ring = GOLD if seat in p.glimpse and card != NO_CARD else None
            delay = 0 if p.log else 0.06 * seat
            self.sprites.show(ui, held.key, self.small(card), pose, Effects(ring=ring), pile, delay)

    def draw_rival(self, ui: Frame, box: Box, p: Picture, seat: int, pile: Pose | None) -> None:
        """Draw a rival's cards as the viewer knows them, and who knows whose card."""
        aids, known = self.viewer.prefers(table.AIDS), table.known_card(p, self.viewer, seat)
        faces = [NO_CARD if index else known for index in range(len(p.hands[seat]))]
        self.draw_hand(ui, box, p, seat, faces, pile)
        if not faces or not aids or p.ended or self.viewer.me in p.out:
            return
        narrow, knows_mine = box.w < _NARROW, p.view.knows_mine[0, seat]
        if not narrow and (knows_mine or known != NO_CARD):
            text, colour = (table.KNOWS_YOURS, CORAL) if knows_mine else (table.YOU_KNOW, PALE_GOLD)
            at = box.right - 16, box.y + 79
            ui.text(self.viewer.say(text), at, LABEL, colour, "right", box.w - 170)
        if knows_mine:
            eye = (box.right - 14, box.y + 76) if narrow else (box.right - 16, box.y + 104)
            ui.disc(eye, 24, CRIMSON, ui.theme.panel, 2)
            ui.icon("eye", eye, PAPER, 15)
