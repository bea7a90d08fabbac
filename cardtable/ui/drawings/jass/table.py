"""This module draws what all Jass games share: four seats, their cards and the trick.

`p` is the picture, which says what the viewer sees. A seat's `place` counts from the viewer, who
sits at the bottom. Cards are drawn as sprites, so they glide when their place changes.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from pygame import Vector2

from cardtable.art.theme import BUTTON, GOLD, INK, MINT, ON_FELT, PALE_GOLD, PAPER, STRONG
from cardtable.engine.telling import HINT, YOUR_TURN, Turn
from cardtable.games.jass.cards import CARD_NAMES, card_of
from cardtable.games.jass.course.display import Display
from cardtable.games.jass.telling.story import PictureT, TrickPicture
from cardtable.games.jass.telling.teller import AnyJassTeller, ViewT
from cardtable.games.jass.telling.words import sorted_hand
from cardtable.presenter.analysis.presenter import AnalysisPresenter
from cardtable.ui.board import BAR, Board, LessonContext, MoveLabel, ReplayContext
from cardtable.ui.drawings.jass import analysis, background, course, layout, panels
from cardtable.ui.drawings.jass.faces import Card
from cardtable.ui.drawings.jass.layout import Layout
from cardtable.ui.kit import Box, Control, Effects, Face, Frame, Point, Pose, around, columns
from cardtable.ui.kit.cards import Back, draw_card
from cardtable.ui.kit.widgets import bubble, chance_cell, chip
from cardtable.ui.portraits import draw_avatar

TellerT = TypeVar("TellerT", bound=AnyJassTeller)
_BACK = Back("jass/back")


class TrickBoard(Board[TellerT, ViewT, PictureT]):
    """Draws a Jass table. A subclass adds its scores, and what it asks before the first card."""

    theme = ON_FELT
    menu_card_ids: ClassVar[Sequence[tuple[int, int]]]
    """These are the cards on the menu's tile, as suit and rank."""
    sheet_width: ClassVar[float] = 0
    """A score sheet at the right takes this width from the table."""

    def face(self, card: int) -> Face:
        return Card.of(card, self.viewer)

    def deck(self) -> list[Face]:
        return [self.face(card) for card in range(len(CARD_NAMES))]

    def menu_cards(self) -> list[Face]:
        return [self.face(card_of(*card)) for card in self.menu_card_ids]

    def places(self, ui: Frame) -> Layout:
        """Return the table's layout in this window."""
        area = Box(0, 0, ui.area.w - self.sheet_width, ui.area.h)
        return layout.at_table(area, ui.flat, narrow=self.sheet_width > 0)

    def sheet_box(self, ui: Frame) -> Box:
        """Return the box of the score sheet beside the table."""
        left = ui.area.right - self.sheet_width
        return Box(left, BAR + 20, self.sheet_width - 24, ui.area.h - BAR - 44)

    def draw_table(
        self, ui: Frame, p: PictureT, turn: Turn[ViewT] | None, raised: Collection[int] = ()
    ) -> None:
        """Draw all that the games share. The `raised` cards of the viewer's hand stand out."""
        teller, viewer, places = self.teller, self.viewer, self.places(ui)
        background.draw_background(ui, places, mat=True)
        if (contract := teller.contract(p)).sign or not self.sheet_width:
            # A question in the middle of a narrow table would cover its corner.
            if not (self.sheet_width and turn and not p.playing):
                panels.draw_contract_panel(ui, (24, BAR + 20), contract)
            else:
                panels.draw_small_contract(ui, (24, BAR + 20), contract)
        if p.last_trick:
            under = Box(places.plates[3].x, places.plates[3].bottom + 10, 176, 132)
            box = under if self.sheet_width else Box(24, ui.area.bottom - 192, 232, 168)
            panels.draw_last_trick(ui, box, p, viewer)
        self.sprites.begin(ui)
        for seat in range(4):
            plate = places.plates[place := viewer.place(seat)]
            if place:
                self._draw_backs(ui, places, p, seat)
            if turn and not place:
                detail = teller.doing(p, seat) if self.sheet_width else teller.choices(turn.view)
                if p.playing or not self.sheet_width:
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
            bubble(ui, said[1], self.bubble_anchor(ui, said[0]))

    def trick_is_covered(self, ui: Frame, p: PictureT) -> bool:
        """Return whether the game lays a panel over the trick."""
        return False

    def _draw_backs(self, ui: Frame, places: Layout, p: TrickPicture, seat: int) -> None:
        poses = places.hands[self.viewer.place(seat)].poses(p.cards_held(seat))
        for index, pose in enumerate(poses):
            origin = None if p.log else Pose(*places.centre, pose.width)
            self.sprites.show(ui, (seat, index), _BACK, pose, origin=origin, delay=0.04 * index)

    def _draw_trick(self, ui: Frame, places: Layout, p: TrickPicture) -> None:
        for played in p.trick:
            place, taker = self.viewer.place(played.seat), p.trick[-1].taker
            pose, held = places.trick[place], places.hands[place]
            if p.gathering:
                pose = Pose(*places.hands[self.viewer.place(taker)].centre, pose.width, 0, 0)
            winning = played.seat == p.shown_winner and not p.gathering
            face, effects = self.face(played.card), Effects(ring=GOLD if winning else None)
            self.sprites.show(ui, played.card, face, pose, effects, Pose(*held.centre, held.width))

    def _draw_hand(
        self,
        ui: Frame,
        places: Layout,
        p: TrickPicture,
        turn: Turn[ViewT] | None,
        raised: Collection[int],
    ) -> None:
        cards = sorted_hand(self.viewer, p.hand, p.contract)
        poses = dict(zip(cards, places.hands[0].poses(len(cards)), strict=True))
        legal = [card for card in cards if turn and turn.view.legal[0, card]]
        if turn:
            ui.controls.prefer(("move", legal[0] if turn.hint is None else turn.hint), turn.view)
        for index, (card, pose) in enumerate(poses.items()):
            key, allowed = ("move", card), card in legal
            if turn:
                refuse = partial(self.refuse, turn, card, card)
                action = partial(turn.play, card) if allowed else refuse
                reach = pose.box.union(pose.box.move(0, -16))
                ui.controls.add(Control(key, reach, action, allowed, "hand", pose.angle))
            lifted = card in raised or (allowed and ui.focused(key))
            blocked = bool(turn) and not allowed
            pose = pose._replace(y=pose.y - 16 * lifted + 8 * blocked + 7 * bool(raised))
            effects = Effects(blocked, GOLD if lifted else None)
            origin = None if p.log else Pose(*places.centre, pose.width * 0.6)
            face = self.face(card)
            self.sprites.show(ui, card, face, pose, effects, origin, 0.04 * index)
            if self.marks_cards and (mark := self.teller.mark(p, card)):
                self._draw_mark(ui, pose, *mark)
        if not turn:
            return
        for card, pose in poses.items():
            top = pose.x - 16, pose.box.top - 22 - 26 * self.marks_cards
            if card == turn.hint:
                chip(ui, self.viewer.say(HINT), top, MINT)
            if card == turn.refused:
                bubble(ui, turn.refusal(card), (top[0], top[1] + 26))

    def _draw_mark(self, ui: Frame, pose: Pose, is_trump: bool, points: str) -> None:
        """Draw a card's points above its visible corner, on gold with a crown if it is a trump."""
        corner = Vector2(-pose.width / 4, -pose.box.h / 2 - 18).rotate(pose.angle) + pose.centre
        fill, icon = (GOLD, "crown") if is_trump else (PAPER, None)
        chip(ui, points, (corner.x, corner.y), fill, icon=icon)

    def draw_course(
        self, ui: Frame, side: Box, area: Box, display: Display, turn: Turn[ViewT] | None
    ) -> None:
        p, places = display.picture, layout.in_course(area, ui.flat, len(display.labels))
        background.draw_background(ui, places, mat=False)
        self.sprites.begin(ui)
        for seat, text in display.plates.items():
            self._draw_backs(ui, places, p, seat)
            panels.draw_plate(ui, places.plates[seat], self.viewer, seat, text, on_turn=False)
        course.draw_table(ui, self, places, display, turn)
        course.draw_aid(ui, side, self, display)
        if (said := self.teller.remark(p)) and said[0] != self.viewer.me and not p.trick:
            bubble(ui, said[1], places.plates[said[0]].move(0, 4).midbottom, below=True)

    def button_box(self, ui: Frame, slot: int) -> Box:
        if self.sheet_width:
            return Box(ui.area.right - self.sheet_width - 224, BAR + 72 - 52 * slot, 200, 44)
        return Box(ui.area.right - 256, ui.area.bottom - 68 - 52 * slot, 232, 44)

    def bubble_anchor(self, ui: Frame, seat: int) -> Point:
        plate = self.places(ui).plates[self.viewer.place(seat)]
        return plate.centerx, plate.y - 4

    def draw_replay(
        self, ui: Frame, area: Box, picture: PictureT, context: ReplayContext[ViewT, PictureT]
    ) -> None:
        p, viewer, places = picture, self.viewer, layout.in_replay(area, ui.flat)
        self._draw_small_table(ui, places, p, (area.x + 16, area.y + 12))
        self.sprites.begin(ui)
        if p.turn >= 0 and p.playing:
            ui.dashed(places.trick[viewer.place(p.turn)].box.inflate(-4, -4), "#5E9A86")
        for seat in range(4):
            plate = places.plates[viewer.place(seat)]
            draw_avatar(ui, viewer, seat, (plate.x + 12, plate.centery), 24)
            colour, at = PALE_GOLD if p.turn == seat else PAPER, (plate.x + 30, plate.centery)
            ui.text(viewer.name(seat), at, STRONG, colour, width=plate.w - 32)
            if seat == viewer.me:
                view = context.view if p.playing else None
                self._draw_open(ui, places, p, seat, view, context.marks)
            elif context.everyone:
                self._draw_open(ui, places, context.everyone[seat], seat, None, {})
            else:
                self._draw_backs(ui, places, p, seat)
        self._draw_trick(ui, places, p)
        if said := self.teller.remark(p):
            x, y = places.hands[viewer.place(said[0])].centre
            bubble(ui, said[1], (x, y - (56 if said[0] == viewer.me else 10)))

    def draw_lesson(
        self, ui: Frame, area: Box, picture: PictureT, context: LessonContext[ViewT]
    ) -> None:
        p, viewer, places = picture, self.viewer, layout.in_lesson(area, ui.flat)
        self._draw_small_table(ui, places, p, (area.x + 16, area.y + 16))
        if p.last_trick:
            panels.draw_last_trick(ui, Box(area.right - 220, area.y + 16, 204, 140), p, viewer)
        self.sprites.begin(ui)
        for seat in map(viewer.seat_at, range(1, 4)):
            self._draw_backs(ui, places, p, seat)
            plate, lit = places.plates[viewer.place(seat)], seat == context.lit_seat
            panels.draw_plate(ui, plate, viewer, seat, self.teller.role(p, seat), lit)
            if tag := context.tags.get(seat):
                chip(ui, tag, (plate.centerx, plate.bottom + 20), GOLD, most=212)
        x, y = places.centre
        if p.trick:
            ui.dashed(places.trick[0].box.inflate(-4, -4), GOLD)
        else:
            draw_avatar(ui, viewer, viewer.me, (x, y - 14), 56, GOLD)
            text = self.teller.prompt(p, context.view) if p.playing else viewer.say(YOUR_TURN)
            ui.text(text, (x, y + 32), BUTTON, PALE_GOLD, "centre", 180)
        if tag := context.tags.get(viewer.me):
            chip(ui, tag, (x, area.bottom - 212), GOLD)
        view = context.view if p.playing else None
        self._draw_open(ui, places, p, viewer.me, view, context.marks, lift=20)
        self._draw_trick(ui, places, p)

    def draw_analysis(self, ui: Frame, area: Box, presenter: AnalysisPresenter) -> None:
        analysis.draw_analysis(ui, area, presenter, self.sprites)

    def _draw_small_table(self, ui: Frame, places: Layout, p: PictureT, corner: Point) -> None:
        background.draw_background(ui, places, mat=False)
        panels.draw_contract_chip(ui, corner, contract := self.teller.contract(p))
        score = " · ".join(f"{name} {points}" for name, points in contract.figures)
        ui.text(score, (corner[0] + 12, corner[1] + 66), STRONG, ui.theme.quiet, width=200)
        # The chip has room only for the call, and not for a push before it.
        before = contract.source.rpartition(" · ")[0]
        ui.text(before, (corner[0] + 12, corner[1] + 86), STRONG, ui.theme.quiet, width=200)

    def _draw_open(
        self,
        ui: Frame,
        places: Layout,
        p: TrickPicture,
        seat: int,
        view: ViewT | None,
        marks: Mapping[int, MoveLabel],
        lift: float = 0,
    ) -> None:
        """Draw a seat's cards face up with their labels, which `lift` a card so far.

        A `view` dims the illegal ones.
        """
        cards = sorted_hand(self.viewer, p.hand, p.contract)
        poses = places.hands[self.viewer.place(seat)].poses(len(cards))
        for card, pose in zip(cards, poses, strict=True):
            mark = marks.get(card)
            blocked = view is not None and not view.legal[0, card]
            effects = Effects(blocked, mark.colour if mark else None)
            raised = pose._replace(y=pose.y - lift) if mark else pose
            self.sprites.show(ui, card, self.face(card), raised, effects)
            if mark:
                chip(ui, mark.word, pose.box.midbottom, mark.colour, most=92)

    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        if move < len(CARD_NAMES):
            draw_card(ui, self.face(move), Pose(*box.center, round(box.h / 1.55)))
        elif sign := self.teller.sign(move):
            ui.art(sign, around(box.center, 34))
        else:
            ui.icon("arrow", box.center, INK, 28)

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[PictureT]
    ) -> None:
        """Draw a grid of the hidden cards by the other seats."""
        viewer = self.viewer
        others = [(viewer.me + step) % 4 for step in (1, 2, 3)]
        hidden = sorted(card for seat in others for card in everyone[seat].hand)
        across = 14 if box.w > 900 else 9
        for line, start in enumerate(range(0, len(hidden), across)):
            top = box.y + 196 * line
            places = columns(Box(box.x + 96, top, box.w - 96, 26), across, 4)
            for card, place in zip(hidden[start:], places, strict=False):
                draw_card(ui, self.face(card), Pose(place.centerx, top + 42, 54))
                for row, seat in enumerate(others):
                    cell = place.move(0, 92 + 29 * row)
                    chance_cell(ui, cell, chances[seat][card], card in everyone[seat].hand)
            for row, seat in enumerate(others):
                ui.text(viewer.name(seat), (box.x, top + 105 + 29 * row), STRONG, INK, width=90)
