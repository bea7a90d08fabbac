"""The window saves History as a file, and adds one that is dropped on it."""

from contextlib import closing

import platformdirs
import pygame

from cardtable.storage import history_file, transfer
from cardtable.storage.store import Store
from tests.past import store_a_past
from tests.ui.tour import PLAYED


def test_a_dropped_file_is_listed_at_once_and_saved_again(sitter, tmp_path):
    other, file = Store(tmp_path / "other.sqlite3"), tmp_path / "dropped"
    sitter.click("history")
    assert "drop it on this window" in sitter.texts
    with closing(other.db):
        store_a_past(other, PLAYED[0], 2)
        for content, told in (
            (b"", "dropped is empty"),
            (history_file.contents(other), "Matches: 2"),
        ):
            file.write_bytes(content)
            sitter.post(pygame.DROPFILE, file=str(file))
            sitter.wait(0.1)
            assert told in sitter.texts
        assert {("match", 1), "export"} <= sitter.controls.keys()
        sitter.store.analyses.save("a code")
        sitter.click("save")
        (saved,) = platformdirs.user_documents_path().glob("*.sqlite3")
        assert transfer.add_file(other, other.settings(), saved) == transfer.Added(analyses=1)
