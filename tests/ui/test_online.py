"""Two windows at one table."""

import time

import pytest

from cardtable.games import GAMES
from cardtable.online import addresses
from cardtable.online.invitation import Invitation, grouped, read_invitation
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.portraits import portraits_of
from cardtable.ui.screens.online import lobby
from cardtable.ui.screens.online.join import enter
from cardtable.ui.screens.online.remote import RemoteScene
from tests.online.test_addresses import HOME, with_interfaces
from tests.online.wire import Client, ServerProcess, free_port
from tests.processes import PATIENCE
from tests.ui.loopback import host_on_loopback
from tests.ui.sitter import Sitter


@pytest.fixture(autouse=True)
def on_loopback(monkeypatch):
    host_on_loopback(monkeypatch)


@pytest.fixture
def sitter(sitter):
    sitter.app.change("guided", list(GAMES))
    return sitter


@pytest.fixture
def friend(tmp_path):
    friend = Sitter(Store(tmp_path / "friend.sqlite3"), (1024, 640), name="Bo", guided=list(GAMES))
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

    deadline = time.monotonic() + PATIENCE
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
    assert not friend.store.last_hand().match.assisted
    friend.click("report")
    assert "· Online" in friend.texts

    sitter.press("return")
    sitter.until(lambda: "Waiting for the others" in sitter.texts)
    friend.press("return")
    sitter.until(
        lambda: sitter.scene.presenter.number == 1 and not sitter.scene.table.unanswered, 0.01
    )


def test_both_windows_show_the_same_faces_at_the_table_and_in_a_replay(sitter, friend):
    sitter.app.change("portrait", 13)
    friend.app.change("portrait", 10)
    friend.join(sitter.host(Setup("loveletter", players=3, level="easy")))
    sitter.until(lambda: "Bo" in sitter.app.frame.texts, 0.01)
    sitter.click("start")
    both = sitter, friend
    for each in both:
        each.until(lambda each=each: isinstance(each.scene, RemoteScene), 0.01)
        assert portraits_of(each.scene.board.viewer) == [13, 10, 1]
    deadline = time.monotonic() + PATIENCE
    while not sitter.at_result:
        assert time.monotonic() < deadline
        for each in both:
            each.wait()
            if not each.at_result and each.scene.turn:
                each.scene.turn.play(int(each.scene.turn.view.legal.argmax()))
    sitter.app.close(sitter.app.scenes[1])
    sitter.wait()
    sitter.click("replay")
    assert portraits_of(sitter.scene.board.viewer) == [13, 10, 1]


def test_the_host_offers_every_game_by_its_menu_name(sitter, spawned_processes):
    sitter.app.change("language", "de")
    sitter.app.change("setups", {"jass": Setup("jass", "schieber")})
    sitter.click("online")
    sitter.click("host")
    sitter.until(lambda: "start" in sitter.controls, 0.01)
    for game in reversed(GAMES):
        sitter.click(("game", game))
        sitter.until(lambda game=game: sitter.scene.table.game.name == game, 0.01)
    assert {"Schieber", "Coiffeur", "Differenzler", "Love Letter"} <= set(sitter.app.frame.texts)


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
    enter(sitter.app, Invitation("127.0.0.1", free_port(), "CODE"))
    sitter.until(lambda: "can’t be reached" in sitter.texts, 0.01)


DUEL = Setup("loveletter", players=2, options={"target": 1}, level="easy")


