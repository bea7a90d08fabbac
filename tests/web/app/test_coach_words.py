"""The app's pages name the game as the person plays it, and praise only what is good."""

import pytest
from msgspec.structs import replace

from cardtable.engine.viewer import Person
from cardtable.storage.settings import Setup
from cardtable.web import pages
from tests.matches import SHORT, reviewed, whole_match


@pytest.mark.parametrize("page", ["course-loveletter", "puzzles-loveletter"])
def test_the_tabs_name_the_rules_that_were_chosen(visitor, page):
    visitor.app.profile.choose_setup(Setup("jass", "schieber"))
    text = visitor.open(page).text
    assert "Schieber" in text and "Chibre" not in text


@pytest.mark.parametrize("doubt", [{"unclear": True}, {"caveat": "ruled out"}])
def test_the_result_counts_no_doubtful_move_as_good(doubt):
    coach = reviewed(whole_match(game := SHORT["jass"])[0]).coach
    first, *others = coach.review.verdicts.values()
    first.options[0] = replace(first.chosen, **doubt)
    drawing = pages.drawing_of(Setup.of(game), Person())
    text = pages.render("cost", drawing, coach=coach, ply=None)
    assert f"{len(others)} of {len(others) + 1} moves good" in text
    assert "nothing to correct" not in text
