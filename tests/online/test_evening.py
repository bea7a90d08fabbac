"""A table that lasts: latecomers, people who walk away, and the way back to the lobby."""

import json
from concurrent.futures import Future

import pytest

from cardtable.games import player_for
from cardtable.online import messages as m
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.online.table_store import TableStore
from cardtable.players import network
from tests.online.evening import DUEL, Person
from tests.online.wire import Client, serving
from tests.processes import PATIENCE


def test_the_host_takes_the_table_back_to_the_lobby_for_another_game(evening):
    ada, bo = evening.gather(2, **DUEL)
    evening.finish_hand(ada, bo)
    with pytest.raises(m.RefusalError, match="Only the host"):
        bo.ask(m.Lobby())
    ended = bo.state
    ada.ask(m.Lobby())
    assert (bo.seating.playing, bo.epoch) == (False, 1)
    ada.ask(m.Configure(m.Rules("coiffeur")))
    bo.ask(m.Sit(2))
    bo.ask(m.Introduce("Ada", 9))
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    ada.connect()
    bo.connect()
    ada.ask(m.Start())
    step = bo.kinds("step")[-1]
    assert (step["state"], step["match"], step["view"]["seat"]) == (ended + 1, 2, 2)
    assert bo.seating.seats[2] == m.Seat("Ada 2", "person", 9)
    assert not evening.registry.store.db.rows("SELECT 1 FROM hands WHERE opening = 1")


def test_a_latecomer_takes_a_computers_seat_and_gets_only_the_finished_hands_before(evening):
    (ada,) = evening.gather(1, game="jass")
    with pytest.raises(m.RefusalError, match="already begun"):
        Person(evening)
    late = Person(evening, name="Bo", wait=True)
    assert (late.seat, ada.notices) == (-1, ["Bo joins at the next deal."])
    evening.finish_hand(ada)
    assert not late.kinds("step")
    ada.ask(m.Ready(ada.state))
    evening.wait()
    assert ada.names == late.names == ["Ada", "Noemi", "Reto", "Bo"]
    late.connect()
    assert {step["hand"] for step in late.kinds("step")} == {2}
    assert (late.seat, late.last_played) == (3, None)
    assert {(each["hand"], *each["taken_later"]) for each in late.kinds("missed")} == {(1, 3)}


def test_a_latecomer_gets_a_seat_that_was_left_but_not_one_that_is_only_away(evening):
    ada, bo = evening.gather(2, **DUEL)
    bo.drop()
    evening.wait(3600)
    early = Person(evening, name="Eva", wait=True)
    assert early.seating.seatless
    early.ask(m.Leave())
    bo.connect()
    bo.ask(m.Leave())
    late = Person(evening, name="Cy", wait=True)
    evening.finish_hand(ada)
    ada.ask(m.Ready(ada.state))
    evening.wait()
    assert (late.seat, ada.names, late.updates[0].ply) == (1, ["Ada", "Cy"], 0)


def test_after_two_missed_turns_a_computer_plays_until_the_person_is_back(evening):
    ada, bo = evening.gather(2, game="jass")
    for _ in range(2):
        evening.play([ada], lambda: bo.is_on_turn)
        assert ada.kinds("clock")[-1] == {"type": "clock", "seat": 1, "seconds": 120, "ready": []}
        state = bo.state
        evening.wait(119)
        assert bo.state == state
        evening.wait(1)
        assert bo.state > state
    assert ada.notices == ["A computer played for Bo."] * 2
    assert (bo.is_idle, ada.seating.seats[1].who) == (True, "away")
    evening.play([ada], lambda: evening.room.match.ply > 20)
    assert len(ada.notices) == 2
    bo.ask(m.Back())
    evening.play([ada], lambda: bo.is_on_turn)
    bo.move()
    evening.play([ada], lambda: bo.is_on_turn)
    evening.wait(120)
    assert not bo.is_idle


def test_a_reconnection_does_not_restart_the_clock(evening):
    ada, bo, cy = evening.gather(3, game="jass")
    evening.play([ada, cy], lambda: bo.is_on_turn)
    state = bo.state
    for each in (ada, cy, bo):
        evening.wait(39)
        each.drop()
        each.connect()
    evening.wait()
    assert (bo.state, cy.kinds("clock")[-1]["seconds"]) == (state, 3)
    evening.wait(3)
    assert bo.state > state


def test_the_clock_stands_still_while_nobody_is_kept_waiting(evening):
    ada, bo = evening.gather(2, game="jass")
    evening.play([bo], lambda: ada.is_on_turn)
    evening.wait(20)
    bo.drop()
    evening.wait()
    assert ada.clock.seconds is None
    evening.wait(1000)
    bo.connect()
    evening.wait()
    assert (ada.is_on_turn, ada.kinds("clock")[-1]["seconds"]) == (True, 100)


@pytest.mark.parametrize("moves_on", [False, True])
def test_a_client_follows_a_server_that_has_lost_moves(evening, moves_on):
    ada, bo = evening.gather(2, game="jass")
    evening.play([ada, bo], lambda: bo.is_on_turn and len(bo.updates) > 4)
    earlier, last_legal = evening.room.hand, bo.updates[-1].view.legal[0].nonzero()[0][-1]
    evening.play([ada, bo], lambda: ada.is_on_turn and ada.state > earlier.state + 4)
    evening.registry.store.save_hand(evening.room.code, earlier)
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    bo.connect()
    assert (bo.state, bo.is_on_turn) == (earlier.state, True)
    assert "lost its last moves" in bo.notices[-1]
    if moves_on:
        bo.ask(m.Move(bo.state, bo.game.move_names(1)[last_legal]))
        evening.now += 30
        evening.play([bo], lambda: bo.state > ada.state)
    ada.connect()
    truth = evening.room.match.updates(0)
    assert [(u.view.plays.tolist(), u.events) for u in ada.updates] == [
        (u.view.plays.tolist(), u.events) for u in truth
    ]


