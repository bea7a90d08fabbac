import json
from concurrent.futures import Future

import pytest

from cardtable.engine.errors import IllegalMoveError
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from cardtable.workers import Workers
from tests.support import advance


@pytest.mark.parametrize("game", ["jass", "loveletter"])
def test_each_move_is_stored_and_each_game_continues(store, game):
    other = LocalTable.new(Setup("loveletter" if game == "jass" else "jass"), store)
    table = advance(LocalTable.new(Setup(game, seed=3), store), 99)
    table.go_on()
    advance(table)
    restarted = Store()
    resumed = LocalTable.resume(restarted.hand_to_continue(game), restarted)
    assert (resumed.match.number, resumed.match.record) == (2, table.match.record)
    assert restarted.hand_to_continue(other.game.name).record == other.match.record
    assert [json.loads(r)["game"] for r in restarted.records()] == [other.game.name, game, game]
    assert advance(resumed, 99).match.record == advance(table, 99).match.record


def test_a_finished_match_is_counted_and_not_continued(store):
    table = advance(LocalTable.new(Setup("jass", options={"target": 50}, level="easy"), store), 99)
    assert store.hand_to_continue("jass") is None
    assert store.tallies() == [("jass", "easy", 1, int(0 in table.match.winners), 0)]
    assert store.last_hand().record == table.match.record


def test_the_last_hand_is_never_one_still_in_play(store):
    advance(LocalTable.new(Setup("jass"), store))
    assert store.last_hand() is None


def test_unseeded_deals_differ(store):
    assert len({LocalTable.new(Setup("jass"), store).match.record.to_json() for _ in range(3)}) == 3


def test_a_refused_move_changes_nothing(store):
    table = advance(LocalTable.new(Setup("jass", seed=1), store), 0)
    before = list(store.records())
    with pytest.raises(IllegalMoveError):
        table.submit(int(table.match.view(0).legal.argmin()))
    assert list(store.records()) == before == [table.match.record.to_json()]


def test_taking_back_marks_the_hand(store):
    table = advance(LocalTable.new(Setup("jass", seed=1), store), 0)
    before = table.match.record
    advance(table).take_back()
    hand = store.hand_to_continue("jass")
    assert (hand.record, hand.assisted) == (before, True)


def test_an_overtaken_window_catches_up_and_saves_on(store):
    first = advance(LocalTable.new(Setup("jass", seed=1), store), 0)
    second = LocalTable.resume(store.hand_to_continue("jass"), Store())
    advance(first, 99).go_on()
    saved = list(store.records())
    second.submit(int(second.match.view(0).legal.argmax()))
    assert list(store.records()) == saved
    assert (second.match.number, second.match.record) == (2, first.match.record)
    assert "another window" in second.notices[0]
    advance(second, 99)
    assert store.last_hand().record == second.match.record
    assert len(second.notices) == 1


def test_a_window_that_was_overtaken_saves_a_new_match(store):
    first = advance(LocalTable.new(Setup("jass", options={"target": 50}, seed=1), store), 0)
    second = LocalTable.resume(store.hand_to_continue("jass"), Store())
    advance(first, 99)
    advance(second, 99).go_on()
    assert store.match_count() == 2
    assert store.hand_to_continue("jass").record == second.match.record


def test_a_win_with_help_is_told_apart(store):
    for helped in (False, True):
        table = LocalTable.new(Setup("jass", options={"target": 300}, seed=2), store)
        if helped:
            table.mark_assisted()
        advance(table, 99).go_on()
        store.save_hand(store.matches(0, 1)[0].id, table.match.progress(0)._replace(won=True), None)
    assert [match.assisted for match in store.matches(0, 2)] == [True, False]
    assert store.tallies() == [("jass", "hard", 2, 1, 1)]


def test_a_slow_computer_thinks_while_poll_returns(store, monkeypatch):
    jobs, answer = [], Future()
    monkeypatch.setattr(Workers, "submit", lambda _self, *job: jobs.append(job) or answer)
    table = LocalTable.new(Setup("jass", level="montecarlo-5", seed=2), store)
    if table.match.turn == 0:
        table.submit(table.game.read_move("hearts", 0))
        table.submit(int(table.match.view(0).legal.argmax()))
    while not jobs:
        table.poll()
    ply = table.match.ply
    assert (table.poll(), table.poll(), table.match.ply) == ([], [], ply)
    [(choose, *arguments)] = jobs
    answer.set_result(choose(*arguments))
    assert table.poll()
    assert table.match.ply == ply + 1
    table.close()
