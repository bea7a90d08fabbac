"""The built site plays every game, first from a plain host and then without it."""

import shutil

import pytest

from browser.tests import playing
from browser.tests.hosting import DIST, PATH, open_tab, wait_until_ready
from browser.tests.playing import REVIEWED, begin, finish_hand, go, step, wait_for_turn
from cardtable.games import GAMES

KEPT = "html.works-offline"
ENDLESS_REVIEWS = """
const run = onmessage;
onmessage = (event) => new TextDecoder().decode(event.data).includes("cardtable.coach.review")
    ? console.log("a review has begun") : run(event);
"""


def test_every_game_is_played_and_goes_on_offline(host, context):
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    tab = open_tab(context, host.url)
    playing.prepare(tab)
    begin(tab)
    step(tab)
    question = wait_for_turn(tab)
    tab.wait_for_selector(KEPT)
    host.is_up = False

    tab.reload()
    wait_until_ready(tab)
    assert wait_for_turn(tab) == question
    finish_hand(tab)
    tab.wait_for_selector(REVIEWED)
    for game, level in (("coiffeur", "medium"), ("differenzler", "easy"), ("loveletter", "master")):
        begin(tab, game, level)
        finish_hand(tab)
    tab.wait_for_selector(REVIEWED)

    for game in GAMES:
        for screen in ("course", "puzzles", "puzzle", "daily", "progress"):
            go(tab, f"{screen}-{game}")
            assert f"#{screen}-{game}" in tab.url
    go(tab, "history")
    assert tab.locator("a[href^=history-]").count() == len(GAMES)
    go(tab, "analysis")
    tab.wait_for_selector("main.analysis")
    assert not [each for each in tab.faults if "service-worker.js" not in each]
    assert all(url.startswith(host.url) for url in asked)
    assert all(path.startswith(PATH) for path in host.asked)


def test_master_moves_while_a_review_is_still_running(host, context, tmp_path):
    host.folder = shutil.copytree(DIST, tmp_path / "site")
    with next(host.folder.glob("*/job-worker.js")).open("a", encoding="utf-8") as script:
        script.write(ENDLESS_REVIEWS)
    playing.prepare(tab := open_tab(context, host.url))
    begin(tab, "differenzler", "easy")
    with tab.expect_console_message(lambda line: line.text == "a review has begun"):
        finish_hand(tab)
    begin(tab, "loveletter", "master")
    finish_hand(tab)
    assert not tab.faults


def test_the_analysis_boards_polling_does_not_undo_leaving_it(host, context):
    go(tab := open_tab(context, host.url), "analysis")
    tab.evaluate("() => Promise.all([site.assign('history'), site.load(site.address())])")
    assert tab.url.endswith("#history")
    assert not tab.locator("main.analysis").count()


def test_a_first_visit_takes_a_tap_while_it_loads_can_be_installed_and_keeps_what_is_typed(
    host, context
):
    tab = context.new_page()
    tab.goto(host.url)
    tab.wait_for_function("() => document.querySelector('#shell progress').value > 0")
    tab.click("html[data-state=loading] label[for=game-loveletter]")
    tab.click("html[data-state=loading] button[name=play]:visible")
    tab.wait_for_selector(".letter main.table")

    manifest = context.new_cdp_session(tab).send("Page.getAppManifest")["manifest"]
    assert (manifest["startUrl"], manifest["display"]) == (host.url, "kStandalone")
    playing.go(tab, "settings")
    tab.fill("[name=name]", "Vreni")
    tab.go_back()
    tab.wait_for_selector("main.table")
    playing.go(tab, "settings")
    assert tab.input_value("[name=name]") == "Vreni"


def test_an_update_keeps_the_games_and_never_mixes_versions(host, context, tmp_path):
    tab = open_tab(context, host.url)
    playing.prepare(tab)
    begin(tab)
    question, old = wait_for_turn(tab), next(DIST.glob("v-*")).name
    while not tab.locator("button[name=hint]").count():  # a forced card has no hint
        step(tab)
        question = wait_for_turn(tab)
    tab.wait_for_selector(KEPT)

    host.folder, new = shutil.copytree(DIST, tmp_path / "site"), "v-0123456789ab"
    folder = (host.folder / old).rename(host.folder / new)
    for path in (*host.folder.glob("*.*"), folder / "start.data"):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    tab.evaluate("""async () => {
        const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
        await (await navigator.serviceWorker.ready).update();
        await changed;
    }""")
    # The open page still gets its own version's files, which the host no longer has.
    tab.evaluate("() => site.send(null, 'hint=')")
    tab.wait_for_selector("#hinted", state="attached")
    assert old in tab.evaluate("document.baseURI")

    host.is_up = False
    tab.reload()
    wait_until_ready(tab)
    assert new in tab.evaluate("document.baseURI")
    assert wait_for_turn(tab) == question
    assert [name.split()[-1] for name in tab.evaluate("caches.keys()")] == [new]


@pytest.mark.parametrize("lack", ["delete window.WebAssembly", "script", "compiler"])
def test_a_browser_that_cannot_run_it_says_so(host, browser, tmp_path, lack):
    if lack == "compiler":
        host.folder = shutil.copytree(DIST, tmp_path / "site")
        next(host.folder.glob("*/vendor/pyodide.asm.wasm")).write_bytes(b"\0asm\x09\0\0\0")
    with browser.new_context(java_script_enabled=lack != "script", locale="de-CH") as context:
        context.add_init_script(lack if " " in lack else "")
        tab = context.new_page()
        tab.goto(host.url)
        message = tab.wait_for_selector("#shell .unsupported:visible").inner_text()
        assert ("This browser" if lack == "script" else "Dieser Browser") in message
