import compileall
import gc
import multiprocessing
import os
import sqlite3
import sys
import tempfile
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import platformdirs
import pytest
from hypothesis import settings

# As an installation does. Where Python writes no bytecode, each command would compile it all again.
compileall.compile_dir(Path(__file__).parents[1] / "cardtable", quiet=2)
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# Otherwise glibc returns each large array's pages to the system, and faults them in again. This
# reaches the processes that the tests start, and pytest-xdist's workers.
os.environ["MALLOC_MMAP_THRESHOLD_"], os.environ["MALLOC_TRIM_THRESHOLD_"] = "33554432", "268435456"
# As the command does. More threads would only spin, on the cores of the other tests.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# With torch and every test loaded, the collector's usual pace takes a good part of the run.
gc.set_threshold(20_000, 20, 20)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")

STARTING_PROCESSES = "cardtable.workers", "cardtable.web.hosting"
SHARED_PIXELS = 100_000_000
"""The images that the tests keep have so many pixels, of four bytes each."""
MISSING_FOR_TRAINING = [
    name for name in ("torch", "onnxscript", "matplotlib") if not find_spec(name)
]
HOW_TO_GET_TORCH = (
    f"training needs {', '.join(MISSING_FOR_TRAINING)}: "
    'pip install -e ".[train]" (CONTRIBUTING.md says how to leave out CUDA)'
)


def move_user_folders(home, monkeypatch):
    """Move the data and documents folders into `home`, and raise if one of them stays outside."""
    from cardtable.storage.database import data_folder

    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_PERSONAL", str(home / "Documents"))
    for name in ("XDG_CONFIG_HOME", "XDG_DOCUMENTS_DIR"):
        monkeypatch.delenv(name, raising=False)
    for folder in (data_folder(), platformdirs.user_documents_path()):
        if not folder.resolve().is_relative_to(home.resolve()):
            raise pytest.UsageError(
                f"The tests refuse to run, because they would write to {folder}: "
                f"platformdirs {platformdirs.__version__} ignores their temporary folder."
            )


def pytest_configure(config):
    config.addinivalue_line("markers", "own_images: a window starts with no image rendered")
    if MISSING_FOR_TRAINING and os.environ.get("CARDTABLE_REQUIRE_TORCH"):
        raise pytest.UsageError(HOW_TO_GET_TORCH)
    # Imports and the fixtures of a whole module run before a test has its own folders.
    home = tempfile.TemporaryDirectory(prefix="cardtable-tests-", ignore_cleanup_errors=True)
    monkeypatch = pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(monkeypatch.undo)
    move_user_folders(Path(home.name), monkeypatch)


class TrainingModule(pytest.Module):
    """A file of training tests is skipped if it imports a package that only training needs."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            cause = error.__cause__
            if isinstance(cause, ModuleNotFoundError) and cause.name in MISSING_FOR_TRAINING:
                pytest.skip(HOW_TO_GET_TORCH)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    if module_path.parent.name == "training":
        return TrainingModule.from_parent(parent, path=module_path)
    return None


@pytest.fixture
def needs_torch():
    """Skip the test if the packages for training are missing."""
    if MISSING_FOR_TRAINING:
        pytest.skip(HOW_TO_GET_TORCH)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the person's own saved games."""
    move_user_folders(tmp_path / "home", monkeypatch)
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def in_english():
    """Undo the language that a window or a page of an earlier test has left set."""
    from cardtable.language import current_language

    current_language.set("en")


@pytest.fixture(autouse=True)
def forked_processes(monkeypatch):
    """Start the product's workers and its hosted server from the fork server.

    The workers of a command that `support.run` runs are still spawned, as they are for a person.
    """
    from cardtable import workers
    from tests.processes import Context

    for module in STARTING_PROCESSES:
        monkeypatch.setattr(f"{module}.get_context", lambda method: Context())
    # At the lowest priority a review would hardly run while other tests keep the cores busy.
    monkeypatch.setattr(workers, "_lower_priority", workers.follow_parent)


@pytest.fixture
def spawned_processes(forked_processes, monkeypatch):
    """Let the product start its processes in its own way, for a test of how they start."""
    for module in STARTING_PROCESSES:
        monkeypatch.setattr(f"{module}.get_context", multiprocessing.get_context)


@pytest.fixture(scope="session", autouse=True)
def bundled_networks_opened_once():
    """Share each bundled network's onnxruntime session, which has no state and is slow to make."""
    from cardtable.paths import MODELS
    from cardtable.players import network

    runtime = network._runtime()
    opened, open_anew = {}, runtime.InferenceSession

    def open_once(path, *options, **named):
        if not (isinstance(path, Path) and path.parent == MODELS):
            return open_anew(path, *options, **named)
        if path not in opened:
            opened[path] = open_anew(path, *options, **named)
        return opened[path]

    with patch.object(runtime, "InferenceSession", open_once):
        yield


class Unsynced(sqlite3.Connection):
    """This connection never waits for the disk, which only a power cut could show."""

    def executescript(self, script):
        if script == "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL":
            script = "PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL"
        return super().executescript(script)


@pytest.fixture(scope="session", autouse=True)
def unsynced_databases():
    """Speed up this process's databases. Those of a process that a test kills stay as they are."""
    with patch.object(sqlite3, "connect", partial(sqlite3.connect, factory=Unsynced)):
        yield


@cache
def shared_images(surfaces):
    images = surfaces._ImageCache()
    images.room = SHARED_PIXELS
    return images


@pytest.fixture(autouse=True)
def images_kept(request, monkeypatch):
    """Let all windows share their rendered images, unless the test is marked `own_images`."""
    surfaces = sys.modules.get("cardtable.ui.kit.surfaces")
    if surfaces and not request.node.get_closest_marker("own_images"):
        monkeypatch.setattr(surfaces, "_cache", shared_images(surfaces))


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


@pytest.fixture(autouse=True)
def keep_denormals():
    """Undo `Device`'s flushing of denormal numbers, which holds for the whole process."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)
