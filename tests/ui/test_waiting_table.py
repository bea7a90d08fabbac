"""A table in the window that waits for a tip."""

from cardtable.storage.settings import Setup
from tests.support import jass


def test_a_table_says_that_it_waits_and_a_click_on_it_goes_on(sitter):
    sitter.guide(scene := sitter.sit(Setup("jass", level="easy"), jass([], first=1).record))
    sitter.until(lambda: "past tip" in sitter.controls)
    assert "Paused for the tip · Enter goes on" in sitter.texts
    tip = scene.presenter.tip
    sitter.click("past tip")
    assert scene.presenter.tip != tip
