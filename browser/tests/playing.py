"""What a person does in the app's tab."""

from tests.web.phones import ASKED, one_step

QUESTION = "[...document.querySelectorAll('#holder img, [name=state]')].map(e => e.alt ?? e.value)"
REVIEWED = ".cost a, #no-fault"
_GUARD_MILLISECONDS = 500


def go(tab, address):
    tab.evaluate("address => site.assign(address)", address)


def prepare(tab):
    """Choose the fast speed, and switch the guide off."""
    for form in ("speed=fast", "switch=guide"):
        tab.evaluate("form => site.send('settings', form)", form)
    go(tab, "")


def begin(tab, game="jass", level="hard"):
    go(tab, "")
    tab.click(f"label[for=game-{game}]")
    tab.click(f"label:has([name=level-{game}][value={level}])")
    tab.click("button[name=play]:visible")
    tab.wait_for_selector("main.table")


def wait_for_turn(tab):
    """Skip every pause until there is a question or a result, and return what is asked."""
    tab.wait_for_function(
        """asked => document.querySelector(`.result, .table ${asked}`)
            || void document.querySelector("[name=skip]")?.click()""",
        arg=ASKED,
        polling=50,
    )
    return tab.evaluate(QUESTION)


def _look(tab):
    """Wait as a person does, since a tap is dropped if it comes at once or during another."""
    tab.wait_for_selector("html:not(.waiting)", state="attached")
    tab.wait_for_timeout(_GUARD_MILLISECONDS)


def step(tab):
    """Answer the next question, and return False if the hand is over instead."""
    wait_for_turn(tab)
    _look(tab)
    return one_step(tab)


def finish_hand(tab):
    while step(tab):
        pass


def next_hand(tab):
    _look(tab)
    tab.click("[name=ready]")
    tab.wait_for_selector("main.table")
