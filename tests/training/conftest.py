import sys

import pytest


@pytest.fixture(autouse=True)
def keep_denormals():
    """Undo `Device`'s flushing of denormal numbers, which holds for the whole process."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)
