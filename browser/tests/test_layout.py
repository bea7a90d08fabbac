"""On none of the app's own pages is anything covered, cut, or too small for a finger."""

import pytest

from browser.tests.hosting import new_context, open_tab
from cardtable.storage.store import Store
from tests.web.app import gallery_history, gallery_home, gallery_school, gallery_table
from tests.web.app.visitor import Visitor
from tests.web.layout import layout_faults


def test_nothing_is_covered_cut_or_too_small(host, browser, tmp_path):
    pages = {}
    for gallery, language in (
        (gallery_home, "de"),
        (gallery_history, "de"),
        (gallery_school, "fr"),
        (gallery_table, "fr"),
    ):
        with pytest.MonkeyPatch.context() as monkeypatch:
            visitor = Visitor(Store(tmp_path / gallery.__name__), monkeypatch, [language])
            pages |= gallery.pages(visitor)
    with new_context(browser, reduced_motion="reduce", bypass_csp=True) as context:
        faults = layout_faults(open_tab(context, host.url), pages)
    assert not faults, "\n".join(faults)
