"""Play at a local table, for a process that a test can kill. It need not import pytest."""

from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable


def play_for_ever(path, game, pipe):
    """Reports each position at the moment that a screen would get it."""
    store = Store(path)
    hand = store.hand_to_continue(game)
    table = (
        LocalTable.resume(hand, store) if hand else LocalTable.new(Setup(game, level="easy"), store)
    )
    while True:
        for update in table.poll()[-1:]:
            pipe.send((table.hand_id, table.match.record.moves[: update.ply]))
        if table.match.hand_over:
            table.go_on()
        elif table.match.turn == 0:
            table.submit(int(table.match.view(0).legal.argmax()))
