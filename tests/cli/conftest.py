import http.server
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from cardtable.analysis import arena
from cardtable.cli.app import app
from cardtable.games import player_for
from cardtable.players.search import SearchPlayer
from cardtable.ui import launch


@pytest.fixture
def cardtable(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and return what it printed.

    A window closes after its first frame, and `master` and the review search very little.
    """

    def run(*arguments, text=None):
        if text:
            (tmp_path / "given.jsonl").write_text(text)
        result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def hasty(self, model, settings, original=SearchPlayer.__init__):
        original(self, model, replace(settings, budget=1, z_thresholds=(0,), candidates=2))

    monkeypatch.setattr("cardtable.cli.review.Workers", ThreadPoolExecutor)
    monkeypatch.setattr("cardtable.coach.evaluation._MOST_DEALS", 4)
    monkeypatch.setattr("cardtable.coach.confirmation._MOST_DEALS", 24)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "pygame.quit", lambda: None
    )  # Cached sounds and fonts would not survive it.
    monkeypatch.setattr(SearchPlayer, "__init__", hasty)
    monkeypatch.setattr(launch, "run", lambda window: window.step([], 0))
    yield run
    player_for.cache_clear()
    arena._player.cache_clear()


@pytest.fixture
def while_serving(monkeypatch):
    """Return a list of functions. `cardtable bot` calls each with its address, and then ends."""
    visits, serve = [], http.server.ThreadingHTTPServer.serve_forever

    def serve_the_visits(server):
        threading.Thread(target=serve, args=[server, 0.01], daemon=True).start()
        try:
            for visit in visits:
                visit(f"http://127.0.0.1:{server.server_port}/cardtable")
        finally:
            server.shutdown()

    monkeypatch.setattr(http.server.ThreadingHTTPServer, "serve_forever", serve_the_visits)
    return visits