def test_only_tables_with_someone_connected_count(evening):
    evening.registry = RoomRegistry(
        TableStore(None), Limits(tables=1, master_tables=1, stored_tables=3)
    )
    for _ in range(3):
        evening.room = None
        (ada,) = evening.gather(1, level="master")
        with pytest.raises(m.RefusalError, match="no more tables"):
            evening.registry.new_room("127.0.0.1")
        ada.drop()
    evening.registry._sweep(thoroughly=True)
    with pytest.raises(m.RefusalError, match="no more tables"):
        evening.registry.new_room("127.0.0.1")
    ada.connect()


@pytest.mark.parametrize(
    ("finished", "leaves", "hours"), [(True, True, 0), (True, False, 1), (False, True, 24)]
)
def test_how_long_an_empty_table_is_kept(evening, finished, leaves, hours):
    people = evening.gather(2, **DUEL)
    if finished:
        evening.finish_hand(*people)
    for each in people:
        each.ask(m.Leave()) if leaves else each.drop()
    evening.now += 3600 * hours - 60 * bool(hours)
    evening.registry._sweep(thoroughly=True)
    assert bool(evening.registry.store.load_tables()) == bool(hours)
    evening.now += 120
    evening.registry._sweep(thoroughly=True)
    assert not evening.registry.store.load_tables()


@pytest.mark.parametrize("stage", ["lobby", "playing", "finished"])
def test_a_restart_keeps_a_table_whose_clients_were_connected_but_quiet(evening, stage):
    people = [Person(evening)] if stage == "lobby" else evening.gather(2, **DUEL)
    if stage == "finished":
        evening.finish_hand(*people)
    evening.now += 48 * 3600
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    evening.now += 3500
    evening.registry._sweep(thoroughly=True)
    assert evening.room.code in evening.registry.rooms
    evening.now += 200
    evening.registry._sweep(thoroughly=True)
    assert not evening.registry.store.load_tables()


def test_a_restart_remembers_when_the_last_guest_went(evening):
    (ada,) = evening.gather(1, **DUEL)
    evening.now += 20 * 3600
    ada.drop()
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    evening.now += 23 * 3600
    evening.registry._sweep(thoroughly=True)
    assert evening.registry.store.load_tables()


@pytest.mark.parametrize("way", ["reconnecting", "a newcomer", "a restart"])
@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(
    "limits", [Limits(master_tables=1), Limits(tables=1)], ids=["master", "all"]
)
def test_an_empty_table_comes_back_only_within_the_limits(evening, limits, started, way):
    evening.registry = RoomRegistry(TableStore(None), limits)
    ada = Person(evening)
    ada.ask(m.Configure(m.Rules(level="master")))
    if started:
        ada.ask(m.Start())
    ada.drop()
    if way == "a restart":
        evening.registry = RoomRegistry(evening.registry.store, limits)
    first, evening.room = evening.room, None
    (bo,) = evening.gather(1, level="master")
    bo.connect()  # a table that is in use already takes no further place
    second, evening.room = evening.room, first
    come_back = (lambda: Person(evening, wait=True)) if way == "a newcomer" else ada.connect
    with pytest.raises(m.RefusalError) as refusal:
        come_back()
    assert refusal.value.fault == "server_full"
    second.disconnect(bo.key, bo)
    come_back()
    assert evening.room.clients


def test_reconnecting_does_not_pile_up_searches(evening, monkeypatch):
    searches = []
    monkeypatch.setattr(
        evening.registry.computers, "ask", lambda *_: searches.append(Future()) or searches[-1]
    )
    (ada,) = evening.gather(1, level="master")
    evening.play([ada], lambda: searches)
    for _ in range(3):
        ada.drop()
        evening.registry._sweep(thoroughly=False)
        ada.connect()
        evening.wait()
    assert [each.cancelled() for each in searches] == [True, True, True, False]


def test_every_kind_of_space_in_a_name_stays_a_space(evening):
    ada = Person(evening)
    for space in filter(str.isspace, map(chr, range(0x3001))):
        ada.ask(m.Introduce(f"{space}Anna{space}\0{space}Maria{space}"))
        assert ada.names[0] == "Anna Maria", repr(space)


def test_a_shortened_name_does_not_end_in_a_space(evening):
    names = ["Maximiliane Eva Muster", "Maximiliane Eva", "Maximiliana E Mu", "Maximiliana E Mu"]
    people = [Person(evening, name=name) for name in names]
    expected = ["Maximiliane Eva", "Maximiliane Ev 2", "Maximiliana E Mu", "Maximiliana E 2"]
    assert people[0].names == expected


def test_a_damaged_network_is_named_at_the_start_and_in_mid_match(monkeypatch, tmp_path):
    with serving(Limits()) as address:
        playing, starting = Client(address), Client(address)
        playing.send("configure", rules={"game": "differenzler"})
        playing.send("start")
        step = playing.my_turn()
        (tmp_path / "differenzler.onnx").write_text("damaged")
        monkeypatch.setattr(network, "MODELS", tmp_path)
        player_for.cache_clear()
        playing.send("move", state=step["state"], move=step["legal"][0])
        starting.send("start")
        while not (refusal := json.loads(playing.socket.recv(PATIENCE))).get("reason"):
            if refusal.get("legal"):
                playing.send("move", state=refusal["state"], move=refusal["legal"][0])
        assert refusal["reason"] == starting.next("refused")["reason"]
        assert "network file" in refusal["reason"]
        assert str(tmp_path) not in refusal["reason"]
