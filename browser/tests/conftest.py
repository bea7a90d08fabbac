import pytest

from browser.tests.hosting import Host, new_context
from tests.web.phones import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host():
    with Host().serving() as host:
        yield host


@pytest.fixture
def context(browser):
    with new_context(browser) as context:
        yield context
