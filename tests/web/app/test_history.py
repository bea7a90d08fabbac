"""History, Progress and the daily deal in the app."""

import json
from contextlib import closing
from datetime import date, timedelta

import pytest

from cardtable.coach import daily
from cardtable.games import GAMES, make_game
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.web.app.app import App
from tests.past import store_a_past
from tests.support import play_on, random_match
from tests.web.app.gallery_history import stored_match

TODAY = date.today()
LOVE_LETTER = random_match(make_game("loveletter"))


@pytest.fixture(autouse=True)
def hasty_reviews(monkeypatch):
    monkeypatch.setattr("cardtable.coach.evaluation._MOST_DEALS", 4)
    monkeypatch.setattr("cardtable.coach.confirmation._MOST_DEALS", 24)


def links(page, start=""):
    return [e["href"] for e in page.tags if e["tag"] == "a" and e["href"].startswith(start)]


def copied(page):
    return [each["data-copy"] for each in page.tags if "data-copy" in each]


def test_matches_are_listed_page_by_page_and_lead_back_to_their_page(visitor):
    assert "Your matches will be listed here." in visitor.open("history").text
    store_a_past(visitor.store, LOVE_LETTER, 14)
    every = [f"history-{each.id}" for each in visitor.store.matches(0, 99)]
    assert links(visitor.open("history?page=x"), "history-") == every[:12]
    assert links(visitor.open("history?page=2"), "history-") == every[12:]
    assert "13–14 of 14" in visitor.page.text
    assert "analysis?saved" in links(visitor.page)
    assert links(visitor.open(every[12]))[0] == "history?page=2"
    assert links(visitor.open(every[11]))[0] == "history"


def test_a_match_lists_only_finished_hands_and_is_continued_or_exported(visitor):
    match = stored_match(visitor.store, begun=3)
    *finished, begun = visitor.store.hands_of(match)
    page = visitor.open(f"history-{match}")
    assert links(page, "hand-") == [f"hand-{each.id}?show=replay" for each in finished]
    assert (len(copied(page)), page.text.count(" assisted ")) == (2, 1)
    assert f"match-{match}" in links(page)
    visitor.submit(export="")
    lines = visitor.download.content.splitlines()
    assert [json.loads(line)["moves"] for line in lines][2:] == [begun.record.moves]
    assert visitor.store.hand(begun.id).assisted


def test_a_finished_match_has_its_report_and_its_mistakes(visitor):
    match = stored_match(visitor.store, "loveletter", 1, players=2, options={"target": 1})
    hand = visitor.store.last_hand().id
    visitor.open(f"hand-{hand}?show=review")
    visitor.work()
    page = visitor.open(f"hand-{hand}")
    assert f"hand-{hand}?show=report" in links(page)
    assert f"match-{match}" not in links(page)
    visitor.wait(lambda page: "Mistakes: " in page.text)
    assert visitor.app.due is None
    page = visitor.open("history")
    assert page.text.count("Review a hand to start this chart.") == len(GAMES) - 1


@pytest.mark.parametrize("level", ["bot.py:play", "mine.onnx"])
def test_a_match_with_a_player_of_its_own_is_only_replayed(visitor, level):
    page = visitor.open(f"history-{stored_match(visitor.store, level=level, begun=1)}")
    assert "continue it in the desktop program" in page.text
    assert not links(page, "match-")
    assert visitor.open(links(page, "hand-")[0]).kind == "table replay"
    page = visitor.open(f"match-{visitor.store.last_hand().match.id}")
    assert (visitor.address, "continue it in the desktop program" in page.text) == ("", True)


def test_history_is_saved_and_added_on_another_device(visitor, tmp_path):
    store_a_past(visitor.store, LOVE_LETTER, 23)
    visitor.open("history")
    visitor.submit(save="")
    file, other = visitor.download, Store(tmp_path / "other.sqlite3")
    with closing(other.db):
        visitor.app = App(other)
        assert "0 of 23" not in visitor.open("history").text
        assert "<b> is empty." in visitor.upload("<b>", b"").text
        page = visitor.upload(*file)
        assert "Matches: 23, Hands: 23, Reviewed hands: 23, Puzzles: 7." in page.text
        assert "0 of 23" in page.text
        assert "The file holds nothing new." in visitor.upload(*file).text


