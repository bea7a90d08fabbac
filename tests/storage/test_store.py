import sqlite3
from contextlib import closing

from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store, default_path
from cardtable.tables.local import LocalTable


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
