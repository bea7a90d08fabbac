"""The analysis board on the pages."""

import re
from itertools import count, cycle, pairwise
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from starlette.requests import Request

from cardtable.coach.analyses.code import read_analysis
from cardtable.engine.viewer import Person
from cardtable.games import GAMES, make_game
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.online.limits import Limits
from cardtable.storage.settings import usual_setup
from cardtable.web import analysis_page, analysis_site
from cardtable.web.browser import Browser
from cardtable.web.table_session import MOST_QUEUED_REVIEWS
from tests.boards import NINE, THREE_TRICKS, Inline, queue, typed
from tests.online.wire import serving
from tests.support import random_match
from tests.web import seats
from tests.web.forms import Guest, Page
from tests.web.gallery import LONG_NAME
from tests.web.layout import SCREENS
from tests.web.phones import CHROMIUM, chromium, phone


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(analysis_site, "Workers", lambda *_, **__: Inline())


class Reader:
    """A browser without script at the board alone, with no server."""

    def __init__(self, language="en", tasks=None, **query):
        self.person, self.tasks = Person(language, preferences={"deck": "swiss"}), tasks or queue()
        self.go(query)

    def go(self, query):
        usual = lambda game: usual_setup(game or "jass", "de")
        self.status, self.text = analysis_page.answer(query, self.person, usual, self.tasks, None)
        if self.status == 303:
            return self.go(dict(parse_qsl(urlsplit(self.text).query)))
        self.query, self.page = query, Page(self)
        return self.page

    def send(self, **fields):
        state = {tag["name"]: tag["value"] for tag in self.page.tags if "data-state" in tag}
        return self.go(state | {name: str(value) for name, value in fields.items()})

    def press(self, name, value=None):
        assert value in self.page.values(name)
        return self.send(**{name: value or ""})

    def wait(self):
        while "data-waiting" in self.page.html:
            self.tasks.tick()
            self.tasks.tick()
            self.go(self.query)
        return self.page


def from_replay(name, at=6):
    """Return the query behind the link of a finished hand's replay."""
    _room, session = seats.at_the_end_of(random_match(make_game(name), seed=1))
    page = Page(SimpleNamespace(text=seats.page(session, show="replay", at=str(at))))
    (link,) = [tag["href"] for tag in page.tags if tag.get("id") == "analyse"]
    return dict(parse_qsl(urlsplit(link).query))


def test_a_hand_is_entered_with_forms_alone_and_stays_in_the_address():
    reader = Reader()
    reader.send(typed=NINE.removesuffix("DA"))
    assert 'http-equiv="refresh"' in reader.press("card", str(CARD_NAMES.index("DA"))).html
    assert re.search("Shields ×2 or Push|Push or Shields ×2", reader.wait().text)
    assert 'http-equiv="refresh"' not in reader.page.html
    reader.send(figure0=1100, figure1="")
    reader.press("rules", "schieber-simple")
    assert "No match can stand like that" in reader.page.text
    reader.press("rule", "1 1")
    reader.press("move", "0 36")
    reader.send(typed=THREE_TRICKS)
    refused = reader.send(typed="<b>SA")
    assert ("Which card is “b”?" in refused.text, refused.values("typed")) == (True, ["<b>SA"])
    reader.press("ask", "1")
    assert "Meld 20" in reader.send(typed="D6 D7 D8").text
    reader.press("ask", "")
    reader.press("go", "0 9")
    assert "Side line" in reader.send(typed="DA").text
    analysis = read_analysis(reader.query["a"])
    assert (analysis.draft.totals, analysis.game.target) == ([1100, 0], 1250)
    assert (len(analysis.lines), analysis.draft.melds[1]) == (2, ["D6", "D7", "D8"])
    assert Reader(**reader.query).page.text == reader.page.text
    assert "Side line" not in reader.press("delete").text
    reader.press("go", "0 0")
    whole = reader.query["a"]
    reader.press("answer", "caller 1")
    reader.press("answer", "caller 2")
    assert reader.press("restore").values("a")[0] == whole
    reader.press("new")
    assert "Our free rows" in reader.press("game", "coiffeur").text


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_leads_to_the_board_where_a_level_plays_on(name):
    reader = Reader("it", **from_replay(name))
    reader.press("move", reader.page.values("move")[-1])
    assert "Facile prosegue" in reader.press("level", "easy").text
    assert "La mano è finita" in reader.wait().text
    assert "level" not in reader.query


def test_malformed_input_changes_nothing():
    code = typed(NINE).code
    for name in (
        "card",
        "move",
        "go",
        "ask",
        "answer",
        "game",
        "rules",
        "rule",
        "level",
        "melds",
        "was",
    ):
        for value in ("", "first -1 999"):
            assert Reader(a=code, **{name: value}).page.values("a")[0] == code
    wrong = Reader(a="<script>")
    assert (wrong.status, wrong.page.values("a")) == (400, ["<script>"])


