import multiprocessing
import random
import time

import pytest

from cardtable.storage.store import Store
from tests.processes import started
from tests.tables.endless_play import play_for_ever


@pytest.mark.skipif("forkserver" not in multiprocessing.get_all_start_methods(), reason="too slow")
def test_no_move_is_lost_in_a_hundred_kills(tmp_path):
    dice = random.Random(1)
    for kill in range(100):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        game = ("jass", "loveletter")[kill % 2]
        process = started(play_for_ever, tmp_path / "kills.db", game, theirs)
        hand, moves = ours.recv()
        time.sleep(dice.uniform(0, 0.03))
        process.kill()
        process.join()
        while ours.poll():
            hand, moves = ours.recv()
        store = Store(tmp_path / "kills.db")
        assert store.hand(hand).record.moves[: len(moves)] == moves
        store.db.close()
