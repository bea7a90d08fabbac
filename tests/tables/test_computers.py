from concurrent.futures import BrokenExecutor
from contextlib import closing
from multiprocessing import active_children

import pytest

from cardtable.storage.settings import Setup
from cardtable.tables.computers import Computers
from cardtable.tables.match import Match
from tests.processes import PATIENCE


def test_searches_go_on_after_their_process_is_killed():
    setup = Setup("jass", seed=1)
    match = Match.new(setup.make_game(), 1)
    view, others = match.view(match.turn), set(active_children())
    with closing(Computers()) as computers:
        lost = computers.ask("montecarlo-9999", setup, view)
        (worker,) = set(active_children()) - others
        worker.kill()
        with pytest.raises(BrokenExecutor):
            lost.result(PATIENCE)
        assert view.legal[0, computers.ask("montecarlo-1", setup, view).result(PATIENCE)]
