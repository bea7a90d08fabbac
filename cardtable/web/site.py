"""The pages' addresses: the start page, and a table's under its code."""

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
from cardtable.online.registry import RoomRegistry
from cardtable.online.room import Room
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.tables.portraits import portraits
from cardtable.web import forms, pages
from cardtable.web.browser import Browser
from cardtable.web.drawings import DRAWINGS
from cardtable.web.files import SVG
from cardtable.web.session import BrowserSession
from cardtable.web.sessions import Sessions

_STATUS = {"unknown_table": 404, "too_many_guesses": 429, "table_full": 409, "server_full": 503}
_Handler = Callable[[Request, Browser, Mapping[str, str]], Response]


def address_of(connection: HTTPConnection) -> str:
    """Behind a trusted proxy, that of its client."""
    return connection.client.host if connection.client else ""


def _go(request: Request, place: str) -> Response:
    """Every address is relative, so that the pages work under any path of a proxy."""
    if "x-live" in request.headers:  # the script, which gets the new page through its socket
        return Response(status_code=204, headers={"location": place})
    return RedirectResponse(place, 303)


class Site:
    """A handler never waits, so nothing changes between reading a table and acting on it."""

    def __init__(self, registry: RoomRegistry, address: Callable[[], Invitation]) -> None:
        """`address` gives the one under which the server is known."""
        self.registry, self.address = registry, address
        self.sessions = Sessions(registry)

    def routes(self) -> list[BaseRoute]:
        """They come last, since any name may be a code."""
        both = ["GET", "POST"]
        return [
            Route("/", self._endpoint(self._start), methods=both),
            Route("/{code}", self._endpoint(self._table), methods=both),
            Route("/{code}/", self._endpoint(self._without_slash)),
            Route("/{code}/qr.svg", self._endpoint(self._qr_code)),
        ]

    def _endpoint(self, handler: _Handler) -> Callable[[Request], Awaitable[Response]]:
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
        """By the address that this browser has used, unless a friend's could not."""
        url, known = connection.url, self.address()
        own = url.hostname == "localhost" or is_loopback(url.hostname or "")
        if self.registry.public_url or own or not url.hostname:
            return str(known._replace(table=code))
        return f"{'https' if url.is_secure else 'http'}://{url.netloc}/{code}"

    def page(self, connection: HTTPConnection, session: BrowserSession) -> str:
        """Return the page that the address asks for, as the session's picture stands."""
        invitation = partial(self.invitation, connection, session.code)
        return pages.table_page(session, connection.query_params, invitation)

    def _show(self, template: str, browser: Browser, game: str, /, **context: Any) -> str:
        person = browser.person
        setup = pages.usual_setup(game if game in DRAWINGS else DEFAULT_GAME, person.language)
        return pages.render(template, pages.drawing_of(setup, person), **context)

    def _start_page(
        self, browser: Browser, fault: str = "", typed: str = "", status: int = 200
    ) -> Response:
        rooms = filter(None, map(self.registry.rooms.get, browser.choices.tables))
        mine = [room for room in rooms if room.member(lobby.token_hash(browser.token(room.code)))]
        tables = [
            {
                "code": room.code,
                "title": pages.drawing_of(room.roster.rules.setup, browser.person).teller.menu_name,
                "names": [each.name for each in room.roster.members],
                "replay": bool(
                    room.hand and (room.hand.final or room.hand.opening > room.roster.states + 1)
                ),
            }
            for room in mine[:3]
        ]
        game = mine[0].roster.rules.game if mine else DEFAULT_GAME
        page = self._show("start", browser, game, tables=tables, fault=fault, typed=typed)
        return HTMLResponse(page, status)

    def _start(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        query = request.query_params
        if "game" in form and "friends" in form:
            return _go(request, f"./?{urlencode({'host': form['game']})}")
        if "game" in form or "name" in form:
            return _go(
                request, self._open(request, browser, {"game": query.get("host", ""), **form})
            )
        if request.method == "POST":
            return _go(request, "./" + (request.url.query and f"?{request.url.query}"))
        if code := normalize_code(query.get("code", "").strip().rstrip("/.").rpartition("/")[2]):
            return _go(request, quote(code, safe=""))
        if "host" in query:
            return HTMLResponse(self._show("join", browser, query["host"], table=None, taken={}))
        return self._start_page(browser)

    def _open(self, request: Request, browser: Browser, form: Mapping[str, str]) -> str:
        """Returns the new table's code. Unless the form has asked for a name, play begins."""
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
        return _go(request, f"../{quote(request.path_params['code'], safe='')}")

    def _qr_code(self, request: Request, browser: Browser, form: object) -> Response:
        code = segno.make_qr(self.invitation(request, self._find(request).code))
        svg = code.svg_inline(border=3, dark="#1F2A44", light="#FFFDF7", omitsize=True)
        return Response(
            svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'), media_type=SVG
        )

    def _table(self, request: Request, browser: Browser, form: Mapping[str, str]) -> Response:
        room, address = self._find(request), address_of(request)
        here = room.code + (request.url.query and f"?{request.url.query}")
        if request.method != "POST" and request.path_params["code"] != room.code:
            return _go(request, here)
        if (session := self.sessions.resume(browser, room, address)) is None:
            if "name" in form:
                self.sessions.enter(browser, room, address)
            return _go(request, here) if request.method == "POST" else self._door(browser, room)
        session.person = browser.person
        if request.method == "POST":
            forms.apply(session, form)
            response = _go(request, "./" if session.gone else room.code if "done" in form else here)
        else:
            session.flush(at_once=True)
            response = HTMLResponse(self.page(request, session))
        browser.choices.guided = [game for game in GAMES if game in session.guided]
        return response

    def _door(self, browser: Browser, room: Room) -> Response:
        """The page for joining. It tells only what everyone at the table is told."""
        roster = room.roster
        if not (free := lobby.room_left(roster)):
            raise m.RefusalError("table_full", m.FULL)
        faces = portraits(lobby.names(roster), {e.seat: e.portrait for e in roster.members})
        host = room.guests.host(roster) or next(iter(roster.members), None)
        table = {"host": host and host.name, "free": free, "playing": bool(room.hand)}
        taken = {faces[each.seat]: each.name for each in roster.members}
        drawing = pages.drawing_of(roster.rules.setup, browser.person)
        return HTMLResponse(pages.render("join", drawing, table=table, taken=taken))
