"""This module draws the table of Schieber, the Jass for two teams with a choice of trumps."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from cardtable.engine.telling import Turn
from cardtable.games.jass.cards import ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES
from cardtable.games.jass.course.display import Display, Listing
from cardtable.games.jass.partnership.state import View
from cardtable.games.jass.schieber.telling.slate import hands as listed_hands
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.teller import SchieberTeller
from cardtable.ui.board import BAR, LessonContext, ReplayContext
from cardtable.ui.drawings.jass import layout, melds, slate
from cardtable.ui.drawings.jass.calling import draw_calls
from cardtable.ui.drawings.jass.teams import TeamBoard
from cardtable.ui.kit import Box, Control, Frame, around


class SchieberBoard(TeamBoard[SchieberTeller, View, Picture]):
    """Adds the melds beside the seats, and a score slate that opens into a list of hands."""

    band = "#0F332A"
    menu_card_ids = (HEARTS, ACE), (DIAMONDS, QUEEN), (SPADES, JACK), (CLUBS, KING)
    _listing: int | None = None
    """The open list is scrolled back by this many hands. It is None while the list is closed."""
    _hidden = 0

    def draw(self, ui: Frame, picture: Picture, turn: Turn[View] | None) -> None:
        p, viewer, places = picture, self.viewer, self.places(ui)
        self.draw_table(ui, p, turn)
        box = Box(ui.area.right - 300, BAR + 20, 276, 204)
        slate.draw_slate(ui, box, p, self.teller, goal=not self.single_hand)
        ui.control(Control("slate", box, self._open_or_close, harmless=True), 14)
        ui.controls.shortcuts[pygame.K_l] = self._open_or_close
        for seat in range(4):
            plate = places.plates[place := viewer.place(seat)]
            beside = (plate.right + 8, plate.centery), (plate.x + 8, plate.y - 20)
            at = {2: beside[0], 0: beside[1]}.get(place, (plate.x + 8, plate.bottom + 20))
            melds.draw_claims(ui, p, viewer, seat, at)
        if turn and not p.playing:
            draw_calls(ui, places.centre, turn, viewer)
        if self.trick_is_covered(ui, p):
            melds.draw_melds(ui, places.centre, p, viewer)
        if self._listing is not None:
            self._hidden = len(hands := listed_hands(p, viewer)) - slate.LISTED
            slate.draw_hands(ui, (box.right, box.bottom + 8), hands, viewer, self._listing)
            ui.controls.add(Control("hands", ui.area, self.cancel, focusable=False, harmless=True))

    def trick_is_covered(self, ui: Frame, p: Picture) -> bool:
        asked = any(ui.hovered(key) or ui.focused(key) for key in melds.CHIPS)
        # Without the last trick, nothing that has left the table can be looked at again.
        return p.shows_melds or (asked and bool(p.melds and p.last_trick))

    def shown_cards(self, picture: Picture) -> list[tuple[str, Sequence[int]]]:
        name, say = self.viewer.name, self.viewer.say
        return [
            (f"{name(seat)} · {say('Meld {points}', points=meld.points)}", meld.cards)
            for seat, own in enumerate(picture.melds)
            for meld in own
        ]

    def _open_or_close(self) -> None:
        self._listing = 0 if self._listing is None else None

    def scroll(self, steps: int) -> None:
        if self._listing is not None:
            self._listing = max(min(self._listing - steps, self._hidden), 0)

    def cancel(self) -> bool:
        was_open, self._listing = self._listing is not None, None
        return was_open

    def draw_course(
        self, ui: Frame, side: Box, area: Box, display: Display, turn: Turn[View] | None
    ) -> None:
        super().draw_course(ui, side, area, display, turn)
        p, places = display.picture, layout.in_course(area, ui.flat, len(display.labels))
        if isinstance(display.aid, Listing) and display.aid.slate:
            slate.draw_slate(ui, around(places.centre, 276, 204), p, self.teller, display.solved)
        # Only the announcements are shown, since the melds that score would give an answer away.
        announced = replace(p, melds=())
        for seat, plate in enumerate(places.plates):
            at = (plate.right + 8, plate.centery) if seat == 2 else (plate.x + 8, plate.bottom + 18)
            melds.draw_claims(ui, announced, self.viewer, seat, at)

    def draw_lesson(
        self, ui: Frame, area: Box, picture: Picture, context: LessonContext[View]
    ) -> None:
        super().draw_lesson(ui, area, picture, context)
        places = layout.in_lesson(area, ui.flat)
        for place, plate in enumerate(places.plates):
            seat = self.viewer.seat_at(place)
            at = {
                0: (area.x + 16, area.bottom - 212),
                2: (plate.x - 170, plate.bottom - 12),
            }.get(place, (plate.x + 8, plate.bottom + 20 + 28 * (seat in context.tags)))
            melds.draw_claims(ui, picture, self.viewer, seat, at)
        if self.trick_is_covered(ui, picture):
            melds.draw_melds(ui, places.centre, picture, self.viewer)

    def draw_replay(
        self, ui: Frame, area: Box, picture: Picture, context: ReplayContext[View, Picture]
    ) -> None:
        super().draw_replay(ui, area, picture, context)
        if picture.shows_melds:
            melds.draw_melds(ui, layout.in_replay(area, ui.flat).centre, picture, self.viewer)


BOARD = SchieberBoard
