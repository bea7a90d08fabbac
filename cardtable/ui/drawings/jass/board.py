"""The Jass table."""

from collections.abc import Mapping, Sequence
from functools import partial

from cardtable.engine.telling import HINT, Turn
from cardtable.games.jass.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    KING,
    QUEEN,
    SPADES,
    card_of,
)
from cardtable.games.jass.schieber.rules import events
from cardtable.games.jass.schieber.rules.moves import CALLED, FIRST_CALL, PUSH
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.schieber.telling import table
from cardtable.games.jass.schieber.telling.result import result
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.schieber.telling.teller import SchieberTeller
from cardtable.games.jass.words import DECK, sorted_hand
from cardtable.ui.board import BAR, Board, Mark, Scenery
from cardtable.ui.drawings.jass import felt, hindsight, layout, panels
from cardtable.ui.drawings.jass.calling import draw_calls
from cardtable.ui.drawings.jass.faces import Back, Card, pip
from cardtable.ui.drawings.jass.layout import Layout
from cardtable.ui.drawings.jass.result import ROW, draw_result
from cardtable.ui.kit.canvas import Box, Point, around
from cardtable.ui.kit.cards import Face, Finish, Spot, draw_card
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import GOLD, INK, MINT, ON_FELT, PALE_GOLD, PAPER, STRONG
from cardtable.ui.kit.widgets import bubble, chip
from cardtable.ui.portraits import badge

_SHOWPIECE = (HEARTS, ACE), (DIAMONDS, QUEEN), (SPADES, JACK), (CLUBS, KING)


