"""The analysis board in the app, which saves what a server can't."""

from urllib.parse import urlencode

from cardtable.coach.analyses.code import analysis_code, read_analysis
from cardtable.coach.analyses.tree import Analysis
from cardtable.games import make_game
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.web.app.analysis import ROWS
from tests.support import random_match
from tests.web.app.test_match import links
from tests.web.app.test_start import finish

HAND = "SA SK SQ SJ S10 S9 HA HK DA"


def enter(visitor, **fields):
    """Send one of the board's forms, which all carry its state."""
    state = {each["name"]: each["value"] for each in visitor.page.tags if "data-state" in each}
    return visitor.open(f"analysis?{urlencode(state | fields)}")


def saved(visitor):
    return visitor.store.analyses.latest(0, 99, read_analysis)


def played(seed, game="loveletter"):
    return analysis_code(Analysis.of(random_match(make_game(game), seed=seed).record, 0, 0))


def test_an_entered_hand_stays_in_one_row_through_steps_and_reloads(visitor):
    visitor.open("analysis")
    assert not saved(visitor)
    enter(visitor, typed=HAND[:5])
    (first,) = saved(visitor)
    enter(visitor, typed=HAND)
    enter(visitor, typed="spades")
    enter(visitor, typed="SA")
    enter(visitor, go="0 1")
    visitor.reload()
    enter(visitor, typed="SK")
    (last,) = saved(visitor)
    assert (last.id, len(last.analysis.lines)) == (first.id, 2)


def test_a_new_hand_is_saved_beside_the_old_one_until_that_is_brought_back(visitor):
    visitor.open("analysis")
    for typed in (HAND, "spades", "SA"):
        enter(visitor, typed=typed)
    (first,) = saved(visitor)
    enter(visitor, answer="caller 1")
    assert len(saved(visitor)) == 2
    enter(visitor, restore="")
    assert [each.id for each in saved(visitor)] == [first.id]


def test_values_come_from_a_worker_and_only_when_the_page_asks(visitor, monkeypatch):
    monkeypatch.setattr("cardtable.web.app.analysis.PASSES", 1)
    assert "data-waiting" in visitor.open(f"analysis?a={played(1)}").html
    assert "data-waiting" in visitor.work().html
    assert "data-waiting" not in visitor.open(visitor.address).html
    assert not saved(visitor)


def test_back_leads_to_the_replay_even_after_a_step_and_a_reload(visitor):
    finish(LocalTable.new(Setup("loveletter", level="easy"), visitor.store))
    page = visitor.open(replay := f"hand-{visitor.store.last_hand().id}?show=replay&at=1")
    visitor.open(next(each for each in links(page) if each.startswith("analysis?")))
    enter(visitor, go="0 0")
    assert links(visitor.reload())[0] == replay
    assert links(visitor.open("analysis?from=https://example.org"))[0] == "./"


def test_a_friends_code_is_saved_once_and_a_wrong_one_is_asked_for_again(visitor):
    code = played(1)
    for _ in range(2):
        visitor.open("./?show=code")
        assert visitor.submit(code=code.lower()).kind == "analysis"
    assert [analysis_code(each.analysis) for each in saved(visitor)] == [code]
    assert links(visitor.page)[0] == "./"
    assert visitor.page.named("received")
    assert visitor.open("analysis?received=&a=ABC").values("a") == ["ABC"]


def test_the_list_opens_and_deletes_page_by_page(visitor):
    assert "is kept here" in visitor.open("analysis?saved").text
    ids = [visitor.store.analyses.save(played(seed)) for seed in range(ROWS + 1)]
    assert len(visitor.open("analysis?saved").values("delete")) == ROWS
    page = visitor.open("analysis?saved=1")
    assert page.values("delete") == [str(ids[0])]
    board = visitor.open(next(each for each in links(page) if each.startswith("analysis?a=")))
    assert played(0) in board.text
    visitor.open(links(board)[0])
    assert visitor.submit(delete=str(ids[0])).values("delete") == [str(each) for each in ids[:0:-1]]