def test_progress_makes_sense_with_no_hands_with_few_and_with_many(visitor):
    assert "This begins with your first hand" in visitor.open("progress-loveletter").text
    store_a_past(visitor.store, LOVE_LETTER, 1)
    assert "Play 19 more hands" in visitor.open("progress-loveletter").text
    store_a_past(visitor.store, LOVE_LETTER, 130)
    page = visitor.open("progress-loveletter")
    for text in ("131 hands rated", "in 30 days", "better", "12 days in a row", "8 due today"):
        assert text in page.text
    assert len(links(page, "puzzle-loveletter?own&idea=")) == 5
    assert {"puzzle-loveletter?own", "daily-loveletter"} <= {*links(page)}
    start = f"{TODAY - timedelta(30):%d.%m.%y}"
    assert start not in page.text
    assert start in visitor.open("progress-loveletter?days=30").text


def next_day(monkeypatch, module):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return TODAY + timedelta(1)

    monkeypatch.setattr(f"cardtable.web.app.{module}.date", Tomorrow)


def test_progress_shows_the_new_day_at_midnight(visitor, monkeypatch):
    store_a_past(visitor.store, LOVE_LETTER, 1)
    assert "1 day in a row" in visitor.open("progress-loveletter").text
    next_day(monkeypatch, "progress")
    visitor.wait(lambda page: "0 days in a row" in page.text)


def test_a_deal_begun_before_midnight_is_finished_and_compared(visitor, monkeypatch):
    visitor.app.profile.change("guided", list(GAMES))
    monkeypatch.setattr(daily, "result_of", lambda level, *_: daily.Result([7, 0, 0], 9.0))
    assert "Your first try counts" in visitor.open("daily-loveletter").text
    assert visitor.store.match_count() == 0
    page = visitor.submit(play="")
    assert "Today’s deal" in page.text
    assert "first to" not in page.text
    hand = visitor.store.daily_hand("loveletter", TODAY)
    assert hand.record.deck == daily.deal(hand.match.setup, TODAY).deck
    next_day(monkeypatch, "daily")
    rules = visitor.open(next(each for each in links(page) if each.endswith("show=rules")))
    visitor.open(links(rules)[0])
    visitor.reload()
    assert "Compare" in visitor.play_hand().text
    visitor.app.reviews.close()
    assert visitor.submit(ready="").text.count("Thinking…") == 4
    visitor.submit(ready="")
    assert visitor.work().text.count("Better than you") == 4
    assert [each.id for each in visitor.store.hands_of(hand.match.id)] == [hand.id]
    assert copied(visitor.reload())[0].startswith(f"cardtable {TODAY} · Love Letter")
    replay = visitor.open(links(visitor.page, "daily-")[0])
    assert "Replay" in replay.text
    assert replay.kind == "table"
    assert "comparison" in visitor.open(links(replay)[0]).kind
    assert "comparison" in visitor.open(f"match-{hand.match.id}").kind
    assert "Your first try counts" in visitor.open("daily-loveletter").text


def test_a_second_try_from_another_device_is_not_continued(visitor):
    store = visitor.store
    begun = daily.table(store, Setup("loveletter"), TODAY)
    assert links(visitor.open(f"history-{begun.match_id}"), "match-")
    other = store.add_match(begun.setup, 0, begun.names, day=TODAY)
    store.save_hand(other, play_on(begun.match).progress(0), None)
    visitor.open("history")
    assert not links(visitor.open(f"history-{begun.match_id}"), "match-")
    assert "comparison" in visitor.open(links(visitor.page, "daily-")[0]).kind


def test_only_todays_deal_or_a_stored_one_opens(visitor):
    daily.table(visitor.store, Setup("loveletter"), stored := TODAY - timedelta(3))
    assert visitor.open(f"daily-loveletter?day={stored}").kind.startswith("table")
    assert "Your first try counts" in visitor.open(f"daily-loveletter?day={TODAY}").text
    for day in (TODAY + timedelta(1), TODAY - timedelta(1), "x"):
        for address in (f"daily-loveletter?day={day}", f"daily-loveletter-{day}"):
            visitor.app.notice = ""
            assert "There is no such page." in visitor.open(address).text
    assert visitor.store.match_count() == 1
