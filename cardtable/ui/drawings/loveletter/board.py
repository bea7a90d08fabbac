"""This module lays out the Love Letter table, and turns a player's choices into controls.

The rivals' panels stand in a row, above the stage, where the card in play is shown. `p` is the
picture, which says what the viewer sees. A `Choice` is a move being put together in steps: the
card, its target, and a guess. A target's offset counts seats from the viewer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from cardtable.art.loveletter import face
from cardtable.art.theme import CRIMSON, GOLD, INK, MINT, ON_VELVET, PALE_GOLD, PAPER, STRONG, Style
from cardtable.engine.telling import HINT, Turn
from cardtable.games.loveletter.rules.cards import BARON, MOVES, NO_CARD, PRINCESS
from cardtable.games.loveletter.rules.view import View
from cardtable.games.loveletter.telling import story, table
from cardtable.games.loveletter.telling.choice import CANCEL, CHOOSE, Choice
from cardtable.games.loveletter.telling.story import Picture
from cardtable.games.loveletter.telling.teller import LoveLetterTeller
from cardtable.games.loveletter.telling.words import card_name
from cardtable.ui.board import BAR, Board, LessonContext, ReplayContext
from cardtable.ui.drawings.loveletter import background, lesson, result, sidebar
from cardtable.ui.drawings.loveletter.choosing import draw_choice
from cardtable.ui.drawings.loveletter.faces import BACK, Card, draw_portrait
from cardtable.ui.drawings.loveletter.seats import PANEL_HEIGHT, Seats
from cardtable.ui.kit import Box, Control, Effects, Face, Frame, Point, Pose, around, columns
from cardtable.ui.kit.cards import draw_card
from cardtable.ui.kit.widgets import bubble, button, chance_cell, chip
from cardtable.ui.log import Log
from cardtable.ui.portraits import draw_avatar


class LoveLetterBoard(Board[LoveLetterTeller, View, Picture]):
    """Draws the seats, the stage, the viewer's hand and a sidebar."""

    theme, band = ON_VELVET, ON_VELVET.panel

    def __init__(self, teller: LoveLetterTeller) -> None:
        super().__init__(teller)
        self.game = teller.game
        self.log = Log()

    @property
    def seats(self) -> Seats:
        """Return what draws the players' panels."""
        target = 0 if self.single_hand else self.game.target
        return Seats(self.game, self.viewer, self.sprites, target)

    def face(self, card: int) -> Face:
        return Card(face(card, self.game.edition, self.viewer))

    def small_face(self, card: int) -> Face:
        return self.seats.small(card)

    def deck(self) -> list[Face]:
        cards = [card for card, copies in enumerate(self.game.edition.copies) if copies]
        return [each(card) for each in (self.face, self.small_face) for card in cards]

    def menu_cards(self) -> list[Face]:
        return [self.face(BARON), self.face(PRINCESS), BACK]

    def _panels(self, ui: Frame) -> dict[int, Box]:
        """Return the box of each seat's panel."""
        players, me = self.game.players, self.viewer.me
        row = Box(24, BAR + 20, ui.area.w - sidebar.WIDTH - 48, PANEL_HEIGHT)
        row.inflate_ip(min(420 * (players - 1) - row.w, 0), 0)
        rivals = [(me + step) % players for step in range(1, players)]
        mine = Box(24, ui.area.bottom - 24 - PANEL_HEIGHT, 284, PANEL_HEIGHT)
        return dict(zip(rivals, columns(row, players - 1, 12), strict=True)) | {me: mine}

    def draw(self, ui: Frame, picture: Picture, turn: Turn[View] | None) -> None:
        p, me, panels, area = picture, self.viewer.me, self._panels(ui), ui.area
        choice = turn if isinstance(turn, Choice) else None
        right = area.right - sidebar.WIDTH
        stage = Box(232, area.centery - 124, right - 256, 216)
        background.draw_background(ui)
        bar = Box(right, BAR, sidebar.WIDTH, area.h - BAR)
        sidebar.draw_sidebar(ui, bar, p, self.game.edition, self.viewer, self.log)
        pile = background.draw_pile(ui, (76, stage.y + 86), 96, p, self.seats)
        for seat, box in panels.items():
            self.seats.draw_panel(ui, box, p, seat)

        self.sprites.begin(ui)
        for seat, box in panels.items():
            self.seats.draw_discards(ui, box, p, seat, beside=seat != me)
            if seat != me:
                self.seats.draw_rival(ui, box, p, seat, pile)
        for held in p.returning:
            self.sprites.show(ui, held.key, BACK, pile._replace(opacity=0))
        self._draw_stage(ui, stage, p, choice)
        self._draw_hand(ui, (right / 2 + 16, area.bottom - 146), p, choice, pile)
        if choice:
            self._draw_targets(ui, panels, choice)
            draw_choice(ui, stage, choice)

    def _draw_stage(self, ui: Frame, box: Box, p: Picture, choice: Choice | None) -> None:
        text, place = table.latest(p, self.viewer), box.inflate(-80, -90).move(-40, -20)
        if p.on_stage:
            pose = Pose(box.x + 110, box.centery, 136)
            self.sprites.show(ui, p.on_stage.key, self.face(p.on_stage.card), pose)
            for card in p.glimpse.values():
                pose = Pose(box.right - 76, box.centery, 136)
                self.sprites.show(ui, "glimpse", self.face(card), pose, Effects(ring=GOLD))
            place = Box(box.x + 204, box.y, box.w - 364, box.h)
            ui.paragraph(text, place, Style(23, serif=True), PAPER, middle=True)
            return
        style, colour = (Style(26, serif=True), PAPER) if p.ended else (Style(16), ui.theme.quiet)
        ui.paragraph(text, place, style, colour, "centre", middle=True)
        if choice and (prompt := choice.prompt()):
            at = place.centerx, box.bottom - 60
            ui.text(prompt, at, Style(26, serif=True), PALE_GOLD, "centre", place.w)
            if choice.card is not None:
                place = around((at[0], at[1] + 42), 132, 36)
                button(ui, "cancel", place, self.viewer.say(CANCEL), choice.cancel)

    def _draw_hand(
        self,
        ui: Frame,
        centre: Point,
        p: Picture,
        choice: Choice | None,
        pile: Pose,
        in_course: bool = False,
    ) -> None:
        hand = p.hands[self.viewer.me]
        step, width = (184, 168) if len(hand) < 3 else (120, 116) if in_course else (138, 132)
        left = centre[0] - step * (len(hand) - 1) / 2
        poses = [Pose(left + step * index, centre[1], width) for index in range(len(hand))]
        picking = choice if choice and not choice.returning else None
        cards = [held.card for held in hand]
        if picking and picking.card is None:
            ui.controls.prefer(("hand", cards.index(picking.safe_card())), picking)
        for index, (held, pose) in enumerate(zip(hand, poses, strict=True)):
            blocked = lifted = False
            if picking:
                key, blocked = ("hand", index), not picking.can_play(held.card)
                action = partial(picking.pick_card, held.card)
                if blocked:
                    action = partial(self.refuse, picking, picking.aimed(held.card), held.key)
                idle = picking.card is None
                ui.controls.add(Control(key, pose.box, action, idle and not blocked, "hand"))
                lifted = ui.focused(key) if idle else index == cards.index(picking.card or 0)
                # A ring at rest would look like advice, so it needs the keyboard or the mouse.
                if in_course and idle:
                    lifted &= ui.controls.by_keyboard or ui.hovered(key)
            effects = Effects(blocked, GOLD if lifted else None)
            pose = pose._replace(y=pose.y - 12 * lifted + 8 * blocked)
            self.sprites.show(ui, held.key, self.face(held.card), pose, effects, pile)
            if picking and picking.hinted and index == cards.index(picking.hinted.card):
                chip(ui, self.viewer.say(HINT), pose.box.midbottom, MINT)
            if blocked and picking and picking.refused is not None:
                bubble(ui, picking.refusal(picking.refused), pose.box.midtop)
        if text := table.known_to(p, self.viewer):
            chip(ui, text, (poses[0].x, poses[0].box.top - 14), CRIMSON, PAPER, "eye", most=230)

    def _draw_targets(self, ui: Frame, panels: Mapping[int, Box], choice: Choice) -> None:
        if choice.card is None or not (offsets := choice.offsets):
            return
        hint = choice.hinted
        hinted = hint.offset if hint and hint.card == choice.card else None
        rival = next(filter(None, offsets), 0)
        ui.controls.prefer(("target", rival if hinted is None else hinted), (choice, choice.card))
        for offset in range(self.game.players):
            key, box = ("target", offset), panels[self.viewer.seat_at(offset)]
            if offset in offsets:
                pick = partial(choice.pick_target, offset)
                ui.control(Control(key, box, pick, row="targets"), 14)
                fill = MINT if offset == hinted else GOLD if ui.focused(key) else PAPER
                text = self.viewer.say(HINT if offset == hinted else CHOOSE)
                chip(ui, text, box.midbottom, fill, icon="target")
            elif offset:
                barred = choice.aimed(choice.card, offset)
                ui.controls.add(Control(key, box, partial(choice.play, barred), focusable=False))
                if ui.hovered(key):
                    ui.tip = choice.refusal(barred), box

    def button_box(self, ui: Frame, slot: int) -> Box:
        return Box(ui.area.right - sidebar.WIDTH - 256, ui.area.bottom - 68 - 52 * slot, 232, 44)

    def bubble_anchor(self, ui: Frame, seat: int) -> Point:
        box = self._panels(ui)[seat]
        return box.centerx, box.y + 120 * (seat != self.viewer.me)

    def scroll(self, steps: int) -> None:
        self.log.scroll(steps)

    def result_height(self, picture: Picture) -> float:
        return 60 + result.ROW * self.game.players

    def draw_result(self, ui: Frame, box: Box, picture: Picture) -> None:
        result.draw_result(ui, box, picture, self.seats)

    def draw_replay(
        self, ui: Frame, area: Box, picture: Picture, context: ReplayContext[View, Picture]
    ) -> None:
        record, everyone, _view, marks = context
        p, me, players = picture, self.viewer.me, self.game.players
        p = replace(p, aside_card=story.set_aside(record)) if everyone else p
        background.draw_background(ui)
        across = 2 if players <= 4 else 3
        row = Box(area.x + 20, area.centery - 160, area.w - 40, PANEL_HEIGHT)
        row.y = min(row.y, area.bottom - 2 * PANEL_HEIGHT - 38)
        below = row.move(0, PANEL_HEIGHT + 22)
        *places, mine = *columns(row, across, 12), *columns(below, across, 12)[::-1]
        rivals = map(self.viewer.seat_at, range(1, players))
        panels = dict(zip(rivals, places, strict=False)) | {me: mine}
        if row.y > area.y + 84:
            pile = background.draw_pile(ui, (area.x + 46, area.y + 46), 44, p, self.seats)
        else:
            pile, text = Pose(*area.topleft, 44), f"{self.viewer.say(table.PILE)}: {p.pile}"
            ui.text(text, (row.x + 4, area.y + 24), STRONG, ui.theme.quiet)
        self.sprites.begin(ui)
        for seat, box in panels.items():
            self.seats.draw_panel(ui, box, p, seat)
        for seat, box in panels.items():
            self.seats.draw_discards(ui, box, replace(p, on_stage=None), seat, beside=True)
            if seat == me or everyone:
                own = (everyone[seat] if everyone else p).hands[seat]
                self.seats.draw_hand(ui, box, p, seat, [held.card for held in own], pile)
            else:
                self.seats.draw_rival(ui, box, p, seat, pile)
        for move, mark in marks.items():
            if MOVES[move].offset > 0:
                x, y = panels[self.viewer.seat_at(MOVES[move].offset)].midbottom
                x += -56 if mark.colour == MINT else 56
                chip(ui, mark.word, (x, y), mark.colour, icon="target")

    def draw_lesson(
        self, ui: Frame, area: Box, picture: Picture, context: LessonContext[View]
    ) -> None:
        background.draw_background(ui)
        lesson.draw_position(ui, area.inflate(-32, -24), picture, self.seats, context)

    def draw_course(
        self, ui: Frame, side: Box, area: Box, display: Picture, turn: Turn[View] | None
    ) -> None:
        p, me, players = display, self.viewer.me, self.game.players
        choice = turn if isinstance(turn, Choice) else None
        row = Box(area.x + 12, area.y + 22, area.w - 24, PANEL_HEIGHT)
        mine = Box(row.x, area.bottom - 24 - PANEL_HEIGHT, 166, PANEL_HEIGHT)
        panels = dict(enumerate(columns(row, players - 1, 12), 1)) | {me: mine}
        stage = Box(row.x, area.centery - 140, row.w, 216)
        background.draw_background(ui)
        sidebar.draw_sidebar(ui, side, p, self.game.edition, self.viewer, self.log)
        bare = replace(p, aside=False, face_up=())
        pile = background.draw_pile(ui, (area.right - 56, mine.y + 60), 64, bare, self.seats, False)
        if p.face_up:
            at = row.centerx - 8, row.bottom + 42
            ui.text(self.viewer.say(table.ASIDE), at, STRONG, ui.theme.quiet, "right")
            for index, card in enumerate(p.face_up):
                draw_card(ui, self.small_face(card), Pose(at[0] + 40 + 54 * index, at[1], 50))
        for seat, box in panels.items():
            self.seats.draw_panel(ui, box, p, seat)
        self.sprites.begin(ui)
        for seat, box in panels.items():
            self.seats.draw_discards(ui, box, p, seat, beside=seat != me)
            if seat != me:
                self.seats.draw_rival(ui, box, p, seat, pile)
        self._draw_stage(ui, stage, p, choice)
        if choice and choice.card is None and not (choice.returning or choice.hinted):
            ui.controls.insist(("hand", 0), choice)  # The usual focus would give the answer away.
        self._draw_hand(ui, (area.centerx + 42, area.bottom - 146), p, choice, pile, True)
        if choice:
            self._draw_targets(ui, panels, choice)
            draw_choice(ui, stage, choice)

    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        """Draw the card, with its target in one corner and a guess or second card in the other."""
        made, size = MOVES[move], min(box.size)
        card, other = (*made.returned, NO_CARD)[:2] if made.returned else (made.card, made.guess)
        draw_portrait(ui, card, place := around(box.center, size))
        small, y = 0.46 * size, place.bottom - 0.18 * size
        if made.offset >= 0:
            seat = self.viewer.seat_at(made.offset)
            draw_avatar(ui, self.viewer, seat, (place.x + 0.18 * size, y), small - 2, PAPER)
        if other != NO_CARD:
            corner = around((place.right - 0.18 * size, y), small)
            ui.box(corner.inflate(4, 4), PAPER, 8)
            draw_portrait(ui, other, corner)

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[Picture]
    ) -> None:
        """Draw a grid of the rivals by the kinds of card."""
        viewer, edition = self.viewer, self.game.edition
        rivals = [seat for seat, p in enumerate(everyone) if seat != viewer.me and p.hands[seat]]
        places = columns(Box(box.x + 110, box.y + 112, box.w - 110, 42), len(edition.cards), 6)
        for card, place in zip(edition.cards, places, strict=True):
            draw_portrait(ui, card, around((place.centerx, box.y + 42), min(place.w, 68)))
            name = card_name(viewer, card) if place.w > 70 else str(edition.values[card])
            ui.text(name, (place.centerx, box.y + 92), STRONG, INK, "centre", place.w)
            for row, seat in enumerate(rivals):
                held = everyone[seat].hands[seat][0].card == card
                chance_cell(ui, place.move(0, 48 * row), chances[seat][card], held)
        for row, seat in enumerate(rivals):
            ui.text(viewer.name(seat), (box.x, box.y + 133 + 48 * row), STRONG, INK, width=104)


BOARD = LoveLetterBoard
