"""The app's start page, and the pages for the rules and for a friend's code."""

import subprocess
import sys
import time
from datetime import date

import pytest

from cardtable.coach import daily
from cardtable.games import GAMES, make_game
from cardtable.games.codes import deal_code
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match
from tests.web.app.test_match import links, sit
from tests.web.app.visitor import Visitor


@pytest.fixture
def newcomer(store, monkeypatch):
    return Visitor(store, monkeypatch)


def checked(page):
    return {each["name"]: each["value"] for each in page.tags if "checked" in each}


def filled(page, **changes):
    """Return what the page's form sends as it stands, with those changes."""
    return checked(page) | {"form_id": page.values("form_id")[0]} | changes


def finish(table):
    while not table.match.hand_over:
        table._play(int(table.match.legal.argmax()))


def test_a_double_tap_on_play_makes_one_match_and_a_later_tap_another(visitor):
    form = filled(visitor.page, game="loveletter", level="easy", play="")
    addresses = {visitor.app.submit("", form).address for _ in range(2)}
    (match,) = visitor.store.matches(0, 9)
    assert addresses == {f"match-{match.id}"}
    assert (match.setup.game, match.setup.level) == ("loveletter", "easy")
    visitor.submit(**filled(visitor.open("./"), play=""))
    assert visitor.store.match_count() == 2


def test_an_old_form_with_another_game_begins_that_game(visitor):
    form = filled(visitor.page, level="easy", play="")
    for game in ("jass", "loveletter"):
        visitor.app.submit("", form | {"game": game})
    assert [each.setup.game for each in visitor.store.matches(0, 9)] == ["loveletter", "jass"]


@pytest.mark.parametrize("game", GAMES)
def test_picking_a_game_is_saved_and_changes_the_tiles(visitor, game):
    page = visitor.submit(**filled(visitor.page, game=game))
    assert {f"{each}-{game}" for each in ("daily", "puzzles", "progress")} <= set(links(page))
    assert (f"course-{game}" in links(page)) == bool(GAMES[game].course)
    assert checked(visitor.reload())["game"] == game
    assert not visitor.store.match_count()
    assert "Rules" in visitor.submit(**filled(page, show="rules")).text
    assert visitor.address == "?show=rules"


def test_each_game_keeps_its_own_level(visitor):
    form = filled(visitor.page, game="loveletter") | {"level-loveletter": "master"}
    visitor.submit(**form)
    visitor.submit(**filled(visitor.page, game="jass"))
    shown = checked(visitor.reload())
    assert (shown["level-jass"], shown["level-loveletter"]) == ("hard", "master")


def test_a_rule_set_and_a_house_rule_hold_for_the_next_match(visitor):
    page = visitor.submit(**filled(visitor.page, level="easy", show="configure"))
    assert not page.named("friends")
    rules = page.values("rules")[1]
    page = visitor.submit(rules=rules)
    visitor.submit(rule=page.values("rule")[0])
    assert "House rules" in visitor.open("./").text
    visitor.open("./?show=configure")
    visitor.submit(play="")
    setup = visitor.store.matches(0, 1)[0].setup
    assert (setup.rules, len(setup.options), setup.level) == (rules, 1, "easy")


@pytest.mark.parametrize("form", [{"game": "x"}, {"level": "x.py"}, {"rules": "x"}, {"rule": "x"}])
def test_a_choice_that_no_page_offers_is_not_saved(visitor, form):
    visitor.submit(**form)
    assert not {"game", "setups"} & set(visitor.store.saved_settings())


def test_unfinished_matches_and_the_last_hand_are_offered(visitor):
    first, second = sit(visitor, "jass"), sit(visitor, "coiffeur")
    finish(LocalTable.new(Setup("loveletter", level="easy", options={"target": 1}), visitor.store))
    hand, page = visitor.store.last_hand(), visitor.open("")
    ways = [each for each in links(page) if each.startswith(("match", "hand"))]
    assert ways == [f"match-{first}", f"match-{second}", f"hand-{hand.id}?show=replay"]
    assert "Replay last hand Love Letter · " in page.text


