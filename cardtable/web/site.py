"""This module handles the HTTP requests for pages: the start page, and each table under its code.

A room runs one table, and a session is the server's state for one browser's seat at it.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import segno
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cardtable.engine.errors import CardtableError
from cardtable.games import DEFAULT_GAME, GAMES
from cardtable.language import _, current_language
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.invitation import Invitation, normalize_code
from cardtable.online.limits import is_loopback
from cardtable.online.listening import wildcard_version
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room
from cardtable.online.sockets import address_of
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.tables.portraits import portraits
from cardtable.web import forms, pages
from cardtable.web.browser import Browser
from cardtable.web.drawings import DRAWINGS
from cardtable.web.files import SVG
from cardtable.web.pictures import SVG_START
from cardtable.web.session import BrowserSession
from cardtable.web.sessions import Sessions

_STATUS = {"unknown_table": 404, "too_many_guesses": 429, "table_full": 409, "server_full": 503}
_Handler = Callable[[Request, Browser, Mapping[str, str]], Response]


def _redirect(request: Request, place: str) -> Response:
    """Send the browser to a relative address, which works under any path of a proxy."""
    if "x-live" in request.headers:  # the script, which gets the new page through its socket
        return Response(status_code=204, headers={"location": place})
    return RedirectResponse(place, 303)


def _table_summary(room: Room, browser: Browser) -> dict[str, Any]:
    """Return what the start page shows of a table at which the browser has a seat."""
    roster, hand = room.roster, room.hand
    return {
        "code": room.code,
        "title": pages.drawing_of(roster.rules.setup, browser.person).teller.menu_name,
        "names": [each.name for each in roster.members],
        "replay": bool(hand and (hand.final or hand.opening > roster.states + 1)),
    }


class Site:
    """Routes the pages. No handler waits, so a table can't change while one acts on it."""

    def __init__(self, registry: RoomRegistry, address: Callable[[], Invitation]) -> None:
        """Serve the registry's rooms. `address` returns the one under which the server is known."""
        self.registry, self.address = registry, address
        self.sessions = Sessions(registry)

    def routes(self) -> list[BaseRoute]:
        """Return the pages' routes, which must come last, since any name may be a table's code."""
        both = ["GET", "POST"]
        return [
            Route("/", self._endpoint(self._start), methods=both),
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
                response = self._start_page(browser, _(str(error)), typed, status)
            # A cookie belongs to the folder of the address that sets it. One from inside a table's
            # folder would be a second copy, which hides the real one at that table.
            in_pages_folder = request.scope["path"].count("/") == 1
            return browser.remember(response) if in_pages_folder else response

        return endpoint

    def invitation(self, connection: HTTPConnection, code: str) -> str:
        """Return a table's link, with the address that this browser has used if friends can too."""
        url, known = connection.url, self.address()
        host = url.hostname or "localhost"
        only_here = host == "localhost" or is_loopback(host) or wildcard_version(host)
        if self.registry.public_url or only_here:
            return str(known._replace(table=code))
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}/{code}"

    def page(self, connection: HTTPConnection, session: BrowserSession) -> str:
        """Return the page that the address asks for, as the session shows the table just now."""
        invitation = partial(self.invitation, connection, session.code)
        return pages.table_page(session, connection.query_params, invitation)

    def _render(self, template: str, browser: Browser, game: str, /, **context: Any) -> str:
        person = browser.person
        setup = pages.usual_setup(game if game in DRAWINGS else DEFAULT_GAME, person.language)
        return pages.render(template, pages.drawing_of(setup, person), **context)

    def _start_page(
        self, browser: Browser, fault: str = "", typed: str = "", status: int = 200
    ) -> Response:
        rooms = filter(None, map(self.registry.rooms.get, browser.choices.tables))
        mine = [room for room in rooms if room.member(lobby.token_hash(browser.token(room.code)))]
        tables = [_table_summary(room, browser) for room in mine[:3]]
        game = mine[0].roster.rules.game if mine else DEFAULT_GAME
        page = self._render("start", browser, game, tables=tables, fault=fault, typed=typed)
        return HTMLResponse(page, status)

    def _start(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        query = request.query_params
        if "game" in form and "friends" in form:
            return _redirect(request, f"./?{urlencode({'host': form['game']})}")
        if "game" in form or "name" in form:
            form = {"game": query.get("host", ""), **form}
            return _redirect(request, self._open(request, browser, form))
        if request.method == "POST":
            return _redirect(request, "./" + (request.url.query and f"?{request.url.query}"))
        if code := normalize_code(query.get("code", "").strip().rstrip("/.").rpartition("/")[2]):
            return _redirect(request, quote(code, safe=""))
        if "host" in query:
            return HTMLResponse(self._render("join", browser, query["host"], table=None, taken={}))
        return self._start_page(browser)

    def _open(self, request: Request, browser: Browser, form: Mapping[str, str]) -> str:
        """Open a table and return its code. Play begins at once, unless the form has a name."""
        setup = pages.usual_setup(form["game"] or DEFAULT_GAME, browser.person.language)
        setup.make_game()
        room = self.registry.new_room(address_of(request))
        session = self.sessions.enter(browser, room, address_of(request))
        try:
            forms.configure(session, setup.changed(level=form.get("level", DEFAULT_LEVEL)))
            if "name" not in form:
                session.table.request(m.Start())
        except CardtableError:
            session.table.request(m.Leave())
            raise
        return room.code

    def _find(self, request: Request) -> Room:
        code = request.path_params["code"].rstrip(".")
        if "." in code:  # a browser looking for its icon is not guessing
            raise HTTPException(404)
        return self.registry.find(address_of(request), code)

    def _without_slash(self, request: Request, browser: Browser, form: object) -> Response:
        return _redirect(request, f"../{quote(request.path_params['code'], safe='')}")

    def _qr_code(self, request: Request, browser: Browser, form: object) -> Response:
        code = segno.make_qr(self.invitation(request, self._find(request).code))
        svg = code.svg_inline(border=3, dark="#1F2A44", light="#FFFDF7", omitsize=True)
        return Response(svg.replace("<svg", SVG_START), media_type=SVG)

    def _table(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        room, address = self._find(request), address_of(request)
        here = room.code + (request.url.query and f"?{request.url.query}")
        if request.method != "POST" and request.path_params["code"] != room.code:
            return _redirect(request, here)
        if (session := self.sessions.resume(browser, room, address)) is None:
            if "name" in form:
                self.sessions.enter(browser, room, address)
            if request.method == "POST":
                return _redirect(request, here)
            return self._join_page(browser, room)
        session.person = browser.person
        if request.method == "POST":
            forms.apply(session, form)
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
        if not (free := lobby.free_places(roster)):
            raise m.RefusalError("table_full", m.FULL)
        faces = portraits(lobby.names(roster), {e.seat: e.portrait for e in roster.members})
        host = room.clients.host(roster) or next(iter(roster.members), None)
        table = {"host": host and host.name, "free": free, "playing": bool(room.hand)}
        taken = {faces[each.seat]: each.name for each in roster.members}
        drawing = pages.drawing_of(roster.rules.setup, browser.person)
        return HTMLResponse(pages.render("join", drawing, table=table, taken=taken))
