"""What the server refuses, and how it works behind a proxy."""

import mimetypes
import shutil
import socket
import ssl
import subprocess
import wave
from io import BytesIO
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
import trustme
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from cardtable.art.sounds import RATE, waveform
from cardtable.online.invitation import read_invitation
from cardtable.online.limits import Limits
from cardtable.web.site import Site
from tests.online.wire import Client, ServerProcess, free_port, serving, until
from tests.processes import PATIENCE
from tests.support import run
from tests.web.forms import Guest, Page


def live(guest, origin, **options):
    cookies = "; ".join(f"{each.name}={each.value}" for each in guest.http.cookies.jar)
    url, headers = f"{guest.url.replace('http', 'ws', 1)}/live", {"cookie": cookies}
    return connect(url, proxy=None, origin=origin, additional_headers=headers, **options)


def test_the_token_stays_in_a_cookie_that_no_script_reads():
    with serving(Limits()) as address:
        guest = Guest(address)
        page = guest.post(name="Jo", game="jass")
        cookies = page.response.headers.get_list("set-cookie")
        assert all("HttpOnly" in each and "SameSite=lax" in each for each in cookies)
        assert guest.http.cookies["seat"] not in page.html + guest.url
        policy = page.response.headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert "cross-origin-opener-policy" not in page.response.headers
        assert not [t for t in page.tags if "//" in (t.get("src") or t.get("href") or "")]
        assert "Take a seat" in Guest(guest.url).get().text
        guest.http.cookies.clear()
        junk = guest.http.get(guest.url, headers={"cookie": "seat=x; guest=%%%"})
        assert "Take a seat" in junk.text


@pytest.mark.parametrize(
    ("file", "kind"), [("page.js", "text/javascript"), ("style.css", "text/css")]
)
def test_a_file_keeps_its_type_whatever_the_registry_of_windows_says(file, kind, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, file[file.index(".") :], "text/plain")
    with serving(Limits()) as address:
        answer = Guest(address).http.get(f"{address.replace('ws', 'http')}/static/web/{file}")
    assert answer.headers["content-type"].startswith(kind)


@pytest.mark.parametrize(
    "headers",
    [{"origin": "http://127.0.0.1:1"}, {"origin": "null"}, {"sec-fetch-site": "same-site"}],
    ids=str,
)
def test_another_site_is_refused(headers):
    with serving(Limits()) as address:
        guest = Guest(address)
        guest.post(name="Jo", game="jass")
        assert guest.http.post(guest.url, data={"start": ""}, headers=headers).status_code == 403
        assert "lobby" in guest.get().kind
        with pytest.raises(InvalidStatus), live(guest, headers.get("origin", "http://x.test")):
            pass
        with live(guest, address.replace("ws", "http")) as own:
            assert "Your table" in own.recv(PATIENCE)


def test_the_limits_hold_for_pages():
    with serving(Limits(message_burst=8, messages_a_second=0.01, request_timeout=0.2)) as address:
        guest = Guest(address)
        guest.post(name="Jo", game="jass")
        assert guest.http.post(guest.url, data={"say": "x" * 5000}).status_code == 413
        assert [guest.http.get(guest.url).status_code for _ in range(8)] == [200] * 6 + [429] * 2
        assert Guest(guest.url).get()
        for sent in (b"", b"GET / HTTP/1.1\r\nHost:"):
            with socket.create_connection(("127.0.0.1", urlsplit(address).port), 20) as slow:
                slow.sendall(sent)
                assert slow.recv(1) == b""


