"""The pool of worker processes."""

import os

import pytest

from cardtable import workers
from cardtable.workers import _lower_priority


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has classes of priority instead")
def test_only_a_pool_of_low_priority_leaves_the_cores_to_others(monkeypatch):
    monkeypatch.setattr(workers, "_lower_priority", _lower_priority)
    with workers.Workers(1) as usual, workers.Workers(1, low_priority=True) as low:
        assert [each.submit(os.nice, 0).result() for each in (usual, low)] == [os.nice(0), 19]
