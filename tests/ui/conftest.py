import pytest

from cardtable import language
from tests.ui.sitter import Sitter


@pytest.fixture
def sitter(store):
    sitter = Sitter(store, (1024, 640))
    yield sitter
    sitter.close()
    language.current_language.set("en")
    assert not sitter.overflows