class JassBoard(Board[SchieberTeller, View, Picture]):
    """Four seats round a carpet, with the slate in the corner."""

    theme, band = ON_FELT, "#0F332A"
    _refused: tuple[View, int] | None = None

    def face(self, card: int) -> Face:
        return Card.of(card, self.viewer)

    def showpiece(self) -> list[Face]:
        return [self.face(card_of(*card)) for card in _SHOWPIECE]

    def draw(self, ui: Frame, picture: Picture, turn: Turn[View] | None) -> None:
        p, viewer, area = picture, self.viewer, ui.area
        places = layout.at_table(area, ui.flat)
        felt.draw_cloth(ui, places, carpet=True)
        panels.draw_contract_panel(ui, Box(24, BAR + 20, 272, 156), p, viewer)
        slate = Box(area.right - 300, BAR + 20, 276, 204)
        felt.draw_slate(ui, slate, p, self.teller)
        if p.last_trick:
            panels.draw_last_trick(ui, Box(24, area.bottom - 192, 232, 168), p, viewer)

        self.sprites.begin(ui)
        melds_wanted = isinstance(p.news, events.MeldsShown)
        for seat in range(4):
            plate = places.plates[place := viewer.place(seat)]
            if place:
                self._draw_backs(ui, places, p, seat)
            if turn and not place:
                panels.draw_your_turn(ui, plate, viewer, table.choices(turn.view, viewer))
            else:
                panels.draw_plate(ui, plate, p, viewer, seat)
            beside = (plate.right + 8, plate.centery), (plate.x + 8, plate.y - 20)
            at = {2: beside[0], 0: beside[1]}.get(place, (plate.x + 8, plate.bottom + 20))
            melds_wanted |= panels.draw_claims(ui, p, viewer, seat, at)
        playing = turn if p.contract >= 0 else None
        if playing and not melds_wanted:
            ui.dashed(box := places.trick[0].box.inflate(-8, -12), GOLD)
            text = table.prompt(p, playing.view, viewer)
            ui.paragraph(text, box.inflate(-10, -10), STRONG, PALE_GOLD, "centre", middle=True)
        self._draw_trick(ui, places, p)
        self._draw_hand(ui, places, p, playing)
        if turn and not playing:
            draw_calls(ui, places.centre, turn, viewer)
        elif said := table.remark(p, viewer):
            bubble(ui, said[1], self.plate(ui, said[0]))
        if melds_wanted:
            panels.draw_melds(ui, places.centre, p, viewer)

    def _draw_backs(self, ui: Frame, places: Layout, p: Picture, seat: int) -> None:
        spots = places.hands[self.viewer.place(seat)].spots(p.cards_held(seat))
        for index, spot in enumerate(spots):
            origin = None if p.log else Spot(*places.centre, spot.width)
            self.sprites.show(ui, (seat, index), Back(), spot, origin=origin, delay=0.04 * index)

    def _draw_trick(self, ui: Frame, places: Layout, p: Picture) -> None:
        for played in p.trick:
            place, taker = self.viewer.place(played.seat), p.trick[-1].taker
            spot, held = places.trick[place], places.hands[place]
            if p.gathering:
                spot = Spot(*places.hands[self.viewer.place(taker)].centre, spot.width, 0, 0)
            winning = played.seat == taker and len(p.trick) > 1 and not p.gathering
            face, finish = self.face(played.card), Finish(ring=GOLD if winning else None)
            self.sprites.show(ui, played.card, face, spot, finish, Spot(*held.centre, held.width))

    def _draw_hand(self, ui: Frame, places: Layout, p: Picture, turn: Turn[View] | None) -> None:
        cards = sorted_hand(self.viewer, p.hand, p.contract)
        spots = dict(zip(cards, places.hands[0].spots(len(cards)), strict=True))
        legal = [card for card in cards if turn and turn.view.legal[0, card]]
        if turn:
            ui.controls.prefer(("move", legal[0] if turn.hint is None else turn.hint), turn.view)
        for index, (card, spot) in enumerate(spots.items()):
            key, allowed = ("move", card), card in legal
            if turn:
                action = partial(turn.play, card) if allowed else partial(self._refuse, turn, card)
                reach = spot.box.union(spot.box.move(0, -16))
                ui.controls.add(Control(key, reach, action, allowed, "hand", spot.angle))
            lifted, blocked = allowed and ui.focused(key), bool(turn) and not allowed
            spot = spot._replace(y=spot.y - 16 * lifted + 8 * blocked)
            finish = Finish(blocked, GOLD if lifted else None)
            origin = None if p.log else Spot(*places.centre, spot.width * 0.6)
            face = self.face(card)
            self.sprites.show(ui, card, face, spot, finish, origin, 0.04 * index)
        for card, spot in spots.items() if turn else ():
            assert turn
            top = spot.x - 16, spot.box.top - 22
            if card == turn.hint:
                chip(ui, self.viewer.say(HINT), top, MINT)
            if card not in legal and self._refused == (turn.view, card):
                why = self.viewer.say(self.teller.game.refusal(turn.view, card))
                bubble(ui, why, (top[0], top[1] + 26))

    def _refuse(self, turn: Turn[View], card: int) -> None:
        self._refused = turn.view, card
        self.sprites.shake(card)
        turn.refuse()

    def button_place(self, ui: Frame, slot: int) -> Box:
        return Box(ui.area.right - 256, ui.area.bottom - 68 - 52 * slot, 232, 44)

    def plate(self, ui: Frame, seat: int) -> Point:
        plate = layout.at_table(ui.area, ui.flat).plates[self.viewer.place(seat)]
        return plate.centerx, plate.y - 4

    def result_height(self, picture: Picture) -> float:
        return 190 + ROW * len(result(picture, self.viewer, self.teller.game.target).sources)

    def draw_result(self, ui: Frame, box: Box, picture: Picture) -> None:
        told = result(picture, self.viewer, self.teller.game.target)
        draw_result(ui, box, picture, told, self.viewer)

    def draw_replay(
        self, ui: Frame, area: Box, picture: Picture, scenery: Scenery[View, Picture]
    ) -> None:
        p, viewer, places = picture, self.viewer, layout.in_replay(area, ui.flat)
        felt.draw_cloth(ui, places, carpet=False)
        panels.draw_contract_chip(ui, (area.x + 16, area.y + 12), p, viewer)
        score = self.teller.standing([p.multiplier * p.points(team) for team in (0, 1)])
        ui.text(score, (area.x + 28, area.y + 78), STRONG, ui.theme.quiet, width=200)
        self.sprites.begin(ui)
        if p.turn >= 0 and p.contract >= 0:
            ui.dashed(places.trick[viewer.place(p.turn)].box.inflate(-4, -4), "#5E9A86")
        for seat in range(4):
            plate = places.plates[viewer.place(seat)]
            badge(ui, viewer, seat, (plate.x + 12, plate.centery), 24)
            colour = PALE_GOLD if p.turn == seat else PAPER
            at = plate.x + 30, plate.centery
            ui.text(viewer.name(seat), at, STRONG, colour, width=plate.w - 32)
            if seat == viewer.me:
                view = scenery.view if p.contract >= 0 else None
                self._draw_open(ui, places, p, seat, view, scenery.marks)
            elif scenery.everyone:
                self._draw_open(ui, places, scenery.everyone[seat], seat, None, {})
            else:
                self._draw_backs(ui, places, p, seat)
        self._draw_trick(ui, places, p)
        if isinstance(p.news, events.MeldsShown):
            panels.draw_melds(ui, places.centre, p, viewer)
        elif said := table.remark(p, viewer):
            x, y = places.hands[viewer.place(said[0])].centre
            bubble(ui, said[1], (x, y - (56 if said[0] == viewer.me else 10)))

    def _draw_open(
        self,
        ui: Frame,
        places: Layout,
        p: Picture,
        seat: int,
        view: View | None,
        marks: Mapping[int, Mark],
    ) -> None:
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
        if move < FIRST_CALL:
            draw_card(ui, self.face(move), Spot(*box.center, round(box.h / 1.55)))
        elif move != PUSH:
            ui.art(pip(CALLED[move], self.viewer.prefers(DECK)), around(box.center, 34))
        else:
            ui.icon("arrow", box.center, INK, 28)

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[Picture]
    ) -> None:
        hindsight.draw_whereabouts(ui, box, chances, everyone, self.viewer)


BOARD = JassBoard
