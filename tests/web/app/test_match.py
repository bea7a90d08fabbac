"""A match against the computers in the app."""

import pytest

from cardtable.games import GAMES
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.web.app.match import address_of


def sit(visitor, game="jass", guided=False, **setup):
    if not guided:
        visitor.app.profile.change("guided", list(GAMES))
    table = LocalTable.new(Setup(game, **{"level": "easy", "seed": 1} | setup), visitor.store)
    visitor.open(address_of(table))
    return table.match_id


def links(page):
    return [each["href"] for each in page.tags if each["tag"] == "a"]


@pytest.mark.parametrize("game", GAMES)
def test_a_guided_hand_is_played_stored_and_followed_by_the_next(visitor, game):
    match = sit(visitor, game, guided=True)
    visitor.play_hand()
    assert visitor.store.last_hand().match.id == match
    assert game in visitor.store.settings().guided
    visitor.submit(ready="")
    visitor.wait(lambda page: page.is_asking or "result" not in page.kind)
    assert visitor.store.latest_hand_of(match).number == 2


def test_a_reload_comes_back_to_the_same_question(visitor):
    sit(visitor)
    for _ in range(3):
        visitor.one_step()
    before = visitor.wait(lambda page: page.is_asking)
    visitor.reload()
    after = visitor.wait(lambda page: page.is_asking)
    assert (after.values("state"), after.values("move")) == (
        before.values("state"),
        before.values("move"),
    )


def test_a_form_that_is_sent_twice_makes_one_move(visitor):
    match = sit(visitor)
    page = visitor.wait(lambda page: page.is_asking)
    form = {"state": page.values("state")[0], "move": page.values("move")[0]}
    visitor.submit(**form)
    visitor.wait(lambda page: page.is_asking)
    moves = visitor.store.latest_hand_of(match).record.moves
    page = visitor.submit(**form | {"move": visitor.page.values("move")[0]})
    assert visitor.store.latest_hand_of(match).record.moves == moves


def test_the_table_waits_behind_another_page(visitor):
    match = sit(visitor)
    visitor.one_step()
    visitor.open(f"match-{match}?show=rules")
    moves = visitor.store.latest_hand_of(match).record.moves
    visitor.skipped += 60
    visitor.work()
    assert visitor.app.due is None
    assert visitor.store.latest_hand_of(match).record.moves == moves


def test_master_searches_in_a_worker(visitor):
    match = sit(visitor, "loveletter", level="master", players=2)
    while not visitor.jobs:
        if visitor.wait(lambda page: page.is_asking or visitor.jobs).is_asking:
            visitor.one_step()
    moves = len(visitor.store.latest_hand_of(match).record.moves)
    visitor.work()
    visitor.wait(lambda page: len(visitor.store.latest_hand_of(match).record.moves) > moves)


def test_a_hint_and_a_take_back_count_as_help(visitor):
    match = sit(visitor)
    asked = visitor.wait(lambda page: page.is_asking)
    visitor.submit(hint="")
    assert "Hint:" in visitor.work().text
    assert visitor.store.latest_hand_of(match).assisted
    while not visitor.page.named("take_back"):
        visitor.one_step()
    visitor.submit(take_back=visitor.page.values("take_back")[0])
    assert visitor.wait(lambda page: page.is_asking).values("state") == asked.values("state")


def test_a_match_ends_in_a_review_a_report_and_a_new_match(visitor):
    match = sit(visitor, "loveletter", players=2, options={"target": 1})
    assert "The coach is looking" in visitor.play_hand().text
    assert "The coach is looking" not in visitor.work().text
    hand = visitor.store.last_hand()
    assert visitor.store.reviews.mistakes_in(hand.id) is not None
    assert f"match-{match}?show=report" in links(visitor.page)
    for place in (f"match-{match}", f"hand-{hand.id}"):
        assert visitor.open(f"{place}?show=report").kind == "report"
        assert visitor.open(f"{place}?show=replay&at=1").kind.startswith("table")
        assert "Coach" in visitor.open(f"{place}?show=review").text
    visitor.open(f"match-{match}")
    visitor.submit(ready="")
    assert visitor.address == f"match-{visitor.store.matches(0, 1)[0].id}" != f"match-{match}"


def test_an_unfinished_hand_has_no_replay(visitor):
    hand = visitor.store.latest_hand_of(sit(visitor))
    assert "There is no such page." in visitor.open(f"hand-{hand.id}?show=replay").text
    assert "Replay" not in visitor.open(f"match-{hand.match.id}?show=replay").text


@pytest.mark.parametrize("address", ["nowhere", "match", "match-1", "match-x", f"hand-{'9' * 30}"])
def test_an_unknown_address_leads_to_the_start_with_a_notice(visitor, address):
    assert "There is no such page." in visitor.open(address).text
    assert visitor.address == ""
