"""Plays hands in WebKit: xvfb-run python -m tests.benchmarks.webkit FOLDER [GAME…]

It needs `WebKitWebDriver` (Debian's webkit2gtk-driver). The pages lie in a small window, and their
screenshots go into the folder. The layout test's measurements are taken at every question.
"""

import base64
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from cardtable.engine.telling import PACE
from cardtable.games import GAMES
from cardtable.online.limits import Limits
from cardtable.presenter import guard
from cardtable.web import session
from tests.online.wire import free_port, serving, until
from tests.web.phones import ASKED, CARD, LIFTED

LAYOUT = (Path(__file__).parents[1] / "web" / "layout.js").read_text("utf-8")


class WebKit:
    def __init__(self, port):
        self.http = httpx.Client(transport=httpx.HTTPTransport(retries=5), timeout=40)
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, command, method="POST", **fields):
        url = f"{self.url}/{command}".rstrip("/")
        answer = self.http.request(method, url, json=fields if method == "POST" else None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.call("execute/sync", script=f"return {script}", args=arguments)

    def has(self, selector):
        return self.run("!!document.querySelector(arguments[0])", selector)

    def tap(self, selector):
        """Near the upper left corner, which a card's neighbours leave free."""
        until(lambda: self.has(selector), pause=0.2)
        self.run(
            "document.querySelector(arguments[0]).scrollIntoView({block: 'nearest'})", selector
        )
        box = self.run("document.querySelector(arguments[0]).getBoundingClientRect()", selector)
        move = {"type": "pointerMove", "x": int(box["x"]) + 22, "y": int(box["y"]) + 24}
        presses = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self.call("actions", actions=[{"type": "pointer", "id": "m", "actions": [move, *presses]}])

    def look(self, path):
        path.write_bytes(base64.b64decode(self.call("screenshot", "GET")))
        print(
            path.stem,
            *self.run(f"[...(\n{LAYOUT})('').measure(document.body, 0)]"),
            sep="\n  ",
            flush=True,
        )


def play(browser, url, game, folder):
    browser.call("url", url=url)
    for selector in (f"[for=game-{game}]", f"[name=level-{game}][value=easy]", ".main"):
        browser.tap(selector)
    for step in range(99):
        until(lambda: browser.has(f".result, .table {ASKED}"), 90, pause=0.3)
        browser.call("execute/async", script="setTimeout(arguments[0], 600)", args=[])
        browser.look(folder / f"{game}-{step:02}.png")
        if browser.has(".result"):
            return
        asked = browser.run(main := "document.querySelector('main').innerHTML")
        if step == 1 and browser.has("[name=guide]"):
            taps = ["[name=guide]"]
        elif browser.has("#panel"):
            first = [each for each in ("button.player", "#panel label") if browser.has(each)][:1]
            taps = first if first == ["button.player"] else [*first, "#panel .button"]
        else:
            taps = [CARD, LIFTED]
        for selector in taps:
            browser.tap(selector)
        until(lambda: taps == ["[name=guide]"] or browser.run(main) != asked, pause=0.3)  # noqa: B023


if __name__ == "__main__":
    PACE["normal"], guard.REACTION_SECONDS, session.MOST_QUEUED_REVIEWS = 0.1, 0, 0
    driver = subprocess.Popen(["WebKitWebDriver", f"--port={(port := free_port())}"])
    try:
        with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"], serving(Limits()) as at:
            webkit = WebKit(port)
            try:
                webkit.call("window/rect", width=390, height=720)
                for name in sys.argv[2:] or GAMES:
                    play(webkit, at.replace("ws", "http"), name, Path(sys.argv[1]))
            finally:
                webkit.call("", "DELETE")
    finally:
        driver.kill()
