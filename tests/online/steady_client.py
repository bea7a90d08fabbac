"""The real client without its window, for a process that a test can kill."""

import random
import sys
import time
from queue import SimpleQueue

from cardtable.online import connection as links
from cardtable.online import messages as m
from cardtable.online.invitation import read_invitation
from cardtable.online.remote import RemoteTable
from cardtable.storage.store import Store


def play(invitation, token, acknowledged):
    """Play for ever, and send each acknowledged move with its state into the pipe."""
    sent = {}

    class Inbox(SimpleQueue):
        def put(self, news):
            if isinstance(news, m.Accepted):
                acknowledged.send((news.state, sent[news.state]))
            super().put(news)

    links.SimpleQueue, links._FIRST_RETRY, links._LAST_RETRY = Inbox, 0.05, 0.1
    link = links.ServerConnection(read_invitation(invitation), "", token)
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
