"""The real client without its window: plays for ever, and prints each acknowledged move."""

import random
import sys
import time
from queue import SimpleQueue

from cardtable.online import connection as links
from cardtable.online import messages as m
from cardtable.online.invitation import read_invitation
from cardtable.online.remote import RemoteTable
from cardtable.storage.store import Store

sent = {}


class Inbox(SimpleQueue):
    def put(self, news):
        if isinstance(news, m.Accepted):
            print(news.state, sent[news.state], flush=True)
        super().put(news)


links.SimpleQueue, links._LAST_RETRY = Inbox, 0.1
links._FIRST_RETRY = 0.05
link = links.ServerConnection(read_invitation(sys.argv[1]), "", sys.argv[2])
table = RemoteTable(link, Store())
while not link.failure:
    for update in table.poll()[-1:]:
        if update.record:
            table.go_on()
        elif update.view.legal.any():
            move = random.choice(update.view.legal[0].nonzero()[0])
            sent[table.state] = table.game.move_names(table.seat)[move]
            table.submit(move)
    time.sleep(0.004)
sys.exit(link.failure)
