"""In the lobby, people gather at an online table before a match, and the host sets the rules.

The lobby connects to the server, shows the seats and the invitation, and opens the table's screen
when the match starts.
"""

import time
from collections.abc import Callable
from functools import partial

import pygame

from cardtable.art.theme import (
    BODY,
    CORAL,
    CRIMSON,
    GOLD,
    HEADING,
    INK,
    NAME,
    ON_PAPER,
    SMALL,
    STRONG,
    WHITE,
)
from cardtable.coach.hand import PastHand
from cardtable.engine.batch import NOBODY
from cardtable.engine.errors import CardtableError
from cardtable.engine.viewer import Viewer
from cardtable.language import N_, _
from cardtable.online import messages as m
from cardtable.online import seats
from cardtable.online.addresses import local_address, network_addresses
from cardtable.online.invitation import Invitation, grouped, read_invitation
from cardtable.online.listening import is_only_here
from cardtable.online.remote import RemoteTable
from cardtable.players.roster import level_name
from cardtable.presenter.online import CANT_CONNECT, LINE, LOST, NO_NETWORK, OnlinePresenter
from cardtable.presenter.report import TITLE as REPORT
from cardtable.storage.settings import SavedSeat, Setup
from cardtable.tables.portraits import own_portrait
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Frame, around, columns
from cardtable.ui.kit.qr import draw_qr
from cardtable.ui.kit.widgets import bubble, button, chip, choice, label, link, page, stepper
from cardtable.ui.portraits import draw_computer_mark, draw_portrait
from cardtable.ui.screens.common.rules import RulesDialog
from cardtable.ui.screens.common.settings import ProfileDialog
from cardtable.ui.screens.common.setup import draw_levels, draw_rule_set
from cardtable.ui.screens.online.host import ConnectionDialog
from cardtable.ui.screens.online.phrases import PhraseDialog
from cardtable.ui.screens.online.remote import RemoteScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.study.report import report_offers
from cardtable.ui.screens.table.result import copy
from cardtable.web.hosting import HostedServer

EVERY_NETWORK = "0.0.0.0"
_GAMES_IN_A_ROW = 5
_STANDING_HEIGHT = 22


