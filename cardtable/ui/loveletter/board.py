"""The Love Letter table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cardtable.engine.record import Record
from cardtable.games.loveletter.cards import MOVES, NUMBER, Move
from cardtable.games.loveletter.game import LoveLetter
from cardtable.language import _, ngettext
from cardtable.storage.settings import Settings
from cardtable.tables.table import Update
from cardtable.ui.board import BAR, Beat, Mark, Turn
from cardtable.ui.company import Company
from cardtable.ui.kit.canvas import Box, Point, around, columns
from cardtable.ui.kit.cards import Finish, Spot
from cardtable.ui.kit.controls import Control
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.motion import Sprites
from cardtable.ui.kit.theme import CRIMSON, GOLD, MINT, PALE_GOLD, PAPER, Style
from cardtable.ui.kit.widgets import bubble, button, chip
from cardtable.ui.log import Log
from cardtable.ui.loveletter import guide, hindsight, result, sidebar, story, velvet, words
from cardtable.ui.loveletter.choosing import Choice
from cardtable.ui.loveletter.faces import Back, Card, draw_portrait
from cardtable.ui.loveletter.seats import PANEL_HEIGHT, Seats
from cardtable.ui.loveletter.story import Picture


class LoveLetterBoard:
    def __init__(self, game: LoveLetter, company: Company) -> None:
        self.game, self.company, self.sprites = game, company, Sprites()
        self.seats = Seats(game, company, self.sprites)
        self.choice: Choice | None = None
        self.log = Log()
        self._refused: Any = None

    def tell(self, picture: Picture | None, update: Update) -> list[Beat[Picture]]:
        return story.tell(picture, update, self.company.me)

    def caption(self, picture: Picture, number: int | None) -> str:
        goal = ngettext("first to {count} token", "first to {count} tokens", self.game.target)
        parts = [_("round {number}").format(number=number)] if number else []
        return " · ".join([*parts, goal.format(count=self.game.target)])

    def _panels(self, ui: Frame) -> dict[int, Box]:
        players, me = self.game.players, self.company.me
        row = Box(24, BAR + 20, ui.area.w - sidebar.WIDTH - 48, PANEL_HEIGHT)
        row.inflate_ip(min(420 * (players - 1) - row.w, 0), 0)
        rivals = [(me + step) % players for step in range(1, players)]
        mine = Box(24, ui.area.bottom - 24 - PANEL_HEIGHT, 284, PANEL_HEIGHT)
        return dict(zip(rivals, columns(row, players - 1, 12), strict=True)) | {me: mine}

    def draw(self, ui: Frame, picture: Picture, turn: Turn | None) -> None:
        p, me, panels, area = picture, self.company.me, self._panels(ui), ui.area
        if turn is None or self.choice is None or self.choice.turn is not turn:
            self.choice = Choice(turn, self.game.edition, self.company) if turn else None
        choice, right = self.choice, area.right - sidebar.WIDTH
        if choice:
            choice.aids = ui.settings.memory_aids
        stage = Box(232, area.centery - 124, right - 256, 216)
        velvet.draw_cloth(ui)
        bar = Box(right, BAR, sidebar.WIDTH, area.h - BAR)
        sidebar.draw_sidebar(ui, bar, p, self.game.edition, self.company, self.log)
        pile = velvet.draw_pile(ui, (76, stage.y + 86), 96, p, self.seats)
        for seat, box in panels.items():
            self.seats.draw_panel(ui, box, p, seat)

        self.sprites.begin(ui)
        for seat, box in panels.items():
            self.seats.draw_discards(ui, box, p, seat, beside=seat != me)
            if seat != me:
                self.seats.draw_rival(ui, box, p, seat, pile)
        for held in p.returning:
            self.sprites.show(ui, held.key, Back(), pile._replace(opacity=0))
        self._draw_stage(ui, stage, p, choice)
        self._draw_hand(ui, (right / 2 + 16, area.bottom - 146), p, choice, pile)
        if choice:
            self._draw_targets(ui, panels, choice)
            choice.draw(ui, stage)

    def _draw_stage(self, ui: Frame, box: Box, p: Picture, choice: Choice | None) -> None:
        told = tuple(p.log[:-1] if p.turn >= 0 and not p.on_stage else p.log)
        entries = words.log(told, self.company, ui.settings.memory_aids or bool(p.glimpse))
        text, place = entries[-1][1] if entries else "", box.inflate(-80, -90).move(-40, -20)
        if p.on_stage:
            face = Card.of(p.on_stage.card, self.game.edition)
            self.sprites.show(ui, p.on_stage.key, face, Spot(box.x + 110, box.centery, 136))
            for card in p.glimpse.values():
                spot = Spot(box.right - 76, box.centery, 136)
                self.sprites.show(
                    ui, "glimpse", Card.of(card, self.game.edition), spot, Finish(ring=GOLD)
                )
            place = Box(box.x + 204, box.y, box.w - 364, box.h)
            ui.paragraph(text, place, Style(23, serif=True), PAPER, middle=True)
            return
        style, colour = (Style(26, serif=True), PAPER) if p.ended else (Style(16), ui.theme.quiet)
        ui.paragraph(text, place, style, colour, "centre", middle=True)
        if choice and not choice.returning and choice.offset is None and not choice.informs:
            prompt = _("Choose a card to play") if choice.card is None else _("Choose a target")
            at = place.centerx, box.bottom - 60
            ui.text(prompt, at, Style(26, serif=True), PALE_GOLD, "centre", place.w)
            if choice.card is not None:
                button(
                    ui, "cancel", around((at[0], at[1] + 42), 132, 36), _("Cancel"), choice.cancel
                )

    def _draw_hand(
        self, ui: Frame, centre: Point, p: Picture, choice: Choice | None, pile: Spot
    ) -> None:
        hand = p.hands[self.company.me]
        step, width = (184, 168) if len(hand) < 3 else (138, 132)
        spots = [
            Spot(centre[0] + step * (i - (len(hand) - 1) / 2), centre[1], width)
            for i in range(len(hand))
        ]
        picking = choice if choice and not choice.returning else None
        cards = [held.card for held in hand]
        if picking and picking.card is None:
            ui.controls.prefer(("hand", cards.index(picking.safe_card())), picking)
        for index, (held, spot) in enumerate(zip(hand, spots, strict=True)):
            blocked = lifted = False
            if picking:
                key, blocked = ("hand", index), not picking.can_play(held.card)
                action = (
                    partial(self._refuse, picking.turn, held)
                    if blocked
                    else partial(picking.pick_card, held.card)
                )
                idle = picking.card is None
                ui.controls.add(Control(key, spot.box, action, idle and not blocked, "hand"))
                lifted = ui.focused(key) if idle else index == cards.index(picking.card or 0)
            finish, face = (
                Finish(blocked, GOLD if lifted else None),
                Card.of(held.card, self.game.edition),
            )
            spot = spot._replace(y=spot.y - 12 * lifted + 8 * blocked)
            self.sprites.show(ui, held.key, face, spot, finish, pile)
            if picking and picking.hint and index == cards.index(picking.hint.card):
                chip(ui, _("Hint"), spot.box.midbottom, MINT)
            if blocked and picking and self._refused is picking.turn:
                why = self.game.refusal(picking.turn.view, NUMBER[Move(held.card, offset=1)])
                bubble(ui, why, spot.box.midtop)
        knowers = p.view.knows_mine[0].nonzero()[0].tolist()
        if knowers and ui.settings.memory_aids and cards[:1] == [p.view.hand[0, 0]] and not p.ended:
            text = _("Known to {names}").format(names=", ".join(map(self.company.name, knowers)))
            chip(ui, text, (spots[0].x, spots[0].box.top - 14), CRIMSON, PAPER, "eye", most=230)

    def _refuse(self, turn: Turn, held: story.Held) -> None:
        self._refused = turn
        self.sprites.shake(held.key)
        turn.refuse()

    def _draw_targets(self, ui: Frame, panels: Mapping[int, Box], choice: Choice) -> None:
        if not (offsets := choice.offsets):
            return
        hint = choice.hint
        hinted = hint.offset if hint and hint.card == choice.card else None
        rival = next(filter(None, offsets), 0)
        ui.controls.prefer(("target", rival if hinted is None else hinted), (choice, choice.card))
        for offset in range(self.game.players):
            key, box = ("target", offset), panels[choice.seat_at(offset)]
            if offset in offsets:
                ui.control(
                    Control(key, box, partial(choice.pick_target, offset), row="targets"), 14
                )
                fill = MINT if offset == hinted else GOLD if ui.focused(key) else PAPER
                chip(
                    ui,
                    _("Hint") if offset == hinted else _("Choose"),
                    box.midbottom,
                    fill,
                    icon="target",
                )
            elif offset:
                ui.controls.add(Control(key, box, choice.turn.refuse, focusable=False))
                if ui.hovered(key):
                    aimed = next(move for move in choice.legal if move.card == choice.card)
                    ui.tip = (
                        self.game.refusal(choice.turn.view, NUMBER[aimed._replace(offset=offset)]),
                        box,
                    )

    def button_place(self, ui: Frame) -> Box:
        return Box(ui.area.right - sidebar.WIDTH - 256, ui.area.bottom - 68, 232, 44)

    def plate(self, ui: Frame, seat: int) -> Point:
        box = self._panels(ui)[seat]
        return box.centerx, box.y + 120 * (seat != self.company.me)

    def scroll(self, steps: int) -> None:
        self.log.scroll(steps)

    def cancel(self) -> bool:
        return bool(self.choice and self.choice.cancel())

    def shortcut(self, picture: Picture, turn: Turn | None) -> str | None:
        out = self.company.me in picture.out and not picture.ended
        return _("Skip to the end") if out else None

    def sure_move(self, view: Any) -> int | None:
        return None

    def tips(self, picture: Picture, view: Any, settings: Settings) -> Iterator[tuple[str, str]]:
        return guide.tips(self.game, picture, view is not None, self.company.me)

    def result(self, picture: Picture) -> tuple[str, float]:
        return result.heading(picture, self.game, self.company)

    def draw_result(self, ui: Frame, box: Box, picture: Picture) -> None:
        result.draw_result(ui, box, picture, self.game, self.company)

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
        p, me, players = picture, self.company.me, self.game.players
        p = replace(p, aside_card=story.set_aside(record)) if everyone else p
        velvet.draw_cloth(ui)
        across = 2 if players <= 4 else 3
        row = Box(area.x + 20, area.centery - 160, area.w - 40, PANEL_HEIGHT)
        places = [
            *columns(row, across, 12),
            *columns(row.move(0, PANEL_HEIGHT + 22), across, 12)[::-1],
        ]
        panels = {(me + 1 + step) % players: places[step] for step in range(players - 1)}
        panels[me] = places[-1]
        pile = velvet.draw_pile(ui, (area.x + 46, area.y + 46), 44, p, self.seats)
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
                box = panels[(me + MOVES[move].offset) % players]
                side = -1 if mark.colour == MINT else 1
                chip(
                    ui, mark.word, (box.centerx + 56 * side, box.bottom), mark.colour, icon="target"
                )

    def story(self, picture: Picture, settings: Settings) -> list[tuple[int, str]]:
        return words.log(picture.log, self.company, secrets=True)

    def chapter(self, picture: Picture) -> tuple[int, str]:
        return picture.turns, _("Turn {number}").format(number=picture.turns)

    def move_name(self, move: int, picture: Picture, settings: Settings) -> str:
        return words.move_name(move, self.company)

    def draw_move(self, ui: Frame, move: int, box: Box) -> None:
        card = (*MOVES[move].returned, MOVES[move].card)[0]
        draw_portrait(ui, card, around(box.center, min(box.size)))

    def draw_whereabouts(
        self, ui: Frame, box: Box, chances: Sequence[Sequence[float]], everyone: Sequence[Picture]
    ) -> None:
        hindsight.draw_whereabouts(ui, box, chances, everyone, self.company, self.game.edition)
