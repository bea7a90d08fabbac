"""The invitation that a page shows, without a server."""

import pytest
from starlette.requests import HTTPConnection

from cardtable.online.invitation import Invitation
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.online.table_store import TableStore
from cardtable.web.site import Site


def invitation_in_a_browser_at(host):
    site = Site(RoomRegistry(TableStore(None), Limits()), lambda: Invitation("server.test", 80))
    scope = {"type": "http", "path": "/CODE", "headers": [(b"host", host.encode())]}
    return site.invitation(HTTPConnection(scope), "CODE")


@pytest.mark.parametrize("host", ["0.0.0.0", "[::]", "[::0]", "localhost", "127.0.0.1", "[::1]"])
def test_an_address_that_only_works_on_this_machine_is_not_passed_on(host):
    assert invitation_in_a_browser_at(f"{host}:23107") == "http://server.test/CODE"


@pytest.mark.parametrize("host", ["cards.test", "192.0.2.7:8000", "[2001:db8::7]:8000"])
def test_any_other_address_is_passed_on_as_the_browser_used_it(host):
    assert invitation_in_a_browser_at(host) == f"http://{host}/CODE"