class LobbyScene(Scene):
    """Stays beneath the table during the match, as it owns the connection and any hosted server."""

    def __init__(
        self, app: App, invitation: Invitation, hosting: bool, on_failure: Callable[[str], object]
    ) -> None:
        """If joining fails, the lobby closes and calls `on_failure` with the reason."""
        super().__init__(app)
        self.invitation, self.on_failure, self.problem = invitation, on_failure, ""
        self.hosting = HostedServer(EVERY_NETWORK, invitation.port) if hosting else None
        self.table: RemoteTable | None = None
        self.invitation_url = ""
        self.online: OnlinePresenter | None = None
        self._profile, self._connected = self.profile, False
        self._remembered: object = None
        self._look_back: tuple[str, Callable[[], object]] | None = None
        """This has the untranslated label and the action of the button for the last match."""

    @property
    def profile(self) -> tuple[str, int]:
        """Return the person's name and portrait."""
        return self.app.settings.name, own_portrait(self.app.settings.portrait)

    def _connect(self, port: int) -> None:
        # The menu must not wait for the network's modules.
        from cardtable.online.connection import ServerConnection

        token = seats.token_for(self.app.store, self.invitation.table)
        name, portrait = self._profile = self.profile
        connection = ServerConnection(self.invitation._replace(port=port), name, token, portrait)
        self.table = RemoteTable(connection, self.app.store)

    def _welcomed(self, table: RemoteTable) -> None:
        """Make the invitation to share and, at a new table, ask for the person's usual game."""
        self._invite_at(local_address() if self.hosting else self.invitation.host)
        if self.invitation.table is None:
            self.switch(self.app.usual_setup.game)

    def _invite_at(self, host: str) -> None:
        assert self.table
        self.invitation_url = self.table.invitation_url(host)

    def _offer_help(self) -> None:
        """Open the help with connecting, and look again for this machine's addresses."""
        shown = read_invitation(self.invitation_url)
        host, addresses = shown.host, network_addresses() if self.hosting else []
        if self.hosting and host not in [each.ip for each in addresses]:
            self._invite_at(host := local_address())
        self.app.open(ConnectionDialog(self.app, shown.port, addresses, host, self._invite_at))

    def _remember(self, table: RemoteTable, leaving: bool = False) -> None:
        """Save the seat whenever it changes, so that the person can come back to it."""
        assert table.welcome
        playing = bool(table.updates) and not table.match_over
        live = playing or not leaving
        if (now := (table.welcome.token, len(table.stored), leaving)) != self._remembered:
            self._remembered, invitation = now, str(table.link.invitation)
            seat = SavedSeat(invitation, now[0], bool(self.hosting), time.time() * live, leaving)
            seats.remember(self.app.store, seat)

    def _fail(self, problem: str) -> None:
        if self.table and self.table.link.unknown:
            seats.forget(self.app.store, self.table.link.invitation.table)
        self.problem, self.app.dirty = problem, True
        if not self.invitation_url:
            self.close()
            self.on_failure(problem)

    def uncovered(self) -> None:
        """Offer the last match's report, which leads to all its hands, or else the last hand."""
        app, ids = self.app, [*self.table.stored.values()] if self.table else []
        if stored := app.store.hand(ids[-1]) if ids else None:
            show = lambda: app.open(ReplayScene(app, PastHand.stored(stored)))
            self._look_back = N_("Replay last hand"), show
            for offer in report_offers(app, stored.id, ()):
                self._look_back = REPORT, offer.action

    def tick_covered(self) -> None:
        self.tick()

    def tick(self) -> None:
        if self.problem:
            return
        if (table := self.table) is None:
            try:
                if port := self.hosting.port() if self.hosting else self.invitation.port:
                    self._connect(port)
            except CardtableError as error:
                self._fail(str(error))
            return
        self.app.dirty |= table.receive() or table.link.connected != self._connected
        self._connected = table.link.connected
        if table.link.failure:
            self._fail(table.link.failure)
        elif table.welcome and table.seating:
            self._remember(table)
            if not self.invitation_url:
                self._welcomed(table)
            if not any(isinstance(scene, RemoteScene) for scene in self.app.scenes):
                self._gather(table, table.seating)

    def _gather(self, table: RemoteTable, seating: m.Seating) -> None:
        """Open the table if play has begun, or else show a notice or send a changed profile."""
        self.online = self.online or OnlinePresenter(table, Viewer(self.app.person))
        self.app.dirty |= self.online.advance(self.app.now, self.app.scenes[-1] is not self)
        if table.unread:
            self.app.uncover(self)
            self.app.play("turn")
            self.app.open(RemoteScene(self.app, table, self, bool(self.hosting)))
        elif table.notices:
            self.app.tell(table.notices.pop(0))
        elif self.profile != self._profile and not seating.playing:
            self._profile = self.profile
            table.link.introduce(*self._profile)

    def send(self, request: m.ClientMessage) -> None:
        """Send a request once connected. The screen changes only when the server answers."""
        assert self.table
        self.table.link.send(request)

    def configure(self, setup: Setup) -> None:
        """Ask the server for these rules, as only the host may."""
        self.send(m.Configure(m.Rules.of(setup)))

    def switch(self, game: str) -> None:
        """Ask the server for that game, under the person's usual rules."""
        self.configure(self.app.settings.setup_for(game))

    def draw(self, ui: Frame) -> None:
        box, table = page(ui, _("Play with friends"), self.leave), self.table
        if self.problem or not (table and table.welcome and table.seating and self.online):
            text, place = self.problem or _("Connecting…"), around(ui.area.center, 760, 140)
            ui.paragraph(text, place, HEADING, INK, "centre", middle=True)
            return
        left, right = columns(box, 2, 48)
        self._draw_tools(ui, box, table, table.seating)
        self._draw_seats(ui, left, self.online, table.seating)
        self._draw_invitation(ui, right, table.welcome)
        self._draw_rules(ui, Box(right.x, right.y + 340, right.w, 52), table, self.online)
        if not table.link.connected:
            chip(ui, _(LOST), (ui.area.centerx, box.y - 6), CORAL, most=720)

    def _draw_tools(self, ui: Frame, box: Box, table: RemoteTable, seating: m.Seating) -> None:
        app, place = self.app, Box(box.right - 250, box.y - 72, 250, 44)
        if table.seat != NOBODY:
            talk = lambda: app.open(PhraseDialog(app, table))
            button(ui, "say", place, _("Say something"), talk, "talk", shortcut=pygame.K_t)
        if not seating.playing:
            rename = lambda: app.open(ProfileDialog(app))
            button(ui, "profile", place.move(-262, 0), _("Name and portrait"), rename)
        if self._look_back:
            text, show = self._look_back
            button(ui, "look back", place.move(-524, 0), _(text), show)

    def _draw_invitation(self, ui: Frame, box: Box, welcome: m.Welcome) -> None:
        label(ui, _("Invitation"), (box.x, box.y + 8), box.w - 260)
        link(ui, "connect", _(CANT_CONNECT), (box.right, box.y + 8), self._offer_help, 240)
        draw_qr(ui, Box(box.x, box.y + 24, 232, 232), self.invitation_url)
        words = Box(box.x + 252, box.y + 64, box.w - 252, 144)
        ui.text(_("Scan to join"), (words.x, box.y + 40), HEADING, INK, width=words.w)
        text = _("Friends play in their phone’s browser, or paste the link into cardtable.")
        more = _(
            "Computers fill the empty seats, and stand in after {seconds} seconds for anyone who "
            "loses the connection."
        ).format(seconds=round(welcome.wait))
        if is_only_here(read_invitation(self.invitation_url).host):
            ui.paragraph(_(NO_NETWORK), words, BODY, CRIMSON)
        else:
            ui.paragraph(f"{text}\n{more}", words, BODY, ON_PAPER.quiet)
        label(ui, _("Table code"), (words.x, box.y + 222), words.w)
        ui.text(grouped(welcome.table), (words.x, box.y + 244), NAME, INK, width=words.w)
        place = Box(box.x, box.y + 268, box.w - 150, 46)
        ui.box(place, WHITE, 10, ON_PAPER.line, 1.5)
        ui.text(self.invitation_url, (place.x + 14, place.centery), BODY, INK, width=place.w - 28)
        share = partial(copy, self.app, self.invitation_url)
        button(ui, "copy", Box(box.right - 138, place.y, 138, 46), _("Copy"), share, "copy")

    def _seat_button(
        self, online: OnlinePresenter, seating: m.Seating, number: int
    ) -> tuple[str, str, m.ClientMessage] | None:
        """Return the key, the label and the request of the button beside a seat, if it has one."""
        seat = seating.seats[number]
        if seat.who == "computer" and seating.you != NOBODY:
            return "sit", _("Sit here"), m.Sit(number)
        if seat.name in online.freeable:
            return "free", _("Free the seat"), m.Free(seat.name)
        if online.partners.get(number) is False:
            return "partner", _("As my partner"), m.Partner(number)
        return None

    def _draw_seats(self, ui: Frame, box: Box, online: OnlinePresenter, seating: m.Seating) -> None:
        label(ui, _("Seats"), (box.x, box.y + 8), 100)
        if online.line:
            line = _("{label}: {value}").format(label=_(LINE), value=", ".join(online.line))
            ui.text(line, (box.right, box.y + 8), STRONG, INK, "right", box.w - 110)
        # Five or six seats move closer together, to leave room for the standings.
        place = Box(box.x, box.y + 24, box.w, 72 if len(seating.seats) <= 4 else 62)
        for number, seat in enumerate(seating.seats):
            mine, y = number == seating.you, place.centery
            ui.box(place, ON_PAPER.panel, 12, GOLD if mine else None, 2)
            draw_portrait(ui, seat.portrait, (place.x + 40, y), 52)
            if seat.who == "computer":
                draw_computer_mark(ui, (place.x + 40, y), 52)
            offer = self._seat_button(online, seating, number)
            room = place.w - (284 if offer else 96)
            ui.text(seat.name, (place.x + 80, y - 11), NAME, INK, width=room)
            ui.text(online.about(number), (place.x + 80, y + 13), SMALL, ON_PAPER.quiet, width=room)
            if offer:
                key, text, request = offer
                beside = Box(place.right - 196, y - 22, 180, 44)
                button(ui, (key, number), beside, text, partial(self.send, request))
            if phrase := online.phrase(number):
                bubble(ui, phrase, (place.centerx, y + 16), WHITE)
            place = place.move(0, place.h + (12 if len(seating.seats) <= 4 else 6))
        y = place.y
        if online.table.is_host:
            draw = partial(self.send, m.Draw())
            button(ui, "draw", Box(box.x, y, box.w, 48), _("Draw the seats by lot"), draw, "again")
            y += 60
        self._draw_standings(ui, Box(box.x, y, box.w, box.bottom - y), online)

    def _draw_standings(self, ui: Frame, box: Box, online: OnlinePresenter) -> None:
        if rows := online.standings[: int(box.h - 24) // _STANDING_HEIGHT]:
            label(ui, _("Matches so far"), (box.x, box.y + 10), box.w)
        for row, (name, count) in enumerate(rows):
            y = box.y + 34 + _STANDING_HEIGHT * row
            ui.text(name, (box.x, y), STRONG, INK, width=box.w / 2)
            ui.text(count, (box.right, y), BODY, INK, "right", box.w / 2)

    def _draw_rules(self, ui: Frame, box: Box, table: RemoteTable, online: OnlinePresenter) -> None:
        assert table.seating
        app, setup, game = self.app, table.seating.rules.setup, table.game
        if not table.is_host:
            box = box.move(0, 20)
            title = f"{app.teller(game).title} · {level_name(setup.level)}"
            ui.text(title, (box.x, box.y), HEADING, INK, width=box.w)
            rules = app.teller(game).house_rules()
            listed = " · ".join(
                _("{label}: {value}").format(label=e.name, value=e.shown) for e in rules
            )
            ui.paragraph(listed, Box(box.x, box.y + 24, box.w, 66), BODY, INK)
            read = lambda: app.open(RulesDialog(app, game))
            button(ui, "read", box.move(0, 110), _("Read the rules"), read, "book")
            ui.controls.prefer("read")
            waiting, place = (
                f"{online.lobby_status}\n{online.progress}",
                Box(box.x, box.y + 190, box.w, 80),
            )
            ui.paragraph(waiting.strip(), place, BODY, ON_PAPER.quiet, "centre")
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
            if self.table.welcome and not self.table.link.unknown:
                self._remember(self.table, leaving=True)
        if self.hosting:
            self.hosting.stop()
