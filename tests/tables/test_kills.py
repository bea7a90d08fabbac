import multiprocessing
import random
import time

import pytest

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


@pytest.mark.skipif("forkserver" not in multiprocessing.get_all_start_methods(), reason="too slow")
def test_no_move_is_lost_in_a_hundred_kills(tmp_path):
    context, dice = multiprocessing.get_context("forkserver"), random.Random(1)
    context.set_forkserver_preload([__name__])
    for kill in range(100):
        ours, theirs = context.Pipe(duplex=False)
        game = ("jass", "loveletter")[kill % 2]
        process = context.Process(target=play_for_ever, args=(tmp_path / "kills.db", game, theirs))
        process.start()
        hand, moves = ours.recv()
        time.sleep(dice.uniform(0, 0.03))
        process.kill()
        process.join()
        while ours.poll():
            hand, moves = ours.recv()
        store = Store(tmp_path / "kills.db")
        assert store.hand(hand).record.moves[: len(moves)] == moves
        store.db.close()
