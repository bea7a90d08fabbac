"""The rules page on the conventions of Schieber and Coiffeur."""

import pytest

from cardtable import language
from cardtable.games import make_game
from cardtable.ui.screens.common.rules import RulesDialog


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_the_conventions_fit_beside_the_most_other_pages(sitter, code):
    sitter.app.change("language", code)
    turning = make_game("jass", "schieber", 4, {"multipliers": {"slalom": 1}})
    for game in (turning, make_game("coiffeur", "ten")):
        sitter.app.open(rules := RulesDialog(sitter.app, game))
        rules.turn_to(len(rules.pages) - 1)
        sitter.wait()
        assert language._("Smearing and cutting") in sitter.texts
        assert not sitter.overflows
        sitter.press("escape")
