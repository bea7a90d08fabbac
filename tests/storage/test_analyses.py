"""Analyses are kept by their codes, whatever other windows or the disk do."""

from cardtable.storage.store import Store
from tests.support import full_disk


def codes(store):
    return [each.analysis for each in store.analyses.latest(0, 9, str)]


def test_a_changed_analysis_keeps_its_row_and_comes_first(store):
    first, second = store.analyses.save("one"), store.analyses.save("two")
    assert store.analyses.save("one more", first, "one") == first
    assert (codes(store), store.analyses.find("two")) == (["one more", "two"], second)
    store.analyses.delete(second)
    assert (codes(store), store.analyses.count(), store.match_count()) == (["one more"], 1, 0)


def test_two_windows_that_change_one_analysis_keep_both_versions(store):
    row = store.analyses.save("shared")
    Store().analyses.save("theirs", row, "shared")
    assert store.analyses.save("mine", row, "shared") != row
    assert codes(store) == ["mine", "theirs"]


def test_changes_on_a_full_disk_are_saved_once_it_is_freed(store):
    changed, deleted = store.analyses.save("old"), store.analyses.save("unwanted")
    with full_disk():
        store.analyses.save("changed", changed, "old")
        store.analyses.delete(deleted)
        store.analyses.save("new")
    assert codes(Store()) == ["unwanted", "old"]
    store.db.flush(at_once=True)
    assert (codes(Store()), store.db.unsaved) == (["new", "changed"], False)


def test_a_damaged_analysis_is_set_aside(store):
    store.analyses.save("7")
    store.analyses.save("damaged")
    assert [each.analysis for each in store.analyses.latest(0, 9, int)] == [7]
    assert "set aside" in str(store.notices[0])
