import compileall
import os
from pathlib import Path

import pytest
from hypothesis import settings

# As an installation does. Where Python writes no bytecode, each command would compile it all again.
compileall.compile_dir(Path(__file__).parents[1] / "cardtable", quiet=2)
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the person's own saved games."""
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def corpus():
    if "CARDTABLE_CORPUS" not in os.environ:
        pytest.skip("CARDTABLE_CORPUS names no folder of reference games")
    return Path(os.environ["CARDTABLE_CORPUS"])


@pytest.fixture
def store():
    from cardtable.storage.store import Store

    store = Store()
    yield store
    store.db.close()


@pytest.fixture(scope="module")
def third_game():
    from cardtable import games
    from tests import kuhn

    games.register(kuhn.PACKAGE)
    yield
    del games.GAMES["kuhn"]
