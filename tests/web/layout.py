"""Measures pages at the sizes of phones and a laptop, with layout.js."""

from pathlib import Path

from tests.web.gallery import LONG_NAME

SCREENS = [
    (320, 568, 0),
    (360, 560, 0),
    (390, 720, 0),
    (640, 360, 0),
    (1366, 625, 0),
    (844, 340, 47),
]
"""Each has a width, a height and an inset on both sides, as for an iPhone's notch."""


def layout_faults(tab, pages):
    """Show each of the pages in the tab, and return what is covered, cut or too small."""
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
    return faults
