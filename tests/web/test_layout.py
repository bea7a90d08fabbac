"""On no page is anything covered, cut, or too small for a finger. layout.js does the measuring."""

from functools import partial

import pytest

from cardtable.online.limits import Limits
from tests.online.wire import serving
from tests.web.gallery import AT_A_TABLE, before_a_table, rendered
from tests.web.layout import layout_faults
from tests.web.phones import CHROMIUM, chromium, phone


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
def test_nothing_is_covered_cut_or_too_small():
    pages = rendered(*AT_A_TABLE)
    with serving(Limits()) as address, chromium() as browser:
        url = f"{address.replace('ws', 'http')}/"
        pages |= rendered(partial(before_a_table, url))
        tab = phone(browser, reduced_motion="reduce", bypass_csp=True)
        tab.goto(url)
        faults = layout_faults(tab, pages)
    assert not faults, "\n".join(faults)
    assert not tab.faults
