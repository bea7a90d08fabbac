import sys

import pytest


@pytest.fixture(autouse=True)
def no_curves(request, monkeypatch):
    """Drawing a stage's curves takes half a second, so only a test marked `curves` does it."""
    run = sys.modules.get("cardtable.training.run")  # without torch it can't be imported
    if run and not request.node.get_closest_marker("curves"):
        monkeypatch.setattr(run.Run, "_draw_curves", lambda *arguments: None)
