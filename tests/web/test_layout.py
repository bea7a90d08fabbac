"""On no page is anything covered, cut, or too small for a finger. layout.js does the measuring."""

from functools import partial
from pathlib import Path

import pytest

from cardtable.online.limits import Limits
from tests.online.wire import serving
from tests.web.gallery import AT_A_TABLE, LONG_NAME, before_a_table, rendered
from tests.web.phones import CHROMIUM, chromium, phone

SCREENS = [
    (320, 568, 0),
    (360, 560, 0),
    (390, 720, 0),
    (640, 360, 0),
    (1366, 625, 0),
    (844, 340, 47),
]
"""Each has a width, a height and an inset on both sides, as for an iPhone's notch."""


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
def test_nothing_is_covered_cut_or_too_small():
    pages = rendered(*AT_A_TABLE)
    with serving(Limits()) as address, chromium() as browser:
        url = f"{address.replace('ws', 'http')}/"
        pages |= rendered(partial(before_a_table, url))
        tab = phone(browser, reduced_motion="reduce", bypass_csp=True)
        tab.goto(url)
        script = Path(__file__).with_name("layout.js").read_text("utf-8")
        layout, devtools = tab.evaluate_handle(script, LONG_NAME), tab.context.new_cdp_session(tab)
        layout.evaluate("(layout, pages) => layout.load(pages)", pages)
        faults = []
        for width, height, inset in SCREENS:
            tab.set_viewport_size({"width": width, "height": height})
            insets = {"left": inset, "right": inset}
            devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
            found = layout.evaluate("(layout, inset) => layout.faults(inset)", inset)
            faults += [f"{name} at {width}×{height}: {own}" for name, own in found.items()]
    assert not faults, "\n".join(faults)
    assert not tab.faults
