"""Measure the built site in Chromium, on Linux: python -m tests.benchmarks.site"""

import gzip
import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from browser.tests import playing
from browser.tests.hosting import DIST, PATH, Host, new_context, open_tab
from cardtable.games import GAMES
from tests.web.phones import CHROMIUM, OFFLINE, PHONE, chromium

STARTS, HANDS = 5, 3
ONE_STEP = """{
    const value = (name) => document.querySelector(`[name=${name}]:enabled`)?.value;
    site.send(null, value("state") ? `state=${value("state")}&move=${value("move")}` : "skip=");
}"""
NOTE_TAPS = """() => {
    window.taps = [];
    addEventListener("click", ({ target, timeStamp }) => {
        const card = target.closest(".hand button:not(.why)")?.closest("li").id;
        const check = () => document.getElementById(card) ? requestAnimationFrame(check)
            : taps.push(performance.now() - timeStamp);
        if (card) check();
    }, true);
}"""


def gzipped_megabytes(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def downloads(host):
    """Without a service worker, only what the first card needs is fetched."""
    with chromium() as browser:
        for game in GAMES:
            with new_context(browser, service_workers="block") as context:
                host.asked.clear()
                playing.prepare(tab := open_tab(context, host.url))
                playing.begin(tab, game)
                playing.wait_for_turn(tab)
                names = {urlsplit(each).path.removeprefix(PATH) for each in host.asked}
            size = gzipped_megabytes(DIST / (name or "index.html") for name in names)
            print(f"before the first card of {game}: {size:.1f} MB")
    print(f"everything: {gzipped_megabytes(p for p in DIST.rglob('*') if p.is_file()):.1f} MB")


def megabytes_of(profile):
    """Return the largest renderer's resident memory, and its share of it (PSS)."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            command = (process / "cmdline").read_text()
            if "--type=renderer" in command and profile in command:
                lines = (process / "smaps_rollup").read_text().splitlines()[1:]
                kilobytes = {line.split()[0]: int(line.split()[1]) for line in lines}
                sizes.append((round(kilobytes["Rss:"] / 1024), round(kilobytes["Pss:"] / 1024)))
        except OSError:
            continue
    return max(sizes)


def visit(playwright, profile):
    options = {"executable_path": CHROMIUM, "args": OFFLINE, **PHONE}
    return playwright.chromium.launch_persistent_context(profile, **options)


def first_visit(playwright, host, profile):
    with visit(playwright, profile) as context:
        playing.prepare(tab := open_tab(context, host.url))
        tab.wait_for_selector("html.works-offline")


def cached_starts(playwright, host, profile):
    """Each start has a browser that has just been launched. Play is tapped as soon as it shows."""
    seconds = []
    for _ in range(STARTS):
        with visit(playwright, profile) as context:
            tab = context.pages[0]
            tab.wait_for_timeout(2000)
            began = time.perf_counter()
            tab.goto(host.url)
            tab.click("button[name=play]:visible")
            tab.wait_for_function("() => document.querySelector('main.table')", polling=20)
            seconds.append(time.perf_counter() - began)
    print(f"from a cached start to the first table: {[round(each, 1) for each in seconds]} s")


def taps(playwright, host, profile, level):
    """Each hand begins at once after the last, whose review is then still running."""
    with visit(playwright, profile) as context:
        playing.begin(tab := open_tab(context, host.url), "jass", level)
        tab.evaluate(NOTE_TAPS)
        for hand in range(HANDS):
            if hand:
                playing.next_hand(tab)
            playing.finish_hand(tab)
        delays = tab.evaluate("taps")
    median = statistics.median(delays)
    print(f"{len(delays)} taps against {level}: median {median:.0f} ms, most {max(delays):.0f} ms")


@contextmanager
def plain_tab(profile):
    """Yield a function that runs a script. Playwright would keep every download in the tab."""
    (port_file := Path(profile, "DevToolsActivePort")).unlink(missing_ok=True)
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}", *OFFLINE]
    flags += ["--window-size=360,640"] + ["--no-sandbox"] * (os.geteuid() == 0)
    with subprocess.Popen([CHROMIUM, *flags, "about:blank"], stderr=subprocess.DEVNULL) as browser:
        try:
            time.sleep(3)
            url = f"http://127.0.0.1:{port_file.read_text().split()[0]}/json"
            tab = next(e for e in httpx.get(url, trust_env=False).json() if e["type"] == "page")
            with connect(tab["webSocketDebuggerUrl"], proxy=None) as socket:

                def run(script):
                    asked = {"expression": script, "awaitPromise": True}
                    socket.send(
                        json.dumps({"id": 1, "method": "Runtime.evaluate", "params": asked})
                    )
                    return json.loads(socket.recv())["result"]["result"].get("value")

                yield run
        finally:
            browser.terminate()


def memory(host, profile, level):
    def most_until(selector, step=""):
        sizes = [megabytes_of(profile)]
        while not run(f"!!document.querySelector('{selector}')"):
            run(step)
            time.sleep(0.1)
            sizes.append(megabytes_of(profile))
        return max(sizes)

    with plain_tab(profile) as run:
        run(f"location = '{host.url}'")
        time.sleep(1)
        most_until("html.works-offline")
        run(f"site.send('', 'game=jass&level-jass={level}&play=')")
        sizes = {"in a hand": most_until(".result", ONE_STEP)}
        sizes["in its review"] = most_until(playing.REVIEWED)
        time.sleep(10)
        sizes["10 s later"] = megabytes_of(profile)
        for _ in range(2):  # the second of these begins during the review of the first
            run("site.send(null, 'ready=')")
            sizes["in a hand during a review"] = most_until(".result", ONE_STEP)
    print(f"MB (resident, proportional) against {level}: {sizes}")


if __name__ == "__main__":
    with Host(knows_wasm=True).serving() as host, tempfile.TemporaryDirectory() as profile:
        new, used = f"{profile}/new", f"{profile}/used"
        with sync_playwright() as playwright:
            for each in (new, used):
                first_visit(playwright, host, each)
            cached_starts(playwright, host, used)
            for level in ("hard", "master"):
                taps(playwright, host, used, level)
        for each, level in ((new, "hard"), (new, "master"), (used, "hard")):
            memory(host, each, level)
        downloads(host)
