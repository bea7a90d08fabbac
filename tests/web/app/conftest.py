import pytest

from tests.web.app.visitor import Visitor


@pytest.fixture
def visitor(store, monkeypatch):
    store.db.change_settings({}, {"has_played": True})
    return Visitor(store, monkeypatch)
