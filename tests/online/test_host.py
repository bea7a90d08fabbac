"""Phones that sleep, and a host who is in charge."""

import json

import pytest

from cardtable.online import messages as m
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.online.table_store import TableStore
from tests.online.evening import DUEL, Person

HOUR = 3600


def restart(evening, *people):
    evening.registry = RoomRegistry(evening.registry.store, Limits())
    for each in people:
        each.connect()


def test_a_host_who_is_off_sending_the_link_keeps_the_seat_and_for_a_while_the_say(evening):
    ada = Person(evening)
    ada.drop()
    evening.now += 150
    bo = Person(evening, name="Bo")
    evening.wait(149)
    assert (bo.names[0], bo.seating.host) == ("Ada", 0)
    with pytest.raises(m.RefusalError, match="Only the host"):
        bo.ask(m.Start())
    evening.wait(1)
    assert bo.is_host
    evening.wait(10 * HOUR)
    ada.connect()
    assert (ada.seat, ada.is_host, bo.is_host) == (0, True, False)


def test_a_sleeping_latecomer_keeps_the_place_until_the_host_frees_it(evening):
    (ada,) = evening.gather(1, **DUEL | {"options": {"target": 9}})
    bo = Person(evening, name="Bo", wait=True)
    bo.drop()
    evening.wait(HOUR)
    eva = Person(evening, name="Eva", wait=True)
    assert eva.seating.seatless
    eva.ask(m.Leave())
    bo.connect()
    assert ada.notices == ["Bo joins at the next deal.", "Eva is waiting for a seat."]
    with pytest.raises(m.RefusalError, match="is at the table"):
        ada.ask(m.Free("Bo"))
    bo.drop()
    assert ada.seating.waiting_away == ["Bo"]
    ada.ask(m.Free("Bo"))
    assert Person(evening, name="Cy", wait=True).seating.waiting == ["Cy"]


@pytest.mark.parametrize("playing", [False, True])
def test_only_the_host_frees_an_absent_persons_seat(evening, playing):
    ada, bo, cy = (Person(evening, name=name) for name in ("Ada", "Bo", "Cy"))
    ada.ask(m.Configure(m.Rules("loveletter", players=3, level="easy")))
    if playing:
        ada.ask(m.Start())
    cy.drop()
    evening.wait(HOUR * (not playing))
    with pytest.raises(m.RefusalError, match="Only the host"):
        bo.ask(m.Free("Cy"))
    di = Person(evening, name="Di", wait=True)
    assert di.seating.seatless
    ada.ask(m.Free("Cy"))
    assert (di.seat, di.seating.seatless) == (-1 if playing else 2, False)


@pytest.mark.parametrize("freed_first", [False, True])
def test_someone_in_another_browser_gets_their_own_seat_and_name_back(evening, freed_first):
    ada, bo, cy, di = evening.gather(4, game="differenzler")
    bo.drop()
    eva = Person(evening, name="Eva", wait=True)
    if freed_first:
        ada.ask(m.Free("Bo"))
    again = Person(evening, name="Bo", wait=True)
    if freed_first:
        di.ask(m.Leave())
    else:
        ada.ask(m.Free("Bo"))
    ada.ask(m.Lobby())
    assert (again.seat, cy.names[1], eva.seat) == (1, "Bo", 3 if freed_first else -1)


def test_no_two_people_have_one_name_in_any_case_even_if_one_had_left(evening):
    ada, bo = evening.gather(2, **DUEL)
    bo.ask(m.Leave())
    for name in ("bo", "ADA"):
        Person(evening, name=name, wait=True)
    bo.connect()
    assert [*ada.names, *ada.seating.waiting] == ["Ada", "Bo 2", "bo", "ADA 2"]


def test_a_smaller_table_puts_the_last_arrivals_in_a_line_that_has_an_end(evening):
    ada, bo, cy = (Person(evening, name=name) for name in ("Ada", "Bo", "Cy"))
    ada.ask(m.Configure(m.Rules(**DUEL)))
    assert (bo.names, cy.seat, ada.notices) == (["Ada", "Bo"], -1, ["Cy is waiting for a seat."])
    for _ in range(3):
        Person(evening, wait=True)
    with pytest.raises(m.RefusalError, match="Every seat"):
        Person(evening, wait=True)
    ada.ask(m.Configure(m.Rules("jass")))
    assert cy.seat != -1


def test_a_rematch_waits_for_the_host(evening):
    ada, bo = evening.gather(2, **DUEL)
    evening.finish_hand(ada, bo)
    bo.ask(m.Ready(bo.state))
    evening.wait(HOUR)
    assert (bo.match_number, ada.clock.seconds, ada.clock.ready) == (1, None, [1])
    ada.ask(m.Ready(ada.state))
    evening.wait()
    assert bo.match_number == 2
    evening.finish_hand(ada, bo)
    ada.ask(m.Ready(ada.state))
    evening.wait(29)
    assert bo.match_number == 2
    evening.wait(1)
    assert bo.match_number == 3


