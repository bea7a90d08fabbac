"""Sits at a table with a release's own link and table, as its window does. Run it in that tree:

python released_client.py INVITATION DATABASE
"""

import sys
import time
from pathlib import Path

import cardtable
from cardtable.online.invitation import read_invitation
from cardtable.online.link import Link
from cardtable.online.remote import RemoteTable
from cardtable.storage.store import Store


def main():
    assert Path(cardtable.__file__).is_relative_to(Path.cwd())
    link = Link(read_invitation(sys.argv[1]), "Oldie")
    table, hands = RemoteTable(link, Store.open(Path(sys.argv[2]))), 0
    while not link.failure and hands < 2:
        updates = table.poll()
        if table.seating:
            assert table.game.players == len(table.names)  # the lobby shows every table's rules
        assert not table.notices, table.notices
        if updates and updates[-1].record:
            hands += 1
            table.go_on()
        elif updates and updates[-1].view.legal.any():
            table.submit(int(updates[-1].view.legal.argmax()))
        time.sleep(0.005)
    table.receive()
    assert not table.seating or table.game
    print(link.failure or f"{len(table.stored)} hands")


if __name__ == "__main__":
    main()
