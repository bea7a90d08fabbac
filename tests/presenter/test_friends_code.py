"""A friend's code is found in whatever text is pasted."""

import pytest

from cardtable.coach.analyses.code import analysis_code
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.errors import RecordError
from cardtable.games.codes import deal_code, read_code
from cardtable.presenter.friends_code import is_analysis, table_for
from cardtable.storage.settings import Settings

CODE = "31AG0-7AR7H-X2X57-WB2D0"


@pytest.mark.parametrize(
    "text",
    [
        f"Deal {CODE}",
        f"Try this: Deal {CODE}",
        f"Hallo Peter, diese Runde «{CODE.lower()}» macht Spass! Grüsse",
        f"Donne\n> {CODE.replace('-', ' ')} merci",
        f"_{CODE.replace('-', '')}_ is today's",
        f"great-{CODE}-cards",
    ],
)
def test_a_deals_code_is_found_in_a_message(text, store):
    match = table_for(text, Settings(), store).match
    assert (is_analysis(text), deal_code(match.game, match.record)) == (False, CODE)


def test_a_mistyped_code_in_a_message_is_refused_as_a_deals(store):
    text = f"Try these cards: {CODE.replace('X2', 'X3')}"
    assert not is_analysis(text)
    with pytest.raises(RecordError, match="not a deal's code"):
        table_for(text, Settings(), store)


def test_an_analysis_comes_before_a_deal_and_is_known_when_mistyped():
    code = analysis_code(Analysis(read_code(CODE), 0, ((),)))
    assert is_analysis(f"Deal {CODE} went like this: {code}")
    assert is_analysis(f"Look: 00000{code[5:]}")
