"""This module draws what all Jass games share: four seats, their cards and the trick.

`p` is the picture, which says what the viewer sees. A seat's `place` counts from the viewer, who
sits at the bottom. Cards are drawn as sprites, so they glide when their place changes.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from cardtable.art.theme import GOLD, INK, MINT, ON_FELT, PALE_GOLD, PAPER, STRONG
from cardtable.engine.telling import HINT, Turn
from cardtable.games.jass.cards import CARD_NAMES, card_of
from cardtable.games.jass.telling.story import PictureT, TrickPicture
from cardtable.games.jass.telling.teller import AnyJassTeller, ViewT
from cardtable.games.jass.telling.words import sorted_hand
from cardtable.ui.board import BAR, Board, Mark, Scenery
from cardtable.ui.drawings.jass import felt, layout, panels, whereabouts
from cardtable.ui.drawings.jass.faces import Card
from cardtable.ui.drawings.jass.layout import Layout
from cardtable.ui.kit.canvas import Box, Point, around
from cardtable.ui.kit.cards import Back, Face, Finish, Spot, draw_card
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import bubble, chip
from cardtable.ui.portraits import badge

TellerT = TypeVar("TellerT", bound=AnyJassTeller)
_BACK = Back("jass/back")


class TrickBoard(Board[TellerT, ViewT, PictureT]):
    """Draws a Jass table. A subclass adds its scores, and what it asks before the first card."""

    theme = ON_FELT
    shown: ClassVar[Sequence[tuple[int, int]]]
    """These are the cards on the menu's tile, as suit and rank."""
    beside: ClassVar[float] = 0
    """A score sheet at the right takes this width from the table."""

    def face(self, card: int) -> Face:
        return Card.of(card, self.viewer)

    def deck(self) -> list[Face]:
        return [self.face(card) for card in range(len(CARD_NAMES))]

    def showpiece(self) -> list[Face]:
        return [self.face(card_of(*card)) for card in self.shown]

    def places(self, ui: Frame) -> Layout:
        """Return the table's layout in this window."""
        area = Box(0, 0, ui.area.w - self.beside, ui.area.h)
        return layout.at_table(area, ui.flat, narrow=self.beside > 0)

    def sheet_place(self, ui: Frame) -> Box:
        """Return the box of the score sheet beside the table."""
        return Box(ui.area.right - self.beside, BAR + 20, self.beside - 24, ui.area.h - BAR - 44)

    def draw_table(
        self, ui: Frame, p: PictureT, turn: Turn[ViewT] | None, raised: Collection[int] = ()
    ) -> None:
        """Draw all that the games share. The `raised` cards of the viewer's hand stand out."""
        teller, viewer, places = self.teller, self.viewer, self.places(ui)
        felt.draw_cloth(ui, places, carpet=True)
        if (contract := teller.contract(p)).sign or not self.beside:
            # A question in the middle of a narrow table would cover its corner.
            if not (self.beside and turn and not p.playing):
                panels.draw_contract_panel(ui, (24, BAR + 20), contract)
            else:
                panels.draw_small_contract(ui, (24, BAR + 20), contract)
        if p.last_trick:
            under = Box(places.plates[3].x, places.plates[3].bottom + 10, 176, 132)
            box = under if self.beside else Box(24, ui.area.bottom - 192, 232, 168)
            panels.draw_last_trick(ui, box, p, viewer)
        self.sprites.begin(ui)
        for seat in range(4):
            plate = places.plates[place := viewer.place(seat)]
            if place:
                self._draw_backs(ui, places, p, seat)
            if turn and not place:
                detail = teller.doing(p, seat) if self.beside else teller.choices(turn.view)
                if p.playing or not self.beside:
                    panels.draw_your_turn(ui, plate, viewer, detail)
            else:
                panels.draw_plate(ui, plate, viewer, seat, teller.doing(p, seat), p.turn == seat)
        playing = turn if p.playing else None
        if playing:
            ui.dashed(box := places.trick[0].box.inflate(-8, -12), GOLD)
            text = "" if self.trick_is_covered(ui, p) else teller.prompt(p, playing.view)
            ui.paragraph(text, box.inflate(-10, -10), STRONG, PALE_GOLD, "centre", middle=True)
        self._draw_trick(ui, places, p)
        self._draw_hand(ui, places, p, playing, raised)
        if (playing or not turn) and (said := teller.remark(p)):
            bubble(ui, said[1], self.plate(ui, said[0]))

    def trick_is_covered(self, ui: Frame, p: PictureT) -> bool:
        """Return whether the game lays a panel over the trick."""
        return False

    def _draw_backs(self, ui: Frame, places: Layout, p: TrickPicture, seat: int) -> None:
        spots = places.hands[self.viewer.place(seat)].spots(p.cards_held(seat))
        for index, spot in enumerate(spots):
            origin = None if p.log else Spot(*places.centre, spot.width)
            self.sprites.show(ui, (seat, index), _BACK, spot, origin=origin, delay=0.04 * index)

    def _draw_trick(self, ui: Frame, places: Layout, p: TrickPicture) -> None:
        for played in p.trick:
            place, taker = self.viewer.place(played.seat), p.trick[-1].taker
            spot, held = places.trick[place], places.hands[place]
            if p.gathering:
                spot = Spot(*places.hands[self.viewer.place(taker)].centre, spot.width, 0, 0)
            winning = played.seat == taker and len(p.trick) > 1 and not p.gathering
            face, finish = self.face(played.card), Finish(ring=GOLD if winning else None)
            self.sprites.show(ui, played.card, face, spot, finish, Spot(*held.centre, held.width))

    def _draw_hand(
        self,
        ui: Frame,
        places: Layout,
        p: TrickPicture,
        turn: Turn[ViewT] | None,
        raised: Collection[int],
    ) -> None:
        cards = sorted_hand(self.viewer, p.hand, p.contract)
        spots = dict(zip(cards, places.hands[0].spots(len(cards)), strict=True))
        legal = [card for card in cards if turn and turn.view.legal[0, card]]
        if turn:
            ui.controls.prefer(("move", legal[0] if turn.hint is None else turn.hint), turn.view)
        for index, (card, spot) in enumerate(spots.items()):
            key, allowed = ("move", card), card in legal
            if turn:
                refuse = partial(self.refuse, turn, card, card)
                action = partial(turn.play, card) if allowed else refuse
                reach = spot.box.union(spot.box.move(0, -16))
                ui.controls.add(Control(key, reach, action, allowed, "hand", spot.angle))
            lifted = card in raised or (allowed and ui.focused(key))
            blocked = bool(turn) and not allowed
            spot = spot._replace(y=spot.y - 16 * lifted + 8 * blocked + 7 * bool(raised))
            finish = Finish(blocked, GOLD if lifted else None)
            origin = None if p.log else Spot(*places.centre, spot.width * 0.6)
            face = self.face(card)
            self.sprites.show(ui, card, face, spot, finish, origin, 0.04 * index)
        for card, spot in spots.items() if turn else ():
            assert turn
            top = spot.x - 16, spot.box.top - 22
            if card == turn.hint:
                chip(ui, self.viewer.say(HINT), top, MINT)
            if card == turn.refused:
                bubble(ui, turn.refusal(card), (top[0], top[1] + 26))

    def button_place(self, ui: Frame, slot: int) -> Box:
        if self.beside:
            return Box(ui.area.right - self.beside - 224, BAR + 72 - 52 * slot, 200, 44)
        return Box(ui.area.right - 256, ui.area.bottom - 68 - 52 * slot, 232, 44)

    def plate(self, ui: Frame, seat: int) -> Point:
        plate = self.places(ui).plates[self.viewer.place(seat)]
        return plate.centerx, plate.y - 4

    def draw_replay(
        self, ui: Frame, area: Box, picture: PictureT, scenery: Scenery[ViewT, PictureT]
    ) -> None:
        p, viewer, places = picture, self.viewer, layout.in_replay(area, ui.flat)
        self._draw_small_table(ui, places, p, (area.x + 16, area.y + 12))
        self.sprites.begin(ui)
        if p.turn >= 0 and p.playing:
            ui.dashed(places.trick[viewer.place(p.turn)].box.inflate(-4, -4), "#5E9A86")
        for seat in range(4):
            plate = places.plates[viewer.place(seat)]
            badge(ui, viewer, seat, (plate.x + 12, plate.centery), 24)
            colour, at = PALE_GOLD if p.turn == seat else PAPER, (plate.x + 30, plate.centery)
            ui.text(viewer.name(seat), at, STRONG, colour, width=plate.w - 32)
            if seat == viewer.me:
                view = scenery.view if p.playing else None
                self._draw_open(ui, places, p, seat, view, scenery.marks)
            elif scenery.everyone:
                self._draw_open(ui, places, scenery.everyone[seat], seat, None, {})
            else:
                self._draw_backs(ui, places, p, seat)
        self._draw_trick(ui, places, p)
        if said := self.teller.remark(p):
            x, y = places.hands[viewer.place(said[0])].centre
            bubble(ui, said[1], (x, y - (56 if said[0] == viewer.me else 10)))

    def draw_lesson(
        self, ui: Frame, area: Box, picture: PictureT, scenery: Scenery[ViewT, PictureT]
    ) -> None:
        p, viewer, places = picture, self.viewer, layout.in_lesson(area, ui.flat)
        self._draw_small_table(ui, places, p, (area.x + 16, area.y + 16))
        if p.last_trick:
            panels.draw_last_trick(ui, Box(area.right - 220, area.y + 8, 204, 140), p, viewer)
        self.sprites.begin(ui)
        for seat in map(viewer.seat_at, range(1, 4)):
            self._draw_backs(ui, places, p, seat)
            plate = places.plates[viewer.place(seat)]
            panels.draw_plate(ui, plate, viewer, seat, self.teller.doing(p, seat), False)
        badge(ui, viewer, viewer.me, places.plates[0].center, 56, GOLD)
        if p.playing and p.turn == viewer.me:
            ui.dashed(places.trick[0].box.inflate(-4, -4), GOLD)
        self._draw_open(
            ui, places, p, viewer.me, scenery.view if p.playing else None, scenery.marks
        )
        self._draw_trick(ui, places, p)

    def _draw_small_table(self, ui: Frame, places: Layout, p: PictureT, corner: Point) -> None:
        felt.draw_cloth(ui, places, carpet=False)
        panels.draw_contract_chip(ui, corner, contract := self.teller.contract(p))
        score = " · ".join(f"{name} {points}" for name, points in contract.figures)
        ui.text(score, (corner[0] + 12, corner[1] + 66), STRONG, ui.theme.quiet, width=200)

    def _draw_open(
        self,
        ui: Frame,
        places: Layout,
        p: TrickPicture,
        seat: int,
        view: ViewT | None,
        marks: Mapping[int, Mark],
    ) -> None:
        """Draw a seat's cards face up with their labels. A `view` dims the illegal ones."""
        cards = sorted_hand(self.viewer, p.hand, p.contract)
        spots = places.hands[self.viewer.place(seat)].spots(len(cards))
        for card, spot in zip(cards, spots, strict=True):
            mark = marks.get(card)
            blocked = view is not None and not view.legal[0, card]
            finish = Finish(blocked, mark.colour if mark else None)
            self.sprites.show(ui, card, self.face(card), spot, finish)
            if mark:
                chip(ui, mark.word, spot.box.midbottom, mark.colour, most=76)

    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        if move < len(CARD_NAMES):
            draw_card(ui, self.face(move), Spot(*box.center, round(box.h / 1.55)))
        elif sign := self.teller.sign(move):
            ui.art(sign, around(box.center, 34))
        else:
            ui.icon("arrow", box.center, INK, 28)

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[PictureT]
    ) -> None:
        whereabouts.draw_whereabouts(ui, box, chances, everyone, self.viewer)