def test_an_untouched_match_hides_no_begun_one(visitor):
    def offered():
        return [each for each in links(visitor.open("")) if each.startswith("match")]

    sit(visitor)
    begun = sit(visitor)
    assert offered() == [f"match-{begun}"]
    visitor.open(f"match-{begun}")
    visitor.one_step()
    sit(visitor)
    newest = sit(visitor)
    visitor.wait(lambda page: page.is_asking)
    assert offered() == [f"match-{begun}"]
    visitor.open(f"match-{newest}")
    visitor.one_step()
    assert offered() == [f"match-{newest}"]


def test_the_tiles_tell_of_the_course_and_of_todays_deal(visitor):
    chapters = GAMES["jass"].course
    visitor.app.profile.change("learnt", {"jass": [chapters[0].name]})
    table = daily.table(visitor.store, Setup("jass"), date.today())
    text = visitor.open("").text
    assert f"Learn {chapters[1].title} 1 of {len(chapters)}" in text
    assert "Begun, and waiting for you" in text
    finish(table)
    assert "The same cards for everyone 1 day" in visitor.open("").text


def test_the_first_launch_asks_beside_the_play_button(newcomer):
    assert "Have you played" in newcomer.page.text
    assert newcomer.page.named("play")
    newcomer.submit(**filled(newcomer.page, has_played="True"))
    assert "Have you played" not in newcomer.reload().text
    assert set(newcomer.store.saved_settings()) == {"has_played"}


def test_someone_who_has_never_played_gets_the_course_and_easy_opponents(newcomer):
    screen = newcomer.app.screen
    led = screen.submit({}, filled(newcomer.page, game="loveletter", has_played="False"))
    assert led.address == "course-loveletter"
    levels = {f"level-{game}": "easy" for game in GAMES}
    assert checked(newcomer.reload()) == {"game": "loveletter"} | levels


def test_a_newcomers_defaults_follow_the_language_even_after_picking_a_game(newcomer):
    newcomer.submit(**filled(newcomer.page, game="coiffeur"))
    assert "Verlauf" in newcomer.submit(**filled(newcomer.page, language="de")).text
    settings = newcomer.store.settings()
    assert (settings.preferences["deck"], settings.setup_for("jass").rules) == ("swiss", "schieber")


def test_a_deal_code_begins_one_match_with_those_cards(visitor):
    deal = Match.new(game := make_game("loveletter"), 3).record
    form = filled(visitor.open("./?show=code"), code=deal_code(game, deal))
    page = visitor.submit(**form | {"code": "<b>no"})
    assert (page.values("code"), "fault" in page.html) == (["<b>no"], True)
    for _ in range(2):
        visitor.app.submit("?show=code", form)
    (match,) = visitor.store.matches(0, 9)
    assert deal_code(game, visitor.store.latest_hand_of(match.id).record) == form["code"]


def test_an_empty_stores_page_is_the_same_on_any_day(newcomer, tmp_path, monkeypatch):
    class Later(date):
        today = classmethod(lambda cls: date(2031, 3, 4))

    monkeypatch.setattr("cardtable.coach.study_summary.date", Later)
    monkeypatch.setattr(time, "time", lambda: 1_930_400_000.0)
    assert Visitor(Store(tmp_path / "other"), monkeypatch).page.html == newcomer.page.html


def test_the_first_page_loads_no_network_and_no_puzzles(tmp_path):
    script = """if True:
        import pathlib, sys
        sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
        from cardtable.storage.store import Store
        from cardtable.web.app.app import App
        assert "Puzzles" in App(Store(pathlib.Path(sys.argv[1]))).open("").html
        print(*sys.modules)"""
    command = [sys.executable, "-c", script, tmp_path / "empty"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"fsrs", "onnxruntime", "cardtable.coach.puzzles.bank"} & set(loaded)
    assert not [each for each in loaded if each.endswith((".onnx", ".gz"))]
