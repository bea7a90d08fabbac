"""Gathering at an online table before the match."""

from functools import partial

from cardtable.engine.errors import CardtableError
from cardtable.language import _
from cardtable.online import messages as m
from cardtable.online.hosting import Hosting, local_address
from cardtable.online.invitation import Invitation
from cardtable.online.link import Link
from cardtable.online.remote import RemoteTable
from cardtable.players.roster import level_name
from cardtable.storage.settings import LastTable, Setup
from cardtable.tables.portraits import own_portrait
from cardtable.ui.app import App, Scene
from cardtable.ui.kit.canvas import Box, around, columns
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.theme import BODY, GOLD, HEADING, INK, NAME, ON_PAPER, SMALL, WHITE
from cardtable.ui.kit.widgets import button, choice, label, page, stepper
from cardtable.ui.portraits import draw_portrait
from cardtable.ui.screens.common.rules import RulesSheet
from cardtable.ui.screens.common.setup import draw_levels, draw_rule_set
from cardtable.ui.screens.online.remote import RemoteScene
from cardtable.ui.screens.table.result import copy

EVERY_NETWORK = "0.0.0.0"
_GAMES_IN_A_ROW = 5


class LobbyScene(Scene):
    """Stays beneath the table during the match, as it owns the link and any hosted server."""

    def __init__(self, app: App, invitation: Invitation, hosting: bool = False) -> None:
        super().__init__(app)
        self.invitation, self.fault = invitation, ""
        self.hosting = Hosting(EVERY_NETWORK, invitation.port) if hosting else None
        self.table: RemoteTable | None = None
        self.to_share = ""

    def _connect(self, port: int) -> None:
        invitation, last = self.invitation._replace(port=port), self.app.settings.last_table
        known = last and last.invitation.endswith(f"/{invitation.table}")
        token, settings = last.token if last and known else None, self.app.settings
        link = Link(invitation, settings.name, token, own_portrait(settings.portrait))
        self.table = RemoteTable(link, self.app.store)

    def _welcomed(self, table: RemoteTable, token: str) -> None:
        app, invitation = self.app, table.link.invitation
        app.change("last_table", LastTable(str(invitation), token, bool(self.hosting)))
        host = local_address() if self.hosting else invitation.host
        self.to_share = str(invitation._replace(host=host))
        if self.invitation.table is None:
            self.switch(app.usual_setup.game)

    def tick(self) -> None:
        if self.fault:
            return
        if (table := self.table) is None:
            try:
                if port := self.hosting.port() if self.hosting else self.invitation.port:
                    self._connect(port)
            except CardtableError as error:
                self.fault, self.app.stale = str(error), True
            return
        self.fault = table.link.failure or ""
        self.app.stale |= table.receive() or bool(self.fault)
        if table.welcome and not self.to_share:
            self._welcomed(table, table.welcome.token)
        if table.has_news:
            self.app.open(RemoteScene(self.app, table, self))
        elif table.notices:
            self.app.tell(table.notices.pop(0))

    def send(self, request: m.Request) -> None:
        """Only once connected. The screen changes when the server answers, and not before."""
        assert self.table
        self.table.link.send(request)

    def configure(self, setup: Setup) -> None:
        """Asks the server for these rules, as only the host may."""
        assert self.table
        self.table.configure(setup)

    def switch(self, game: str) -> None:
        """To that game under the person's usual rules, or the plain ones at too old a server."""
        assert self.table
        usual = self.app.settings.setup_for(game)
        try:
            self.configure(usual)
        except CardtableError:
            if self.table.can_run(plain := Setup(game, level=usual.level)):
                self.configure(plain)
            raise

    def draw(self, ui: Frame) -> None:
        box, table = page(ui, _("Play with friends"), self.leave), self.table
        if self.fault or not (table and table.welcome and table.seating):
            text, place = self.fault or _("Connecting…"), around(ui.area.center, 760, 140)
            ui.paragraph(text, place, HEADING, INK, "centre", middle=True)
            return
        left, right = columns(box, 2, 48)
        self._draw_seats(ui, left, table, table.seating)
        label(ui, _("Invitation"), (right.x, right.y + 8), right.w)
        place = Box(right.x, right.y + 24, right.w - 150, 52)
        ui.box(place, WHITE, 10, ON_PAPER.line, 1.5)
        ui.text(self.to_share, (place.x + 14, place.centery), BODY, INK, width=place.w - 28)
        share = partial(copy, self.app, self.to_share)
        button(ui, "copy", Box(right.right - 138, place.y, 138, 52), _("Copy"), share, "copy")
        text = _(
            "Send it to your friends, who paste it under Play with friends. Computers fill the "
            "empty seats, and stand in after {seconds} seconds for anyone who loses the connection."
        ).format(seconds=round(table.welcome.wait))
        ui.paragraph(text, Box(right.x, place.bottom + 12, right.w, 66), BODY, ON_PAPER.quiet)
        self._draw_rules(ui, Box(right.x, right.y + 200, right.w, 52), table.seating)

    def _draw_seats(self, ui: Frame, box: Box, table: RemoteTable, seating: m.Seating) -> None:
        label(ui, _("Seats"), (box.x, box.y + 8), box.w)
        sides, place = table.game.sides, Box(box.x, box.y + 24, box.w, 72)
        faces = table.portraits(own_portrait(self.app.settings.portrait))
        for number, seat in enumerate(seating.seats):
            mine = number == seating.you
            ui.box(place, ON_PAPER.panel, 12, GOLD if mine else None, 2)
            facts = {
                _("You"): mine,
                _("Your partner"): not mine and sides[number] == sides[seating.you],
                _("Hosting"): number == seating.host,
                _("Computer"): seat.who == "computer",
                _("Away"): seat.who == "away",
                _("Older version"): (seat.generation or m.GENERATION) < m.GENERATION,
            }
            draw_portrait(ui, faces[number], (place.x + 40, place.centery), 52)
            room = place.w - (264 if seat.who == "computer" else 96)
            ui.text(seat.name, (place.x + 80, place.y + 25), NAME, INK, width=room)
            about = " · ".join(fact for fact, holds in facts.items() if holds)
            ui.text(about, (place.x + 80, place.y + 49), SMALL, ON_PAPER.quiet, width=room)
            if seat.who == "computer":
                beside = Box(place.right - 176, place.y + 14, 160, 44)
                sit = partial(self.send, m.Sit(number))
                button(ui, ("sit", number), beside, _("Sit here"), sit)
            place = place.move(0, 84)
        if seating.you == seating.host:
            place, draw = Box(place.topleft, (place.w, 48)), partial(self.send, m.Draw())
            button(ui, "draw", place, _("Draw the seats by lot"), draw, "again")

    def _draw_rules(self, ui: Frame, box: Box, seating: m.Seating) -> None:
        app, setup = self.app, seating.rules.setup
        game = setup.make_game()
        if seating.you != seating.host:
            title = f"{app.teller(game).title} · {level_name(setup.level)}"
            ui.text(title, (box.x, box.y), HEADING, INK, width=box.w)
            rules = app.teller(game).house_rules()
            listed = " · ".join(f"{rule.name}: {rule.shown}" for rule in rules)
            ui.paragraph(listed, Box(box.x, box.y + 24, box.w, 66), BODY, INK)
            read = lambda: app.open(RulesSheet(app, game))
            button(ui, "read", box.move(0, 110), _("Read the rules"), read, "book")
            ui.controls.prefer("read")
            waiting = _("Waiting for the host to start.")
            ui.text(waiting, (box.centerx, box.y + 220), BODY, ON_PAPER.quiet, "centre", box.w)
            return
        self._draw_games(ui, box, setup)
        draw_rule_set(ui, box.move(0, 96), app, setup, self.configure, partner=False)
        pick = lambda level: self.configure(setup.changed(level=level))
        draw_levels(ui, "level", box.move(0, 192), _("Computers"), setup.level, pick)
        start = partial(self.send, m.Start())
        button(ui, "start", box.move(0, 280), _("Start"), start, "play", "main")
        ui.controls.prefer("start")

    def _draw_games(self, ui: Frame, box: Box, chosen: Setup) -> None:
        app = self.app
        setups = {game: app.settings.setup_for(game) for game in app.games} | {chosen.game: chosen}
        titles = {game: app.teller(setup.make_game()).menu_name for game, setup in setups.items()}
        if len(games := list(titles)) <= _GAMES_IN_A_ROW:
            choice(ui, "game", box, titles, chosen.game, self.switch)
        else:
            step = lambda by: self.switch(games[(games.index(chosen.game) + by) % len(games)])
            stepper(ui, "game", box, titles[chosen.game], step)

    def closed(self) -> None:
        if self.table:
            self.table.close()
        if self.hosting:
            self.hosting.stop()
