"""This module adds a server's own pages to those of any table: the lobby and the invitation."""

from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urlsplit

from cardtable.online.addresses import Address
from cardtable.online.listening import is_only_here
from cardtable.presenter.online import OnlinePresenter
from cardtable.web import pages
from cardtable.web.session import BrowserSession


def _select_page(session: BrowserSession, query: Mapping[str, str]) -> pages.Page:
    page, table, show = pages.select_page(session, query), session.table, query.get("show")
    assert table.seating
    is_playing = table.seating.playing
    if show in ("settings", "invitation", "connect"):
        return pages.Page(show, {})
    if show == "configure" and table.is_host and not is_playing:
        return pages.Page(show, {"level": table.seating.rules.level})
    if show == "end" and table.is_host and is_playing:
        return pages.Page(show, {})
    if page and page.is_replay and is_playing and not (table.is_alone or session.presenter.result):
        page.variables["replay"]["analysis"] = None  # a hand with friends is going on
    return page or pages.Page("lobby", {})


def table_page(
    session: BrowserSession,
    query: Mapping[str, str],
    invitation: Callable[[], str],
    addresses: Callable[[], Sequence[Address]] = tuple,
) -> str:
    """Return the lobby, the table or the result, unless the `query` asks for another page.

    `addresses` returns those among which the person may choose for the `invitation`.
    """
    page, people = _select_page(session, query), session.online
    if page.looks_back and session.past_drawing is not session.drawing:
        # The lobby's seats, with their phrases and absences, are not those of the past hand.
        people = OnlinePresenter(session.table, session.past_drawing.viewer)
    known = {"online": people, "invitation": invitation, "addresses": addresses}
    helpers = {"is_only_here": is_only_here, "urlsplit": urlsplit}
    return pages.render_seated(session, page, query, **known, **helpers)
