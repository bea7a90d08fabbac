"""The Jass table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cardtable.engine.record import Record
from cardtable.games.jass import events
from cardtable.games.jass.cards import FIRST_CALL, OBENABE, PUSH, suit_of
from cardtable.games.jass.claim import sure_lead
from cardtable.games.jass.game import Jass
from cardtable.language import _, ngettext
from cardtable.storage.settings import Settings
from cardtable.tables.table import Update
from cardtable.ui.board import BAR, Beat, Mark, Turn
from cardtable.ui.company import Company
from cardtable.ui.jass import felt, guide, hindsight, layout, panels, result, story, words
from cardtable.ui.jass.calling import draw_calls
from cardtable.ui.jass.faces import Back, Card, pip
from cardtable.ui.jass.layout import Layout
from cardtable.ui.jass.story import Picture
from cardtable.ui.kit.canvas import Box, Point, around
from cardtable.ui.kit.cards import Finish, Spot, draw_card
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.motion import Sprites
from cardtable.ui.kit.theme import GOLD, INK, MINT, PALE_GOLD, PAPER, STRONG
from cardtable.ui.kit.widgets import bubble, chip


class JassBoard:
    def __init__(self, game: Jass, company: Company) -> None:
        self.game, self.company, self.sprites = game, company, Sprites()
        self._refused: tuple[Any, int] | None = None

    def tell(self, picture: Picture | None, update: Update) -> list[Beat[Picture]]:
        return story.tell(picture, update, self.company.me)

    def caption(self, picture: Picture, number: int | None) -> str:
        parts = [_("hand {number}").format(number=number)] if number else []
        if picture.contract >= 0:
            parts.append(_("trick {number} of 9").format(number=min(len(picture.taken) + 1, 9)))
        return " · ".join(parts)

    def draw(self, ui: Frame, picture: Picture, turn: Turn | None) -> None:
        p, company, area = picture, self.company, ui.area
        places, team = layout.at_table(area, ui.flat), company.me % 2
        felt.draw_cloth(ui, places, carpet=True)
        panels.draw_contract_panel(ui, Box(24, BAR + 20, 272, 156), p, company)
        slate = Box(area.right - 300, BAR + 20, 276, 204)
        felt.draw_slate(ui, slate, (p.total(team), p.total(1 - team)), self.game.target)
        if p.last_trick:
            panels.draw_last_trick(ui, Box(24, area.bottom - 192, 232, 168), p, company)

        self.sprites.begin(ui)
        melds_wanted = isinstance(p.news, events.MeldsShown)
        for seat in range(4):
            plate = places.plates[place := company.place(seat)]
            if place:
                self._draw_backs(ui, places, p, seat)
            if turn and not place:
                panels.draw_your_turn(ui, plate, company, self._choices(turn))
            else:
                panels.draw_plate(ui, plate, p, company, seat)
            beside = (plate.right + 8, plate.centery), (plate.x + 8, plate.y - 20)
            at = {2: beside[0], 0: beside[1]}.get(place, (plate.x + 8, plate.bottom + 20))
            melds_wanted |= panels.draw_claims(ui, p, seat, at)
        playing = turn if p.contract >= 0 else None
        if playing and not melds_wanted:
            self._draw_prompt(ui, places.trick[0].box.inflate(-8, -12), p, playing)
        self._draw_trick(ui, places, p)
        self._draw_hand(ui, places, p, playing)
        if turn and not playing:
            draw_calls(ui, places.centre, turn)
        elif said := panels.remark(p, ui.settings.deck):
            bubble(ui, said[1], self.plate(ui, said[0]))
        if melds_wanted:
            panels.draw_melds(ui, places.centre, p, company)

    def _choices(self, turn: Turn) -> str:
        count = int(turn.view.legal[0, :FIRST_CALL].sum())
        text = ngettext("{count} card you can play", "{count} cards you can play", count)
        return text.format(count=count) if count else _("Choose trump")

    def _draw_prompt(self, ui: Frame, box: Box, p: Picture, turn: Turn) -> None:
        text = _("Your lead")
        if p.trick:
            led = suit_of(p.trick[0].card)
            others = [c for c in p.hand if led != suit_of(c) != p.contract]
            if not any(suit_of(c) == led for c in p.hand):
                text = _("You can’t follow")
            elif turn.view.legal[0, others].any():
                text = _("You may keep the Puur")
            elif led == p.contract or p.contract >= OBENABE:
                text = _("Follow: {suit}")
            else:
                text = _("Follow {suit} or trump")
            text = text.format(suit=words.contract_name(led, ui.settings.deck))
        ui.dashed(box, GOLD)
        ui.paragraph(text, box.inflate(-10, -10), STRONG, PALE_GOLD, "centre", middle=True)

    def _draw_backs(self, ui: Frame, places: Layout, p: Picture, seat: int) -> None:
        spots = places.hands[self.company.place(seat)].spots(p.cards_held(seat))
        for index, spot in enumerate(spots):
            origin = None if p.log else Spot(*places.centre, spot.width)
            self.sprites.show(ui, (seat, index), Back(), spot, origin=origin, delay=0.04 * index)

    def _draw_trick(self, ui: Frame, places: Layout, p: Picture) -> None:
        for played in p.trick:
            place, taker = self.company.place(played.seat), p.trick[-1].taker
            spot, held = places.trick[place], places.hands[place]
            if p.gathering:
                spot = Spot(*places.hands[self.company.place(taker)].centre, spot.width, 0, 0)
            winning = played.seat == taker and len(p.trick) > 1 and not p.gathering
            face, finish = (
                Card(played.card, ui.settings.deck),
                Finish(ring=GOLD if winning else None),
            )
            self.sprites.show(ui, played.card, face, spot, finish, Spot(*held.centre, held.width))

    def _draw_hand(self, ui: Frame, places: Layout, p: Picture, turn: Turn | None) -> None:
        cards = layout.sorted_hand(p.hand, p.contract, ui.settings.sorting)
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
            face = Card(card, ui.settings.deck)
            self.sprites.show(ui, card, face, spot, finish, origin, 0.04 * index)
        for card, spot in spots.items() if turn else ():
            assert turn
            top = spot.x - 16, spot.box.top - 22
            if card == turn.hint:
                chip(ui, _("Hint"), top, MINT)
            if card not in legal and self._refused == (turn.view, card):
                bubble(ui, self.game.refusal(turn.view, card), (top[0], top[1] + 26))

    def _refuse(self, turn: Turn, card: int) -> None:
        self._refused = turn.view, card
        self.sprites.shake(card)
        turn.refuse()

    def button_place(self, ui: Frame) -> Box:
        return Box(ui.area.right - 256, ui.area.bottom - 68, 232, 44)

    def plate(self, ui: Frame, seat: int) -> Point:
        plate = layout.at_table(ui.area, ui.flat).plates[self.company.place(seat)]
        return plate.centerx, plate.y - 4

    def scroll(self, steps: int) -> None:
        pass

    def cancel(self) -> bool:
        return False

    def shortcut(self, picture: Picture, turn: Turn | None) -> str | None:
        worth_it = turn and len(picture.hand) > 1 and sure_lead(turn.view) is not None
        return _("Take the rest") if worth_it else None

    def sure_move(self, view: Any) -> int | None:
        return sure_lead(view)

    def tips(self, picture: Picture, view: Any, settings: Settings) -> Iterator[tuple[str, str]]:
        return guide.tips(self.game, picture, view, settings.deck)

    def result(self, picture: Picture) -> tuple[str, float]:
        return result.heading(picture, self.company.me % 2, self.game.target)

    def draw_result(self, ui: Frame, box: Box, picture: Picture) -> None:
        result.draw_result(ui, box, picture, self.company, self.game.target)

    def draw_replay(
        self,
        ui: Frame,
        area: Box,
        picture: Picture,
        everyone: Sequence[Picture] | None,
        view: Any,
        marks: Mapping[int, Mark],
        record: Record,
    ) -> None:
        p, company, places = picture, self.company, layout.in_replay(area, ui.flat)
        felt.draw_cloth(ui, places, carpet=False)
        panels.draw_contract_chip(ui, (area.x + 16, area.y + 12), p, company)
        us, them = (p.multiplier * p.points((company.me + side) % 2) for side in (0, 1))
        score = _("Us {us} · Them {them}").format(us=us, them=them)
        ui.text(score, (area.x + 28, area.y + 78), STRONG, ui.theme.quiet, width=200)
        self.sprites.begin(ui)
        if p.turn >= 0 and p.contract >= 0:
            ui.dashed(places.trick[company.place(p.turn)].box.inflate(-4, -4), "#5E9A86")
        for seat in range(4):
            plate = places.plates[company.place(seat)]
            company.badge(ui, seat, (plate.x + 12, plate.centery), 24)
            colour = PALE_GOLD if p.turn == seat else PAPER
            ui.text(
                company.name(seat),
                (plate.x + 30, plate.centery),
                STRONG,
                colour,
                width=plate.w - 32,
            )
            if seat == company.me:
                self._draw_open(ui, places, p, seat, view if p.contract >= 0 else None, marks)
            elif everyone:
                self._draw_open(ui, places, everyone[seat], seat, None, {})
            else:
                self._draw_backs(ui, places, p, seat)
        self._draw_trick(ui, places, p)
        if isinstance(p.news, events.MeldsShown):
            panels.draw_melds(ui, places.centre, p, company)
        elif said := panels.remark(p, ui.settings.deck):
            x, y = places.hands[company.place(said[0])].centre
            bubble(ui, said[1], (x, y - (56 if said[0] == company.me else 10)))

    def _draw_open(
        self, ui: Frame, places: Layout, p: Picture, seat: int, view: Any, marks: Mapping[int, Mark]
    ) -> None:
        cards = layout.sorted_hand(p.hand, p.contract, ui.settings.sorting)
        spots = places.hands[self.company.place(seat)].spots(len(cards))
        for card, spot in zip(cards, spots, strict=True):
            mark = marks.get(card)
            finish = Finish(
                view is not None and not view.legal[0, card], mark.colour if mark else None
            )
            self.sprites.show(ui, card, Card(card, ui.settings.deck), spot, finish)
            if mark:
                chip(ui, mark.word, spot.box.midbottom, mark.colour, most=76)

    def story(self, picture: Picture, settings: Settings) -> list[tuple[int, str]]:
        return panels.log(picture, self.company, settings.deck)

    def chapter(self, picture: Picture) -> tuple[int, str]:
        if picture.contract < 0:
            return 0, _("The call")
        number = min(len(picture.taken) + 1, 9)
        return number, _("Trick {number}").format(number=number)

    def move_name(self, move: int, picture: Picture, settings: Settings) -> str:
        return words.move_name(move, picture.contract, settings.deck)

    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        if move < FIRST_CALL:
            draw_card(ui, Card(move, ui.settings.deck), Spot(*box.center, round(box.h / 1.55)))
        elif move < PUSH:
            ui.art(pip(move - FIRST_CALL, ui.settings.deck), around(box.center, 34))
        else:
            ui.icon("arrow", box.center, INK, 28)

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[Picture]
    ) -> None:
        hindsight.draw_whereabouts(ui, box, chances, everyone, self.company)
