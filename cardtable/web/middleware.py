"""This middleware checks each request's origin, rate and size, and adds security headers."""

import asyncio
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardtable.online.invitation import Invitation
from cardtable.online.limits import Limits, TokenBuckets, is_loopback
from cardtable.online.sockets import address_of
from cardtable.web.error_page import error_page
from cardtable.web.files import FOLDERS

_SECURITY_HEADERS = {
    "content-security-policy": "default-src 'self'; script-src 'self'; style-src 'self'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
}
_FILE_RATE_FACTOR = 10
"""Static files get so many times the rate, as a page loads fifty and a party shares an address."""


class SecurityMiddleware:
    """The ASGI middleware in front of all routes.

    `seat_of` returns the key of the seat that a request comes from, which has its own rate limit.
    """

    def __init__(
        self,
        app: ASGIApp,
        limits: Limits,
        public: Invitation | None,
        seat_of: Callable[[HTTPConnection, str], str | None],
    ) -> None:
        self.app, self.limits, self.public, self.seat_of = app, limits, public, seat_of
        burst, interval = limits.message_burst, 1 / limits.messages_a_second
        self._requests = TokenBuckets(burst, interval)
        self._files = TokenBuckets(burst * _FILE_RATE_FACTOR, interval / _FILE_RATE_FACTOR)

    def sweep(self) -> None:
        """Drop the token buckets of the clients that have been quiet."""
        self._requests.sweep()
        self._files.sweep()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # One proxy takes its path off, and another leaves it on.
        if self.public and self.public.path and scope["path"].startswith(f"{self.public.path}/"):
            scope["path"] = scope["path"].removeprefix(self.public.path)
        first_segment = scope["path"].lstrip("/").partition("/")[0]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                cacheable = first_segment in FOLDERS and message["status"] < 400
                headers = MutableHeaders(scope=message)
                headers.update(_SECURITY_HEADERS)
                if scope["scheme"] == "https":  # browsers complain of it otherwise
                    headers["cross-origin-opener-policy"] = "same-origin"
                headers["cache-control"] = "max-age=86400" if cacheable else "no-store"
            await send(message)

        try:
            self._check(HTTPConnection(scope), first_segment)
            if scope["type"] == "http":
                receive = await self._buffer_body(receive)
        except HTTPException as refusal:
            if scope["type"] == "http":
                page = error_page(
                    HTTPConnection(scope), refusal.status_code, {"connection": "close"}
                )
                await page(scope, receive, send_with_headers)
            else:
                await send({"type": "websocket.close"})
            return
        await self.app(scope, receive, send_with_headers)

    def _check(self, connection: HTTPConnection, first_segment: str) -> None:
        headers, address = connection.headers, address_of(connection)
        if (origin := headers.get("origin")) is not None:
            scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
            ours = f"{scheme}://{headers.get('host')}", self.public and self.public.origin
            foreign = origin not in ours
        else:
            posts = connection.scope.get("method") == "POST"
            foreign = posts and headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if foreign:
            raise HTTPException(403)
        # As in the protocol, each connection from this machine counts as a client of its own.
        client = str(connection.client) if is_loopback(address) else address
        if first_segment in FOLDERS:
            bucket = self._files[client]
        else:
            bucket = self._requests[self.seat_of(connection, first_segment) or client]
        if not bucket.take():
            raise HTTPException(429)

    async def _buffer_body(self, receive: Receive) -> Receive:
        """Read the whole body within the limits, and return a `receive` that gives it again."""
        body, more = b"", True
        try:
            async with asyncio.timeout(self.limits.request_timeout):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise HTTPException(400)
                    body, more = body + message["body"], message["more_body"]
                    if len(body) > self.limits.message_bytes:
                        raise HTTPException(413)
        except TimeoutError:
            raise HTTPException(408) from None
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay
