"""Plays one online match at random: python example_bot.py INVITATION"""

import json
import random
import re
import sys
from urllib.parse import urlsplit

from websockets.sync.client import connect

invitation = sys.argv[1]
table = urlsplit(invitation).path.strip("/") or None
address = re.sub("^http", "ws", invitation)

with connect(address, proxy=None) as socket:

    def send(kind: str, **fields: object) -> None:
        socket.send(json.dumps({"type": kind, **fields}))

    send("hello", version=1, name="Bot", table=table)
    if table is None:  # We have opened a table of our own.
        send("start")
    for text in socket:
        news = json.loads(text)
        if news["type"] == "refused":
            sys.exit(news["reason"])
        elif news["type"] != "step":
            continue
        elif news["legal"]:
            send("move", state=news["state"], move=random.choice(news["legal"]))
        elif news["match_winners"]:
            print("The match is won by seats", news["match_winners"])
            break
        elif news["record"]:
            send("ready", state=news["state"])
