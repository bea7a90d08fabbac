import pytest

from tests.online.evening import on_a_fake_clock
from tests.online.wire import ServerProcess


@pytest.fixture
def server():
    server = ServerProcess("--wait", "0.4")
    yield server
    server.kill()


@pytest.fixture
def evening(monkeypatch):
    return on_a_fake_clock(monkeypatch)