def test_the_board_is_closed_to_a_seat_during_a_hand_with_friends():
    with serving(Limits()) as address:
        host, friend, stranger = (Guest(address) for _ in range(3))
        home = host.url
        status = lambda guest: guest.http.get(f"{home}/analysis").status_code
        offered = lambda guest: 'href="analysis"' in guest.http.get(home).text
        stranger.post(game="jass")
        host.post(name="Ada", game="jass")
        friend.url = host.url
        friend.post(name="Bo")
        assert (status(host), offered(host)) == (200, True)
        host.post(start="", state=host.get().values("state")[0])
        assert [status(each) for each in (host, friend, stranger)] == [403, 403, 200]
        assert (offered(friend), offered(stranger)) == (False, True)


def test_the_pages_take_only_their_share_of_the_servers_time(monkeypatch):
    clock = SimpleNamespace(now=1000.0, spent=count(step=0.25))
    fake = SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: next(clock.spent))
    monkeypatch.setattr(analysis_site, "time", fake)
    site = analysis_site.AnalysisSite(SimpleNamespace(rooms={}), SimpleNamespace(queue=[]))
    site.tasks = queue()
    request = Request({"type": "http", "path": "/", "headers": [], "query_string": b""})
    status = lambda: site.page(request, Browser(request), {}).status_code
    assert [status() for _ in range(4)] == [200, 200, 200, 429]
    clock.now += 1
    assert [status(), status()] == [200, 429]


def test_rankings_give_way_to_the_reviews():
    reviews = SimpleNamespace(queue=[None] * MOST_QUEUED_REVIEWS)
    site = analysis_site.AnalysisSite(None, reviews)
    site.tasks, site._last_asked = queue(passes=2), float("inf")
    board = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA", tasks=site.tasks)
    progress = []
    for waiting in (MOST_QUEUED_REVIEWS, 1, 0):
        del reviews.queue[waiting:]
        for _ in range(4):
            site.sweep()
        progress.append((board.best is not None, board.is_waiting))
    assert progress == [(False, True), (True, True), (True, False)]


def fullest_pages():
    """Return the board's HTML in each of its states, with all that can be unfolded open."""
    played = typed(NINE, "Shields", THREE_TRICKS, "CQ C6 CA")
    played.play(CARD_NAMES.index("DA"), 9)
    queries = {
        "call": {"a": typed(NINE).code},
        "rows": {"a": typed("S6", game=make_game("coiffeur", "ten")).code, "was": played.code},
        "trump": {"a": typed("S6", game=make_game("differenzler", "open")).code},
        "melds": {"a": played.code, "melds": "1", "typed": "SJ"},
        "open cards": from_replay("jass", 30) | {"n1": LONG_NAME},
        "no picker": from_replay("loveletter") | {"n1": LONG_NAME},
        "refusal": {"a": "wrong"},
    }
    pages, tasks = {}, queue()
    for (name, query), language in zip(queries.items(), cycle(("de", "it"))):
        html = Reader(language, tasks, **query).wait().html
        pages[f"{name} ({language})"] = html.replace("<details", "<details open")
    return pages


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
def test_in_a_browser_quick_taps_all_count_and_nothing_is_covered_cut_or_too_small():
    pages = fullest_pages()
    with serving(Limits()) as address, chromium() as browser:
        tab = phone(browser, reduced_motion="reduce", bypass_csp=True)
        tab.goto(f"{address.replace('ws', 'http')}/analysis")
        tab.evaluate(
            "for (const card of [0, 3, 5]) document.getElementById(`tile-${card}`).click()"
        )
        tab.wait_for_selector("text=Pick 6 more cards")
        assert read_analysis(tab.url).draft.hands[0] == ["S6", "S9", "SJ"]
        tab.set_viewport_size({"width": 375, "height": 667})
        tab.fill("#typed", "Könog")
        tab.press("#typed", "Enter")
        tab.wait_for_selector(".an-problem")
        parts = "#brief", ".an-problem", "#typed", "#setup", "#values"
        boxes = [tab.locator(each).bounding_box() for each in parts]
        assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
        assert boxes[0]["y"] > 0 < 667 - boxes[2]["y"] - boxes[2]["height"]
        script = Path(__file__).with_name("layout.js").read_text("utf-8")
        layout, faults = tab.evaluate_handle(script, LONG_NAME), []
        layout.evaluate("(layout, pages) => layout.load(pages)", pages)
        for width, height, inset in (SCREENS[0], SCREENS[3], SCREENS[4]):
            tab.set_viewport_size({"width": width, "height": height})
            found = layout.evaluate("(layout, inset) => layout.faults(inset)", inset)
            faults += [f"{name} at {width}×{height}: {own}" for name, own in found.items()]
    assert not faults, "\n".join(faults)
    assert not tab.faults
