"""The pages in a real browser, at the size of a small phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from cardtable.engine.telling import PACE
from cardtable.games import GAMES
from cardtable.online.limits import Limits
from cardtable.presenter import guard
from cardtable.web import table_session
from tests.online.wire import Client, ServerProcess, serving
from tests.web.phones import ASKED, CARD, CHROMIUM, LIFTED, chromium, one_step, phone, tap

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
SPILLS = """({ scrollWidth, scrollHeight } = document.documentElement,
    scrollWidth > innerWidth || scrollHeight > innerHeight && !!document.querySelector('.table'))"""
LISTENER = """window.heard = [];
    const { fetch } = window;
    window.fetch = (to, how) => (/^sounds/.test(to) && heard.push(to), fetch(to, how));
    AudioBufferSourceNode.prototype.start = () => heard.push("start");
    navigator.vibrate = () => heard.push("vibrate");
    undefined"""
READING_MS = 1500 * guard.REACTION_SECONDS
"""A server in a process of its own keeps its guard, which drops a tap that comes sooner."""


@pytest.fixture(scope="module")
def shared_tab():
    """The tests share it, since a new one must read all cards and fonts anew."""
    with chromium() as browser:
        yield phone(browser, reduced_motion="reduce")


@pytest.fixture
def page(shared_tab, url, monkeypatch):
    monkeypatch.setitem(PACE, "normal", 0.005)
    monkeypatch.setattr(guard, "REACTION_SECONDS", 0)
    monkeypatch.setattr(table_session, "MOST_QUEUED_REVIEWS", 0)
    shared_tab.faults.clear()
    yield shared_tab
    for each in shared_tab.context.pages[1:]:
        each.close()
    shared_tab.goto(f"{url}static/web/mat.svg")
    shared_tab.context.clear_cookies()


@pytest.fixture(scope="module")
def url():
    with serving(Limits()) as address:
        yield f"{address.replace('ws', 'http')}/"


def is_sound(page):
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert not page.evaluate(SPILLS)


def start(page, url, game):
    page.goto(url)
    page.click(f"[for=game-{game}]")
    page.click(f"label:has([name=level-{game}][value=easy])")
    page.click(".main")
    page.wait_for_selector(f".table {ASKED}, .result", state="attached")


def sit_down(page, url, game):
    """Does as `start` does, without the start page."""
    page.goto(page.request.post(url, form={"game": game, "level": "easy"}).url)
    page.wait_for_selector(f".table {ASKED}, .result", state="attached")


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_is_played_by_tapping(page, url, game):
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
    page = page.context.new_page()
    page.route("**/fonts/*", lambda route: route.abort())  # each start would make them anew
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
        tap(page, CARD)
        server.kill()
        tap(page, LIFTED)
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


def test_a_reader_is_called_back_when_play_goes_on(page, url):
    sit_down(page, url, "loveletter")
    while one_step(page):
        pass
    other = page.context.new_page()
    other.goto(table := page.url)
    page.goto(f"{table}?show=replay")
    page.click("#step-next")
    page.wait_for_selector("#step-next[href$='at=2']")
    assert page.inner_text("h1") == "Replay"
    is_sound(page)
    other.click("#ready")
    page.wait_for_url(table)


@pytest.mark.parametrize(
    "socket",
    [
        "close() {}",
        "close() {} constructor() { setTimeout(() => this.onclose?.()); }",
        "close() {} constructor() { setTimeout(() => this.onmessage?.({ data: '?' })); }",
        "constructor() { throw new Error(); }",
    ],
    ids=["hangs", "is refused", "has no cookie", "is forbidden"],
)
def test_a_page_polls_where_its_socket_fails(page, url, socket):
    host = Client(url.replace("http", "ws"))
    page = page.context.new_page()
    page.add_init_script(f"window.WebSocket = class {{ {socket} }}")
    page.request.post(table := url + host.next("welcome")["table"], form={"name": "Jo"})
    page.goto(table)
    page.evaluate("window.loadedOnce = true")
    for game in ("Coiffeur", "Differenzler"):
        host.send("configure", rules={"game": game.lower()})
        page.wait_for_selector(f"#rules:has-text('{game}')")
    assert page.evaluate("window.loadedOnce && !document.querySelector('.lost')")


def test_an_open_menu_keeps_the_focus_and_a_turn_chimes_unless_switched_off(page, url):
    host = Client(url.replace("http", "ws"))
    page.request.post(table := url + host.next("welcome")["table"], form={"name": "Jo"})
    page.goto(table)
    page.evaluate(LISTENER)
    page.click("#open-options")
    host.send("configure", rules={"game": "differenzler", "level": "easy"})
    host.send("start")
    host.send("leave")
    page.wait_for_selector("#slider")
    for key in ("4", "Tab", "Shift+Tab", *["Tab"] * 9):
        page.keyboard.press(key)
        assert page.evaluate("!!document.activeElement.closest('#options.shown')")
    is_sound(page)
    page.wait_for_function("heard.includes('sounds/turn.wav') && heard.includes('start')")
    assert {"sounds/deal.wav", "vibrate"} <= set(page.evaluate("heard"))
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.id") == "open-options"
    page.request.post(table, form={"sound": "False"})
    page.wait_for_selector("body:not([data-sound])")
    page.evaluate("heard.length = 0")
    one_step(page)
    page.wait_for_selector(CARD)
    assert page.evaluate("heard") == []


def test_back_closes_a_menu_keeps_a_setting_and_leaves_a_way_to_the_table(page, url):
    host = Client(url.replace("http", "ws"))
    page.goto(url + host.next("welcome")["table"])
    page.fill("[name=name]", "Jo")
    page.click(".main")
    page.click("#open-options")
    page.go_back()
    page.wait_for_selector("#options", state="hidden")
    page.click("#open-options")
    page.click("[href$=settings]")
    page.fill("[name=name]", "Joe")
    page.click("[value=de]")
    page.wait_for_selector("html[lang=de]")
    page.go_back()
    page.wait_for_selector("html[lang=de] .seat:has-text('Joe')")
    assert not page.is_visible("#options")
    page.go_back()
    page.wait_for_selector(".start .to-my-table")


def test_a_menu_opens_and_closes_without_script(page, url):
    page = page.context.new_page()
    page.context.new_cdp_session(page).send("Emulation.setScriptExecutionDisabled", {"value": True})
    page.goto(f"{url}#languages")
    page.click("#languages [href='#']")
    page.click("#open-languages")
    page.click("[value=it]")
    assert page.get_attribute("html[lang=it]", "class") is None
    assert not page.is_visible("#languages")


def test_a_second_tap_on_one_spot_answers_nothing_but_a_tap_elsewhere_does(page, url, monkeypatch):
    sit_down(page, url, "differenzler")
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
    sit_down(page, url, "differenzler")
    page.wait_for_selector("#slider:focus")
    page.keyboard.type("45")
    page.keyboard.press("Enter")
    page.wait_for_selector(".slate b:text-is('45')")


def test_choices_outlast_a_language_and_a_double_tap_opens_one_table(page, url):
    page.goto(url)
    tap(page, "[for=game-loveletter]")
    tap(page, "label:has([name=level-loveletter][value=easy])")
    page.click("#open-languages")
    page.click("[value=de]")
    page.wait_for_selector("html[lang=de]")
    page.click("[value=configure]:visible")
    page.wait_for_selector("[value=easy][aria-pressed=true]")
    page.dblclick("[name=play]")
    page.wait_for_selector(".letter :is(.table, .result)")
    page.goto(url)
    assert page.locator(".way-back").count() == 1
    page.click(".way-back [aria-haspopup]")
    page.click("[name=remove]")
    page.wait_for_selector(".way-back", state="detached")
