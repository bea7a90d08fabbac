"""The real client without its window, and the real server, as processes that a test can kill.

Where it can, a fork server starts them with their imports done, which takes most of a start.
"""

import multiprocessing
import os
import random
import sys
import time
from queue import SimpleQueue

from cardtable import cli
from cardtable.online import connection as links
from cardtable.online import messages as m
from cardtable.online.invitation import read_invitation
from cardtable.online.remote import RemoteTable
from cardtable.storage.store import Store

PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
PROCESSES.set_forkserver_preload([__name__, "cardtable.cli.app", "cardtable.web.server"])


def _run(environment, function, *arguments):
    # The fork server may have been started by an earlier test, which had other folders.
    os.environ.update(environment)
    function(*arguments)


def started(*job):
    (process := PROCESSES.Process(target=_run, args=(dict(os.environ), *job))).start()
    return process


def serve(port, *options):
    sys.argv[1:] = ["serve", "--port", str(port), *options]
    cli.main()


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
