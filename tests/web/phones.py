"""Phones in a real Chromium, at a server in this process."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.processes import PATIENCE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ASKED = "input[name=state]"
CARD, LIFTED = ".hand :enabled + label", ".hand :checked ~ button"
OFFLINE = "--disable-background-networking", "--disable-component-update", "--no-proxy-server"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser
        browser.close()


def phone(browser, size=PHONE, **options):
    """A page of its own, whose `faults` are what the console or the network has complained of."""
    page = browser.new_context(**size, **options).new_page()
    page.set_default_timeout(1000 * PATIENCE)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    fault = lambda line: f"{line.text} at {line.location['url']}"
    page.on("console", lambda line: line.type == "error" and page.faults.append(fault(line)))
    return page


def tap(page, selector, nth=0):
    """Near the upper left corner, which is the part of a card that its neighbours leave free."""
    page.locator(selector).nth(nth).click(position={"x": 22, "y": 24})


def one_step(page):
    """Waits for a question and answers it. Returns False at the result."""
    page.wait_for_selector(f".result, .table {ASKED}", state="attached")
    if page.locator(".result").count():
        return False
    asked = page.evaluate("document.querySelector('main').innerHTML")
    if page.locator("button.player").count():
        tap(page, "button.player")
    elif page.locator("#panel").count():
        if page.locator("#panel [type=radio]").count():
            tap(page, "#panel label:has([type=radio])")
        page.locator("#panel .button").first.click()
    else:
        tap(page, CARD)
        tap(page, LIFTED)
    page.wait_for_function("was => document.querySelector('main').innerHTML !== was", arg=asked)
    return True
