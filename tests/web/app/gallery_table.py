"""The states that only the app's tables have."""

from cardtable.games import GAMES
from tests.support import jass, love_letter, play_on
from tests.web.app.test_table import sit_at

SIX = "guard king baron priest prince spy"


def pages(visitor):
    for name, match in {
        "jass": jass([], "hearts", first=1),
        "differenzler": jass([], game="differenzler", rules="secret", trump="hearts", first=1),
        "six": love_letter(SIX, "guard", rules="2019"),
    }.items():
        sit_at(visitor, match)
        yield f"{name}, paused", visitor.wait(lambda page: "past-tip" in page.html).html
    visitor.app.profile.change("guided", list(GAMES))
    sit_at(visitor, play_on(jass([], "hearts"), 1))
    yield "an idle light bulb", visitor.page.html
