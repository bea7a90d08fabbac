import pytest

from tests.ui.sitter import Sitter


@pytest.fixture
def sitter(store):
    sitter = Sitter(store, (1024, 640))
    yield sitter
    sitter.close()
    assert not sitter.overflows