def together(both, condition):
    """Each makes its first legal move, until then."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, [each.texts for each in both]
        for each in both:
            each.wait(0.5)
            if turn := getattr(each.scene, "turn", None):
                turn.play(int(turn.view.legal.argmax()))


def test_an_evening_of_two_games_with_a_reader_called_back(sitter, friend):
    both = sitter, friend
    friend.join(sitter.host(DUEL))
    together(both, lambda: "say" in friend.controls and "Bo" in sitter.app.frame.texts)
    friend.press("t", "return")
    together(both, lambda: "Hello!" in sitter.app.frame.texts)
    sitter.click("start")
    together(both, lambda: sitter.at_result and friend.at_result)
    assert "lobby" not in friend.controls
    for language, labels in (("de", {"Bericht zur Partie", "Revanche"}), ("en", {"Match report"})):
        friend.app.change("language", language)
        friend.wait()
        assert labels <= set(friend.app.frame.texts)
    friend.click("say")
    friend.click("well")
    together(both, lambda: "Bo: Well played!" in sitter.texts)
    table = friend.app.scenes[-2].table
    friend.click("replay")
    sitter.click("lobby")
    together(both, lambda: "start" in sitter.controls and not table.updates)
    friend.wait()
    assert "read" not in friend.controls
    friend.press("escape")
    together(both, lambda: "read" in friend.controls)
    assert " of 1 won" in friend.texts
    friend.click("look back")
    assert "LUCK AND DECISIONS" in friend.texts.upper()
    sitter.click(("game", "differenzler"))
    sitter.click("start")
    together(both, lambda: sitter.at_result and friend.at_result)
    assert friend.scene.board.viewer.computers == {2, 3}
    assert [match.setup.game for match in friend.store.matches(0, 9)] == [
        "differenzler",
        "loveletter",
    ]
    friend.click("replay")
    friend.scene.app.scenes[1].table.go_on()
    sitter.click("go on")
    together(both, lambda: "Play goes on." in friend.texts)
    assert isinstance(friend.scene, RemoteScene)


def test_the_host_chooses_an_address_and_a_partner_frees_a_seat_and_ends_the_match(
    sitter, monkeypatch
):
    with_interfaces(monkeypatch, {"tun0": "10.8.0.2", "wlan0": HOME})
    invitation = read_invitation(sitter.host(Setup("jass", level="easy")))
    assert "works only on this computer" in sitter.texts
    assert grouped(invitation.table) in sitter.texts
    monkeypatch.setattr(lobby, "local_address", addresses.local_address)
    sitter.click("connect")
    assert HOME in sitter.app.scenes[-2].invitation_url
    sitter.click(("address", 1))
    sitter.press("escape")
    assert f"http://10.8.0.2:{invitation.port}/" in sitter.texts
    friends = []
    for name in ("Bo", "Cy", "Di"):
        friends.append(Client(invitation.server, table=invitation.table, name=name))
        friends[-1].next("welcome")
    sitter.until(lambda: ("partner", 3) in sitter.controls, 0.01)
    sitter.click(("partner", 3))
    friends[2].next("seating", lambda news: news["you"] == 2)
    friends[0].socket.close()
    sitter.until(lambda: ("free", 1) in sitter.controls, 0.01)
    sitter.click(("free", 1))
    sitter.until(lambda: ("sit", 1) in sitter.controls, 0.01)
    sitter.click("start")
    sitter.until(lambda: "table" in sitter.controls, 0.01)
    sitter.click("table")
    friends[1].socket.close()
    sitter.until(lambda: ("free", "Cy") in sitter.controls, 0.01)
    sitter.click(("free", "Cy"))
    friends[2].next("seating", lambda news: news["seats"][3]["left"])
    sitter.click("end")
    sitter.click(("answer", 1))
    sitter.until(lambda: ("sit", 3) in sitter.controls, 0.01)


def test_a_mistyped_code_can_be_corrected(sitter, friend):
    invitation = sitter.host()
    friend.join(invitation[:-1])
    friend.until(lambda: "no such table" in friend.texts, 0.01)
    friend.type(invitation[-1])
    friend.press("return")
    sitter.until(lambda: friend.wait() or "Bo" in sitter.app.frame.texts, 0.01)


def test_a_second_table_keeps_the_first_seat_and_the_menu_leads_back(sitter):
    server, codes = ServerProcess(), []
    try:
        for _ in range(2):
            scene = enter(sitter.app, read_invitation(server.address))
            sitter.until(lambda: "start" in sitter.controls, 0.01)
            sitter.click("start")
            sitter.until(lambda: getattr(sitter.scene, "turn", None), 0.01)
            codes.append((scene.invitation_url, sitter.scene.turn.view.to_bytes()))
            scene.close()
            sitter.wait()
        sitter.click("live")
        sitter.until(lambda: getattr(sitter.scene, "turn", None), 0.01)
        assert sitter.scene.turn.view.to_bytes() == codes[1][1]
        sitter.app.uncover(sitter.app.scenes[0])
        enter(sitter.app, read_invitation(codes[0][0]))
        sitter.until(lambda: getattr(sitter.scene, "turn", None), 0.01)
        assert sitter.scene.turn.view.to_bytes() == codes[0][1]
        sitter.app.uncover(sitter.app.scenes[0])
        enter(sitter.app, read_invitation(server.address))
        sitter.until(lambda: "start" in sitter.controls, 0.01)
    finally:
        server.kill()
    sitter.until(lambda: "The connection is lost" in sitter.texts, 0.01)


def test_a_first_hand_online_is_guided_without_a_word_of_hints(sitter):
    sitter.app.change("guided", [])
    sitter.host(Setup("loveletter", "classic", 2, level="easy"))
    sitter.click("start")
    sitter.until(lambda: "tip" in sitter.controls, 0.01)
    assert "Welcome to Love Letter" in sitter.texts
    assert "hint" not in sitter.scene.presenter.guide._pointers
    sitter.press("escape")
    assert sitter.store.settings().guided == ["loveletter"]
