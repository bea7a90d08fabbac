"""This module words an HTTP error as a small page, in the browser's language."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from cardtable.language import N_, current_language
from cardtable.web.browser import Browser
from cardtable.web.pages import TEMPLATES

_REASONS = {
    403: N_("Requests from other sites are refused."),
    404: N_("There is no page at this address."),
    429: N_("Too many requests. Wait a moment."),
}
_OTHERWISE = N_("That didn’t work. Please try again.")


def error_page(
    connection: HTTPConnection, status: int, headers: Mapping[str, str] | None = None
) -> Response:
    """Return the response with that status, whose page leads back to the start page."""
    current_language.set(language := Browser(connection).person.language)
    page = TEMPLATES.get_template("error.html").render(
        language=language,
        reason=_REASONS.get(status, _OTHERWISE),
        root="../" * (connection.scope["path"].count("/") - 1) or "./",
    )
    return HTMLResponse(page, status, headers)


async def handle_error(connection: HTTPConnection, error: Exception) -> Response:
    """Answer a request whose handler has raised. Starlette still logs an unexpected error."""
    if isinstance(error, HTTPException):
        return error_page(connection, error.status_code, error.headers)
    return error_page(connection, 500)
