"""This module handles the HTTP requests for pages: the start page, and each table under its code.

A room runs one table, and a session is the server's state for one browser's seat at it.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode
from weakref import WeakValueDictionary

import segno
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cardtable.engine.errors import CardtableError, SetupError
from cardtable.games import GAMES
from cardtable.language import current_language
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.addresses import Address, network_addresses
from cardtable.online.invitation import CODE_LENGTH, Invitation, code_in, normalize_code
from cardtable.online.limits import DAY, is_loopback
from cardtable.online.listening import is_only_here
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room
from cardtable.online.sockets import address_of
from cardtable.storage.settings import Setup
from cardtable.tables.portraits import portraits
from cardtable.web import forms, pages, room_forms, room_pages
from cardtable.web.analysis_address import PATH as ANALYSIS
from cardtable.web.analysis_site import AnalysisSite
from cardtable.web.browser import Browser
from cardtable.web.files import SVG
from cardtable.web.my_tables import my_tables
from cardtable.web.pictures import SVG_START
from cardtable.web.session import BrowserSession
from cardtable.web.sessions import Sessions

_STATUS = {"unknown_table": 404, "too_many_guesses": 429, "table_full": 409, "server_full": 503}
_PAGES_BEFORE_PLAY = "configure", "rules"
_Handler = Callable[[Request, Browser, Mapping[str, str]], Response]


def _redirect(request: Request, place: str) -> Response:
    """Send the browser to a relative address, which works under any path of a proxy."""
    if "x-live" in request.headers:  # the script, which gets the new page through its socket
        return Response(status_code=204, headers={"location": place})
    return RedirectResponse(place, 303)


def _is_file_name(name: str) -> bool:
    """Return whether a name is like "robots.txt", and can't be a table's code with a stray dot."""
    return "." in name.rstrip(".") and len(normalize_code(name)) != CODE_LENGTH


class Site:
    """Routes the pages. No handler waits, so a table can't change while one acts on it."""

    def __init__(self, registry: RoomRegistry, address: Callable[[], Invitation]) -> None:
        """Serve the registry's rooms. `address` returns the one under which the server is known."""
        self.registry, self.address = registry, address
        self.sessions = Sessions(registry)
        self.analysis = AnalysisSite(registry, self.sessions.reviews)
        self._opened_by_form = WeakValueDictionary[str, Room]()

    def routes(self) -> list[BaseRoute]:
        """Return the pages' routes, which must come last, since any name may be a table's code."""
        both = ["GET", "POST"]
        return [
            Route("/", self._endpoint(self._start), methods=both),
            Route(f"/{ANALYSIS}", self._endpoint(self.analysis.page)),
            Route("/{code}", self._endpoint(self._table), methods=both),
            Route("/{code}/", self._endpoint(self._without_slash)),
            Route("/{code}/qr.svg", self._endpoint(self._qr_code)),
        ]

    def _endpoint(self, handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
        """Wrap a handler, so that it gets the form and the cookies, and errors become a page."""

        async def endpoint(request: Request) -> Response:
            form = dict(parse_qsl((await request.body()).decode(errors="replace"), True))
            browser = Browser(request)
            browser.choose(form)
            current_language.set(browser.person.language)
            try:
                response = handler(request, browser, form)
            except CardtableError as error:
                status = _STATUS.get(getattr(error, "fault", ""), 400)
                typed = request.path_params.get("code", "")
                response = self._start_page(browser, m.sentence_for(error), typed, status)
            # A cookie belongs to the folder of the address that sets it. One from inside a table's
            # folder would be a second copy, which hides the real one at that table.
            in_pages_folder = request.scope["path"].count("/") == 1
            # A browser may ask for its icon without its cookies, and must not get new ones then.
            is_page = in_pages_folder and not _is_file_name(request.path_params.get("code", ""))
            return browser.remember(response) if is_page else response

        return endpoint

    def addresses(self, connection: HTTPConnection) -> list[Address]:
        """Return the server's addresses for a browser on its own machine, and none for another."""
        local = is_only_here(connection.url.hostname or "localhost")
        if self.registry.public_url or not local or is_only_here(known := self.address().host):
            return []
        found = network_addresses() if is_loopback(address_of(connection)) else []
        return found if known in [each.ip for each in found] else []

    def invitation(self, connection: HTTPConnection, code: str, chosen: str = "") -> str:
        """Return a table's link, with the address that this browser has used if friends can too.

        Otherwise it has the server's own or, if that is among the `addresses`, the `chosen` one.
        """
        url = connection.url
        if not (self.registry.public_url or is_only_here(url.hostname or "localhost")):
            return f"{'https' if url.is_secure else 'http'}://{url.netloc}/{code}"
        known = self.address()._replace(table=code)
        is_offered = chosen and chosen in [each.ip for each in self.addresses(connection)]
        return str(known._replace(host=chosen) if is_offered else known)

    def page(self, connection: HTTPConnection, session: BrowserSession) -> str:
        """Return the page that the address asks for, as the session shows the table just now."""
        invitation = partial(self.invitation, connection, session.code, session.address)
        addresses = partial(self.addresses, connection)
        return room_pages.table_page(session, connection.query_params, invitation, addresses)

    def _render(self, template: str, browser: Browser, game: str = "", /, **context: Any) -> str:
        """Render a page without a table, under the set-up that the browser has chosen."""
        setup = browser.setup(game)
        known: dict[str, Any] = {"code": "", "level": setup.level, "form_id": lobby.new_token()}
        known["tables"] = my_tables(self.registry.rooms, browser)
        return pages.render(template, pages.drawing_of(setup, browser.person), **known | context)

    def _start_page(
        self, browser: Browser, fault: str = "", typed: str = "", status: int = 200
    ) -> Response:
        page = self._render(
            "start",
            browser,
            drawings={
                game: pages.drawing_of(browser.setup(game), browser.person) for game in GAMES
            },
            level_of={game: browser.setup(game).level for game in GAMES},
            days_kept=round(self.registry.limits.idle_solo_table / DAY),
            may_analyse=self.analysis.is_open_to(browser),
            fault=fault,
            typed=typed,
        )
        return HTMLResponse(page, status)

    def _start(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        query = request.query_params
        if request.method == "POST":
            return _redirect(request, self._apply_start_form(request, browser, form))
        try:
            if code := code_in(query.get("code", "")):
                return _redirect(request, quote(code, safe=""))
        except SetupError as error:
            return self._start_page(browser, str(error), query["code"], 400)
        if "host" in query:
            return HTMLResponse(self._render("join", browser, query["host"], table=None, taken={}))
        if (show := query.get("show", "")) in _PAGES_BEFORE_PLAY:
            return HTMLResponse(self._render(show, browser))
        return self._start_page(browser)

    def _apply_start_form(self, request: Request, browser: Browser, form: Mapping[str, str]) -> str:
        """Do what a form outside any table asks, and return the address to go to."""
        query, setup = request.query_params, browser.setup()
        here = "./" + (request.url.query and f"?{request.url.query}")
        if "language" in form:  # the rest of its form comes along only to be remembered
            return here
        if "remove" in form:
            self._remove(browser, form["remove"])
        elif "show" in form:
            return f"./?{urlencode({'show': form['show']})}"
        elif "friends" in form:
            return f"./?{urlencode({'host': setup.game})}"
        elif query.get("show") == "configure" and "play" not in form:
            if "rules" in form or "rule" in form:
                teller = pages.drawing_of(setup, browser.person).teller
                browser.choose_setup(forms.changed_setup(teller, setup, form))
        elif {"game", "name", "play"} & set(form):
            return self._open_once(request, browser, {"game": query.get("host", ""), **form})
        return here

    def _remove(self, browser: Browser, code: str) -> None:
        """Take a table off the browser's list, and give up its place there."""
        if room := self.registry.rooms.get(code):
            self.registry.withdraw(room, lobby.token_hash(browser.token(code)))
        browser.choices.tables = [each for each in browser.choices.tables if each != code]

    def _open_once(self, request: Request, browser: Browser, form: Mapping[str, str]) -> str:
        """Return the code of the table that the form opens. Sent again, it finds the same one."""
        if form["game"]:
            Setup(form["game"]).make_game()  # this names an unknown game
        setup = browser.setup(form["game"])
        setup = setup.changed(level=forms.level_in(form, setup.game, setup.level))
        sent = browser.token(repr((form.get("form_id") or lobby.new_token(), setup)))
        room, address = self._opened_by_form.get(sent), address_of(request)
        if (
            room
            and room.code in self.registry.rooms
            and self.sessions.resume(browser, room, address)
        ):
            return room.code
        if "name" in form and (code := self._return_to_own_lobby(address, browser, setup)):
            return code
        self._opened_by_form[sent] = room = self._open(address, browser, setup, "name" not in form)
        return room.code

    def _return_to_own_lobby(self, address: str, browser: Browser, setup: Setup) -> str | None:
        """Return the code of a table that the browser has opened and not begun, if there is one.

        Whoever goes Back and takes a seat again thus stays where their invitation leads.
        """
        for room in filter(None, map(self.registry.rooms.get, browser.choices.tables)):
            key, roster = lobby.token_hash(browser.token(room.code)), room.roster
            if not (room.hand or roster.matches) and [e.key for e in roster.members[:1]] == [key]:
                session = self.sessions.enter(browser, room, address)
                session.table.request(m.Introduce(browser.person.name, browser.person.portrait))
                if room.is_solo:
                    room_forms.configure(session.table, setup)
                return room.code
        return None

    def _open(self, address: str, browser: Browser, setup: Setup, starts: bool) -> Room:
        """Open a table and seat the browser. If it `starts`, play begins at once."""
        room = self.registry.new_room(address)
        session = self.sessions.enter(browser, room, address)
        try:
            room_forms.configure(session.table, setup)
            if starts:
                session.table.request(m.Start())
        except CardtableError:
            session.table.request(m.Leave())
            raise
        return room

    def _find(self, request: Request) -> Room:
        if _is_file_name(code := request.path_params["code"]):  # this is not counted as a guess
            raise m.RefusalError("unknown_table", m.NO_SUCH_TABLE)
        return self.registry.find(address_of(request), code)

    def _without_slash(self, request: Request, browser: Browser, form: object) -> Response:
        return _redirect(request, f"../{quote(request.path_params['code'], safe='')}")

    def _qr_code(self, request: Request, browser: Browser, form: object) -> Response:
        code = segno.make_qr(
            self.invitation(request, self._find(request).code, browser.choices.address)
        )
        svg = code.svg_inline(border=3, dark="#1F2A44", light="#FFFDF7", omitsize=True)
        return Response(svg.replace("<svg", SVG_START), media_type=SVG)

    def _table(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        room, address = self._find(request), address_of(request)
        here = room.code + (request.url.query and f"?{request.url.query}")
        if request.method != "POST" and request.path_params["code"] != room.code:
            return _redirect(request, here)
        if (session := self.sessions.resume(browser, room, address)) is None:
            if "name" in form and "language" not in form:
                self.sessions.enter(browser, room, address)
            if request.method == "POST":
                return _redirect(request, here)
            return self._join_page(browser, room)
        session.person = browser.person
        if request.method == "POST":
            before = room.roster.rules.setup
            forms.apply(session, form)
            session.has_asked = True
            if "game" not in form and room.roster.rules.setup != before:
                browser.choose_setup(room.roster.rules.setup)
            place = room.code if "done" in form else here
            response = _redirect(request, "./" if session.gone else place)
        else:
            session.flush(at_once=True)
            response = HTMLResponse(self.page(request, session))
        browser.choices.guided = [game for game in GAMES if game in session.guided]
        return response

    def _join_page(self, browser: Browser, room: Room) -> Response:
        """Return the page for joining, which tells only what everyone at the table is told."""
        roster = room.roster
        lobby.require_place(roster, would_wait=True)
        free = lobby.free_places(roster)
        faces = portraits(lobby.names(roster), {e.seat: e.portrait for e in roster.members})
        host = room.clients.host(roster) or next(iter(roster.members), None)
        table = {"host": host and host.name, "free": free, "playing": bool(room.hand)}
        table["was_here"] = room.code in browser.choices.tables
        taken = {faces[each.seat]: each.name for each in roster.members if not each.left}
        drawing = pages.drawing_of(roster.rules.setup, browser.person)
        return HTMLResponse(pages.render("join", drawing, table=table, taken=taken))
