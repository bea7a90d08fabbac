"""The pages' weight, and 200 tables with one browser each: python -m tests.benchmarks.pages

Each person takes one to three seconds a move. A move counts as answered once the page that shows
it has come through the socket.
"""

import asyncio
import os
import random
import re
import tempfile
import time
from urllib.parse import urlencode

import numpy as np
from websockets.asyncio.client import connect

from cardtable.games import GAMES
from tests.online.wire import ServerProcess
from tests.web.phones import ASKED, chromium, phone

TABLES, SECONDS, ARRIVALS = 200, 60, 10
FIELDS = re.compile(
    r'name="(state|move|target|guess|points|anyway|ready)"( value="(.*?)")?([^>]*)>'
)


def weigh(address):
    """All that is fetched from the start page to the first turn, with the whole deck."""
    with chromium() as browser:
        for game in GAMES:
            page, requests = phone(browser), []
            page.on("requestfinished", requests.append)
            pushed = []
            page.on("websocket", lambda socket, to=pushed: socket.on("framereceived", to.append))
            page.goto(address.replace("ws", "http"))
            page.click(f"[for=game-{game}]")
            page.click(".main")
            page.wait_for_selector(f".table {ASKED}, .result", state="attached")
            page.wait_for_timeout(2500)
            sizes = {each.url: each.sizes() for each in reversed(requests)}.values()
            size = sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes)
            size += sum(map(len, pushed))
            print(f"{game}: {size / 1000:.0f} kB in {len(sizes)} files", flush=True)
            page.context.close()


async def post(port, path, form, cookie=""):
    """On a new connection each time, and with little work, as the server shares our cores."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    body = urlencode(form)
    lines = f"POST {path} HTTP/1.1", "host: x", "x-live: 1", f"cookie: {cookie}"
    writer.write("\r\n".join([*lines, f"content-length: {len(body)}", "", body]).encode())
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    writer.close()
    assert " 204 " in head, head
    return re.search("location: (.*)\r", head)[1], re.search("seat=[^;]*", head)[0]


def answer(page):
    offered = {}
    for name, _, value, rest in FIELDS.findall(page[: page.index("</main>")]):
        if "disabled" not in rest:
            offered.setdefault(name, []).append(value)
    return {name: random.choice(values) for name, values in offered.items()}


async def person(port, game, delays):
    await asyncio.sleep(random.uniform(0, ARRIVALS))
    code, cookie = await post(port, "/", {"game": game})
    url, headers = f"ws://127.0.0.1:{port}/{code}/live", {"cookie": cookie}
    async with connect(url, proxy=None, additional_headers=headers, max_queue=None) as socket:
        done, sent = None, None
        async for page in socket:
            if not page or (form := answer(page)) == done:
                continue
            if sent:
                delays.append(1000 * (time.perf_counter() - sent))
            sent = None
            if "state" in form:
                await asyncio.sleep(random.uniform(1, 3))
                done, sent = (form, None) if "ready" in form else (None, time.perf_counter())
                await post(port, f"/{code}", form, cookie)


async def crowd(port):
    delays, games = [], [*GAMES] * (TABLES // len(GAMES))
    people = [asyncio.create_task(person(port, game, delays)) for game in games]
    ended, _ = await asyncio.wait(people, timeout=SECONDS)
    assert not ended, ended
    median, slow = np.percentile(delays, [50, 99])
    print(f"{len(delays)} moves answered: median {median:.1f} ms, 99% within {slow:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        server = ServerProcess()
        try:
            weigh(server.address)
            asyncio.run(crowd(server.port))
        finally:
            server.kill()
