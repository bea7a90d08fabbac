"""Two windows at one table."""

import time

import pytest

from cardtable.online.invitation import Invitation
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.screens.online import lobby
from cardtable.ui.screens.online.remote import RemoteScene
from tests.online.wire import free_port
from tests.ui.loopback import host_on_loopback
from tests.ui.sitter import Sitter


@pytest.fixture(autouse=True)
def on_loopback(monkeypatch):
    host_on_loopback(monkeypatch)


@pytest.fixture
def friend(tmp_path):
    friend = Sitter(Store(tmp_path / "friend.sqlite3"), (1024, 640), name="Bo")
    yield friend
    friend.close()


@pytest.mark.parametrize(
    "setup",
    [Setup("jass", options={"target": 200}), Setup("loveletter", "2019", 3, {"target": 2})],
    ids=lambda setup: setup.game,
)
def test_two_windows_play_a_match_and_a_rematch(sitter, friend, setup):
    friend.join(sitter.host(setup))
    friend.until(lambda: ("sit", 2) in friend.controls, 0.01)
    friend.click(("sit", 2))
    sitter.until(lambda: ("sit", 2) not in sitter.controls and "Bo" in sitter.texts, 0.01)
    sitter.click("start")
    both = sitter, friend
    for each in both:
        each.until(lambda each=each: isinstance(each.scene, RemoteScene), 0.01)
    friend.press("t", "return")
    sitter.until(lambda: "Hello!" in sitter.texts, 0.01)

    deadline = time.monotonic() + 60
    while not all("Rematch" in each.texts for each in both):
        assert time.monotonic() < deadline
        for each in both:
            each.wait()
            assert "hint" not in each.controls
            if "Rematch" not in each.texts and (each.at_result or each.scene.turn):
                each.press("return")
    assert list(sitter.store.records()) == list(friend.store.records())
    assert friend.store.last_hand().match.seat == 2
    assert friend.store.hand_to_continue(setup.game) is None

    sitter.press("return")
    sitter.until(lambda: "Waiting for the others" in sitter.texts)
    friend.press("return")
    sitter.until(lambda: sitter.scene.number == 1 and not sitter.scene.table.unanswered, 0.01)


def test_the_host_comes_back_to_the_same_table(sitter):
    sitter.host()
    sitter.click("start")
    sitter.until(lambda: getattr(sitter.scene, "turn", None), 0.01)
    view = sitter.scene.turn.view.to_bytes()
    sitter.press("escape", "return")
    sitter.click("online")
    sitter.click("rejoin")
    sitter.until(lambda: getattr(sitter.scene, "turn", None), 0.01)
    assert sitter.scene.turn.view.to_bytes() == view


def test_a_server_that_is_not_there(sitter):
    sitter.app.open(lobby.LobbyScene(sitter.app, Invitation("127.0.0.1", free_port(), "CODE")))
    sitter.until(lambda: "can’t be reached" in sitter.texts, 0.01)
