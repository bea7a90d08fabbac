"""Playing while nothing can be written."""

import shutil
from types import SimpleNamespace

import pytest

from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store, default_path
from cardtable.tables.local import LocalTable
from tests.storage.test_formats import FIXTURES, restored
from tests.support import advance, full_disk

EASY = Setup("jass", level="easy", seed=1)


def test_all_that_was_played_on_a_full_disk_is_saved_once_it_is_freed(store):
    table = LocalTable.new(EASY, store)
    with full_disk():
        advance(table, 99).go_on()
        reviewed = store.last_hand()
        store.reviews.save(reviewed.id, VerdictRow(3, "{}", 20, True))
        store.puzzles.add(Puzzle(reviewed.id, 3), "jass", "")
        advance(table, 99).go_on()
        LocalTable.new(Setup("loveletter"), store)
        store.save_settings(Settings(name="Zoë"), "name")
        store.db.flush(at_once=True)
        assert store.db.unsaved
        assert store.hand_to_continue("jass").record == table.match.record
        played = list(store.records())
    (notice,) = store.notices
    assert "full" in str(notice)
    assert len(list(Store().records())) == 1

    store.db.flush(at_once=True)
    again = Store()
    assert not store.db.unsaved
    assert (list(again.records()), len(played)) == (played, 4)
    assert (again.settings().name, again.puzzles.due("jass", 0, 9)) == ("Zoë", [(reviewed.id, 3)])
    advance(table)
    assert again.hand_to_continue("jass").record == table.match.record
    assert not table.notices


@pytest.mark.parametrize("killed", [False, True])
def test_a_full_disk_at_the_launch_hides_nothing(store, tmp_path, killed):
    table = advance(LocalTable.new(EASY, store), 3)
    if not killed:
        store.db.close()
    # After a kill the last moves are in the log beside the file.
    for suffix in ("", "-wal")[: 1 + killed]:
        shutil.copy(f"{default_path()}{suffix}", tmp_path / f"copy{suffix}")
    with full_disk():
        late = Store(tmp_path / "copy")
        assert list(late.records()) == [table.match.record.to_json()]
        assert LocalTable.resume(late.hand_to_continue("jass"), late).match.ply == table.match.ply
    assert "full" in str(late.notices[0])
    assert not late.db.unsaved


def test_an_older_file_is_read_although_it_cant_be_brought_up_to_date(tmp_path):
    path = restored("games-1", tmp_path)
    with full_disk():
        records = list(Store(path).records())
    assert records == (FIXTURES / "records-1.jsonl").read_text().splitlines()


def test_a_disk_without_room_is_named_as_the_cause(store, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with full_disk():
        LocalTable.new(EASY, store)
    assert str(store.notices[0]).startswith("The disk is full.")


def test_two_windows_that_went_on_unsaved_both_keep_their_hands(store):
    first, other = LocalTable.new(EASY, store), Store()
    second = LocalTable.resume(other.hand_to_continue("jass"), other)
    with full_disk():
        advance(first, 2)
        advance(second, 99)
        news = [LocalTable.new(Setup("loveletter"), each) for each in (store, other)]
    for each in (store, other):
        each.db.flush(at_once=True)
    records = [table.match.record.to_json() for table in (first, second, *news)]
    assert sorted(Store().records()) == sorted(records)
    assert Store().match_count() == 4
