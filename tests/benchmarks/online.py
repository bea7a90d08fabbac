"""200 tables on one server, each with a person who takes one to three seconds a move."""

import asyncio
import json
import os
import random
import tempfile
import time

import numpy as np
from websockets.asyncio.client import connect

from tests.online.wire import ServerProcess

TABLES, SECONDS = 200, 45


async def person(address, game, delays):
    await asyncio.sleep(random.uniform(0, 3))
    async with connect(address, proxy=None) as socket:

        async def send(kind, **fields):
            await socket.send(json.dumps({"type": kind, **fields}))

        await send("hello", version=1)
        await send("configure", rules={"game": game})
        await send("start")
        sent = 0.0
        async for text in socket:
            news = json.loads(text)
            assert news["type"] != "refused", news
            if news["type"] == "accepted":
                delays.append(1000 * (time.perf_counter() - sent))
            elif news["type"] == "step" and (news["legal"] or news["record"]):
                await asyncio.sleep(random.uniform(1, 3))
                sent = time.perf_counter()
                if news["legal"]:
                    await send("move", state=news["state"], move=random.choice(news["legal"]))
                else:
                    await send("ready", state=news["state"])


async def main(address):
    delays, games = [], ["jass", "loveletter"] * (TABLES // 2)
    people = [asyncio.create_task(person(address, game, delays)) for game in games]
    ended, _ = await asyncio.wait(people, timeout=SECONDS)
    assert not ended, ended
    median, slow = np.percentile(delays, [50, 99])
    print(f"{len(delays)} moves acknowledged: median {median:.1f} ms, 99% within {slow:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        server = ServerProcess()
        try:
            asyncio.run(main(server.address))
        finally:
            server.kill()
