"""No move is lost to a killed tab, a second tab or a full store."""

import os
import signal

import pytest

from browser.tests import playing
from browser.tests.hosting import open_tab, wait_until_ready
from browser.tests.playing import begin, step, wait_for_turn
from cardtable.storage import history_file, transfer
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable
from tests.web.phones import CARD, LIFTED, tap


@pytest.fixture
def tab(host, context):
    tab = open_tab(context, host.url)
    playing.prepare(tab)
    begin(tab, level="easy")
    step(tab)
    return tab


def test_a_killed_tab_and_a_second_tab_lose_nothing(context, tab):
    step(tab)
    question, url = wait_for_turn(tab), tab.url
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    with tab.expect_event("crash"):
        for each in processes["processInfo"]:
            if each["type"] == "renderer":
                os.kill(each["id"], signal.SIGKILL)
    first = open_tab(context, url)
    assert wait_for_turn(first) == question

    second = open_tab(context, url)
    first.wait_for_selector("#shell p.elsewhere:visible")
    assert wait_for_turn(second) == question
    step(second)
    question = wait_for_turn(second)
    # A sleeping tab doesn't hear that another has opened.
    first.add_init_script("BroadcastChannel = class { postMessage() {} }")
    with first.expect_navigation():
        first.click("#shell button:visible")
    wait_until_ready(first)
    assert wait_for_turn(first) == question

    step(first)
    later = wait_for_turn(first)
    tap(second, CARD)
    tap(second, LIFTED)
    second.wait_for_selector("#shell p.elsewhere:visible")
    first.reload()
    wait_until_ready(first)
    assert wait_for_turn(first) == later


def test_play_goes_on_in_a_full_store_and_is_saved_once_there_is_room(host, context, tab):
    wait_for_turn(tab)
    worker = next(each for each in tab.workers if "app-worker" in each.url)
    # Chromium trusts what it has last learnt of the quota, so the second write is refused here.
    worker.evaluate("""() => {
        const put = (globalThis.put = IDBObjectStore.prototype.put), written = new WeakSet();
        IDBObjectStore.prototype.put = function (...values) {
            if (written.has(this)) throw new DOMException("full", "QuotaExceededError");
            written.add(this);
            return put.apply(this, values);
        };
    }""")
    step(tab)
    tab.wait_for_selector(".unsaved")
    step(tab)
    question = wait_for_turn(tab)
    worker.evaluate("() => void (IDBObjectStore.prototype.put = put)")
    tab.wait_for_selector(".unsaved", state="detached")
    tab.reload()
    wait_until_ready(tab)
    assert wait_for_turn(tab) == question


def test_history_goes_to_the_desktop_and_back(tab, tmp_path):
    question = wait_for_turn(tab)
    match = tab.url.partition("#")[2]
    playing.go(tab, "history")
    with tab.expect_download() as download:
        tab.click("[name=save]")
    desktop = Store(tmp_path / "desktop.sqlite3")
    LocalTable.new(Setup("loveletter"), desktop)
    transfer.add(desktop, desktop.settings(), "phone", download.value.path().read_bytes())
    assert {each.setup.game for each in desktop.matches(0, 9)} == {"jass", "loveletter"}

    (file := tmp_path / "both.sqlite3").write_bytes(history_file.contents(desktop))
    tab.set_input_files("[type=file]", file)
    tab.wait_for_selector(f"a[href=history-{desktop.matches(0, 1)[0].id}]")
    tab.reload()
    wait_until_ready(tab)
    assert tab.locator("a[href^=history-]").count() == 2
    playing.go(tab, match)
    assert wait_for_turn(tab) == question
