import pytest

from tests.online.wire import ServerProcess


@pytest.fixture
def server():
    server = ServerProcess("--wait", "0.4")
    yield server
    server.kill()
