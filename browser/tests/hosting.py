"""A plain static host for the built site, under a path of its own, and tabs that visit it."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.processes import PATIENCE
from tests.web.phones import PHONE

DIST = Path(__file__).parents[2] / "dist" / "site"
PATH = "/some/path/"
READY = "html[data-state=ready]"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *request):
        self.host = host
        self.extensions_map = {".wasm": "application/wasm" if host.knows_wasm else "text/plain"}
        super().__init__(*request, directory=host.folder)

    def do_GET(self):
        self.host.asked.append(self.path)
        if self.host.is_up and self.path.startswith(PATH):
            self.path = self.path.removeprefix(PATH[:-1])
            with suppress(ConnectionError):  # the tab has been closed
                super().do_GET()

    def log_message(self, *_line):
        pass


class Host:
    """While it isn't up, it hangs up on every request, a service worker's too."""

    def __init__(self, folder=DIST, knows_wasm=False):
        assert (folder / "index.html").exists(), "build the site first: python3 .ci/site"
        self.folder, self.is_up, self.asked = folder, True, []
        self.knows_wasm = knows_wasm
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.url = f"http://127.0.0.1:{self._server.server_port}{PATH}"

    @contextmanager
    def serving(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        with self._server:
            yield self
            self._server.shutdown()


def new_context(browser, **options):
    context = browser.new_context(**PHONE | options)
    context.set_default_timeout(1000 * PATIENCE)
    return context


def open_tab(context, url):
    """Return a tab with the app in it, whose `faults` are what the console has complained of."""
    tab = context.new_page()
    tab.faults = []
    tab.on("pageerror", lambda error: tab.faults.append(str(error)))
    tab.on(
        "console", lambda line: line.type in ("error", "warning") and tab.faults.append(line.text)
    )
    tab.goto(url)
    wait_until_ready(tab)
    return tab


def wait_until_ready(tab):
    tab.wait_for_selector("html:not([data-state=loading])", state="attached")
    assert tab.locator(READY).count(), (tab.inner_text("#shell"), tab.faults)
