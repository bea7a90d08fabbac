"""A release's own client at today's server, and today's client at its server."""

import io
import os
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import pytest

from cardtable.engine.errors import CardtableError
from cardtable.online import messages as m
from cardtable.online.invitation import Invitation
from cardtable.online.limits import Limits
from cardtable.online.link import Link
from cardtable.online.remote import RemoteTable
from cardtable.storage.settings import Setup
from tests.online.wire import Client, free_port, serving, until

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = ["git", "archive", "--format=zip", "58947ca", "cardtable", "assets"]
    try:
        packed = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("git doesn't have the release")
    tree = tmp_path_factory.mktemp("release").resolve()
    zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(tree)
    return tree


@contextmanager
def running(tree, *arguments):
    command, env = [sys.executable, *map(str, arguments)], os.environ | {"PYTHONPATH": str(tree)}
    env["PYTHONIOENCODING"] = "utf-8"
    with subprocess.Popen(command, cwd=tree, env=env, stdout=PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def host():
    with serving(Limits(wait=0.2)) as address:
        host = Client(address, generation=2, portrait=9)
        host.invitation = f"{address}/{host.next('welcome')['table']}"
        yield host


@pytest.fixture
def old_window(release, host, tmp_path):
    script = HERE / "released_client.py"
    return lambda: running(release, script, host.invitation, tmp_path / "old.sqlite3")


def seated(news):
    return news["seats"][1]["name"] == "Oldie"


@pytest.mark.parametrize(
    "rules",
    [
        {"game": "jass", "rules": "chibre"},
        {"game": "jass", "rules": "schieber", "options": {"multipliers": {"hearts": 4}}},
        {"game": "loveletter", "rules": "2019", "players": 3},
    ],
    ids=lambda rules: rules["rules"],
)
def test_the_release_plays_its_own_rule_sets(host, old_window, rules):
    host.send("configure", rules=rules | {"level": "easy"})
    with old_window() as window:
        host.next("seating", seated)
        host.send("start")
        host.send("leave")
        assert window.communicate(timeout=100)[0] == "2 hands\n"


def test_the_release_is_told_to_update_in_the_lobby_and_at_the_door(host, old_window):
    with old_window() as window:
        host.next("seating", seated)
        host.send("configure", rules={"game": "coiffeur"})
        assert window.communicate(timeout=60)[0].strip() == m.CLIENT_TOO_OLD
    assert host.next("seating")["seats"][1]["who"] == "computer"
    with old_window() as window:
        assert window.communicate(timeout=60)[0].strip() == m.CLIENT_TOO_OLD


def test_the_releases_server_takes_us_but_no_newer_table(release, store):
    port = free_port()
    with running(release, "-m", "cardtable", "serve", "--port", port) as server:
        assert "Listening" in server.stdout.readline()
        table = RemoteTable(Link(Invitation("127.0.0.1", port), "Ada", portrait=11), store)
        until(lambda: table.receive() and table.seating)
        assert table.portraits(11) == [11, 1, 2, 3]
        for setup in (Setup("differenzler"), Setup("jass", "tournament")):
            with pytest.raises(CardtableError, match="server is too old"):
                table.configure(setup)
        table.configure(Setup("loveletter", players=2))
        until(lambda: table.receive() and len(table.names) == 2)
        assert not table.notices
        table.close()