def test_the_standings_count_each_finished_match_once_and_no_ended_one(evening):
    ada, bo = evening.gather(2, **DUEL)
    won = {"Ada": 0, "Bo": 0}
    for then in ("rematch", "lobby"):
        evening.finish_hand(ada, bo)
        for seat in evening.room.match.winners:
            won[ada.names[seat]] += 1
        if then == "rematch":
            for each in (ada, bo):
                each.ask(m.Ready(each.state))
        else:
            ada.ask(m.Lobby())
    ada.ask(m.Start())
    assert not bo.notices
    ada.ask(m.Lobby())
    assert (bo.seating.playing, bo.notices) == (False, ["The host has ended the match."])
    bo.ask(m.Introduce("Bea"))
    restart(evening, ada)
    rows = ada.seating.standings
    assert {*rows} == {m.Standing("Ada", won["Ada"], 2), m.Standing("Bea", won["Bo"], 2)}
    assert rows[0].won >= rows[1].won


def test_the_host_of_four_friends_chooses_a_partner(evening):
    ada, bo, cy, di = (Person(evening, name=name) for name in ("Ada", "Bo", "Cy", "Di"))
    with pytest.raises(m.RefusalError, match="Only the host"):
        bo.ask(m.Partner(0))
    ada.ask(m.Partner(di.seat))
    assert cy.names == ["Ada", "Bo", "Di", "Cy"]
    ada.ask(m.Configure(m.Rules("differenzler")))
    with pytest.raises(m.RefusalError, match="partner"):
        ada.ask(m.Partner(1))


def test_a_latecomer_whose_seat_is_taken_back_is_told_and_gets_the_next(evening):
    ada, bo = evening.gather(2, **DUEL)
    bo.drop()
    bo.connect()
    bo.ask(m.Leave())
    assert ada.notices == ["Bo has lost the connection.", "Bo has left the table."]
    cy = Person(evening, name="Cy", wait=True)
    assert not cy.seating.seatless
    bo.connect()
    assert cy.seating.seatless
    ada.ask(m.Lobby())
    assert (cy.seating.playing, cy.seating.seatless) == (False, True)
    bo.ask(m.Leave())
    assert (cy.seat, cy.seating.seatless) == (1, False)


def test_a_latecomer_is_told_the_trick_and_nothing_else(evening):
    (ada,) = evening.gather(1, game="jass")
    bo = Person(evening, name="Bo", wait=True)
    assert bo.progress.text["en"] == "hand 1 · The call"
    evening.play([ada], lambda: ada.updates[-1].view.played_count[0] >= 8)
    assert bo.progress.text["en"] == "hand 1 · trick 3 of 9"
    assert bo.progress.text["de"].endswith("Stich 3 von 9")
    assert {each["type"] for each in bo.heard} == {"welcome", "seating", "clock", "progress"}


def test_the_server_records_a_computers_moves_and_tells_them_once(evening):
    ada, bo = evening.gather(2, game="jass")
    evening.play([ada, bo], lambda: evening.room.match.ply > 8)
    bo.drop()
    evening.now += 30
    since = evening.room.match.ply
    evening.finish_hand(ada)
    turns = [int(state.turn[0]) for state in evening.room.match.states]
    plies = [ply for ply, seat in enumerate(turns) if seat == bo.seat and ply >= since]
    moves = [evening.room.hand.record.moves[ply] for ply in plies]
    bo.connect()
    bo.connect()
    assert bo.kinds("played_for_you") == [
        {"type": "played_for_you", "moves": moves, "earlier_hands": 0}
    ]
    assert (bo.last_played.stood_in, ada.last_played.stood_in) == (plies, [])
    for each in (ada, bo):
        each.ask(m.Ready(each.state))
    evening.wait()
    restart(evening, bo)
    assert bo.kinds("missed")[-1]["stood_in"] == plies


def test_a_token_without_a_table_opens_none(evening):
    with pytest.raises(m.RefusalError) as refusal:
        evening.registry.join(None, "127.0.0.1", m.Hello(1, token="secret"))
    assert (refusal.value.fault, evening.registry.rooms) == ("unknown_table", {})


def test_a_table_that_version_0_3_stored_plays_on(evening):
    (ada,) = evening.gather(1, **DUEL)
    store, code = TableStore(None), evening.room.code
    member = {"name": "Ada", "key": ada.key, "seat": 0, "portrait": 9, "left": False, "since": 0}
    roster = {"rules": DUEL, "members": [member], "waiting": [], "states": 4, "matches": 1}
    record = json.loads(evening.room.hand.record.to_json())
    hand = {"opening": 5, "match": 2, "number": 1, "record": record, "final": False}
    store.db.rows("INSERT INTO tables VALUES (?, ?, 0)", code, json.dumps(roster))
    store.db.rows("INSERT INTO hands VALUES (?, 5, ?)", code, json.dumps(hand))
    evening.registry = RoomRegistry(store, Limits())
    ada.connect()
    evening.finish_hand(ada)
    ada.ask(m.Lobby())
    assert [(each.name, each.played) for each in ada.seating.standings] == [("Ada", 1)]
