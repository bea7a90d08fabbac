"""The commands that save and add a History file."""

import pytest
from typer.testing import CliRunner

from cardtable.cli.app import app
from cardtable.engine.errors import StorageError
from cardtable.storage.store import Store
from tests.conftest import move_user_folders
from tests.support import full_disk


def test_history_moves_to_another_computer(cardtable, store, tmp_path, monkeypatch):
    store.analyses.save("a code")
    cardtable("history", "save", "mine")
    move_user_folders(tmp_path / "elsewhere", monkeypatch)
    Store().db.close()
    with full_disk():
        refused = CliRunner().invoke(app, ["history", "add", "mine"])
    assert (refused.exit_code, "nothing was added" in refused.output) == (1, True)
    assert cardtable("history", "add", "mine") == "Added to History. My analyses: 1.\n"


def test_a_file_is_neither_overwritten_nor_left_half_written(cardtable, tmp_path):
    (tmp_path / "there").write_text("mine")
    with pytest.raises(StorageError, match="there can't be used"):
        cardtable("history", "save", "there")
    with full_disk(), pytest.raises(StorageError, match="new can't be used"):
        cardtable("history", "save", "new")
    assert ((tmp_path / "there").read_text(), (tmp_path / "new").exists()) == ("mine", False)
    with pytest.raises(StorageError, match="new can't be used"):
        cardtable("history", "add", "new")