@pytest.mark.parametrize(
    ("proxies", "statuses"), [(["127.0.0.1"], [200, 503, 200]), ([], [200] * 3)]
)
def test_limits_count_the_client_that_a_trusted_proxy_names(proxies, statuses):
    with serving(Limits(new_tables_an_hour=1), proxies=proxies) as address:
        answers = []
        for client in ("192.0.2.7", "127.0.0.1, 192.0.2.7", "192.0.2.8"):
            guest = Guest(address, headers={"x-forwarded-for": client})
            answers.append(guest.http.post(guest.url, data={"name": "Jo"}).status_code)
        assert answers == statuses
        window = Client(address, headers={"x-forwarded-for": "192.0.2.8"})
        assert window.refusal() == "server_full" if proxies else window.next("welcome")


@pytest.mark.parametrize("flag", ["--public-url", "--trusted-proxy"])
def test_a_bad_address_is_named(flag):
    result = run("serve", flag, "cards.test")
    assert (result.returncode, flag in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("path", "route"),
    [("", "handle"), ("/cards", "handle_path /cards/*"), ("/cards", "handle /cards/*")],
    ids=["root", "path taken off", "path left on"],
)
def test_a_browser_and_a_window_meet_behind_caddy(tmp_path, path, route):
    if not shutil.which("caddy"):
        pytest.skip("there is no caddy on the PATH")
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    origin = f"https://127.0.0.1:{(port := free_port())}"
    server = ServerProcess("--public-url", origin + path, "--trusted-proxy", "127.0.0.1")
    lines = ["{", "admin off", "auto_https off", "default_bind 127.0.0.1", "}", f"{origin} {{"]
    lines += ["tls pem pem", f"{route} {{", f"reverse_proxy 127.0.0.1:{server.port}", "}", "}"]
    (tmp_path / "Caddyfile").write_text("\n".join(lines))
    proxy = subprocess.Popen(["caddy", "run"], cwd=tmp_path, stderr=subprocess.DEVNULL)

    def listens():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    try:
        assert f"{origin}{path}/" in server.greeting[1]
        until(listens)
        guest = Guest(f"{origin}{path}/", verify=trusting, headers={"origin": origin})
        lobby = guest.post(name="Jo", game="jass")
        (link,) = [each["data-copy"] for each in lobby.tags if "data-copy" in each]
        assert link == guest.url == f"{origin}{path}/{guest.code}"
        assert lobby.response.headers["cross-origin-opener-policy"] == "same-origin"
        assert {(each.secure, each.path) for each in guest.http.cookies.jar} == {
            (True, path or "/")
        }
        for each in lobby.tags:
            if each["tag"] in ("img", "link", "script"):
                file = lobby.response.url.join(each.get("src") or each["href"])
                assert guest.http.get(file).status_code == 200
        invitation = read_invitation(link)
        with live(guest, origin, ssl=trusting) as page:
            window = Client(invitation.server, trusting, table=invitation.table, name="Wilma")
            assert window.next("welcome")["pages"] == f"{origin}{path}/"
            until(lambda: "Wilma" in page.recv(PATIENCE))
    finally:
        proxy.kill()
        proxy.wait()
        server.kill()


def test_an_error_is_a_page_in_the_readers_language_that_leads_back(monkeypatch):
    monkeypatch.setattr(Site, "_start", Mock(side_effect=KeyError("secret")))
    with serving(Limits()) as address:
        guest = Guest(address, "de")
        for method, path, status, back in (
            ("GET", "/no/such/page", 404, "../../"),
            ("GET", "/sounds/none.wav", 404, "../"),
            ("PUT", "/", 405, "./"),
            ("GET", "/", 500, "./"),
        ):
            page = Page(guest.http.request(method, guest.url + path))
            assert (page.response.status_code, page.tags[-1]["href"]) == (status, back)
            assert page.text.endswith("Zur Startseite")
            assert "secret" not in page.html


def test_a_page_gets_the_very_sounds_of_the_window():
    with serving(Limits()) as address:
        guest = Guest(address)
        with wave.open(BytesIO(guest.http.get(f"{guest.url}/sounds/win.wav").content)) as file:
            assert (file.getframerate(), file.readframes(-1)) == (RATE, waveform("win").tobytes())
