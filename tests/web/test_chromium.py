"""The pages in a real browser, at the size of a small phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from cardtable.engine.telling import PACE
from cardtable.games import GAMES
from cardtable.online.limits import Limits
from cardtable.presenter import guard
from cardtable.web import forms, session
from tests.online.wire import Client, ServerProcess, serving
from tests.support import love_letter
from tests.web import seats
from tests.web.phones import ASKED, CHROMIUM, chromium, one_step, phone, tap

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
SPILLS = """({ scrollWidth, scrollHeight } = document.documentElement,
    scrollWidth > innerWidth || scrollHeight > innerHeight && !!document.querySelector('.table'))"""
READING_MS = 1500 * guard.REACTION_SECONDS
"""A server in a process of its own keeps its guard, which drops a tap that comes sooner."""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, monkeypatch):
    monkeypatch.setitem(PACE, "normal", 0.005)
    monkeypatch.setattr(guard, "REACTION_SECONDS", 0)
    page = phone(browser, reduced_motion="reduce")
    yield page
    page.context.close()


@pytest.fixture
def url():
    with serving(Limits()) as address:
        yield f"{address.replace('ws', 'http')}/"


def is_sound(page):
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert not page.evaluate(SPILLS)


def start(page, url, game):
    page.goto(url)
    page.click(f"label:has([value={game}])")
    page.click("label:has([value=easy])")
    page.click(".main")
    page.wait_for_selector(f".table {ASKED}, .result", state="attached")


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_is_played_by_tapping(page, url, game, monkeypatch):
    monkeypatch.setattr(session, "MOST_QUEUED_REVIEWS", 0)
    start(page, url, game)
    is_sound(page)
    while one_step(page):
        assert not page.evaluate(SPILLS)
    is_sound(page)
    assert page.evaluate("[...document.images].every(each => !each.complete || each.naturalWidth)")
    page.click("#ready")
    page.wait_for_selector("hgroup p:text-matches('(hand|round) 2')", state="attached")
    assert page.faults == []


def test_joining_and_playing_by_keyboard_beside_a_window(page, url):
    host = Client(url.replace("http", "ws"), name="Vreni")
    page.goto(url + host.next("welcome")["table"])
    is_sound(page)
    page.fill("[name=name]", "Jo")
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Vreni starts the game")
    is_sound(page)
    host.send("configure", rules={"game": "coiffeur", "level": "easy"})
    host.send("start")
    host.send("leave")
    for held in (9, 8):
        while page.locator(".hand li").count() != held - 1:
            page.wait_for_selector("[name=move]:focus", state="attached")
            state = page.input_value(ASKED)
            assert page.title().startswith("Your turn")
            assert page.locator("[name=move]:checked").count() == 0
            page.keyboard.press("Space")
            page.keyboard.press("Enter")
            page.wait_for_selector(f"{ASKED}:not([value='{state}'])", state="attached")


def test_the_other_pages_pass_axe(page, url):
    page.goto(url)
    is_sound(page)
    page.click("[name=friends]")
    page.fill("[name=name]", "Jo")
    page.click(".main")
    page.wait_for_selector(".lobby")
    for show in ("configure", "settings", "rules"):
        page.goto(f"{page.url.partition('?')[0]}?show={show}")
        is_sound(page)


def test_a_reload_the_back_button_and_a_restart_cost_nothing(page):
    server = ServerProcess()
    try:
        start(page, server.address.replace("ws", "http"), "differenzler")
        page.wait_for_timeout(READING_MS)
        one_step(page)
        page.wait_for_selector(".hand :enabled", state="attached")
        state = page.input_value(ASKED)
        page.reload()
        page.go_back()
        page.click("text=Back to my table")
        tap(page, ".hand label:has(:enabled)")
        server.kill()
        tap(page, ".hand label:has(:checked) + button")
        page.wait_for_selector(".offline")
        server.start()
        page.wait_for_selector(".offline", state="hidden")
        assert (page.input_value(ASKED), page.locator(".hand :checked").count()) == (state, 1)
        page.wait_for_timeout(READING_MS)
        page.evaluate("holder.requestSubmit(); holder.requestSubmit()")
        page.wait_for_selector(f"{ASKED}:not([value='{state}'])", state="attached")
        assert page.locator(".hand li").count() == 8
    finally:
        server.kill()


def test_a_reader_is_called_back_when_play_goes_on(page, monkeypatch):
    monkeypatch.setattr(session, "MOST_QUEUED_REVIEWS", 0)
    with serving(Limits(wait=0.2)) as address:
        start(page, address.replace("ws", "http"), "loveletter")
        while one_step(page):
            pass
        other = page.context.new_page()
        other.goto(table := page.url)
        page.goto(f"{table}?show=replay")
        page.click("#step-next")
        page.wait_for_selector("#step-next[href$='at=2']")
        is_sound(page)
        other.click("#ready")
        page.wait_for_url(table)


def test_a_second_tap_on_one_spot_answers_nothing_but_a_tap_elsewhere_does(page, url, monkeypatch):
    start(page, url, "differenzler")
    monkeypatch.setattr(guard, "REACTION_SECONDS", 600)
    box = page.locator("[name=tip]").bounding_box()
    for _ in range(2):
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.mouse.click(box["x"] + 30, box["y"] + box["height"] / 2)
        page.wait_for_selector("#tip-title:text-is('Trump')")
    assert "It stands at the top left" in page.request.get(page.url).text()
    page.click("[name=guide]")
    page.wait_for_selector(".tip", state="detached")


def test_typed_digits_are_the_prediction(page, url):
    start(page, url, "differenzler")
    page.wait_for_selector("#slider:focus")
    page.keyboard.type("45")
    page.keyboard.press("Enter")
    page.wait_for_selector(".slate b:text-is('45')")


def test_a_tip_and_the_call_to_the_table_cover_nothing(page, url):
    _room, seat = seats.at_the_end_of(love_letter("guard king", "priest"))
    seat.guided.clear()
    forms.apply(seat, {"state": str(seat.table.state), "move": "guard"})
    seat.flush()

    def show(**query):
        html = re.sub("<script.*?</script>", "", seats.page(seat, **query))
        page.route(f"{url}shown", lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(f"{url}shown")

    show()
    assert page.locator("#tip").is_visible()
    for button in page.locator("#panel .button").all():
        assert (box := button.bounding_box())["y"] + box["height"] <= page.viewport_size["height"]
    show(show="log")
    call, title = (page.locator(each).bounding_box() for each in ("#your-turn", "h1"))
    assert call["y"] + call["height"] <= title["y"]


def test_choices_outlast_a_language_and_a_double_tap_opens_one_table(page, url):
    page.goto(url)
    for value in ("loveletter", "easy"):
        tap(page, f"label:has([value={value}])")
    page.click("#open-languages")
    page.click("[value=de]")
    page.wait_for_selector("html[lang=de]")
    page.click("[value=configure]:visible")
    page.wait_for_selector("[value=easy][aria-pressed=true]")
    page.dblclick("[name=play]")
    page.wait_for_selector(".letter :is(.table, .result)")
    page.goto(url)
    assert page.locator(".way-back").count() == 1
    page.click(".way-back button")
    page.click("[name=remove]")
    page.wait_for_selector(".way-back", state="detached")
