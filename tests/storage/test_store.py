import sqlite3
from contextlib import closing

import pytest

from cardtable.engine.errors import StorageError
from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store, default_path
from cardtable.tables.local import LocalTable


def test_settings_last_and_two_windows_keep_each_others(store):
    store.save_settings(Settings(name="'); DROP TABLE hands; --", deck="swiss"), "name")
    Store.open().save_settings(Settings(setups={"jass": Setup("jass", "schieber")}), "setups")
    assert Store.open().settings() == Settings(
        name="'); DROP TABLE hands; --", setups={"jass": Setup("jass", "schieber")}
    )


def test_a_damaged_file_is_set_aside_whole():
    default_path().parent.mkdir(parents=True)
    default_path().write_bytes(junk := b"not a database" * 100)
    with pytest.raises(StorageError, match="damaged"):
        Store.open()
    store = Store.open_for_play()
    (aside,) = default_path().parent.glob("*damaged*")
    assert aside.read_bytes() == junk
    assert str(aside) in store.notice
    LocalTable.new(Setup("jass"), store)
    assert Store.open().hand_to_continue("jass")


def test_a_newer_file_is_left_alone():
    default_path().parent.mkdir(parents=True)
    with closing(sqlite3.connect(default_path())) as db:
        db.execute("PRAGMA user_version = 99")
    before = default_path().read_bytes()
    store = Store.open_for_play()
    LocalTable.new(Setup("jass"), store)
    assert "newer cardtable" in store.notice
    assert default_path().read_bytes() == before


def test_an_unusable_folder_still_lets_one_play(tmp_path):
    (tmp_path / "file").touch()
    store = Store.open_for_play(tmp_path / "file" / "games.sqlite3")
    assert "nothing is saved" in store.notice
    assert LocalTable.new(Setup("jass"), store).poll()
