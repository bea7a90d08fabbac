import sqlite3
import time
from contextlib import closing

import pytest

from cardtable.games import make_game
from cardtable.storage.settings import SavedSeat, Settings, Setup
from cardtable.storage.store import Store, WriteConflictError, default_path
from cardtable.tables.local import LocalTable
from tests.support import advance, full_disk, play_on, random_match, replies, run

JASS, EASY, SWISS = Setup("jass"), Setup("jass", level="easy", seed=1), Setup("jass", "schieber")
OTHER = {"loveletter": Setup("loveletter")}
SEATS = [SavedSeat(f"host/{code}", "token", hosted=False) for code in "AB"]
NAMES = ["", "A", "B", "C"]


def test_settings_last_and_two_windows_keep_each_others(store):
    store.save_settings(Settings(name="'); DROP TABLE hands; --", speed="fast"), "name")
    Store().save_settings(Settings(setups={"jass": Setup("jass", "schieber")}), "setups")
    saved = Store().settings()
    assert (saved.name, saved.speed) == ("'); DROP TABLE hands; --", "normal")
    assert saved.setups == {"jass": Setup("jass", "schieber")}


def test_a_damaged_file_is_set_aside_whole():
    default_path().parent.mkdir(parents=True)
    default_path().write_bytes(junk := b"not a database" * 100)
    store = Store()
    (aside,) = default_path().parent.glob("*damaged*")
    assert aside.read_bytes() == junk
    assert str(aside) in str(store.notices[0])
    LocalTable.new(Setup("jass"), store)
    assert Store().hand_to_continue("jass")


def test_a_newer_file_is_left_alone():
    default_path().parent.mkdir(parents=True)
    with closing(sqlite3.connect(default_path())) as db:
        db.execute("PRAGMA user_version = 99")
    before = default_path().read_bytes()
    store = Store()
    LocalTable.new(Setup("jass"), store)
    store.db.close()
    assert "newer cardtable" in str(store.notices[0])
    assert default_path().read_bytes() == before


def test_an_unusable_folder_still_lets_one_play(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "games.sqlite3")
    assert "nothing is saved" in str(store.notices[0])
    assert LocalTable.new(Setup("jass"), store).poll()


@pytest.mark.parametrize("unsaved", [False, True])
@pytest.mark.parametrize(
    ("name", "start", "first", "second", "both"),
    [
        ("learnt", {}, {"jass": ["a"]}, {"jass": ["b"]}, {"jass": ["b", "a"]}),
        ("learnt", {}, {"jass": ["a"]}, {"coiffeur": ["b"]}, {"jass": ["a"], "coiffeur": ["b"]}),
        ("guided", [], ["jass"], ["coiffeur"], ["coiffeur", "jass"]),
        ("guided", ["jass"], [], ["jass", "coiffeur"], ["coiffeur"]),
        ("friends", {"A": 1, "B": 1}, {"A": 2, "B": 1}, {"A": 1, "C": 3}, {"A": 2, "C": 3}),
        ("setups", {"jass": JASS}, {"jass": EASY}, {"jass": JASS} | OTHER, {"jass": EASY} | OTHER),
        ("setups", {"jass": JASS}, {"jass": EASY}, {"jass": SWISS}, {"jass": SWISS}),
        ("tables", [], SEATS[:1], SEATS[1:], SEATS[::-1]),
    ],
)
def test_two_windows_keep_each_others_entries(store, name, start, first, second, both, unsaved):
    store.save_settings(Settings(**{name: start}), name)
    other = Store()
    mine, theirs = store.settings(), other.settings()
    setattr(mine, name, first)
    setattr(theirs, name, second)
    if unsaved:
        with full_disk():
            other.save_settings(theirs, name)
    store.save_settings(mine, name)
    if not unsaved:
        other.save_settings(theirs, name)
    other.db.close()
    assert store.settings().get(name) == both


def test_a_window_can_take_back_its_own_entry(store):
    settings = store.settings()
    for guided in (["jass", "coiffeur"], ["jass"]):
        settings.guided = guided
        store.save_settings(settings, "guided")
    assert store.settings().guided == ["jass"]


def test_a_hand_stays_assisted_when_another_window_plays_on(store):
    first = advance(LocalTable.new(EASY, store), 0)
    second = LocalTable.resume(store.hand_to_continue("jass"), Store())
    first.mark_assisted()
    advance(second)
    hand = store.hand_to_continue("jass")
    assert (hand.record, hand.assisted) == (second.match.record, True)


def test_a_window_never_overwrites_the_moves_of_another(store):
    dealt = random_match(make_game("jass"), 0)
    match = store.add_match(JASS, 0, NAMES)
    hand = store.save_hand(match, dealt.progress(0), None)
    store.save_hand(match, (ahead := play_on(dealt, 5)).progress(0), dealt.record)
    with pytest.raises(WriteConflictError):
        Store().save_hand(match, play_on(dealt, 1).progress(0), dealt.record)
    assert store.hand(hand).record == ahead.record


def test_online_matches_are_not_in_the_tallies(store):
    won = random_match(make_game("jass")).progress(0)._replace(won=True)
    for online in (None, "TABLE/1/0"):
        store.save_hand(store.add_match(JASS, 0, NAMES, online), won, None)
    assert store.tallies() == [("jass", "hard", 1, 1, 0)]


def test_the_export_command_marks_the_unfinished_hands_that_it_shows(store):
    table = advance(LocalTable.new(EASY, store), 99)
    table.go_on()
    result = run("export")
    assert (len(replies(result)), result.returncode) == (2, 0)
    advance(table, 99)
    assert [hand.assisted for hand in store.hands_of(store.matches(0, 1)[0].id)] == [False, True]


@pytest.mark.parametrize("unsaved", ["the export", "the play"])
def test_an_exports_mark_and_the_play_in_another_window_are_both_kept(store, unsaved):
    table, other = LocalTable.new(EASY, store), Store()
    steps = {"the export": lambda: list(other.export()), "the play": lambda: advance(table, 2)}
    with full_disk():
        steps.pop(unsaved)()
    steps.popitem()[1]()
    other.db.close()
    store.db.flush(at_once=True)
    hand = store.hand_to_continue("jass")
    assert (store.match_count(), hand.record, hand.assisted) == (1, table.match.record, True)


def test_the_last_hand_is_the_last_one_finished_whatever_the_clock_says(store, monkeypatch):
    waiting = LocalTable.new(EASY, store)
    advance(LocalTable.new(EASY, store), 99)
    assert advance(waiting, 99).hand_id == store.last_hand().id
    a_year_ago = time.time() - 365 * 86_400
    monkeypatch.setattr(time, "time", lambda: a_year_ago)
    assert store.last_hand()
    assert advance(LocalTable.new(EASY, store), 99).hand_id == store.last_hand().id


def test_unsaved_hands_of_two_windows_dont_clash_when_the_clock_is_set_back(store, monkeypatch):
    other = Store()
    first, second = (advance(LocalTable.new(EASY, each), 99) for each in (store, other))
    monkeypatch.setattr(time, "time_ns", lambda: 10**18)
    with full_disk():
        second.go_on()
    first.go_on()
    other.db.close()
    assert len(list(store.records())) == 4
